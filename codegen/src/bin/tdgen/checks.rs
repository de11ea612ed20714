//! `--lint` and `--print-patterns`.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use tdgen::compare::{self, Choice};
use tdgen::dsl::{Diagnostic, Error, Records, Severity};
use tdgen::{Lint, Patterns};
use tdgen_tables::TableWarnings;
use tdgen_views::{Glob, Selection, Unused};
use tdgen_workspace::Workspace;

use crate::{filter, roots};

/// What `--lint=NAMES` is respelt as, since `--lint` alone must not take the file for its value.
pub(crate) const CHOSEN_LINTS_FLAG: &str = "only-lints";

#[derive(Args)]
#[command(next_help_heading = "Check")]
pub(crate) struct Checks {
    /// Print each pattern as the selector tries it, with its types
    #[arg(long, group = "generate")]
    pub print_patterns: bool,
    /// With --print-patterns, only those that match such a node, intrinsic or fragment
    #[arg(long = "node", value_name = "GLOB", value_delimiter = ',', value_parser = filter::parse::<Glob>)]
    #[arg(requires = "print_patterns")]
    nodes: Vec<Glob>,
    /// Warn of what is never chosen or never used, and of what is too alike; --lint=LINT,... runs only those
    #[arg(long, group = "generate")]
    pub lint: bool,
    /// Leave these lints out
    #[arg(long = "allow", value_name = "LINT", value_delimiter = ',', value_parser = lint_parser())]
    #[arg(requires = "lint")]
    allowed: Vec<Lint>,
    #[arg(long = CHOSEN_LINTS_FLAG, hide = true, value_name = "LINT", value_delimiter = ',')]
    #[arg(value_parser = lint_parser())]
    chosen: Vec<Lint>,
}

fn lint_parser() -> impl TypedValueParser<Value = Lint> {
    let named = |name: String| {
        Lint::ALL.iter().copied().find(|lint| lint.name() == name).ok_or("no such lint")
    };
    PossibleValuesParser::new(Lint::ALL.iter().map(|lint| lint.name())).try_map(named)
}

impl Checks {
    pub fn all_lints() -> Checks {
        let (nodes, allowed, chosen) = Default::default();
        Checks { print_patterns: false, nodes, lint: true, allowed, chosen }
    }

    pub fn choice<'c>(&'c self, defs: &'c Selection) -> Choice<'c> {
        Choice { defs, nodes: &self.nodes }
    }

    pub fn listing(&self, patterns: &Patterns, selection: &Selection) -> Result<String, Error> {
        self.choice(selection).check(&[patterns])?;
        Ok(compare::listing(patterns, self.choice(selection)))
    }

    /// Each warning ends in the name of its lint. `patterns` are those of `records`, if they are
    /// compiled already. The paths of the files are from the folder `base`.
    pub fn warnings(
        &self,
        records: &Records,
        patterns: Option<&Patterns>,
        base: &Path,
    ) -> Result<Vec<Diagnostic>, Error> {
        let is_on = |lint: &Lint| {
            self.lint
                && !self.allowed.contains(lint)
                && (self.chosen.is_empty() || self.chosen.contains(lint))
        };
        let lints: Vec<_> = Lint::ALL.iter().copied().filter(is_on).collect();
        let mut warnings = Vec::new();
        if lints.iter().any(|lint| lint.is_on_patterns()) && Patterns::can_be_in(records) {
            warnings = match patterns {
                Some(patterns) => patterns.lint_with(&lints)?,
                None => Patterns::compile(records)?.lint_with(&lints)?,
            };
        }
        if lints.contains(&Lint::DeadRow) || lints.contains(&Lint::AlikeNames) {
            let TableWarnings { dead_rows, alike_names } = TableWarnings::find(records)?;
            warnings.extend(dead_rows.into_iter().map(|warning| (Lint::DeadRow, warning)));
            warnings.extend(alike_names.into_iter().map(|warning| (Lint::AlikeNames, warning)));
            warnings.retain(|(lint, _)| lints.contains(lint));
        }
        if lints.contains(&Lint::Unused) {
            warnings.extend(
                unused(records, base).iter().map(|unused| (Lint::Unused, unused.warning())),
            );
        }
        Ok(named(warnings))
    }
}

/// Where there are many, a note at the end counts those of each lint.
fn named(warnings: Vec<(Lint, Diagnostic)>) -> Vec<Diagnostic> {
    const MANY: usize = 20;
    let mut counts: BTreeMap<Lint, usize> = BTreeMap::new();
    let mut named = Vec::new();
    for (lint, warning) in warnings {
        *counts.entry(lint).or_default() += 1;
        let mut renamed =
            Diagnostic::new(warning.severity(), format!("{} [{}]", warning.message(), lint.name()));
        if let Some(location) = warning.location() {
            renamed = renamed.at(location.clone());
        }
        named.push(warning.notes().iter().cloned().fold(renamed, Diagnostic::with_note));
    }
    if named.len() >= MANY && counts.len() > 1 {
        let counts: Vec<_> =
            counts.iter().map(|(lint, count)| format!("{count} {}", lint.name())).collect();
        let help =
            Diagnostic::new(Severity::Help, "choose among them with --lint=NAME or --allow NAME");
        named.push(
            Diagnostic::new(Severity::Note, format!("by lint: {}", counts.join(", ")))
                .with_note(help),
        );
    }
    named
}

/// Only the root's own folder is checked, since a header is there for others too. For the same reason,
/// a mention by another root that includes the file counts as a use.
fn unused(records: &Records, base: &Path) -> Vec<Unused> {
    let real = |path: &Path| Path::new(".").join(base).join(path).canonicalize().ok();
    let root = real(records.input_path());
    let folder = root.as_deref().and_then(Path::parent);
    let is_own = |path: &Path| {
        path == records.input_path()
            || real(path).zip(folder).is_some_and(|(path, folder)| path.starts_with(folder))
    };
    let mut unused = tdgen_views::unused(records, &is_own);
    let Some(files) = folder.filter(|_| !unused.is_empty()).and_then(roots::project_around) else {
        return unused;
    };
    let Ok(workspace) =
        roots::settings(&*files, None).and_then(|it| Workspace::discover(&*files, &it))
    else {
        return unused;
    };
    let inside = |path: &Path| files.resolve(&real(path)?);
    let own: Vec<_> = records.files().iter().filter_map(|path| inside(path)).collect();
    let mut by_file: BTreeMap<Option<PathBuf>, Vec<Unused>> = BTreeMap::new();
    for unused in unused.drain(..) {
        by_file.entry(inside(unused.location.path())).or_default().push(unused);
    }
    for (file, mut of_file) in by_file {
        let roots = file.map(|file| workspace.roots_of(&file)).unwrap_or_default();
        let others: BTreeSet<_> = roots.iter().flat_map(|root| &root.files).collect();
        for other in others.into_iter().filter(|other| !own.contains(other)) {
            Unused::retain_unmentioned(
                &mut of_file,
                &String::from_utf8_lossy(&files.read(other).unwrap_or_default()),
            );
        }
        unused.append(&mut of_file);
    }
    unused
}
