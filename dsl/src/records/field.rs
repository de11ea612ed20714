//! One field of a record, or one template argument of a class.

use std::fmt;

use super::{FromValue, Record, Type, Value, debug_as_display, utf8};
use crate::source::Span;
use crate::store::{FieldDecl, ValueId};
use crate::syntax::offset_in_literal;
use crate::{Error, ErrorKind, Location};

/// A field of a record, or a template argument of a class.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Field<'a> {
    pub(super) record: Record<'a>,
    pub(super) place: Place,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Place {
    Slot(usize),
    Parameter(usize),
}

impl<'a> Field<'a> {
    pub(super) fn parts(self) -> (FieldDecl, ValueId) {
        let store = &self.record.records.store;
        match self.place {
            Place::Slot(slot) => {
                (store.fields_of(self.record.id)[slot], self.record.data().values[slot])
            }
            Place::Parameter(index) => {
                let parameter = &store.parameters_of(self.record.id)[index];
                (
                    FieldDecl {
                        name: parameter.name,
                        ty: parameter.ty,
                        may_stay_unresolved: false,
                    },
                    parameter.default,
                )
            }
        }
    }

    /// The name, as written.
    pub fn name(self) -> &'a str {
        self.record.records.text(self.parts().0.name.value())
    }

    /// The declared type.
    pub fn ty(self) -> Type<'a> {
        Type { records: self.record.records, id: self.parts().0.ty }
    }

    /// The value. In a class it may still be an expression.
    pub fn value(self) -> Value<'a> {
        self.record.records.value(match self.place {
            Place::Slot(slot) => self.record.data().values[slot],
            Place::Parameter(_) => self.parts().1,
        })
    }

    /// The record that has this field.
    pub fn record(self) -> Record<'a> {
        self.record
    }

    /// Whether it was declared with the `field` keyword, which lets its value stay unresolved.
    pub fn has_field_keyword(self) -> bool {
        self.parts().0.may_stay_unresolved
    }

    /// The value as a `T`. Ask for an `Option<T>` to accept `?`.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Unset`] if the value is `?`, and [`ErrorKind::WrongType`] if it is no `T`.
    /// Also as for [`check_utf8`](Self::check_utf8).
    pub fn get<T: FromValue<'a>>(self) -> Result<T, Error> {
        self.check_utf8()?;
        let value = self.value();
        T::from_value(value).ok_or_else(|| {
            let (kind, found) = match value.is_unset() {
                true => (ErrorKind::Unset, "it is not set".to_owned()),
                false => (
                    ErrorKind::WrongType,
                    format!(
                        "it is `{}` of type `{}`",
                        value.records.store.describe(value.id),
                        self.ty()
                    ),
                ),
            };
            let message = format!(
                "the field `{}` of `{}` should be {}, but {found}",
                self.name(),
                self.record.name(),
                T::description()
            );
            self.error_of_kind(kind, message)
        })
    }

    /// Checks that every string and name in the value, at any depth, is UTF-8. Call it before
    /// taking [`value`](Self::value) apart; [`get`](Self::get) calls it itself.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Invalid`] if `!substr` has left a piece of a character in one.
    pub fn check_utf8(self) -> Result<(), Error> {
        let records = self.record.records;
        let Some(string) = records.broken_strings.within(self.value().id) else {
            return Ok(());
        };
        let message = format!(
            "the field `{}` of `{}` holds \"{}\", which is not UTF-8",
            self.name(),
            self.record.name(),
            utf8::spell(records.store.values.bytes(string))
        );
        Err(self.error(message).with_help(utf8::HELP))
    }

    /// The declaration or the `let` that last set it.
    pub fn location(self) -> Location {
        self.record.records.sources.locate(self.span())
    }

    /// As [`Origin::position`](crate::Origin::position).
    #[doc(hidden)]
    pub fn position(self) -> u32 {
        self.span().start
    }

    fn span(self) -> Span {
        let store = &self.record.records.store;
        match self.place {
            Place::Slot(_) => store.field_span(self.record.id, self.parts().0.name),
            Place::Parameter(index) => store.parameters_of(self.record.id)[index].span,
        }
    }

    /// An error at this field, with notes that show how its record came to be.
    /// If the field is `?`, the error is at the record.
    pub fn error(self, message: impl Into<String>) -> Error {
        self.error_of_kind(ErrorKind::Invalid, message.into())
    }

    /// An error at the byte `offset` of this field's string, such as a mistake in its code.
    /// If the line of that byte was pasted together, the error is at the record.
    pub fn error_in_text(self, offset: usize, message: impl Into<String>) -> Error {
        let (record, text) = (self.record, self.value().to::<&str>().unwrap_or_default());
        match self.span_in_text(text, offset) {
            Some(span) => {
                let location = record.records.sources.locate(span);
                record.error_at(ErrorKind::Invalid, location, message.into())
            }
            None => {
                let note = format!("`{}` is `{}`", self.name(), text.trim());
                record.error(message).with_note_at(note, self.location())
            }
        }
    }

    fn span_in_text(self, text: &str, offset: usize) -> Option<Span> {
        if text.trim().is_empty() {
            return None;
        }
        let (records, name) = (self.record.records, self.parts().0.name);
        let literal = records.store.literal_behind(self.record.id, name, text, offset)?;
        let source = records.sources.text_from(literal.position);
        Some(Span::token(literal.position + offset_in_literal(source, literal.offset)? as u32))
    }

    fn error_of_kind(self, kind: ErrorKind, message: String) -> Error {
        if !self.value().is_unset() {
            return self.record.error_at(kind, self.location(), message);
        }
        // The text to change is the record that gives no value, not the class that asks for one.
        let error = self.record.error_at(kind, self.record.location(), message);
        error.with_note_at(format!("`{}` is left unset here", self.name()), self.location())
    }
}

impl fmt::Display for Field<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {} = {}", self.ty(), self.name(), self.value())
    }
}

debug_as_display!(Field);
