//! `--diff` and `--diff-git`: loads two sides, and hands them to `tdgen-review`.

mod compare;
mod load;
mod one_root;
mod project;
mod repository;

use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::time::Instant;

use tdgen::dsl::{Diagnostic, Error, Severity};
use tdgen_review::{MarkdownOptions, Page, TextOptions};

use crate::diff_flags::Format;
use crate::options::Options;
use crate::{messages, output};

/// Writes the report, and tells whether the sides differ.
pub(crate) fn run(options: &Options) -> Result<bool, Error> {
    let started = Instant::now();
    let loaded = match (&options.diff.diff_git, &options.file) {
        (Some(range), Some(file)) if !file.is_dir() => one_root::load(options, range, file)?,
        (Some(range), _) => return repository::run(options, range),
        (None, _) => load::both_files(options)?,
    };
    let loading = started.elapsed();
    let inputs: Vec<PathBuf> =
        [&loaded.old, &loaded.new].iter().flat_map(|side| side.files()).collect();
    output::check_destinations(options, inputs)?;
    let compared = compare::run(options, &loaded, &[], options.threads())?;
    if let (Some(range), Some(file), false) =
        (&options.diff.diff_git, &options.file, compared.page().differs())
    {
        one_root::check_is_a_root(options, range, file, &loaded)?;
    }
    let differs = write(compared.page(), options)?;
    if options.time_phases {
        messages::show_times(started, "parse and evaluate", loading, "compare and write");
    }
    // Freeing their parts one by one would only delay the exit.
    std::mem::forget(compared);
    std::mem::forget(loaded);
    Ok(differs)
}

/// Tells whether the sides differ.
fn write(page: Page, options: &Options) -> Result<bool, Error> {
    let format = options.diff.format.unwrap_or(Format::Text);
    output::write_to(options.output_file(), options.replace(), |out| match format {
        Format::Text => {
            let is_terminal = options.output_file().is_none() && io::stdout().is_terminal();
            let mut text = TextOptions::default();
            text.full = options.diff.full;
            text.color = is_terminal && messages::may_use_color();
            text.advice = Some("narrow it with --class, --field or --name, or add --full.".into());
            page.write_text(out, &text)
        }
        Format::Markdown => {
            let mut markdown = MarkdownOptions::default();
            markdown.advice = Some("`--full` and `--format json` leave nothing out.".into());
            page.write_markdown(out, &markdown)
        }
        Format::Json => page.write_json(out),
    })?;
    // An empty report stays empty, for the scripts that test for that.
    if let (Format::Text, [verdict, remarks @ ..]) = (format, &page.in_place_of_text()[..]) {
        let notes = remarks.iter().map(|remark| Diagnostic::new(Severity::Note, remark));
        options
            .error_format
            .show(&[notes.fold(Diagnostic::new(Severity::Note, verdict), Diagnostic::with_note)]);
    }
    Ok(page.differs())
}
