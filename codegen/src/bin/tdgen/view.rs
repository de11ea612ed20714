//! Values as short text for people: on one line, without anonymous numbers or control characters.

use std::fmt::{self, Write};
use std::num::NonZero;

use tdgen::dsl::{Bit, Bits, Field, Record, Records, Stable, Value, ValueKind};

pub(crate) struct View<'a> {
    pub records: &'a Records,
    pub stable: Stable<'a>,
    /// How many may work on it at once.
    pub threads: NonZero<usize>,
}

impl<'a> View<'a> {
    pub fn new(records: &'a Records, threads: NonZero<usize>) -> Self {
        View { records, stable: records.stable(), threads }
    }

    /// The fields that are not just as a parent has them.
    pub fn own_fields(&self, def: Record<'a>) -> impl Iterator<Item = Field<'a>> {
        self.stable.own_fields(def).map(|(field, _)| field)
    }

    pub fn numbered_def(&self, value: Value<'a>) -> Option<Record<'a>> {
        value.to::<Record>().filter(|&def| self.stable.is_numbered(def))
    }

    /// About `room` bytes of `value` at most. A numbered def shows as its class and its own fields.
    pub fn text(&self, value: Value<'a>, room: usize) -> String {
        cut(room, |out| self.write(out, value, 0))
    }

    fn write(&self, out: &mut dyn Write, value: Value<'a>, depth: usize) -> fmt::Result {
        /// Past this, the printer that does not recurse takes over.
        const DEEPEST: usize = 32;
        /// So a numbered def shows its fields inside one other, but no deeper.
        const LEVELS_FOR_A_DEF: usize = DEEPEST / 2;
        let separator = |index| if index == 0 { "" } else { ", " };
        match value.kind() {
            _ if depth >= DEEPEST => write!(out, "{}", self.stable.display(value)),
            ValueKind::Bits(bits) => self.write_bits(out, bits, 0..bits.width()),
            ValueKind::List(list) => {
                out.write_str("[")?;
                for (index, element) in list.iter().enumerate() {
                    out.write_str(separator(index))?;
                    self.write(out, element, depth + 1)?;
                }
                out.write_str("]")
            }
            ValueKind::Dag(dag) => {
                let args = dag.args().map(|arg| (arg.value(), arg.name()));
                for (index, (part, name)) in
                    [(dag.operator(), dag.name())].into_iter().chain(args).enumerate()
                {
                    out.write_str(["(", " ", ", "][index.min(2)])?;
                    self.write(out, part, depth + 1)?;
                    name.map_or(Ok(()), |name| write!(out, ":${name}"))?;
                }
                out.write_str(")")
            }
            ValueKind::Def(def) if self.stable.is_numbered(def) => {
                write!(out, "{}{{", main_class(def))?;
                for (index, field) in self.own_fields(def).enumerate() {
                    write!(out, "{}{} = ", separator(index), field.name())?;
                    self.write(out, field.value(), depth + LEVELS_FOR_A_DEF)?;
                }
                out.write_str("}")
            }
            _ => write!(out, "{}", self.stable.display(value)),
        }
    }

    /// As `0b0110` or `{ rd{4-0}, 0b1? }`.
    pub fn write_bits(
        &self,
        out: &mut dyn Write,
        bits: Bits<'a>,
        range: std::ops::Range<usize>,
    ) -> fmt::Result {
        let digit = |bit: &Bit| match bit {
            Bit::Zero => Some('0'),
            Bit::One => Some('1'),
            Bit::Unset => Some('?'),
            _ => None,
        };
        let bits: Vec<_> = range.rev().filter_map(|index| bits.get(index)).collect();
        if bits.iter().all(|bit| *bit == Bit::Unset) {
            return out.write_str("?");
        }
        let runs: Vec<_> = (bits.chunk_by(|high, low| match (high, low) {
            (Bit::Field { name, index }, Bit::Field { name: next, index: below }) => {
                name == next && *index == below + 1
            }
            _ => digit(high).and(digit(low)).is_some(),
        }))
        .collect();
        for (position, run) in runs.iter().enumerate() {
            out.write_str(if position > 0 {
                ", "
            } else if runs.len() > 1 {
                "{ "
            } else {
                ""
            })?;
            match run[0] {
                Bit::Field { name, index } if run.len() == 1 => write!(out, "{name}{{{index}}}")?,
                Bit::Field { name, index } => {
                    write!(out, "{name}{{{index}-{}}}", index + 1 - run.len())?
                }
                Bit::Unresolved(value) => write!(out, "{}", self.stable.display(value))?,
                _ => write!(out, "0b{}", run.iter().filter_map(digit).collect::<String>())?,
            }
        }
        out.write_str(if runs.len() > 1 { " }" } else { "" })
    }
}

/// The first parent says what a def is. Those after it are mostly mixed in, as `Requires` is.
pub(crate) fn main_class(def: Record<'_>) -> &str {
    def.parents().next().map_or("", Record::name)
}

/// The root of the first parent: an instruction is never taken for a register.
pub(crate) fn family(def: Record<'_>) -> &str {
    let classes = std::iter::successors(def.parents().next(), |class| class.parents().next());
    classes.last().map_or("", Record::name)
}

/// What `write` writes, made harmless, and ended with `…` once it passes `room` bytes.
pub(crate) fn cut(room: usize, write: impl FnOnce(&mut dyn Write) -> fmt::Result) -> String {
    let mut out = Harmless { text: String::new(), room };
    if write(&mut out).is_err() {
        out.text.push('…');
    }
    out.text
}

pub(crate) fn cut_display(shown: impl fmt::Display, room: usize) -> String {
    cut(room, |out| write!(out, "{shown}"))
}

/// `shown` on one line, with nothing in it that a terminal would obey.
pub(crate) fn harmless(shown: impl fmt::Display) -> String {
    cut_display(shown, usize::MAX)
}

/// Control characters, and those that end a line or turn the text after them around.
pub(crate) fn is_harmful(character: char) -> bool {
    character.is_control() || matches!(character, '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
}

struct Harmless {
    text: String,
    room: usize,
}

impl Write for Harmless {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        let is_plain = text.bytes().all(|byte| matches!(byte, b' '..=b'~'));
        if is_plain && self.text.len() + text.len() <= self.room {
            self.text += text;
            return Ok(());
        }
        for character in text.chars() {
            if self.text.len() >= self.room {
                return Err(fmt::Error);
            }
            match is_harmful(character) {
                true => self.text.extend(character.escape_default()),
                false => self.text.push(character),
            }
        }
        Ok(())
    }
}

/// As in `1 record` and `1,024 records`.
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{} {noun}{}", with_commas(count), if count == 1 { "" } else { "s" })
}

pub(crate) fn with_commas(count: usize) -> String {
    match count / 1000 {
        0 => count.to_string(),
        thousands => format!("{},{:03}", with_commas(thousands), count % 1000),
    }
}
