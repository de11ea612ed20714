//! The hash behind fingerprints. Committed stable dumps hold its results, so it must not change,
//! which no crate's fast hash promises.

#[derive(Clone, Copy)]
pub(super) struct Digest(u64);

impl Digest {
    #[inline(always)]
    pub fn new(tag: &str) -> Digest {
        Digest(0x243F_6A88_85A3_08D3).text(tag.as_bytes())
    }

    pub fn number(self, number: u64) -> Digest {
        Digest(mix(0, mix(self.0, number)))
    }

    /// Like [`number`](Self::number), for one that is a hash already.
    pub fn hash(self, hash: u64) -> Digest {
        Digest(mix(self.0, hash))
    }

    #[inline(always)]
    pub fn text(self, text: &[u8]) -> Digest {
        let (words, rest) = text.as_chunks();
        let last = rest.iter().rev().fold(0, |word, &byte| word << 8 | u64::from(byte));
        let words = words.iter().map(|&word| u64::from_le_bytes(word));
        words.fold(self.number(text.len() as u64), Digest::number).number(last)
    }

    pub fn finish(self) -> u64 {
        mix(0, self.0)
    }
}

/// Changing either argument alone always changes the result.
#[inline]
pub(super) fn mix(first: u64, second: u64) -> u64 {
    let mixed = (first.rotate_left(23) ^ second).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    mixed ^ mixed >> 29
}
