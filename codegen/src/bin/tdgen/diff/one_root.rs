//! `--diff-git REV FILE`.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use tdgen::dsl::{Error, ErrorKind};
use tdgen_workspace::{Files, Root};

use super::compare;
use super::load::{self, Input, Loaded};
use super::project::{self, Project};
use crate::git::{Repository, Version};
use crate::options::Options;
use crate::roots;

/// The flags are tried first. If the file does not expand with those, the project may know better.
pub(super) fn load(options: &Options, range: &str, file: &Path) -> Result<Loaded, Error> {
    let versions = Version::both(&Repository::around(file)?, range, options.limits())?;
    let (flags, files) = (&options.diff, on_both_sides(&versions, file)?);
    let input = |side: usize, include_dirs| Input {
        file: Some(files[side].clone()),
        loader: options.loader(include_dirs).working_folder_last(flags.has_own_includes()),
        version: Some(versions[side].clone()),
        base: PathBuf::new(),
    };
    let inputs = [input(0, &flags.old_include), input(1, &flags.new_include)];
    let mut loaded = match load::both(options, inputs, options.threads()) {
        Ok(loaded) => loaded,
        Err(failure) => load_as_discovered(options, &versions, file, failure.into_error())?,
    };
    loaded.ignored_fields = project::ignored_fields(&roots::settings(
        &*versions[1],
        flags.compile_commands.as_deref(),
    )?)?;
    check_is_kept(&versions, &mut loaded)?;
    if has_equal_sources(&loaded) {
        let all = [versions[0].list()?.own, versions[1].list()?.own].concat();
        let edited = project::edited_among(&versions, all.iter());
        loaded.edited_elsewhere = edited.iter().map(|path| path.display().to_string()).collect();
    }
    Ok(loaded)
}

/// The file's old and new name, of which `file` may be either.
fn on_both_sides(versions: &[Arc<Version>; 2], file: &Path) -> Result<[PathBuf; 2], Error> {
    let absolute = std::path::absolute(file)?;
    let mut files = [file.to_owned(), file.to_owned()];
    let (side, path) = match versions.each_ref().map(|version| version.resolve(&absolute)) {
        [Some(path), None] => (0, path),
        [None, Some(path)] => (1, path),
        _ => return Ok(files),
    };
    let (own, other) = (&*versions[side], &*versions[1 - side]);
    if let Some(renamed) = project::renamed(&path, [own, other], &other.list()?.own) {
        files[1 - side] = from_here(&other.top().join(renamed));
    }
    Ok(files)
}

fn from_here(path: &Path) -> PathBuf {
    let here = Path::new(".").canonicalize().unwrap_or_default();
    path.strip_prefix(here).unwrap_or(path).to_owned()
}

/// `error` is what the flags alone gave.
fn load_as_discovered(
    options: &Options,
    versions: &[Arc<Version>; 2],
    file: &Path,
    error: Error,
) -> Result<Loaded, Error> {
    let Some(path) = versions[1].resolve(&std::path::absolute(file)?) else { return Err(error) };
    let project = Project::discover(options, versions.clone())?;
    let roots = project.workspaces[1].roots_of(&path);
    // One that others include may still stand alone, as many of MLIR's do.
    let root = match roots.first() {
        Some(&root) if root.path == path => root.clone(),
        _ => project.workspaces[1].as_root(&path, &*versions[1], &project.settings[1]),
    };
    let pair = project.pair_of(root, 1);
    if pair.0[0].is_none() {
        return Err(
            error.with_help("with no file, --diff-git shows the defs of a new root as added")
        );
    }
    let failure = match load::both(options, project.inputs(options, &pair), options.threads()) {
        Ok(mut loaded) => {
            let folders = pair.latest().include_dirs.iter().map(|it| it.display().to_string());
            loaded.remarks.push(format!("Include folders: {}", Vec::from_iter(folders).join(", ")));
            return Ok(loaded);
        }
        Err(failure) => failure,
    };
    let is_part = roots.first().is_some_and(|root| root.path != path);
    if is_part && failure.old.is_some() && failure.new.is_some() {
        return Err(not_a_root(&project, file, &roots));
    }
    // The first error spells the paths as the user did.
    let further = failure.into_error();
    let is_the_same = further.diagnostics()[0].message() == error.diagnostics()[0].message();
    Err(if is_the_same { error } else { further })
}

/// A file can expand by itself and still be a part: one of classes, say. If its edit changes nothing
/// there but does in a root, "the same" would mislead.
pub(super) fn check_is_a_root(
    options: &Options,
    range: &str,
    file: &Path,
    loaded: &Loaded,
) -> Result<(), Error> {
    if has_equal_sources(loaded) {
        return Ok(());
    }
    let project = Project::discover(
        options,
        Version::both(&Repository::around(file)?, range, options.limits())?,
    )?;
    let Some(path) = project.versions[1].resolve(&std::path::absolute(file)?) else {
        return Ok(());
    };
    let roots = project.workspaces[1].roots_of(&path);
    if roots.first().is_none_or(|root| root.path == path) {
        return Ok(());
    }
    let is_changed = |&root: &&Root| {
        let inputs = project.inputs(options, &project.pair_of(root.clone(), 1));
        let Ok(loaded) = load::both(options, inputs, options.threads()) else { return false };
        compare::run(options, &loaded, &[], options.threads()).is_ok_and(|it| it.page().differs())
    };
    if roots.iter().any(is_changed) { Err(not_a_root(&project, file, &roots)) } else { Ok(()) }
}

fn not_a_root(project: &Project, file: &Path, roots: &[&Root]) -> Error {
    const MOST_NAMED: usize = 3;
    let name = |root: &&Root| format!("`{}`", from_here(&project.top().join(&root.path)).display());
    let mut names = roots.iter().take(MOST_NAMED).map(name).collect::<Vec<_>>().join(", ");
    if roots.len() > MOST_NAMED {
        names += &format!(" and {} more", roots.len() - MOST_NAMED);
    }
    let message = format!("`{}` is not a root: it is a part of {names}", file.display());
    let help = format!(
        "give {} instead, or no file to compare every root that the edits reach",
        name(&roots[0])
    );
    Error::new(ErrorKind::Invalid, message).with_help(help)
}

/// A root that git does not keep is the same text on both sides, whatever was done to it.
fn check_is_kept(versions: &[Arc<Version>; 2], loaded: &mut Loaded) -> Result<(), Error> {
    let is_kept =
        |path: PathBuf| std::path::absolute(path).is_ok_and(|path| versions[0].keeps(&path));
    let root = loaded.old.base.join(loaded.old.records.input_path());
    if is_kept(root.clone()) {
        return Ok(());
    }
    let root = root.display();
    if !loaded.old.files().any(is_kept) {
        let message =
            format!("git does not keep `{root}`, so it has no old version to compare with");
        let help = "it is ignored, or outside the repository: compare two copies with --diff";
        return Err(Error::new(ErrorKind::Invalid, message).with_help(help));
    }
    loaded
        .remarks
        .push(format!("Git does not keep {root}, so only edits to what it includes can show."));
    Ok(())
}

fn has_equal_sources(Loaded { old, new, .. }: &Loaded) -> bool {
    let [old, new] = [old, new]
        .map(|side| side.records.files().iter().map(|path| side.records.text_of_file(path)));
    old.eq(new)
}
