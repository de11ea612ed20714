//! What is wrong with a pattern, before it is known which def the pattern belongs to.

use std::fmt;

use tdgen_dsl::{ClassExpression, Diagnostic, Error, Record, Severity};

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
pub(crate) enum Flaw {
    InPattern {
        message: String,
        notes: Vec<Diagnostic>,
        /// The text at fault, such as an operand's name, if that is known.
        culprit: Option<String>,
    },
    /// In a def that the pattern uses.
    Elsewhere(Error),
}

impl Flaw {
    pub fn new(message: impl Into<String>) -> Flaw {
        Flaw::InPattern { message: message.into(), notes: Vec::new(), culprit: None }
    }

    /// A flaw in the use of the operand `name`.
    pub fn of_name(name: &str, message: impl Into<String>) -> Flaw {
        let culprit = Some(format!("${name}"));
        Flaw::InPattern { message: message.into(), notes: Vec::new(), culprit }
    }

    pub fn too_large() -> Flaw {
        Flaw::new(format!(
            "a pattern can have at most {MOST_NODES} nodes, nested {MOST_DEPTH} deep"
        ))
    }

    pub fn too_many_forms() -> Flaw {
        Flaw::new(format!("a pattern can have at most {MOST_FORMS} alternatives and variants"))
    }

    pub fn with(mut self, note: Diagnostic) -> Flaw {
        if let Flaw::InPattern { notes, .. } = &mut self {
            notes.push(note);
        }
        self
    }

    pub fn with_note_at(self, message: impl Into<String>, def: Record<'_>) -> Flaw {
        self.with(Diagnostic::new(Severity::Note, message).at(def.location()))
    }

    pub fn with_help(self, message: impl Into<String>) -> Flaw {
        self.with(Diagnostic::new(Severity::Help, message))
    }

    /// Suggests the nearest of `names` for the operand name `written`.
    pub fn suggesting<'n>(self, written: &str, names: impl Iterator<Item = &'n str>) -> Flaw {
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

    fn shown(self, def: Record<'_>, locate: impl FnOnce(String) -> Diagnostic) -> Error {
        match self {
            Flaw::Elsewhere(error) => error,
            Flaw::InPattern { message, notes, .. } => {
                let notes = notes.into_iter().chain(as_written(def));
                notes.fold(locate(message), Diagnostic::with_note).into()
            }
        }
    }
}

impl From<Error> for Flaw {
    fn from(error: Error) -> Flaw {
        Flaw::Elsewhere(error)
    }
}

/// Notes that show the dags of `def`.
pub(super) fn as_written(def: Record<'_>) -> impl Iterator<Item = Diagnostic> {
    WRITTEN_IN.into_iter().filter_map(move |(field, label)| {
        let value = def.field(field)?.value();
        let only = value.to::<tdgen_dsl::List>().filter(|list| list.len() == 1);
        let text = abridged(only.and_then(|list| list.get(0)).unwrap_or(value));
        Some(Diagnostic::new(Severity::Note, format!("the {label} is `{text}`")))
    })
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
