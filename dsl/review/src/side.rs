//! The old and the new side, and things that there is one of for each.

use std::num::NonZero;
use std::ops::{Index, IndexMut};

use tdgen_dsl::{Record, parallel};
use tdgen_views::View;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Side {
    Old,
    New,
}

impl Side {
    pub const BOTH: [Side; 2] = [Side::Old, Side::New];

    pub fn name(self) -> &'static str {
        match self {
            Side::Old => "old",
            Side::New => "new",
        }
    }

    pub fn other(self) -> Side {
        match self {
            Side::Old => Side::New,
            Side::New => Side::Old,
        }
    }
}

/// One thing for each side.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Both<T> {
    pub old: T,
    pub new: T,
}

/// An old def, and the new def that is taken to be the same one.
pub(crate) type Pair<'a> = Both<Record<'a>>;

pub(crate) type Views<'a> = Both<View<'a>>;

impl<T> Both<T> {
    pub fn from_fn(mut make: impl FnMut(Side) -> T) -> Self {
        Both { old: make(Side::Old), new: make(Side::New) }
    }

    pub fn map<U>(self, mut convert: impl FnMut(T) -> U) -> Both<U> {
        Both { old: convert(self.old), new: convert(self.new) }
    }

    /// Like [`map`](Self::map), on two threads if it may.
    pub fn map_at_once<U: Send>(
        self,
        threads: NonZero<usize>,
        convert: impl Fn(T) -> U + Sync,
    ) -> Both<U>
    where
        T: Send,
    {
        let (old, new) = parallel::join(threads, || convert(self.old), || convert(self.new));
        Both { old, new }
    }

    pub fn as_ref(&self) -> Both<&T> {
        Both { old: &self.old, new: &self.new }
    }

    pub fn differ(&self) -> bool
    where
        T: PartialEq,
    {
        self.old != self.new
    }
}

impl<T> Index<Side> for Both<T> {
    type Output = T;

    fn index(&self, side: Side) -> &T {
        match side {
            Side::Old => &self.old,
            Side::New => &self.new,
        }
    }
}

impl<T> IndexMut<Side> for Both<T> {
    fn index_mut(&mut self, side: Side) -> &mut T {
        match side {
            Side::Old => &mut self.old,
            Side::New => &mut self.new,
        }
    }
}

/// The class at the top of the chain of first parents. Only defs with the same one are taken for
/// versions of one another, so that an instruction is never taken for a register.
pub(crate) fn root_class(def: Record<'_>) -> &str {
    let classes = std::iter::successors(def.parents().next(), |class| class.parents().next());
    classes.last().map_or("", Record::name)
}
