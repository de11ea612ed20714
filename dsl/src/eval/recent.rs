//! A cache of recent answers, small enough to stay in the processor's own. Each key has one slot, and
//! drives out whatever was there.

use crate::hash_index::WordHash;
use crate::store::{TypeId, ValueId};

const SLOTS: usize = 1 << 12;

pub(super) trait Key: Copy {
    /// No two keys have the same.
    fn words(self) -> (u64, u32);
}

impl Key for [ValueId; 3] {
    #[inline(always)]
    fn words(self) -> (u64, u32) {
        ((self[0].index() as u64) << 32 | self[1].index() as u64, self[2].index() as u32)
    }
}

impl Key for [TypeId; 2] {
    #[inline(always)]
    fn words(self) -> (u64, u32) {
        (self[0].index() as u64, self[1].index() as u32)
    }
}

pub(super) struct Recent<K, V>(Vec<Option<(K, V)>>);

impl<K, V> Default for Recent<K, V> {
    fn default() -> Self {
        Recent(Vec::new())
    }
}

impl<K: Key, V: Copy> Recent<K, V> {
    #[inline(always)]
    pub fn get(&self, key: K) -> Option<V> {
        if self.0.is_empty() {
            return None;
        }
        let (known, answer) = self.0.as_slice()[slot_of(key)]?;
        let (found, wanted) = (known.words(), key.words());
        if found.0 == wanted.0 && found.1 == wanted.1 { Some(answer) } else { None }
    }

    #[inline]
    pub fn insert(&mut self, key: K, answer: V) {
        if self.0.is_empty() {
            self.0.resize(SLOTS, None);
        }
        self.0[slot_of(key)] = Some((key, answer));
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }
}

#[inline(always)]
fn slot_of(key: impl Key) -> usize {
    let (first, second) = key.words();
    WordHash::of(first).and(second as u64).finish() as usize % SLOTS
}
