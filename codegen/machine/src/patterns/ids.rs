//! The ids of the pattern compiler, and lists that only one kind of id can index.
//!
//! Instructions, registers and classes keep the plain indexes that [`crate::isa`] gives them.

use std::hash::Hash;
use std::marker::PhantomData;
use std::ops::{Index, IndexMut};

use tdgen_dsl::Record;

use crate::interner::Interner;

pub trait Id: Copy {
    fn new(index: usize) -> Self;
    fn index(self) -> usize;
}

macro_rules! ids {
    ($($(#[$doc:meta])* $name:ident;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(usize);

        impl Id for $name {
            fn new(index: usize) -> Self {
                $name(index)
            }

            #[inline(always)]
            fn index(self) -> usize {
                self.0
            }
        }
    )*};
}

ids! {
    /// A def of `SDNode`.
    NodeId;
    /// A def of `Intrinsic`, in the order in which LLVM numbers them.
    IntrinsicId;
    /// A def of `PatFrags`.
    FragmentId;
    /// A def of `ComplexPattern`.
    ComplexId;
    /// A set of types for each hardware mode.
    SetId;
    /// A type variable of one pattern. Each result of each node has one.
    Slot;
    /// One use of a fragment whose code takes the fragment's operands. They count from 1.
    ScopeId;
    /// One operand of one use of a fragment. It is unique within a pattern, or a fragment's body.
    ArgumentId;
    /// A form in one hardware mode. The lower are tried first.
    RuleId;
    /// The operand numbers that lead from the root of a pattern to one of its nodes.
    PathId;
    /// A question about the node at the end of one path.
    QueryId;
    /// The steps that make a rule's result.
    OutcomeId;
    /// Code that a selector calls.
    HookId;
    /// A variant of the generated `NodeKind`.
    KindId;
    /// A def of `CondCode`, in source order.
    CondCodeId;
    /// The address spaces that a fragment allows.
    AddressSpacesId;
}

/// The empty path, which is numbered first.
pub(crate) const ROOT: PathId = PathId(0);

/// Slots that follow one another, such as those of one node's results.
#[derive(Clone, Copy, Debug, Default)]
pub struct Slots {
    start: usize,
    count: usize,
}

impl Slots {
    pub fn new(first: Slot, count: usize) -> Self {
        Slots { start: first.0, count }
    }

    /// Only for slots that are known not to be empty, as those of an operand are.
    pub fn first(self) -> Slot {
        Slot(self.start)
    }

    pub fn get(self, position: usize) -> Option<Slot> {
        (position < self.count).then_some(Slot(self.start + position))
    }

    pub fn len(self) -> usize {
        self.count
    }

    pub fn is_empty(self) -> bool {
        self.count == 0
    }

    pub fn contains(self, slot: Slot) -> bool {
        (self.start..self.start + self.count).contains(&slot.0)
    }

    pub fn iter(self) -> impl Iterator<Item = Slot> {
        (self.start..self.start + self.count).map(Slot)
    }
}

/// A list with one item for each id. Indexing a box calls nothing, even in an unoptimised build.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct IdVec<I, T>(Box<[T]>, PhantomData<I>);

impl<I: Id, T> IdVec<I, T> {
    pub fn get(&self, id: I) -> Option<&T> {
        self.0.get(id.index())
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn iter(&self) -> std::slice::Iter<'_, T> {
        self.0.iter()
    }

    pub fn with_ids(&self) -> impl Iterator<Item = (I, &T)> {
        self.ids().zip(self.iter())
    }

    pub fn ids(&self) -> impl Iterator<Item = I> + use<I, T> {
        (0..self.0.len()).map(I::new)
    }
}

impl<I, T> From<Vec<T>> for IdVec<I, T> {
    fn from(items: Vec<T>) -> Self {
        IdVec(items.into(), PhantomData)
    }
}

impl<I, T> FromIterator<T> for IdVec<I, T> {
    fn from_iter<Items: IntoIterator<Item = T>>(items: Items) -> Self {
        Vec::from_iter(items).into()
    }
}

impl<I: Id, T> Index<I> for IdVec<I, T> {
    type Output = T;

    fn index(&self, id: I) -> &T {
        &self.0[id.index()]
    }
}

impl<I: Id, T> IndexMut<I> for IdVec<I, T> {
    fn index_mut(&mut self, id: I) -> &mut T {
        &mut self.0[id.index()]
    }
}

impl<T> Index<Slots> for IdVec<Slot, T> {
    type Output = [T];

    fn index(&self, slots: Slots) -> &[T] {
        &self.0[slots.start..slots.start + slots.count]
    }
}

/// Gives each distinct item an id, in the order in which they first appear.
pub struct IdSet<I, T>(Interner<T>, PhantomData<I>);

impl<I, T> Default for IdSet<I, T> {
    fn default() -> Self {
        IdSet(Interner::default(), PhantomData)
    }
}

impl<I: Id, T: Eq + Hash> IdSet<I, T> {
    pub fn add(&mut self, item: T) -> I {
        I::new(self.0.add(item))
    }

    pub fn id_of(&self, item: &T) -> Option<I> {
        self.0.index_of(item).map(I::new)
    }

    pub fn into_list(self) -> IdVec<I, T> {
        self.0.items.into()
    }
}

impl<I: Id, T> Index<I> for IdSet<I, T> {
    type Output = T;

    fn index(&self, id: I) -> &T {
        &self.0.items[id.index()]
    }
}

/// A value for some of the defs. It is read for every node of every pattern, so it hashes nothing.
pub(crate) struct DefMap<T> {
    /// By [`Record::sequence`]: one more than a position among the `values`, or 0.
    numbers: Vec<u32>,
    values: Vec<T>,
}

impl<T> Default for DefMap<T> {
    fn default() -> Self {
        DefMap { numbers: Vec::new(), values: Vec::new() }
    }
}

impl<T: Copy> DefMap<T> {
    pub fn insert(&mut self, def: Record<'_>, value: T) {
        if self.numbers.len() <= def.sequence() {
            self.numbers.resize(def.sequence() + 1, 0);
        }
        self.values.push(value);
        self.numbers[def.sequence()] = self.values.len() as u32;
    }

    pub fn get(&self, def: Record<'_>) -> Option<T> {
        match self.numbers.get(def.sequence()) {
            None | Some(0) => None,
            Some(&number) => Some(self.values[number as usize - 1]),
        }
    }
}
