//! `--gen-sched-models`.

#[test]
fn the_manual_shows_this_description() {
    let (page, text) =
        (include_str!("../../../../../docs/scheduling.md"), include_str!("../../td/sched.td"));
    assert!(page.contains(text.split_once("\n// Up to here").unwrap().0));
}

tdgen_compiled_tests::for_both_sizes! {
    in timed;

    use sched::{Model, NoTiming, Resource, Timing};

    fn large(opcode: Opcode) -> Timing {
        Model::Large.timing(opcode).unwrap()
    }

    fn usages(timing: Timing) -> Vec<(Resource, usize, usize)> {
        timing.usages().iter().map(|it| (it.resource(), it.acquire_at(), it.release_at())).collect()
    }

    #[test]
    fn the_example_of_the_manual() {
        let model = Model::of(Processor::Small).unwrap();
        let divide = model.timing(Opcode::Div).unwrap();
        assert_eq!((divide.latency(), divide.reciprocal_throughput()), (12, 10.0));
        assert_eq!(divide.usages()[0].resource(), Resource::Divider);
    }

    #[test]
    fn processors_have_models_and_those_have_resources() {
        let models: Vec<_> = Processor::ALL.iter().map(|&it| Model::of(it)).collect();
        assert_eq!(models, [Some(Model::Small), Some(Model::Large), Some(Model::Large), None]);
        assert_eq!((Model::Large.issue_width(), Model::Large.micro_op_buffer_size()), (4, 64));
        assert_eq!(Model::Small.resources(), [Resource::Alu, Resource::Divider]);
        assert_eq!((Resource::P012.units(), Resource::P012.buffer_size()), (3, Some(20)));
        assert_eq!(Resource::P01.members(), [Resource::P0, Resource::P1]);
        assert_eq!(Resource::Loads.parent(), Some(Resource::Memory));
    }

    #[test]
    fn a_use_counts_for_groups_and_parents() {
        use Resource::*;
        assert_eq!(usages(large(Opcode::Add)), [(P01, 0, 1), (P012, 0, 1)]);
        assert_eq!(usages(large(Opcode::Div)), [(P0, 0, 1), (P2, 1, 5), (P01, 0, 1), (P012, 0, 5)]);
        assert_eq!(usages(large(Opcode::Ldb)), [(Memory, 0, 1), (Loads, 0, 1)]);
        assert_eq!(large(Opcode::Add).reciprocal_throughput(), 0.5);
        assert_eq!(large(Opcode::Div).reciprocal_throughput(), 4.0);
        assert_eq!(Model::Small.timing(Opcode::Nop).unwrap().reciprocal_throughput(), 1.5);
    }

    #[test]
    fn writes_are_side_by_side_and_a_sequence_adds_up() {
        let both = large(Opcode::Divrem);
        assert_eq!(both.write_latencies().collect::<Vec<_>>(), [1, 0, 7]);
        assert_eq!((both.latency(), both.micro_ops()), (7, 2));
        assert!(both.begins_group() && both.ends_group() && !both.retires_out_of_order());
        let twice = large(Opcode::Add3);
        assert_eq!((twice.latency(), twice.micro_ops(), twice.usages()[0].cycles()), (2, 2, 2));
        for &opcode in Opcode::ALL {
            if let Some(number) = opcode.name().strip_prefix("PAD") {
                assert_eq!(large(opcode).micro_ops(), number.parse::<usize>().unwrap() + 1);
            }
        }
    }

    #[test]
    fn an_inst_rw_holds_in_its_model_only() {
        let loads = [Opcode::Ldb, Opcode::Ldh, Opcode::Ldhu];
        assert_eq!(loads.map(|opcode| large(opcode).latency()), [3, 3, 1]);
        assert_eq!(loads.map(|opcode| Model::Small.timing(opcode).unwrap().latency()), [1, 1, 1]);
        assert!(large(Opcode::Ldb).retires_out_of_order());
    }

    #[test]
    fn a_read_gets_some_writes_early() {
        let to_sum = |opcode, write| large(opcode).operand_latency(write, large(Opcode::Mac), 1);
        assert_eq!(large(Opcode::Mac).operand_latency(0, large(Opcode::Mac), 0), Some(4));
        assert_eq!(to_sum(Opcode::Mac, 0), Some(1));
        assert_eq!(to_sum(Opcode::Divrem, 2), Some(5));
        assert_eq!(to_sum(Opcode::Add, 0), Some(0));
        assert_eq!(to_sum(Opcode::Ldb, 0), Some(3));
        assert_eq!(to_sum(Opcode::Add, 1), None);
    }

    #[test]
    fn there_is_a_reason_for_no_timing() {
        assert_eq!(Model::Small.timing(Opcode::Copy), Err(NoTiming::Undescribed));
        assert_eq!(Model::Small.timing(Opcode::Mac), Err(NoTiming::Unsupported));
        assert_eq!(Model::Small.timing(Opcode::Trap), Err(NoTiming::UnknownLatency));
        assert_eq!(Model::Large.timing(Opcode::Ldm), Err(NoTiming::Variant));
        assert_eq!(large(Opcode::Nop).latency(), 4, "its variants are alike");
    }

    struct Instruction(usize);

    impl tdgen_compiled_tests::Shape for Instruction {
        fn count(&self) -> usize {
            self.0
        }
    }

    impl sched::Hooks for Instruction {
        fn is_zero(&self, _: Opcode) -> Option<bool> {
            (self.0 < 9).then_some(self.0 == 0)
        }
    }

    #[test]
    fn variants_ask_the_instruction() {
        let latencies = |opcode, count| {
            let timing = Model::Large.resolve(opcode, &Instruction(count));
            timing.map(|timing| timing.write_latencies().collect::<Vec<_>>())
        };
        assert_eq!(latencies(Opcode::Ldm, 2), Ok(vec![3, 3]));
        assert_eq!(latencies(Opcode::Ldm, 3), Ok(vec![3, 3, 3]));
        assert_eq!(latencies(Opcode::Shift, 0), Ok(vec![0]));
        assert_eq!(latencies(Opcode::Shift, 3), Ok(vec![5]));
        assert_eq!(latencies(Opcode::Shift, 1), Err(NoTiming::Undescribed));
        assert_eq!(latencies(Opcode::Shift, 9), Err(NoTiming::UnsupportedHook("is_zero")));
    }
}
