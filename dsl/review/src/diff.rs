//! The public face: runs the stages, and writes the result.

use std::fmt;
use std::io::{self, BufWriter, Write};
use std::num::NonZero;

use tdgen_dsl::{Error, ErrorKind, Records, parallel};
use tdgen_views::{Selection, View};

use crate::blame::Sources;
use crate::markdown::{self, MarkdownOptions};
use crate::report::{Counts, Report};
use crate::side::Both;
use crate::text::{self, TextOptions};
use crate::{json, pairing};

/// What to compare. [`run`](Self::run) gives the [`Diff`].
#[derive(Clone, Debug)]
#[must_use]
pub struct Comparison<'a> {
    records: Both<&'a Records>,
    labels: Both<String>,
    selection: Selection,
    threads: NonZero<usize>,
}

impl<'a> Comparison<'a> {
    /// Compares every def of `old` with every def of `new`.
    pub fn new(old: &'a Records, new: &'a Records) -> Self {
        let records = Both { old, new };
        Comparison {
            records,
            labels: records.map(|records| records.input_path().display().to_string()),
            selection: Selection::default(),
            threads: new.threads(),
        }
    }

    /// What reports call the two sides. By default it is the paths that were loaded.
    pub fn labels(self, old: impl Into<String>, new: impl Into<String>) -> Self {
        Comparison { labels: Both { old: old.into(), new: new.into() }, ..self }
    }

    /// Reports only the selected fields, and the defs of which either version is selected. Make the
    /// selection from both sides, with [`Filter::select`](tdgen_views::Filter::select).
    pub fn only(self, selection: Selection) -> Self {
        Comparison { selection, ..self }
    }

    /// The most threads to use. By default it is the new side's [`Records::threads`]. No result
    /// depends on it.
    pub fn threads(self, threads: NonZero<usize>) -> Self {
        Comparison { threads: parallel::thread_count(Some(threads)), ..self }
    }

    /// Compares the sides.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Absent`] if only classes used as values are selected. Those are compared where
    /// they are used, so the diff would be empty whatever had changed.
    pub fn run(self) -> Result<Diff<'a>, Error> {
        let Comparison { records, labels, selection, threads } = self;
        let selects_a_def = |records| pairing::compared_defs(records).any(|def| selection.has(def));
        if !selection.is_everything() && !selects_a_def(records.old) && !selects_a_def(records.new)
        {
            let message = "the filters match only classes used as values";
            let help = "a change to one shows at the defs that use it: choose those";
            return Err(Error::new(ErrorKind::Absent, message).with_help(help));
        }
        let mut views = records.map_at_once(threads, View::new);
        let pairing = pairing::pair_up(&mut views, threads);
        let report = Report::new(labels, views, pairing, selection, threads);
        Ok(Diff { report, sources: Sources::new(records) })
    }
}

/// How two sets of records differ.
pub struct Diff<'a> {
    report: Report<'a>,
    sources: Sources<'a>,
}

impl Diff<'_> {
    /// Whether any def is not the same.
    pub fn differs(&self) -> bool {
        self.report.differs()
    }

    /// How many defs changed, came and went.
    pub fn counts(&self) -> Counts {
        self.report.counts()
    }

    /// Writes a report for a terminal, or nothing if nothing differs. Its wording may change.
    ///
    /// # Errors
    ///
    /// If `out` fails.
    pub fn write_text(&self, mut out: impl Write, options: &TextOptions) -> io::Result<()> {
        let mut out = buffered(&mut out);
        text::write(&mut out, &self.report, &self.sources, options)?;
        out.flush()
    }

    /// Writes a pull-request comment of at most 65,536 bytes. Its wording may change.
    ///
    /// # Errors
    ///
    /// If `out` fails.
    pub fn write_markdown(&self, mut out: impl Write, options: &MarkdownOptions) -> io::Result<()> {
        out.write_all(markdown::comment(&self.report, &self.sources, options).as_bytes())
    }

    /// Writes every change as JSON, in version 1 of the format that `docs/review.md` describes.
    ///
    /// # Errors
    ///
    /// If `out` fails.
    pub fn write_json(&self, mut out: impl Write) -> io::Result<()> {
        let mut out = buffered(&mut out);
        json::write(&mut out, &self.report, &self.sources)?;
        out.flush()
    }
}

impl fmt::Debug for Diff<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Diff").field("counts", &self.counts()).finish_non_exhaustive()
    }
}

fn buffered(out: &mut dyn Write) -> BufWriter<&mut dyn Write> {
    BufWriter::with_capacity(64 << 10, out)
}
