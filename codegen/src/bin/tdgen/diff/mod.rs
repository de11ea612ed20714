//! `--diff` and `--diff-git`: what a change does to the expanded records.
//!
//! Two [`side`]s are loaded, their defs are put in pairs ([`pairing`]), each pair's fields are narrowed
//! to [`changes`], and pairs with the same change form the groups of a [`report`].

mod blame;
mod changes;
mod differences;
mod edited_lines;
mod edits;
mod excerpts;
mod git;
mod json;
mod layout;
mod listing;
mod markdown;
mod pairing;
mod renames;
mod report;
mod shared_line;
mod side;
mod similarity;
mod text;
mod traits;

use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::PathBuf;

use clap::{Args, ValueEnum};
use tdgen::dsl::{Error, ErrorKind};

use crate::options::Options;
use crate::view::View;
use report::Report;

#[derive(Args)]
#[command(next_help_heading = "Compare")]
pub(crate) struct Flags {
    /// Compare the records of FILE with those of NEW_FILE
    #[arg(long, groups = ["dump", "compare"], requires = "new_file")]
    pub diff: bool,
    /// Compare FILE at a git revision with the work tree, or at A..B or A...B
    #[arg(long, value_name = "REV", groups = ["dump", "compare"], requires = "file")]
    diff_git: Option<String>,
    /// Like -I, for the old side only
    #[arg(long, value_name = "FOLDER")]
    old_include: Vec<PathBuf>,
    /// Like -I, for the new side only
    #[arg(long, value_name = "FOLDER")]
    new_include: Vec<PathBuf>,
    /// The form of the report [default: text]
    #[arg(long)]
    format: Option<Format>,
    /// In a text report, list every group, change and record
    #[arg(long)]
    full: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Text,
    Markdown,
    Json,
}

impl Flags {
    pub fn any_chosen(&self) -> bool {
        self.diff || self.diff_git.is_some()
    }

    pub fn has_settings(&self) -> bool {
        self.format.is_some()
            || self.full
            || !self.old_include.is_empty()
            || !self.new_include.is_empty()
    }
}

/// Writes the report, and tells whether the sides differ.
pub(crate) fn run(options: &Options) -> Result<bool, Error> {
    let started = std::time::Instant::now();
    let [(old, mut old_view), (new, new_view)] = side::load_both(options)?;
    let loading = started.elapsed();
    crate::output::check_destinations(options, &[old.records, new.records])?;
    let choice = options.filters.check(&[old.records, new.records], false)?;
    let has_choice =
        |view: &View| view.stable.written_defs().into_iter().any(|def| choice.has(def));
    if !options.filters.is_empty() && ![&old_view, &new_view].into_iter().any(has_choice) {
        let error = Error::new(ErrorKind::Absent, "the filters match only classes used as values");
        return Err(error.with_help("a change to one shows at the defs that use it: choose those"));
    }
    let pairing = pairing::pair_up(&mut old_view, &new_view);
    let report = Report::new([&old, &new], [&old_view, &new_view], pairing, &choice);

    let is_colored =
        options.output_file().is_none() && io::stdout().is_terminal() && crate::may_use_color();
    crate::output::write_to(options.output_file(), options.replace(), |out| {
        let mut out = BufWriter::with_capacity(64 << 10, out);
        match options.diff.format.unwrap_or(Format::Text) {
            Format::Text => text::write(&mut out, &report, options.diff.full, is_colored),
            Format::Markdown => markdown::write(&mut out, &report),
            Format::Json => json::write(&mut out, &report),
        }?;
        out.flush()
    })?;
    if options.time_phases {
        crate::show_times(started, loading, "compare and write");
    }
    let differs = report.differs();
    // Freeing their parts one by one would only delay the exit.
    std::mem::forget(report);
    std::mem::forget((old_view, new_view));
    Ok(differs)
}
