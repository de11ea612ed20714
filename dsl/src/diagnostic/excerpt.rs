//! The part of a source line that a diagnostic shows, made safe for a terminal.

use std::ops::Range;

use unicode_width::UnicodeWidthChar;

use super::Location;

const ELLIPSIS: &str = "...";
/// The columns that are kept on each side of the marked text, with those of an ellipsis.
const CONTEXT: usize = 6;

pub(super) struct Excerpt {
    pub text: String,
    /// In columns of the screen.
    pub marked: Range<usize>,
}

impl Excerpt {
    /// At most `room` columns of the line, around its marked text.
    pub fn new(location: &Location, room: usize) -> Excerpt {
        let (line, bytes) = (location.line_text(), location.marked());
        let marked = width(&visible(&line[..bytes.start]))..width(&visible(&line[..bytes.end]));
        let line = visible(line);
        let first = first_column_to_show(&line, &marked, room);
        let is_cut_at_end = width(&line) > first + room;
        let start = if first > 0 { first + ELLIPSIS.len() } else { 0 };
        let end = if is_cut_at_end { first + room - ELLIPSIS.len() } else { first + room };

        let mut text = String::from(if first > 0 { ELLIPSIS } else { "" });
        let mut column = 0;
        for character in line.chars() {
            let next_column = column + width_of(character);
            if column >= start && next_column <= end {
                text.push(character);
            } else if column < start && next_column > start {
                // Half of a wide character.
                text.push(' ');
            }
            column = next_column;
        }
        if is_cut_at_end {
            text += ELLIPSIS;
        }
        Excerpt { text, marked: marked.start - first..(marked.end - first).min(room) }
    }
}

fn first_column_to_show(line: &str, marked: &Range<usize>, room: usize) -> usize {
    const DEEP_INDENT: usize = 26;
    const INDENT_KEPT: usize = 22;
    let indent = (line.len() - line.trim_start_matches(' ').len()).min(marked.start);
    let without_deep_indent = if indent > DEEP_INDENT { indent - INDENT_KEPT } else { 0 };
    if width(line) <= without_deep_indent + room {
        return without_deep_indent;
    }
    let without_indent = indent.saturating_sub(CONTEXT);
    let wanted = marked.start.saturating_sub(CONTEXT)..marked.end + CONTEXT;
    if wanted.end <= without_indent + room {
        return without_indent;
    }
    let spare = room.saturating_sub(wanted.len());
    wanted.start.saturating_sub(spare / 2)
}

fn width(text: &str) -> usize {
    let mut columns = 0;
    for character in text.chars() {
        columns += width_of(character);
    }
    columns
}

fn width_of(character: char) -> usize {
    character.width().unwrap_or(1)
}

/// `text` with a sign in place of each character that would command the terminal, or reorder or
/// join its neighbours. Line ends stay.
pub(super) fn visible(text: &str) -> String {
    /// From here on, Unicode has a picture for each control character of ASCII.
    const PICTURE_OF_NUL: u32 = 0x2400;
    let mut shown = String::with_capacity(text.len());
    for character in text.chars() {
        match character {
            '\n' => shown.push('\n'),
            '\t' => shown += "    ",
            '\0'..' ' => shown.extend(char::from_u32(PICTURE_OF_NUL + u32::from(character))),
            '\u{7F}' => shown.push('␡'),
            '\u{80}'..='\u{9F}' | '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}' => {
                shown.push(char::REPLACEMENT_CHARACTER);
            }
            '\u{200D}' => {}
            _ => shown.push(character),
        }
    }
    shown
}
