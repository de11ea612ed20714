//! Binary floating-point formats. Every value of each is exactly an `f64`.

/// The widths of a format's fields.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Format {
    exponent: u32,
    fraction: u32,
}

impl Format {
    pub const HALF: Self = Self { exponent: 5, fraction: 10 };
    pub const BFLOAT: Self = Self { exponent: 8, fraction: 7 };
    pub const SINGLE: Self = Self { exponent: 8, fraction: 23 };
    pub const DOUBLE: Self = Self { exponent: 11, fraction: 52 };

    pub fn sign_bit(self) -> u64 {
        1 << (self.exponent + self.fraction)
    }

    pub fn infinity(self) -> u64 {
        ((1 << self.exponent) - 1) << self.fraction
    }

    /// The bits of the least number that is not denormal.
    pub fn least_normal(self) -> u64 {
        1 << self.fraction
    }

    pub fn is_denormal(self, bits: u64) -> bool {
        (1..self.least_normal()).contains(&(bits & !self.sign_bit()))
    }

    fn bias(self) -> i32 {
        (1 << (self.exponent - 1)) - 1
    }

    /// The value that `bits` stand for. A NaN keeps its payload.
    pub fn decode(self, bits: u64) -> f64 {
        if self == Self::DOUBLE {
            return f64::from_bits(bits);
        }
        let fraction = bits & ((1 << self.fraction) - 1);
        let exponent = ((bits & self.infinity()) >> self.fraction) as i32;
        let magnitude = if bits & self.infinity() == self.infinity() {
            Self::DOUBLE.infinity() | fraction << (52 - self.fraction)
        } else {
            let significand = fraction | u64::from(exponent != 0) << self.fraction;
            let scale = exponent.max(1) - self.bias() - self.fraction as i32;
            (significand as f64 * power_of_two(scale)).to_bits()
        };
        f64::from_bits(magnitude | u64::from(bits & self.sign_bit() != 0) << 63)
    }

    /// The bits of the value nearest to `value`, with ties to even.
    pub fn encode(self, value: f64) -> u64 {
        if self == Self::DOUBLE {
            return value.to_bits();
        }
        let sign = if value.is_sign_negative() { self.sign_bit() } else { 0 };
        if value.is_nan() {
            let payload = (value.to_bits() & ((1 << 52) - 1)) >> (52 - self.fraction);
            let quiet = 1 << (self.fraction - 1);
            return sign | self.infinity() | if payload == 0 { quiet } else { payload };
        }
        let exponent = ((value.abs().to_bits() >> 52) as i32 - 1023).max(1 - self.bias());
        if exponent > self.bias() {
            return sign | self.infinity();
        }
        let scaled = value.abs() * power_of_two(self.fraction as i32 - exponent);
        // The leading bit adds one to the exponent field, and so does a carry from rounding.
        let below = ((exponent + self.bias() - 1) as u64) << self.fraction;
        sign | (below + scaled.round_ties_even() as u64)
    }

    /// Whether `value` is one of the format's powers of two, of either sign, and no denormal.
    pub fn is_normal_power_of_two(self, value: f64) -> bool {
        let magnitude = self.encode_exactly(value.abs()).unwrap_or(0);
        (1..self.infinity()).contains(&magnitude) && magnitude & self.infinity() == magnitude
    }

    /// The bits of `value`, if the format holds it exactly.
    pub fn encode_exactly(self, value: f64) -> Option<u64> {
        let bits = self.encode(value);
        (self.decode(bits).to_bits() == value.to_bits()).then_some(bits)
    }
}

fn power_of_two(exponent: i32) -> f64 {
    f64::from_bits(((exponent + 1023) as u64) << 52)
}

#[cfg(test)]
mod tests {
    use super::Format;

    #[test]
    fn every_short_float_survives_a_round_trip() {
        for format in [Format::HALF, Format::BFLOAT] {
            for bits in 0..=0xffff {
                assert_eq!(format.encode_exactly(format.decode(bits)), Some(bits));
            }
        }
    }

    #[test]
    fn rounding_to_single_is_that_of_the_machine() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..100_000 {
            let near = f64::from(f32::from_bits(random.u32(..))).to_bits();
            let value = f64::from_bits(near ^ (random.u64(..4) << 27) ^ random.u64(..2));
            if !value.is_nan() {
                assert_eq!(Format::SINGLE.encode(value), u64::from((value as f32).to_bits()));
            }
        }
    }

    #[test]
    fn half_rounds_at_both_ends_of_its_range() {
        let tiny = Format::HALF.decode(1);
        let values = [65519.0, 65520.0, 1e300, tiny / 2.0, tiny * 0.51, -0.0];
        assert_eq!(values.map(|v| Format::HALF.encode(v)), [0x7bff, 0x7c00, 0x7c00, 0, 1, 0x8000]);
    }
}
