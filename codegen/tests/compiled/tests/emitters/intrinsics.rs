//! `--gen-intrinsics`.

tdgen_compiled_tests::for_both_sizes! {
    #[test]
    fn names_come_from_the_def_or_its_argument() {
        assert_eq!(Intrinsic::MinimumExact.name(), "llvm.minimum.exact");
        assert_eq!(Intrinsic::LogAll.name(), "llvm.log_all");
        for &intrinsic in Intrinsic::ALL {
            assert_eq!(Intrinsic::from_name(intrinsic.name()), Some(intrinsic));
            assert_eq!(Intrinsic::lookup(intrinsic.name()), Some(intrinsic));
        }
    }

    #[test]
    fn only_an_overloaded_name_may_have_types_after_it() {
        assert_eq!(Intrinsic::lookup("llvm.minimum.v2f16"), Some(Intrinsic::Minimum));
        assert_eq!(Intrinsic::lookup("llvm.shapes.i32.v6i16.v6p0"), Some(Intrinsic::Shapes));
        for ty in ["bf16", "x86amx", "nxv2i1", "a2p0", "sl_i32i1s", "s_struct.pairs", "taarch64.svcountt"] {
            assert_eq!(Intrinsic::lookup(&format!("llvm.minimum.{ty}")), Some(Intrinsic::Minimum));
        }
        assert_eq!(Intrinsic::from_name("llvm.minimum.v2f16"), None);
        for stranger in ["llvm.trap.i32", "llvm.minimum.exact.f32", "llvm.minimum.num.f32", "llvm.minimumf", "llvm.", "minimum", ""] {
            assert_eq!(Intrinsic::lookup(stranger), None, "{stranger}");
        }
    }

    #[test]
    fn fixed_signatures() {
        use IntrinsicType::*;
        assert_eq!(Intrinsic::ToyLoad.results(), [Value(ValueType::I32)]);
        assert_eq!(Intrinsic::ToyLoad.params(), [Pointer { address_space: 3 }, Value(ValueType::I8)]);
        assert_eq!(Intrinsic::LogAll.params(), [Pointer { address_space: 0 }, VarArgs]);
        assert_eq!(Intrinsic::MinimumExact.params(), [Value(ValueType::V4f32)]);
        assert_eq!((ValueType::V4f32.size(), ValueType::V4f32.element_type()), (128, Some(ValueType::F32)));
        assert!(Intrinsic::Trap.results().is_empty() && !Intrinsic::Trap.is_overloaded());
    }

    #[test]
    fn overloaded_signatures() {
        use IntrinsicType::*;
        assert_eq!(Intrinsic::Minimum.params(), [Same { slot: 0 }; 2]);
        assert_eq!(Intrinsic::Shapes.results(), [Overloaded { slot: 0, kind: ValueType::IAny }, Extended { slot: 0 }]);
        let slot = 1;
        let params = [
            Overloaded { slot, kind: ValueType::VAny },
            Truncated { slot },
            Element { slot },
            AsIntegers { slot },
            Pointers { slot },
            Subdivided { slot, factor: 4 },
            FewerLanes { slot, divisor: 3 },
            SameLanes { slot, element: &Value(ValueType::I1) },
            SameLanes { slot, element: &Same { slot: 0 } },
        ];
        assert_eq!(Intrinsic::Shapes.params(), params);
    }

    #[test]
    fn default_properties_apply_only_where_asked_for() {
        use IntrinsicProperty::*;
        let expected = [Commutative, IntrNoCallback, IntrNoFree, IntrNoMem, IntrNoSync, IntrWillReturn];
        assert_eq!(Intrinsic::Minimum.properties(), expected);
        assert!(Intrinsic::Minimum.has(IntrNoMem) && !Intrinsic::Trap.has(IntrWillReturn));
        assert!(Intrinsic::Halt.has(IntrNoSync) && !Intrinsic::Halt.has(IntrWillReturn));
    }

    #[test]
    fn properties_keep_their_arguments() {
        use IntrinsicProperty::*;
        let expected = [
            ImmArg { operand: IntrinsicOperand::Param(1) },
            Latency { cycles: 9 },
            Range { operand: IntrinsicOperand::Result, lower: -4, upper: 4 },
            Warp,
        ];
        assert_eq!(Intrinsic::ToyLoad.properties(), expected);
    }

    #[test]
    fn targets_and_builtins() {
        assert_eq!(Intrinsic::ALL.last(), Some(&Intrinsic::ToyLoad));
        assert_eq!((Intrinsic::ToyLoad.target(), Intrinsic::ToyLoad.clang_builtin()), (Some("toy"), Some("__builtin_toy_load")));
        assert_eq!((Intrinsic::Trap.target(), Intrinsic::Trap.clang_builtin()), (None, None));
    }

    #[test]
    fn a_table_in_the_same_file_is_keyed_by_the_enum() {
        assert_eq!(lowering(Intrinsic::ToyLoad).map(|row| row.opcode), Some("LD"));
        assert_eq!(lowering(Intrinsic::Minimum), None);
    }
}
