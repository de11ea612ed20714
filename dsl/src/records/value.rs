//! One value.

use std::fmt;

use super::{Bits, Dag, FromValue, List, Record, Records, Type, compare_by_id, debug_as_display};
use crate::store::{Kind, TypeId, ValueId};

/// A value. `Display` shows it as a dump does.
///
/// Comparing and hashing take constant time. Two values are equal if they have the same content and
/// the same type.
#[derive(Clone, Copy)]
pub struct Value<'a> {
    pub(crate) records: &'a Records,
    pub(crate) id: ValueId,
}

compare_by_id!(Value);
debug_as_display!(Value);

/// What a [`Value`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ValueKind<'a> {
    /// `?`.
    Unset,
    /// A `bit`.
    Bit(bool),
    /// An `int`.
    Int(i64),
    /// A string. Where `!substr` has cut a character in two, U+FFFD stands for the piece;
    /// [`Field::get`](super::Field::get) gives an error instead.
    String(&'a str),
    /// A string that was written between `[{` and `}]`.
    Code(&'a str),
    /// A `bits<n>`, whose bits need not all be known.
    Bits(Bits<'a>),
    /// A list.
    List(List<'a>),
    /// A dag.
    Dag(Dag<'a>),
    /// A def.
    Def(Record<'a>),
    /// The name of a field that is `?`, or in a class of any field or template argument.
    Variable(&'a str),
    /// Any other expression that is not worked out: in a class, or in a field declared with `field`.
    Unresolved,
}

impl<'a> Value<'a> {
    /// What the value is.
    pub fn kind(self) -> ValueKind<'a> {
        let (records, values) = (self.records, &self.records.store.values);
        match values[self.id].kind {
            Kind::Unset => ValueKind::Unset,
            Kind::Bit(set) => ValueKind::Bit(set),
            Kind::Int => ValueKind::Int(values.as_int(self.id).unwrap_or_default()),
            Kind::String => ValueKind::String(records.text(self.id)),
            Kind::Code => ValueKind::Code(records.text(self.id)),
            Kind::Bits => ValueKind::Bits(Bits(self)),
            Kind::List => ValueKind::List(List(self)),
            Kind::Dag => ValueKind::Dag(Dag(self)),
            Kind::Def(def) => ValueKind::Def(records.record(def)),
            Kind::Variable(name) => ValueKind::Variable(records.text(name.value())),
            _ => ValueKind::Unresolved,
        }
    }

    /// The value as a `T`, if it is one.
    ///
    /// ```
    /// let records = tdgen_dsl::Loader::new().load_str("a.td", "defvar mask = 0b0110;")?;
    /// let mask = records.global("mask").unwrap();
    /// assert_eq!(mask.to::<u8>(), Some(6));
    /// assert_eq!(mask.to::<&str>(), None);
    /// # Ok::<(), tdgen_dsl::Error>(())
    /// ```
    pub fn to<T: FromValue<'a>>(self) -> Option<T> {
        T::from_value(self)
    }

    /// Whether this is `?`, or bits that are all `?`, which is how a `bits` field holds it.
    pub fn is_unset(self) -> bool {
        let bits = self.records.store.values.operands_if(Kind::Bits, self.id);
        self.id == ValueId::UNSET
            || bits.is_some_and(|bits| {
                !bits.is_empty() && bits.iter().all(|&bit| bit == ValueId::UNSET)
            })
    }

    /// The value's own type, which may be narrower than its field's. `?` has none.
    pub fn ty(self) -> Option<Type<'a>> {
        let id = self.records.store.values[self.id].ty;
        (id != TypeId::UNTYPED).then_some(Type { records: self.records, id })
    }

    pub(super) fn operands(self) -> &'a [ValueId] {
        self.records.store.values.operands(self.id)
    }
}

impl fmt::Display for Value<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.records.store.format(f, |printer| printer.value(self.id))
    }
}
