//! How an operand that is a number is stored: a `NumberFormat`.

use tdgen_dsl::{Error, Record};

use super::encodings::{Field, low_bits};
use super::kinds::refuse;
use super::meanings::Layers;
use super::values::Values;

/// Its value is `field * scale + bias`, unless code says otherwise.
#[derive(Clone)]
pub struct Number {
    pub width: u32,
    pub is_signed: bool,
    pub scale: i64,
    pub bias: i64,
    pub alignment: i64,
    /// Bits of the field, above those of its alignment, that are not stored and must be 0.
    pub holes: u64,
    /// Whether its values are those of a `u64`, kept in an `i64` bit for bit.
    pub is_u64: bool,
    pub is_pc_relative: bool,
    pub pc_alignment: i64,
    pub takes_label: bool,
    pub is_hex: bool,
}

impl Number {
    pub fn plain(width: u32, is_signed: bool) -> Self {
        Number {
            width,
            is_signed,
            scale: 1,
            bias: 0,
            alignment: 1,
            holes: 0,
            is_u64: false,
            is_pc_relative: false,
            pc_alignment: 1,
            takes_label: false,
            is_hex: false,
        }
    }

    /// An unsigned one with just the bits of `stored`. With none, its limits must tell its value.
    pub fn in_field(stored: u64) -> Self {
        if stored == 0 {
            return Number::plain(32, true);
        }
        let (width, alignment) = (stored.ilog2() + 1, 1 << stored.trailing_zeros().min(62));
        let holes = low_bits(width) & !stored & !(alignment as u64 - 1);
        Number { alignment, holes, ..Number::plain(width, false) }
    }

    /// Takes what `layers` say of the operand `def`, in an instruction of `size` bytes.
    pub(super) fn declare(
        &mut self,
        layers: &Layers<'_>,
        def: Record<'_>,
        size: usize,
        is_coded: bool,
    ) -> Result<(), Error> {
        let from_end = if layers.is_set("IsFromEnd")? { size as i64 } else { 0 };
        self.width = layers.get("Width")?.unwrap_or(self.width);
        self.is_signed = layers.get("IsSigned")?.unwrap_or(self.is_signed);
        self.scale = layers.get("Scale")?.unwrap_or(1);
        self.bias = layers.get("Bias")?.unwrap_or(0_i64).saturating_add(from_end);
        self.alignment = layers.get("Alignment")?.unwrap_or(self.alignment);
        self.is_u64 = self.width == 64 && !self.is_signed && !is_coded;
        self.is_pc_relative = layers.is_set("IsPCRelative")?;
        self.pc_alignment = layers.get("PCAlignment")?.unwrap_or(1);
        self.takes_label = layers.is_set("TakesLabel")?;
        self.is_hex = layers.is_set("IsHex")?;

        let refuse = |field, message| refuse(layers.field(field), def, message);
        if !(1..=64).contains(&self.width) {
            refuse("Width", "an operand has 1 to 64 bits")
        } else if self.scale == 0 {
            refuse("Scale", "`Scale` cannot be 0")
        } else if self.alignment.count_ones() != 1
            || self.alignment.trailing_zeros() >= self.width.min(63)
        {
            refuse("Alignment", "`Alignment` must be a power of two that fits the field")
        } else if self.pc_alignment < 0 || self.pc_alignment.count_ones() != 1 {
            refuse("PCAlignment", "`PCAlignment` must be a power of two")
        } else {
            Ok(())
        }
    }

    /// All that the formula can give, or `None` if that does not fit an `i64`.
    pub fn formula_values(&self) -> Option<Values> {
        let lowest = if self.is_signed || self.is_u64 { -(1_i128 << (self.width - 1)) } else { 0 };
        let highest = lowest + (1_i128 << self.width) - i128::from(self.alignment);
        let value =
            |field: i128| i64::try_from(field * i128::from(self.scale) + i128::from(self.bias));
        let (first, last) = (value(lowest).ok()?, value(highest).ok()?);
        let step = self.scale.checked_mul(self.alignment)?.checked_abs()?;
        Some(Values { min: first.min(last), max: first.max(last), step, ..Values::ALL })
    }

    /// Those that `layers` allow the operand `def`. If there are none, `min` is above `max`.
    pub(super) fn values(
        &self,
        layers: &Layers<'_>,
        def: Record<'_>,
        is_coded: bool,
    ) -> Result<Values, Error> {
        let (min, max) =
            (layers.get("Min")?.unwrap_or(i64::MIN), layers.get("Max")?.unwrap_or(i64::MAX));
        let formula = if is_coded { Some(Values::ALL) } else { self.formula_values() };
        let mut values =
            formula.ok_or_else(|| def.error("this operand's values do not fit in 64 bits"))?;
        if self.is_u64 && (min, max) != (i64::MIN, i64::MAX) {
            return Err(def.error("an unsigned operand of 64 bits cannot have `Min` or `Max`"));
        }
        // The limits move inwards to values that it can have.
        let step = i128::from(values.step);
        let inwards = |distance: i128| (distance.max(0) + step - 1) / step * step;
        let (lowest, highest) = (i128::from(values.min), i128::from(values.max));
        let lowest = lowest + inwards(i128::from(min) - lowest);
        let highest = highest - inwards(highest - i128::from(max));
        if lowest > highest {
            return Ok(Values::listed(Vec::new()));
        }
        (values.min, values.max) = (lowest as i64, highest as i64);
        if layers.is_set("IsNonZero")? && values.contains(0) {
            match (values.min, values.max) {
                (0, _) => values.min += values.step,
                (_, 0) => values.max -= values.step,
                _ => values.excludes_zero = true,
            }
        }
        Ok(values)
    }

    /// Whether `field` has just its bits, and no more.
    pub fn fills(&self, field: &Field) -> bool {
        field.stored() == low_bits(self.width) & !(self.alignment as u64 - 1) & !self.holes
    }

    /// What the formula makes of `field` in `word`.
    pub fn value_in(&self, field: &Field, word: u128) -> i64 {
        let unused = if self.is_signed { u64::BITS - field.width() } else { 0 };
        ((field.extract(word) as i64) << unused >> unused)
            .wrapping_mul(self.scale)
            .wrapping_add(self.bias)
    }

    /// The bits that stand for `value`, by the formula.
    pub fn field_of(&self, value: i64) -> u64 {
        ((i128::from(value) - i128::from(self.bias)) / i128::from(self.scale)) as u64
    }
}
