//! Where an instruction's fixed bits and operands are in its bytes.
//!
//! A word is those bytes read as a little-endian number, so nothing after this knows of byte order.

use rustc_hash::FxHashMap;
use tdgen_dsl::{Error, Record};

use super::conditions::ConditionId;
use super::format::Format;
use super::kinds::Kind;
use crate::isa::{Layout, Registers, Source};

/// Bits that are next to one another both in a field and in the word.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Run {
    pub in_field: u32,
    pub in_word: u32,
    pub length: u32,
}

/// Where one operand is.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Field {
    pub runs: Vec<Run>,
    /// Further places of bits that are in `runs`.
    pub repeats: Vec<Run>,
}

impl Field {
    /// Its bits that the word holds.
    pub fn stored(&self) -> u64 {
        self.runs.iter().fold(0, |mask, run| mask | low_bits(run.length) << run.in_field)
    }

    /// Up to its highest stored bit.
    pub fn width(&self) -> u32 {
        u64::BITS - self.stored().leading_zeros()
    }

    /// The bits of the word that hold `field`.
    pub fn place(&self, field: u64) -> u128 {
        let placed =
            |run: &Run| u128::from(field >> run.in_field & low_bits(run.length)) << run.in_word;
        self.runs.iter().chain(&self.repeats).map(placed).fold(0, |word, more| word | more)
    }

    /// Its bits in `word`.
    pub fn extract(&self, word: u128) -> u64 {
        self.runs
            .iter()
            .map(|run| ((word >> run.in_word) as u64 & low_bits(run.length)) << run.in_field)
            .sum()
    }

    fn add(&mut self, in_field: u32, in_word: u32) {
        let is_repeat = self.stored() >> in_field & 1 == 1;
        let runs = if is_repeat { &mut self.repeats } else { &mut self.runs };
        match runs.last_mut() {
            Some(last)
                if (last.in_field + last.length, last.in_word + last.length)
                    == (in_field, in_word) =>
            {
                last.length += 1;
            }
            _ => runs.push(Run { in_field, in_word, length: 1 }),
        }
    }
}

/// `count` is from 1 to 64.
pub fn low_bits(count: u32) -> u64 {
    u64::MAX >> (u64::BITS - count)
}

/// Some bits of a word, and the values that they have.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct FixedBits {
    pub mask: u128,
    pub bits: u128,
}

impl FixedBits {
    /// Those of both, if they agree.
    pub fn and(self, other: FixedBits) -> Option<FixedBits> {
        let agree = (self.bits ^ other.bits) & self.mask & other.mask == 0;
        agree.then_some(FixedBits { mask: self.mask | other.mask, bits: self.bits | other.bits })
    }
}

pub struct Encoding<'a> {
    /// In bytes.
    pub size: usize,
    pub fixed: FixedBits,
    /// A difference in these only makes the instruction unpredictable.
    pub soft: FixedBits,
    /// For each slot.
    pub fields: Vec<Field>,
    /// Bits that are ignored when decoding, and written as 1.
    pub free_ones: u128,
    pub namespace: &'a str,
    /// With that of its hardware mode.
    pub condition: ConditionId,
}

impl<'a> Encoding<'a> {
    /// `slot_of` tells which of `slot_count` slots a bit of a field belongs to, and which bit of that it is.
    pub(super) fn new(
        layout: &Layout<'a>,
        format: &Format<'a>,
        slot_count: usize,
        slot_of: &mut dyn FnMut(&'a str, usize) -> Result<Option<(usize, usize)>, Error>,
    ) -> Result<Self, Error> {
        let (def, size) = (layout.field.record(), layout.size());
        if !format.allows_size(size) {
            return Err(def.error(format!("`{}` is not a whole number of words long", def.name())));
        }
        let mut encoding = Encoding {
            size,
            fixed: FixedBits::default(),
            soft: FixedBits::default(),
            fields: vec![Field::default(); slot_count],
            free_ones: 0,
            condition: ConditionId::ALWAYS,
            namespace: crate::isa::optional(def, "DecoderNamespace")?.unwrap_or_default(),
        };
        for (index, &source) in layout.bits.iter().enumerate() {
            let place = format.place_in_memory(index, size);
            match source {
                Source::Fixed(is_set) => {
                    let is_soft = layout.soft_fail >> index & 1 == 1;
                    let fixed = if is_soft { &mut encoding.soft } else { &mut encoding.fixed };
                    fixed.mask |= 1 << place;
                    fixed.bits |= u128::from(is_set) << place;
                }
                Source::Free => encoding.free_ones |= 1 << place,
                Source::Field { name, bit } => match slot_of(name, bit)? {
                    Some((slot, bit @ ..64)) => encoding.fields[slot].add(bit as u32, place),
                    Some(_) => {
                        return Err(def.error(format!(
                            "`Inst` has bit {bit} of `{name}`, but an operand has 64"
                        )));
                    }
                    None => {}
                },
            }
        }
        Ok(encoding)
    }
}

/// Fails unless `field` can hold every value of the operand `name` of `instruction`.
pub(super) fn check_room(
    instruction: Record<'_>,
    name: &str,
    kind: &Kind<'_>,
    field: &Field,
    registers: &Registers<'_>,
) -> Result<(), Error> {
    let (stored, owner, class) = (field.stored(), instruction.name(), kind.def.name());
    if stored == 0 && kind.only_value().is_some() {
        return Ok(());
    }
    let shortfall = match &kind.number {
        Some(number) => {
            let missing =
                low_bits(number.width) & !(number.alignment as u64 - 1) & !number.holes & !stored;
            (missing != 0).then(|| {
                format!(
                    "`{class}` has {} bits, and `Inst` lacks {}",
                    number.width,
                    bit_list(missing)
                )
            })
        }
        None if kind.hooks.is_coded() => None,
        None => same_code(kind, stored, registers).map(|[first, second]| {
            format!("`{first}` and `{second}` of `{class}` would have the same bits")
        }),
    };
    let Some(shortfall) = shortfall else { return Ok(()) };
    if stored == 0 {
        let error = instruction.error(format!("the operand `${name}` of `{owner}` is not encoded"));
        return Err(error
            .with_note_at(format!("it is a `{class}`"), kind.def.location())
            .with_help(format!("declare `bits<n> {name};`, and put that in `Inst`")));
    }
    let error = instruction
        .error(format!("the operand `${name}` of `{owner}` is wider than its field"))
        .with_note_at(shortfall, kind.def.location());
    if kind.is_register() || kind.def.is_subclass_of("NumberFormat") {
        return Err(error);
    }
    Err(error.with_help(format!(
        "declare what it is, as with `SImm<{0}>` or `UImm<{0}>`",
        field.width()
    )))
}

/// Two registers of `kind` whose encodings agree in the bits of `mask`.
fn same_code<'r>(kind: &Kind<'_>, mask: u64, registers: &'r Registers<'_>) -> Option<[&'r str; 2]> {
    let mut seen = FxHashMap::default();
    kind.codes.iter().find_map(|&(index, code)| {
        let name = &*registers.all[index as usize].name;
        Some([seen.insert(code & mask, name)?, name])
    })
}

/// As in "bits 31 to 12, 0".
fn bit_list(mut mask: u64) -> String {
    let noun = if mask.count_ones() == 1 { "bit" } else { "bits" };
    let mut ranges = Vec::new();
    while mask != 0 {
        let low = mask.trailing_zeros();
        let length = (mask >> low).trailing_ones();
        ranges.push(if length == 1 {
            low.to_string()
        } else {
            format!("{} to {low}", low + length - 1)
        });
        mask &= !(low_bits(length) << low);
    }
    ranges.reverse();
    format!("{noun} {}", ranges.join(", "))
}
