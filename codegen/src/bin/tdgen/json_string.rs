//! Text as a JSON string, with nothing in it that a terminal would obey.

use std::fmt::{self, Display, Write};

use crate::view::is_harmful;

pub(crate) struct Quoted<T>(pub T);

impl<T: Display> Display for Quoted<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_char('"')?;
        write!(Escaping(f), "{}", self.0)?;
        f.write_char('"')
    }
}

struct Escaping<'a, 'b>(&'a mut fmt::Formatter<'b>);

impl Write for Escaping<'_, '_> {
    fn write_str(&mut self, mut text: &str) -> fmt::Result {
        let needs_escape = |&(_, it): &(usize, char)| matches!(it, '"' | '\\') || is_harmful(it);
        if text.bytes().all(|byte| matches!(byte, b' '..=b'~') && byte != b'"' && byte != b'\\') {
            return self.0.write_str(text);
        }
        while let Some((at, character)) = text.char_indices().find(needs_escape) {
            self.0.write_str(&text[..at])?;
            match character {
                '"' | '\\' => write!(self.0, "\\{character}")?,
                _ => write!(self.0, "\\u{:04x}", u32::from(character))?,
            }
            text = &text[at + character.len_utf8()..];
        }
        self.0.write_str(text)
    }
}
