//! Reads a `NumberFormat`: how an operand that is a number is stored and written.

use tdgen_dsl::{Error, Record};

use super::conditions::{ConditionId, Conditions};
use crate::blame::misuse;
use crate::isa::{Code, is_set, optional};

/// The parser tries each length.
pub(super) const LONGEST_NAME: usize = 255;
const MOST_NAMES_SHOWN: usize = 8;

/// Its value is `field * scale + bias`, unless its code says otherwise.
#[derive(Clone)]
pub(crate) struct Number<'a> {
    pub width: u32,
    pub is_signed: bool,
    pub scale: i64,
    pub bias: i64,
    pub alignment: i64,
    pub is_pc_relative: bool,
    pub takes_label: bool,
    pub is_hex: bool,
    pub names: Vec<Name<'a>>,
    pub takes_only_names: bool,
    pub decoder: Option<Code<'a>>,
    pub encoder: Option<Code<'a>>,
    pub printer: Option<Code<'a>>,
    pub parser: Option<Code<'a>>,
}

#[derive(Clone)]
pub(crate) struct Name<'a> {
    pub text: &'a str,
    pub value: i64,
    pub condition: ConditionId,
}

/// The values that an operand can have, as far as that is known without running its code.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Values {
    pub min: i64,
    pub max: i64,
    /// Each is `min` and a multiple of this.
    pub step: i64,
    pub excludes_zero: bool,
    /// If not empty, it has just these, sorted.
    pub only: Vec<i64>,
}

impl Values {
    pub fn listed(mut values: Vec<i64>) -> Values {
        values.sort_unstable();
        values.dedup();
        let (min, max) = (values.first().map_or(1, |&it| it), values.last().map_or(0, |&it| it));
        if max.abs_diff(min) == (values.len() as u64).wrapping_sub(1) {
            values.clear();
        }
        Values { min, max, step: 1, excludes_zero: false, only: values }
    }

    pub fn contains(&self, value: i64) -> bool {
        (self.min..=self.max).contains(&value)
            && value.abs_diff(self.min).is_multiple_of(self.step as u64)
            && !(self.excludes_zero && value == 0)
            && (self.only.is_empty() || self.only.binary_search(&value).is_ok())
    }

    /// Lazily, since there may be very many.
    pub fn iter(&self) -> Box<dyn Iterator<Item = i64> + '_> {
        if !self.only.is_empty() {
            return Box::new(self.only.iter().copied());
        }
        let all = (self.min..=self.max).step_by(self.step as usize);
        Box::new(all.filter(|&value| self.contains(value)))
    }

    /// It may wrongly say no, but never wrongly yes.
    pub fn is_within(&self, other: &Values) -> bool {
        if !self.only.is_empty() {
            return self.iter().all(|value| other.contains(value));
        }
        other.only.is_empty()
            && other.contains(self.min)
            && other.contains(self.max)
            && (self.min == self.max || self.step % other.step == 0)
            && (other.contains(0) || !self.contains(0))
    }

    /// It may wrongly say yes, for two ranges with large steps that have no common factor.
    pub fn overlaps(&self, other: &Values) -> bool {
        const MOST_TRIED: usize = 4096;
        let is_sparser = (!self.only.is_empty(), self.step) >= (!other.only.is_empty(), other.step);
        let (sparse, dense) = if is_sparser { (self, other) } else { (other, self) };
        if !sparse.only.is_empty() {
            return sparse.iter().any(|value| dense.contains(value));
        }
        let skipped =
            (i128::from(dense.min) - i128::from(sparse.min)).max(0) / i128::from(sparse.step);
        let min = (i128::from(sparse.min) + skipped * i128::from(sparse.step)) as i64;
        let shared = Values { min, max: sparse.max.min(dense.max), ..sparse.clone() };
        let is_found = shared.iter().take(MOST_TRIED).any(|value| dense.contains(value));
        is_found || shared.iter().nth(MOST_TRIED).is_some() && sparse.step % dense.step != 0
    }
}

impl<'a> Number<'a> {
    pub fn plain(width: u32, is_signed: bool) -> Self {
        Number {
            width,
            is_signed,
            scale: 1,
            bias: 0,
            alignment: 1,
            is_pc_relative: false,
            takes_label: false,
            is_hex: false,
            names: Vec::new(),
            takes_only_names: false,
            decoder: None,
            encoder: None,
            printer: None,
            parser: None,
        }
    }

    /// `def` is a `NumberFormat`, in an instruction of `size` bytes.
    pub(super) fn read(
        def: Record<'a>,
        size: usize,
        conditions: &mut Conditions<'a>,
    ) -> Result<Self, Error> {
        let code = |field| Code::read(def, field).map(|code| code.is_written().then_some(code));
        let from_end = if def.get("IsFromEnd")? { size as i64 } else { 0 };
        let mut names = Vec::new();
        for name in def.get::<Vec<Record>>("Names")? {
            let text: &str = name.get("Name")?;
            if text.trim() != text || !(1..=LONGEST_NAME).contains(&text.len()) {
                let message =
                    format!("a name has 1 to {LONGEST_NAME} bytes, with no space at its ends");
                return Err(misuse(name.require_field("Name")?, message));
            }
            names.push(Name { text, value: name.get("Value")?, condition: conditions.of(name)? });
        }
        let number = Number {
            width: def.get("Width")?,
            is_signed: def.get("IsSigned")?,
            scale: def.get("Scale")?,
            bias: def.get::<i64>("Bias")?.saturating_add(from_end),
            alignment: def.get("Alignment")?,
            is_pc_relative: def.get("IsPCRelative")?,
            takes_label: def.get("TakesLabel")?,
            is_hex: def.get("IsHex")?,
            names,
            takes_only_names: def.get("TakesOnlyNames")?,
            decoder: code("DecoderCode")?,
            encoder: code("EncoderCode")?,
            printer: code("PrintCode")?,
            parser: code("ParserCode")?,
        };
        number.check(def, conditions)?;
        Ok(number)
    }

    fn check(&self, def: Record<'a>, conditions: &Conditions<'a>) -> Result<(), Error> {
        let refuse = |field, message: &str| Err(misuse(def.require_field(field)?, message));
        if !(1..=64).contains(&self.width) {
            return refuse("Width", "an operand has 1 to 64 bits");
        } else if self.scale == 0 {
            return refuse("Scale", "`Scale` cannot be 0");
        } else if self.alignment.count_ones() != 1
            || self.alignment.trailing_zeros() >= self.width.min(63)
        {
            return refuse("Alignment", "`Alignment` must be a power of two that fits the field");
        } else if self.decoder.is_some() != self.encoder.is_some() {
            return Err(
                def.error("an operand needs both `DecoderCode` and `EncoderCode`, or neither")
            );
        } else if self.takes_only_names && self.takes_label {
            return refuse("TakesLabel", "an operand that takes only names cannot take a label");
        }
        let mut by_text: Vec<_> = self.names.iter().collect();
        by_text.sort_by_key(|name| name.text);
        for same in by_text.chunk_by(|a, b| a.text == b.text) {
            for pair in same.windows(2).filter(|pair| pair[0].value != pair[1].value) {
                if conditions.can_both_hold(pair[0].condition, pair[1].condition)? {
                    let text = pair[0].text.escape_debug();
                    return refuse("Names", &format!("two values are called `{text}`"));
                }
            }
        }
        Ok(())
    }

    /// Whether its values are those of a `u64`, kept in an `i64` bit for bit.
    pub fn is_u64(&self) -> bool {
        self.width == 64 && !self.is_signed && self.decoder.is_none()
    }

    /// All that the formula can give, or `None` if that does not fit an `i64`.
    pub fn formula_values(&self) -> Option<Values> {
        let is_signed = self.is_signed || self.is_u64();
        let lowest = if is_signed { -(1_i128 << (self.width - 1)) } else { 0 };
        let highest = lowest + (1_i128 << self.width) - i128::from(self.alignment);
        let value =
            |field: i128| i64::try_from(field * i128::from(self.scale) + i128::from(self.bias));
        let (first, last) = (value(lowest).ok()?, value(highest).ok()?);
        let step = self.scale.checked_mul(self.alignment)?.checked_abs()?;
        let (min, max) = (first.min(last), first.max(last));
        Some(Values { min, max, step, excludes_zero: false, only: Vec::new() })
    }

    /// Those that `def`, its `NumberFormat`, allows.
    pub(super) fn values(&self, def: Record<'a>) -> Result<Values, Error> {
        let (min, max) = (optional::<i64>(def, "Min")?, optional::<i64>(def, "Max")?);
        let (min, max) = (min.filter(|&min| min != i64::MIN), max.filter(|&max| max != i64::MAX));
        let mut values = if self.decoder.is_some() {
            Values { min: i64::MIN, max: i64::MAX, step: 1, excludes_zero: false, only: Vec::new() }
        } else {
            self.formula_values()
                .ok_or_else(|| def.error("this operand's values do not fit in 64 bits"))?
        };
        if self.is_u64() && (min.is_some() || max.is_some()) {
            return Err(def.error("an unsigned operand of 64 bits cannot have `Min` or `Max`"));
        }
        // The limits move inwards to values that it can have.
        let step = i128::from(values.step);
        let inwards = |distance: i128| (distance.max(0) + step - 1) / step * step;
        let (lowest, highest) = (i128::from(values.min), i128::from(values.max));
        let lowest = lowest + min.map_or(0, |min| inwards(i128::from(min) - lowest));
        let highest = highest - max.map_or(0, |max| inwards(highest - i128::from(max)));
        let has_none = || def.error("this operand has no value that it can take");
        if lowest > highest {
            return Err(has_none());
        }
        (values.min, values.max) = (lowest as i64, highest as i64);
        if is_set(def, "IsNonZero")? && values.contains(0) {
            match (values.min, values.max) {
                (0, _) => values.min += values.step,
                (_, 0) => values.max -= values.step,
                _ => values.excludes_zero = true,
            }
        }

        if let Some(name) = self.names.iter().find(|name| !values.contains(name.value)) {
            let (text, value) = (name.text.escape_debug(), name.value);
            let message = format!("`{text}` is {value}, which `{}` cannot hold", def.name());
            return Err(misuse(def.require_field("Names")?, message));
        }
        if self.takes_only_names {
            values = Values::listed(self.names.iter().map(|name| name.value).collect());
        }
        if values.min > values.max { Err(has_none()) } else { Ok(values) }
    }

    /// The bits that stand for `value`, by the formula.
    pub fn field_of(&self, value: i64) -> u64 {
        let field = (i128::from(value) - i128::from(self.bias)) / i128::from(self.scale);
        field as u64
    }

    /// What it takes, for an error.
    pub(super) fn describe(&self, values: &Values) -> String {
        if self.takes_only_names {
            let shown =
                self.names.iter().take(MOST_NAMES_SHOWN).map(|name| format!("`{}`", name.text));
            let more = if self.names.len() > MOST_NAMES_SHOWN { ", ..." } else { "" };
            return format!("one of {}{more}", shown.collect::<Vec<_>>().join(", "));
        }
        let Values { min, max, step, .. } = *values;
        let range = if self.is_u64() {
            format!("from 0 to {}", u64::MAX - (step as u64 - 1))
        } else {
            format!("from {min} to {max}")
        };
        let mut text = if min == max {
            min.to_string()
        } else if step == 1 {
            format!("a number {range}")
        } else if min % step == 0 {
            format!("a multiple of {step} {range}")
        } else {
            format!("a number {range} in steps of {step}")
        };
        if values.excludes_zero {
            text += " other than 0";
        }
        if let Some(name) = self.names.first() {
            text += &format!(" or a name such as `{}`", name.text);
        }
        text
    }
}

#[cfg(test)]
mod tests {
    use super::Values;

    #[test]
    fn sets_of_values_are_compared_as_their_members_are() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut any_values = || {
            if random.u8(..4) == 0 {
                return Values::listed((0..random.u8(1..5)).map(|_| random.i64(-9..9)).collect());
            }
            let (min, step) = (random.i64(-9..9), random.i64(1..5));
            let max = min + step * random.i64(0..8);
            let excludes_zero = min < 0 && max > 0 && random.bool();
            Values { min, max, step, excludes_zero, only: Vec::new() }
        };
        for _ in 0..5000 {
            let (a, b) = (any_values(), any_values());
            assert_eq!(a.overlaps(&b), a.iter().any(|it| b.contains(it)), "{a:?} {b:?}");
            assert!(!a.is_within(&b) || a.iter().all(|it| b.contains(it)), "{a:?} {b:?}");
        }
    }
}
