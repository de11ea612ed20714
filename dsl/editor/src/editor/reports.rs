//! Decides when the client is told of which diagnostics.
//!
//! An edited file is reported on as soon as evaluation finds that something in it has changed. Other
//! files wait for the end of the run, and the host's checks for a pause after that.

use std::collections::BTreeSet;
use std::sync::Arc;

use gen_lsp_types::{self as lsp, DiagnosticSeverity, PublishDiagnosticsParams};
use tdgen_dsl::{Diagnostic, Loader};

use super::{Editor, OpenRoot};
use crate::Host;
use crate::diagnostics::{self, ByFile};
use crate::documents::{Documents, FileId};
use crate::expansion;
use crate::roots::Root;

/// What one root has to say.
pub(super) struct Reports {
    of_evaluation: ByFile,
    of_checks: ByFile,
    /// That of the last change which reached the root.
    revision: u64,
    /// The files that have changed since the last run that came to its end.
    edited: BTreeSet<FileId>,
    stage: Stage,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Outdated,
    /// The edited files are as they were when the run had found this many diagnostics.
    Partial(usize),
    Evaluated,
    Checked,
}

impl Reports {
    pub fn new(revision: u64) -> Reports {
        let (of_evaluation, of_checks, edited) = Default::default();
        Reports { of_evaluation, of_checks, revision, edited, stage: Stage::Outdated }
    }

    pub fn outdate(&mut self, revision: u64, edited: Option<&FileId>) {
        (self.revision, self.stage) = (revision, Stage::Outdated);
        self.edited.extend(edited.cloned());
    }
}

impl OpenRoot {
    /// Tells whether it has news.
    fn update_reports(&mut self, documents: &Documents) -> bool {
        let OpenRoot { expansion, reports } = self;
        let (session, count) = (&expansion.session, expansion.session.diagnostic_count());
        let is_current = match reports.stage {
            Stage::Outdated => false,
            Stage::Partial(known) => known == count && !session.is_done(),
            Stage::Evaluated | Stage::Checked => true,
        };
        if is_current || !session.has_caught_up() {
            return false;
        }
        let mut found = diagnostics::by_file(session.diagnostics(), expansion, documents);
        diagnostics::add_unfinished_statements(&mut found, expansion, documents);
        if session.is_done() {
            *reports = Reports {
                of_evaluation: found,
                stage: Stage::Evaluated,
                ..Reports::new(reports.revision)
            };
            return true;
        }
        for file in &reports.edited {
            reports.of_evaluation.insert(file.clone(), found.remove(file).unwrap_or_default());
            reports.of_checks.remove(file);
        }
        reports.stage = Stage::Partial(count);
        true
    }
}

/// The host's checks of one root, to be run on another thread.
pub struct Check {
    host: Arc<dyn Host>,
    loader: Loader,
    root: Root,
    revision: u64,
}

pub struct Checked {
    root: Root,
    revision: u64,
    diagnostics: Vec<Diagnostic>,
}

impl Check {
    /// It loads the root anew, which leaves the editor's records free to change meanwhile.
    pub fn run(self) -> Checked {
        let records = self.loader.load_file(self.root.file.path());
        let diagnostics = records.map(|records| self.host.check(&records, &self.root.top));
        Checked {
            root: self.root,
            revision: self.revision,
            diagnostics: diagnostics.unwrap_or_default(),
        }
    }
}

impl Editor {
    /// What the client has yet to be told. Call it after each message and each step.
    pub fn take_reports(&mut self) -> Vec<PublishDiagnosticsParams> {
        let mut may_have_news = std::mem::take(&mut self.has_news);
        for open in &mut self.open_roots {
            may_have_news |= open.update_reports(&self.documents);
        }
        if !may_have_news {
            return Vec::new();
        }
        let mut current = self.current_diagnostics();
        let files = self.published.keys().chain(current.keys()).chain(self.placed.keys());
        let mut reports = Vec::new();
        for file in files.cloned().collect::<BTreeSet<_>>() {
            let diagnostics = current.remove(&file).unwrap_or_default();
            let is_done = self.view(&file).is_some_and(|view| view.expansion.session.is_done());
            let placement = self.placed.get_mut(&file).filter(|it| is_done && it.trial.is_none());
            let is_owed = placement.is_some_and(|it| std::mem::take(&mut it.is_owed_a_report));
            if (is_owed || diagnostics != self.diagnostics_of(&file))
                && let Some(uri) = self.documents.uri(&file)
            {
                let version = self.documents.open.get(&file).map(|document| document.version);
                reports.push(PublishDiagnosticsParams {
                    uri,
                    version,
                    diagnostics: diagnostics.clone(),
                });
                self.published.insert(file, diagnostics);
            }
        }
        self.published.retain(|_, diagnostics| !diagnostics.is_empty());
        reports
    }

    /// An open document hears only from its own root. Lints are many, so others get none.
    fn current_diagnostics(&self) -> ByFile {
        let mut current = ByFile::new();
        for OpenRoot { expansion, reports } in &self.open_roots {
            if !self.placed.values().any(|it| it.root == expansion.root && it.trial.is_none()) {
                continue;
            }
            let mut own = reports.of_evaluation.clone();
            for (file, placement) in &self.placed {
                if placement.root == expansion.root && placement.trial.is_none() {
                    let unreached = diagnostics::of_unreached(file, expansion, &self.documents);
                    own.entry(file.clone()).or_default().extend(unreached);
                }
            }
            for (file, checked) in &reports.of_checks {
                let is_shown = |it: &&lsp::Diagnostic| {
                    self.placed.contains_key(file) || it.severity == Some(DiagnosticSeverity::Error)
                };
                own.entry(file.clone())
                    .or_default()
                    .extend(checked.iter().filter(is_shown).cloned());
            }
            for (file, diagnostics) in own {
                if self.placed.get(&file).is_none_or(|placement| placement.root == expansion.root) {
                    let known = current.entry(file).or_default();
                    let new: Vec<_> =
                        diagnostics.into_iter().filter(|it| !known.contains(it)).collect();
                    known.extend(new);
                }
            }
        }
        current
    }

    /// As the client has them.
    pub fn diagnostics_of(&self, file: &FileId) -> &[lsp::Diagnostic] {
        self.published.get(file).map_or(&[], Vec::as_slice)
    }

    /// What a lint finds can depend on the files of other roots.
    pub fn check_again(&mut self) {
        for OpenRoot { reports, .. } in &mut self.open_roots {
            if reports.stage == Stage::Checked {
                reports.stage = Stage::Evaluated;
            }
        }
    }

    /// The next root that is due for the host's checks.
    pub fn next_check(&mut self) -> Option<Check> {
        for OpenRoot { expansion, reports } in &mut self.open_roots {
            if reports.stage != Stage::Evaluated {
                continue;
            }
            reports.stage = Stage::Checked;
            if expansion.errors().next().is_none() {
                let (host, root) = (self.host.clone(), expansion.root.clone());
                let loader = expansion::loader(&*host, &root, self.documents.buffers.copy());
                return Some(Check { host, loader, root, revision: reports.revision });
            }
        }
        None
    }

    pub fn accept(&mut self, Checked { root, revision, diagnostics }: Checked) {
        for OpenRoot { expansion, reports } in &mut self.open_roots {
            if expansion.root == root && reports.revision == revision {
                reports.of_checks =
                    diagnostics::by_file(diagnostics.iter().cloned(), expansion, &self.documents);
            }
        }
    }
}
