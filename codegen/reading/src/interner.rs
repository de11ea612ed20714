//! Numbers distinct things in the order in which they first appear.
//!
//! It has a hash table of its own for the sake of build scripts. They compile a `HashMap` anew for
//! each type of item, and run it unoptimised, where a lookup takes several times as long.

use std::hash::{Hash, Hasher};

use rustc_hash::FxHasher;

#[derive(Debug)]
pub struct Interner<T> {
    /// Change it only once nothing more is added or looked up.
    pub items: Vec<T>,
    table: Table,
}

impl<T> Default for Interner<T> {
    fn default() -> Self {
        Interner { items: Vec::new(), table: Table::default() }
    }
}

impl<T: Eq + Hash> Interner<T> {
    pub fn add(&mut self, item: T) -> usize {
        let hash = hash_of(&item);
        if let Some(index) = self.table.find(hash, &|index| self.items[index] == item) {
            return index;
        }
        self.table.insert(hash, self.items.len());
        self.items.push(item);
        self.items.len() - 1
    }

    pub fn index_of(&self, item: &T) -> Option<usize> {
        self.table.find(hash_of(item), &|index| self.items[index] == *item)
    }
}

fn hash_of(item: &impl Hash) -> usize {
    let mut hasher = FxHasher::default();
    item.hash(&mut hasher);
    hasher.finish() as usize
}

/// Each entry is at its hash or in the first free slot after it. At most half the slots are taken,
/// and their number is a power of two.
#[derive(Debug, Default)]
struct Table {
    slots: Box<[Option<Entry>]>,
}

#[derive(Clone, Copy, Debug)]
struct Entry {
    hash: usize,
    index: usize,
}

impl Table {
    fn find(&self, hash: usize, is_wanted: &dyn Fn(usize) -> bool) -> Option<usize> {
        let mask = self.slots.len().checked_sub(1)?;
        let mut slot = hash & mask;
        while let Some(entry) = self.slots[slot] {
            if entry.hash == hash && is_wanted(entry.index) {
                return Some(entry.index);
            }
            slot = (slot + 1) & mask;
        }
        None
    }

    /// `index` is also the number of entries so far.
    fn insert(&mut self, hash: usize, index: usize) {
        if index * 2 >= self.slots.len() {
            let larger = vec![None; (self.slots.len() * 2).max(8)].into();
            for entry in std::mem::replace(&mut self.slots, larger).into_iter().flatten() {
                self.place(entry);
            }
        }
        self.place(Entry { hash, index });
    }

    fn place(&mut self, entry: Entry) {
        let mask = self.slots.len() - 1;
        let mut slot = entry.hash & mask;
        while self.slots[slot].is_some() {
            slot = (slot + 1) & mask;
        }
        self.slots[slot] = Some(entry);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Many of these share a hash.
    #[derive(PartialEq, Eq)]
    struct Colliding(usize);

    impl Hash for Colliding {
        fn hash<H: Hasher>(&self, hasher: &mut H) {
            (self.0 % 7).hash(hasher);
        }
    }

    #[test]
    fn keeps_its_numbers_as_it_grows() {
        let mut interner = Interner::default();
        for number in 0..300 {
            assert_eq!(interner.index_of(&Colliding(number)), None);
            assert_eq!(interner.add(Colliding(number)), number);
            assert_eq!(interner.add(Colliding(number / 2)), number / 2);
        }
        assert!((0..300).all(|number| interner.index_of(&Colliding(number)) == Some(number)));
    }
}
