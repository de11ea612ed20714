//! Bracket expressions, such as `[^a-z[:digit:]]`. A backslash in one is itself.

use super::{ByteSet, Refusal, Step};

/// A bracket expression, after its `[`.
pub(super) fn brackets(rest: &mut &[u8]) -> Result<Step, Refusal> {
    for (spelling, boundary) in [(b"[:<:]]", Step::WordStart), (b"[:>:]]", Step::WordEnd)] {
        if skip(rest, spelling) {
            return Ok(boundary);
        }
    }
    let is_negated = skip(rest, b"^");
    let mut members = [false; 256];
    let mut is_first = true;
    while is_first || !skip(rest, b"]") {
        let starts_range = |rest: &[u8]| matches!(rest, [b'-', next, ..] if *next != b']');
        if !std::mem::take(&mut is_first) && starts_range(rest) {
            return Err("a `-` in brackets is out of place");
        } else if skip(rest, b"[:") {
            let class = take_until(rest, b":]").and_then(class_named);
            let class = class.ok_or("it names an unknown character class")?;
            (0..=u8::MAX).filter(class).for_each(|byte| members[usize::from(byte)] = true);
        } else {
            let first = character(rest)?;
            let last =
                if starts_range(rest) && skip(rest, b"-") { character(rest)? } else { first };
            if last < first {
                return Err("a range in brackets runs backwards");
            }
            members[usize::from(first)..=usize::from(last)].fill(true);
        }
    }
    Ok(Step::Byte(ByteSet::of(|byte| members[usize::from(byte)] != is_negated)))
}

fn skip(rest: &mut &[u8], prefix: &[u8]) -> bool {
    rest.strip_prefix(prefix).map(|after| *rest = after).is_some()
}

fn take_until<'a>(rest: &mut &'a [u8], end: &[u8]) -> Option<&'a [u8]> {
    let (taken, after) = rest.split_at(rest.windows(end.len()).position(|window| window == end)?);
    *rest = &after[end.len()..];
    Some(taken)
}

fn class_named(name: &[u8]) -> Option<fn(&u8) -> bool> {
    Some(match name {
        b"alnum" => u8::is_ascii_alphanumeric,
        b"alpha" => u8::is_ascii_alphabetic,
        b"blank" => |byte| matches!(byte, b' ' | b'\t'),
        b"cntrl" => u8::is_ascii_control,
        b"digit" => u8::is_ascii_digit,
        b"graph" => u8::is_ascii_graphic,
        b"lower" => u8::is_ascii_lowercase,
        b"print" => |byte| matches!(byte, b' '..=b'~'),
        b"punct" => u8::is_ascii_punctuation,
        b"space" => |byte| matches!(byte, b' ' | b'\t'..=b'\r'),
        b"upper" => u8::is_ascii_uppercase,
        b"xdigit" => u8::is_ascii_hexdigit,
        _ => return None,
    })
}

/// One character, which may be spelt `[.c.]` or `[=c=]`, or in those by its name.
fn character(rest: &mut &[u8]) -> Result<u8, Refusal> {
    let [b'[', mark @ (b'.' | b'='), ..] = **rest else {
        return rest.split_off_first().copied().ok_or("a `[` has no `]`");
    };
    *rest = &rest[2..];
    match take_until(rest, &[mark, b']']).ok_or("a `[` has no `]`")? {
        &[character] => Ok(character),
        name => character_named(name).ok_or("it names an unknown character"),
    }
}

fn character_named(name: &[u8]) -> Option<u8> {
    /// The POSIX names of runs of characters, each run with its first character.
    const RUNS: [(u8, &str); 4] = [
        (
            0,
            "NUL SOH STX ETX EOT ENQ ACK BEL,alert BS,backspace HT,tab LF,newline VT,vertical-tab \
             FF,form-feed CR,carriage-return SO SI DLE DC1 DC2 DC3 DC4 NAK SYN ETB CAN EM SUB ESC \
             IS4,FS IS3,GS IS2,RS IS1,US space exclamation-mark quotation-mark number-sign \
             dollar-sign percent-sign ampersand apostrophe left-parenthesis right-parenthesis \
             asterisk plus-sign comma hyphen,hyphen-minus period,full-stop slash,solidus zero one \
             two three four five six seven eight nine colon semicolon less-than-sign equals-sign \
             greater-than-sign question-mark commercial-at",
        ),
        (
            b'[',
            "left-square-bracket backslash,reverse-solidus right-square-bracket \
             circumflex,circumflex-accent underscore,low-line grave-accent",
        ),
        (b'{', "left-brace,left-curly-bracket vertical-line right-brace,right-curly-bracket tilde"),
        (0x7F, "DEL"),
    ];
    RUNS.iter().find_map(|(first, run)| {
        let is_it = |names: &str| names.split(',').any(|known| known.as_bytes() == name);
        Some(first + run.split(' ').position(is_it)? as u8)
    })
}
