//! `--gen-dag-isel`: the instruction selector. A small one is written as code, and a large one as
//! packed data with an interpreter.

mod decision_tree;
mod hooks;
mod model;
mod spelling;
mod why_not;
mod write;
mod write_code;
mod write_hooks;
mod write_packed;

use tdgen_dsl::Error;

use super::machine::members_of_class;
use super::{Emitter, Input, Reads, Scope};
use crate::rust::Output;
use crate::tables::catalog::Members;

pub(crate) static EMITTER: Emitter = Emitter {
    flag: "gen-dag-isel",
    summary: "The instruction selector",
    needs: Some(&super::instr_info::EMITTER),
    reads: Reads::Patterns,
    reserved_types: &[
        "AtomicOrdering",
        "CondCode",
        "Dag",
        "Extension",
        "Hooks",
        "MachineNode",
        "Match",
        "NodeKind",
        "Operand",
        "Output",
        "Pattern",
        "Replacement",
    ],
    reserved_values: &["Pattern", "select"],
    declare,
    write,
    ..Emitter::PLAIN
};

/// The selector's emitter writes it, from the same tables.
pub(crate) static WHY_NOT: Emitter = Emitter {
    flag: "gen-why-not",
    summary: "The module why_not, which explains a failed or surprising selection",
    needs: Some(&EMITTER),
    reserved_types: &["why_not"],
    ..Emitter::PLAIN
};

fn declare<'a>(input: &Input<'a>, _: &[String]) -> Result<Vec<Members<'a>>, Error> {
    Ok(vec![members_of_class(input.records, "CondCode", "CondCode")?])
}

fn write(scope: &Scope<'_, '_>, out: &mut Output) -> Result<(), Error> {
    let mut enums = Vec::new();
    let selector = model::selector(scope, scope.patterns(), &mut enums)?;
    enums.iter().try_for_each(|enumeration| out.add_enum(enumeration))?;
    write::selector(scope, &selector, out)
}
