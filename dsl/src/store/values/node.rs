//! One value as it is stored, and the ids that stand for it.

use super::END_OF_LITERALS;
use crate::source::Span;
use crate::store::{Mask, RecordId, TypeId};
use crate::syntax::Operator;

/// The low bit tells whether substitution could change the value, so the many fields that are
/// already settled are skipped without a look at their nodes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct ValueId(pub(super) u32);

impl ValueId {
    pub const UNSET: ValueId = ValueId(0);
    pub const ZERO_BIT: ValueId = ValueId(2);
    pub const ONE_BIT: ValueId = ValueId(4);

    pub fn bit(set: bool) -> ValueId {
        if set { ValueId::ONE_BIT } else { ValueId::ZERO_BIT }
    }

    #[inline(always)]
    pub fn is_open(self) -> bool {
        self.0 & 1 != 0
    }

    /// True of `?`, the bits and small integers. Cheaper than asking the node whether it is concrete.
    #[inline(always)]
    pub fn is_literal(self) -> bool {
        self.index() < END_OF_LITERALS as usize
    }

    #[inline(always)]
    pub fn index(self) -> usize {
        (self.0 >> 1) as usize
    }
}

/// A name: a string value that is not marked as code.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Symbol(pub(super) ValueId);

impl Symbol {
    pub fn value(self) -> ValueId {
        self.0
    }
}

/// What a value is. The comments list the operands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Kind {
    Unset,
    Bit(bool),
    Int,
    String,
    Code,
    Def(RecordId),
    /// The bits, least significant first.
    Bits,
    /// The elements.
    List,
    /// The operator and each argument, each followed by its label or `?`.
    Dag,
    /// A field, a template parameter or a loop variable.
    Variable(Symbol),
    /// The name of an anonymous def, which gets a new number if a multiclass repeats the def.
    AnonymousName(u32),
    /// The value that this is one bit of.
    BitOf(u32),
    /// The record that this is a field of.
    FieldOf(Symbol),
    /// For each argument of the class, its position or its name, and then its value.
    Instance(RecordId),
    /// The list and the index.
    Element,
    /// The list and a list of indexes.
    Slice,
    /// The two ends of `a...b` in a slice.
    Interval,
    /// As written. An operator that takes any number of operands is split into pairs.
    Operation(Operator),
    /// An operator that asks about a type: its one operand. With `Cast`, it is the chosen arm of a
    /// `!cond` of type `int`, whose bits are not all known and so are no number yet.
    TypeQuery(Operator, TypeId),
    /// An error in an arm of a `!cond`, which counts only if that arm is taken.
    Fault(u32),
}

/// What the latest substitution made of a node. None reaches a string, so there it holds the def of
/// that name instead: its record, and its value.
#[derive(Clone, Copy, Default)]
pub(crate) struct Memo {
    pub epoch: u32,
    pub result: ValueId,
}

#[derive(Clone, Copy)]
pub(crate) struct Node {
    pub kind: Kind,
    pub ty: TypeId,
    /// Where the operands or the text lie, or the two halves of an integer.
    pub(super) start: u32,
    pub(super) len: u32,
    pub mask: Mask,
    pub memo: Memo,
    /// Where an expression like this one was written. It is no part of the value's identity.
    pub(super) site: u32,
    /// The first value that was made with this as its newest operand, or `?`. Most values are used only
    /// once and soon, so finding those here spares the index most of its size and its cache misses.
    pub(super) first_user: ValueId,
    /// Some bits of the hash of that one.
    pub(super) first_user_tag: u8,
    pub has_free_variable: bool,
    /// Holds nothing but literals, defs and `?`.
    pub is_concrete: bool,
    /// Fit to be a default argument: holds no `?`, in the places where the language looks.
    pub is_complete: bool,
}

impl Node {
    pub(super) fn leaf(kind: Kind, ty: TypeId, start: u32, len: u32) -> Node {
        let is_complete = kind != Kind::Unset;
        Node {
            kind,
            ty,
            start,
            len,
            mask: Mask::NONE,
            memo: Memo::default(),
            site: 0,
            first_user: ValueId::UNSET,
            first_user_tag: 0,
            has_free_variable: false,
            is_concrete: true,
            is_complete,
        }
    }

    #[inline(always)]
    pub(super) fn range(&self) -> std::ops::Range<usize> {
        self.start as usize..self.start as usize + self.len as usize
    }

    #[inline]
    pub(super) fn int(&self) -> i64 {
        (u64::from(self.len) << 32 | u64::from(self.start)).cast_signed()
    }

    /// How much there is to read in the value itself: its operands, or its text in words of 8 bytes.
    #[inline]
    pub fn extent(&self) -> usize {
        match self.kind {
            Kind::Int => 0,
            Kind::String | Kind::Code => self.len as usize / 8,
            _ => self.len as usize,
        }
    }

    /// Of a value that is not a number or a string.
    #[inline(always)]
    pub fn operand_count(&self) -> usize {
        self.len as usize
    }

    /// Whether bit 0 of the value is spelt as the value itself, and not as `value{0}`.
    #[inline]
    pub fn is_its_own_bit(&self) -> bool {
        matches!(self.ty, TypeId::BIT | TypeId::UNTYPED) && !self.is_cond_or_foldl()
    }

    #[inline]
    pub fn is_cond_or_foldl(&self) -> bool {
        matches!(self.kind, Kind::Operation(Operator::Cond | Operator::Foldl))
    }

    #[inline(always)]
    pub fn site(&self) -> Span {
        Span::token(self.site)
    }
}
