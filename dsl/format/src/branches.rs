//! Formats a file whose `#ifdef`s have sides that are alternatives, such as two headers for one body.
//!
//! Each pass empties the lines of one side of every region. A line is taken from the first pass that
//! has it.

use std::ops::Range;

use tdgen_dsl::Error;
use tdgen_dsl::lossless::{TokenKind, significant_tokens};

/// Each level of nesting can double them.
const MOST_PASSES: usize = 64;

/// The lines of each side of one `#else`, counted from 0.
struct Region {
    first: Range<usize>,
    second: Range<usize>,
}

/// `None` if `text` has no `#else`, or too many inside one another.
pub(crate) fn format_apart(
    text: &str,
    format: &dyn Fn(&str) -> Result<String, Error>,
) -> Option<Result<String, Error>> {
    let (lines, regions) = (Vec::from_iter(text.split_inclusive('\n')), regions(text));
    let mut formatted: Vec<Option<String>> = vec![None; lines.len()];
    for _ in (0..MOST_PASSES).filter(|_| !regions.is_empty()) {
        let mut is_shown = vec![true; lines.len()];
        for Region { first, second } in &regions {
            let is_first_done = formatted[first.clone()].iter().all(Option::is_some);
            is_shown[if is_first_done { first.clone() } else { second.clone() }].fill(false);
        }
        let shown = lines
            .iter()
            .zip(&is_shown)
            .map(|(&line, &is_shown)| if is_shown { line } else { "\n" });
        let pass = match format(&String::from_iter(shown)) {
            Ok(pass) => pass,
            Err(error) => return Some(Err(error)),
        };
        let mut pass = pass.split_inclusive('\n');
        for (line, is_shown) in formatted.iter_mut().zip(is_shown) {
            let new = pass.next().unwrap_or_default();
            if is_shown && line.is_none() {
                *line = Some(new.to_owned());
            }
        }
        if formatted.iter().all(Option::is_some) {
            return Some(Ok(formatted.into_iter().flatten().collect()));
        }
    }
    None
}

/// Only those whose directives have their lines to themselves, so that no token is cut in two.
fn regions(text: &str) -> Vec<Region> {
    let (mut regions, mut open) = (Vec::new(), Vec::new());
    let (mut line, mut counted) = (0, 0);
    if text.replace("\r\n", "").contains('\r') {
        return regions;
    }
    for (_, bytes) in
        significant_tokens(text).into_iter().filter(|(kind, _)| *kind == TokenKind::Directive)
    {
        line += text[counted..bytes.start].matches('\n').count();
        counted = bytes.start;
        let [before, after] =
            [text[..counted].rsplit('\n').next(), text[counted..].split('\n').next()];
        if before.is_some_and(|it| it.contains("*/")) || after.is_some_and(|it| it.contains("/*")) {
            return Vec::new();
        }
        match (&text[bytes], open.last_mut()) {
            ("#ifdef" | "#ifndef", _) => open.push((line, None)),
            ("#else", Some((_, middle))) => *middle = Some(line),
            ("#endif", _) => {
                if let Some((start, Some(middle))) = open.pop() {
                    regions.push(Region { first: start + 1..middle, second: middle + 1..line });
                }
            }
            _ => {}
        }
    }
    regions
}
