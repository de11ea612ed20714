//! The spaces between the words of a line that is no row of a table.
//!
//! Where LLVM's files have both one space and none, as in `[ A, B ]` and `[A, B]`, the author's choice
//! stays. So it does wherever a space could join or part tokens, as around `-` and in `[ {`.

use tdgen_dsl::lossless::NodeKind::{
    Arguments, BitList, Block, Body, Dag, Operation, Parents, Ranges, Slice, Type,
};
use tdgen_dsl::lossless::TokenKind;

use crate::lines::Word;

const KEYWORDS_WITH_SPACES: [&str; 9] =
    ["assert", "def", "defm", "dump", "else", "if", "in", "include", "then"];

pub(crate) fn fix(words: &mut [Word<'_>]) {
    for position in 1..words.len() {
        let gap_after = words.get(position + 1).map_or(1, |next| next.gap);
        let (before, word) = (&words[position - 1], &words[position]);
        // `def A: B` is common, but `def A:B` is to become `def A : B`.
        let is_tight_colon = word.is(":") && word.is_in(&[Parents]) && gap_after == 0;
        words[position].gap = if is_tight_colon { 1 } else { gap(before, word) };
    }
}

/// What is to stand between the two.
pub(crate) fn gap(before: &Word<'_>, word: &Word<'_>) -> usize {
    let as_written = word.gap.min(1);
    if word.kind == TokenKind::LineComment {
        return word.gap.max(1);
    }
    if before.kind.is_trivia() || word.kind.is_trivia() {
        return as_written;
    }
    match (punctuation(before), punctuation(word)) {
        (_, "," | ";") => 0,
        ("[", _) | (_, "]") | ("{", "}") => as_written,
        ("(" | "<", _) | (_, ")" | ">") => 0,
        (_, "{" | "}") if word.is_in(&[Block, Body]) => 1,
        ("{" | "}", _) if before.is_in(&[Block, Body]) => 1,
        (",", _) if before.is_in(&[BitList, Ranges, Slice]) => as_written,
        ("," | ";", _) => 1,
        ("=", _) if !before.is_in(&[Arguments]) => 1,
        (_, "=") if !word.is_in(&[Arguments]) => 1,
        (":", _) if before.is_in(&[Parents]) => 1,
        (_, ":") if word.is_in(&[Parents]) => as_written,
        (":", _) if before.is_in(&[Dag]) => 0,
        (_, ":") if word.is_in(&[Dag]) => 0,
        (_, "(") if word.is_in(&[Operation]) => 0,
        (">", "") if before.is_in(&[Type]) => 1,
        ("", "(") => 1,
        _ if has_spaces(before) || has_spaces(word) => 1,
        _ => as_written,
    }
}

/// Empty for any other word.
fn punctuation<'a>(word: &Word<'a>) -> &'a str {
    if word.kind == TokenKind::Punctuation { word.text } else { "" }
}

fn has_spaces(word: &Word<'_>) -> bool {
    word.kind == TokenKind::Keyword && KEYWORDS_WITH_SPACES.contains(&word.text)
}
