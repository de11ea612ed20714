//! The open documents, and the name under which the server knows each file.

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, PoisonError, RwLock};
use std::{fs, io};

use gen_lsp_types::Uri;
use tempfile::TempDir;

use crate::text::Text;
use crate::uris;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum FileId {
    /// By its [real](uris::real) path. It may not be saved yet.
    Disk(PathBuf),
    /// By the name that includes it.
    Prelude(&'static str),
    /// By its URI.
    Untitled(String),
}

impl FileId {
    /// What a loader calls it.
    pub fn path(&self) -> &Path {
        match self {
            FileId::Disk(path) => path,
            FileId::Prelude(name) => Path::new(name),
            FileId::Untitled(uri) => Path::new(uri),
        }
    }

    /// For messages.
    pub fn name(&self) -> String {
        self.path().file_name().unwrap_or_default().to_string_lossy().into_owned()
    }
}

/// The texts that count in place of those on disk, by [`FileId::path`]. Loaders on any thread read them.
#[derive(Clone, Default)]
pub struct Buffers(Arc<RwLock<BTreeMap<PathBuf, Arc<Text>>>>);

impl Buffers {
    pub fn get(&self, path: &Path) -> Option<Arc<Text>> {
        self.0.read().unwrap_or_else(PoisonError::into_inner).get(path).cloned()
    }

    pub fn set(&self, path: &Path, text: Option<Arc<Text>>) {
        let mut texts = self.0.write().unwrap_or_else(PoisonError::into_inner);
        match text {
            Some(text) => texts.insert(path.to_owned(), text),
            None => texts.remove(path),
        };
    }

    pub fn paths(&self) -> Vec<PathBuf> {
        self.0.read().unwrap_or_else(PoisonError::into_inner).keys().cloned().collect()
    }

    /// One that later changes do not reach, nor come from.
    pub fn copy(&self) -> Buffers {
        let texts = self.0.read().unwrap_or_else(PoisonError::into_inner).clone();
        Buffers(Arc::new(RwLock::new(texts)))
    }
}

pub struct Document {
    /// As the client spells it.
    pub uri: Uri,
    pub version: i32,
    pub text: Arc<Text>,
    pub line_end: &'static str,
}

pub struct Documents {
    pub open: BTreeMap<FileId, Document>,
    pub buffers: Buffers,
    pub prelude: &'static [(&'static str, &'static str)],
    /// A client can only open what is on disk, so the prelude is written here on first use.
    scratch: OnceCell<Option<TempDir>>,
}

impl Documents {
    pub fn new(prelude: &'static [(&'static str, &'static str)]) -> Documents {
        Documents {
            open: BTreeMap::new(),
            buffers: Buffers::default(),
            prelude,
            scratch: OnceCell::new(),
        }
    }

    pub fn set(&mut self, file: FileId, document: Document) {
        if !matches!(file, FileId::Prelude(_)) {
            self.buffers.set(file.path(), Some(document.text.clone()));
        }
        self.open.insert(file, document);
    }

    pub fn close(&mut self, file: &FileId) {
        self.buffers.set(file.path(), None);
        self.open.remove(file);
    }

    pub fn id(&self, uri: &Uri) -> FileId {
        // Its file may have been moved or deleted since it was opened.
        if let Some((file, _)) = self.open.iter().find(|(_, document)| document.uri == *uri) {
            return file.clone();
        }
        let Some(path) = uris::to_path(uri) else { return FileId::Untitled(uri.0.clone()) };
        let path = uris::real(&path);
        let scratch = self.scratch.get().and_then(Option::as_ref).map(|it| uris::real(it.path()));
        let in_scratch =
            scratch.and_then(|scratch| self.in_prelude(path.strip_prefix(scratch).ok()?));
        in_scratch.unwrap_or(FileId::Disk(path))
    }

    pub fn in_prelude(&self, path: &Path) -> Option<FileId> {
        self.prelude
            .iter()
            .find(|(name, _)| Path::new(name) == path)
            .map(|(name, _)| FileId::Prelude(name))
    }

    /// `None` for the prelude if it cannot be written.
    pub fn uri(&self, file: &FileId) -> Option<Uri> {
        match (self.open.get(file), file) {
            (Some(document), _) => Some(document.uri.clone()),
            (None, FileId::Disk(path)) => Some(uris::from_path(path)),
            (None, FileId::Prelude(name)) => Some(uris::from_path(&self.scratch()?.join(name))),
            (None, FileId::Untitled(uri)) => Some(Uri(uri.clone())),
        }
    }

    /// A folder of the server's own, which goes when the server does.
    pub fn scratch(&self) -> Option<&Path> {
        self.scratch.get_or_init(|| self.write_prelude().ok()).as_ref().map(TempDir::path)
    }

    fn write_prelude(&self) -> io::Result<TempDir> {
        let folder = tempfile::Builder::new().prefix("tdgen-").tempdir()?;
        for (name, text) in self.prelude {
            let path = folder.path().join(name);
            fs::create_dir_all(path.parent().unwrap_or(folder.path()))?;
            fs::write(&path, text)?;
            let mut permissions = fs::metadata(&path)?.permissions();
            permissions.set_readonly(true);
            fs::set_permissions(&path, permissions)?;
        }
        Ok(folder)
    }
}
