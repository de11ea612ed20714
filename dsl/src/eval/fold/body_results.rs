//! What the bodies of `!foreach` and `!filter` lately gave. Most see the same few elements again and again.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use crate::store::ValueId;

/// Few enough to stay in the processor's cache.
const SLOTS: usize = 1 << 12;

/// A body, the name of its variable, and that variable's value.
type Key = [ValueId; 3];

#[derive(Default)]
pub(crate) struct BodyResults(Vec<(Key, ValueId)>);

impl BodyResults {
    #[inline]
    pub fn get(&self, key: Key) -> Option<ValueId> {
        self.0.get(slot_of(key)).filter(|(known, _)| *known == key).map(|(_, result)| *result)
    }

    #[inline]
    pub fn insert(&mut self, key: Key, result: ValueId) {
        // No key is all `?`, since a name is a string.
        if self.0.is_empty() {
            self.0.resize(SLOTS, Default::default());
        }
        self.0[slot_of(key)] = (key, result);
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }
}

#[inline]
fn slot_of([body, _, element]: Key) -> usize {
    FxBuildHasher.hash_one((body, element)) as usize % SLOTS
}
