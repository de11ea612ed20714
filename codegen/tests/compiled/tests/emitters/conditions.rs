//! Every condition that a description states reaches the selector. `oracle` covers the common ones.

tdgen_compiled_tests::for_both_sizes! {
    in conditions;

    use NodeKind::*;

    /// A tree that is its own DAG.
    #[derive(Debug, PartialEq)]
    enum Expr {
        Argument(&'static str, ValueType),
        Node(NodeKind, &'static [Expr]),
    }
    use Expr::Node;

    const A: Expr = Expr::Argument("a", ValueType::I32);
    const B: Expr = Expr::Argument("b", ValueType::I32);
    const C: Expr = Expr::Argument("c", ValueType::I32);

    struct Trees {
        alignment: usize,
    }

    impl Hooks for Trees {}

    impl Dag for Trees {
        type Value = &'static Expr;

        fn kind(&self, expr: &Expr) -> Option<NodeKind> {
            if let Node(kind, _) = expr { Some(*kind) } else { None }
        }
        fn operand(&self, expr: &'static Expr, index: usize) -> Option<&'static Expr> {
            if let Node(_, operands) = expr { operands.get(index) } else { None }
        }
        fn value_type(&self, expr: &Expr, _: usize) -> Option<ValueType> {
            Some(if let Expr::Argument(_, ty) = expr { *ty } else { ValueType::I32 })
        }
        fn constant(&self, _: &Expr) -> Option<i64> {
            None
        }
        fn can_fold(&self, _: &Expr, _: &Expr) -> bool {
            true
        }
        fn alignment_in_bytes(&self, _: &Expr) -> Option<usize> {
            Some(self.alignment)
        }
    }

    fn found(root: &'static Expr) -> Option<Match<&'static Expr>> {
        select(&Trees { alignment: 4 }, root, &Predicates::EMPTY)
    }

    /// As in `PAIR a b`.
    fn selected(root: &'static Expr) -> Option<String> {
        let found = found(root)?;
        let Output::Instruction(node) = found.result() else { return None };
        let operands = node.operands().map(|operand| match operand {
            Output::Operand(Operand::Value(Expr::Argument(name, _))) => format!(" {name}"),
            Output::Operand(Operand::Imm(number)) => format!(" {number}"),
            _ => " _".to_owned(),
        });
        Some(node.opcode().name().to_owned() + &operands.collect::<String>())
    }

    #[test]
    fn a_pattern_that_depends_on_the_mode_follows_its_equals() {
        assert_eq!(selected(&Node(Ctpop, &[A])).unwrap(), "FIXED a");
    }

    #[test]
    fn operands_of_a_node_that_is_only_associative_keep_their_order() {
        let regrouped = &Node(Join, &[A, Node(Join, &[Node(Abs, &[B]), C])]);
        assert_eq!(selected(regrouped).unwrap(), "JOIN3 a b c");
        assert_eq!(selected(&Node(Join, &[Node(Join, &[Node(Abs, &[B]), A]), C])), None);
    }

    #[test]
    fn a_cast_in_a_fragment_holds_for_its_operand() {
        let short = &Node(Sext, &[Expr::Argument("a", ValueType::I16)]);
        assert_eq!(selected(short).unwrap(), "SEXT16 a");
        assert_eq!(selected(&Node(Sext, &[Expr::Argument("a", ValueType::I8)])), None);
    }

    #[test]
    fn a_condition_on_memory_holds_without_is_load() {
        let load = &Node(Ld, &[A]);
        assert_eq!(selected(load).unwrap(), "ALIGNED a");
        assert!(select(&Trees { alignment: 2 }, load, &Predicates::EMPTY).is_none());
    }

    #[test]
    fn a_load_that_is_passed_on_is_not_folded() {
        assert_eq!(found(&Node(Bswap, &[Node(Ld, &[A])])).unwrap().folded().count(), 0);
    }

    #[test]
    fn a_default_operand_brings_its_predicates() {
        let (root, wide) = (&Node(Bitreverse, &[A]), Features::EMPTY.with_flags("+64").unwrap());
        assert_eq!(selected(root), None);
        assert!(select(&Trees { alignment: 4 }, root, &Predicates::of(&wide)).is_some());
    }

    #[test]
    fn written_numbers_are_sign_extended() {
        assert_eq!(selected(&Node(Undef, &[])).unwrap(), "BYTE -1 -1");
    }

    #[test]
    fn a_variant_is_kept_beside_a_narrower_pattern() {
        assert_eq!(selected(&Node(Mulhs, &[A, Node(Abs, &[A])])).unwrap(), "FIXED a");
        assert_eq!(selected(&Node(Mulhs, &[A, Node(Abs, &[B])])).unwrap(), "PAIR a b");
    }

    #[test]
    fn only_an_instructions_own_pattern_makes_it_a_bitcast() {
        let is_bitcast = |opcode: &&Opcode| opcode.has(InstructionFlag::IsBitcast);
        assert_eq!(Opcode::ALL.iter().filter(is_bitcast).collect::<Vec<_>>(), [&Opcode::Move]);
    }
}
