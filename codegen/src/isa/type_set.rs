//! Sets of value types, as bits.

use std::ops::{BitAnd, BitOr, Sub};

const WORDS: usize = 6;

/// An index into [`ValueTypes`](super::ValueTypes).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Vt(pub(super) u16);

impl Vt {
    pub fn index(self) -> usize {
        self.0.into()
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct TypeSet([u64; WORDS]);

impl TypeSet {
    pub const CAPACITY: usize = WORDS * 64;
    pub const EMPTY: TypeSet = TypeSet([0; WORDS]);

    pub fn of(ty: Vt) -> TypeSet {
        [ty].into_iter().collect()
    }

    pub fn contains(&self, ty: Vt) -> bool {
        self.0[ty.index() / 64] >> (ty.index() % 64) & 1 == 1
    }

    pub fn meets(&self, other: &TypeSet) -> bool {
        !(*self & *other).is_empty()
    }

    pub fn is_empty(&self) -> bool {
        *self == TypeSet::EMPTY
    }

    pub fn len(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    pub fn only(&self) -> Option<Vt> {
        self.iter().next().filter(|_| self.len() == 1)
    }

    pub fn iter(&self) -> impl Iterator<Item = Vt> + use<> {
        let (mut words, mut at) = (self.0, 0);
        std::iter::from_fn(move || {
            while *words.get(at)? == 0 {
                at += 1;
            }
            let bit = words[at].trailing_zeros();
            words[at] &= words[at] - 1;
            Some(Vt((at * 64) as u16 + bit as u16))
        })
    }

    fn combine(self, other: TypeSet, combine: impl Fn(u64, u64) -> u64) -> TypeSet {
        TypeSet(std::array::from_fn(|at| combine(self.0[at], other.0[at])))
    }
}

impl FromIterator<Vt> for TypeSet {
    fn from_iter<I: IntoIterator<Item = Vt>>(types: I) -> Self {
        let mut set = TypeSet::EMPTY;
        types.into_iter().for_each(|ty| set.0[ty.index() / 64] |= 1 << (ty.index() % 64));
        set
    }
}

impl BitAnd for TypeSet {
    type Output = TypeSet;

    fn bitand(self, other: TypeSet) -> TypeSet {
        self.combine(other, |a, b| a & b)
    }
}

impl BitOr for TypeSet {
    type Output = TypeSet;

    fn bitor(self, other: TypeSet) -> TypeSet {
        self.combine(other, |a, b| a | b)
    }
}

impl Sub for TypeSet {
    type Output = TypeSet;

    fn sub(self, other: TypeSet) -> TypeSet {
        self.combine(other, |a, b| a & !b)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn works_across_words() {
        let set = |types: &[u16]| types.iter().copied().map(Vt).collect::<TypeSet>();
        let (a, b) = (set(&[0, 63, 64, 383]), set(&[64, 200]));
        assert_eq!(a.iter().map(Vt::index).collect::<Vec<_>>(), [0, 63, 64, 383]);
        assert_eq!(((a & b).only(), a.only()), (Some(Vt(64)), None));
        assert_eq!((a - b, (a | b).len()), (set(&[0, 63, 383]), 5));
    }
}
