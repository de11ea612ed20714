//! Cuts a string, a list or a dag into the tokens that are aligned.

use std::fmt;
use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;
use tdgen_dsl::{Value, ValueKind};
use tdgen_views::text::shortened;
use tdgen_views::{View, main_class};

use super::change::Mark;
use crate::side::Both;

/// A value that shares its parts can have more tokens than fit in memory. Past this many, the parts
/// that remain are compared whole.
const MOST_TOKENS: usize = 100_000;
const LONGEST_TOKEN: usize = 160;
const LONGEST_CONTEXT: usize = 30;

#[derive(Clone, Copy)]
pub(super) enum Token<'t, 'a> {
    Text(&'t str),
    /// The name of a dag's argument.
    Label(&'a str),
    /// A value that is not taken apart, and where it is in the outermost list or dag.
    Leaf(Value<'a>, Position),
}

#[derive(Clone, Copy)]
pub(super) enum Position {
    Operator,
    Index(u32),
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Position::Operator => f.write_str("operator"),
            Position::Index(index) => index.fmt(f),
        }
    }
}

impl<'a> Token<'_, 'a> {
    /// Equal for equal tokens, on either side.
    pub fn fingerprint(self, view: &View<'a>) -> u64 {
        match self {
            Token::Text(text) => FxBuildHasher.hash_one((0_u8, text)),
            Token::Label(name) => FxBuildHasher.hash_one((1_u8, name)),
            Token::Leaf(value, _) => view.stable().value_fingerprint(value),
        }
    }

    fn is_separator(self) -> bool {
        matches!(self, Token::Text(", " | " "))
    }

    pub fn write(self, view: &View<'a>, mark: Mark, out: &mut String) {
        match self {
            Token::Text(text) => *out += text,
            Token::Label(name) => *out += &shortened(format_args!(":${name}"), LONGEST_TOKEN),
            Token::Leaf(value, _) => {
                let text = view.text(value, LONGEST_TOKEN);
                match view.numbered_def(value) {
                    // An anonymous def that is only context must not crowd out the edit.
                    Some(def) if mark == Mark::Same && text.len() > LONGEST_CONTEXT => {
                        *out += &format!("{}{{…}}", main_class(def))
                    }
                    _ => *out += &text,
                }
            }
        }
    }
}

/// Words and escapes, and every other character by itself.
pub(super) fn of_text<'a>(mut text: &str) -> Vec<Token<'_, 'a>> {
    let mut tokens = Vec::new();
    while let Some(first) = text.chars().next() {
        let length = if first.is_alphanumeric() {
            text.find(|character: char| !character.is_alphanumeric()).unwrap_or(text.len())
        } else if first == '\\' {
            text.chars().take(2).map(char::len_utf8).sum()
        } else {
            first.len_utf8()
        };
        tokens.push(Token::Text(&text[..length]));
        text = &text[length..];
    }
    tokens
}

/// The brackets, separators, labels and leaves of a list or a dag, at any depth.
pub(super) fn of_value(value: Value<'_>) -> Vec<Token<'_, '_>> {
    let mut tokens = Vec::with_capacity(32);
    // The next comes last. Values nest too deeply to recurse.
    let mut pending = Vec::with_capacity(32);
    pending.push(Token::Leaf(value, Position::Index(0)));
    while let Some(token) = pending.pop() {
        let Token::Leaf(value, outer_position) = token else {
            tokens.push(token);
            continue;
        };
        let is_outermost = tokens.is_empty();
        let leaf = |value, own_position| {
            Token::Leaf(value, if is_outermost { own_position } else { outer_position })
        };
        let first_part = pending.len();
        match value.kind() {
            _ if tokens.len() + pending.len() > MOST_TOKENS => tokens.push(token),
            ValueKind::List(list) => {
                tokens.push(Token::Text("["));
                for (index, element) in (0..).zip(list.iter()) {
                    if index > 0 {
                        pending.push(Token::Text(", "));
                    }
                    pending.push(leaf(element, Position::Index(index)));
                }
                pending.push(Token::Text("]"));
            }
            ValueKind::Dag(dag) => {
                tokens.push(Token::Text("("));
                pending.push(leaf(dag.operator(), Position::Operator));
                pending.extend(dag.name().map(Token::Label));
                for (index, arg) in (0..).zip(dag.args()) {
                    pending.push(Token::Text(if index == 0 { " " } else { ", " }));
                    pending.push(leaf(arg.value(), Position::Index(index)));
                    pending.extend(arg.name().map(Token::Label));
                }
                pending.push(Token::Text(")"));
            }
            _ => tokens.push(token),
        }
        pending[first_part..].reverse();
    }
    tokens
}

/// The two runs of a hunk, without what does not count in telling one edit from another: the
/// separators, which depend on where in its list an element stood, and the letters that an edited
/// word keeps at its start or end.
pub(super) fn without_context<'t, 'a>(runs: Both<&[Token<'t, 'a>]>) -> Both<Vec<Token<'t, 'a>>> {
    let Both { mut old, mut new } = runs.map(|run| {
        let mut tokens = run.to_vec();
        if !run.iter().all(|token| token.is_separator()) {
            tokens.retain(|token| !token.is_separator());
        }
        tokens
    });
    let is_kept = |(old, new): &(u8, u8)| old == new && old.is_ascii_alphabetic();
    if let (Some(Token::Text(old)), Some(Token::Text(new))) = (old.first_mut(), new.first_mut()) {
        let kept = old.bytes().zip(new.bytes()).take_while(is_kept).count();
        *old = &old[kept..];
        *new = &new[kept..];
    }
    if let (Some(Token::Text(old)), Some(Token::Text(new))) = (old.last_mut(), new.last_mut()) {
        let kept = old.bytes().rev().zip(new.bytes().rev()).take_while(is_kept).count();
        *old = &old[..old.len() - kept];
        *new = &new[..new.len() - kept];
    }
    Both { old, new }
}
