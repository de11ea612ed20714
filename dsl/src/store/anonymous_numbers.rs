//! Counts anonymous defs, and tells which `anonymous_N` inside a name or a string came from that
//! count, as through `NAME`, and which the user wrote.

use std::borrow::Cow;
use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use super::ANONYMOUS_PREFIX as PREFIX;
use crate::collecting::Collect;

/// The prefix as it is made, and as `!toupper` leaves it.
pub(crate) const ANONYMOUS_PREFIXES: [&str; 2] = [PREFIX, "ANONYMOUS_"];

#[derive(Default)]
#[cfg_attr(feature = "dependencies", derive(Clone))]
pub(crate) struct AnonymousNumbers {
    /// How many were given out.
    pub count: u32,
    /// Those that the source spells out, which are the user's own text.
    written: FxHashSet<u32>,
    /// Digits that are a number and then the user's own, as from `NAME # 16`, with the number's length.
    lengthened: FxHashMap<Vec<u8>, usize>,
}

impl AnonymousNumbers {
    pub fn note_source_text(&mut self, text: &[u8]) {
        self.written.extend(digits_in(text).filter_map(|digits| parsed(&text[digits])));
    }

    /// Appends `piece` to `text`, and notes where a number ends if that would no longer show.
    #[inline]
    pub fn paste(&mut self, text: &mut Vec<u8>, piece: &[u8]) {
        if text.last().is_some_and(u8::is_ascii_digit)
            && piece.first().is_some_and(u8::is_ascii_digit)
        {
            self.note_more_digits(text, piece);
        }
        text.extend_from_slice(piece);
    }

    fn note_more_digits(&mut self, text: &[u8], piece: &[u8]) {
        let own = text.iter().rev().take(MOST_DIGITS).take_while(|byte| byte.is_ascii_digit());
        let (start, digits) = text.split_at(text.len() - own.count());
        if ends_in_prefix(start)
            && let Some(length) = self.length_of_number(digits)
        {
            let more = piece.iter().take_while(|byte| byte.is_ascii_digit());
            let all = digits.iter().chain(more).take(MOST_DIGITS).copied().collect_vec();
            self.lengthened.entry(all).or_insert(length);
        }
    }

    pub fn are_in(&self, text: &[u8]) -> bool {
        self.places_in(text).next().is_some()
    }

    /// `text` with `anonymous` for each such name. It is borrowed exactly when it has none.
    pub fn removed_from<'a>(&self, text: &'a [u8]) -> Cow<'a, [u8]> {
        let (mut kept, mut end) = (Vec::new(), 0);
        for place in self.places_in(text) {
            kept.extend_from_slice(&text[end..place.start]);
            end = place.end;
        }
        if end == 0 { text.into() } else { [&kept, &text[end..]].concat().into() }
    }

    /// Where each `_N` is.
    fn places_in(&self, text: &[u8]) -> impl Iterator<Item = Range<usize>> {
        digits_in(text).filter_map(|digits| {
            Some(digits.start - 1..digits.start + self.length_of_number(&text[digits])?)
        })
    }

    /// How many of `digits` are a number that was given out, if they start with one.
    fn length_of_number(&self, digits: &[u8]) -> Option<usize> {
        let is_given = |number| number < self.count && !self.written.contains(&number);
        let whole = || parsed(digits).is_some_and(is_given).then_some(digits.len());
        self.lengthened.get(digits).copied().or_else(whole)
    }
}

/// Enough to tell runs of digits apart, and it keeps a string that grows by digits cheap.
const MOST_DIGITS: usize = 32;

/// The run of digits after each prefix.
fn digits_in(text: &[u8]) -> impl Iterator<Item = Range<usize>> {
    let searched = if text.len() > PREFIX.len() { text } else { &[] };
    // The `y` is the rarest letter of the prefix, and stands six before its end.
    let starts = memchr::memchr2_iter(b'y', b'Y', searched).map(|at| at + 6);
    starts.filter(|&start| text.get(..start).is_some_and(ends_in_prefix)).map(|start| {
        let digits = text[start..].iter().take(MOST_DIGITS);
        start..start + digits.take_while(|byte| byte.is_ascii_digit()).count()
    })
}

fn ends_in_prefix(text: &[u8]) -> bool {
    ANONYMOUS_PREFIXES.iter().any(|prefix| text.ends_with(prefix.as_bytes()))
}

fn parsed(digits: &[u8]) -> Option<u32> {
    str::from_utf8(digits).ok().filter(|_| !matches!(digits, [b'0', _, ..]))?.parse().ok()
}
