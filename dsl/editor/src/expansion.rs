//! One root as it is expanded, and what its paths and offsets are to the client.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::fs::File;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use gen_lsp_types as lsp;
use rustc_hash::FxHashMap;
use tdgen_dsl::session::{Interrupt, Place, Session};
use tdgen_dsl::{Diagnostic, Limits, Loader, Location, Severity};

use crate::documents::{Buffers, Documents, FileId};
use crate::roots::Root;
use crate::text::Text;
use crate::{Host, uris};

/// Some bytes of a file.
#[derive(Clone)]
pub struct Span {
    pub file: FileId,
    pub text: Arc<Text>,
    pub bytes: Range<usize>,
}

impl Span {
    pub fn range(&self) -> lsp::Range {
        self.text.range(self.bytes.clone())
    }

    pub fn location(&self, documents: &Documents) -> Option<lsp::Location> {
        Some(lsp::Location { uri: documents.uri(&self.file)?, range: self.range() })
    }

    /// As `file.td:12`.
    pub fn label(&self) -> String {
        format!("{}:{}", self.file.name(), self.text.line_of(self.bytes.start) + 1)
    }
}

/// A loader for `root` that reads `buffers` in place of the files on disk.
pub fn loader(host: &dyn Host, root: &Root, buffers: Buffers) -> Loader {
    let (top, prelude) = (root.top.clone(), host.prelude());
    let embedded_root = prelude.iter().find(|(name, _)| root.file == FileId::Prelude(name));
    let read = move |path: &Path| {
        if let Some((_, text)) = embedded_root.filter(|(name, _)| Path::new(name) == path) {
            return Ok(text.as_bytes().to_vec());
        }
        let on_disk = top.join(path);
        if let Some(text) = buffers.get(path).or_else(|| buffers.get(&uris::real(&on_disk))) {
            return Ok(text.to_source());
        }
        let file = File::open(on_disk)?;
        Limits::default().read_source(&file, file.metadata()?.len())
    };
    let loader = host.loader().working_folder_last(true).read_with(read);
    let loader = root.include_dirs.iter().fold(loader, Loader::include_dir);
    root.macros.iter().fold(loader, Loader::define)
}

pub struct Expansion {
    pub root: Root,
    pub session: Session,
    buffers: Buffers,
    prelude: &'static [(&'static str, &'static str)],
    /// Both by the paths that the session has.
    ids: RefCell<FxHashMap<PathBuf, FileId>>,
    texts: RefCell<FxHashMap<PathBuf, Arc<Text>>>,
}

impl Expansion {
    pub fn new(host: &dyn Host, root: Root, buffers: Buffers, interrupt: Interrupt) -> Expansion {
        let loader = loader(host, &root, buffers.clone());
        let session = Session::new(&loader, root.file.path(), interrupt);
        let ids = FxHashMap::from_iter([(root.file.path().to_owned(), root.file.clone())]);
        Expansion {
            root,
            session,
            buffers,
            prelude: host.prelude(),
            ids: ids.into(),
            texts: RefCell::default(),
        }
    }

    /// Reads `file` again, or with `None` every file. Tells whether anything has changed.
    pub fn refresh(&mut self, file: Option<&FileId>) -> bool {
        if file.is_none() {
            self.ids.get_mut().retain(|_, id| *id == self.root.file);
        }
        let (ids, top, prelude) = (&self.ids, &self.root.top, self.prelude);
        let may_differ =
            |path: &Path| file.is_none_or(|file| id_of(ids, top, prelude, path) == *file);
        self.texts.get_mut().retain(|path, _| !may_differ(path));
        self.session.refresh(&may_differ)
    }

    pub fn errors(&self) -> impl Iterator<Item = Diagnostic> {
        self.session.diagnostics().filter(|diagnostic| diagnostic.severity() == Severity::Error)
    }

    pub fn id(&self, path: &Path) -> FileId {
        id_of(&self.ids, &self.root.top, self.prelude, path)
    }

    /// The path by which the session has read `file`, if it has.
    pub fn path_of(&self, file: &FileId) -> Option<&Path> {
        self.session.paths().find(|path| self.id(path) == *file)
    }

    /// Each file that has been read, once.
    pub fn paths(&self) -> BTreeSet<&Path> {
        self.session.paths().collect()
    }

    pub fn text(&self, path: &Path) -> Arc<Text> {
        if let Some(open) = self.buffers.get(self.id(path).path()) {
            return open;
        }
        let read = || Arc::new(Text::new(self.session.text_of(path).unwrap_or_default()));
        self.texts.borrow_mut().entry(path.to_owned()).or_insert_with(read).clone()
    }

    pub fn span(&self, place: Place<'_>, length: usize) -> Span {
        let bytes = place.offset..place.offset + length;
        Span { file: self.id(place.path), text: self.text(place.path), bytes }
    }

    pub fn span_of(&self, location: &Location) -> Span {
        let text = self.text(location.path());
        Span { file: self.id(location.path()), bytes: text.bytes_of(location), text }
    }
}

fn id_of(
    known: &RefCell<FxHashMap<PathBuf, FileId>>,
    top: &Path,
    prelude: &'static [(&'static str, &'static str)],
    path: &Path,
) -> FileId {
    if let Some(id) = known.borrow().get(path) {
        return id.clone();
    }
    let id = match prelude.iter().find(|(name, _)| Path::new(name) == path) {
        Some((name, _)) if !top.join(path).exists() => FileId::Prelude(name),
        _ => FileId::Disk(uris::real(&top.join(path))),
    };
    known.borrow_mut().insert(path.to_owned(), id.clone());
    id
}
