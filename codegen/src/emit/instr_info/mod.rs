//! `--gen-instr-info`: opcodes and their operands, features, processors and predicates.

mod docs;
mod opcodes;
mod subtargets;
mod write_subtarget;

use tdgen_dsl::Error;
use tdgen_dsl::collecting::Collect;

use super::machine::members_of_class;
use super::{Emitter, Input, Reads, Scope};
use crate::rust::{Output, enums};
use crate::tables::catalog::Members;

pub(crate) static EMITTER: Emitter = Emitter {
    flag: "gen-instr-info",
    summary: "The Opcode enum, with features and predicates",
    needs: Some(&super::register_info::EMITTER),
    reads: Reads::Instructions,
    reserved_types: &[
        "Feature",
        "Features",
        "InstructionFlag",
        "Opcode",
        "OperandInfo",
        "OperandKind",
        "Predicate",
        "Predicates",
        "Processor",
        "Subtarget",
    ],
    reserved_values: &["Features", "Predicates"],
    declare,
    write,
    ..Emitter::PLAIN
};

fn declare<'a>(input: &Input<'a>, _: &[String]) -> Result<Vec<Members<'a>>, Error> {
    let (records, isa) = (input.records, input.isa());
    let opcodes = isa.instructions.all.iter().map(|instruction| instruction.def).collect_vec();
    let predicates = isa.predicates.all.iter().map(|predicate| predicate.code.def).collect_vec();
    let predicate = records.require_class("Predicate")?;
    Ok(vec![
        Members::of_defs(records.require_class("Instruction")?, "Opcode", opcodes),
        Members::new(predicate, "Predicate", predicates, &isa.predicates.labels()),
        members_of_class(records, "SubtargetFeature", "Feature")?,
    ])
}

fn write(scope: &Scope<'_, '_>, out: &mut Output) -> Result<(), Error> {
    let mut enums = Vec::new();
    let subtarget = subtargets::subtarget(scope, &mut enums)?;
    opcodes::add_enums(scope, &mut enums)?;
    enums.iter().try_for_each(|enumeration| out.add_enum(enumeration))?;

    let columns = [subtargets::predicates_of_modes(scope)?];
    let modes = enums::further_columns(scope.members("HwMode"), &columns, &mut out.bulk);
    out.add(modes)?;
    write_subtarget::write(&subtarget, out)?;
    out.add_template(include_str!("template.rs"))
}
