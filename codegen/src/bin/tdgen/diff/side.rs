//! Loads the two inputs of a comparison, side by side.

use std::fs::File;
use std::io;
use std::num::NonZero;
use std::path::{Component, Path, PathBuf};
use std::sync::Mutex;

use tdgen::dsl::{Diagnostic, Error, ErrorKind, Loader, Records, Severity};

use super::Flags;
use super::git::{self, Revision};
use crate::options::{Options, named_file};
use crate::view::View;

pub(super) struct Side {
    /// The file, after its revision if it has one.
    pub label: String,
    /// Never freed, since that would only delay the exit.
    pub records: &'static Records,
}

struct Input<'a> {
    role: &'static str,
    file: &'a Path,
    revision: Option<Revision>,
    include_dirs: &'a [PathBuf],
}

pub(super) fn load_both(options: &Options) -> Result<[(Side, View<'static>); 2], Error> {
    let (flags, old_file) = (&options.diff, options.file.as_deref().unwrap_or(Path::new("-")));
    let file = options.new_file.as_deref().unwrap_or(old_file);
    if named_file(old_file).or(named_file(file)).is_none() {
        return Err(Error::new(ErrorKind::Invalid, "standard input cannot be both sides"));
    }
    let (old_revision, new_revision) = match &flags.diff_git {
        Some(range) => git::revisions(range, file).map(|(old, new)| (Some(old), new))?,
        None => (None, None),
    };
    let old = Input {
        role: "old",
        file: old_file,
        revision: old_revision,
        include_dirs: &flags.old_include,
    };
    let new = Input { role: "new", file, revision: new_revision, include_dirs: &flags.new_include };
    let threads = options.threads();
    let share = NonZero::new(threads.get() / 2).unwrap_or(threads);
    // The working folder may be in one of two trees, whose files must not stand for the other's.
    let has_two_trees = old_file.parent() != file.parent()
        || !flags.old_include.is_empty()
        || !flags.new_include.is_empty();
    let load = |input: Input| {
        let loader = options.loader(input.include_dirs).threads(share);
        let side = input.load(options, loader.working_folder_last(has_two_trees))?;
        let view = View::new(side.records, threads);
        Ok::<_, Error>((side, view))
    };
    let (old, new) = tdgen::dsl::parallel::join(threads, || load(old), || load(new));
    if let (Err(first), Err(_)) = (&old, &new) {
        options.error_format.show(first.diagnostics());
    }
    let (new, old) = (new?, old?);
    options.error_format.show(read_from_the_other_tree([&old.0, &new.0], options).as_slice());
    Ok([old, new])
}

/// If just one input is in the working folder, what the other finds only there hides any change to it.
fn read_from_the_other_tree(sides: [&Side; 2], options: &Options) -> Option<Diagnostic> {
    let here = Path::new(".").canonicalize().ok()?;
    let is_here =
        |side: &Side| Some(side.records.input_path().canonicalize().ok()?.starts_with(&here));
    let (role, side) = match sides.map(is_here) {
        [Some(false), Some(true)] => ("old", sides[0]),
        [Some(true), Some(false)] => ("new", sides[1]),
        _ => return None,
    };
    let Flags { old_include, new_include, .. } = &options.diff;
    let given = [old_include, new_include, &options.include_dirs].into_iter().flatten();
    let is_borrowed = |path: &&PathBuf| {
        matches!(path.components().next(), Some(Component::Normal(_)))
            && !given.clone().any(|folder| path.starts_with(folder))
    };
    let path = side.records.files().iter().find(is_borrowed)?.display();
    let message = format!("the {role} side reads `{path}` from the working folder");
    let help = format!("give its own folder with --{role}-include");
    Some(
        Diagnostic::new(Severity::Warning, message)
            .with_note(Diagnostic::new(Severity::Help, help)),
    )
}

impl Input<'_> {
    /// Shows what is wrong with the text itself, and gives an error that names the side.
    fn load(self, options: &Options, loader: Loader) -> Result<Side, Error> {
        let Input { role, file, revision, .. } = self;
        let label = match &revision {
            Some(revision) => format!("{}:{}", revision.name, file.display()),
            None => file.display().to_string(),
        };
        let (revision, limits) = (revision.map(Mutex::new), options.limits());
        let read = move |path: &Path| match &revision {
            _ if named_file(path).is_none() => limits.read_source(io::stdin(), 0),
            Some(revision) => unlocked(revision).read(path),
            None => {
                let file = File::open(path)?;
                limits.read_source(&file, file.metadata()?.len())
            }
        };
        let records = loader.read_with(read).load_file(file).map_err(|error| {
            options.error_format.show(error.diagnostics());
            Error::new(error.kind(), format!("cannot expand the {role} side, `{label}`"))
        })?;
        Ok(Side { label, records: Box::leak(Box::new(records)) })
    }
}

pub(super) fn unlocked<T>(mutex: &Mutex<T>) -> std::sync::MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(std::sync::PoisonError::into_inner)
}
