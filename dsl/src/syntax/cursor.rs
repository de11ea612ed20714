//! Steps over the lexical pieces of one file: comments, words, strings and code.

use crate::diagnostic::Problem;
use crate::source::{Span, is_word_byte};

pub(super) type Scanned<T> = Result<T, Box<Problem>>;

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

    pub fn word(&mut self) -> &'a [u8] {
        self.take_while(is_word_byte)
    }

    pub fn skip_to_line_end(&mut self) {
        let rest = self.rest();
        self.offset += memchr::memchr(b'\n', rest).unwrap_or(rest.len());
    }

    /// Skips spaces and comments, but no line end outside a comment.
    pub fn skip_blanks(&mut self) -> Scanned<()> {
        loop {
            self.take_while(|byte| matches!(byte, b' ' | b'\t' | b'\x0C'));
            match self.rest() {
                [b'/', b'/', ..] => self.skip_to_line_end(),
                [b'/', b'*', ..] => self.skip_block_comment()?,
                _ => return Ok(()),
            }
        }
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

    /// A string with its quotes.
    pub fn string(&mut self) -> Scanned<&'a [u8]> {
        let rest = self.rest();
        let mut length = 1;
        loop {
            length += match &rest[length..] {
                [b'"', ..] => return self.take_text(length + 1),
                [b'\\', b'\\' | b'\'' | b'"' | b't' | b'n', ..] => 2,
                [] | [b'\n', ..] | [b'\\'] | [b'\\', b'\n', ..] => {
                    let problem = self.error("this string does not end on its line");
                    return Err(problem.help("text of several lines goes between `[{` and `}]`"));
                }
                [b'\\', ..] => {
                    self.offset += length;
                    let problem = self.error("unknown escape in a string");
                    return Err(problem.help(r#"the escapes are `\\`, `\'`, `\"`, `\t` and `\n`"#));
                }
                _ => 1,
            };
        }
    }

    /// A code literal with its `[{` and `}]`.
    pub fn code(&mut self) -> Scanned<&'a [u8]> {
        let (text, mut at) = (self.rest(), 2);
        // A `}` takes the next character with it, so `}}]` is not the end.
        while at < text.len() {
            match text[at..] {
                [b'}', b']', ..] => return self.take_text(at + 2),
                [b'}', ..] => at += 2,
                _ => at += 1,
            }
        }
        let help = match text.windows(3).any(|window| window == b"}}]") {
            true => "`}}]` does not close it: write `} }]`",
            false => "close it with `}]`",
        };
        Err(self.error("this code literal never ends").help(help))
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
    pub fn stray_character(&self) -> Box<Problem> {
        let rest = self.rest();
        let Some(character) = rest.utf8_chunks().next().and_then(|run| run.valid().chars().next())
        else {
            return self
                .error(format!("invalid UTF-8: the byte 0x{:02X}", rest[0]))
                .help("save the file as UTF-8");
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
            '\0' => {
                ("NUL character", "save the file as UTF-8, or as UTF-16 with a byte order mark")
            }
            _ if character.is_ascii_graphic() => {
                return self.error(format!("unexpected character `{character}`"));
            }
            _ => ("character", "only strings, code and comments can hold it"),
        };
        self.error(format!("unexpected {name} (U+{:04X})", u32::from(character))).help(help)
    }
}

/// The text of one or more adjacent string literals that [`Cursor::string`] accepted.
pub(super) fn unquote(literals: &str) -> std::borrow::Cow<'_, str> {
    let inside = &literals[1..literals.len() - 1];
    if !inside.bytes().any(|byte| matches!(byte, b'"' | b'\\')) {
        return inside.into();
    }
    let mut text = String::with_capacity(inside.len());
    let mut characters = inside.chars();
    while let Some(character) = characters.next() {
        text.extend(match character {
            '"' => None,
            '\\' => characters.next().map(|escaped| match escaped {
                'n' => '\n',
                't' => '\t',
                other => other,
            }),
            other => Some(other),
        });
    }
    text.into()
}
