//! Cuts IR text into tokens. Line ends mean nothing, except to a comment.

use crate::error::{Fallible, Position};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// A keyword, a type or a number.
    Word,
    String,
    /// A word or a string right before a `:`.
    Label,
    /// A name after one of `%@#!$^`.
    Named(char),
    Punctuation,
    End,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Token<'a> {
    pub kind: Kind,
    /// As written, with any sigil and quotes.
    pub text: &'a str,
    pub position: Position,
}

impl Token<'_> {
    /// The name or string that the token spells, without sigil, quotes or escapes.
    pub fn content(&self) -> String {
        String::from_utf8_lossy(&self.bytes()).into_owned()
    }

    pub fn bytes(&self) -> Vec<u8> {
        let text = if matches!(self.kind, Kind::Named(_)) { &self.text[1..] } else { self.text };
        let Some(mut rest) = text.strip_prefix('"').and_then(|text| text.strip_suffix('"')) else {
            return text.into();
        };
        let mut bytes = Vec::new();
        while let Some((plain, escaped)) = rest.split_once('\\') {
            bytes.extend(plain.bytes());
            let digits = escaped.get(..2).filter(|two| two.bytes().all(|b| b.is_ascii_hexdigit()));
            let code = digits.and_then(|digits| u8::from_str_radix(digits, 16).ok());
            bytes.push(code.unwrap_or(b'\\'));
            rest = &escaped[if code.is_some() { 2 } else { escaped.starts_with('\\').into() }..];
        }
        bytes.extend(rest.bytes());
        bytes
    }
}

/// The last token is always `End`.
pub(super) fn tokens(text: &str) -> Fallible<Vec<Token<'_>>> {
    let mut tokens = Vec::new();
    let mut rest = text;
    loop {
        rest = rest.trim_ascii_start();
        let position = Position(text.len() - rest.len());
        let Some(first) = rest.chars().next() else {
            tokens.push(Token { kind: Kind::End, text: "", position });
            return Ok(tokens);
        };
        if first == ';' {
            rest = rest.trim_start_matches(|c| !matches!(c, '\n' | '\r'));
            continue;
        }
        if let Some(comment) = rest.strip_prefix("/*") {
            let end = comment.split_once("*/");
            rest = end.ok_or_else(|| position.error("this comment has no end"))?.1;
            continue;
        }
        let (mut kind, length) = match first {
            '%' | '@' | '#' | '!' | '$' | '^' => {
                (Kind::Named(first), 1 + name_length(&rest[1..], position)?)
            }
            '(' | ')' | '{' | '}' | '[' | ']' | '<' | '>' | ',' | '=' | '*' | '|' | ':' => {
                (Kind::Punctuation, 1)
            }
            '"' => (Kind::String, name_length(rest, position)?),
            _ if is_in_word(first) => (Kind::Word, name_length(rest, position)?),
            _ => return Err(position.error(format!("unexpected character {first:?}"))),
        };
        let (spelling, after) = rest.split_at(length);
        rest = after;
        if let (Kind::Word | Kind::String, Some(after)) = (kind, rest.strip_prefix(':')) {
            (kind, rest) = (Kind::Label, after);
        }
        tokens.push(Token { kind, text: spelling, position });
    }
}

fn is_in_word(c: char) -> bool {
    c.is_ascii_alphanumeric() || matches!(c, '_' | '.' | '$' | '-' | '+' | '\\')
}

/// The length of the word or the quoted string that `text` starts with.
fn name_length(text: &str, position: Position) -> Fallible<usize> {
    match text.strip_prefix('"') {
        Some(quoted) => {
            let end = quoted.find('"').ok_or_else(|| position.error("this string has no end"))?;
            Ok(end + 2)
        }
        None => Ok(text.find(|c| !is_in_word(c)).unwrap_or(text.len())),
    }
}
