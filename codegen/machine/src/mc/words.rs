//! Sets of words, each given by some fixed bits.

use super::encodings::FixedBits;

/// How much an instruction with these bits counts. Nothing tells which are common, but designers give
/// those the most room.
pub fn weight(fixed: FixedBits) -> f64 {
    // Halved for each second bit, in steps that are exact on every machine.
    let count = fixed.mask.count_ones();
    [1.0, 0.7][count as usize % 2] / (1_u128 << (count / 2)) as f64
}

/// The bits of `word` that `mask` has, closed up.
fn gather(word: u128, mut mask: u128) -> usize {
    let (mut gathered, mut place) = (0, 0);
    while mask != 0 {
        gathered |= ((word >> mask.trailing_zeros() & 1) as usize) << place;
        (mask, place) = (mask & (mask - 1), place + 1);
    }
    gathered
}

/// Each value that the bits of `mask` can have in a word with `fixed`, closed up.
pub fn cases(fixed: FixedBits, mask: u128) -> impl Iterator<Item = usize> {
    let (bits, free) = (gather(fixed.bits, mask), gather(!fixed.mask, mask));
    std::iter::successors(Some(free), move |&chosen| Some(chosen.checked_sub(1)? & free))
        .map(move |chosen| bits | chosen)
}

/// Those that are 0 in one and 1 in another.
pub(super) fn telling_bits(all: impl Iterator<Item = FixedBits>) -> u128 {
    let (zeros, ones) =
        all.fold((0, 0), |(zeros, ones), it| (zeros | it.mask & !it.bits, ones | it.bits));
    zeros & ones
}

pub(super) fn bits_of(mask: u128) -> impl Iterator<Item = u32> {
    let rests = std::iter::successors(Some(mask), |&rest| Some(rest & rest.checked_sub(1)?));
    rests.take_while(|&rest| rest != 0).map(u128::trailing_zeros)
}
