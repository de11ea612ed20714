//! How an operand can hold a constant.

use super::tables::{InlineConstant, Slot, ValueType};
use crate::float::Format;

pub(super) enum Constant {
    /// In the operand's own field, at no cost. A pair may have to read its low half twice.
    Inline { text: String, repeats_low_half: bool },
    /// In a word after the instruction.
    Literal(u32),
    /// Only in registers.
    TooWide,
}

impl Constant {
    pub fn of(bits: u64, slot: Slot) -> Self {
        let low_half = bits & 0xffff;
        let repeats_low_half = slot.type_().is_vector() && bits != 0 && bits >> 16 == low_half;
        let (value, format, integer) = match slot.type_() {
            ValueType::F16 | ValueType::V2f16 if repeats_low_half || bits == low_half => {
                (low_half, Format::HALF, low_half as i64)
            }
            ValueType::V2f16 => return Self::Literal(bits as u32),
            ValueType::F64 => (bits, Format::DOUBLE, bits as i64),
            _ => (bits, Format::SINGLE, (bits as i32).into()),
        };
        let mut floats = InlineConstant::ALL.iter().map(|constant| constant.text());
        let float = floats.find(|text| text.parse() == Ok(format.decode(value))).map(str::to_owned);
        match (-16..=64).contains(&integer).then(|| integer.to_string()).or(float) {
            Some(text) => Self::Inline { text, repeats_low_half },
            None if format != Format::DOUBLE => Self::Literal(bits as u32),
            // The literal of a double is its high word. The assembler takes a small one for an integer.
            None if bits as u32 == 0 && bits >> 32 > 64 => Self::Literal((bits >> 32) as u32),
            None => Self::TooWide,
        }
    }
}
