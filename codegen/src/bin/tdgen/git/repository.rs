//! One repository: its revisions, its objects, and what it says of the files on disk.

use std::collections::HashMap;
use std::ffi::OsStr;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use tdgen::dsl::{Error, ErrorKind};

use super::filters::Filters;
use super::process::{self, Helper};

pub(crate) struct Repository {
    /// The top of the work tree, with no link in it.
    pub top: PathBuf,
    state: Mutex<State>,
}

/// The helpers start on first use.
#[derive(Default)]
struct State {
    objects: Option<Helper>,
    attributes: Option<Helper>,
    blobs: HashMap<String, Vec<u8>>,
    filters: HashMap<PathBuf, Filters>,
    ignored: HashMap<PathBuf, bool>,
    /// The repositories inside this one, by their tops.
    nested: HashMap<PathBuf, Arc<Repository>>,
}

/// A commit, and what the user called it.
#[derive(Clone)]
pub(super) struct Revision {
    pub name: String,
    pub commit: String,
}

impl Repository {
    /// The one that holds `path`, which need not be in the work tree any more.
    pub fn around(path: &Path) -> Result<Arc<Repository>, Error> {
        let absolute = std::path::absolute(path)?;
        let top_from = |folder: &Path| {
            Path::new(&process::line(folder, &["rev-parse", "--show-toplevel"])?).canonicalize()
        };
        // A link inside a repository may lead out of it.
        let mut folders = absolute.ancestors().filter(|folder| folder.is_dir());
        let nearest = top_from(folders.next().unwrap_or(&absolute));
        let outer = || {
            folders
                .filter(|folder| folder.join(".git").exists())
                .find_map(|folder| top_from(folder).ok())
        };
        match nearest.or_else(|why| outer().ok_or(why)) {
            Ok(top) => Ok(Repository::at(top)),
            Err(why) => {
                let message = format!("cannot find the repository of `{}`: {why}", path.display());
                Err(Error::new(ErrorKind::Io, message))
            }
        }
    }

    fn at(top: PathBuf) -> Arc<Repository> {
        Arc::new(Repository { top, state: Mutex::default() })
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The old and the new side of `REV`, `A..B` or `A...B`. For `REV` the new side is the work tree,
    /// which is `None`.
    pub(super) fn revisions(&self, range: &str) -> Result<(Revision, Option<Revision>), Error> {
        if let Some((first, second)) = range.split_once("...") {
            let (first, new) = (self.revision(first, "old")?, self.revision(second, "new")?);
            let Ok(commit) = process::line(&self.top, &["merge-base", &first.commit, &new.commit])
            else {
                let message = format!("cannot read the old side: `{range}` has no common ancestor");
                return Err(Error::new(ErrorKind::Io, message)
                    .with_help("a shallow clone may not reach it"));
            };
            return Ok((Revision { name: commit.chars().take(12).collect(), commit }, Some(new)));
        }
        match range.split_once("..") {
            Some((old, new)) => Ok((self.revision(old, "old")?, Some(self.revision(new, "new")?))),
            None => Ok((self.revision(range, "old")?, None)),
        }
    }

    /// As in git, an empty `name` stands for `HEAD`.
    fn revision(&self, name: &str, role: &str) -> Result<Revision, Error> {
        let name = if name.is_empty() { "HEAD" } else { name };
        let find = |name: &str| {
            process::line(&self.top, &["rev-parse", "--verify", "--end-of-options", name])
        };
        let Ok(commit) = find(name).and_then(|object| find(&format!("{object}^{{commit}}"))) else {
            let message = format!("cannot read the {role} side: git knows no revision `{name}`");
            return Err(Error::new(ErrorKind::Io, message));
        };
        Ok(Revision { name: name.to_owned(), commit })
    }

    /// The repository whose top is `folder`, which is inside this one.
    pub(super) fn nested(&self, folder: &Path) -> Option<Arc<Repository>> {
        let new = || Repository::at(folder.to_owned());
        folder
            .join(".git")
            .exists()
            .then(|| self.state().nested.entry(folder.to_owned()).or_insert_with(new).clone())
    }

    /// The innermost repository that holds the absolute `path`.
    pub(super) fn owner_of(self: &Arc<Self>, path: &Path) -> Option<Arc<Repository>> {
        let inside = path.strip_prefix(&self.top).ok()?;
        let mut folders = inside.ancestors().skip(1).filter(|folder| *folder != Path::new(""));
        Some(
            folders
                .find_map(|folder| self.nested(&self.top.join(folder)))
                .unwrap_or_else(|| self.clone()),
        )
    }

    /// `path` is absolute, here and below.
    pub(super) fn ignores(&self, path: &Path) -> bool {
        let args = [OsStr::new("check-ignore"), "--".as_ref(), self.inside(path).as_ref()];
        *self
            .state()
            .ignored
            .entry(path.to_owned())
            .or_insert_with(|| process::line(&self.top, &args).is_ok())
    }

    fn inside<'p>(&self, path: &'p Path) -> &'p Path {
        path.strip_prefix(&self.top).unwrap_or(path)
    }

    pub(super) fn blob(&self, id: &str) -> io::Result<Vec<u8>> {
        let State { objects, blobs, .. } = &mut *self.state();
        if let Some(known) = blobs.get(id) {
            return Ok(known.clone());
        }
        let helper = match objects {
            Some(helper) => helper,
            absent => {
                absent.insert(Helper::start(&self.top, &["cat-file", "--batch=%(objectsize)"])?)
            }
        };
        helper.ask(format!("{id}\n").as_bytes())?;
        let header = String::from_utf8_lossy(&helper.read_until(b'\n')?).into_owned();
        let size = header.parse().map_err(|_| io::Error::other(format!("git says: {header}")))?;
        let bytes = helper.read_exactly(size)?;
        helper.read_until(b'\n')?;
        Ok(blobs.entry(id.to_owned()).or_insert(bytes).clone())
    }

    /// The text of the blob `id`, which a revision has at `path`.
    pub(super) fn filtered_blob(&self, path: &Path, id: &str) -> io::Result<Vec<u8>> {
        self.filters(path)?.apply_to_blob(&self.top, self.inside(path), id, self.blob(id)?)
    }

    /// `bytes` are those on disk at `path`.
    pub(super) fn filtered_file(&self, path: &Path, bytes: Vec<u8>) -> io::Result<Vec<u8>> {
        self.filters(path)?.apply_to_file(&self.top, self.inside(path), bytes)
    }

    fn filters(&self, path: &Path) -> io::Result<Filters> {
        let State { attributes, filters, .. } = &mut *self.state();
        if let Some(&known) = filters.get(path) {
            return Ok(known);
        }
        let helper = match attributes {
            Some(helper) => helper,
            absent => absent.insert(Filters::start_helper(&self.top)?),
        };
        let found = Filters::of(self.inside(path), helper)?;
        Ok(*filters.entry(path.to_owned()).or_insert(found))
    }

    /// The `.td` files of the work tree that git does not ignore, and those of its submodules.
    pub(super) fn files_on_disk(&self) -> io::Result<tdgen_workspace::Listing> {
        let list = |flags: &[&str]| -> io::Result<Vec<PathBuf>> {
            let args = [&["ls-files", "-z"], flags, &["--", ":(glob)**/*.td"]].concat();
            let bytes = process::output(&mut process::command(&self.top, &args))?;
            Ok(process::records(&bytes).map(process::path_of).collect())
        };
        let mut own = list(&["--cached", "--others", "--exclude-standard"])?;
        own.sort();
        own.dedup();
        let mut vendored = Vec::new();
        if self.top.join(".gitmodules").exists() {
            vendored = list(&["--recurse-submodules"])?;
            vendored.retain(|path| own.binary_search(path).is_err());
        }
        Ok(tdgen_workspace::Listing { own, vendored })
    }
}
