//! Sets of value types, as bits.

use std::ops::{BitAnd, BitOr, Sub};

const WORD_BITS: u16 = 128;

/// An index into [`ValueTypes`](super::ValueTypes).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Vt(pub(super) u16);

impl Vt {
    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// Type inference spends its time here, and a build script is not optimised. So there are named
/// words and no loop over them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct TypeSet {
    low: u128,
    middle: u128,
    high: u128,
}

impl TypeSet {
    pub const CAPACITY: usize = 3 * WORD_BITS as usize;
    pub const EMPTY: TypeSet = TypeSet { low: 0, middle: 0, high: 0 };

    pub fn of(ty: Vt) -> TypeSet {
        let bit = 1 << (ty.0 % WORD_BITS);
        match ty.0 / WORD_BITS {
            0 => TypeSet { low: bit, middle: 0, high: 0 },
            1 => TypeSet { low: 0, middle: bit, high: 0 },
            _ => TypeSet { low: 0, middle: 0, high: bit },
        }
    }

    pub fn contains(&self, ty: Vt) -> bool {
        let word = match ty.0 / WORD_BITS {
            0 => self.low,
            1 => self.middle,
            _ => self.high,
        };
        word >> (ty.0 % WORD_BITS) & 1 == 1
    }

    pub fn meets(&self, other: &TypeSet) -> bool {
        self.low & other.low != 0 || self.middle & other.middle != 0 || self.high & other.high != 0
    }

    pub fn is_empty(&self) -> bool {
        self.low | self.middle | self.high == 0
    }

    pub fn len(&self) -> usize {
        (self.low.count_ones() + self.middle.count_ones() + self.high.count_ones()) as usize
    }

    pub fn first(&self) -> Option<Vt> {
        let (start, word) = match *self {
            TypeSet::EMPTY => return None,
            TypeSet { low: 0, middle: 0, high } => (2 * WORD_BITS, high),
            TypeSet { low: 0, middle, .. } => (WORD_BITS, middle),
            TypeSet { low, .. } => (0, low),
        };
        Some(Vt(start + word.trailing_zeros() as u16))
    }

    pub fn only(&self) -> Option<Vt> {
        if self.len() == 1 { self.first() } else { None }
    }

    pub fn iter(&self) -> impl Iterator<Item = Vt> + use<> {
        let mut rest = *self;
        std::iter::from_fn(move || {
            let first = rest.first()?;
            rest = rest - TypeSet::of(first);
            Some(first)
        })
    }
}

impl FromIterator<Vt> for TypeSet {
    fn from_iter<I: IntoIterator<Item = Vt>>(types: I) -> Self {
        types.into_iter().fold(TypeSet::EMPTY, |set, ty| set | TypeSet::of(ty))
    }
}

impl BitAnd for TypeSet {
    type Output = TypeSet;

    fn bitand(self, other: TypeSet) -> TypeSet {
        TypeSet {
            low: self.low & other.low,
            middle: self.middle & other.middle,
            high: self.high & other.high,
        }
    }
}

impl BitOr for TypeSet {
    type Output = TypeSet;

    fn bitor(self, other: TypeSet) -> TypeSet {
        TypeSet {
            low: self.low | other.low,
            middle: self.middle | other.middle,
            high: self.high | other.high,
        }
    }
}

impl Sub for TypeSet {
    type Output = TypeSet;

    fn sub(self, other: TypeSet) -> TypeSet {
        TypeSet {
            low: self.low & !other.low,
            middle: self.middle & !other.middle,
            high: self.high & !other.high,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn works_across_words() {
        let set = |types: &[u16]| types.iter().copied().map(Vt).collect::<TypeSet>();
        let (a, b) = (set(&[0, 127, 128, 383]), set(&[128, 256]));
        assert_eq!(a.iter().map(Vt::index).collect::<Vec<_>>(), [0, 127, 128, 383]);
        assert_eq!(((a & b).only(), a.only()), (Some(Vt(128)), None));
        assert_eq!((a - b, (a | b).len()), (set(&[0, 127, 383]), 5));
    }
}
