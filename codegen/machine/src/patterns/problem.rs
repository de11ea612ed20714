//! What is wrong with a pattern, before it is known which def the pattern belongs to.

use std::fmt;

use tdgen_dsl::{ClassExpression, Diagnostic, Error, List, Record, Severity, Value};

/// Far above what LLVM's back ends need. The passes recurse, and fragments multiply.
pub(super) const MOST_DEPTH: usize = 64;
pub(super) const MOST_NODES: usize = 4096;
pub(super) const MOST_FORMS: usize = 4096;

/// The fields in which a pattern can be written, with what a note calls each.
pub(super) const WRITTEN_IN: [(&str, &str); 4] = [
    ("PatternToMatch", "pattern"),
    ("ResultInstrs", "result"),
    ("Pattern", "pattern"),
    ("Fragments", "fragment"),
];

#[derive(Clone, Debug)]
pub enum Problem {
    InPattern {
        message: String,
        notes: Vec<Diagnostic>,
        /// The text at fault, such as an operand's name, if that is known.
        culprit: Option<String>,
    },
    /// In a def that the pattern uses.
    Elsewhere(Error),
}

impl Problem {
    pub fn new(message: impl Into<String>) -> Problem {
        Problem::InPattern { message: message.into(), notes: Vec::new(), culprit: None }
    }

    /// A problem in the use of the operand `name`.
    pub fn of_name(name: &str, message: impl Into<String>) -> Problem {
        let culprit = Some(format!("${name}"));
        Problem::InPattern { message: message.into(), notes: Vec::new(), culprit }
    }

    pub fn too_large() -> Problem {
        Problem::new(format!(
            "a pattern can have at most {MOST_NODES} nodes, nested {MOST_DEPTH} deep"
        ))
    }

    pub fn too_many_forms() -> Problem {
        Problem::new(format!("a pattern can have at most {MOST_FORMS} alternatives and variants"))
    }

    pub fn with(mut self, note: Diagnostic) -> Problem {
        if let Problem::InPattern { notes, .. } = &mut self {
            notes.push(note);
        }
        self
    }

    pub fn with_note(self, message: impl Into<String>) -> Problem {
        self.with(Diagnostic::new(Severity::Note, message))
    }

    pub fn with_note_at(self, message: impl Into<String>, def: Record<'_>) -> Problem {
        self.with(Diagnostic::new(Severity::Note, message).at(def.location()))
    }

    pub fn with_help(self, message: impl Into<String>) -> Problem {
        self.with(Diagnostic::new(Severity::Help, message))
    }

    /// Suggests the nearest of `names` for the operand name `written`.
    pub fn suggesting<'n>(self, written: &str, names: impl Iterator<Item = &'n str>) -> Problem {
        match tdgen_dsl::closest_name(written, names) {
            Some(name) => self.with_help(format!("did you mean `${name}`?")),
            None => self,
        }
    }

    /// The message at `def`, with the chain of `defm` that made it and its pattern as expanded.
    pub fn in_def(self, def: Record<'_>, severity: Severity) -> Error {
        self.shown(def, |message| def.diagnostic(severity, message))
    }

    /// The message at `written`, which a class of `def` has.
    pub fn in_class(self, written: ClassExpression<'_>, def: Record<'_>) -> Error {
        self.shown(def, |message| written.diagnostic(Severity::Error, message))
    }

    /// The error that `locate` makes of the message, with the notes.
    pub fn into_error(self, locate: impl FnOnce(String) -> Error) -> Error {
        match self {
            Problem::Elsewhere(error) => error,
            Problem::InPattern { message, notes, .. } => {
                let error = locate(message);
                let Some(located) = error.diagnostics().first() else { return error };
                notes.into_iter().fold(located.clone(), Diagnostic::with_note).into()
            }
        }
    }

    fn shown(self, def: Record<'_>, locate: impl FnOnce(String) -> Diagnostic) -> Error {
        match self {
            Problem::Elsewhere(error) => error,
            Problem::InPattern { message, notes, .. } => {
                let notes = notes.into_iter().chain(as_written(def));
                notes.fold(locate(message), Diagnostic::with_note).into()
            }
        }
    }
}

impl From<Error> for Problem {
    fn from(error: Error) -> Problem {
        Problem::Elsewhere(error)
    }
}

/// Notes that show the dags of `def`.
pub(super) fn as_written(def: Record<'_>) -> impl Iterator<Item = Diagnostic> {
    WRITTEN_IN.into_iter().filter_map(move |(field, label)| {
        let value = def.field(field)?.value();
        let text = abridged(only_item(value).unwrap_or(value));
        Some(Diagnostic::new(Severity::Note, format!("the {label} is `{text}`")))
    })
}

/// The item of a list that has just one.
pub(super) fn only_item(value: Value<'_>) -> Option<Value<'_>> {
    let list = value.to::<List>()?;
    if list.len() == 1 { list.get(0) } else { None }
}

/// As much of `value` as a message has room for.
pub(super) fn abridged(value: impl fmt::Display) -> String {
    const MOST_BYTES: usize = 600;
    crate::blame::abridged(value, MOST_BYTES)
}

/// "1 operand", "2 operands".
pub(super) fn count_of(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
