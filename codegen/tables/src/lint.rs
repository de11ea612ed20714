//! Warnings about what tables are made of.

use std::path::Path;

use rustc_hash::FxHashMap;
use tdgen_dsl::{Diagnostic, Error, Record, Records, Severity};

use crate::emit::SearchableTables;

/// Warnings of rows that no lookup can find, and of names that differ only in case, as `--lint` gives
/// them.
///
/// # Errors
///
/// If a searchable table is one that cannot be generated.
pub fn lint_tables(records: &Records) -> Result<Vec<Diagnostic>, Error> {
    let TableWarnings { dead_rows, alike_names } = TableWarnings::find(records)?;
    Ok([alike_names, dead_rows].concat())
}

/// What [`lint_tables`] finds, by lint.
#[derive(Debug, Default)]
pub struct TableWarnings {
    /// Of rows that no lookup can find.
    pub dead_rows: Vec<Diagnostic>,
    /// Of names that differ only in case.
    pub alike_names: Vec<Diagnostic>,
}

impl TableWarnings {
    /// Fails as [`lint_tables`] does.
    pub fn find(records: &Records) -> Result<Self, Error> {
        let mut warnings = TableWarnings::default();
        lint_defs(records, &mut warnings.alike_names);
        lint_fields(records, &mut warnings.alike_names);
        SearchableTables(records).lint(&mut warnings)?;
        Ok(warnings)
    }
}

/// Defs of unrelated classes never meet in one enum, as the node `add` and the instruction `ADD`. The
/// prelude's names take none from its users.
fn lint_defs(records: &Records, warnings: &mut Vec<Diagnostic>) {
    let mut firsts = FxHashMap::<String, Vec<Record<'_>>>::default();
    for def in records.defs_in_source_order() {
        let namesakes = firsts.entry(def.name().to_ascii_lowercase()).or_default();
        let is_related = |other: &&Record<'_>| {
            def.superclasses().into_iter().any(|class| other.inherits_from(class))
                && !is_from_the_prelude(**other)
        };
        match namesakes.iter().find(is_related) {
            Some(other) => {
                let warning =
                    def.diagnostic(Severity::Warning, same_but_for_case(def.name(), other.name()));
                warnings.push(warning.with_note(here(other.name()).at(other.location())));
            }
            None => namesakes.push(def),
        }
    }
}

fn is_from_the_prelude(def: Record<'_>) -> bool {
    let outermost = def.origins().last().map_or(def.location(), |origin| origin.location());
    tdgen_prelude::FILES.iter().any(|(name, _)| outermost.path() == Path::new(name))
}

/// Such a pair is mostly a `let` that was meant, or a misspelt one.
fn lint_fields(records: &Records, warnings: &mut Vec<Diagnostic>) {
    for class in records.classes() {
        let mut firsts = FxHashMap::default();
        for field in class.fields() {
            let Some(other) = firsts.insert(field.name().to_ascii_lowercase(), field) else {
                continue;
            };
            let has_both = |parent: Record<'_>| {
                parent.field(field.name()).and(parent.field(other.name())).is_some()
            };
            if !class.parents().any(has_both) {
                let warning = Diagnostic::new(
                    Severity::Warning,
                    same_but_for_case(field.name(), other.name()),
                );
                warnings.push(
                    warning.at(field.location()).with_note(here(other.name()).at(other.location())),
                );
            }
        }
    }
}

pub(crate) fn same_but_for_case(one: &str, other: &str) -> String {
    format!("`{}` and `{}` differ only in case", one.escape_debug(), other.escape_debug())
}

pub(crate) fn here(name: &str) -> Diagnostic {
    Diagnostic::new(Severity::Note, format!("`{}` is here", name.escape_debug()))
}
