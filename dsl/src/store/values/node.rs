//! One value as it is stored.

use super::{Habit, Symbol, ValueId};
use crate::hash_index::WordHash;
use crate::source::Span;
use crate::store::{Mask, RecordId, TypeId};
use crate::syntax::Operator;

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

impl Kind {
    /// Without a branch for each kind, which a derived hash has.
    #[inline(always)]
    pub(super) fn hash_with(self, ty: TypeId) -> WordHash {
        let (tag, detail) = match self {
            Kind::Variable(name) | Kind::FieldOf(name) => (1, name.0.index()),
            Kind::BitOf(number) | Kind::Fault(number) => (2, number as usize),
            Kind::Instance(class) => (3, class.index()),
            Kind::Operation(operator) => (4, operator as usize),
            Kind::TypeQuery(operator, asked) => (5, asked.index() << 8 | operator as usize),
            // Of the rest, only a `bits`, a list, a dag and the slices are ever looked up.
            _ => (0, 0),
        };
        WordHash::of((detail as u64) << 32 | (ty.index() as u64) << 3 | tag)
    }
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
    pub(in crate::store) facts: Facts,
    pub habit: Habit,
}

/// What is true of a value. Each of the first three is true of a list if it is true of all its elements.
#[derive(Clone, Copy)]
pub(in crate::store) struct Facts(u8);

impl Facts {
    pub const NO_FREE_VARIABLE: Facts = Facts(1);
    pub const CONCRETE: Facts = Facts(2);
    pub const COMPLETE: Facts = Facts(4);
    /// Of a string: an expression has used a field of that name.
    pub const NAMES_A_FIELD: Facts = Facts(8);
    const OF_A_LITERAL: Facts = Facts(7);

    #[inline(always)]
    pub fn has(self, fact: Facts) -> bool {
        self.0 & fact.0 != 0
    }

    #[inline(always)]
    pub fn keep_only(&mut self, others: Facts) {
        self.0 &= others.0;
    }

    #[inline(always)]
    pub fn set(&mut self, fact: Facts, holds: bool) {
        self.0 = if holds { self.0 | fact.0 } else { self.0 & !fact.0 };
    }
}

impl Node {
    pub(super) fn leaf(kind: Kind, ty: TypeId, start: u32, len: u32) -> Node {
        let mut facts = Facts::OF_A_LITERAL;
        facts.set(Facts::COMPLETE, !matches!(kind, Kind::Unset));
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
            facts,
            habit: Habit::NEW,
        }
    }

    #[inline(always)]
    pub fn has_free_variable(&self) -> bool {
        !self.facts.has(Facts::NO_FREE_VARIABLE)
    }

    /// Holds nothing but literals, defs and `?`.
    #[inline(always)]
    pub fn is_concrete(&self) -> bool {
        self.facts.has(Facts::CONCRETE)
    }

    /// Fit to be a default argument: holds no `?`, in the places where the language looks.
    #[inline(always)]
    pub fn is_complete(&self) -> bool {
        self.facts.has(Facts::COMPLETE)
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
