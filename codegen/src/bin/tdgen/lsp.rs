//! `--lsp`: gives the language server the prelude, the emitters' errors and the lints.

use std::io::{self, BufReader};
use std::path::Path;
use std::sync::Arc;

use tdgen::dsl::{Diagnostic, Error, Loader, Record, Records};
use tdgen::{Emitter, Generator};
use tdgen_editor::{Ending, Host};

use crate::checks::Checks;
use crate::options::Options;

/// Nothing says which emitters a description is for, so each is run if a def has one of its classes.
/// The lints compile the patterns.
const EMITTERS_BY_CLASS: [(&str, &[&str]); 9] = [
    ("gen-searchable-tables", &["GenericEnum", "GenericTable", "SearchableTable"]),
    ("gen-intrinsics", &["Intrinsic"]),
    ("gen-register-info", &["RegisterClass"]),
    ("gen-instr-info", &["Instruction"]),
    ("gen-legalizer", &["LegalizeRule"]),
    ("gen-callingconv", &["CallingConv"]),
    ("gen-instr-mappings", &["InstrMapping"]),
    ("gen-sched-models", &["ProcessorModel"]),
    ("gen-asm-matcher", &["EncodedInst", "MachineCodeFormat"]),
];

/// Tells whether the client has shut the server down before it left.
pub(crate) fn run(options: &Options) -> Result<bool, Error> {
    let mut loader = options.loader_without_folders();
    for folder in &options.include_dirs {
        loader = loader.include_dir(std::path::absolute(folder)?);
    }
    let ending = tdgen_editor::serve(
        Arc::new(Tdgen(loader)),
        BufReader::new(io::stdin()),
        &mut io::stdout(),
    )?;
    Ok(ending == Ending::Orderly)
}

struct Tdgen(Loader);

impl Host for Tdgen {
    fn loader(&self) -> Loader {
        self.0.clone()
    }

    fn prelude(&self) -> &'static [(&'static str, &'static str)] {
        tdgen_prelude::FILES
    }

    fn check(&self, records: &Records, top: &Path) -> Vec<Diagnostic> {
        let has_defs = |class: &&str| {
            records.class(class).is_some_and(|it| !it.derived_defs_in_source_order().is_empty())
        };
        let mut outcomes = vec![Checks::all_lints().warnings(records, None, top)];
        for (flag, _) in
            EMITTERS_BY_CLASS.iter().filter(|(_, classes)| classes.iter().any(has_defs))
        {
            let emitters = Emitter::ALL.iter().copied().filter(|emitter| emitter.flag() == *flag);
            let generator =
                emitters.fold(Generator::new().allow_unwritten_hooks(true), Generator::emitter);
            outcomes.push(generator.generate(records).map(|_| Vec::new()));
        }
        let mut diagnostics = Vec::new();
        for outcome in outcomes {
            let found = outcome.unwrap_or_else(|error| error.diagnostics().to_vec());
            // One with no place says that the description is not for that emitter.
            let is_new = |it: &Diagnostic| it.location().is_some() && !diagnostics.contains(it);
            diagnostics.extend(found.into_iter().filter(is_new).collect::<Vec<_>>());
        }
        diagnostics
    }

    fn draw_encoding(&self, def: Record<'_>) -> Option<String> {
        tdgen::draw_encoding(def)
    }
}
