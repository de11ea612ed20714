//! `--diff` and `--diff-git`: loads two sides, and hands them to `tdgen-review`.

mod git;
mod load;

use std::io::{self, IsTerminal, Write};
use std::time::Instant;

use tdgen::dsl::Error;
use tdgen_review::{Comparison, Diff, MarkdownOptions, TextOptions};

use crate::diff_flags::Format;
use crate::options::Options;
use crate::{messages, output};

/// Writes the report, and tells whether the sides differ.
pub(crate) fn run(options: &Options) -> Result<bool, Error> {
    let started = Instant::now();
    let (old, new) = load::both_sides(options)?;
    let loading = started.elapsed();
    let inputs = [&old.records, &new.records];
    output::check_destinations(options, &inputs)?;
    let diff = Comparison::new(&old.records, &new.records)
        .labels(&old.label, &new.label)
        .only(options.filters.to_filter().select(&inputs)?)
        .threads(options.threads())
        .run()?;
    output::write_to(options.output_file(), options.replace(), |out| write(out, &diff, options))?;
    if options.time_phases {
        messages::show_times(started, loading, "compare and write");
    }
    let differs = diff.differs();
    // Freeing their parts one by one would only delay the exit.
    std::mem::forget(diff);
    std::mem::forget((old, new));
    Ok(differs)
}

fn write(out: &mut dyn Write, diff: &Diff, options: &Options) -> io::Result<()> {
    match options.diff.format.unwrap_or(Format::Text) {
        Format::Text => {
            let is_terminal = options.output_file().is_none() && io::stdout().is_terminal();
            let mut text = TextOptions::default();
            text.full = options.diff.full;
            text.color = is_terminal && messages::may_use_color();
            text.advice = Some("narrow it with --class, --field or --name, or add --full.".into());
            diff.write_text(out, &text)
        }
        Format::Markdown => {
            let mut markdown = MarkdownOptions::default();
            markdown.advice = Some("`--full` and `--format json` leave nothing out.".into());
            diff.write_markdown(out, &markdown)
        }
        Format::Json => diff.write_json(out),
    }
}
