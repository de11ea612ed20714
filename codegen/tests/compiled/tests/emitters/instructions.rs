//! `--gen-instr-info` and `--gen-asm-writer`.

tdgen_compiled_tests::for_both_sizes! {
    in machine;

    use std::fmt::Write;

    #[test]
    fn operands_are_taken_apart() {
        let shown = |it: &OperandInfo| (it.name, it.kind, it.part_of);
        assert!(Opcode::Ld.operands().iter().map(shown).eq([
            ("d", OperandKind::Gpr, None),
            ("at.base", OperandKind::Gpr, Some(OperandKind::Address)),
            ("at.offset", OperandKind::I32imm, Some(OperandKind::Address)),
        ]));
        let indexes = ["at", "at.offset", "offset"].map(|name| Opcode::Ld.operand_index(name));
        assert_eq!(indexes, [Some(1), Some(2), None]);
        assert_eq!([Opcode::St, Opcode::Ld, Opcode::Divrem].map(Opcode::def_count), [0, 1, 2]);
        assert!(Opcode::Call.is_variadic() && !Opcode::Jmp.is_variadic());
    }

    #[test]
    fn kinds_of_operand() {
        assert_eq!(OperandKind::SourceFpr.register_class(), Some(RegisterClass::Fpr));
        assert_eq!(OperandKind::Gpr.register_class(), Some(RegisterClass::Gpr));
        assert_eq!(OperandKind::F32imm.register_class(), None);
        assert_eq!(OperandKind::F32imm.value_type(), Some(ValueType::F32));
        assert_eq!(OperandKind::Address.print_method(), Some("print_address"));
        assert_eq!(OperandKind::Gpr.print_method(), None);
    }

    #[test]
    fn constraints_and_implicit_registers() {
        let constraints = Opcode::Mac.operands().iter().map(|it| (it.tied_to, it.is_early_clobber));
        assert!(constraints.eq([(None, true), (Some(0), false), (None, false), (None, false)]));
        assert_eq!(Opcode::Cmp.implicit_defs(), [Register::Flags]);
        assert_eq!(Opcode::Adc.implicit_uses(), [Register::Flags]);
    }

    #[test]
    fn flags_are_stated_or_follow_from_patterns() {
        use InstructionFlag::*;
        let flags = |opcode: Opcode| -> Vec<_> {
            InstructionFlag::ALL.iter().copied().filter(|&flag| opcode.has(flag)).collect()
        };
        assert_eq!(flags(Opcode::Add), [IsCommutable]);
        assert_eq!(flags(Opcode::Addm), [MayLoad]);
        assert_eq!(flags(Opcode::St), [MayStore]);
        assert_eq!(flags(Opcode::Xor), [HasSideEffects]);
        assert_eq!(flags(Opcode::Copy), [IsPseudo]);
    }

    #[test]
    fn a_size_may_be_unknown() {
        assert_eq!([Opcode::Add, Opcode::Sub].map(Opcode::size_in_bytes), [Some(4), None]);
    }

    #[test]
    fn features_bring_what_they_imply() {
        use Feature::*;
        let big = Features::of(Processor::from_name("big").unwrap());
        assert!(big.iter().eq([Wide, Multiply, Vector]));
        assert!(big.with_flags("-mul, +tiny").unwrap().iter().eq([Wide, Tiny]));
        assert!(Features::EMPTY.with_flags("+vector").unwrap().iter().eq([Multiply, Vector]));
        assert_eq!(big.with_flags("+wide,tiny,+huge"), Err("tiny"));
        assert_eq!((Processor::Small1.features(), Wide.description()), (&[Tiny][..], "64-bit words"));
    }

    #[test]
    fn predicates_follow_from_features() {
        use Predicate::*;
        let of = |flags| Predicates::of(&Features::EMPTY.with_flags(flags).unwrap());
        assert!(of("").iter().eq([Always]));
        assert!(of("+vector").iter().eq([HasMultiply, HasVector, Always]));
        assert!(of("+wide").iter().eq([IsWide, HasMultiply, Always]));
        assert!(of("+wide,+tiny").iter().eq([IsWide, Always, TinyMode]));
        assert!(Opcode::Mul.is_available(&of("+mul")) && !Opcode::Mul.is_available(&of("")));
    }

    #[test]
    fn a_mode_is_taken_only_when_its_condition_holds() {
        let mode = |flags| HwMode::of(&Predicates::of(&Features::EMPTY.with_flags(flags).unwrap()));
        assert_eq!(["", "+tiny,+mul"].map(mode), [HwMode::DefaultMode; 2]);
        assert_eq!(["+wide", "+tiny"].map(mode), [HwMode::WideMode, HwMode::TinyMode]);
        assert_eq!(HwMode::of(&[Predicate::NeverMode].into_iter().collect()), HwMode::NeverMode);
    }

    #[test]
    fn a_processor_has_its_tuning_features() {
        use Feature::*;
        assert!(Features::of(Processor::Tuned).iter().eq([Multiply, Vector, Tiny]));
    }

    fn assembly(opcode: Opcode, variant: AsmVariant) -> String {
        let mut text = String::new();
        let operand = |out: &mut String, AsmOperand { index, kind, modifier, .. }| {
            write!(out, "<{index} {kind:?}{}>", modifier.map_or(String::new(), |word| format!(":{word}")))
        };
        opcode.write_asm(&mut text, variant, operand).unwrap();
        text
    }

    #[test]
    fn each_syntax_takes_its_own_alternatives() {
        assert_eq!(assembly(Opcode::Add, AsmVariant::DefaultAsmWriter), "addl <1 GPR>, <2 GPR>, <0 GPR>");
        assert_eq!(assembly(Opcode::Add, AsmVariant::Alternate), "add <0 GPR>, <1 GPR>, <2 GPR>");
    }

    #[test]
    fn escapes_modifiers_and_whole_operands() {
        let variant = AsmVariant::Alternate;
        assert_eq!(assembly(Opcode::Li, variant), "li <0 GPR>, $<1 i32imm:hex> {x} ${:comment}");
        assert_eq!(Opcode::Li.asm_pieces(variant).last(), Some(AsmPiece::Special("comment")));
        assert_eq!(assembly(Opcode::Ld, variant), "ld <0 GPR>, [<1 address>]");
    }
}
