//! `--lint` on encodings.

use tdgen_dsl::collecting::Collect;
use tdgen_dsl::{Diagnostic, Error, Severity};

use super::reader::Reader;
use super::tree::Tree;
use super::{MachineCode, Options, candidates, conflicts, format, instructions};
use crate::isa::Isa;

/// A description that is meant for the assembler gets that emitter's errors. Any other that has
/// `Inst` fields gets a warning for two that are alike.
pub fn lint(isa: &Isa<'_>) -> Result<Vec<Diagnostic>, Error> {
    if isa.records.class(format::CLASS).is_some() && !isa.schema.is_llvm() {
        return MachineCode::read(isa, Options::default()).map(|_| Vec::new());
    }
    // Their C++ tells encodings apart in ways that the records do not show.
    if isa.schema.is_llvm() {
        return Ok(Vec::new());
    }
    let mut reader = Reader::new(isa, Options::default())?;
    let instructions = instructions::read_leniently(&mut reader);
    let tree = Tree::build(candidates::in_order(&instructions, &reader.format, &reader.kinds));
    Ok(match conflicts::check(&reader, &instructions, &tree) {
        Ok(()) => Vec::new(),
        Err(error) => error.diagnostics().iter().map(as_warning).collect_vec(),
    })
}

fn as_warning(error: &Diagnostic) -> Diagnostic {
    let mut warning = Diagnostic::new(Severity::Warning, error.message());
    if let Some(location) = error.location() {
        warning = warning.at(location.clone());
    }
    error.notes().iter().cloned().fold(warning, Diagnostic::with_note)
}
