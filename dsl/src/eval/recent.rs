//! A cache of recent answers, small enough to stay in the processor's own. Each key has one slot, and
//! drives out whatever was there.

use crate::hash_index::WordHash;
use crate::store::ValueId;

const SLOTS: usize = 1 << 12;

type Key = [ValueId; 3];

#[derive(Default)]
pub(super) struct Recent(Vec<Option<(Key, ValueId)>>);

impl Recent {
    #[inline(always)]
    pub fn get(&self, key: Key) -> Option<ValueId> {
        if self.0.is_empty() {
            return None;
        }
        let (known, answer) = self.0.as_slice()[slot_of(key)]?;
        if ValueId::are_equal(&known, &key) { Some(answer) } else { None }
    }

    #[inline]
    pub fn insert(&mut self, key: Key, answer: ValueId) {
        if self.0.is_empty() {
            self.0.resize(SLOTS, None);
        }
        self.0[slot_of(key)] = Some((key, answer));
    }
}

#[inline(always)]
fn slot_of([first, second, third]: Key) -> usize {
    let two = (first.index() as u64) << 32 | second.index() as u64;
    WordHash::of(two).and(third.index() as u64).finish() as usize % SLOTS
}
