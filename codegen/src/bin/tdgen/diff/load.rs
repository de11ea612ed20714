//! Loads the two inputs of a comparison, side by side.

use std::fs::File;
use std::io;
use std::num::NonZero;
use std::path::{Component, Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use tdgen::dsl::{Diagnostic, Error, ErrorKind, Loader, Records, Severity, parallel};

use super::git::{self, Revision};
use crate::options::{Options, named_file};

pub(super) struct Side {
    /// The file, after its revision if it has one.
    pub label: String,
    pub records: Records,
}

struct Input<'a> {
    /// "old" or "new".
    role: &'static str,
    file: &'a Path,
    revision: Option<Revision>,
    include_dirs: &'a [PathBuf],
}

/// The old side and the new.
pub(super) fn both_sides(options: &Options) -> Result<(Side, Side), Error> {
    let flags = &options.diff;
    let old_file = options.file.as_deref().unwrap_or(Path::new("-"));
    let new_file = options.new_file.as_deref().unwrap_or(old_file);
    if named_file(old_file).is_none() && named_file(new_file).is_none() {
        return Err(Error::new(ErrorKind::Invalid, "standard input cannot be both sides"));
    }
    let mut old =
        Input { role: "old", file: old_file, revision: None, include_dirs: &flags.old_include };
    let mut new =
        Input { role: "new", file: new_file, revision: None, include_dirs: &flags.new_include };
    if let Some(range) = &flags.diff_git {
        let (old_revision, new_revision) = git::revisions(range, new_file)?;
        old.revision = Some(old_revision);
        new.revision = new_revision;
    }

    let threads = options.threads();
    let threads_for_each = NonZero::new(threads.get() / 2).unwrap_or(threads);
    // The working folder may be in one of two trees, whose files must not stand for the other's.
    let has_two_trees = old_file.parent() != new_file.parent()
        || !flags.old_include.is_empty()
        || !flags.new_include.is_empty();
    let load = |input: Input| {
        let loader = options.loader(input.include_dirs).threads(threads_for_each);
        input.load(options, loader.working_folder_last(has_two_trees))
    };
    match parallel::join(threads, || load(old), || load(new)) {
        (Ok(old), Ok(new)) => {
            options.error_format.show(read_from_the_other_tree(&old, &new, options).as_slice());
            Ok((old, new))
        }
        (Err(old_error), Err(new_error)) => {
            options.error_format.show(old_error.diagnostics());
            Err(new_error)
        }
        (Err(error), Ok(_)) | (Ok(_), Err(error)) => Err(error),
    }
}

/// If just one input is in the working folder, what the other finds only there hides any change to it.
fn read_from_the_other_tree(old: &Side, new: &Side, options: &Options) -> Option<Diagnostic> {
    let here = Path::new(".").canonicalize().ok()?;
    let is_here =
        |side: &Side| Some(side.records.input_path().canonicalize().ok()?.starts_with(&here));
    let (role, side) = match (is_here(old)?, is_here(new)?) {
        (false, true) => ("old", old),
        (true, false) => ("new", new),
        _ => return None,
    };
    let given = [&options.diff.old_include, &options.diff.new_include, &options.include_dirs];
    let is_from_here = |path: &&PathBuf| {
        matches!(path.components().next(), Some(Component::Normal(_)))
            && !given.into_iter().flatten().any(|folder| path.starts_with(folder))
    };
    let path = side.records.files().iter().find(is_from_here)?.display();
    let message = format!("the {role} side reads `{path}` from the working folder");
    let help =
        Diagnostic::new(Severity::Help, format!("give its own folder with --{role}-include"));
    Some(Diagnostic::new(Severity::Warning, message).with_note(help))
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
            Some(revision) => revision.lock().unwrap_or_else(PoisonError::into_inner).read(path),
            None => {
                let file = File::open(path)?;
                limits.read_source(&file, file.metadata()?.len())
            }
        };
        let records = loader.read_with(read).load_file(file).map_err(|error| {
            options.error_format.show(error.diagnostics());
            Error::new(error.kind(), format!("cannot expand the {role} side, `{label}`"))
        })?;
        Ok(Side { label, records })
    }
}
