//! `--gen-records`. Each `let` with a type also checks that type.

tdgen_compiled_tests::for_both_sizes! {
    #[test]
    fn variants_are_in_source_order_and_found_by_name() {
        assert_eq!(Inst::ALL[..3], [Inst::Nop, Inst::Sub, Inst::Mul]);
        assert_eq!(Reg::ALL[..2], [Reg::R10, Reg::R2]);
        for &inst in Inst::ALL {
            assert_eq!(Inst::from_name(inst.name()), Some(inst));
        }
        for stranger in ["", "sub", "Su", "Subb", "~"] {
            assert_eq!(Inst::from_name(stranger), None);
        }
        assert_eq!(format!("{:?}", Inst::Sub), "Sub");
    }

    #[test]
    fn a_class_without_defs_is_an_empty_enum() {
        assert!(Unused::ALL.is_empty());
        assert!(Unused::from_name("Unused").is_none());
    }

    #[test]
    fn numbers_take_the_smallest_type() {
        const SUB: (bool, i64, u8, u16, u64, u128) = {
            let sub = Inst::Sub;
            (sub.is_branch(), sub.cost(), sub.one(), sub.nine(), sub.wide(), sub.full())
        };
        assert_eq!(SUB, (true, i64::MIN, 1, 0x1FF, 0x1_0000_0001, 1 << 127));
        assert_eq!((Inst::Nop.is_branch(), Inst::Nop.cost(), Inst::Nop.nine()), (false, 1, 0));
        let words: &[u64] = Inst::Sub.huge();
        assert_eq!(words, [2, 1, 2]);
    }

    #[test]
    fn strings_code_and_dags_are_text() {
        const MNEMONIC: &str = Inst::Sub.mnemonic();
        assert_eq!((MNEMONIC, Inst::Nop.mnemonic()), ("sub", ""));
        assert_eq!(Inst::Sub.action(), " nothing(); ");
        assert_eq!(Inst::Sub.operands(), r#"(op R2:$a, "x")"#);
    }

    #[test]
    fn lists_are_slices() {
        let stages: &[&[i64]] = Inst::Sub.stages();
        assert_eq!(stages, [&[1, -2][..], &[]]);
        assert_eq!(Inst::Sub.gaps(), [None, Some(4)]);
        assert!(Inst::Nop.stages().is_empty());
    }

    #[test]
    fn records_are_enums_where_their_class_or_a_superclass_is_emitted() {
        assert_eq!(Inst::Sub.uses(), [Reg::R10, Reg::R2]);
        assert_eq!((Inst::Sub.scratch().number(), Inst::Nop.scratch().number()), (10, 2));
        assert_eq!(Inst::Sub.needs(), "HasMul");
    }

    #[test]
    fn unset_is_none() {
        assert_eq!((Inst::Sub.inverse(), Inst::Sub.latency(), Inst::Sub.slot()), (Some(Inst::Nop), Some(3), Some(9)));
        assert_eq!((Inst::Nop.inverse(), Inst::Nop.latency(), Inst::Nop.slot()), (None, None, None));
    }

    #[test]
    fn an_encoding_tells_its_fixed_bits() {
        assert_eq!((Inst::Sub.encoding(), Inst::Sub.encoding_fixed_bits()), (None, (0b1101_0000, 0b1001_0000)));
        assert_eq!((Inst::Nop.encoding(), Inst::Nop.encoding_fixed_bits()), (Some(0), (0xFF, 0)));
    }

    #[test]
    fn a_field_that_one_def_gives_another_type_loses_nothing() {
        assert_eq!((Inst::Mul.grown(), Inst::Nop.grown()), (-300, 0));
    }

    #[test]
    fn awkward_def_names_have_their_documented_spellings() {
        use Option_::*;
        let variants = [None, Self_, _2nd, Unnamed, add_rr, ADD_RR, ABC, Step_2, Step2, Anonymous9bbf7eaeebae];
        let names = ["None", "self", "2nd", "", "add_rr", "ADD_RR", "a`b\n/// c", "Step-2", "Step2", "anonymous_0"];
        assert_eq!(variants.map(Option_::name), names);
        assert_eq!((Odd::Both.name(), ODD::Both.name()), ("Both", "Both"));
    }

    #[test]
    fn awkward_field_names_have_their_documented_spellings() {
        let def = Option_::None;
        assert_eq!(def.name_(), "field");
        let numbers = [def.type_(), def.self_(), def.all(), def.isFP(), def.is_fp(), def._3d(), def.from_name_(), def.clone_()];
        assert_eq!(numbers, [1, 2, 3, 4, 5, 6, 7, 8]);
    }

    #[test]
    fn text_stays_text() {
        let spaces = " ".repeat(300);
        let cases = [
            (Quote::Escapes, "\"\\\n\t*/ \\u{0} {}"),
            (Quote::Placeholder, "\nstatic X: u8 = BULK_0;\n"),
            (Quote::Unicode, "é 中 🦀"),
            (Quote::Spaces, &spaces),
        ];
        for (quote, text) in cases {
            assert_eq!((quote.text(), quote.texts()), (text, &[text][..]));
        }
    }
}

#[test]
fn every_row_of_a_packed_enum_has_its_own_values() {
    use tdgen_compiled_tests::packed::Inst;
    assert_eq!(Inst::ALL.len(), 703);
    for number in 0..700 {
        let inst = Inst::from_name(&format!("Pad{number}")).unwrap();
        assert_eq!((inst.cost(), inst.mnemonic()), (number, format!("pad {number}").as_str()));
    }
}

#[test]
fn only_large_tables_are_packed() {
    let is_packed = |code: &str| code.contains("fn unpack");
    assert!(!is_packed(include_str!(concat!(env!("OUT_DIR"), "/small/fields.rs"))));
    assert!(is_packed(include_str!(concat!(env!("OUT_DIR"), "/packed/fields.rs"))));
}
