//! `--gen-searchable-tables`.

tdgen_compiled_tests::for_both_sizes! {
    #[test]
    fn an_enum_takes_names_and_values_from_fields() {
        const VALUE: u16 = AccessKind::Both.value();
        assert_eq!((AccessKind::Both.name(), VALUE), ("both", 7));
        assert_eq!(AccessKind::from_name("read"), Some(AccessKind::Read));
        assert_eq!(AccessKind::from_value(7), Some(AccessKind::Both));
        assert_eq!(AccessKind::from_value(8), None);
    }

    #[test]
    fn of_variants_with_one_value_the_first_is_found() {
        assert_eq!((AccessKind::Read.value(), AccessKind::Load.value()), (300, 300));
        assert_eq!(AccessKind::from_value(300), Some(AccessKind::Load));
    }

    #[test]
    fn without_a_value_field_variants_count_in_name_order() {
        assert_eq!((Privilege::Alpha.value(), Privilege::Zeta.value()), (0, 1));
    }

    #[test]
    fn values_may_cover_their_type() {
        assert!((0..=u8::MAX).all(|byte| EveryByte::from_value(byte).map(EveryByte::value) == Some(byte)));
    }

    #[test]
    fn a_row_has_typed_fields_and_code_as_text() {
        let row = lookup_csr_by_name("status").unwrap();
        assert_eq!((row.name, row.encoding, row.mask, row.reset), ("status", 0x300, 12, Some(-1)));
        assert_eq!((row.rights, row.row), (AccessKind::Both, Unit::Alu));
        assert_eq!((row.owned_by, row.requires), ("Kernel", " {Toy::FeatureS} "));
    }

    #[test]
    fn rows_are_filtered_and_sorted_by_the_primary_key() {
        let names: Vec<_> = CsrTable::rows().map(|row| row.name).filter(|name| !name.starts_with("pad")).collect();
        assert_eq!(names, ["_under", "status", "clock", "Cycle"]);
        assert_eq!(CsrTable::rows().len(), CsrTable::LEN);
        assert_eq!(CsrTable::get(CsrTable::LEN), None);
    }

    #[test]
    fn a_range_lookup_gives_every_row_with_the_key() {
        let names = |encoding| lookup_csrs_by_encoding(encoding).map(|row| row.name).collect::<Vec<_>>();
        assert_eq!(names(0xC00), ["clock", "Cycle"]);
        assert_eq!(names(0x001), ["_under"]);
        assert!([0, 0x002, 0xFFFF].into_iter().all(|absent| names(absent).is_empty()));
    }

    #[test]
    fn strings_are_found_in_any_case() {
        for row in CsrTable::rows() {
            assert_eq!(lookup_csr_by_name(&row.name.to_lowercase()), Some(row));
            assert_eq!(lookup_csr_by_name(&row.name.to_uppercase()), Some(row));
        }
        assert!(["", "cycl", "hidden", "zzz"].into_iter().all(|absent| lookup_csr_by_name(absent).is_none()));
    }

    #[test]
    fn the_key_that_is_spelt_exactly_so_wins() {
        let ids = ["mW", "MW", "mw", "kW"].map(|symbol| measure(symbol).map(|row| row.id));
        assert_eq!(ids, [Some(1), Some(2), Some(1), None]);
        assert!(Measures::rows().all(|row| rate(row.symbol, row.per) == Some(row)));
        assert_eq!(numbered_measure(2, "mW").map(|row| row.symbol), Some("MW"));
    }

    #[test]
    fn the_spelling_of_a_keys_earlier_fields_counts_most() {
        let keys = [("mW", "H"), ("MW", "s"), ("mw", "H"), ("mw", "S")];
        assert_eq!(keys.map(|(symbol, per)| rate(symbol, per).unwrap().id), [1, 5, 3, 5]);
        for (symbol, per) in keys {
            assert!(rates(symbol, per).map(|row| row.id).eq([rate(symbol, per).unwrap().id]));
        }
    }

    #[test]
    fn a_range_has_other_spellings_only_if_none_is_exact() {
        let ids = |symbol: &str| {
            // The rows outlive the key.
            let rows = measures(&String::from(symbol));
            rows.map(|row| row.id).collect::<Vec<_>>()
        };
        assert_eq!(["mW", "MW", "Mw", "kW"].map(ids), [&[1, 4][..], &[2, 3, 5], &[1, 2, 3, 4, 5], &[]]);
    }

    #[test]
    fn the_names_of_records_are_found_only_exactly() {
        assert_eq!(lookup_csr_by_owner("KERNEL").map(|row| row.name), Some("clock"));
        assert_eq!(lookup_csr_by_owner("kernel"), None);
    }

    #[test]
    fn a_key_of_several_fields_compares_enums_by_value() {
        let name = |rights, unit| lookup_csr_by_use(rights, unit).map(|row| row.name);
        assert_eq!(name(AccessKind::Read, Unit::Fpu), Some("clock"));
        assert_eq!(name(AccessKind::Load, Unit::Alu), Some("Cycle"));
        assert_eq!(name(AccessKind::Both, Unit::Fpu), None);
    }

    #[test]
    fn the_order_of_rows_is_not_that_of_an_emitted_enum() {
        assert_eq!(Ports::rows().map(|row| row.owner).collect::<Vec<_>>(), [Unit::Alu, Unit::Fpu]);
        assert!(Ports::rows().all(|row| lookup_port_by_owner(row.owner) == Some(row)));
        let tag = String::from("io");
        assert_eq!(lookup_port_by_tags(&[Some(&tag), None]), Ports::get(0));
    }

    #[test]
    fn a_table_may_be_empty() {
        assert_eq!((NoRows::LEN, lookup_missing(0)), (0, None));
    }

    #[test]
    fn the_older_class_gives_a_table_lookups_and_an_enum() {
        assert!(matches!(lookup_barrier_by_name("SY"), Some(BarriersListRow { name: "sy", encoding: 15, .. })));
        assert_eq!(lookup_barrier_by_encoding(13).map(|row| row.name), Some("ld"));
        assert_eq!(BarrierValues::Sy.value(), 15);
        assert_eq!((HintValues::Nop.value(), HintValues::Yield.value()), (0, 1));
        assert_eq!(lookup_delay_by_cycles(3), DelaysList::get(0));
    }
}
