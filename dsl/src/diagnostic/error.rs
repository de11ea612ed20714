//! The one error type of loading, reading and generating.

use std::fmt;
use std::path::PathBuf;

use super::{Diagnostic, Location, Severity};
use crate::collecting::Collect;

/// What kind of thing went wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The input breaks a rule of the language or of a backend.
    Invalid,
    /// The input needs more than one of the [`Limits`](crate::Limits) allows.
    Limit,
    /// A file could not be read or written.
    Io,
    /// A class, def or field that was asked for does not exist.
    Absent,
    /// A value that was asked for is `?`.
    Unset,
    /// A value is not of the type that was asked for.
    WrongType,
}

/// Why loading or a backend failed: one or more [`Diagnostic`]s.
///
/// `Debug` prints the same text as `Display`, so a build script can return it from `main`.
#[derive(Clone)]
pub struct Error(Box<Details>);

#[derive(Clone)]
struct Details {
    kind: ErrorKind,
    diagnostics: Vec<Diagnostic>,
    files: Vec<PathBuf>,
}

impl Error {
    /// An error that is about no place in the input.
    /// For one that is, see [`Record::error`](crate::Record::error).
    pub fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Error::from_parts(kind, vec![Diagnostic::new(Severity::Error, message)], Vec::new())
    }

    /// Fails with all the `diagnostics` if any is a warning. For the `tdgen` crate only.
    #[doc(hidden)]
    pub fn deny(diagnostics: &[Diagnostic]) -> Result<(), Error> {
        if diagnostics.iter().all(|diagnostic| diagnostic.severity != Severity::Warning) {
            return Ok(());
        }
        let denied = diagnostics.iter().cloned().map(Diagnostic::denied).collect_vec();
        Err(Error::from_parts(ErrorKind::Invalid, denied, Vec::new()))
    }

    pub(crate) fn from_parts(
        kind: ErrorKind,
        diagnostics: Vec<Diagnostic>,
        files: Vec<PathBuf>,
    ) -> Self {
        Error(Box::new(Details { kind, diagnostics, files }))
    }

    /// Adds a remark about another place, such as an earlier definition.
    #[must_use]
    pub fn with_note_at(self, message: impl Into<String>, location: Location) -> Self {
        self.with_remark(Diagnostic::new(Severity::Note, message).at(location))
    }

    /// Adds a way to fix the error.
    #[must_use]
    pub fn with_help(self, message: impl Into<String>) -> Self {
        self.with_remark(Diagnostic::new(Severity::Help, message))
    }

    /// This error's diagnostics, and then those of `later`, for a backend that goes on after the
    /// first. The kind stays this one's.
    #[must_use]
    pub fn and(mut self, later: Error) -> Error {
        self.0.diagnostics.extend(later.0.diagnostics);
        self.0.files.extend(later.0.files);
        self
    }

    fn with_remark(mut self, remark: Diagnostic) -> Self {
        if let Some(last) = self.0.diagnostics.last_mut() {
            last.notes.push(remark);
        }
        self
    }

    /// What kind of thing went wrong first.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// The errors, with any warnings and `dump` notes among them, in the order they arose.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.0.diagnostics
    }

    /// The files that a failed load had read. Editing one of them may fix the error.
    pub fn files(&self) -> &[PathBuf] {
        &self.0.files
    }
}

impl From<Diagnostic> for Error {
    fn from(diagnostic: Diagnostic) -> Self {
        Error::from_parts(ErrorKind::Invalid, vec![diagnostic], Vec::new())
    }
}

/// So that a backend can use `?` on its own reading and writing. An `Error` inside is taken out.
impl From<std::io::Error> for Error {
    fn from(error: std::io::Error) -> Self {
        error.downcast().unwrap_or_else(|error| Error::new(ErrorKind::Io, error.to_string()))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, diagnostic) in self.diagnostics().iter().enumerate() {
            write!(f, "{}{diagnostic}", if index == 0 { "" } else { "\n\n" })?;
        }
        Ok(())
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Rust prints "Error: " first, which would push the first line out of its column.
        write!(f, "\n{self}")
    }
}

impl std::error::Error for Error {}
