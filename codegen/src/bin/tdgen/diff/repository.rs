//! `--diff-git REV` with no file: one report on every root that the edits reach.

use std::collections::BTreeSet;
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::time::Instant;

use tdgen::Patterns;
use tdgen::dsl::{Error, ErrorKind, Record, Severity, parallel};
use tdgen_review::{Combined, Form, Part};
use tdgen_views::Glob;
use tdgen_views::text::counted;
use tdgen_workspace::Files;

use super::compare;
use super::load::{self, Failure, Loaded};
use super::project::{Project, RootPair};
use crate::diff_flags::Format;
use crate::git::{Repository, Version};
use crate::options::Options;
use crate::{messages, output, roots};

/// What became of one root.
enum Outcome {
    Compared {
        part: Box<Part>,
        files: BTreeSet<PathBuf>,
    },
    /// It has nothing that the filters or `--print-patterns` ask for.
    PassedOver(Option<Error>),
    /// It was inferred, and it did not expand before the edit either. It may be no root at all.
    Doubtful(Error),
}

/// Writes the report, and tells whether the sides differ.
pub(super) fn run(options: &Options, range: &str) -> Result<bool, Error> {
    let started = Instant::now();
    let folder = options.file.as_deref().unwrap_or(Path::new("."));
    let versions = Version::both(&Repository::around(folder)?, range, options.limits())?;
    let project = Project::discover(options, versions)?;
    let all_files = project.workspaces[1].roots().iter().flat_map(|root| &root.files);
    output::check_destinations(options, all_files.map(|file| project.top().join(file)).collect())?;

    // With no folder it is the whole repository, wherever the command is run.
    let scope = options.file.as_deref().map(Path::canonicalize).transpose()?;
    let scope = scope
        .as_deref()
        .and_then(|folder| folder.strip_prefix(project.top()).ok())
        .unwrap_or(Path::new(""));
    let mut pairs = project.reached_roots();
    pairs.retain(|pair| pair.latest().path.starts_with(scope));
    let finding = started.elapsed();

    let report = combine(options, &project, compare_all(options, &project, &pairs)?)?;
    let differs = super::write(report.page(), options)?;
    if options.time_phases {
        messages::show_times(started, "find the roots", finding, "expand, compare and write");
    }
    Ok(differs)
}

/// An inferred root that another includes whole is left to that one, unless that sets its macros
/// or does not expand.
fn compare_all<'p>(
    options: &Options,
    project: &Project,
    pairs: &'p [RootPair],
) -> Result<Vec<(&'p RootPair, Outcome)>, Error> {
    let is_inside = |inner: &RootPair, outer: &RootPair| {
        let (inner, outer) = (inner.latest(), outer.latest());
        !inner.is_listed
            && outer.files.len() > inner.files.len()
            && outer.files.contains(&inner.path)
            && !project.sets_macros_of(outer, inner)
    };
    let form = match options.diff.format {
        Some(Format::Json) => Form::Json,
        Some(Format::Text) | None if options.diff.full => Form::Full,
        _ if pairs.len() > 1 => Form::Brief,
        _ => Form::Usual,
    };
    let run = |pairs: Vec<&'p RootPair>| {
        let threads = options.threads();
        let threads_for_each =
            NonZero::new(threads.get() / pairs.len().max(1)).unwrap_or(NonZero::<usize>::MIN);
        let compare =
            |pair| Ok((pair, compare_one(options, project, pair, form, threads_for_each)?));
        parallel::map_costly(threads, pairs.into_iter(), compare)
            .into_iter()
            .collect::<Result<Vec<_>, Error>>()
    };
    let (mut inner, outer): (Vec<_>, Vec<_>) =
        pairs.iter().partition(|pair| pairs.iter().any(|it| is_inside(pair, it)));
    let mut outcomes = run(outer)?;
    inner.retain(|pair| {
        let mut done = outcomes.iter();
        !done.any(|(_, it)| matches!(it, Outcome::Compared { files, .. } if files.contains(&pair.latest().path)))
    });
    outcomes.extend(run(inner)?);
    Ok(outcomes)
}

fn compare_one(
    options: &Options,
    project: &Project,
    pair: &RootPair,
    form: Form,
    threads: NonZero<usize>,
) -> Result<Outcome, Error> {
    let mut loaded = match load::both(options, project.inputs(options, pair), threads) {
        Ok(loaded) => loaded,
        Err(failure) if is_broken_by_the_edit(pair, &failure) => return Err(failure.into_error()),
        Err(failure) => return Ok(Outcome::Doubtful(failure.into_error())),
    };
    let sides = [&loaded.old, &loaded.new];
    if options.checks.print_patterns && !sides.iter().any(|side| Patterns::can_be_in(&side.records))
    {
        return Ok(Outcome::PassedOver(None));
    }
    let files_of = |side: usize| {
        sides[side].records.files().iter().filter_map(move |it| project.versions[side].resolve(it))
    };
    let files = files_of(0).chain(files_of(1)).collect();
    loaded.ignored_fields = project.ignored_fields()?;
    if let [Some(old), Some(new)] = &pair.0
        && old.path != new.path
    {
        loaded.remarks.push(format!("The root {} was {}.", new.path.display(), old.path.display()));
    }
    let is_for_a_reader = matches!(form, Form::Usual | Form::Brief);
    let left_out = match pair.0.iter().position(Option::is_none) {
        Some(absent) if is_for_a_reader && !options.checks.print_patterns => {
            only_included(options, project, &loaded, 1 - absent)
        }
        _ => Vec::new(),
    };
    match compare::run(options, &loaded, &left_out, threads) {
        Ok(mut compared) => {
            if !left_out.is_empty() {
                let remark = "Of a root that has come or gone, the defs of files that were not \
                              edited are left out. --full lists them.";
                compared.notes().remarks.push(remark.to_owned());
            }
            Ok(Outcome::Compared { part: Box::new(Part::of(compared.page(), form)?), files })
        }
        // Only a filter's error has no place in the source.
        Err(error)
            if error.kind() == ErrorKind::Absent && error.diagnostics()[0].location().is_none() =>
        {
            Ok(Outcome::PassedOver(Some(error)))
        }
        Err(error) => Err(error),
    }
}

/// The defs that a root, which only `side` has, takes from files that were not edited. They would
/// bury its own, as those of a library do. A root that has no others shows them all.
fn only_included<'a>(
    options: &Options,
    project: &Project,
    loaded: &'a Loaded,
    side: usize,
) -> Vec<Record<'a>> {
    if options.filters.to_filter().chooses_defs() {
        return Vec::new();
    }
    let records = &[&loaded.old, &loaded.new][side].records;
    let is_edited = |file: &&PathBuf| {
        project.versions[side].resolve(file).is_some_and(|file| project.edited.contains(&file))
    };
    let edited: BTreeSet<_> = records.files().iter().filter(is_edited).map(Path::new).collect();
    let is_own =
        |def: &Record| def.origins().iter().any(|it| edited.contains(it.location().path()));
    let (own, included): (Vec<_>, Vec<_>) = records.defs().partition(is_own);
    if own.iter().all(|def| def.is_class_value()) { Vec::new() } else { included }
}

fn is_broken_by_the_edit(pair: &RootPair, failure: &Failure) -> bool {
    let expanded_before = pair.0[0].is_some() && failure.old.is_none();
    failure.new.is_some() && (expanded_before || pair.latest().is_listed)
}

fn combine(
    options: &Options,
    project: &Project,
    outcomes: Vec<(&RootPair, Outcome)>,
) -> Result<Combined, Error> {
    let noun = if options.checks.print_patterns { "pattern" } else { "record" };
    let [old, new] = project
        .versions
        .each_ref()
        .map(|version| version.name().unwrap_or("the work tree").to_owned());
    let mut report = Combined::new(noun, old, new);
    let mut unread = project.edited.clone();
    let (mut doubtful, mut filter_errors, mut passed_over) = (Vec::new(), Vec::new(), 0);
    let count = outcomes.len();
    for (pair, outcome) in outcomes {
        match outcome {
            Outcome::Compared { part, files } => {
                unread.retain(|file| !files.contains(file));
                report.add(roots::name_of(pair.latest()), *part);
            }
            Outcome::PassedOver(error) => {
                passed_over += 1;
                filter_errors.extend(error);
            }
            Outcome::Doubtful(error) => doubtful.push((pair, error)),
        }
    }
    if passed_over + doubtful.len() == count {
        // Nothing was compared. Most likely a name is misspelt, or some headers are not installed.
        if let Some(error) = filter_errors.into_iter().next() {
            return Err(error);
        }
        if let Some((_, error)) =
            doubtful.iter().find(|(pair, _)| !pair.latest().missing.is_empty())
        {
            return Err(error
                .clone()
                .with_help("name its folder with -I, or under `include` in tdgen.toml"));
        }
    }
    if passed_over > 0 {
        report.remarks.push(format!(
            "Left out, with nothing that was asked for: {}",
            counted(passed_over, "root")
        ));
    }
    add_doubtful(&mut report, &doubtful, &mut unread);
    report.edited_elsewhere = unread.iter().map(|file| file.display().to_string()).collect();
    if let Some(path) = &project.settings[1].compile_commands {
        report.remarks.push(format!("Roots are taken from {}.", path.display()));
    }
    let ignored = [options.filters.to_filter().ignored_fields, project.ignored_fields()?].concat();
    report.ignored_fields = ignored.iter().map(Glob::to_string).collect();
    Ok(report)
}

/// One that has an edit which no other root has read makes the sides differ, since nobody can tell.
fn add_doubtful(
    report: &mut Combined,
    doubtful: &[(&RootPair, Error)],
    unread: &mut BTreeSet<PathBuf>,
) {
    let mut harmless = Vec::new();
    for (pair, error) in doubtful {
        let name = roots::name_of(pair.latest());
        if pair.files().any(|file| unread.contains(file)) {
            let errors = error.diagnostics().iter().filter(|it| it.severity() == Severity::Error);
            let mut lines: Vec<_> = errors.map(|it| it.to_short_string()).collect();
            lines.drain(1..lines.len().max(2) - 1);
            report.add_failure(name, lines.join("\n"));
        } else {
            harmless.push(name);
        }
    }
    if let Some(first) = harmless.first() {
        let count = counted(harmless.len(), "file");
        report
            .remarks
            .push(format!("Left out, since they do not expand as roots: {count}, such as {first}"));
    }
    unread.retain(|file| !doubtful.iter().any(|(pair, _)| pair.files().any(|own| own == file)));
}
