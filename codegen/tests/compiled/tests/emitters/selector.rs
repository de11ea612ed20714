//! `--gen-dag-isel`, with the hooks that the description holds. `scan` tries every pattern.

tdgen_compiled_tests::for_both_sizes! {
    in machine;

    use NodeKind::*;

    #[derive(Debug, PartialEq)]
    enum Tree {
        Leaf(&'static str, ValueType),
        Number(i64),
        Node(NodeKind, ValueType, Vec<Tree>),
    }

    const A: Tree = Tree::Leaf("a", ValueType::I32);
    const B: Tree = Tree::Leaf("b", ValueType::I32);

    fn node<const N: usize>(kind: NodeKind, operands: [Tree; N]) -> Tree {
        Tree::Node(kind, ValueType::I32, operands.into())
    }

    struct Trees<'t>(std::marker::PhantomData<&'t Tree>);

    impl<'t> Dag for Trees<'t> {
        type Value = &'t Tree;

        fn kind(&self, tree: &Tree) -> Option<NodeKind> {
            match tree {
                Tree::Leaf(..) => None,
                Tree::Number(_) => Some(Imm),
                Tree::Node(kind, ..) => Some(*kind),
            }
        }
        fn operand(&self, tree: &'t Tree, index: usize) -> Option<&'t Tree> {
            if let Tree::Node(.., operands) = tree { operands.get(index) } else { None }
        }
        fn value_type(&self, tree: &Tree, _: usize) -> Option<ValueType> {
            Some(if let Tree::Leaf(_, ty) | Tree::Node(_, ty, _) = tree { *ty } else { ValueType::I32 })
        }
        fn constant(&self, tree: &Tree) -> Option<i64> {
            if let Tree::Number(number) = tree { Some(*number) } else { None }
        }
        fn can_fold(&self, _: &Tree, _: &Tree) -> bool {
            true
        }
        fn extension(&self, _: &Tree) -> Option<Extension> {
            Some(Extension::None)
        }
        fn is_indexed(&self, _: &Tree) -> Option<bool> {
            Some(false)
        }
    }

    impl Hooks for Trees<'_> {}

    fn matched<'t>(tree: &'t Tree, flags: &str) -> Option<Match<&'t Tree>> {
        let features = Features::EMPTY.with_flags(flags).unwrap();
        select(&Trees(std::marker::PhantomData), tree, &Predicates::of(&features))
    }

    fn show(output: Output<&Tree>) -> String {
        match output {
            Output::Instruction(node) => {
                format!("{:?}({})", node.opcode(), node.operands().map(show).collect::<Vec<_>>().join(", "))
            }
            Output::Operand(Operand::Value(Tree::Leaf(name, _))) => name.to_string(),
            Output::Operand(Operand::Imm(number)) => format!("#{number}"),
            Output::Operand(other) => format!("{other:?}"),
        }
    }

    fn selected(tree: Tree) -> String {
        matched(&tree, "").map_or("nothing".to_owned(), |found| show(found.result()))
    }

    #[test]
    fn predicates_and_transforms_run_their_rust() {
        assert_eq!(selected(node(Add, [A, Tree::Number(127)])), "ADDI(a, #127)");
        assert_eq!(selected(node(Add, [A, Tree::Number(128)])), "ADD(a, Value(Number(128)))");
        assert_eq!(selected(node(Sub, [A, Tree::Number(5)])), "ADDI(a, #-5)");
        assert_eq!(selected(node(Mul, [A, Tree::Number(32)])), "SHLI(a, #5)");
        assert_eq!(selected(node(Rotl, [A, Tree::Number(6)])), "SWAP(a, #6)");
        assert_eq!(selected(node(Rotl, [A, Tree::Number(7)])), "nothing");
        assert_eq!([node(Or, [A, B]), node(Or, [A, A])].map(selected), ["OR(a, b)", "nothing"]);
    }

    #[test]
    fn results_nest_and_get_their_defaults() {
        assert_eq!(selected(node(Xor, [A, Tree::Number(-1)])), "SUB(LI(#-1), #0, a)");
        assert_eq!(selected(node(Shl, [A, Tree::Number(2)])), "ADD(ADD(a, a), ADD(a, a))");
        assert_eq!(selected(node(Ctpop, [A])), "SUB(NoRegister, #0, Register(R0))");
        assert_eq!(selected(Tree::Node(Bitconvert, ValueType::V4i8, vec![Tree::Leaf("f", ValueType::F32)])), "f");
        assert_eq!(
            selected(Tree::Node(Zext, ValueType::I64, vec![A])),
            "REG_SEQUENCE(RegisterClass(Pair), a, SubRegIndex(low), LI(#0), SubRegIndex(high))"
        );
    }

    #[test]
    fn operands_are_swapped_and_regrouped() {
        assert_eq!(selected(node(Add, [node(Ld, [B]), A])), "ADDM(a, b, #0)");
        assert_eq!(selected(node(And, [A, node(And, [B, Tree::Number(3)])])), "AND3(b, a, #3)");
    }

    #[test]
    fn a_name_used_twice_is_one_value() {
        let same = node(Xor, [A, A]);
        assert_eq!(format!("{:?}", matched(&same, "").unwrap().pattern()), "ZeroFromXor at machine.td:211");
        assert_eq!(selected(node(Xor, [A, B])), "nothing");
    }

    #[test]
    fn a_missing_name_or_opcode_is_none() {
        let name = |tree| matched(&tree, "").unwrap().pattern().name();
        assert_eq!([node(Xor, [A, A]), node(Ctpop, [A])].map(name), [Some("ZeroFromXor"), None]);
        assert_eq!([Add, IntMSwap].map(NodeKind::opcode), [Some("add"), None]);
        assert_eq!(Pattern::all().last().unwrap().index() + 1, Pattern::LEN);
    }

    #[test]
    fn features_decide_at_run_time() {
        let product = node(Mul, [A, B]);
        assert!(matched(&product, "").is_none() && matched(&product, "+mul").is_some());
        let wide = Tree::Node(Abs, ValueType::I64, vec![Tree::Leaf("w", ValueType::I64)]);
        assert!(matched(&wide, "").is_none() && matched(&node(Abs, [A]), "+wide").is_none());
        let found = matched(&wide, "+wide").unwrap();
        assert!(matches!(found.result(), Output::Instruction(node) if node.types().eq([ValueType::I64])));
    }

    #[test]
    fn a_match_tells_what_else_to_do() {
        let (divided, compared) = (node(Divrem, [A, B]), node(Compare, [A, B]));
        let replacements = |tree| matched(tree, "").unwrap().replacements().collect::<Vec<_>>();
        assert_eq!(replacements(&divided), [Replacement::Output(1), Replacement::Output(0)]);
        assert_eq!(replacements(&compared), [Replacement::Register(Register::Flags)]);
        assert!(matched(&node(Carry, [A]), "").unwrap().copies().eq([(Register::Flags, &A)]));
        let load = || node(Ld, [node(Add, [B, Tree::Number(8)])]);
        assert_eq!(selected(load()), "LD(b, #8)");
        assert!(matched(&node(Add, [A, load()]), "").unwrap().folded().eq([&load()]));
        assert_eq!(matched(&node(Call, [A, B]), "").unwrap().variadic_from(), Some(1));
        assert_eq!(matched(&divided, "").unwrap().variadic_from(), None);
    }
}
