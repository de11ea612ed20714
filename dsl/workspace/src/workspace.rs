//! Decides which files are roots.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use tdgen_dsl::Error;

use crate::includes::Includes;
use crate::{Files, ListedRoot, Root, Settings};

/// The roots of one version of a project.
///
/// They are those that the [`Settings`] name. Unless `tdgen.toml` names any, each file that none of
/// them reaches is a root too, if no other file includes it. So is a file that is named after its
/// folder, as `RISCV/RISCV.td` is, if a root beside it includes it.
#[derive(Clone, Debug)]
pub struct Workspace {
    roots: Vec<Root>,
    own_files: Vec<PathBuf>,
    /// With the vendored ones.
    all_files: Vec<PathBuf>,
}

impl Workspace {
    /// Reads the includes of every file.
    ///
    /// # Errors
    ///
    /// If the files cannot be listed.
    pub fn discover(files: &dyn Files, settings: &Settings) -> Result<Workspace, Error> {
        let listing = files.list()?;
        let all_files = [&listing.own[..], &listing.vendored].concat();
        let mut includes = Includes::new(files, settings, &all_files);
        let mut own_files = listing.own;
        own_files.retain(|path| includes.resolve(path).is_some());
        own_files.sort();

        let mut roots = Vec::new();
        let matching = own_files.iter().filter(|path| settings.is_root(path));
        let matching =
            matching.filter(|path| !settings.roots.iter().any(|root| root.path == **path));
        for listed in settings.roots.iter().cloned().chain(matching.map(|path| plain(path))) {
            if let Some(path) =
                includes.resolve(&listed.path).filter(|path| !settings.excludes(path))
            {
                roots.push(includes.root(&ListedRoot { path, ..listed }, true));
            }
        }
        if !settings.is_complete {
            let mut candidates = own_files.clone();
            // A link is the file that it leads to.
            candidates.retain(|path| {
                includes.resolve(path).is_some_and(|real| real == *path || real.is_absolute())
            });
            candidates.retain(|path| {
                !settings.excludes(path) && !roots.iter().any(|root| root.files.contains(path))
            });
            roots.extend(infer(
                candidates.iter().map(|path| includes.root(&plain(path), false)).collect(),
            ));
        }
        roots.sort_by(|a, b| a.path.cmp(&b.path));
        Ok(Workspace { roots, own_files, all_files })
    }

    /// By their paths.
    pub fn roots(&self) -> &[Root] {
        &self.roots
    }

    /// The project's own `.td` files, by their paths.
    pub fn files(&self) -> &[PathBuf] {
        &self.own_files
    }

    /// The roots that reach `file`, the best to open it with first: the file itself, or the nearest to
    /// it, and of two that are as near the one with fewer files.
    pub fn roots_of(&self, file: &Path) -> Vec<&Root> {
        let mut roots: Vec<_> =
            self.roots.iter().filter(|root| root.files.contains(file)).collect();
        roots.sort_by_key(|root| {
            let shared = root.path.iter().zip(file).take_while(|(a, b)| a == b).count();
            (std::cmp::Reverse(shared), root.files.len())
        });
        roots
    }

    /// Any file as a root, with the include folders that it needs. `files` and `settings` are those that
    /// the workspace was discovered with.
    pub fn as_root(&self, file: &Path, files: &dyn Files, settings: &Settings) -> Root {
        Includes::new(files, settings, &self.all_files).root(&plain(file), false)
    }
}

fn plain(path: &Path) -> ListedRoot {
    ListedRoot { path: path.to_owned(), ..ListedRoot::default() }
}

/// `candidates` has each file as if it were a root.
fn infer(candidates: Vec<Root>) -> Vec<Root> {
    let included_by = |root: &'_ Root| {
        root.files.iter().filter(|file| **file != root.path).cloned().collect::<Vec<_>>()
    };
    let included: BTreeSet<_> = candidates.iter().flat_map(included_by).collect();
    let (mut roots, mut others): (Vec<_>, Vec<_>) =
        candidates.into_iter().partition(|candidate| !included.contains(&candidate.path));

    // Files that include one another, under guards, may have no includer but themselves.
    others.sort_by_key(|candidate| std::cmp::Reverse(candidate.files.len()));
    let mut inner = Vec::new();
    for candidate in others {
        let mut includers =
            roots.iter().filter(|root| root.files.contains(&candidate.path)).peekable();
        if includers.peek().is_none() {
            roots.push(candidate);
        } else if is_named_after_its_folder(&candidate.path)
            && candidate.files.len() > 1
            && includers.any(|root| root.path.parent() == candidate.path.parent())
        {
            inner.push(candidate);
        }
    }
    roots.append(&mut inner);
    roots
}

fn is_named_after_its_folder(path: &Path) -> bool {
    let folder = path.parent().and_then(Path::file_name);
    folder.zip(path.file_stem()).is_some_and(|(folder, stem)| folder.eq_ignore_ascii_case(stem))
}
