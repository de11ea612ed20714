//! Errors, warnings and notes, as data that outlives the sources they point into.

mod error;
mod excerpt;
mod location;
mod problem;
mod render;
mod suggest;

use std::fmt;

pub use error::{Error, ErrorKind};
pub use location::Location;
pub(crate) use problem::{Problem, Reach};
pub use suggest::closest_name;

/// How much a [`Diagnostic`] matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Severity {
    /// The input is wrong.
    Error,
    /// The input is legal, but probably not what was meant.
    Warning,
    /// The text of a `dump` statement, or a remark on another diagnostic.
    Note,
    /// A way to fix another diagnostic.
    Help,
}

/// As a diagnostic starts: `error`, `warning`, `note` or `help`.
impl fmt::Display for Severity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Severity::Error => "error",
            Severity::Warning => "warning",
            Severity::Note => "note",
            Severity::Help => "help",
        })
    }
}

/// One message about the input. `Display` shows it with its source excerpt.
#[derive(Clone, PartialEq, Eq)]
pub struct Diagnostic {
    severity: Severity,
    message: String,
    location: Option<Location>,
    notes: Vec<Diagnostic>,
}

impl Diagnostic {
    /// A diagnostic with no location yet.
    pub fn new(severity: Severity, message: impl Into<String>) -> Self {
        Diagnostic { severity, message: message.into(), location: None, notes: Vec::new() }
    }

    /// Points the diagnostic at `location`.
    #[must_use]
    pub fn at(mut self, location: Location) -> Self {
        self.location = Some(location);
        self
    }

    /// Adds a remark, shown below the message.
    #[must_use]
    pub fn with_note(mut self, note: Diagnostic) -> Self {
        self.notes.push(note);
        self
    }

    /// Makes a warning an error that says why it is one. Any other diagnostic stays as it is.
    pub(crate) fn denied(self) -> Self {
        match self.severity {
            Severity::Warning => Diagnostic { severity: Severity::Error, ..self }.with_note(
                Diagnostic::new(Severity::Note, "this is an error since warnings are denied"),
            ),
            _ => self,
        }
    }

    /// How much this matters.
    pub fn severity(&self) -> Severity {
        self.severity
    }

    /// The message alone, without location or notes.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// The text to change, if the message is about a place.
    pub fn location(&self) -> Option<&Location> {
        self.location.as_ref()
    }

    /// Remarks: how the record came to be, related places, and ways to fix it.
    pub fn notes(&self) -> &[Diagnostic] {
        &self.notes
    }

    /// The same text as `Display`, with terminal colours.
    pub fn to_colored_string(&self) -> String {
        render::render(self, true)
    }

    /// One line that editors can follow: the location, the severity, the message and any help.
    ///
    /// ```
    /// let error = tdgen_dsl::Loader::new().load_str("a.td", "class Lamp; def A : Lmap;").unwrap_err();
    /// let line = error.diagnostics()[0].to_short_string();
    /// assert_eq!(line, "a.td:1:21: error: unknown class `Lmap`; help: did you mean `Lamp`?");
    /// ```
    pub fn to_short_string(&self) -> String {
        render::render_short(self)
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&render::render(self, false))
    }
}

impl fmt::Debug for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
