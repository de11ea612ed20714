//! Keeps documents, their roots and the expansions of those in step.

mod reports;
mod trials;

use std::collections::BTreeMap;
use std::sync::Arc;

use tdgen_dsl::lossless::included_names;
use tdgen_dsl::session::Interrupt;

pub use reports::Checked;

use crate::Host;
use crate::diagnostics::ByFile;
use crate::documents::{Document, Documents, FileId};
use crate::expansion::Expansion;
use crate::roots::{Projects, Root};
use crate::view::View;

pub struct Editor {
    pub host: Arc<dyn Host>,
    pub documents: Documents,
    pub projects: Projects,
    /// The roots of the open documents. The first is the one that was last edited or asked about.
    open_roots: Vec<OpenRoot>,
    placed: BTreeMap<FileId, Placement>,
    /// What the client was last told.
    published: ByFile,
    interrupt: Interrupt,
    /// Whether something besides evaluation may have changed what the client should be told.
    pub has_news: bool,
    /// Counts changes, so that a late answer can be told from a current one.
    revision: u64,
}

struct OpenRoot {
    expansion: Expansion,
    reports: reports::Reports,
}

/// Which root a document has.
struct Placement {
    root: Root,
    /// The document's includes when that was decided.
    includes: Vec<String>,
    /// Whether it has changed since its last whole report.
    is_owed_a_report: bool,
    /// While there is one, the root may yet give way to another, and nothing of it is shown.
    trial: Option<trials::Trial>,
}

impl Editor {
    pub fn new(host: Arc<dyn Host>, interrupt: Interrupt) -> Editor {
        Editor {
            documents: Documents::new(host.prelude()),
            host,
            projects: Projects::default(),
            open_roots: Vec::new(),
            placed: BTreeMap::new(),
            published: ByFile::new(),
            interrupt,
            has_news: false,
            revision: 0,
        }
    }

    pub fn open(&mut self, file: FileId, document: Document) {
        self.documents.set(file.clone(), document);
        self.placed.remove(&file);
        self.files_have_changed();
    }

    pub fn change(&mut self, file: FileId, document: Document) {
        self.documents.set(file.clone(), document);
        self.refresh(Some(&file));
        if let Some(placement) = self.placed.get_mut(&file) {
            placement.is_owed_a_report = true;
        }
        self.bring_forward(&file);
    }

    pub fn close(&mut self, file: &FileId) {
        self.documents.close(file);
        self.placed.remove(file);
        self.drop_unused_roots();
        self.refresh(Some(file));
    }

    /// Reads every file again, and gives each document that needs one a new root.
    pub fn files_have_changed(&mut self) {
        self.projects.forget();
        self.refresh(None);
        let files: Vec<_> = self.documents.open.keys().cloned().collect();
        let mut unplaced = Vec::new();
        for file in files {
            let includes = self.includes_of(&file);
            match self.placed.remove(&file) {
                Some(placement) if self.still_fits(&placement.root, &file) => {
                    self.placed.insert(file, Placement { includes, ..placement });
                }
                _ => unplaced.push((file, includes)),
            }
        }
        self.drop_unused_roots();
        for (file, includes) in unplaced {
            self.place(file, includes);
        }
    }

    /// Throws away all that was computed, as after a fault in the server.
    pub fn reset(&mut self) {
        self.open_roots.clear();
        self.placed.clear();
    }

    /// Whether a document has gained or lost an include since it got its root, or has none.
    pub fn roots_may_be_stale(&self) -> bool {
        let is_stale =
            |file| self.placed.get(file).is_none_or(|it| it.includes != self.includes_of(file));
        self.documents.open.keys().any(is_stale)
    }

    fn includes_of(&self, file: &FileId) -> Vec<String> {
        included_names(self.documents.open[file].text.as_str().as_bytes())
    }

    /// Reads `file` again, or with `None` every file.
    pub fn refresh(&mut self, file: Option<&FileId>) {
        self.revision += 1;
        for OpenRoot { expansion, reports } in &mut self.open_roots {
            if expansion.refresh(file) {
                reports.outdate(self.revision, file);
            }
        }
    }

    fn still_fits(&mut self, root: &Root, file: &FileId) -> bool {
        !matches!(file, FileId::Disk(_))
            || self.projects.roots_reaching(&root.top, file, &self.documents).contains(root)
    }

    fn drop_unused_roots(&mut self) {
        let placed = &self.placed;
        self.open_roots.retain(|open| placed.values().any(|it| it.root == open.expansion.root));
    }

    fn index_of_root(&self, file: &FileId) -> Option<usize> {
        let root = &self.placed.get(file)?.root;
        self.open_roots.iter().position(|open| open.expansion.root == *root)
    }

    /// Has the root of `file` evaluated before the others.
    pub fn bring_forward(&mut self, file: &FileId) {
        if let Some(index) = self.index_of_root(file) {
            self.open_roots[..=index].rotate_right(1);
        }
    }

    pub fn is_busy(&self) -> bool {
        self.expansions().any(|expansion| !expansion.session.is_done())
    }

    /// Evaluates one chunk.
    pub fn advance(&mut self) {
        if let Some(open) =
            self.open_roots.iter_mut().find(|open| !open.expansion.session.is_done())
        {
            open.expansion.session.advance();
        }
        self.judge_trials();
    }

    /// Whether the root of `file` is still being chosen.
    pub fn is_on_trial(&self, file: &FileId) -> bool {
        self.placed.get(file).is_some_and(|placement| placement.trial.is_some())
    }

    pub fn expansions(&self) -> impl Iterator<Item = &Expansion> {
        self.open_roots.iter().map(|open| &open.expansion)
    }

    /// `None` if the file is not open.
    pub fn view(&self, file: &FileId) -> Option<View<'_>> {
        let expansion = &self.open_roots[self.index_of_root(file)?].expansion;
        let (file, document) = self.documents.open.get_key_value(file)?;
        let (host, documents) = (&*self.host, &self.documents);
        Some(View {
            interrupt: &self.interrupt,
            host,
            documents,
            expansion,
            file,
            path: expansion.path_of(file),
            text: &document.text,
        })
    }
}
