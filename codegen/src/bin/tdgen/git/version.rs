//! The files of one side: a revision, or the work tree.
//!
//! A path is followed one name at a time, through the links that the revision has, and through those
//! on disk that it cannot have. What git does not keep, being outside the repository or ignored, comes
//! from disk.

use std::collections::{HashMap, HashSet};
use std::fs::File;
use std::io;
use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use tdgen::dsl::{Error, Limits};
use tdgen_workspace::{Files, Listing};

use super::process;
use super::repository::{Repository, Revision};

pub(crate) struct Version {
    repository: Arc<Repository>,
    /// `None` for the work tree.
    revision: Option<Revision>,
    limits: Limits,
    tree: Mutex<Tree>,
}

/// The part of a revision that has been listed so far. Its paths are absolute.
#[derive(Default)]
struct Tree {
    entries: HashMap<PathBuf, Entry>,
    listed: HashSet<PathBuf>,
}

#[derive(Clone)]
struct Entry {
    kind: EntryKind,
    id: String,
    /// The one that has the object.
    repository: Arc<Repository>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum EntryKind {
    File,
    Link,
    Folder,
    Submodule,
}

/// Where a path leads.
struct Found {
    /// Absolute, and with no link in it.
    real: PathBuf,
    /// `None` if it is read from disk.
    entry: Option<Entry>,
}

impl Version {
    /// The old and the new side of `REV`, `A..B` or `A...B`.
    pub fn both(
        repository: &Arc<Repository>,
        range: &str,
        limits: Limits,
    ) -> Result<[Arc<Version>; 2], Error> {
        let (old, new) = repository.revisions(range)?;
        Ok([Some(old), new].map(|revision| Arc::new(Version::new(repository, revision, limits))))
    }

    pub fn work_tree(repository: &Arc<Repository>, limits: Limits) -> Version {
        Version::new(repository, None, limits)
    }

    fn new(repository: &Arc<Repository>, revision: Option<Revision>, limits: Limits) -> Version {
        let mut tree = Tree::default();
        if let Some(Revision { commit, .. }) = &revision {
            let top = Entry {
                kind: EntryKind::Folder,
                id: commit.clone(),
                repository: repository.clone(),
            };
            tree.entries.insert(repository.top.clone(), top);
        }
        Version { repository: repository.clone(), revision, limits, tree: Mutex::new(tree) }
    }

    /// As the user wrote it. The work tree has none.
    pub fn name(&self) -> Option<&str> {
        self.revision.as_ref().map(|revision| revision.name.as_str())
    }

    /// Whether the revision keeps the file that the absolute `path` leads to.
    pub fn keeps(&self, path: &Path) -> bool {
        self.find(path).is_ok_and(|found| found.entry.is_some())
    }

    fn find(&self, path: &Path) -> io::Result<Found> {
        let Some(revision) = &self.revision else {
            return Ok(Found { real: path.canonicalize()?, entry: None });
        };
        let real = self.follow_links(path)?;
        match self.entry(&real)? {
            Some(entry) if entry.kind == EntryKind::File => Ok(Found { real, entry: Some(entry) }),
            None if real.exists() && self.is_only_on_disk(&real)? => {
                Ok(Found { real, entry: None })
            }
            _ => Err(io::Error::new(
                io::ErrorKind::NotFound,
                format!("`{}` has no such file", revision.name),
            )),
        }
    }

    fn follow_links(&self, path: &Path) -> io::Result<PathBuf> {
        const MOST_LINKS: usize = 40;
        let mut path = path.to_owned();
        'again: for _ in 0..MOST_LINKS {
            let mut reached = PathBuf::new();
            let mut components = path.components();
            while let Some(component) = components.next() {
                match component {
                    Component::CurDir => {}
                    Component::ParentDir => _ = reached.pop(),
                    _ => reached.push(component),
                }
                if let Some(target) = self.link_at(&reached)? {
                    reached.pop();
                    path = reached.join(target).join(components.as_path()).components().collect();
                    continue 'again;
                }
            }
            // Windows spells a real path in a way of its own.
            if cfg!(windows) && !reached.starts_with(&self.repository.top) {
                let real = |folder: &Path| {
                    Some(folder.canonicalize().ok()?.join(reached.strip_prefix(folder).ok()?))
                };
                return Ok(reached.ancestors().find_map(real).unwrap_or(reached.clone()));
            }
            return Ok(reached);
        }
        Err(io::Error::other("its links lead round in a circle"))
    }

    fn link_at(&self, path: &Path) -> io::Result<Option<PathBuf>> {
        match self.entry(path)? {
            Some(entry) if entry.kind == EntryKind::Link => {
                Ok(Some(process::path_of(&entry.repository.blob(&entry.id)?)))
            }
            Some(_) => Ok(None),
            None => match path.read_link() {
                Ok(target) if self.is_only_on_disk(path)? => Ok(Some(target)),
                _ => Ok(None),
            },
        }
    }

    /// Of a path that the revision does not have: whether no revision is meant to. One that is just
    /// not committed yet must not pass for the revision's.
    fn is_only_on_disk(&self, path: &Path) -> io::Result<bool> {
        let Some(owner) = self.repository.owner_of(path) else { return Ok(true) };
        Ok(self.entry(&owner.top)?.is_none() || owner.ignores(path))
    }

    /// What the revision has at `path`, if its folders are no links.
    fn entry(&self, path: &Path) -> io::Result<Option<Entry>> {
        let tree = &mut *self.tree.lock().unwrap_or_else(PoisonError::into_inner);
        if !path.starts_with(&self.repository.top) || tree.entries.contains_key(path) {
            return Ok(tree.entries.get(path).cloned());
        }
        let folders: Vec<_> = path
            .ancestors()
            .skip(1)
            .take_while(|it| it.starts_with(&self.repository.top))
            .collect();
        for folder in folders.into_iter().rev() {
            tree.list(folder, false)?;
        }
        Ok(tree.entries.get(path).cloned())
    }
}

impl Tree {
    /// Adds what is in `folder`, if that is one.
    fn list(&mut self, folder: &Path, at_any_depth: bool) -> io::Result<()> {
        let Some(Entry { kind, id, repository }) = self.entries.get(folder).cloned() else {
            return Ok(());
        };
        if !self.listed.insert(folder.to_owned()) && !at_any_depth {
            return Ok(());
        }
        let repository = match kind {
            EntryKind::Folder => repository,
            EntryKind::Submodule => match repository.nested(folder) {
                Some(submodule) => submodule,
                None => return Ok(()),
            },
            _ => return Ok(()),
        };
        let depth: &[&str] = if at_any_depth { &["-r", "-t"] } else { &[] };
        let args = [&["ls-tree", "-z", "--full-tree"], depth, &[&id]].concat();
        let bytes = process::output(&mut process::command(&repository.top, &args))?;
        for record in process::records(&bytes) {
            // As in `100644 blob ID<tab>PATH`.
            let mut parts = record.splitn(4, |byte| matches!(byte, b' ' | b'\t'));
            let (Some(mode), Some(id), Some(name)) = (parts.next(), parts.nth(1), parts.next())
            else {
                continue;
            };
            let kind = match mode {
                b"040000" => EntryKind::Folder,
                b"120000" => EntryKind::Link,
                b"160000" => EntryKind::Submodule,
                _ => EntryKind::File,
            };
            let (path, id) =
                (folder.join(process::path_of(name)), String::from_utf8_lossy(id).into_owned());
            self.entries.insert(path.clone(), Entry { kind, id, repository: repository.clone() });
            if at_any_depth && kind == EntryKind::Folder {
                self.listed.insert(path);
            } else if at_any_depth && kind == EntryKind::Submodule {
                // A shallow one may lack that commit, which matters only if a root reads from it.
                if self.list(&path, true).is_err() {
                    self.listed.remove(&path);
                }
            }
        }
        Ok(())
    }
}

impl Files for Version {
    fn top(&self) -> &Path {
        &self.repository.top
    }

    fn list(&self) -> io::Result<Listing> {
        if self.revision.is_none() {
            return self.repository.files_on_disk();
        }
        let tree = &mut *self.tree.lock().unwrap_or_else(PoisonError::into_inner);
        tree.list(self.top(), true)?;
        let mut listing = Listing::default();
        for (path, entry) in &tree.entries {
            if path.extension().is_some_and(|end| end == "td") {
                let is_own = Arc::ptr_eq(&entry.repository, &self.repository);
                let list = if is_own { &mut listing.own } else { &mut listing.vendored };
                list.extend(path.strip_prefix(self.top()).map(Path::to_owned));
            }
        }
        Ok(listing)
    }

    fn resolve(&self, path: &Path) -> Option<PathBuf> {
        let Found { real, entry } = self.find(&self.top().join(path)).ok()?;
        (entry.is_some() || real.is_file())
            .then(|| real.strip_prefix(self.top()).unwrap_or(&real).to_owned())
    }

    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        let Found { real, entry } = self.find(&self.top().join(path))?;
        if let Some(entry) = entry {
            return entry.repository.filtered_blob(&real, &entry.id);
        }
        let file = File::open(&real)?;
        let bytes = self.limits.read_source(&file, file.metadata()?.len())?;
        match self.repository.owner_of(&real) {
            Some(owner) => owner.filtered_file(&real, bytes),
            None => Ok(bytes),
        }
    }
}
