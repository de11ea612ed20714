//! Where to report a mistake that a def may only have inherited: at the line to change.

use tdgen_dsl::{Error, List, Record, Value, ValueKind};

/// An error about `item`, which is in the list `field` of `def`.
pub(crate) fn error_in_list<'a>(
    def: Record<'a>,
    field: &str,
    item: Record<'a>,
    message: String,
) -> Error {
    let has_item = |value: Value<'a>| {
        value.to::<List>().is_some_and(|list| list.iter().any(|it| it.to() == Some(item)))
    };
    error_at(author(def, field, has_item), def, message)
}

/// An error about the value of `field` in `def`.
pub(crate) fn error_in_field(def: Record<'_>, field: &str, message: String) -> Error {
    error_at(author(def, field, is_written_out), def, message)
}

/// The first class of `def` whose `field` already `has_mistake`, or else `def`.
fn author<'a>(def: Record<'a>, field: &str, has_mistake: impl Fn(Value<'a>) -> bool) -> Record<'a> {
    let Some(own) = def.field(field) else { return def };
    let is_author = |class: &Record<'a>| {
        // Another position means that a later `let` replaced the class's value.
        class
            .field(field)
            .is_some_and(|it| it.position() == own.position() && has_mistake(it.value()))
    };
    def.superclasses().into_iter().find(is_author).unwrap_or(def)
}

/// Whether a class spells the value out, rather than passing an argument on.
fn is_written_out(value: Value) -> bool {
    match value.kind() {
        ValueKind::Unset | ValueKind::Variable(_) | ValueKind::Unresolved => false,
        ValueKind::List(list) => list.iter().any(|it| !matches!(it.kind(), ValueKind::Variable(_))),
        _ => true,
    }
}

fn error_at(author: Record<'_>, def: Record<'_>, message: String) -> Error {
    let error = author.error(message);
    if author.is_class() {
        return error.with_note_at("this def inherits it", def.location());
    }
    error
}
