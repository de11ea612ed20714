//! Loads the two inputs of a comparison, side by side.

use std::collections::BTreeSet;
use std::fs::File;
use std::io;
use std::num::NonZero;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use tdgen::dsl::{Diagnostic, Error, ErrorKind, Loader, Records, Severity, parallel};
use tdgen_views::Glob;
use tdgen_workspace::Files;

use super::project::edited_among;
use crate::git::Version;
use crate::options::{Options, named_file};

/// Both sides, and what their report is to say of them.
pub(super) struct Loaded {
    pub old: Side,
    pub new: Side,
    pub remarks: Vec<String>,
    pub edited_elsewhere: Vec<String>,
    /// The files that only one side reads, though both revisions have them alike.
    pub unedited: Vec<PathBuf>,
    /// Those that the project's settings add to the flag's.
    pub ignored_fields: Vec<Glob>,
}

pub(super) struct Side {
    /// The file, after its revision if it has one.
    pub label: String,
    pub records: Records,
    /// The folder that the paths in the records are from. It is empty for the working folder.
    pub base: PathBuf,
}

pub(super) struct Input {
    /// `None` for a root that this side does not have, which is taken to be empty.
    pub file: Option<PathBuf>,
    pub loader: Loader,
    /// `None` for plain files.
    pub version: Option<Arc<Version>>,
    pub base: PathBuf,
}

/// Why one side, or both, did not expand.
pub(super) struct Failure {
    pub old: Option<Error>,
    pub new: Option<Error>,
    labels: [String; 2],
}

impl Side {
    /// From the working folder.
    pub fn files(&self) -> impl Iterator<Item = PathBuf> {
        self.records.files().iter().map(|path| self.base.join(path))
    }
}

/// For `--diff`.
pub(super) fn both_files(options: &Options) -> Result<Loaded, Error> {
    let flags = &options.diff;
    let old_file = options.file.as_deref().unwrap_or(Path::new("-"));
    let new_file = options.new_file.as_deref().unwrap_or(old_file);
    if named_file(old_file).is_none() && named_file(new_file).is_none() {
        return Err(Error::new(ErrorKind::Invalid, "standard input cannot be both sides"));
    }
    // The working folder may be in one of two trees, whose files must not stand for the other's.
    let has_two_trees = old_file.parent() != new_file.parent() || flags.has_own_includes();
    let input = |file: &Path, include_dirs| Input {
        file: Some(file.to_owned()),
        loader: options.loader(include_dirs).working_folder_last(has_two_trees),
        version: None,
        base: PathBuf::new(),
    };
    let inputs = [input(old_file, &flags.old_include), input(new_file, &flags.new_include)];
    let loaded = both(options, inputs, options.threads()).map_err(Failure::into_error)?;
    options
        .error_format
        .show(read_from_the_other_tree(&loaded.old, &loaded.new, options).as_slice());
    Ok(loaded)
}

pub(super) fn both(
    options: &Options,
    [old, new]: [Input; 2],
    threads: NonZero<usize>,
) -> Result<Loaded, Box<Failure>> {
    let labels = [old.label(), new.label()];
    let versions = old.version.clone().zip(new.version.clone());
    let threads_for_each = NonZero::new(threads.get() / 2).unwrap_or(threads);
    match parallel::join(
        threads,
        || old.load(options, threads_for_each),
        || new.load(options, threads_for_each),
    ) {
        (Ok(old), Ok(new)) => Ok(Loaded {
            unedited: versions.map(|it| unedited(&it.into(), [&old, &new])).unwrap_or_default(),
            old,
            new,
            remarks: Vec::new(),
            edited_elsewhere: Vec::new(),
            ignored_fields: Vec::new(),
        }),
        (old, new) => Err(Box::new(Failure { old: old.err(), new: new.err(), labels })),
    }
}

fn unedited(versions: &[Arc<Version>; 2], sides: [&Side; 2]) -> Vec<PathBuf> {
    let [old, new] = sides.map(|side| BTreeSet::from_iter(side.records.files()));
    let is_unedited = |path: &&&PathBuf| {
        let path = std::path::absolute(sides[1].base.join(path));
        path.is_ok_and(|path| edited_among(versions, [&path].into_iter()).is_empty())
    };
    old.symmetric_difference(&new).filter(is_unedited).map(|&path| path.clone()).collect()
}

impl Failure {
    /// What is wrong with the text of each side, and then which side that is.
    #[expect(clippy::boxed_local, reason = "it is what `both` gives")]
    pub fn into_error(self: Box<Self>) -> Error {
        let sides = [self.old, self.new].into_iter().zip(["old", "new"]).zip(self.labels);
        let named = sides.filter_map(|((error, role), label)| {
            let error = error?;
            let side =
                Error::new(error.kind(), format!("cannot expand the {role} side, `{label}`"));
            Some(error.and(side))
        });
        named
            .reduce(Error::and)
            .unwrap_or_else(|| Error::new(ErrorKind::Invalid, "cannot expand a side"))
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

impl Input {
    fn label(&self) -> String {
        let file = self.file.as_deref().unwrap_or(Path::new("/dev/null")).display();
        match self.version.as_ref().and_then(|version| version.name()) {
            Some(revision) => format!("{revision}:{file}"),
            None => file.to_string(),
        }
    }

    fn load(self, options: &Options, threads: NonZero<usize>) -> Result<Side, Error> {
        let label = self.label();
        let Input { file, loader, version, base } = self;
        let (folder, limits) = (base.clone(), options.limits());
        let read = move |path: &Path| match &version {
            _ if named_file(path).is_none() => limits.read_source(io::stdin(), 0),
            Some(version) => version.read(&std::path::absolute(folder.join(path))?),
            None => {
                let file = File::open(path)?;
                limits.read_source(&file, file.metadata()?.len())
            }
        };
        // With `--lint`, only the warnings that are new are denied.
        let loader = loader.deny_warnings(options.deny_warnings && !options.checks.lint);
        let loader = loader.threads(threads).read_with(read);
        let records = match file {
            Some(file) => loader.load_file(file)?,
            None => loader.load_str("/dev/null", "")?,
        };
        Ok(Side { label, records, base })
    }
}
