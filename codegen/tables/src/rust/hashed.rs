//! Lookups in a packed table, by a hash table that is built here, so that a program has nothing to set up.
//!
//! `mix` and `mix_text` must give what the functions of `hash_fns` do.

use std::iter;

use proc_macro2::{Ident, TokenStream};
use quote::quote;
use tdgen_dsl::collecting::Collect;
use tdgen_dsl::sorting::Order;

use super::bulk::Bulk;
use super::cells;
use super::packed::Numbers;
use crate::tables::Cell;

/// Up to this many keys, comparing them is as quick and reads better.
pub(super) const MOST_COMPARED: usize = 16;

/// Numbered names, such as `R0` to `R255`, bunch up under some factors and spread evenly under others.
const FACTORS_TRIED: usize = 8;

const MULTIPLIER: u64 = 0x9E37_79B9_7F4A_7C15;
/// Makes the cases of a letter alike, for lookups that ignore those.
const LOWER_CASE: u64 = 0x2020_2020_2020_2020;

fn mix(hash: u64, word: u64) -> u64 {
    (hash.rotate_left(32) ^ word).wrapping_mul(MULTIPLIER)
}

fn mix_text(hash: u64, text: &[u8]) -> u64 {
    let half = |bytes: &[u8; 4]| u64::from(u32::from_le_bytes(*bytes));
    let last = match (text.last_chunk(), text.first_chunk().zip(text.last_chunk())) {
        (Some(word), _) => u64::from_le_bytes(*word),
        (_, Some((start, end))) => half(start) << 32 | half(end),
        _ => text.iter().fold(0, |word, &byte| word << 8 | u64::from(byte)),
    };
    let words = text.as_chunks().0.iter().map(|word| u64::from_le_bytes(*word)).chain([last]);
    words.fold(hash ^ text.len() as u64, |hash, word| mix(hash, word | LOWER_CASE))
}

pub fn hash_fns() -> TokenStream {
    let [multiplier, lower_case] =
        [MULTIPLIER, LOWER_CASE].map(|it| cells::expr(&Cell::Unsigned(it.into())));
    quote! {
        /// Adds a number to a hash.
        #[inline]
        const fn mix(hash: u64, word: u64) -> u64 {
            (hash.rotate_left(32) ^ word).wrapping_mul(#multiplier)
        }
        /// Adds text to a hash, without regard to case.
        #[inline]
        const fn mix_text(hash: u64, text: &str) -> u64 {
            let text = text.as_bytes();
            let (mut hash, mut rest) = (hash ^ text.len() as u64, text);
            while let [a, b, c, d, e, f, g, h, after @ ..] = rest {
                let word = u64::from_le_bytes([*a, *b, *c, *d, *e, *f, *g, *h]);
                hash = Self::mix(hash, word | #lower_case);
                rest = after;
            }
            let last = match *text {
                [.., a, b, c, d, e, f, g, h] => u64::from_le_bytes([a, b, c, d, e, f, g, h]),
                [a, b, c, d, ..] => {
                    let end = text.len() - 4;
                    let [e, f, g, h] = [text[end], text[end + 1], text[end + 2], text[end + 3]];
                    u64::from_le_bytes([e, f, g, h, a, b, c, d])
                }
                [a, b, c] => (a as u64) << 16 | (b as u64) << 8 | c as u64,
                [a, b] => (a as u64) << 8 | b as u64,
                [a] => a as u64,
                [] => 0,
            };
            Self::mix(hash, last | #lower_case)
        }
    }
}

/// A short hash that is the same on every machine.
pub fn digest(text: &str) -> u16 {
    (mix_text(0, text.as_bytes()) >> 48) as u16
}

/// An expression for one part of a key: a `&str`, or something that `as` turns into a number.
pub struct KeyPart {
    pub value: TokenStream,
    pub is_text: bool,
}

/// Statements that declare `__hash`, which no parameter of a lookup can be called.
pub(super) fn hash(key: &[KeyPart], support: &Ident) -> TokenStream {
    if key.is_empty() {
        return quote!(let __hash = 0;);
    }
    let statement = |(position, KeyPart { value, is_text }): (usize, &KeyPart)| {
        let earlier = if position == 0 { quote!(0) } else { quote!(__hash) };
        if *is_text {
            quote!(let __hash = #support::mix_text(#earlier, #value);)
        } else {
            quote!(let __hash = #support::mix(#earlier, #value as u64);)
        }
    };
    key.iter().enumerate().map(statement).collect()
}

/// `None` for a key with a list in it.
fn hash_of<'c>(key: impl IntoIterator<Item = &'c Cell>) -> Option<u64> {
    key.into_iter().try_fold(0, |hash, cell| match *cell {
        Cell::Text(ref text) => Some(mix_text(hash, text.as_bytes())),
        Cell::Bool(value) => Some(mix(hash, value.into())),
        Cell::Int(value) => Some(mix(hash, value as u64)),
        Cell::Unsigned(value) => Some(mix(hash, value as u64)),
        Cell::Member { discriminant, .. } => Some(mix(hash, discriminant as u64)),
        _ => None,
    })
}

fn first_slot(hash: u64, factor: u64, span: usize) -> usize {
    (((hash.wrapping_mul(factor) >> 32) * span as u64) >> 32) as usize
}

/// How many other entries are passed over in looking up each of these once.
fn misses(hashes: &[u64], factor: u64, span: usize) -> usize {
    let mut arrivals = vec![0; span + hashes.len()];
    for &hash in hashes {
        arrivals[first_slot(hash, factor, span)] += 1;
    }
    let (mut waiting, mut misses) = (0_usize, 0);
    for arriving in arrivals {
        waiting = (waiting + arriving).saturating_sub(1);
        misses += waiting;
    }
    misses
}

pub struct HashTable {
    /// One more than an entry, or 0. Each is at its hash or soon after, and the last is 0.
    slots: Vec<usize>,
    /// How many slots a hash can lead to.
    span: usize,
    /// What a hash is multiplied by first.
    factor: u64,
}

impl HashTable {
    /// Of entries with distinct keys. `None` if they are too few, or cannot be hashed.
    pub fn new<'c, K: IntoIterator<Item = &'c Cell>>(
        entries: impl ExactSizeIterator<Item = (K, usize)>,
    ) -> Option<HashTable> {
        let span = Some(entries.len()).filter(|&count| count > MOST_COMPARED)? * 3;
        let hashed = |(key, entry)| Some((hash_of(key)?, entry));
        let (hashes, entries): (Vec<_>, Vec<_>) = entries.map(hashed).collect::<Option<_>>()?;
        let factors = iter::successors(Some(MULTIPLIER), |it| Some(it.wrapping_mul(MULTIPLIER)));
        let factor = factors.take(FACTORS_TRIED).min_by_key(|&it| misses(&hashes, it, span))?;
        let first_slots = hashes.iter().map(|&hash| first_slot(hash, factor, span));
        let mut entries = first_slots.zip(entries).collect_vec();
        entries.order();
        let mut slots = Vec::new();
        for (slot, entry) in entries {
            slots.resize(slots.len().max(slot), 0);
            slots.push(entry + 1);
        }
        slots.resize(slots.len().max(span) + 1, 0);
        Some(HashTable { slots, span, factor })
    }

    /// An expression for the entries that may have the key `wanted`.
    pub fn candidates(&self, wanted: &[KeyPart], bulk: &mut Bulk) -> TokenStream {
        let hash = hash(wanted, &bulk.support.for_hashing());
        let (slots, span) = (Numbers::new("__SLOTS", &self.slots, bulk), cells::index(self.span));
        let (declaration, entry) = (&slots.declaration, slots.at(&quote!(slot)));
        let factor = cells::expr(&Cell::Unsigned(self.factor.into()));
        quote!({
            #declaration
            #hash
            let first = (((__hash.wrapping_mul(#factor) >> 32) * #span) >> 32) as usize;
            (first..).map_while(|slot| #entry.checked_sub(1))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The mean number of slots that are read to find a key.
    fn reads(keys: &[Cell]) -> f64 {
        let table = HashTable::new(keys.iter().map(|key| [key]).zip(0..keys.len())).unwrap();
        let reads = |(entry, key)| {
            let first = first_slot(hash_of([key]).unwrap(), table.factor, table.span);
            table.slots[first..].iter().position(|&slot| slot == entry + 1).unwrap() + 1
        };
        keys.iter().enumerate().map(reads).sum::<usize>() as f64 / keys.len() as f64
    }

    #[test]
    fn numbered_keys_spread_as_well_as_random_ones() {
        for count in [32_i64, 256, 700, 5000] {
            let named = |stem| (0..count).map(|n| Cell::Text(format!("{stem}{n}"))).collect();
            let spaced = |step| (0..count).map(|n| Cell::Int(n * step)).collect();
            let names = ["R", "pad", "VGPR", "register_"].map::<_, Vec<_>>(named);
            for keys in names.into_iter().chain([1, 34, 1 << 40].map(spaced)) {
                // Random keys take 1.25 in a table that is a third full.
                assert!(reads(&keys) < 1.3, "{} reads from {:?} on", reads(&keys), keys[1]);
            }
        }
    }
}
