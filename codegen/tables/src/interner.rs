//! Numbers distinct things in the order in which they first appear.

use std::hash::Hash;

use rustc_hash::FxHashMap;

#[derive(Debug)]
pub struct Interner<T> {
    pub items: Vec<T>,
    indexes: FxHashMap<T, usize>,
}

impl<T> Default for Interner<T> {
    fn default() -> Self {
        Interner { items: Vec::new(), indexes: FxHashMap::default() }
    }
}

impl<T: Clone + Eq + Hash> Interner<T> {
    pub fn add(&mut self, item: T) -> usize {
        *self.indexes.entry(item).or_insert_with_key(|item| {
            self.items.push(item.clone());
            self.items.len() - 1
        })
    }

    pub fn index_of(&self, item: &T) -> Option<usize> {
        self.indexes.get(item).copied()
    }
}
