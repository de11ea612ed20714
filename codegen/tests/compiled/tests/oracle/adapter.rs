//! Shows a [`Program`](crate::program::Program) to the selector in each of its two forms.

tdgen_compiled_tests::for_both_sizes! {
    in oracle;

    use crate::memory::Access;
    use crate::program::{Kind, Operation};
    use crate::schedule::{Progress, Selected, Tree};

    struct View<'p>(Progress<'p>);

    impl Hooks for View<'_> {}

    impl Dag for View<'_> {
        type Value = usize;

        fn kind(&self, node: usize) -> Option<NodeKind> {
            Some(match self.0.program.nodes[node].kind {
                Kind::Argument(_) => return None,
                Kind::Constant(_) => NodeKind::Imm,
                Kind::Binary(Operation::Add) => NodeKind::Add,
                Kind::Binary(Operation::Sub) => NodeKind::Sub,
                Kind::Binary(Operation::Mul) => NodeKind::Mul,
                Kind::Binary(Operation::And) => NodeKind::And,
                Kind::Binary(Operation::Xor) => NodeKind::Xor,
                Kind::Load(_) => NodeKind::Ld,
                Kind::Store(_) => NodeKind::St,
            })
        }
        fn operand(&self, node: usize, index: usize) -> Option<usize> {
            self.0.program.nodes[node].operands.get(index).copied()
        }
        fn value_type(&self, _: usize, _: usize) -> Option<ValueType> {
            Some(ValueType::I32)
        }
        fn constant(&self, node: usize) -> Option<i64> {
            match self.0.program.nodes[node].kind {
                Kind::Constant(number) => Some(number.into()),
                _ => None,
            }
        }
        fn use_count(&self, node: usize) -> Option<usize> {
            Some(self.0.use_count(node))
        }
        fn can_fold(&self, node: usize, root: usize) -> bool {
            self.0.can_fold(node, root)
        }
        fn memory_type(&self, node: usize) -> Option<ValueType> {
            let is_word = matches!(self.0.program.access(node)?, Access::Word | Access::AtomicWord);
            Some(if is_word { ValueType::I32 } else { ValueType::I8 })
        }
        fn extension(&self, node: usize) -> Option<Extension> {
            Some(match self.0.program.access(node)? {
                Access::SignedByte => Extension::Sign,
                Access::UnsignedByte => Extension::Zero,
                Access::Word | Access::AtomicWord => Extension::None,
            })
        }
        fn is_truncating(&self, node: usize) -> Option<bool> {
            Some(self.0.program.access(node)? == Access::UnsignedByte)
        }
        fn is_indexed(&self, _: usize) -> Option<bool> {
            Some(false)
        }
        fn ordering(&self, node: usize) -> Option<AtomicOrdering> {
            Some(match self.0.program.access(node)? {
                Access::AtomicWord => AtomicOrdering::SequentiallyConsistent,
                _ => AtomicOrdering::NotAtomic,
            })
        }
    }

    fn tree(output: Output<usize>) -> Tree {
        match output {
            Output::Instruction(node) => {
                Tree::Instruction(node.opcode().name(), node.operands().map(tree).collect())
            }
            Output::Operand(Operand::Value(node)) => Tree::Value(node),
            Output::Operand(Operand::Imm(number)) => Tree::Number(number),
            Output::Operand(other) => panic!("no pattern makes {other:?}"),
        }
    }

    /// Each pattern before the chosen one has a reason, which can be worded.
    fn check_why_not(view: &View, root: usize, predicates: &Predicates, chosen: Pattern) {
        let explanation = why_not::explain(view, root, predicates);
        assert!(explanation.to_string().contains(" is selected."));
        for miss in explanation.misses() {
            let own = why_not::check(view, root, predicates, miss.pattern());
            assert_eq!(own.is_none(), miss.pattern() > chosen, "{explanation}");
        }
        assert!(why_not::check(view, root, predicates, chosen).is_none());
    }

    #[test]
    fn instructions_do_what_the_program_does() {
        let chosen = crate::compare(|progress, root, has_mac| {
            let features: Features = has_mac.then_some(Feature::Mac).into_iter().collect();
            let (view, predicates) = (View(progress), Predicates::of(&features));
            let found = select(&view, root, &predicates)?;
            if root % 16 == 15 {
                check_why_not(&view, root, &predicates, found.pattern());
            }
            let (line, folded) = (found.pattern().line(), found.folded().collect());
            Some(Selected { line, result: tree(found.result()), folded })
        });
        // A pattern that is never chosen is not put to the test. Those on the last line are padding.
        let last_line = include_str!("../../td/oracle.td").lines().count();
        let is_untried = |it: &Pattern| it.line() != last_line && !chosen.contains(&it.line());
        assert_eq!(Pattern::all().filter(is_untried).collect::<Vec<_>>(), []);
    }
}
