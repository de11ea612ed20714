//! What the selector asks about loads and stores, and what it does without an answer.

tdgen_compiled_tests::for_both_sizes! {
    in memory;

    use NodeKind::*;

    /// Declares a `Dag` in which a value is a kind of node, with arguments for operands.
    macro_rules! dag {
        ($name:ident { $($method:ident: $ty:ty = $answer:expr),* }) => {
            struct $name;

            impl Hooks for $name {}

            impl Dag for $name {
                type Value = Option<NodeKind>;

                fn kind(&self, value: Self::Value) -> Option<NodeKind> {
                    value
                }
                fn operand(&self, value: Self::Value, _: usize) -> Option<Self::Value> {
                    value.map(|_| None)
                }
                fn value_type(&self, _: Self::Value, _: usize) -> Option<ValueType> {
                    Some(ValueType::I32)
                }
                fn constant(&self, _: Self::Value) -> Option<i64> {
                    None
                }
                $(fn $method(&self, _: Self::Value) -> Option<$ty> {
                    Some($answer)
                })*
            }
        };
    }

    fn selected(dag: impl Hooks<Value = Option<NodeKind>>) -> Vec<NodeKind> {
        let matches = |&kind: &NodeKind| select(&dag, Some(kind), &Predicates::EMPTY).is_some();
        NodeKind::ALL.iter().copied().filter(matches).collect()
    }

    #[test]
    fn a_question_without_an_answer_fails_its_pattern() {
        dag!(Silent {});
        assert_eq!(selected(Silent), [Unasked]);
        dag!(SilentOnWidth { is_indexed: bool = false });
        assert_eq!(selected(SilentOnWidth), [Unasked, Unindexed]);
    }

    #[test]
    fn the_usual_answers_match() {
        dag!(Usual {
            is_indexed: bool = false,
            extension: Extension = Extension::None,
            is_truncating: bool = false,
            ordering: AtomicOrdering = AtomicOrdering::NotAtomic,
            alignment_in_bytes: usize = 1,
            address_space: u32 = 0
        });
        assert_eq!(selected(Usual), [Ld, St, Unasked, Unindexed, Whole, Unordered, Aligned, Generic]);
    }

    #[test]
    fn an_ordering_does_not_hide_is_atomic() {
        fn is_relaxed(dag: impl Hooks<Value = Option<NodeKind>>) -> bool {
            let found = select(&dag, Some(Ld), &Predicates::EMPTY).unwrap();
            found.pattern().name() == Some("Relaxed")
        }
        dag!(Plain {
            is_indexed: bool = false,
            extension: Extension = Extension::None,
            ordering: AtomicOrdering = AtomicOrdering::NotAtomic
        });
        assert!(!is_relaxed(Plain));
        dag!(Monotonic {
            is_indexed: bool = false,
            extension: Extension = Extension::None,
            ordering: AtomicOrdering = AtomicOrdering::Monotonic
        });
        assert!(is_relaxed(Monotonic));
    }

    #[test]
    fn an_indexed_access_is_no_plain_load_or_store() {
        dag!(Indexed {
            is_indexed: bool = true,
            extension: Extension = Extension::None,
            is_truncating: bool = false
        });
        assert_eq!(selected(Indexed), [Unasked, Whole]);
    }
}
