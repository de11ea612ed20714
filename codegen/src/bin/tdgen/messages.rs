//! Diagnostics on standard error: for people, or for editors.

use std::io::{self, BufWriter, IsTerminal, Write};

use clap::ValueEnum;
use tdgen::dsl::Diagnostic;

use crate::json_string::Quoted;

#[derive(Clone, Copy, ValueEnum)]
pub(crate) enum ErrorFormat {
    /// With excerpts of the source
    Human,
    /// One line each, as file:line:column: severity: message
    Short,
    /// One JSON object a line
    Json,
}

impl ErrorFormat {
    pub fn show(self, diagnostics: &[Diagnostic]) {
        // Locked, since the two sides of a diff may fail at once.
        let out = io::stderr().lock();
        let is_colored = out.is_terminal() && crate::may_use_color();
        let mut out = BufWriter::new(out);
        // If standard error fails, there is nowhere left to say so.
        let _ = diagnostics.iter().try_for_each(|diagnostic| match self {
            ErrorFormat::Human if is_colored => {
                writeln!(out, "{}\n", diagnostic.to_colored_string())
            }
            ErrorFormat::Human => writeln!(out, "{diagnostic}\n"),
            ErrorFormat::Short => writeln!(out, "{}", diagnostic.to_short_string()),
            ErrorFormat::Json => {
                writeln!(out, r#"{{{},"rendered":{}}}"#, members(diagnostic), Quoted(diagnostic))
            }
        });
    }
}

/// `docs/command.md` describes these. Members may be added, but never changed.
fn members(diagnostic: &Diagnostic) -> String {
    let location = diagnostic.location().map_or("null".to_owned(), |place| {
        let (file, line, column) = (Quoted(place.path().display()), place.line(), place.column());
        let end = column + place.line_text()[place.marked()].chars().count();
        format!(r#"{{"file":{file},"line":{line},"column":{column},"end_column":{end}}}"#)
    });
    let notes = diagnostic.notes().iter().map(|note| format!("{{{}}}", members(note)));
    format!(
        r#""severity":"{}","message":{},"location":{location},"notes":[{}]"#,
        diagnostic.severity(),
        Quoted(diagnostic.message()),
        notes.collect::<Vec<_>>().join(",")
    )
}
