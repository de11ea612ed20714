//! Where to report a mistake that a def may only have inherited: at the line to change.

use std::fmt::{self, Write};

use tdgen_dsl::{Error, Field, List, Record, Severity, Value, ValueKind};

/// An error in the value of `field`. A class is to blame if it wrote all of that.
pub fn misuse(field: Field<'_>, message: impl Into<String>) -> Error {
    misuse_of(field, None, message)
}

/// As [`misuse`], but a class that wrote just the text `culprit` is to blame too.
pub fn misuse_of(field: Field<'_>, culprit: Option<&str>, message: impl Into<String>) -> Error {
    let (value, message) = (field.value(), message.into());
    // An empty value is a default, which the def should have replaced.
    let is_empty = value.to() == Some("") || value.to::<List>().is_some_and(|list| list.is_empty());
    let has_mistake = |written| {
        written == value && !is_empty || culprit.is_some_and(|text| mentions(written, text))
    };
    in_class(field, has_mistake, &message).unwrap_or_else(|| {
        let note = format!("`{}` is set here", field.name());
        field.record().error(message).with_note_at(note, field.location())
    })
}

/// An error about `item`, which is in the list `field` of `def`.
pub fn error_in_list<'a>(def: Record<'a>, field: &str, item: Record<'a>, message: String) -> Error {
    let has_item = |value: Value<'a>| {
        value.to::<List>().is_some_and(|list| list.iter().any(|it| it.to() == Some(item)))
    };
    let inherited = def.field(field).and_then(|field| in_class(field, has_item, &message));
    inherited.unwrap_or_else(|| def.error(message))
}

/// An error about the shape of `field` in `def`. A class is to blame if it spells the value out,
/// even with template arguments in it.
pub fn error_in_field(def: Record<'_>, field: &str, message: String) -> Error {
    let is_written_out = |value: Value| match value.kind() {
        ValueKind::Unset | ValueKind::Variable(_) | ValueKind::Unresolved => false,
        ValueKind::List(list) => list.iter().any(|it| !matches!(it.kind(), ValueKind::Variable(_))),
        _ => true,
    };
    let inherited = def.field(field).and_then(|field| in_class(field, is_written_out, &message));
    inherited.unwrap_or_else(|| def.error(message))
}

/// An error at the last expression that a class wrote towards `field` and that `has_mistake`.
fn in_class<'a>(
    field: Field<'a>,
    has_mistake: impl Fn(Value<'a>) -> bool,
    message: &str,
) -> Option<Error> {
    let written = field.class_expressions().into_iter().rfind(|it| has_mistake(it.value()))?;
    Some(written.diagnostic(Severity::Error, message).into())
}

/// Whether `value`, as it is printed, has `text` and not just a longer name that starts so.
pub fn mentions(value: Value<'_>, text: &str) -> bool {
    let printed = abridged(value, 1 << 16);
    let continues = |next: char| next.is_ascii_alphanumeric() || next == '_';
    printed.match_indices(text).any(|(at, _)| !printed[at + text.len()..].starts_with(continues))
}

/// About the first `most_bytes` of `value`. A dag that shares its parts can be endless when written out.
pub fn abridged(value: impl fmt::Display, most_bytes: usize) -> String {
    struct Start(String, usize);
    impl Write for Start {
        fn write_str(&mut self, text: &str) -> fmt::Result {
            text.chars().try_for_each(|character| {
                self.0.push(character);
                if self.0.len() < self.1 { Ok(()) } else { Err(fmt::Error) }
            })
        }
    }
    let mut start = Start(String::new(), most_bytes);
    let is_whole = write!(start, "{value}").is_ok();
    start.0 + if is_whole { "" } else { "..." }
}
