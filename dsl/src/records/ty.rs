//! The type of a field or a value.

use std::fmt;

use super::{Record, Records, compare_by_id, debug_as_display};
use crate::collecting::Collect;
use crate::store::{TypeData, TypeId};

/// A TableGen type. `Display` spells it as the language does.
#[derive(Clone, Copy)]
pub struct Type<'a> {
    pub(crate) records: &'a Records,
    pub(crate) id: TypeId,
}

compare_by_id!(Type);
debug_as_display!(Type);

/// What a [`Type`] is.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum TypeKind<'a> {
    /// `bit`.
    Bit,
    /// `bits<n>`, with its width.
    Bits(usize),
    /// `int`.
    Int,
    /// `string`, or `code`, which is another name for it.
    String,
    /// `dag`.
    Dag,
    /// `list<T>`, with its element type.
    List(Type<'a>),
    /// A record that inherits from all these classes. A declared type has exactly one.
    Record(Vec<Record<'a>>),
}

impl<'a> Type<'a> {
    /// What the type is.
    pub fn kind(self) -> TypeKind<'a> {
        let records = self.records;
        match &records.store.types[self.id] {
            TypeData::Bit => TypeKind::Bit,
            TypeData::Bits(width) => TypeKind::Bits(*width),
            TypeData::Int => TypeKind::Int,
            TypeData::String => TypeKind::String,
            TypeData::Dag => TypeKind::Dag,
            TypeData::List(id) => TypeKind::List(Type { records, id: *id }),
            TypeData::Record(classes) => {
                TypeKind::Record(classes.iter().map(|&class| records.record(class)).collect_vec())
            }
            // `Value::ty` gives `None` for `?`, so no `Type` is ever made of this.
            TypeData::Untyped => TypeKind::Record(Vec::new()),
        }
    }
}

impl fmt::Display for Type<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.records.store.type_name(self.id))
    }
}
