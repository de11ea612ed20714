//! Text from records, made fit to show: on one line, and with nothing that a terminal would obey.

use std::fmt::{self, Display, Write};

/// `shown` with an escape, such as `\n`, for each control character.
pub fn printable(shown: impl Display) -> String {
    shortened(shown, usize::MAX)
}

/// Like [`printable`], but ended with `…` once it passes `most_bytes`. The rest is never formatted.
pub fn shortened(shown: impl Display, most_bytes: usize) -> String {
    write_shortened(most_bytes, |out| write!(out, "{shown}"))
}

pub(crate) fn write_shortened(
    most_bytes: usize,
    write: impl FnOnce(&mut dyn Write) -> fmt::Result,
) -> String {
    let mut out = Printable { text: String::new(), most_bytes };
    if write(&mut out).is_err() {
        out.text.push('…');
    }
    out.text
}

/// Control characters, and those that end a line or turn the text after them around.
pub(crate) fn is_unprintable(character: char) -> bool {
    character.is_control() || matches!(character, '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
}

/// Fails when it is full, which stops whoever writes to it.
struct Printable {
    text: String,
    most_bytes: usize,
}

impl Write for Printable {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        let is_plain = text.bytes().all(|byte| matches!(byte, b' '..=b'~'));
        if is_plain && self.text.len() + text.len() <= self.most_bytes {
            self.text += text;
            return Ok(());
        }
        for character in text.chars() {
            if self.text.len() >= self.most_bytes {
                return Err(fmt::Error);
            }
            if is_unprintable(character) {
                self.text.extend(character.escape_default());
            } else {
                self.text.push(character);
            }
        }
        Ok(())
    }
}

/// As in `1 record` and `1,024 records`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{} {noun}{}", with_commas(count), if count == 1 { "" } else { "s" })
}

/// As in `1,024`.
pub fn with_commas(count: usize) -> String {
    match count / 1000 {
        0 => count.to_string(),
        thousands => format!("{},{:03}", with_commas(thousands), count % 1000),
    }
}
