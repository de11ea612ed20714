//! What goes wrong, and where in the IR.

use std::fmt;

/// A byte offset into the IR.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Position(pub usize);

impl Position {
    pub fn error(self, message: impl Into<String>) -> Problem {
        Problem { position: self, message: message.into() }
    }
}

/// An error that has not yet been set against the text it is about.
#[derive(Clone, Debug)]
pub(crate) struct Problem {
    position: Position,
    message: String,
}

pub(crate) type Fallible<T> = Result<T, Problem>;

/// How many characters of a line are shown on either side of the error.
const CONTEXT: usize = 80;

impl Problem {
    pub fn locate(self, file: &str, text: &str) -> Error {
        let (before, after) = text.split_at_checked(self.position.0).unwrap_or((text, ""));
        let start = before.rsplit(['\n', '\r']).next().unwrap_or_default();
        let column = start.chars().count();
        let shown = |c: char| if c.is_control() { ' ' } else { c };
        let rest = after.chars().take_while(|c| !matches!(c, '\n' | '\r')).take(CONTEXT);
        let place = Place {
            file: file.to_owned(),
            line: before.matches('\n').count() + 1,
            column: column + 1,
            excerpt: start
                .chars()
                .skip(column.saturating_sub(CONTEXT))
                .chain(rest)
                .map(shown)
                .collect(),
        };
        Error { message: self.message, place: Some(Box::new(place)) }
    }
}

/// IR that cannot be read or compiled, or a target that does not exist.
///
/// `Display` and `Debug` both show the message with its place and the line it is about.
#[derive(Clone)]
pub struct Error {
    message: String,
    place: Option<Box<Place>>,
}

#[derive(Clone)]
struct Place {
    file: String,
    line: usize,
    column: usize,
    excerpt: String,
}

impl Error {
    pub(crate) fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), place: None }
    }

    /// What is wrong, without the place.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// The line and the column, both from 1, if the error is about a place in the IR.
    pub fn line_and_column(&self) -> Option<(usize, usize)> {
        self.place.as_ref().map(|place| (place.line, place.column))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(Place { file, line, column, excerpt }) = self.place.as_deref() else {
            return write!(f, "error: {}", self.message);
        };
        let indent = (column - 1).min(CONTEXT);
        write!(f, "{file}:{line}:{column}: error: {}\n{excerpt}\n{:indent$}^", self.message, "")
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Error {}
