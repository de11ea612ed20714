//! Users' text as rustdoc. It stays text: it makes no link, no HTML, no heading and no doctest.
//!
//! What people write in comments anyway keeps its meaning: paragraphs, lists, `code` and examples.

use tdgen_dsl::collecting::Collect;

/// Lines of Markdown that show `text`.
pub fn from_text(text: &str) -> String {
    let lines = without_indent(text);
    let (mut shown, mut rest) = (Vec::new(), &lines[..]);
    while let [line, after @ ..] = rest {
        let starts_paragraph = shown.last().is_none_or(String::is_empty);
        if let Some(fence) = opening_fence(line) {
            let closes = |line: &String| line.trim_start().starts_with(fence);
            let end = after.iter().position(closes).unwrap_or(after.len());
            shown.extend(fenced(&after[..end]));
            rest = after.get(end + 1..).unwrap_or_default();
        } else if starts_paragraph && line.starts_with("  ") && !is_list_item(line) {
            let end = rest.iter().position(|line| !line.starts_with("  ")).unwrap_or(rest.len());
            shown.extend(fenced(&without_indent(&format!("\n{}", rest[..end].join("\n")))));
            rest = &rest[end..];
        } else {
            shown.push(prose(line));
            rest = after;
        }
    }
    shown.join("\n")
}

/// Those of `paragraphs` that are not empty.
pub fn join(paragraphs: &[&str]) -> String {
    let written = paragraphs.iter().copied().filter(|text| !text.is_empty()).collect_vec();
    written.join("\n\n")
}

/// `lines` as a block that nothing in them can end, and that is not run as a test.
pub fn fenced(lines: &[String]) -> Vec<String> {
    let runs = lines.iter().flat_map(|line| line.split(|letter| letter != '`'));
    let fence = "`".repeat(runs.map(str::len).max().unwrap_or(0).max(2) + 1);
    let mut block = vec![format!("{fence}text")];
    block.extend(lines.iter().map(|line| printable(line)));
    block.push(fence);
    block
}

/// The lines of `text`, without blank ones at the ends or the indent that they share.
pub fn without_indent(text: &str) -> Vec<String> {
    let indent = |line: &str| line.len() - line.trim_start_matches([' ', '\t']).len();
    // The first line follows `[{`, so its indent means nothing.
    let later = text.lines().skip(1).filter(|line| !line.trim().is_empty());
    let shared = later.map(indent).min().unwrap_or(0);
    let lines = text.trim().lines();
    lines.map(|line| line[indent(line).min(shared)..].trim_end().to_owned()).collect_vec()
}

fn opening_fence(line: &str) -> Option<&str> {
    let line = line.trim_start();
    let mark = line.chars().next().filter(|mark| ['`', '~'].contains(mark))?;
    let language = line.trim_start_matches(mark);
    let fence = &line[..line.len() - language.len()];
    (fence.len() >= 3 && !language.contains('`')).then_some(fence)
}

fn is_list_item(line: &str) -> bool {
    let (marker, _) = line.trim_start().split_once(' ').unwrap_or_default();
    let number = marker.strip_suffix('.').unwrap_or_default();
    ["-", "*"].contains(&marker) || number.parse::<u16>().is_ok()
}

/// rustc refuses some control characters in a comment, and a reader would see none of them.
fn printable(line: &str) -> String {
    let mut shown = String::new();
    for letter in line.trim_end().chars() {
        match letter {
            '\t' => shown += "    ",
            '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}' => {
                shown.extend(letter.escape_unicode())
            }
            _ if letter.is_control() => shown.extend(letter.escape_debug()),
            _ => shown.push(letter),
        }
    }
    shown
}

/// One line of a paragraph or a list. Spaces are made single, since four can start a doctest.
fn prose(line: &str) -> String {
    let line = printable(line).split(' ').filter(|word| !word.is_empty()).collect_vec().join(" ");
    let marker_length = if is_list_item(&line) { line.find(' ').map_or(0, |at| at + 1) } else { 0 };
    let (marker, mut rest) = line.split_at(marker_length);
    let mut shown = marker.to_owned();
    while let Some(start) = rest.find('`') {
        escape(&rest[..start], shown.len() == marker_length, &mut shown);
        rest = &rest[start..];
        let ticks = rest.len() - rest.trim_start_matches('`').len();
        let length = code_span_length(rest, ticks);
        match length {
            Some(length) => shown += &rest[..length],
            None => shown += &"\\`".repeat(ticks),
        }
        rest = &rest[length.unwrap_or(ticks)..];
    }
    escape(rest, shown.len() == marker_length, &mut shown);
    shown
}

/// Up to the end of the next run of as many backticks as `text` starts with.
fn code_span_length(text: &str, ticks: usize) -> Option<usize> {
    let mut end = ticks;
    loop {
        let start = end + text[end..].find('`')?;
        end = text.len() - text[start..].trim_start_matches('`').len();
        if end - start == ticks {
            return Some(end);
        }
    }
}

fn escape(text: &str, starts_line: bool, out: &mut String) {
    for (index, word) in text.split_inclusive(' ').enumerate() {
        if let Some(address) = web_address(word) {
            // rustdoc warns of an address that is no link.
            out.extend(["<", address, ">"]);
            escape_word(&word[address.len()..], false, out);
        } else {
            escape_word(word, starts_line && index == 0, out);
        }
    }
}

fn web_address(word: &str) -> Option<&str> {
    let address = word.trim_end_matches([' ', '.', ',', ';', ':', ')']);
    let is_plain =
        address.bytes().all(|byte| byte.is_ascii_graphic() && !b"<>\"\\".contains(&byte));
    (is_plain && (address.starts_with("https://") || address.starts_with("http://")))
        .then_some(address)
}

fn escape_word(word: &str, starts_line: bool, out: &mut String) {
    for (at, letter) in word.char_indices() {
        let (before, after) = (&word[..at], &word[at + letter.len_utf8()..]);
        let is_special = match letter {
            '\\' | '*' | '[' | ']' | '<' | '&' | '~' | '|' => true,
            '_' => {
                !before.ends_with(char::is_alphanumeric)
                    || !after.starts_with(char::is_alphanumeric)
            }
            // Two would become a dash.
            '-' => after.starts_with('-') || before.ends_with('-') || starts_line && at == 0,
            '#' | '>' | '+' | '=' => starts_line && at == 0,
            '.' | ')' => starts_line && before.parse::<u32>().is_ok() && after.trim().is_empty(),
            ':' => after.starts_with("//"),
            _ => false,
        };
        if is_special {
            out.push('\\');
        }
        out.push(letter);
    }
}

#[cfg(test)]
mod tests {
    use super::from_text;

    #[test]
    fn what_people_write_is_kept() {
        let text = "Adds `a` to ``b`c``, as add_rr does (see 1.2).\n\n- One\n* Two\n3. Three";
        assert_eq!(from_text(text), text);
        assert_eq!(from_text("See https://example.com/a_b."), "See <https://example.com/a_b>.");
    }

    #[test]
    fn nothing_else_has_a_meaning() {
        for (text, shown) in [
            ("a[i] * <b> &lt; _x_ \\", r"a\[i\] \* \<b> \&lt; \_x\_ \\"),
            (
                "# Title\n===\n---\n> quote\n+ plus",
                "\\# Title\n\\===\n\\-\\-\\-\n\\> quote\n\\+ plus",
            ),
            ("- # Title\n- 1) deep", "- \\# Title\n- 1\\) deep"),
            ("one ` tick", r"one \` tick"),
            ("a\rb\u{202E}", r"a\\rb\\u{202e}"),
        ] {
            assert_eq!(from_text(text), shown);
        }
    }

    #[test]
    fn an_example_is_no_test() {
        assert_eq!(from_text("```rust\npanic!()\n```\nafter"), "```text\npanic!()\n```\nafter");
        assert_eq!(from_text("~~~\n```\n"), "````text\n```\n````");
        assert_eq!(
            from_text("So:\n\n    f()\n      g()\nEnd"),
            "So:\n\n```text\nf()\n  g()\n```\nEnd"
        );
        assert_eq!(from_text("-      f()"), "- f()");
    }
}
