//! Loading: runs the parser and the evaluator side by side.

use std::fs::File;
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::sync::{Arc, mpsc};
use std::{fmt, io, thread};

use crate::eval::{Evaluator, Outcome};
use crate::source::{FileReader, IncludeSearch, SourceFile, SourceMap};
use crate::syntax::ast::Tree;
use crate::syntax::{self, Piece, Preprocessor};
use crate::{Diagnostic, Error, ErrorKind, Limits, Records, Severity, memory};

/// Expands TableGen text into [`Records`].
///
/// An `include` is looked for in the working folder, in each [`include_dir`](Self::include_dir),
/// beside the file that includes it, and last among the [`embed`](Self::embed)ded files. A file in
/// the working folder that hides another beside the includer is an error, unless `.` is an include
/// folder.
///
/// ```
/// let records = tdgen_dsl::Loader::new()
///     .define("WIDE")
///     .embed("width.td", "#ifdef WIDE\ndefvar Width = 64;\n#endif")
///     .load_str("main.td", r#"include "width.td" def Word { int Bits = Width; }"#)?;
/// assert_eq!(records.require_def("Word")?.get::<i64>("Bits")?, 64);
/// # Ok::<(), tdgen_dsl::Error>(())
/// ```
#[derive(Clone)]
pub struct Loader {
    include_dirs: Vec<PathBuf>,
    working_folder_last: bool,
    macros: Vec<String>,
    embedded: Vec<(String, Arc<str>)>,
    /// `None` for the disk.
    read: Option<Arc<FileReader>>,
    pub(crate) limits: Limits,
    warn_on_unused_template_args: bool,
    deny_warnings: bool,
    subject_to_explain: Option<String>,
    pub(crate) threads: NonZero<usize>,
}

impl Default for Loader {
    fn default() -> Self {
        Loader {
            include_dirs: Vec::new(),
            working_folder_last: false,
            macros: Vec::new(),
            embedded: Vec::new(),
            read: None,
            limits: Limits::default(),
            warn_on_unused_template_args: true,
            deny_warnings: false,
            subject_to_explain: None,
            threads: thread::available_parallelism().unwrap_or(NonZero::<usize>::MIN),
        }
    }
}

impl Loader {
    /// A loader with no include folders and no macros.
    pub fn new() -> Self {
        Loader::default()
    }

    /// Adds a folder to look for includes in, as `-I` does.
    #[must_use]
    pub fn include_dir(mut self, folder: impl AsRef<Path>) -> Self {
        self.include_dirs.push(folder.as_ref().to_owned());
        self
    }

    /// Looks in the working folder after the others. For the `tdgen` command only.
    #[doc(hidden)]
    #[must_use]
    pub fn working_folder_last(mut self, last: bool) -> Self {
        self.working_folder_last = last;
        self
    }

    /// Defines a macro for `#ifdef`, as `-D` does.
    #[must_use]
    pub fn define(mut self, name: impl Into<String>) -> Self {
        self.macros.push(name.into());
        self
    }

    /// Offers `text` to `include "name"` wherever no file of that name is found.
    #[must_use]
    pub fn embed(mut self, name: impl Into<String>, text: impl Into<Arc<str>>) -> Self {
        self.embedded.push((name.into(), text.into()));
        self
    }

    /// Reads every file through `read` instead of from disk: from an editor's buffers, say.
    /// For a file that does not exist it must give [`io::ErrorKind::NotFound`].
    #[must_use]
    pub fn read_with(
        mut self,
        read: impl Fn(&Path) -> io::Result<Vec<u8>> + Send + Sync + 'static,
    ) -> Self {
        self.read = Some(Arc::new(read));
        self
    }

    /// Replaces the default [`Limits`].
    #[must_use]
    pub fn limits(mut self, limits: Limits) -> Self {
        self.limits = limits;
        self
    }

    /// Whether an unused template argument gets a warning. By default it does.
    #[must_use]
    pub fn warn_on_unused_template_args(mut self, warn: bool) -> Self {
        self.warn_on_unused_template_args = warn;
        self
    }

    /// Whether a warning is an error. By default it is not.
    ///
    /// ```
    /// let loader = tdgen_dsl::Loader::new().deny_warnings(true);
    /// assert!(loader.load_str("a.td", "class Lamp<int unused>;").is_err());
    /// ```
    #[must_use]
    pub fn deny_warnings(mut self, deny: bool) -> Self {
        self.deny_warnings = deny;
        self
    }

    /// The most threads that work at once, in loading and in dumps and generators of the records.
    /// By default it is the number of processors. No output depends on it.
    #[must_use]
    pub fn threads(mut self, threads: NonZero<usize>) -> Self {
        self.threads = threads;
        self
    }

    /// Also finds out how a record came to be, for [`Records::explanation`]. With `RECORD.FIELD` as
    /// the `subject`, that includes each declaration and `let` of the field.
    ///
    /// ```
    /// let text = "class Lamp<int watts> { int Watts = watts; } def Desk : Lamp<6>;";
    /// let records = tdgen_dsl::Loader::new().explain("Desk.Watts").load_str("a.td", text)?;
    /// assert!(records.explanation()?.to_string().contains("watts = 6"));
    /// # Ok::<(), tdgen_dsl::Error>(())
    /// ```
    #[must_use]
    pub fn explain(mut self, subject: impl Into<String>) -> Self {
        self.subject_to_explain = Some(subject.into());
        self
    }

    /// Expands a file.
    ///
    /// # Errors
    ///
    /// If a file cannot be read, or the text is not valid TableGen.
    pub fn load_file(&self, path: impl AsRef<Path>) -> Result<Records, Error> {
        let path = path.as_ref();
        let bytes = self.reader()(path).map_err(|error| {
            let diagnostic = Diagnostic::new(
                Severity::Error,
                format!("cannot read `{}`: {error}", path.display()),
            );
            Error::from_parts(ErrorKind::Io, vec![diagnostic], vec![path.to_owned()])
        })?;
        self.load(SourceFile::new(path.to_owned(), bytes, true))
    }

    /// Expands text from memory. `name` stands for its file in locations.
    ///
    /// # Errors
    ///
    /// As for [`load_file`](Self::load_file).
    pub fn load_str(&self, name: impl AsRef<Path>, text: &str) -> Result<Records, Error> {
        self.load_bytes(name, text)
    }

    /// Like [`load_str`](Self::load_str), for the bytes of a file that are not decoded yet.
    ///
    /// # Errors
    ///
    /// As for [`load_file`](Self::load_file).
    pub fn load_bytes(
        &self,
        name: impl AsRef<Path>,
        bytes: impl Into<Vec<u8>>,
    ) -> Result<Records, Error> {
        self.load(SourceFile::new(name.as_ref().to_owned(), bytes.into(), false))
    }

    pub(crate) fn reader(&self) -> Arc<FileReader> {
        let limits = self.limits;
        self.read.clone().unwrap_or_else(|| {
            Arc::new(move |path: &Path| {
                let file = File::open(path)?;
                limits.read_source(&file, file.metadata()?.len())
            })
        })
    }

    fn load(&self, root: Arc<SourceFile>) -> Result<Records, Error> {
        if let Some(name) = self.macros.iter().find(|name| !syntax::is_macro_name(name.as_bytes()))
        {
            let error = Error::new(ErrorKind::Invalid, format!("`{name}` is not a macro name"));
            return Err(error.with_help(
                "a macro has no value: it is letters, digits and `_`, with no digit first",
            ));
        }
        let mut fitted = Loader {
            limits: self.limits.fitted_to_memory(),
            threads: memory::threads_that_fit(self.threads),
            ..self.clone()
        };
        let (sources, Outcome { store, mut problems, has_broken_strings, retraced }) =
            fitted.parse_and_evaluate(&root)?;
        if fitted.limits != self.limits
            && let Some(problem) = problems.pop_if(|problem| problem.kind == ErrorKind::Limit)
        {
            let Limits { nesting, recursion, .. } = fitted.limits;
            problems.push(*Box::new(problem).note(format!(
                "for lack of memory, `nesting` was held to {nesting} and `recursion` to {recursion}"
            )));
        }
        let first_error = problems.iter().find(|problem| problem.severity == Severity::Error);
        let kind = first_error.map_or(ErrorKind::Invalid, |problem| problem.kind);
        let mut diagnostics = Vec::new();
        for problem in problems {
            let diagnostic = problem.into_diagnostic(&sources);
            diagnostics.push(if self.deny_warnings { diagnostic.denied() } else { diagnostic });
        }
        if diagnostics.iter().any(|diagnostic| diagnostic.severity() == Severity::Error) {
            return Err(Error::from_parts(kind, diagnostics, sources.paths_on_disk()));
        }
        let mut records = Records::new(
            store,
            sources,
            diagnostics,
            has_broken_strings,
            self.limits.printed_length,
            fitted.threads,
        );
        records.explained = self.subject_to_explain.clone().map(|subject| (subject, retraced));
        Ok(records)
    }

    /// Parsing and evaluating both recurse, so they need stacks that fit the limits. If there are
    /// none to be had, this lowers the limits to fit the caller's.
    fn parse_and_evaluate(&mut self, root: &Arc<SourceFile>) -> io::Result<(SourceMap, Outcome)> {
        if self.threads.get() > 1
            && let Ok(loaded) = self.side_by_side(root)
        {
            return Ok(loaded);
        }
        let on_own_stack = || memory::with_stack(self.limits.stack_size(), || self.in_turns(root));
        if memory::CAN_SWITCH_STACKS {
            return on_own_stack();
        }
        if memory::has_room_for_threads()
            && let Ok(loaded) = on_own_stack()
        {
            return Ok(loaded);
        }
        self.limits = self.limits.fitted_to_ordinary_stack();
        Ok(self.in_turns(root))
    }

    /// Parses a piece, evaluates it, and so on, all on this thread.
    fn in_turns(&self, root: &Arc<SourceFile>) -> (SourceMap, Outcome) {
        self.parse(root, |pieces| self.evaluate(pieces, &mut drop))
    }

    /// Parses on one thread and evaluates on another. Fails if either cannot start.
    fn side_by_side(&self, root: &Arc<SourceFile>) -> io::Result<(SourceMap, Outcome)> {
        /// Enough for the parser to stay ahead. Each takes about 200 KB.
        const PIECES_AHEAD: usize = 24;
        let (sender, receiver) = mpsc::sync_channel(PIECES_AHEAD);
        // The parser has time to spare, and frees its own memory faster.
        let (returner, returned) = mpsc::channel();
        let deliver = move |pieces: &mut dyn Iterator<Item = Piece>| {
            for piece in pieces {
                if sender.send(piece).is_err() {
                    break;
                }
                returned.try_iter().for_each(drop);
            }
            drop(sender);
            returned.into_iter().for_each(drop);
        };
        let evaluate = move || {
            let mut give_back = |tree| drop(returner.send(Piece::Tree(tree)));
            self.evaluate(&mut receiver.into_iter(), &mut give_back)
        };
        let stack_size = self.limits.stack_size();
        let parse = || self.parse(root, deliver).0;
        let (sources, outcome) =
            memory::join(stack_size, parse, || memory::here_with_stack(stack_size, evaluate))?;
        Ok((sources, outcome?))
    }

    fn parse<T>(
        &self,
        root: &Arc<SourceFile>,
        consume: impl FnOnce(&mut dyn Iterator<Item = Piece>) -> T,
    ) -> (SourceMap, T) {
        let mut preprocessor = self.preprocessor();
        let result = match preprocessor.open(root.clone(), None) {
            Ok(()) => consume(&mut syntax::pieces(&mut preprocessor)),
            Err(problem) => consume(&mut [Piece::fatal(problem)].into_iter()),
        };
        (preprocessor.into_sources(), result)
    }

    fn evaluate(
        &self,
        pieces: &mut dyn Iterator<Item = Piece>,
        discard: &mut dyn FnMut(Tree),
    ) -> Outcome {
        self.evaluator().run(pieces, discard, self.subject_to_explain.as_deref())
    }

    pub(crate) fn preprocessor(&self) -> Preprocessor {
        let mut search = IncludeSearch::new(&self.include_dirs, &self.embedded, self.reader());
        search.working_folder_last = self.working_folder_last;
        Preprocessor::new(search, &self.macros, self.limits)
    }

    pub(crate) fn evaluator(&self) -> Evaluator {
        Evaluator::new(self.limits, self.warn_on_unused_template_args)
    }
}

impl fmt::Debug for Loader {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Loader")
            .field("include_dirs", &self.include_dirs)
            .field("macros", &self.macros)
            .field("limits", &self.limits)
            .finish_non_exhaustive()
    }
}
