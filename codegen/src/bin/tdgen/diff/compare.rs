//! Compares two loaded sides in the way that the flags ask for.

use std::num::NonZero;

use tdgen::dsl::{Diagnostic, Error, Record, Records, parallel};
use tdgen::{Patterns, compare};
use tdgen_review::{Comparison, Diff, Notes, Page, PatternDiff};
use tdgen_views::Selection;

use super::load::{Loaded, Side};
use crate::diff_flags::Format;
use crate::options::Options;

pub(super) enum Compared<'a> {
    Records(Box<Diff<'a>>),
    Patterns(Box<PatternDiff<'a>>),
}

impl Compared<'_> {
    pub fn page(&self) -> Page<'_> {
        match self {
            Compared::Records(diff) => diff.page(),
            Compared::Patterns(diff) => diff.page(),
        }
    }

    pub fn notes(&mut self) -> &mut Notes {
        match self {
            Compared::Records(diff) => &mut diff.notes,
            Compared::Patterns(diff) => &mut diff.notes,
        }
    }
}

pub(super) fn run<'a>(
    options: &Options,
    loaded: &'a Loaded,
    left_out: &[Record],
    threads: NonZero<usize>,
) -> Result<Compared<'a>, Error> {
    let Loaded { old, new, .. } = loaded;
    let mut filter = options.filters.to_filter();
    filter.ignored_fields.extend_from_slice(&loaded.ignored_fields);
    let selection = filter.select(&[&old.records, &new.records])?.without(left_out.iter().copied());
    let mut compared = if options.checks.print_patterns {
        Compared::Patterns(Box::new(of_patterns(options, loaded, &selection, threads)?))
    } else {
        let comparison = Comparison::new(&old.records, &new.records).labels(&old.label, &new.label);
        let comparison = comparison.only(selection).order(options.diff.order).judge(compare::judge);
        let is_whole = options.diff.full || matches!(options.diff.format, Some(Format::Json));
        let comparison = comparison.judge_long_reports(is_whole).unedited(&loaded.unedited);
        Compared::Records(Box::new(comparison.threads(threads).run()?))
    };

    let notes = compared.notes();
    notes.remarks.extend_from_slice(&loaded.remarks);
    notes.edited_elsewhere.clone_from(&loaded.edited_elsewhere);
    if options.checks.lint {
        let (before, after) =
            parallel::join(threads, || warnings(options, old), || warnings(options, new));
        // An old side that the lints refuse had no warnings to carry over.
        notes.compare_warnings(&before.unwrap_or_default(), &after?);
        if options.deny_warnings {
            Error::deny(notes.new_warnings())?;
        }
    }
    Ok(compared)
}

fn warnings(options: &Options, side: &Side) -> Result<Vec<Diagnostic>, Error> {
    let of_lints = options.checks.warnings(&side.records, None, &side.base)?;
    Ok([side.records.diagnostics(), &of_lints].concat())
}

fn of_patterns<'a>(
    options: &Options,
    Loaded { old, new, .. }: &'a Loaded,
    selection: &Selection,
    threads: NonZero<usize>,
) -> Result<PatternDiff<'a>, Error> {
    // A root that has only just come or gone has no patterns on its other side.
    let compile = |side: &'a Side, other: &Records| {
        if !Patterns::can_be_in(&side.records) && Patterns::can_be_in(other) {
            return Ok(None);
        }
        let failure = |error: Error| {
            let message = format!("cannot compile the patterns of `{}`", side.label);
            error.and(Error::new(tdgen::dsl::ErrorKind::Invalid, message))
        };
        Patterns::compile(&side.records).map(Some).map_err(failure)
    };
    let (before, after) =
        parallel::join(threads, || compile(old, &new.records), || compile(new, &old.records));
    let (after, before) = (after?, before?);
    let choice = options.checks.choice(selection);
    choice.check(&Vec::from_iter(before.iter().chain(&after)))?;

    let rules = |side: &Option<Patterns<'a>>| {
        side.as_ref().map(|it| compare::rules(it, choice)).unwrap_or_default()
    };
    let rules = parallel::join(threads, || rules(&before), || rules(&after)).into();
    let labels = [old.label.clone(), new.label.clone()];
    let mut diff = PatternDiff::new([&old.records, &new.records], labels, rules, selection);
    if let (Some(patterns), Some(old_positions)) = (&after, diff.old_positions()) {
        diff.set_flips(compare::flips(patterns, old_positions)?);
    }
    Ok(diff)
}
