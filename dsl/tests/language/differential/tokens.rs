//! Edits programs token by token: to break them, and to shrink one that shows a difference.

use std::ops::Range;

use fastrand::Rng;

use crate::common::Choose;

const SPARE_TOKENS: &[&str] = &[
    "?",
    "#",
    ",",
    ";",
    ":",
    "=",
    ".",
    "...",
    "-",
    "<",
    ">",
    "{",
    "}",
    "[",
    "]",
    "(",
    ")",
    "0",
    "1",
    "-1",
    "0b1",
    "0x",
    "1a",
    "\"a\"",
    "[{a}]",
    "[]",
    "{}",
    "<>",
    "$a",
    "NAME",
    "op",
    "Op",
    "Op<>",
    "field",
    "let",
    "in",
    "def",
    "defm",
    "defvar",
    "class",
    "else",
    "int",
    "bit",
    "string",
    "code",
    "dag",
    "true",
    "!cast",
    "!if",
    "!size",
    "!eq",
    "!listconcat",
    "!subst",
    "!con",
    "!head",
    "{0}",
    "[0]",
    "/*",
    "\n#endif\n",
];

/// Each token with the space after it.
fn split(mut text: &str) -> Vec<&str> {
    let is_word = |c: char| c.is_ascii_alphanumeric() || c == '_';
    let mut tokens = Vec::new();
    while let Some(first) = text.chars().next() {
        let rest = &text[first.len_utf8()..];
        let mut escaped = false;
        let closes_string = |c| {
            !std::mem::replace(&mut escaped, false) && {
                escaped = c == '\\';
                c == '"'
            }
        };
        let after = match first {
            '"' => rest.split_once(closes_string).map_or("", |(_, after)| after),
            '/' if rest.starts_with('/') => rest.trim_start_matches(|c| c != '\n'),
            '[' if rest.starts_with('{') => rest.split_once("}]").map_or(rest, |(_, after)| after),
            '.' => rest.trim_start_matches('.'),
            _ if is_word(first) || matches!(first, '!' | '$') => rest.trim_start_matches(is_word),
            _ => rest,
        };
        let (token, after) = text.split_at(text.len() - after.trim_start().len());
        tokens.push(token);
        text = after;
    }
    tokens
}

pub fn mutate(program: &str, random: &mut Rng) -> String {
    let mut tokens: Vec<_> = split(program).into_iter().map(str::to_owned).collect();
    let at = random.usize(..tokens.len());
    let spare = format!("{} ", random.word(SPARE_TOKENS));
    let starts_alike = |other: &&String| {
        let kind =
            |token: &str| token.chars().next().map(|c| if c.is_alphanumeric() { 'a' } else { c });
        kind(other) == kind(&tokens[at])
    };
    let alike =
        random.pick(&tokens.iter().filter(starts_alike).collect::<Vec<_>>()).unwrap().clone();
    let value_at = |random: &mut Rng| random.pick(&values(&split(program))).unwrap_or(at..at);
    match random.usize(..16) {
        10.. => {
            let (old, new) = (value_at(random), tokens[value_at(random)].to_vec());
            tokens.splice(old, new);
        }
        0 => drop(tokens.remove(at)),
        1 => drop(tokens.drain(at..tokens.len().min(at + 2 + random.usize(..3)))),
        2 => tokens.swap(at, at.saturating_sub(1)),
        3 | 4 => tokens.insert(at, spare),
        5 | 6 => tokens[at] = spare,
        _ => tokens[at] = alike + " ",
    }
    tokens.concat()
}

/// The runs of tokens that are an operand, an argument, an element, or what follows `=`.
fn values(tokens: &[&str]) -> Vec<Range<usize>> {
    let is_one_of =
        |at: usize, marks: &[&str]| tokens.get(at).is_some_and(|it| marks.contains(&it.trim()));
    let starts = (1..tokens.len()).filter(|&at| is_one_of(at - 1, &["=", ",", "(", "[", "<"]));
    let with_end = |start| {
        let end = balanced_ends(tokens, start)
            .find(|&end| is_one_of(end, &[";", ",", ")", "]", ">", "in"]));
        Some(start..end?)
    };
    starts.filter_map(with_end).collect()
}

/// Where a run from `start` can end with its brackets in balance.
fn balanced_ends(tokens: &[&str], start: usize) -> impl Iterator<Item = usize> {
    let depths = tokens.iter().skip(start).scan(0, |depth, token| {
        *depth += i32::from(matches!(token.trim(), "(" | "[" | "{" | "<"));
        *depth -= i32::from(matches!(token.trim(), ")" | "]" | "}" | ">"));
        (*depth >= 0).then_some(*depth)
    });
    (start + 1..).zip(depths).filter(|&(_, depth)| depth == 0).map(|(end, _)| end)
}

/// Drops runs of tokens for as long as the program stays `interesting`.
pub fn shrink(program: &str, interesting: impl Fn(&str) -> bool) -> String {
    let mut tokens = split(program);
    loop {
        let before = tokens.len();
        // Whole statements and fields go first, which leaves far fewer runs to try.
        for whole_lines in [true, false] {
            for start in (0..tokens.len()).rev() {
                let shorter =
                    cuts(&tokens, start, whole_lines).find(|cut| interesting(&cut.concat()));
                tokens = shorter.unwrap_or(tokens);
            }
        }
        if tokens.len() == before {
            return tokens.concat();
        }
    }
}

/// The program without a balanced run from `start` on, or with a part of that run in its place.
fn cuts<'a>(
    tokens: &[&'a str],
    start: usize,
    whole_lines: bool,
) -> impl Iterator<Item = Vec<&'a str>> {
    let ends = |start| balanced_ends(tokens, start);
    let ends_line =
        |end: usize| end == 0 || tokens.get(end - 1).is_some_and(|it| it.contains('\n'));
    let mut runs = Vec::new();
    if whole_lines {
        runs.extend(
            ends(start).find(|&end| ends_line(start) && ends_line(end)).map(|end| (end, 0..0)),
        );
    } else {
        runs.extend(ends(start).take(4).map(|end| (end, 0..0)));
        if let Some(end) = ends(start).nth(1).filter(|_| tokens[start].starts_with('!')) {
            let operands =
                (start + 2..end).filter(|&at| matches!(tokens[at - 1].trim(), "(" | "," | ":"));
            runs.extend(
                operands.flat_map(|at| ends(at).take(2).map(move |until| (end, at..until))),
            );
        }
    }
    runs.into_iter()
        .map(move |(end, kept)| [&tokens[..start], &tokens[kept], &tokens[end..]].concat())
}
