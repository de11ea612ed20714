//! The ids that stand for values and for names.

use super::{END_OF_LITERALS, Node};
use crate::store::Mask;

/// The two low bits tell whether the value is open and whether it is concrete, so the many fields that
/// are already settled are skipped without a look at their nodes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct ValueId(pub(super) u32);

impl ValueId {
    pub const UNSET: ValueId = ValueId::concrete(0);
    pub const ZERO_BIT: ValueId = ValueId::concrete(1);
    pub const ONE_BIT: ValueId = ValueId::concrete(2);

    const OPEN: u32 = 1;
    const NOT_CONCRETE: u32 = 2;

    /// Of the node at `index`, if that is concrete and not open. No id of that index is lower.
    #[inline(always)]
    pub(super) const fn concrete(index: usize) -> ValueId {
        ValueId((index as u32) << 2)
    }

    #[inline(always)]
    pub(super) fn of(node: &Node, index: usize) -> ValueId {
        let open = if node.mask.overlaps(Mask::ALL) { ValueId::OPEN } else { 0 };
        let not_concrete = if node.is_concrete() { 0 } else { ValueId::NOT_CONCRETE };
        ValueId(ValueId::concrete(index).0 | open | not_concrete)
    }

    /// The index of the first open one of `values`, from `start` on.
    #[inline(always)]
    pub fn next_open(values: &[ValueId], start: usize) -> Option<usize> {
        ValueId::next_with(ValueId::OPEN, values, start)
    }

    /// As [`next_open`](Self::next_open).
    #[inline(always)]
    pub fn next_not_concrete(values: &[ValueId], start: usize) -> Option<usize> {
        ValueId::next_with(ValueId::NOT_CONCRETE, values, start)
    }

    /// Plain loops, since an iterator takes several calls for each value in an unoptimised build.
    #[inline]
    fn next_with(flag: u32, values: &[ValueId], start: usize) -> Option<usize> {
        let mut index = start;
        while index < values.len() {
            if values[index].0 & flag != 0 {
                return Some(index);
            }
            index += 1;
            while let [a, b, c, d, ..] = values[index..]
                && (a.0 | b.0 | c.0 | d.0) & flag == 0
            {
                index += 4;
            }
        }
        None
    }

    /// With no early exit, so that it is vectorised, and no iterator, which is slow unless optimised.
    #[inline]
    pub fn are_equal(first: &[ValueId], second: &[ValueId]) -> bool {
        if first.len() != second.len() {
            return false;
        }
        let (mut index, mut difference) = (0, 0);
        while index < first.len() {
            difference |= first[index].0 ^ second[index].0;
            index += 1;
        }
        difference == 0
    }

    pub fn bit(set: bool) -> ValueId {
        if set { ValueId::ONE_BIT } else { ValueId::ZERO_BIT }
    }

    /// Whether substitution could change the value.
    #[inline(always)]
    pub fn is_open(self) -> bool {
        self.0 & ValueId::OPEN != 0
    }

    /// As [`Node::is_concrete`].
    #[inline(always)]
    pub fn is_concrete(self) -> bool {
        self.0 & ValueId::NOT_CONCRETE == 0
    }

    /// True of `?`, the bits and small integers.
    #[inline(always)]
    pub fn is_literal(self) -> bool {
        self.index() < END_OF_LITERALS as usize
    }

    #[inline(always)]
    pub fn index(self) -> usize {
        (self.0 >> 2) as usize
    }
}

/// A name: a string value that is not marked as code.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Symbol(pub(super) ValueId);

impl Symbol {
    #[inline(always)]
    pub fn value(self) -> ValueId {
        self.0
    }
}
