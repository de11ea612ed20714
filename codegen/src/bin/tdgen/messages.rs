//! What goes to standard error: diagnostics, for people or for editors, and timings.

use std::io::{self, BufWriter, IsTerminal, Write};
use std::time::{Duration, Instant};

use clap::ValueEnum;
use tdgen::dsl::Diagnostic;
use tdgen_views::json;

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
        let is_colored = out.is_terminal() && may_use_color();
        let mut out = BufWriter::new(out);
        // If standard error fails, there is nowhere left to say so.
        let _ = diagnostics.iter().try_for_each(|diagnostic| match self {
            ErrorFormat::Human if is_colored => {
                writeln!(out, "{}\n", diagnostic.to_colored_string())
            }
            ErrorFormat::Human => writeln!(out, "{diagnostic}\n"),
            ErrorFormat::Short => writeln!(out, "{}", diagnostic.to_short_string()),
            ErrorFormat::Json => {
                json::write_diagnostic(&mut out, diagnostic)?;
                writeln!(out)
            }
        });
    }
}

/// The run had two phases, of which the `first` took `time`.
pub(crate) fn show_times(started: Instant, first: &str, time: Duration, rest: &str) {
    let total = started.elapsed();
    for (phase, time) in [(first, time), (rest, total - time), ("total", total)] {
        let _ = writeln!(io::stderr(), "{:9.3} s  {phase}", time.as_secs_f64());
    }
}

pub(crate) fn may_use_color() -> bool {
    std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
}
