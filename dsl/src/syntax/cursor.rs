//! Steps over the lexical pieces of one file: blanks, comments and tokens.

use std::borrow::Cow;

use super::ast::TextId;
use super::texts::Texts;
use super::token::symbol;
use crate::diagnostic::Problem;
use crate::source::{Span, first_character, is_word_byte};

pub(super) type Scanned<T> = Result<T, Box<Problem>>;

/// What [`Cursor::blank`] has stepped over.
pub(super) enum Blank {
    Spaces,
    LineComment,
    BlockComment,
}

#[derive(Clone)]
pub(super) struct Cursor<'a> {
    text: &'a [u8],
    /// The source position of the first byte.
    base: u32,
    pub offset: usize,
}

impl<'a> Cursor<'a> {
    pub fn new(text: &'a [u8], base: u32, offset: usize) -> Self {
        Cursor { text, base, offset }
    }

    #[inline(always)]
    pub fn rest(&self) -> &'a [u8] {
        &self.text[self.offset..]
    }

    pub fn position(&self) -> u32 {
        self.base + self.offset as u32
    }

    pub fn error(&self, message: impl Into<String>) -> Box<Problem> {
        Problem::error(Span::token(self.position()), message)
    }

    pub fn take(&mut self, length: usize) -> &'a [u8] {
        let taken = &self.rest()[..length];
        self.offset += length;
        taken
    }

    pub fn take_while(&mut self, wanted: impl Fn(u8) -> bool) -> &'a [u8] {
        let rest = self.rest();
        self.take(rest.iter().position(|&byte| !wanted(byte)).unwrap_or(rest.len()))
    }

    #[inline]
    pub fn word(&mut self) -> &'a [u8] {
        let (text, start, mut end) = (self.text, self.offset, self.offset);
        while end < text.len() && is_word_byte(text[end]) {
            end += 1;
        }
        self.offset = end;
        &text[start..end]
    }

    pub fn skip_to_line_end(&mut self) {
        let rest = self.rest();
        self.offset += memchr::memchr(b'\n', rest).unwrap_or(rest.len());
    }

    /// Skips spaces and comments, but no line end outside a comment.
    #[inline(always)]
    pub fn skip_blanks(&mut self) -> Scanned<()> {
        while self.blank()?.is_some() {}
        Ok(())
    }

    pub fn skip_blanks_and_line_ends(&mut self) -> Scanned<()> {
        self.skip_blanks()?;
        while self.rest().starts_with(b"\n") {
            self.offset += 1;
            self.skip_blanks()?;
        }
        Ok(())
    }

    /// Steps over one comment or a few spaces, if those come next.
    #[inline(always)]
    pub fn blank(&mut self) -> Scanned<Option<Blank>> {
        match self.rest() {
            [b' ', b' ', b' ', b' ', ..] => self.offset += 4,
            [b' ' | b'\t' | b'\x0C', ..] => self.offset += 1,
            [b'/', b'/', ..] => {
                self.skip_to_line_end();
                return Ok(Some(Blank::LineComment));
            }
            [b'/', b'*', ..] => {
                self.skip_block_comment()?;
                return Ok(Some(Blank::BlockComment));
            }
            _ => return Ok(None),
        }
        Ok(Some(Blank::Spaces))
    }

    fn skip_block_comment(&mut self) -> Scanned<()> {
        let mut rest = self.rest();
        let mut depth = 0_usize;
        loop {
            (depth, rest) = match rest {
                [b'/', b'*', rest @ ..] => (depth + 1, rest),
                [b'*', b'/', rest @ ..] => (depth - 1, rest),
                [_, rest @ ..] => (depth, rest),
                [] => {
                    return Err(self
                        .error("this comment never ends")
                        .help("each `/*` needs its own `*/`"));
                }
            };
            if depth == 0 {
                self.offset = self.text.len() - rest.len();
                return Ok(());
            }
        }
    }

    /// The symbol and the text of the token here. The text must not be at its end.
    #[inline]
    pub fn token(&mut self, texts: &mut Texts) -> Scanned<(u8, TextId)> {
        let starts_name = |byte: u8| is_word_byte(byte) && !byte.is_ascii_digit();
        let rest = self.rest();
        if !starts_name(rest[0]) {
            let (symbol, text) = match *rest {
                [b'"', ..] => return Ok((symbol::STRING, texts.id(&self.string()?))),
                [b'[', b'{', ..] => (symbol::CODE, self.code()?),
                [b'.', b'.', b'.', ..] => (symbol::ELLIPSIS, self.take(3)),
                [b'$', next, ..] if starts_name(next) => (symbol::LABEL, self.word_after_sigil()),
                [b'!', next, ..] if starts_name(next) => {
                    (symbol::OPERATOR, self.word_after_sigil())
                }
                [b'0'..=b'9', ..] | [b'-' | b'+', b'0'..=b'9', ..] => match number_length(rest) {
                    Some(length) => (symbol::NUMBER, self.take(length)),
                    None => (symbol::WORD, self.word()),
                },
                [
                    b'(' | b')' | b'[' | b']' | b'{' | b'}' | b'<' | b'>' | b',' | b';' | b':'
                    | b'.' | b'=' | b'?' | b'#' | b'!' | b'$' | b'-' | b'+',
                    ..,
                ] => return Ok((self.take(1)[0], TextId::NONE)),
                _ => return Err(self.stray_character()),
            };
            return Ok((symbol, texts.id(text)));
        }
        let text = texts.id(self.word());
        Ok((text.symbol_of_word(), text))
    }

    fn word_after_sigil(&mut self) -> &'a [u8] {
        self.offset += 1;
        self.word()
    }

    /// What the string here stands for.
    pub fn string(&mut self) -> Scanned<Cow<'a, [u8]>> {
        let rest = self.rest();
        let mut length = 1;
        loop {
            let run = &rest[length..];
            length += memchr::memchr3(b'"', b'\\', b'\n', run).unwrap_or(run.len());
            length += match &rest[length..] {
                [b'"', ..] => return Ok(unescape(&self.take_text(length + 1)?[1..length])),
                [b'\\', b'\\' | b'\'' | b'"' | b't' | b'n', ..] => 2,
                [] | [b'\n', ..] | [b'\\'] | [b'\\', b'\n', ..] => {
                    let problem = self.error("this string does not end on its line");
                    return Err(problem.help("text of several lines goes between `[{` and `}]`"));
                }
                _ => {
                    self.offset += length;
                    let problem = self.error("unknown escape in a string");
                    return Err(problem.help(r#"the escapes are `\\`, `\'`, `\"`, `\t` and `\n`"#));
                }
            };
        }
    }

    /// What stands between `[{` and the first `}]`.
    fn code(&mut self) -> Scanned<&'a [u8]> {
        let Some(length) = memchr::memmem::find(&self.rest()[2..], b"}]") else {
            return Err(self.error("this code literal never ends").help("close it with `}]`"));
        };
        Ok(&self.take_text(length + 4)?[2..length + 2])
    }

    fn take_text(&mut self, length: usize) -> Scanned<&'a [u8]> {
        match std::str::from_utf8(&self.rest()[..length]) {
            Ok(_) => Ok(self.take(length)),
            Err(error) => {
                self.offset += error.valid_up_to();
                Err(self.stray_character())
            }
        }
    }

    /// Names the character here, which often looks just like the one that was meant.
    fn stray_character(&self) -> Box<Problem> {
        let rest = self.rest();
        let Some(character) = first_character(rest) else {
            return self.error("invalid UTF-8").help("save the file as UTF-8");
        };
        let (name, help) = match character {
            '\u{A0}' | '\u{202F}' => ("no-break space", "use a plain space"),
            '\u{2018}' | '\u{2019}' | '\u{201C}'..='\u{201E}' => {
                ("curly quote", "strings go between plain `\"` quotes")
            }
            '\'' => ("single quote", "strings go between plain `\"` quotes"),
            '\u{2010}'..='\u{2015}' | '\u{2212}' => ("dash", "use a plain `-`"),
            '\u{2026}' => ("ellipsis", "use three dots"),
            '\u{200B}'..='\u{200F}' | '\u{FEFF}' => ("invisible character", "delete it"),
            '\0' => ("NUL character", "if the file is UTF-16, save it as UTF-8"),
            _ if character.is_ascii_graphic() => {
                return self.error(format!("unexpected character `{character}`"));
            }
            _ => ("character", "only strings, code and comments can hold it"),
        };
        self.error(format!("unexpected {name} (U+{:04X})", u32::from(character))).help(help)
    }
}

/// `source` starts with code, or with strings that follow one another. This finds where in it the byte
/// at `offset` of their text is written. The end of that text is at the closing quote or `}]`.
pub(crate) fn offset_in_literal(source: &[u8], mut offset: usize) -> Option<usize> {
    if source.starts_with(b"[{") {
        return Some("[{".len() + offset);
    }
    let mut cursor = Cursor::new(source, 0, 0);
    loop {
        let mut at = cursor.offset + 1;
        let length = cursor.string().ok()?.len();
        cursor.skip_blanks_and_line_ends().ok()?;
        let is_last = !cursor.rest().starts_with(b"\"");
        if offset < length || (offset == length && is_last) {
            for _ in 0..offset {
                at += if source[at] == b'\\' { 2 } else { 1 };
            }
            return Some(at);
        }
        if is_last {
            // A directive or an `include` stands between the strings.
            return None;
        }
        offset -= length;
    }
}

/// A word may start with digits, unless they read as the start of a hexadecimal or binary number.
fn number_length(text: &[u8]) -> Option<usize> {
    let end_of_run = |start: usize, is_digit: fn(&u8) -> bool| {
        start + text[start..].iter().take_while(|byte| is_digit(byte)).count()
    };
    let end = end_of_run(1, u8::is_ascii_digit);
    let has_radix = &text[..end] == b"0";
    match text[end..] {
        _ if !text[0].is_ascii_digit() => Some(end),
        [b'x', digit, ..] if digit.is_ascii_hexdigit() => {
            Some(if has_radix { end_of_run(2, u8::is_ascii_hexdigit) } else { end })
        }
        [b'b', b'0' | b'1', ..] => {
            Some(if has_radix { end_of_run(2, |byte| matches!(byte, b'0' | b'1')) } else { end })
        }
        [next, ..] if is_word_byte(next) => None,
        _ => Some(end),
    }
}

fn unescape(inside_quotes: &[u8]) -> Cow<'_, [u8]> {
    if !inside_quotes.contains(&b'\\') {
        return inside_quotes.into();
    }
    let mut text = Vec::with_capacity(inside_quotes.len());
    let mut is_escaped = false;
    for &byte in inside_quotes {
        match (is_escaped, byte) {
            (false, b'\\') => {}
            (true, b'n') => text.push(b'\n'),
            (true, b't') => text.push(b'\t'),
            _ => text.push(byte),
        }
        is_escaped = !is_escaped && byte == b'\\';
    }
    text.into()
}
