//! How an operand can hold a constant.

use super::tables::{InlineConstant, IntegerRange, Slot, ValueType};
use crate::float::Format;

const INLINE_INTEGERS: std::ops::RangeInclusive<i64> =
    IntegerRange::InlineIntegers.lowest()..=IntegerRange::InlineIntegers.highest();

pub(super) enum Constant {
    /// In the operand's own field, at no cost.
    Inline(String),
    /// In a word after the instruction.
    Literal(u32),
    /// Only in registers.
    TooWide,
}

impl Constant {
    pub fn of(bits: u64, slot: Slot) -> Self {
        let (format, integer) = match slot.type_() {
            ValueType::V2f16 if bits > 0xffff => return Self::Literal(bits as u32),
            ValueType::F16 | ValueType::V2f16 => (Format::HALF, bits as i64),
            ValueType::I64 if !INLINE_INTEGERS.contains(&(bits as i64)) => return Self::TooWide,
            ValueType::F64 | ValueType::I64 => (Format::DOUBLE, bits as i64),
            _ => (Format::SINGLE, (bits as i32).into()),
        };
        let mut floats = InlineConstant::ALL.iter().map(|constant| constant.text());
        let float = floats.find(|text| text.parse() == Ok(format.decode(bits))).map(str::to_owned);
        match INLINE_INTEGERS.contains(&integer).then(|| integer.to_string()).or(float) {
            Some(text) => Self::Inline(text),
            None if format != Format::DOUBLE => Self::Literal(bits as u32),
            // The literal of a double is its high word. The assembler takes a small one for an integer.
            None if bits as u32 == 0 && !INLINE_INTEGERS.contains(&(integer >> 32)) => {
                Self::Literal((bits >> 32) as u32)
            }
            None => Self::TooWide,
        }
    }
}
