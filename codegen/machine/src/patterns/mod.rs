//! The pattern compiler. Each pass is a module, and works on plain data:
//!
//! 1. [`read`] makes a [`tree`] of each dag, with the meanings that [`vocabulary`] gives to defs.
//! 2. [`read::inline`] replaces fragments.
//! 3. [`infer`] finds types, with the solver in [`types`]. [`check`] then makes a [`pattern`] of
//!    what is sound, and [`effects`] gives instructions their flags.
//! 4. [`variants`] swaps and regroups operands.
//! 5. [`order`] makes a rule of each form in each hardware mode, and ranks the rules.
//! 6. [`lower`] puts each in [`normal_form`], which the selector is made from and [`overlaps`] compares.
//!
//! [`compiled`] runs the first five. No two files here import one another, even through others.

mod check;
#[cfg(feature = "cli")]
pub mod compare;
mod compiled;
mod effects;
pub mod ids;
mod infer;
mod lint;
mod lower;
pub mod normal_form;
mod operands;
mod order;
mod overlaps;
mod pattern;
mod print;
mod problem;
mod read;
mod report;
mod show;
mod spelling;
mod tree;
pub mod types;
mod variants;
mod vocabulary;

use std::fmt;
use std::sync::Arc;

use tdgen_dsl::collecting::Collect;
use tdgen_dsl::{Diagnostic, Error, Records};

use crate::Lint;
use crate::isa::Isa;
pub use compiled::{Compiled, instruction_flags};
pub use effects::Flags;
pub use lower::{Hook, Selection};
pub use tree::{Op, Replacement};
pub use vocabulary::NodeInfo;

/// The selection patterns of a description, as the selector tries them.
///
/// `Display` lists them as `--print-patterns` does.
///
/// ```
/// let records = tdgen::loader().load_str(
///     "toy.td",
///     r#"
///     include "tdgen/Target.td"
///     def R0 : Register<"r0">;
///     def GPR : RegisterClass<"Toy", [i32], 32, (add R0)>;
///     def NEG : Inst<(outs GPR:$d), (ins GPR:$a), "neg $d, $a", [(set GPR:$d, (ineg GPR:$a))]>;
///     "#,
/// )?;
/// let patterns = tdgen::Patterns::compile(&records)?;
/// assert!(patterns.to_string().contains("Src: (sub:{ *:[i32] } 0:{ *:[i32] }, GPR:{ *:[i32] }:$a)"));
/// assert!(patterns.lint()?.is_empty());
/// # Ok::<(), tdgen::Error>(())
/// ```
pub struct Patterns<'a>(Compiled<'a>);

impl<'a> Patterns<'a> {
    /// Reads every `Pattern` and every instruction's own, and infers their types.
    ///
    /// # Errors
    ///
    /// If the records are no target description, or a pattern is wrong.
    pub fn compile(records: &'a Records) -> Result<Self, Error> {
        records.check_names()?;
        Compiled::new(Arc::new(Isa::read(records)?)).map(Patterns)
    }

    /// Whether `records` have the classes of a machine. If not, they have no patterns to compile.
    pub fn can_be_in(records: &Records) -> bool {
        let classes = ["RegisterClass", "Instruction", "SDNode"];
        classes.iter().all(|class| records.class(class).is_some())
    }

    /// Warnings of patterns that were dropped, that can never be chosen, or that only source order
    /// tells apart, and of encodings that are alike, as `--lint` gives them.
    ///
    /// # Errors
    ///
    /// If a pattern is one that no selector can be made of, or a description that includes
    /// `tdgen/Assembler.td` is one that no assembler can be made of.
    pub fn lint(&self) -> Result<Vec<Diagnostic>, Error> {
        Ok(self.lint_with(Lint::ALL)?.into_iter().map(|(_, warning)| warning).collect_vec())
    }

    /// Like [`lint`](Self::lint) for some of the lints, and with the one that gave each warning.
    ///
    /// # Errors
    ///
    /// As for `lint`.
    pub fn lint_with(&self, lints: &[Lint]) -> Result<Vec<(Lint, Diagnostic)>, Error> {
        let warnings = lint::warnings(&self.0, lints)?;
        #[cfg(feature = "assembler")]
        if lints.contains(&Lint::SharedEncoding) {
            let shared = crate::mc::lint(&self.0.vocabulary.isa)?.into_iter();
            return Ok(warnings
                .into_iter()
                .chain(shared.map(|it| (Lint::SharedEncoding, it)))
                .collect_vec());
        }
        Ok(warnings)
    }
}

impl fmt::Display for Patterns<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        print::write(f, &self.0, &|_| true)
    }
}

impl fmt::Debug for Patterns<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Patterns").field("count", &self.0.rules.len()).finish_non_exhaustive()
    }
}
