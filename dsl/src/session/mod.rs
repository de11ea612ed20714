//! An expansion that follows edits, for the language server. It may change in any release.
//!
//! A [`Session`] evaluates one chunk at a time, and takes a checkpoint before each. After an edit it
//! goes back to the last checkpoint that the edit cannot have affected. Its outcome is always that of
//! a fresh [`Loader`], except that it has records even if there are errors.
//!
//! Offsets are into a file's text as [`decode`] gives it.

mod names;

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use names::{Mention, Place, operators};

pub use crate::eval::journal::Interrupt;
pub use crate::eval::mentions::{Meaning, NameKind};

use crate::collecting::Collect;
use crate::diagnostic::Problem;
use crate::eval::{Evaluator, journal};
use crate::source::{SourceFile, SourceMap, is_absent};
use crate::store::Store;
use crate::syntax::{self, Preprocessor};
use crate::{Diagnostic, Loader, Records, memory};

/// The text that a loader reads from `bytes`: with `\n` line ends, and `?` for each invalid character.
pub fn decode(bytes: Vec<u8>) -> String {
    as_string(&SourceFile::new(PathBuf::new(), bytes, false).text)
}

fn as_string(normalized: &[u8]) -> String {
    let mut text = String::with_capacity(normalized.len());
    for chunk in normalized.utf8_chunks() {
        text += chunk.valid();
        text.extend(chunk.invalid().iter().map(|_| '?'));
    }
    text
}

/// Runs `work` on a stack that is deep enough for the sessions of `loader`. They must stay on it.
///
/// # Errors
///
/// If no such stack can be had.
pub fn with_stack_for<T: Send>(loader: &Loader, work: impl FnOnce() -> T + Send) -> io::Result<T> {
    memory::with_stack(loader.limits.stack_size(), work)
}

/// One root file, expanded as far as [`advance`](Self::advance) has taken it.
pub struct Session {
    loader: Loader,
    root: Arc<SourceFile>,
    interrupt: Interrupt,
    /// Between steps this has the store and the sources, and the next two have empty ones.
    records: Records,
    preprocessor: Preprocessor,
    evaluator: Evaluator,
    /// One before each chunk that has been evaluated.
    checkpoints: Vec<Checkpoint>,
    /// The problems of the whole run, once it has ended.
    outcome: Option<Vec<Problem>>,
    /// Before the edits, it took this many chunks to find the problems in the edited files.
    chunks_to_recheck: usize,
    most_bytes_used: usize,
}

struct Checkpoint {
    reading: syntax::Checkpoint,
    evaluation: journal::Checkpoint,
}

/// A file's new text, and how many bytes at its start are as they were.
struct Edit {
    file: Arc<SourceFile>,
    same: usize,
}

impl Session {
    /// Evaluates nothing yet. A `root` that cannot be read counts as empty.
    pub fn new(loader: &Loader, root: &Path, interrupt: Interrupt) -> Session {
        let bytes = loader.reader()(root).unwrap_or_default();
        let root = SourceFile::new(root.to_owned(), bytes, true);
        let (mut preprocessor, mut evaluator) = (loader.preprocessor(), loader.evaluator());
        evaluator.start_journal(interrupt.clone());
        preprocessor.sources.leaves_room = true;
        let outcome = preprocessor.open(root.clone(), None).err().map(|problem| vec![*problem]);
        let (store, sources) = (Store::default(), SourceMap::default());
        let printed_length = loader.limits.printed_length;
        let mut session = Session {
            loader: loader.clone(),
            root,
            interrupt,
            records: Records::new(
                store,
                sources,
                Vec::new(),
                false,
                printed_length,
                loader.threads,
            ),
            preprocessor,
            evaluator,
            checkpoints: Vec::new(),
            outcome,
            chunks_to_recheck: 0,
            most_bytes_used: 0,
        };
        session.swap_state();
        session
    }

    fn swap_state(&mut self) {
        std::mem::swap(&mut self.records.store, &mut self.evaluator.store);
        std::mem::swap(&mut self.records.sources, &mut self.preprocessor.sources);
    }

    /// Evaluates the next chunk, unless that is interrupted.
    pub fn advance(&mut self) {
        if self.is_done() {
            return;
        }
        self.swap_state();
        self.checkpoints.push(Checkpoint {
            reading: self.preprocessor.checkpoint(),
            evaluation: self.evaluator.checkpoint(),
        });
        let pieces = self.preprocessor.next_pieces();
        let is_at_end = pieces.is_none();
        let result =
            pieces.into_iter().flatten().try_for_each(|it| self.evaluator.piece(it, &mut drop));
        self.most_bytes_used = self.most_bytes_used.max(self.evaluator.store.values.bytes_used());
        let was_interrupted = self.evaluator.was_interrupted();
        if !was_interrupted && (is_at_end || result.is_err()) {
            self.outcome = Some(self.evaluator.final_problems(result.err().map(|last| *last)));
        }
        self.swap_state();
        if was_interrupted {
            self.go_back(&[]);
        } else if self.is_done() {
            self.records.refresh(self.evaluator.has_broken_strings);
        }
    }

    /// Whether the run has ended.
    pub fn is_done(&self) -> bool {
        self.outcome.is_some()
    }

    /// Whether evaluation is past where it found problems in the files that have been edited since.
    pub fn has_caught_up(&self) -> bool {
        self.is_done() || self.checkpoints.len() >= self.chunks_to_recheck
    }

    /// Whether evaluation is past the byte at `offset` of a file, or will get no further.
    pub fn has_passed(&self, path: &Path, offset: usize) -> bool {
        let is_past = |base| self.preprocessor.offset_in(base).is_none_or(|read| read > offset);
        self.is_done() || self.ranges_of(path).iter().any(|range| is_past(range.start))
    }

    /// Reads again each file that `may_differ`, and tells whether any did.
    pub fn refresh(&mut self, may_differ: &dyn Fn(&Path) -> bool) -> bool {
        let mut tried = self.preprocessor.search.found.clone().into_iter().collect_vec();
        tried.push((self.root.path.clone(), Some(self.root.clone())));
        let (read, mut edits) = (self.loader.reader(), Vec::new());
        for (path, old) in tried.into_iter().filter(|(path, _)| may_differ(path)) {
            match (old, read(&path)) {
                (None, Err(error)) if is_absent(&error) => {}
                (Some(old), Ok(bytes)) => {
                    let file = SourceFile::new(path, bytes, true);
                    if file.text != old.text {
                        let same =
                            old.text.iter().zip(&file.text).take_while(|(a, b)| a == b).count();
                        edits.push(Edit { file, same });
                    }
                }
                // A file has come or gone, so any include may now find another.
                _ => {
                    self.restart();
                    return true;
                }
            }
        }
        if !edits.is_empty() {
            self.note_what_to_recheck(&edits);
            self.go_back(&edits);
        }
        !edits.is_empty()
    }

    fn note_what_to_recheck(&mut self, edits: &[Edit]) {
        if self.has_caught_up() {
            self.chunks_to_recheck = 0;
        }
        let is_edited = |problem: &Problem| {
            let (path, _) = self.records.sources.path_and_line(problem.span);
            edits.iter().any(|edit| edit.file.path == path)
        };
        if let Some(last) = self.evaluator.problems_so_far().iter().rposition(is_edited) {
            let chunks = self.checkpoints.partition_point(|it| it.evaluation.problems <= last);
            self.chunks_to_recheck = self.chunks_to_recheck.max(chunks);
        }
    }

    /// To the last checkpoint that still holds, or else to the start.
    fn go_back(&mut self, edits: &[Edit]) {
        if self.has_much_idle_memory() {
            return self.restart();
        }
        while let Some(Checkpoint { reading, evaluation }) = self.checkpoints.pop() {
            let survives =
                |edit: &Edit| reading.survives(&self.records.sources, &edit.file, edit.same);
            if !edits.iter().all(survives) || !self.evaluator.can_roll_back(&evaluation) {
                continue;
            }
            for Edit { file, .. } in edits {
                self.records.sources.replace(file);
                if let Some(found) = self.preprocessor.search.found.get_mut(&file.path) {
                    *found = Some(file.clone());
                }
                if file.path == self.root.path {
                    self.root = file.clone();
                }
            }
            self.swap_state();
            self.preprocessor.roll_back(&reading);
            self.evaluator.roll_back(&evaluation);
            self.swap_state();
            self.records.refresh(false);
            self.outcome = None;
            return;
        }
        self.restart();
    }

    /// Tables keep their room when they are cut back, which after a runaway input is far too much.
    fn has_much_idle_memory(&self) -> bool {
        const LITTLE: usize = 64 << 20;
        self.is_done() && self.most_bytes_used > LITTLE + 2 * self.records.store.values.bytes_used()
    }

    fn restart(&mut self) {
        let chunks_to_recheck = self.chunks_to_recheck;
        *self = Session::new(&self.loader, &self.root.path, self.interrupt.clone());
        self.chunks_to_recheck = chunks_to_recheck;
    }

    /// Those made so far.
    pub fn records(&self) -> &Records {
        &self.records
    }

    fn problems(&self) -> &[Problem] {
        self.outcome.as_deref().unwrap_or(self.evaluator.problems_so_far())
    }

    /// How many [`diagnostics`](Self::diagnostics) there are, which is quicker to ask.
    pub fn diagnostic_count(&self) -> usize {
        self.problems().len()
    }

    /// Those found so far.
    pub fn diagnostics(&self) -> impl Iterator<Item = Diagnostic> {
        self.problems().iter().map(|problem| problem.clone().into_diagnostic(&self.records.sources))
    }

    /// The text that was evaluated, as [`decode`] gives it.
    pub fn text_of(&self, path: &Path) -> Option<String> {
        self.records.sources.text_of(path).map(as_string)
    }

    /// The files read so far, embedded ones too, each as often as it was included.
    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.records.sources.paths()
    }
}
