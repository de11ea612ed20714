//! The public face: runs the stages, and writes the result.

use std::fmt;
use std::io::{self, Write};
use std::num::NonZero;
use std::path::PathBuf;

use tdgen_dsl::{Error, ErrorKind, Record, Records, parallel};
use tdgen_views::{Selection, View};

use crate::blame::Sources;
use crate::document::Document;
use crate::heading::Heading;
use crate::layout::{self, Block, Caps, Context, Section};
use crate::markdown::MarkdownOptions;
use crate::notes::Notes;
use crate::page::Page;
use crate::report::{Counts, Judge, OrderOptions, Report};
use crate::side::Both;
use crate::text::TextOptions;
use crate::{counted, json, pairing};

/// What to compare. [`run`](Self::run) gives the [`Diff`].
#[derive(Clone, Debug)]
#[must_use]
pub struct Comparison<'a> {
    records: Both<&'a Records>,
    labels: Both<String>,
    selection: Selection,
    order: OrderOptions,
    threads: NonZero<usize>,
    unedited: &'a [PathBuf],
}

impl<'a> Comparison<'a> {
    /// Compares every def of `old` with every def of `new`.
    pub fn new(old: &'a Records, new: &'a Records) -> Self {
        let records = Both { old, new };
        Comparison {
            records,
            labels: records.map(|records| records.input_path().display().to_string()),
            selection: Selection::default(),
            order: OrderOptions::default(),
            threads: new.threads(),
            unedited: &[],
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

    /// Whether a def that has only moved is a difference. By default it is one only where its place
    /// decides an outcome.
    pub fn order(self, moves_differ: bool) -> Self {
        Comparison { order: OrderOptions { moves_differ, ..self.order }, ..self }
    }

    /// Without a judge, any two selection patterns whose trees may overlap are taken for rivals.
    #[doc(hidden)]
    pub fn judge(self, judge: Judge) -> Self {
        Comparison { order: OrderOptions { judge: Some(judge), ..self.order }, ..self }
    }

    /// Whether new winners among selection patterns are looked for even in a long report.
    #[doc(hidden)]
    pub fn judge_long_reports(self, judges_long_reports: bool) -> Self {
        Comparison { order: OrderOptions { judges_long_reports, ..self.order }, ..self }
    }

    /// Files that only one side reads, and that nobody has edited. Their `include` is blamed for them.
    #[doc(hidden)]
    pub fn unedited(self, unedited: &'a [PathBuf]) -> Self {
        Comparison { unedited, ..self }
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
        let Comparison { records, labels, selection, order, threads, unedited } = self;
        let mut views = records.map_at_once(threads, View::new);
        let defs = counted::compared_defs(&views, &selection, threads);
        let selects_any = |defs: &[Record]| defs.iter().any(|&def| selection.has(def));
        if selection.leaves_out_defs() && !selects_any(&defs.old) && !selects_any(&defs.new) {
            let message = "the filters match only classes used as values";
            let help = "a change to one shows at the defs that use it: choose those";
            return Err(Error::new(ErrorKind::Absent, message).with_help(help));
        }
        let pairing = pairing::pair_up(&mut views, defs, threads);
        let notes = Notes::on_filters(&selection);
        let report = Report::new(labels, views, pairing, selection, order, threads);
        Ok(Diff { report, sources: Sources::new(records, threads).with_unedited(unedited), notes })
    }
}

/// How two sets of records differ.
pub struct Diff<'a> {
    report: Report<'a>,
    sources: Sources<'a>,
    /// What else its reports say.
    #[doc(hidden)]
    pub notes: Notes,
}

impl Diff<'_> {
    /// Whether any def is not the same, or a new order has changed an outcome.
    pub fn differs(&self) -> bool {
        self.report.differs() || self.notes.has_new_warnings()
    }

    /// If nothing differs, a sentence that says why: the sources are equal, or they changed and no def
    /// did.
    pub fn why_the_same(&self) -> Option<String> {
        self.page().why_the_same()
    }

    #[doc(hidden)]
    pub fn page(&self) -> Page<'_> {
        Page(self)
    }

    /// How many defs changed, came and went.
    pub fn counts(&self) -> Counts {
        self.report.counts()
    }

    /// Writes a report for a terminal, or nothing if nothing differs and nothing has moved. Its wording may change.
    ///
    /// # Errors
    ///
    /// If `out` fails.
    pub fn write_text(&self, mut out: impl Write, options: &TextOptions) -> io::Result<()> {
        self.page().write_text(&mut out, options)
    }

    /// Writes a pull-request comment of at most 65,536 bytes. Its wording may change.
    ///
    /// # Errors
    ///
    /// If `out` fails.
    pub fn write_markdown(&self, mut out: impl Write, options: &MarkdownOptions) -> io::Result<()> {
        self.page().write_markdown(&mut out, options)
    }

    /// Writes every change as JSON, in version 1 of the format that `docs/review.md` describes.
    ///
    /// # Errors
    ///
    /// If `out` fails.
    pub fn write_json(&self, mut out: impl Write) -> io::Result<()> {
        self.page().write_json(&mut out)
    }
}

impl Document for Diff<'_> {
    fn heading(&self) -> Heading {
        let mut heading = layout::heading(&self.report);
        self.notes.complete(&mut heading, &self.sources);
        heading
    }

    fn is_long(&self) -> bool {
        self.report.is_long()
    }

    fn overview(&self) -> Option<Block> {
        layout::overview(&self.report)
    }

    fn sections(&self, caps: Caps) -> Vec<Section<'_>> {
        let mut sections = vec![self.notes.section(caps)];
        sections.extend(layout::sections(Context {
            report: &self.report,
            sources: &self.sources,
            caps,
        }));
        sections
    }

    fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        json::write(out, &self.report, &self.sources)?;
        self.notes.finish_json(out, &self.heading())
    }
}

impl fmt::Debug for Diff<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Diff").field("counts", &self.counts()).finish_non_exhaustive()
    }
}
