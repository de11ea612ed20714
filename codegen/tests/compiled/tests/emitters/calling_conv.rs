//! `--gen-callingconv`.

#[test]
fn the_manual_shows_this_description() {
    let page = include_str!("../../../../../docs/calling-conventions.md");
    let text = include_str!("../../td/calling_conv.td");
    assert!(page.contains(text.split_once("\n// Up to here").unwrap().0));
}

tdgen_compiled_tests::for_both_sizes! {
    in calls;

    use ValueType::{F16, F32, F64, I8, I16, I32, I64};
    use calling_conv::*;

    struct ByHand;

    impl Hooks for ByHand {
        fn in_pair(&self, value: &mut Value, state: &mut State) -> Option<Placement> {
            if state.allocate_register(&[Register::R0R1]).is_some() {
                return Some(Placement::At(Location::Pair(Register::R0, Register::R1)));
            }
            (value.ty, value.conversion) = (I64, Conversion::Bitcast);
            Some(Placement::Next)
        }

        fn cc_by_hand(&self, value: &mut Value, _: &mut State) -> Option<Placement> {
            (value.ty == I32).then_some(Placement::At(Location::Custom(value.position)))
        }
    }

    /// Each location as a register's name, or as an offset and a size.
    fn places<A: Into<Argument> + Copy>(mut state: State, arguments: &[A]) -> String {
        let place = |&argument: &A| match state.assign(argument, &ByHand).map(|it| it.location) {
            Ok(Location::Register(register)) => register.name().to_owned(),
            Ok(Location::Stack { offset, size }) => format!("{offset}+{size}"),
            Ok(other) => format!("{other:?}"),
            Err(error) => format!("{error:?}"),
        };
        arguments.iter().map(place).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn the_example_of_the_manual() {
        let mut state = State::new(Convention::CcToy);
        let first = state.assign(I8, &ByHand).unwrap();
        assert_eq!((first.location, first.ty), (Location::Register(Register::R0), I32));
        assert_eq!(places(state, &[I32, I32, I16]), "R1 0+4 4+4");
        assert_eq!(CalleeSaved::CsrToy.registers(), [Register::R2, Register::R3]);
    }

    #[test]
    fn a_register_that_overlaps_a_taken_one_is_passed_over() {
        let float = || State::new(Convention::CcFloat);
        assert_eq!(places(float(), &[F32, F64, F32, F32, F64]), "S0 D1 S1 0+4 8+8");
        assert_eq!(places(float(), &[I32, I64, I32]), "R0 R2_R3 0+4");
        let pointer = Argument { address_space: Some(0), ..Argument::new(I16) };
        assert_eq!(places(float(), &[pointer, I64.into(), I64.into()]), "Link R0_R1 0+8");
        assert_eq!(places(float(), &[I64.into(), I64.into(), pointer]), "R0_R1 R2_R3 0+2");
    }

    #[test]
    fn shadows_are_taken_too() {
        let shadows = || State::new(Convention::CcShadows);
        assert_eq!(places(shadows(), &[I32, F32, I32]), "R0 S1 NoLocation");
        assert_eq!(places(shadows(), &[I16, I16, I64, I32]), "R2 NoLocation 8+8 NoLocation");
    }

    #[test]
    fn conditions_look_at_the_argument_and_the_function() {
        let (int, mut state) = (Argument::new(I32), State::new(Convention::CcAttributes));
        let in_reg = Argument { is_in_reg: true, ..int };
        let arguments = [
            Argument { by_val: Some((1, 1)), ..int },
            Argument { by_val: Some((13, 16)), ..int },
            Argument { is_struct_return: true, ..int },
            Argument { address_space: Some(2), ..int },
            Argument { address_space: Some(3), ..int },
            in_reg,
        ];
        assert_eq!(places(state.clone(), &arguments), "0+8 16+16 R3 R0 S3 R2");
        let huge = Argument { by_val: Some((usize::MAX, 1)), ..int };
        assert_eq!(places(state.clone(), &[huge]), "TooLarge");
        (state.is_var_arg, state.id) = (true, ConventionId::Fast);
        assert_eq!(places(state.clone(), &[in_reg, in_reg]), "S0 0+8");
        state.assign(arguments[1], &ByHand).unwrap();
        assert_eq!((state.stack_size(), state.stack_alignment()), (16, 16));
    }

    #[test]
    fn a_conversion_is_reported() {
        let of = |convention, argument: Argument| {
            let assignment = State::new(convention).assign(argument, &ByHand).unwrap();
            (assignment.ty, assignment.conversion)
        };
        let signed = Argument { is_sign_extended: true, ..Argument::new(I16) };
        let unsigned = Argument { is_zero_extended: true, ..Argument::new(I8) };
        for (argument, expected) in [
            (I32.into(), Conversion::Unchanged),
            (I16.into(), Conversion::Extended(Extension::Any)),
            (signed, Conversion::Extended(Extension::Sign)),
            (unsigned, Conversion::InUpperBits(Extension::Zero)),
            (F32.into(), Conversion::Bitcast),
            (I64.into(), Conversion::Truncated),
            (ValueType::V4i32.into(), Conversion::Indirect),
        ] {
            assert_eq!(of(Convention::CcAttributes, argument), (I32, expected));
        }
        assert_eq!(of(Convention::CcFloat, F16.into()), (F32, Conversion::FloatExtended));
    }

    #[test]
    fn a_delegate_that_fails_leaves_the_type_alone_and_types_follow_the_mode() {
        let mut state = State::new(Convention::CcWords);
        assert_eq!(places(state.clone(), &[I8, I8, I16, I64]), "R0 NoLocation 0+4 NoLocation");
        state.mode = HwMode::Wide;
        assert_eq!(places(state, &[I8, I16, I64]), "R0 0+8 8+8");
    }

    #[test]
    fn hooks_decide_place_and_convert() {
        assert_eq!(
            places(State::new(Convention::CcHooks), &[F64, F64, F64, I32, I8]),
            r#"Link Pair(R0, R1) 0+8 Custom(3) Unsupported("cc_by_hand")"#
        );
    }

    #[test]
    fn parts_and_wholes_of_saved_registers_are_preserved() {
        use Register::*;
        assert_eq!(CalleeSaved::CsrWide.registers(), [D1, R2, R3, S0]);
        assert_eq!(CalleeSaved::CsrPairs.registers(), [R0R1, R2R3]);
        let preserved = Register::ALL.iter().filter(|&&it| CalleeSaved::CsrWide.preserves(it));
        assert_eq!(preserved.copied().collect::<Vec<_>>(), [R2, R3, S0, S2, S3, D1, Link, R2R3]);
    }
}
