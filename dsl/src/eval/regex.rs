//! POSIX extended regular expressions, as `!match` and `!instances` take them.
//!
//! They are rewritten for `regex-lite`, whose syntax differs: to POSIX `\d` is a `d`, and a
//! backslash in brackets is itself. Matching is on bytes, each read as the character of that number.

use std::fmt::Write;

pub(super) struct Regex(regex_lite::Regex);

/// Why a pattern was refused.
type Refusal = &'static str;

const MOST_REPEATS: u32 = 255;

impl Regex {
    pub fn new(pattern: &[u8]) -> Result<Regex, Refusal> {
        let compiled =
            regex_lite::RegexBuilder::new(&rewrite(pattern)?).dot_matches_new_line(true).build();
        compiled.map(Regex).map_err(|_| "it is too large")
    }

    pub fn is_match(&self, text: &[u8]) -> bool {
        match str::from_utf8(text) {
            Ok(text) if text.is_ascii() => self.0.is_match(text),
            _ => self.0.is_match(&text.iter().copied().map(char::from).collect::<String>()),
        }
    }
}

/// What came just before, which decides what may follow.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Previous {
    BranchStart,
    GroupStart,
    Repeatable,
    NotRepeatable,
}

fn rewrite(mut rest: &[u8]) -> Result<String, Refusal> {
    use Previous::*;
    let (mut out, mut previous, mut open_groups) = (String::new(), BranchStart, 0_usize);
    while let Some(&byte) = rest.split_off_first() {
        let is_bound = byte == b'{' && rest.first().is_some_and(u8::is_ascii_digit);
        if matches!(byte, b'*' | b'+' | b'?') || is_bound {
            if previous != Repeatable {
                return Err("a repetition has nothing to repeat");
            }
            if is_bound {
                rewrite_bound(&mut rest, &mut out)?
            } else {
                out.push(byte.into())
            }
            previous = NotRepeatable;
            continue;
        }
        previous = match (byte, previous) {
            (b'|', BranchStart | GroupStart) | (b')', BranchStart) => {
                return Err("it has an empty alternative");
            }
            (b'(', _) => {
                open_groups += 1;
                out += "(?:";
                GroupStart
            }
            (b')', _) => {
                open_groups = open_groups.checked_sub(1).ok_or("a `)` has no `(`")?;
                out.push(')');
                Repeatable
            }
            (b'|' | b'^' | b'$' | b'.', _) => {
                out.push(byte.into());
                match byte {
                    b'|' => BranchStart,
                    b'^' => NotRepeatable,
                    _ => Repeatable,
                }
            }
            (b'[', _) => {
                rewrite_brackets(&mut rest, &mut out)?;
                Repeatable
            }
            (b'\\', _) => {
                match *rest.split_off_first().ok_or("it ends in a backslash")? {
                    b'1'..=b'9' => return Err("back-references are not supported"),
                    escaped => push_literal(escaped, &mut out),
                }
                Repeatable
            }
            _ => {
                push_literal(byte, &mut out);
                Repeatable
            }
        };
    }
    match (open_groups, previous) {
        (1.., _) => Err("a `(` has no `)`"),
        (0, BranchStart) => Err("it has an empty alternative"),
        _ => Ok(out),
    }
}

fn push_literal(byte: u8, out: &mut String) {
    let _ = write!(out, "\\x{byte:02X}");
}

/// `{n}`, `{n,}` or `{n,m}`, after its brace.
fn rewrite_bound(rest: &mut &[u8], out: &mut String) -> Result<(), Refusal> {
    let length = rest.iter().position(|&byte| byte == b'}').ok_or("a `{` has no `}`")?;
    let inside = String::from_utf8_lossy(&rest[..length]);
    let count = |text: &str| {
        text.parse::<u32>().ok().filter(|count| *count <= MOST_REPEATS && !text.starts_with('+'))
    };
    let bound = match inside.split_once(',') {
        None => count(&inside).map(|count| format!("{{{count}}}")),
        Some((least, "")) => count(least).map(|least| format!("{{{least},}}")),
        Some((least, most)) => count(least)
            .zip(count(most))
            .filter(|(least, most)| least <= most)
            .map(|(least, most)| format!("{{{least},{most}}}")),
    };
    *out += &bound.ok_or("a repetition count is malformed, or above 255")?;
    *rest = &rest[length + 1..];
    Ok(())
}

/// A bracket expression, after its `[`.
fn rewrite_brackets(rest: &mut &[u8], out: &mut String) -> Result<(), Refusal> {
    for (spelling, boundary) in [(b"[:<:]]", r"(?:\b{start})"), (b"[:>:]]", r"(?:\b{end})")] {
        if let Some(after) = rest.strip_prefix(spelling) {
            (*rest, *out) = (after, format!("{out}{boundary}"));
            return Ok(());
        }
    }
    out.push('[');
    if let Some(after) = rest.strip_prefix(b"^") {
        *rest = after;
        out.push('^');
    }
    let members_start = out.len();
    loop {
        let is_first = out.len() == members_start;
        match *rest {
            [b']', after @ ..] if !is_first => {
                *rest = after;
                out.push(']');
                return Ok(());
            }
            [b'-', next, ..] if !is_first && *next != b']' => {
                return Err("a `-` in brackets is out of place");
            }
            [b'[', b':', after @ ..] => {
                let length = after.iter().take_while(|byte| byte.is_ascii_lowercase()).count();
                let name = String::from_utf8_lossy(&after[..length]);
                const CLASSES: [&str; 12] = [
                    "alnum", "alpha", "blank", "cntrl", "digit", "graph", "lower", "print",
                    "punct", "space", "upper", "xdigit",
                ];
                *rest = after[length..]
                    .strip_prefix(b":]")
                    .filter(|_| CLASSES.contains(&&*name))
                    .ok_or("it names an unknown character class")?;
                let _ = write!(out, "[:{name}:]");
            }
            _ => {
                let first = bracket_character(rest)?;
                push_literal(first, out);
                if let [b'-', next, ..] = **rest
                    && next != b']'
                {
                    *rest = &rest[1..];
                    let last = Some(bracket_character(rest)?)
                        .filter(|&last| last >= first)
                        .ok_or("a range in brackets runs backwards")?;
                    out.push('-');
                    push_literal(last, out);
                }
            }
        }
    }
}

/// One character, which may be spelt `[.c.]` or `[=c=]`.
fn bracket_character(rest: &mut &[u8]) -> Result<u8, Refusal> {
    let (character, after) = match *rest {
        [b'[', open @ (b'.' | b'='), character, close, b']', after @ ..] if open == close => {
            (character, after)
        }
        [b'[', b'.' | b'=', ..] => return Err("named collating elements are not supported"),
        [character, after @ ..] => (character, after),
        [] => return Err("a `[` has no `]`"),
    };
    *rest = after;
    Ok(*character)
}
