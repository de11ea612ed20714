//! `--gen-why-not`. `tests/oracle` holds it against the selector on random programs.

tdgen_compiled_tests::for_both_sizes! {
    in explained;

    use why_not::Reason;

    #[derive(PartialEq)]
    enum Node {
        Argument(ValueType),
        Number(i64),
        Operation(NodeKind, &'static [Node]),
    }
    use Node::{Number, Operation};
    const X: Node = Node::Argument(ValueType::I32);

    /// It has only the methods that must be written.
    struct Trees;

    impl Hooks for Trees {}

    impl Dag for Trees {
        type Value = &'static Node;

        fn kind(&self, value: &Node) -> Option<NodeKind> {
            match value {
                Node::Argument(_) => None,
                Number(_) => Some(NodeKind::Imm),
                Operation(kind, _) => Some(*kind),
            }
        }
        fn operand(&self, value: &Node, index: usize) -> Option<&'static Node> {
            if let Operation(_, operands) = value { operands.get(index) } else { None }
        }
        fn value_type(&self, value: &Node, _: usize) -> Option<ValueType> {
            match value {
                Node::Argument(ty) => Some(*ty),
                Number(_) => Some(ValueType::I32),
                Operation(_, operands) => self.value_type(operands.first()?, 0),
            }
        }
        fn constant(&self, value: &Node) -> Option<i64> {
            if let Number(number) = value { Some(*number) } else { None }
        }
    }

    fn explain(root: &'static Node) -> why_not::Explanation {
        why_not::explain(&Trees, root, &Predicates::EMPTY)
    }

    #[track_caller]
    fn check(root: &'static Node, reason: Reason, words: &str) {
        let miss = explain(root).misses().next().unwrap();
        assert_eq!((miss.reason(), miss.to_string().split_once(": ").unwrap().1), (reason, words));
    }

    #[test]
    fn a_missing_feature_is_named() {
        let product = &Operation(NodeKind::Mul, &[X, X]);
        assert_eq!(
            explain(product).to_string(),
            "No pattern matches this `mul`. These came closest:\n\
             - Pat at why_not.td:19 (for MUL): it needs `HasMultiply`, which asks for +mul (part of +div)"
        );
        let predicates = Predicates::of(&Features::EMPTY.with_flags("+div").unwrap());
        let explanation = why_not::explain(&Trees, product, &predicates);
        assert_eq!(explanation.to_string(), "Pat at why_not.td:19 (for MUL) is selected.");
    }

    #[test]
    fn a_better_pattern_that_missed_is_shown() {
        assert_eq!(
            explain(&Operation(NodeKind::Add, &[X, Number(16)])).to_string(),
            "ADD_rr at why_not.td:14 (from why_not.td:17) is selected. These came closest:\n\
             - ADD_ri at why_not.td:15 (from why_not.td:17): the hook `small` refuses operand 1"
        );
    }

    #[test]
    fn a_worse_pattern_that_matches_is_shown() {
        let sum = &Operation(NodeKind::Add, &[X, Number(15)]);
        let words = "it matches, but is tried later; its complexity is 3 against 7";
        check(sum, Reason::Outranked(explain(sum).selected().unwrap()), words);
    }

    #[test]
    fn the_first_test_that_fails_is_told() {
        let (wanted, found) = (ValueType::I32, Some(ValueType::I64));
        const WIDE: Node = Node::Argument(ValueType::I64);
        let words = "the type of the root is `i64`, not `i32`";
        check(&Operation(NodeKind::Shl, &[WIDE, Number(1)]), Reason::Type { wanted, found }, words);

        let reason = Reason::Number { what: "constant", wanted: 1, found: Some(2) };
        check(&Operation(NodeKind::Shl, &[X, Number(2)]), reason, "the constant of operand 1 is 2, not 1");
        check(&Operation(NodeKind::Shl, &[X]), Reason::NoOperand, "there is no operand 1");

        let reason = Reason::Node { wanted: NodeKind::Abs, found: Some(NodeKind::Ctpop) };
        const COUNT: Node = Operation(NodeKind::Ctpop, &[X]);
        check(&Operation(NodeKind::Xor, &[COUNT, X]), reason, "operand 0 is `ctpop`, not `abs`");
    }

    #[test]
    fn a_method_of_dag_that_is_not_written_is_named() {
        let words = "`Dag::is_indexed` gives `None` for the root, as it does until it is written";
        check(&Operation(NodeKind::Ld, &[X]), Reason::Unanswered("is_indexed"), words);
    }

    #[test]
    fn only_the_closest_variant_of_a_def_is_shown() {
        const SIZE: Node = Operation(NodeKind::Abs, &[Number(1)]);
        let misses: Vec<_> = explain(&Operation(NodeKind::Xor, &[X, SIZE])).misses().collect();
        assert!(matches!(misses[..], [only] if matches!(only.reason(), Reason::Other(_))), "{misses:?}");
    }

    #[test]
    fn a_node_without_patterns_is_told_so() {
        assert_eq!(explain(&Operation(NodeKind::Sub, &[X, X])).to_string(), "No pattern has `sub` at its root.");
        assert_eq!(explain(&X).misses().count(), 0);
    }
}
