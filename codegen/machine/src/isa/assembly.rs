//! Reads an `AsmString` into pieces, in which no variant or escape is left.

use tdgen_dsl::{Error, Field};

use super::{Signature, misuse};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum AsmPiece {
    /// Never empty, and never next to another.
    Text(String),
    /// `$name` or `${name:modifier}`.
    Operand {
        /// Of its first machine operand.
        position: usize,
        modifier: Option<String>,
    },
    /// `${:word}`.
    Special(String),
}

pub fn asm_pieces<'a>(
    field: Field<'a>,
    signature: &Signature<'a>,
    variant: usize,
) -> Result<Vec<AsmPiece>, Error> {
    asm_pieces_with(field, variant, &mut |name| Ok(signature.named(name, field)?.position))
}

/// As [`asm_pieces`], for a text whose names `position_of` knows.
pub fn asm_pieces_with(
    field: Field<'_>,
    variant: usize,
    position_of: &mut dyn FnMut(&str) -> Result<usize, Error>,
) -> Result<Vec<AsmPiece>, Error> {
    let text = field.get::<Option<&str>>()?.unwrap_or_default();
    let text = choose_variant(text, variant).ok_or_else(|| {
        misuse(field, "a `{` in this `AsmString` is not closed")
            .with_help("for a brace, write `\\\\{`")
    })?;
    let (mut pieces, mut rest) = (Vec::new(), text.as_str());
    while let Some(at) = rest.find(['$', '\\']) {
        add_text(&mut pieces, &rest[..at]);
        let mut characters = rest[at..].chars();
        let escaped = match (characters.next(), characters.next()) {
            (_, Some('$')) => '$',
            (Some('\\'), Some('n')) => '\n',
            (Some('\\'), Some('t')) => '\t',
            (Some('\\'), Some(escaped @ ('{' | '|' | '}' | '\\'))) => escaped,
            (Some('\\'), None) => '\\',
            (Some('\\'), Some(other)) => {
                return Err(misuse(field, format!("`\\{other}` is no escape in an `AsmString`")));
            }
            _ => {
                let (piece, after) = reference(&rest[at + 1..], field, position_of)?;
                pieces.push(piece);
                rest = after;
                continue;
            }
        };
        add_text(&mut pieces, escaped.encode_utf8(&mut [0; 4]));
        rest = characters.as_str();
    }
    add_text(&mut pieces, rest);
    Ok(pieces)
}

fn add_text(pieces: &mut Vec<AsmPiece>, text: &str) {
    if let Some(AsmPiece::Text(last)) = pieces.last_mut() {
        last.push_str(text);
    } else if !text.is_empty() {
        pieces.push(AsmPiece::Text(text.to_owned()));
    }
}

/// `text` follows a `$`. Returns what it starts with, and what is left of it.
fn reference<'t>(
    text: &'t str,
    field: Field<'_>,
    position_of: &mut dyn FnMut(&str) -> Result<usize, Error>,
) -> Result<(AsmPiece, &'t str), Error> {
    let word = |text: &'t str| {
        let is_part = |letter: char| letter.is_ascii_alphanumeric() || letter == '_';
        text.split_at(text.find(|letter| !is_part(letter)).unwrap_or(text.len()))
    };
    let misused = || {
        misuse(field, "a `$` in this `AsmString` is not followed by an operand")
            .with_help("write `$name`, `${name}` or `${name:modifier}`, and `$$` for a dollar")
    };
    let (name, modifier, rest) = match text.strip_prefix('{').map(word) {
        None => (word(text).0, "", word(text).1),
        Some((name, rest)) => {
            let (modifier, rest) = match rest.strip_prefix(':').map(word) {
                Some(("", _)) => return Err(misused()),
                Some(split) => split,
                None => ("", rest),
            };
            (name, modifier, rest.strip_prefix('}').ok_or_else(misused)?)
        }
    };
    let modifier = (!modifier.is_empty()).then(|| modifier.to_owned());
    let piece = if name.is_empty() {
        AsmPiece::Special(modifier.ok_or_else(misused)?)
    } else {
        AsmPiece::Operand { position: position_of(name)?, modifier }
    };
    Ok((piece, rest))
}

/// Replaces each `{a|b}` by one alternative, or by nothing if it has too few. Braces within one are
/// text, so `{{` and `}}` give a pair of braces. `None` if a `{` is not closed.
fn choose_variant(text: &str, variant: usize) -> Option<String> {
    let (mut chosen, mut depth, mut alternative) = (String::with_capacity(text.len()), 0, 0);
    let mut previous = None;
    for character in text.chars() {
        let (is_escaped, is_inside) = (previous == Some('\\'), depth > 0);
        let is_markup = match character {
            '{' if !is_escaped && (is_inside || previous != Some('$')) => {
                (depth, alternative) = (depth + 1, if is_inside { alternative } else { 0 });
                !is_inside
            }
            '}' if !is_escaped && is_inside => {
                depth -= 1;
                depth == 0
            }
            '|' if !is_escaped && is_inside => {
                alternative += 1;
                true
            }
            _ => false,
        };
        if !is_markup && (!is_inside || alternative == variant) {
            chosen.push(character);
        }
        previous = Some(character).filter(|_| !is_escaped);
    }
    (depth == 0).then_some(chosen)
}

#[cfg(test)]
mod tests {
    use super::choose_variant;

    #[test]
    fn chooses_one_alternative_of_each_choice() {
        let both = |text| [0, 1].map(|variant| choose_variant(text, variant).unwrap());
        assert_eq!(both("mov{l} {$a, $b|$b, $a}"), ["movl $a, $b", "mov $b, $a"]);
        assert_eq!(both("{${a:x}|b} ${c}"), ["${a:x} ${c}", "b ${c}"]);
        assert_eq!(both(r"\{a|b\} {\}|\|}"), [r"\{a|b\} \}", r"\{a|b\} \|"]);
        assert_eq!(both("{{ a }}"), ["{ a }", ""]);
        assert_eq!(choose_variant("{a", 0), None);
    }
}
