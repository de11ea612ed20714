//! `--gen-instr-mappings`.

#[test]
fn the_manual_shows_this_description() {
    let (page, text) =
        (include_str!("../../../../../docs/mappings.md"), include_str!("../../td/mappings.td"));
    assert!(page.contains(text.split_once("\n// Up to here").unwrap().0));
}

tdgen_compiled_tests::for_both_sizes! {
    in related;

    #[test]
    fn a_key_leads_to_its_own_row() {
        assert_eq!(mappings::with_immediate(Opcode::Add), Some(Opcode::Addi));
        assert_eq!(mappings::with_immediate(Opcode::Mul), None);
        for &opcode in Opcode::ALL {
            let name = opcode.name().replace("PAD", "PADI").replace("ADD", "ADDI");
            let expected = Opcode::from_name(&name).filter(|&other| other != opcode);
            assert_eq!(mappings::with_immediate(opcode), expected, "{opcode:?}");
        }
    }

    #[test]
    fn a_column_is_chosen_by_its_values() {
        use mappings::{MoveColumn, WidenColumn, move_, widen};
        assert_eq!(widen(Opcode::LbNear, WidenColumn::ALL[0]), Some(Opcode::LhNear));
        assert_eq!(widen(Opcode::LbFar, WidenColumn::Width2IsSigned1), Some(Opcode::LwFar));
        assert_eq!(widen(Opcode::LbNear, WidenColumn::Width2IsSigned1), None);
        assert_eq!(widen(Opcode::LbuFar, WidenColumn::Width2IsSigned1), None);
        assert_eq!(move_(Opcode::LbuFar, MoveColumn::Near), Some(Opcode::LbuNear));
        assert_eq!(move_(Opcode::LbuFar, MoveColumn::Far), Some(Opcode::LbuFar));
        assert_eq!(move_(Opcode::LbuNear, MoveColumn::Far), None);
    }

    #[test]
    fn mappings_can_be_listed() {
        use mappings::Mapping;
        let counts: Vec<_> = Mapping::ALL.iter().map(|it| it.column_count()).collect();
        assert_eq!(counts, [1, 2, 2, 1]);
        let of = |mapping: Mapping, key| [0, 1, 2].map(|column| mapping.get(key, column));
        assert_eq!(of(Mapping::Widen, Opcode::LbFar), [Some(Opcode::LhFar), Some(Opcode::LwFar), None]);
        assert_eq!(of(Mapping::WithImmediate, Opcode::Add), [Some(Opcode::Addi), None, None]);
        assert!(Opcode::ALL.iter().all(|&opcode| mappings::column(opcode).is_none()));
    }
}
