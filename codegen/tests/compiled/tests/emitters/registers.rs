//! `--gen-register-info`.

tdgen_compiled_tests::for_both_sizes! {
    in machine;

    use Register::*;

    #[test]
    fn each_set_operator_keeps_its_order() {
        assert_eq!(RegisterClass::Gpr.members(), [R0, R1, R2, R3, R4, R5, R6, R7]);
        assert_eq!(RegisterClass::Fpr.members(), [F07, F05, F03, F01]);
        assert_eq!(RegisterClass::Joined.members(), [R3, R1, R0]);
        assert_eq!(RegisterClass::Without.members(), [R2, R4, R5, R6, R7]);
        assert_eq!(RegisterClass::Common.members(), [R0, R1, R3]);
        assert_eq!(RegisterClass::Left.members(), [R1, R0, R3]);
        assert_eq!(RegisterClass::Right.members(), [R0, R3, R1]);
        assert_eq!(RegisterClass::Thirds.members(), [R0, R3, R6]);
        assert_eq!(RegisterClass::Mixed.members(), [R3, R0, R7, R1, R6]);
        assert_eq!(RegisterClass::Pair.members(), [R0R1, R1R2, R2R3]);
    }

    #[test]
    fn registers_are_found_by_any_name() {
        assert_eq!((R2.alt_names(), F02.alt_names()), (&["a2", "arg2"][..], &[][..]));
        for &register in Register::ALL.iter().filter(|it| !it.asm_name().is_empty()) {
            assert_eq!(Register::from_asm_name(register.asm_name()), Some(register));
        }
        // `B2` has that name too, and is in no class.
        assert_eq!(["a2", "arg7", "R2", ""].map(Register::from_asm_name), [Some(R2), Some(R7), None, None]);
        assert_eq!(["a1", "a2"].map(|name| RegisterClass::Joined.from_asm_name(name)), [Some(R1), None]);
    }

    #[test]
    fn an_encoding_names_a_member_of_a_class() {
        assert_eq!([3, 2].map(|number| RegisterClass::Joined.from_encoding(number)), [Some(R3), None]);
        assert_eq!(RegisterClass::Pair.from_encoding(2), Some(R2R3));
    }

    #[test]
    fn classes_tell_what_they_hold() {
        let class = RegisterClass::Fpr;
        assert_eq!(class.types(), [ValueType::F32, ValueType::V4i8]);
        assert_eq!((class.size_in_bits(), RegisterClass::Pair.alignment_in_bits()), (Some(32), 64));
        assert!(class.contains(F01) && !class.contains(F00));
        assert!(class.is_allocatable() && !RegisterClass::Flags.is_allocatable());
    }

    #[test]
    fn a_type_can_depend_on_the_mode() {
        assert_eq!(RegisterClass::Words.types(), [ValueType::Word]);
        assert_eq!(RegisterClass::Words.size_in_bits(), None);
        assert_eq!(HwMode::DefaultMode.resolve(ValueType::Word), ValueType::I32);
        assert_eq!(HwMode::WideMode.resolve(ValueType::Word), ValueType::I64);
        assert_eq!(HwMode::WideMode.resolve(ValueType::I32), ValueType::I32);
    }

    #[test]
    fn tuples_are_named_after_their_parts() {
        assert_eq!((R1R2.name(), R1R2.asm_name(), R1R2.encoding()), ("R1_R2", "p1", 1));
        assert_eq!(R1R2.sub_registers(), [R1, R2]);
        assert_eq!(R1R2.sub_register_indexes(), [SubRegIndex::Low, SubRegIndex::High]);
    }

    #[test]
    fn parts_are_found_at_any_depth() {
        assert_eq!(R1R2.sub_register(SubRegIndex::High), Some(R2));
        assert_eq!(R1R2.sub_register(SubRegIndex::Byte), Some(B1));
        assert_eq!(R1R2.sub_register(SubRegIndex::HighByte), Some(B2));
        assert_eq!(R0R1R2.sub_register(SubRegIndex::UpperPair), Some(R1R2));
        assert_eq!(R1R2.sub_register(SubRegIndex::UpperPair), None);
        assert_eq!(R1.sub_register(SubRegIndex::Low), None);
        let index = SubRegIndex::HighByte;
        assert_eq!((index.offset_in_bits(), index.size_in_bits()), (Some(32), Some(8)));
        assert!(B0.super_registers().eq([R0, R0R1, R0R1R2]));
        assert!(R1R2.super_registers().eq([R0R1R2]));
    }

    #[test]
    fn parts_are_composed_and_put_together() {
        assert_eq!(Qq.sub_register(SubRegIndex::D3), Some(D3));
        assert_eq!(D1D2D3.sub_register(SubRegIndex::S2), Some(S4));
        assert_eq!(D0D1D2.sub_register(SubRegIndex::Q0), Some(Q0));
        assert_eq!(D0D1D2.sub_register(SubRegIndex::Q1), None);
        assert_eq!(D1D2D3.sub_register(SubRegIndex::Q0), None);
        assert_eq!(D0D2.sub_register(SubRegIndex::Q0), None);
        assert_eq!(Q0.sub_register(SubRegIndex::Q0), None);
        assert!(Q0.super_registers().eq([Qq, Q0Q1, D0D1D2]));
    }

    #[test]
    fn no_register_is_a_part_of_its_own_part() {
        assert!(Qq.covers(Q0Q1) && Q0Q1.covers(Qq));
        assert_eq!((Qq.super_registers().next(), Q0Q1.super_registers().next()), (None, None));
        for &part in Register::ALL.iter().filter(|it| !it.name().starts_with("PAD")) {
            for whole in part.super_registers() {
                assert!(whole.covers(part) && whole.overlaps(part));
                assert!(whole.super_registers().all(|it| it != part), "{part:?} and {whole:?}");
            }
        }
    }

    #[test]
    fn a_register_with_bits_of_its_own_is_not_covered_by_its_parts() {
        assert!(Long.covers(Q1) && !Q1.covers(Long) && !Qq.covers(Long));
        assert_eq!(Long.super_registers().next(), None);
    }

    #[test]
    fn an_alias_reaches_what_covers_its_register() {
        assert!(Shadow.overlaps(D0D1D2) && D0D1D2.overlaps(Shadow) && Qq.overlaps(Shadow));
        assert!(!Shadow.overlaps(D1D2D3) && !Q1.overlaps(Shadow));
    }

    #[test]
    fn sizes_and_alignments_follow_the_mode() {
        let modes = [HwMode::DefaultMode, HwMode::TinyMode, HwMode::WideMode];
        let (shorts, bytes) = (RegisterClass::Shorts, RegisterClass::Bytes);
        assert_eq!(modes.map(|it| shorts.size_in_bits_for(it)), [32, 32, 64].map(Some));
        assert_eq!(modes.map(|it| shorts.alignment_in_bits_for(it)), [32, 32, 128]);
        assert_eq!((shorts.size_in_bits(), shorts.alignment_in_bits()), (None, 128));
        assert_eq!((bytes.size_in_bits(), bytes.alignment_in_bits()), (Some(16), 32));
        assert_eq!(modes.map(|it| RegisterClass::Words.size_in_bits_for(it)), [32, 32, 64].map(Some));
    }

    #[test]
    fn ranges_follow_the_mode() {
        let modes = [HwMode::DefaultMode, HwMode::WideMode];
        let (odd, byte) = (SubRegIndex::Odd, SubRegIndex::OddByte);
        assert_eq!((odd.size_in_bits(), odd.offset_in_bits()), (None, None));
        assert_eq!(modes.map(|it| odd.size_in_bits_for(it)), [Some(32), Some(64)]);
        assert_eq!((byte.size_in_bits(), byte.offset_in_bits()), (Some(8), None));
        assert_eq!(modes.map(|it| byte.offset_in_bits_for(it)), [Some(32), Some(64)]);
        assert_eq!(SubRegIndex::AnyByte.offset_in_bits_for(HwMode::DefaultMode), None);
    }

    #[test]
    fn registers_overlap_through_parts_and_aliases() {
        assert!(R0R1.overlaps(R1R2) && B1.overlaps(R0R1) && R5.overlaps(R5));
        assert!(Flags.overlaps(Status) && Status.overlaps(Flags));
        assert!(!R0R1.overlaps(R2R3) && !R0.overlaps(Flags));
    }
}

#[test]
fn a_field_that_holds_registers_is_of_the_machines_enum() {
    use tdgen_compiled_tests::instructions::{Register, Register_};
    assert_eq!(Register_::R1.sub_regs(), [Register::B1]);
}
