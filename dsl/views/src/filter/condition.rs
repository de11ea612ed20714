//! `FIELD=VALUE`.

use std::collections::BTreeSet;
use std::str::FromStr;

use rustc_hash::FxHashSet;
use tdgen_dsl::{Bit, Error, ErrorKind, Record, Value, ValueKind, closest_name};

use super::Glob;
use super::suggest::{MOST_SUGGESTIONS, absent};
use crate::text::shortened;
use crate::view::digit;

/// A test of a field. Make one with [`str::parse`].
///
/// | written | holds if the field |
/// |---|---|
/// | `FIELD=VALUE`, `FIELD!=VALUE` | has that value, or another |
/// | `FIELD~VALUE` | contains it: as a part of its string, or at any depth in its list or dag |
/// | `FIELD~=GLOB` | matches as a whole |
///
/// `FIELD{7-4}` stands for some of its bits. The value is a string with or without its quotes, a
/// number, bits such as `0b?1`, a def's name, `?`, or anything else as a dump shows it.
#[derive(Clone, Debug)]
pub struct Condition {
    /// As it was written.
    text: String,
    field: String,
    /// The highest first. It is empty for the whole field.
    bits: Vec<usize>,
    test: Test,
    value: String,
}

#[derive(Clone, Debug)]
enum Test {
    Is,
    IsNot,
    Contains,
    Matches(Glob),
}

/// A glob is tried on no more of a value than this.
const LONGEST_MATCHED: usize = 1 << 20;

impl FromStr for Condition {
    type Err = Error;

    fn from_str(text: &str) -> Result<Condition, Error> {
        let wrong = |message| Error::new(ErrorKind::Invalid, message);
        let (subject, rest) = text.split_at(text.find(['=', '!', '~']).unwrap_or(text.len()));
        let (test, value) = if let Some(value) = rest.strip_prefix('=') {
            (Test::Is, value)
        } else if let Some(value) = rest.strip_prefix("!=") {
            (Test::IsNot, value)
        } else if let Some(value) = rest.strip_prefix("~=") {
            (Test::Matches(value.parse()?), value)
        } else if let Some(value) = rest.strip_prefix('~') {
            (Test::Contains, value)
        } else {
            return Err(wrong("write it as FIELD=VALUE, FIELD!=VALUE, FIELD~PART or FIELD~=GLOB"));
        };
        let (field, bits) = match subject.split_once('{') {
            Some((field, ranges)) => {
                let bits = ranges.trim().strip_suffix('}').and_then(parse_ranges);
                (field, bits.ok_or_else(|| wrong("write a range of bits as in Inst{14-12, 6-0}"))?)
            }
            None => (subject, Vec::new()),
        };
        let (text, field, value) = (text.to_owned(), field.trim().to_owned(), value.to_owned());
        Ok(Condition { text, field, bits, test, value })
    }
}

fn parse_ranges(text: &str) -> Option<Vec<usize>> {
    let mut bits = Vec::new();
    for range in text.split(',') {
        let ends = range.split_once("...").or(range.split_once('-')).unwrap_or((range, range));
        let [first, last] = [ends.0, ends.1].map(|end| end.trim().parse::<u16>().map(usize::from));
        let (first, last) = (first.ok()?, last.ok()?);
        if first <= last { bits.extend(first..=last) } else { bits.extend((last..=first).rev()) }
    }
    Some(bits)
}

impl Condition {
    pub(super) fn field(&self) -> &str {
        &self.field
    }

    pub(super) fn holds(&self, record: Record) -> bool {
        let Some(value) = record.field(&self.field).map(|field| field.value()) else {
            return false;
        };
        if !self.bits.is_empty() {
            return self.chosen_bits(value).is_some_and(|digits| self.holds_of_digits(&digits));
        }
        match (&self.test, value.kind()) {
            (Test::Is, _) => self.matches(value),
            (Test::IsNot, _) => !self.matches(value),
            (_, ValueKind::Bits(bits)) => self.holds_of_digits(&digits_of(bits.iter().rev())),
            (Test::Contains, _) => self.is_within(value),
            (Test::Matches(glob), ValueKind::String(text) | ValueKind::Code(text)) => {
                glob.matches(text)
            }
            (Test::Matches(glob), _) => glob.matches(&shortened(value, LONGEST_MATCHED)),
        }
    }

    /// `None` if the value has no such bits.
    fn chosen_bits(&self, value: Value) -> Option<String> {
        let bit = |&index: &usize| match value.kind() {
            ValueKind::Bits(bits) => bits.get(index),
            ValueKind::Int(number) if index < 64 => {
                Some(if number >> index & 1 == 1 { Bit::One } else { Bit::Zero })
            }
            _ => None,
        };
        Some(digits_of(self.bits.iter().map(bit).collect::<Option<Vec<_>>>()?.into_iter()))
    }

    fn holds_of_digits(&self, digits: &str) -> bool {
        let wanted = self.value.trim();
        match &self.test {
            Test::Is => spells_bits(wanted, digits),
            Test::IsNot => !spells_bits(wanted, digits),
            Test::Contains => digits.contains(wanted.trim_start_matches("0b")),
            Test::Matches(glob) => glob.matches(digits) || glob.matches(&format!("0b{digits}")),
        }
    }

    /// Whether `value` or a part of it is the wanted one, or a string that holds it.
    fn is_within(&self, value: Value) -> bool {
        let wanted = self.value.trim();
        let quoted = wanted.strip_prefix('"').and_then(|text| text.strip_suffix('"'));
        let (written, label) = (quoted.unwrap_or(&self.value), wanted.strip_prefix('$'));
        let part: String = unescaped(written).collect();
        let (mut pending, mut seen) = (vec![value], FxHashSet::default());
        while let Some(value) = pending.pop() {
            if !seen.insert(value) {
                continue;
            }
            match value.kind() {
                ValueKind::String(text) | ValueKind::Code(text)
                    if text.contains(written) || text.contains(&part) =>
                {
                    return true;
                }
                _ if self.matches(value) => return true,
                ValueKind::List(list) => pending.extend(list.iter()),
                ValueKind::Dag(dag) if label.is_some_and(|label| dag.position(label).is_some()) => {
                    return true;
                }
                ValueKind::Dag(dag) => {
                    pending.push(dag.operator());
                    pending.extend(dag.args().map(|arg| arg.value()));
                }
                _ => {}
            }
        }
        false
    }

    fn matches(&self, value: Value) -> bool {
        let wanted = self.value.trim();
        let is_same_number = match value.kind() {
            ValueKind::String(text) | ValueKind::Code(text) => return self.matches_text(text),
            ValueKind::Bit(set) => parse_number(wanted) == Some(set.into()),
            ValueKind::Int(number) => parse_number(wanted) == Some(number.into()),
            ValueKind::Bits(bits) => spells_bits(wanted, &digits_of(bits.iter().rev())),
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
        if !matches!(self.test, Test::Is) || !self.bits.is_empty() {
            return absent(format!("no def has `{}`", self.text), &[]);
        }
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

/// A bit that belongs to an operand is `x`.
fn digits_of<'a>(bits: impl Iterator<Item = Bit<'a>>) -> String {
    bits.map(|bit| digit(&bit).unwrap_or('x')).collect()
}

/// As a number, or as `0b` and a digit for each bit.
fn spells_bits(text: &str, digits: &str) -> bool {
    let number = i128::from_str_radix(digits, 2).ok();
    (number.is_some() && parse_number(text) == number) || text.strip_prefix("0b") == Some(digits)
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
