//! Finds the roots that a file can be expanded with, as the diff does, but with unsaved text too.

use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::path::{Path, PathBuf};

use tdgen_dsl::Error;
use tdgen_workspace::{Files, Folder, Listing, Settings, Workspace};

use crate::documents::{Buffers, Documents, FileId};
use crate::uris;

/// A file to expand, and how. Its folders are absolute.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Root {
    pub file: FileId,
    /// Its project's top folder.
    pub top: PathBuf,
    pub include_dirs: Vec<PathBuf>,
    pub macros: Vec<String>,
    /// Whether the project's settings name it. An inferred root may turn out not to expand.
    pub is_listed: bool,
}

#[derive(Default)]
pub struct Projects {
    /// The client's workspace folders.
    pub folders: Vec<PathBuf>,
    /// By their top folders.
    known: BTreeMap<PathBuf, Option<Project>>,
    /// Mistakes in settings.
    complaints: Vec<String>,
    /// The user is told of each once.
    told: BTreeSet<String>,
}

struct Project {
    files: WithBuffers,
    settings: Settings,
    workspace: Workspace,
}

impl Projects {
    /// Call when files or their includes may have changed.
    pub fn forget(&mut self) {
        self.known.clear();
    }

    pub fn take_complaints(&mut self) -> Vec<String> {
        let mut complaints = std::mem::take(&mut self.complaints);
        complaints.retain(|complaint| self.told.insert(complaint.clone()));
        complaints
    }

    /// The roots that reach `file`, the best first, and last the file alone.
    pub fn candidates(&mut self, file: &FileId, documents: &Documents) -> Vec<Root> {
        let mut tops = self.tops_around(file);
        let has_it = |top: &PathBuf| {
            let own = self.project(top, documents).map(|project| project.workspace.files());
            own.is_some_and(|own| own.iter().any(|path| top.join(path) == file.path()))
        };
        let top = tops.iter().position(has_it).map(|index| tops.swap_remove(index));
        let top = top.or(tops.pop()).or(self.folders.first().cloned()).unwrap_or_default();
        let mut roots = self.roots_reaching(&top, file, documents);
        if !roots.iter().any(|root| root.file == *file) {
            roots.push(self.alone(&top, file, documents));
        }
        roots
    }

    /// Those of the project at `top`, the best first.
    pub fn roots_reaching(
        &mut self,
        top: &Path,
        file: &FileId,
        documents: &Documents,
    ) -> Vec<Root> {
        let FileId::Disk(path) = file else { return Vec::new() };
        let Some(project) = self.project(top, documents) else { return Vec::new() };
        let roots = project.workspace.roots_of(path.strip_prefix(top).unwrap_or(path));
        roots.into_iter().map(|root| absolute(top, root)).collect()
    }

    /// The roots besides `own` that include `home`. With `names`, a root counts only if one of them is
    /// written in a file that no root before it has.
    pub fn other_roots(
        &mut self,
        own: &Root,
        home: &FileId,
        names: Option<&[&str]>,
        documents: &Documents,
    ) -> Vec<Root> {
        let (FileId::Disk(home), top) = (home, &own.top) else { return Vec::new() };
        let Some(Project { files, workspace, .. }) = self.project(top, documents) else {
            return Vec::new();
        };
        let roots = workspace.roots_of(home.strip_prefix(top).unwrap_or(home));
        let (own, others): (Vec<_>, Vec<_>) =
            roots.into_iter().partition(|root| absolute(top, root) == *own);
        let mut read: BTreeSet<_> = own.iter().flat_map(|root| &root.files).collect();
        let words: BTreeSet<_> = names.into_iter().flatten().map(|name| name.as_bytes()).collect();
        let has_a_name = |path: &Path| {
            let text = tdgen_dsl::session::decode(files.read(path).unwrap_or_default());
            text.as_bytes()
                .split(|it| !it.is_ascii_alphanumeric() && *it != b'_')
                .any(|word| words.contains(word))
        };
        let mut chosen = Vec::new();
        for root in others {
            let new: Vec<_> = root.files.iter().filter(|path| read.insert(path)).collect();
            if names.is_none() || new.into_iter().any(|path| has_a_name(path)) {
                chosen.push(absolute(top, root));
            }
        }
        chosen
    }

    fn alone(&mut self, top: &Path, file: &FileId, documents: &Documents) -> Root {
        if let FileId::Disk(path) = file
            && let Some(Project { files, settings, workspace }) = self.project(top, documents)
        {
            let root = workspace.as_root(path.strip_prefix(top).unwrap_or(path), files, settings);
            return absolute(top, &root);
        }
        let (file, top) = (file.clone(), top.to_owned());
        Root { file, top, include_dirs: Vec::new(), macros: Vec::new(), is_listed: false }
    }

    /// Its repository, the workspace folder that holds it, and its own folder.
    fn tops_around(&self, file: &FileId) -> Vec<PathBuf> {
        let FileId::Disk(path) = file else { return Vec::new() };
        let is_top =
            |folder: &&Path| [".git", "tdgen.toml"].iter().any(|it| folder.join(it).exists());
        let repository = path.ancestors().skip(1).find(is_top);
        let folders = self.folders.iter().map(PathBuf::as_path).filter(|it| path.starts_with(it));
        let tops = [repository, folders.min(), path.parent()];
        tops.into_iter().flatten().map(Path::to_owned).collect()
    }

    fn project(&mut self, top: &Path, documents: &Documents) -> Option<&Project> {
        let discover = || {
            let project = Project::discover(top, documents, &mut self.complaints);
            project.inspect_err(|error| self.complaints.push(error.to_string())).ok()
        };
        self.known.entry(top.to_owned()).or_insert_with(discover).as_ref()
    }
}

impl Project {
    fn discover(
        top: &Path,
        documents: &Documents,
        complaints: &mut Vec<String>,
    ) -> Result<Project, Error> {
        let files = WithBuffers { disk: Folder::new(top)?, buffers: documents.buffers.clone() };
        let mut settings = Settings::read(&files).unwrap_or_else(|error| {
            complaints.push(error.to_string());
            Settings::default()
        });
        settings.built_in = documents.prelude.iter().map(|(name, _)| name.to_string()).collect();
        let workspace = Workspace::discover(&files, &settings)?;
        Ok(Project { files, settings, workspace })
    }
}

fn absolute(top: &Path, root: &tdgen_workspace::Root) -> Root {
    Root {
        file: FileId::Disk(top.join(&root.path)),
        top: top.to_owned(),
        include_dirs: root.include_dirs.iter().map(|folder| top.join(folder)).collect(),
        macros: root.macros.clone(),
        is_listed: root.is_listed,
    }
}

struct WithBuffers {
    disk: Folder,
    buffers: Buffers,
}

impl Files for WithBuffers {
    fn top(&self) -> &Path {
        self.disk.top()
    }

    fn list(&self) -> io::Result<Listing> {
        let mut listing = self.disk.list()?;
        for unsaved in self.buffers.paths().iter().filter(|path| !path.exists()) {
            listing.own.extend(unsaved.strip_prefix(self.top()).map(Path::to_owned));
        }
        Ok(listing)
    }

    fn resolve(&self, path: &Path) -> Option<PathBuf> {
        self.disk.resolve(path).or_else(|| {
            let real = uris::real(&self.top().join(path));
            self.buffers.get(&real)?;
            Some(real.strip_prefix(self.top()).unwrap_or(&real).to_owned())
        })
    }

    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        match self.buffers.get(&self.top().join(path)) {
            Some(text) => Ok(text.to_source()),
            None => self.disk.read(path),
        }
    }
}
