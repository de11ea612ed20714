//! Chooses a document's root, by expanding one candidate after another in the usual steps.
//!
//! A root that is open already wins, so that a header is seen as the file that led to it sees it. Of the
//! others, it is the first that expands, or else the one with the fewest errors.

use super::reports::Reports;
use super::{Editor, OpenRoot, Placement};
use crate::documents::FileId;
use crate::expansion::Expansion;
use crate::roots::Root;

/// A header that has an error has it with each of its roots, and there can be dozens.
const MOST_ROOTS_TRIED: usize = 8;

pub(super) struct Trial {
    /// The next is last.
    untried: Vec<Root>,
    best: Option<(Fitness, Root)>,
}

/// How well a root suits a file. The lesser is the better.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fitness {
    Errors(usize),
    /// The file is a part of other roots, or was never meant to stand alone.
    AloneWithErrors,
    /// The file's `include` is turned off.
    LeavesItOut,
}

impl Editor {
    pub(super) fn place(&mut self, file: FileId, includes: Vec<String>) {
        let mut untried = Vec::new();
        for expansion in self.open_roots.iter().map(|open| &open.expansion) {
            let root = &expansion.root;
            let is_reached =
                self.projects.roots_reaching(&root.top, &file, &self.documents).contains(root);
            if is_reached || expansion.path_of(&file).is_some() {
                untried.push(root.clone());
            }
        }
        let mut candidates = self.projects.candidates(&file, &self.documents);
        if candidates.len() > MOST_ROOTS_TRIED {
            // The last is the file alone.
            candidates.drain(MOST_ROOTS_TRIED - 1..candidates.len() - 1);
        }
        candidates.retain(|root| !untried.contains(root));
        untried.append(&mut candidates);
        untried.reverse();
        let Some(root) = untried.pop() else { return };
        let trial = if untried.is_empty() { None } else { Some(Trial { untried, best: None }) };
        self.settle_on(file, Placement { root, includes, is_owed_a_report: true, trial });
        self.judge_trials();
    }

    fn settle_on(&mut self, file: FileId, placement: Placement) {
        if !self.expansions().any(|expansion| expansion.root == placement.root) {
            let (buffers, interrupt) = (self.documents.buffers.clone(), self.interrupt.clone());
            let expansion = Expansion::new(&*self.host, placement.root.clone(), buffers, interrupt);
            self.open_roots.insert(0, OpenRoot { expansion, reports: Reports::new(self.revision) });
        }
        self.placed.insert(file, placement);
        self.drop_unused_roots();
    }

    /// Takes the next step in each trial whose root is expanded.
    pub(super) fn judge_trials(&mut self) {
        while let Some((file, fitness)) = self.next_verdict() {
            let Some(mut placement) = self.placed.remove(&file) else { return };
            let Some(Trial { mut untried, best }) = placement.trial.take() else { return };
            let best =
                best.filter(|(best, _)| *best <= fitness).unwrap_or((fitness, placement.root));
            match untried.pop().filter(|_| fitness != Fitness::Errors(0)) {
                Some(next) => {
                    (placement.root, placement.trial) =
                        (next, Some(Trial { untried, best: Some(best) }))
                }
                None => placement.root = best.1,
            }
            self.settle_on(file, placement);
            self.has_news = true;
        }
    }

    fn next_verdict(&self) -> Option<(FileId, Fitness)> {
        let on_trial = self.placed.keys().filter(|file| self.is_on_trial(file));
        let view = on_trial
            .filter_map(|file| self.view(file))
            .find(|it| it.expansion.session.is_done())?;
        let (root, errors) = (&view.expansion.root, view.expansion.errors().count());
        let is_in_use = self.placed.values().any(|it| it.root == *root && it.trial.is_none());
        let fitness = match view.path {
            None if errors == 0 => Fitness::LeavesItOut,
            // The errors of a root that the user has named or is working on are the ones that count.
            _ if root.is_listed || is_in_use => Fitness::Errors(0),
            _ if root.file == *view.file && errors > 0 => Fitness::AloneWithErrors,
            _ => Fitness::Errors(errors),
        };
        Some((view.file.clone(), fitness))
    }
}
