//! Derives, discriminants, references, typed dags and the defs of rows.

tdgen_compiled_tests::for_both_sizes! {
    in options;

    #[test]
    fn a_cast_gives_the_discriminant() {
        assert_eq!((Step::Call as u16, Jump::Jz as u16, Level::Low as i64), (32, 17, i64::MIN));
        assert_eq!((size_of::<Step>(), size_of::<Level>()), (2, 8));
        assert!(Step::Return < Step::Call);
        assert_eq!(Step::ALL[..2], [Step::Jz, Step::Jnz]);
    }

    #[test]
    fn each_number_converts_to_its_variant_or_to_an_error() {
        for number in 0..=u16::MAX {
            let meant = Step::ALL.iter().copied().find(|&step| u16::from(step) == number);
            assert_eq!(Step::try_from(number).ok(), meant);
        }
        for &level in Level::ALL {
            assert_eq!(Level::try_from(level.value()), Ok(level));
        }
        let error: &dyn std::error::Error = &Step::try_from(1).unwrap_err();
        assert_eq!(error.to_string(), "1 is no `Step`");
        assert_eq!(Never::try_from(0).unwrap_err().value, 0);
    }

    #[test]
    fn columns_follow_a_variant_whatever_its_number() {
        for &step in Step::ALL {
            assert_eq!(step.code(), step as u16);
            assert_eq!(step.to_string().parse(), Ok(step));
        }
        assert_eq!((Step::Jnz.name(), Step::from_name("Err")), ("JNZ", Some(Step::Err)));
    }

    #[test]
    fn text_is_the_name_of_the_def() {
        assert_eq!(format!("{:>5}", Step::Jz), "   JZ");
        let error: ParseLevelError_ = "low".parse::<Level>().unwrap_err();
        assert_eq!(error.to_string(), "no `Level` has this name");
    }

    #[test]
    fn a_subclass_converts_to_its_parent_and_back() {
        for &step in Step::ALL {
            let jump = Jump::from_name(step.name());
            assert_eq!(Jump::try_from(step).ok(), jump);
            assert!(jump.is_none_or(|jump| Step::from(jump) == step));
        }
        assert_eq!(Jump::try_from(Step::Call).unwrap_err().to_string(), "CALL is no `Jump`");
    }

    #[test]
    fn other_derives_and_attributes_are_passed_on() {
        assert_eq!(size_of::<Slot>(), 4);
        assert!(cost_of(Step::Return) < cost_of(Step::Call));
    }

    #[test]
    fn defs_refer_to_one_another_by_name() {
        assert_eq!((Jump::Jz.inverse(), Jump::Jnz.inverse()), (Jump::Jnz, Jump::Jz));
        assert_eq!((Step::Return.undoes(), Step::Call.undoes()), (Some(Step::Call), None));
        assert_eq!(Step::Call.then(), [Step::Return, Step::Jz]);
        assert_eq!(Jump::Jz.undoes(), None::<Step>);
    }

    #[test]
    fn a_dag_is_data() {
        let dag = Step::Call.operands();
        assert_eq!((dag.operator, dag.name), (DagValue::Def("operands"), Some("all")));
        assert_eq!((dag.arg("to"), dag.arg("all")), (Some(DagValue::Slot(Slot::Local)), None));
        let values: Vec<_> = dag.args.iter().map(|arg| arg.value).collect();
        let list = DagValue::List(&[DagValue::Int(1), DagValue::Int(2)]);
        assert_eq!(values[1..5], [DagValue::Int(-3), DagValue::Unset, DagValue::Text("text"), list]);
        let DagValue::Dag(inner) = values[5] else { panic!("{values:?}") };
        assert_eq!((inner.operator, inner.args[0].value), (DagValue::Step(Step::Jz), DagValue::Int(2)));
        assert_eq!((values[6], dag.args[2].name), (DagValue::Other("{ 1, ? }"), Some("bare")));
    }

    #[test]
    fn lookups_take_such_enums_as_keys() {
        for row in Costs::rows() {
            assert_eq!((cost_of(row.of), cost_of_path(row.path)), (Some(row), Some(row)));
            assert_eq!(cost_of_shape(row.shape), Some(row));
        }
        assert_eq!((cost_of(Step::Err), cost_of(Step::Call).unwrap().shape), (None, "(CALL 3)"));
    }

    #[test]
    fn a_row_has_its_def() {
        let row = jump_against(Jump::Jnz).unwrap();
        assert_eq!((row.def, row.operands), (Jump::Jz, Jump::Jz.operands()));
        assert!(Jumps::rows().all(|row| row.def.code() == row.code));
        let row = cost_of(Step::Call).unwrap();
        assert_eq!((row.def, row.def_), ("CostOfCall", 3));
    }
}
