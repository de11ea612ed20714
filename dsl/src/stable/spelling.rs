//! Names and strings without anonymous numbers, and without anything that a terminal would obey.

use std::borrow::Cow;
use std::ops::Range;

use rustc_hash::FxHashSet;

use crate::store::ANONYMOUS_PREFIX as PREFIX;

/// Tells which `anonymous_N` inside a name or a string came from numbering, as through `NAME`.
#[derive(Default)]
pub(crate) struct Numbers {
    /// How many were given out.
    pub count: u32,
    /// Those that the source spells out, which are the user's own text.
    written: FxHashSet<u32>,
}

impl Numbers {
    pub fn note_source_text(&mut self, text: &[u8]) {
        self.written.extend(numbers_in(text).map(|(number, _)| number));
    }

    pub fn are_in(&self, text: &[u8]) -> bool {
        text.len() > PREFIX.len() && numbers_in(text).any(|(number, _)| self.was_given(number))
    }

    fn was_given(&self, number: u32) -> bool {
        number < self.count && !self.written.contains(&number)
    }

    /// `text` with `anonymous` for each such name. It is borrowed exactly when it has none.
    pub fn removed_from<'a>(&self, text: &'a [u8]) -> Cow<'a, [u8]> {
        if text.len() <= PREFIX.len() {
            return text.into();
        }
        let (mut kept, mut end) = (Vec::new(), 0);
        for (number, range) in numbers_in(text) {
            if self.was_given(number) {
                kept.extend_from_slice(&text[end..range.start]);
                end = range.end;
            }
        }
        if end == 0 { text.into() } else { [&kept, &text[end..]].concat().into() }
    }
}

/// Each `N`, and where its `_N` is.
fn numbers_in(text: &[u8]) -> impl Iterator<Item = (u32, Range<usize>)> {
    // The `y` is the rarest letter of the prefix, and stands five before its `_`.
    let underscores = memchr::memchr_iter(b'y', text).map(|at| at + 5);
    let ends_prefix =
        |&at: &usize| text.get(..=at).is_some_and(|it| it.ends_with(PREFIX.as_bytes()));
    underscores.filter(ends_prefix).filter_map(|at| {
        let end = at + 1 + text[at + 1..].iter().take_while(|byte| byte.is_ascii_digit()).count();
        Some((str::from_utf8(&text[at + 1..end]).ok()?.parse().ok()?, at..end))
    })
}

/// `text` as it is written between quotes. Code keeps its quotes, backslashes, tabs and lines.
pub(crate) fn escaped(text: &str, is_code: bool) -> Cow<'_, str> {
    let needs_escape = |character: char| match character {
        '"' | '\\' | '\t' | '\n' => !is_code,
        // These end a line, or turn the text after them around.
        '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}' => true,
        _ => character.is_control(),
    };
    if !text.contains(needs_escape) {
        return text.into();
    }
    let mut result = String::new();
    for character in text.chars() {
        match needs_escape(character) {
            true => result.extend(character.escape_default()),
            false => result.push(character),
        }
    }
    result.into()
}
