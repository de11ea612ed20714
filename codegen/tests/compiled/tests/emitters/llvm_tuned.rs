//! Conventions and models in LLVM's style, whose C++ is left unwritten or is written here.

use tdgen_compiled_tests::llvm_tuned::calling_conv::{
    self, Argument, AssignError, CalleeSaved, Convention, ConventionId, Location, State, Value,
};
use tdgen_compiled_tests::llvm_tuned::sched::{self, FuncUnit, Model, NoTiming};
use tdgen_compiled_tests::llvm_tuned::{Opcode, Processor, Register, ValueType};

struct Written;

impl calling_conv::Hooks for Written {
    fn has_nest(&self, _: &Value, _: &State) -> Option<bool> {
        Some(true)
    }

    fn abi_alignment(&self, _: ValueType) -> Option<usize> {
        Some(16)
    }
}

impl sched::Hooks for Written {
    fn check_imm_operand_2_0(&self, _: Opcode) -> Option<bool> {
        Some(false)
    }
}

const INT: Argument = Argument::new(ValueType::I32);

fn place(argument: Argument, hooks: &impl calling_conv::Hooks) -> Result<Location, AssignError> {
    Ok(State::new(Convention::CcSmall).assign(argument, hooks)?.location)
}

#[test]
fn standard_conditions_need_no_hook() {
    assert_eq!(place(INT, &()), Ok(Location::Register(Register::R0)));
    let pointer = Argument { address_space: Some(5), ..INT };
    assert_eq!(place(pointer, &()), Ok(Location::Register(Register::R2)));
    let mut state = State::new(Convention::CcSmall);
    state.is_var_arg = true;
    assert_eq!(state.assign(INT, &()), Err(AssignError::NoLocation));
}

#[test]
fn an_unwritten_condition_is_reported_where_it_matters() {
    let nest = Argument { is_nest: true, ..INT };
    assert_eq!(place(nest, &()), Err(AssignError::Unsupported("has_nest")));
    assert_eq!(place(nest, &Written), Ok(Location::Register(Register::R3)));
}

#[test]
fn the_data_layout_is_not_guessed() {
    let mut state = State::new(Convention::CcSmall);
    state.id = ConventionId::Cold;
    assert_eq!(state.assign(INT, &()), Err(AssignError::Unsupported("abi_alignment")));
    let places = [(); 2].map(|()| state.assign(INT, &Written).unwrap().location);
    assert_eq!(places, [0, 16].map(|offset| Location::Stack { offset, size: 4 }));
}

#[test]
fn a_constant_register_is_preserved_but_not_saved() {
    assert_eq!(CalleeSaved::Csr.registers(), [Register::R1]);
    assert!(
        CalleeSaved::Csr.preserves(Register::Zero) && !CalleeSaved::Csr.preserves(Register::R0)
    );
}

#[test]
fn an_unwritten_variant_is_reported() {
    let model = Model::of(Processor::New).unwrap();
    let unwritten = NoTiming::UnsupportedHook("check_imm_operand_2_0");
    assert_eq!(model.resolve(Opcode::Mul, &()), Err(unwritten));
    assert_eq!(model.resolve(Opcode::Mul, &Written).unwrap().latency(), 4);
    assert_eq!(model.issue_width(), 1);
}

#[test]
fn itineraries_are_a_model_too() {
    let model = Model::of(Processor::Old).unwrap();
    assert_eq!(model.timing(Opcode::Mul), Err(NoTiming::Undescribed));
    assert_eq!(model.itinerary(Opcode::Nop), None);
    let multiply = model.itinerary(Opcode::Mul).unwrap();
    let stages = multiply.stages().iter().map(|stage| (stage.start(), stage.cycles()));
    assert_eq!(stages.collect::<Vec<_>>(), [(0, 2), (1, 3), (4, 1)]);
    assert_eq!(multiply.stages()[1].units(), [FuncUnit::Left, FuncUnit::Right]);
    assert_eq!((multiply.latency(), multiply.micro_ops()), (5, None));
    assert_eq!(multiply.operand_cycles(), [5, 1]);
}
