//! Follows the includes of a root, and finds the folders that they need.

use std::cmp::Reverse;
use std::collections::{BTreeSet, HashMap};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use tdgen_dsl::lossless::included_names;

use crate::{Files, ListedRoot, Settings, installed};

/// A file to expand.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Root {
    /// Its file.
    pub path: PathBuf,
    /// As for `-I`. After these an include is looked for beside its includer, and then in the top folder.
    pub include_dirs: Vec<PathBuf>,
    /// As for `-D`.
    pub macros: Vec<String>,
    /// Its own file, and those that it includes at any depth.
    pub files: BTreeSet<PathBuf>,
    /// The includes for which no file was found.
    pub missing: Vec<String>,
    /// Whether the settings name it. Otherwise it was inferred, and may turn out not to expand.
    pub is_listed: bool,
}

/// Remembers what it has read and looked up, since roots share most of their files.
pub(crate) struct Includes<'w> {
    files: &'w dyn Files,
    settings: &'w Settings,
    by_file_name: HashMap<OsString, Vec<PathBuf>>,
    installed: Vec<PathBuf>,
    names: HashMap<PathBuf, Rc<[String]>>,
    resolved: HashMap<PathBuf, Option<PathBuf>>,
}

impl<'w> Includes<'w> {
    /// `known` are all the `.td` files of the project.
    pub fn new(files: &'w dyn Files, settings: &'w Settings, known: &[PathBuf]) -> Self {
        let mut by_file_name: HashMap<_, Vec<_>> = HashMap::new();
        for path in known {
            by_file_name
                .entry(path.file_name().unwrap_or_default().to_owned())
                .or_default()
                .push(path.clone());
        }
        let (names, resolved) = Default::default();
        Includes {
            files,
            settings,
            by_file_name,
            installed: installed::include_dirs(),
            names,
            resolved,
        }
    }

    pub fn resolve(&mut self, path: &Path) -> Option<PathBuf> {
        self.resolved.entry(path.to_owned()).or_insert_with(|| self.files.resolve(path)).clone()
    }

    /// The folders of `listed` come first, and more are added where an include needs one.
    pub fn root(&mut self, listed: &ListedRoot, is_listed: bool) -> Root {
        let mut root = Root {
            path: listed.path.clone(),
            include_dirs: [&self.settings.include_dirs[..], &listed.include_dirs].concat(),
            macros: [&self.settings.macros[..], &listed.macros].concat(),
            files: BTreeSet::new(),
            missing: Vec::new(),
            is_listed,
        };
        // A new folder may hide a file that was found beside its includer, so the search starts again.
        let mut outside = Vec::new();
        while let Some(folder) = self.follow(&mut root, &outside) {
            if folder.is_relative() { root.include_dirs.push(folder) } else { outside.push(folder) }
        }
        // Installed headers must not hide the project's own.
        root.include_dirs.append(&mut outside);
        root
    }

    /// Fills in the files of `root`, or stops at the first include that needs another folder.
    fn follow(&mut self, root: &mut Root, outside: &[PathBuf]) -> Option<PathBuf> {
        root.files.clear();
        root.missing.clear();
        let mut pending = vec![root.path.clone()];
        while let Some(opened) = pending.pop() {
            let Some(real) = self.resolve(&opened).filter(|real| root.files.insert(real.clone()))
            else {
                continue;
            };
            let beside = opened.parent().unwrap_or(Path::new(""));
            for name in self.names_in(&real).iter() {
                let folders =
                    root.include_dirs.iter().map(PathBuf::as_path).chain([beside, Path::new("")]);
                if let Some(found) =
                    folders.map(|folder| folder.join(name)).find(|it| self.resolve(it).is_some())
                {
                    pending.push(found);
                    continue;
                }
                match self.folder_with(name, &root.path, outside) {
                    Some(folder) if outside.contains(&folder) => pending.push(folder.join(name)),
                    Some(folder) => return Some(folder),
                    None if self.settings.built_in.contains(name) => {}
                    None => root.missing.push(name.clone()),
                }
            }
        }
        None
    }

    fn names_in(&mut self, real: &Path) -> Rc<[String]> {
        // A file that cannot be read is for the loader to complain of.
        let read =
            || self.files.read(real).map(|bytes| included_names(&bytes)).unwrap_or_default().into();
        self.names.entry(real.to_owned()).or_insert_with(read).clone()
    }

    /// A folder that has `name`: the project's that is nearest to `root`, or else one outside it.
    fn folder_with(&mut self, name: &str, root: &Path, outside: &[PathBuf]) -> Option<PathBuf> {
        let wanted = Path::new(name);
        let namesakes = self.by_file_name.get(wanted.file_name()?).into_iter().flatten();
        let folders = namesakes.filter(|path| path.ends_with(wanted));
        let folders = folders.filter_map(|path| path.ancestors().nth(wanted.components().count()));
        let shared = |folder: &Path| folder.iter().zip(root).take_while(|(a, b)| a == b).count();
        let mut folders: Vec<_> = folders.map(Path::to_owned).collect();
        folders.sort_by_cached_key(|folder| {
            (Reverse(shared(folder)), folder.components().count(), folder.clone())
        });

        if !self.settings.built_in.iter().any(|built_in| built_in == name) {
            let top = self.files.top();
            // A project's includes may start with the name of its own top folder.
            let is_own = top.file_name().is_some_and(|own| wanted.starts_with(own));
            folders.extend(top.parent().filter(|_| is_own).map(Path::to_owned));
            folders.extend(outside.iter().chain(&self.installed).cloned());
        }
        folders.into_iter().find(|folder| self.resolve(&folder.join(name)).is_some())
    }
}
