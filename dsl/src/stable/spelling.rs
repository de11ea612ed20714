//! Strings without anything that a terminal would obey.

use std::borrow::Cow;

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
        if needs_escape(character) {
            result.extend(character.escape_default());
        } else {
            result.push(character);
        }
    }
    result.into()
}
