//! `FIELD=VALUE`.

use std::collections::BTreeSet;
use std::str::FromStr;

use rustc_hash::FxHashSet;
use tdgen_dsl::{Bits, Error, ErrorKind, Record, Value, ValueKind, closest_name};

use super::suggest::{MOST_SUGGESTIONS, absent};
use crate::text::shortened;
use crate::view::digit;

/// That a field has a value. Make one with [`str::parse`], from `FIELD=VALUE`.
///
/// The value is a string with or without its quotes, a number, bits such as `0b?1`, a def's name,
/// `?`, or anything else as a dump shows it.
#[derive(Clone, Debug)]
pub struct Condition {
    field: String,
    value: String,
}

impl FromStr for Condition {
    type Err = Error;

    fn from_str(text: &str) -> Result<Condition, Error> {
        let Some((field, value)) = text.split_once('=') else {
            return Err(Error::new(ErrorKind::Invalid, "write it as FIELD=VALUE"));
        };
        Ok(Condition { field: field.trim().to_owned(), value: value.to_owned() })
    }
}

impl Condition {
    pub(super) fn field(&self) -> &str {
        &self.field
    }

    pub(super) fn holds(&self, record: Record) -> bool {
        record.field(&self.field).is_some_and(|field| self.matches(field.value()))
    }

    fn matches(&self, value: Value) -> bool {
        let wanted = self.value.trim();
        let is_same_number = match value.kind() {
            ValueKind::String(text) | ValueKind::Code(text) => return self.matches_text(text),
            ValueKind::Bit(set) => parse_number(wanted) == Some(set.into()),
            ValueKind::Int(number) => parse_number(wanted) == Some(number.into()),
            ValueKind::Bits(bits) => spells_bits(wanted, bits),
            _ => false,
        };
        if is_same_number || (wanted == "?" && value.is_unset()) {
            return true;
        }
        // A value that is much longer cannot match, so it is not printed whole.
        without_spacing(&shortened(value, 4 * wanted.len() + 8)) == without_spacing(wanted)
    }

    fn matches_text(&self, text: &str) -> bool {
        let spells_text = |written: &str| written == text || unescaped(written).eq(text.chars());
        let between = |start, end| self.value.trim().strip_prefix(start)?.strip_suffix(end);
        let unquoted = between("\"", "\"").or(between("[{", "}]"));
        spells_text(&self.value) || unquoted.is_some_and(spells_text)
    }

    pub(super) fn unmatched(&self, defs: &[Record]) -> Error {
        let values: FxHashSet<_> =
            defs.iter().filter_map(|def| Some(def.field(&self.field)?.value())).collect();
        let text = |value: Value| match value.kind() {
            ValueKind::String(text) | ValueKind::Code(text) => shortened(text, 80),
            _ => shortened(value, 80),
        };
        let texts: BTreeSet<_> = values.into_iter().map(text).collect();
        let texts = texts.iter().map(String::as_str);
        let message = format!("no def has `{}` = `{}`", self.field, self.value);
        if let Some(near) = closest_name(self.value.trim_matches('"'), texts.clone()) {
            return absent(message, &[near]);
        }
        let some: Vec<_> = texts.take(MOST_SUGGESTIONS).collect();
        absent(message, &[]).with_help(format!("its values include `{}`", some.join("`, `")))
    }
}

/// As a number, or as `0b` and a digit for each bit.
fn spells_bits(text: &str, bits: Bits) -> bool {
    if let Some(number) = bits.to_u128().and_then(|number| i128::try_from(number).ok())
        && parse_number(text) == Some(number)
    {
        return true;
    }
    let Some(digits) = text.strip_prefix("0b") else { return false };
    digits.chars().map(Some).eq(bits.iter().rev().map(|bit| digit(&bit)))
}

fn unescaped(text: &str) -> impl Iterator<Item = char> {
    let mut characters = text.chars();
    std::iter::from_fn(move || {
        let character = characters.next()?;
        if character != '\\' {
            return Some(character);
        }
        Some(match characters.next().unwrap_or('\\') {
            'n' => '\n',
            't' => '\t',
            other => other,
        })
    })
}

/// Spacing inside quotes stays.
fn without_spacing(text: &str) -> String {
    let mut kept = String::new();
    let mut is_quoted = false;
    for character in text.chars() {
        if character == '"' {
            is_quoted = !is_quoted;
        }
        if is_quoted || !character.is_whitespace() {
            kept.push(character);
        }
    }
    kept
}

fn parse_number(text: &str) -> Option<i128> {
    if let Some(digits) = text.strip_prefix("0x") {
        return i128::from_str_radix(digits, 16).ok();
    }
    if let Some(digits) = text.strip_prefix("0b") {
        return i128::from_str_radix(digits, 2).ok();
    }
    match text {
        "true" => Some(1),
        "false" => Some(0),
        _ => text.parse().ok(),
    }
}
