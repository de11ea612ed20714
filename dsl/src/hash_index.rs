//! The hash table behind the interning of values and texts.
//!
//! A slot holds an id beside its hash, so neither a missed probe nor growing touches the values
//! themselves. With millions of values, those cache misses are most of a general table's cost.

/// A hash of ids or of a text. Unlike a `Hasher`, it makes no calls in the unoptimised build that a build script gets.
#[derive(Clone, Copy)]
pub(crate) struct WordHash(u64);

impl WordHash {
    #[inline(always)]
    pub fn of(word: u64) -> WordHash {
        WordHash(1).and(word)
    }

    #[inline(always)]
    pub fn and(self, word: u64) -> WordHash {
        const MULTIPLIER: u64 = 0x9E37_79B9_7F4A_7C15;
        WordHash((self.0.rotate_left(26) ^ word).wrapping_mul(MULTIPLIER))
    }

    #[inline]
    pub fn of_text(text: &[u8]) -> WordHash {
        let (mut hash, mut rest) = (WordHash(text.len() as u64), text);
        if let [.., a, b, c, d, e, f, g, h] = *text {
            // The last word overlaps the one before it, which spares a loop over single bytes.
            hash = hash.and(u64::from_le_bytes([a, b, c, d, e, f, g, h]));
            while let [a, b, c, d, e, f, g, h, _, ..] = *rest {
                hash = hash.and(u64::from_le_bytes([a, b, c, d, e, f, g, h]));
                rest = &rest[8..];
            }
            return hash;
        }
        let mut word = 0;
        while let [byte, later @ ..] = rest {
            (word, rest) = (word << 8 | *byte as u64, later);
        }
        hash.and(word << 8)
    }

    /// The high bits of a product are the best mixed, and a table takes the low ones.
    #[inline(always)]
    pub fn finish(self) -> u64 {
        self.0.rotate_left(26)
    }
}

#[derive(Clone, Copy, Default)]
struct Slot {
    /// Zero marks an empty slot.
    hash: u32,
    id: u32,
}

#[cfg_attr(feature = "dependencies", derive(Clone))]
pub(crate) struct HashIndex {
    slots: Vec<Slot>,
    used: usize,
}

/// Where a missing entry would go.
pub(crate) struct Vacancy {
    index: usize,
    hash: u32,
}

impl HashIndex {
    pub fn new() -> Self {
        HashIndex { slots: vec![Slot::default(); 1 << 10], used: 0 }
    }

    #[inline]
    pub fn find(&self, hash: u64, mut matches: impl FnMut(u32) -> bool) -> Result<u32, Vacancy> {
        let hash = shortened(hash);
        let wrap = self.slots.len() - 1;
        let mut index = hash as usize & wrap;
        loop {
            match self.slots.as_slice()[index] {
                Slot { hash: 0, .. } => return Err(Vacancy { index, hash }),
                slot if slot.hash == hash && matches(slot.id) => return Ok(slot.id),
                _ => index = (index + 1) & wrap,
            }
        }
    }

    #[inline]
    pub fn prefetch(&self, hash: u64) {
        std::hint::black_box(self.slots[shortened(hash) as usize & (self.slots.len() - 1)].hash);
    }

    #[inline]
    pub fn insert(&mut self, Vacancy { index, hash }: Vacancy, id: u32) {
        self.slots[index] = Slot { hash, id };
        self.used += 1;
        if self.used * 4 > self.slots.len() * 3 {
            self.grow();
        }
    }

    #[cold]
    fn grow(&mut self) {
        let mut slots = vec![Slot::default(); self.slots.len() * 2];
        let wrap = slots.len() - 1;
        for slot in self.slots.iter().filter(|slot| slot.hash != 0) {
            let mut index = slot.hash as usize & wrap;
            while slots[index].hash != 0 {
                index = (index + 1) & wrap;
            }
            slots[index] = *slot;
        }
        self.slots = slots;
    }

    /// Removes the other entries in one sweep, which is quicker than finding each.
    #[cfg(feature = "session")]
    pub fn keep_ids_below(&mut self, end: u32) {
        let wrap = self.slots.len() - 1;
        // No run of full slots reaches across an empty one, so each entry is met after its home.
        let empty = self.slots.iter().position(|slot| slot.hash == 0).unwrap_or(0);
        let mut has_gap_before = false;
        for step in 1..self.slots.len() {
            let at = (empty + step) & wrap;
            let slot = self.slots[at];
            if slot.hash == 0 {
                has_gap_before = false;
            } else if slot.id >= end {
                self.slots[at] = Slot::default();
                self.used -= 1;
                has_gap_before = true;
            } else if has_gap_before {
                self.slots[at] = Slot::default();
                let mut index = slot.hash as usize & wrap;
                while self.slots[index].hash != 0 {
                    index = (index + 1) & wrap;
                }
                self.slots[index] = slot;
            }
        }
    }

    pub fn bytes(&self) -> usize {
        size_of_val(self.slots.as_slice())
    }
}

#[inline(always)]
fn shortened(hash: u64) -> u32 {
    let short = (hash >> 32) as u32 ^ hash as u32;
    if short == 0 { 1 } else { short }
}
