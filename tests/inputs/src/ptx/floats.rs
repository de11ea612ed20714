//! Floating-point formats. Rounding is a search among the bit patterns, which is slow but plain.

/// The width of a format, and of its fraction.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Float {
    width: u32,
    fraction: u32,
}

impl Float {
    pub const HALF: Self = Self { width: 16, fraction: 10 };
    pub const SINGLE: Self = Self { width: 32, fraction: 23 };
    pub const DOUBLE: Self = Self { width: 64, fraction: 52 };

    pub fn named(name: &str) -> Option<Self> {
        match name {
            "f16" => Some(Self::HALF),
            "bf16" => Some(Self { width: 16, fraction: 7 }),
            "f32" => Some(Self::SINGLE),
            "f64" => Some(Self::DOUBLE),
            _ => None,
        }
    }

    fn sign(self) -> u64 {
        1 << (self.width - 1)
    }

    fn infinity(self) -> u64 {
        self.sign() - (1 << self.fraction)
    }

    /// With infinity as the power of two that would come next.
    fn magnitude(self, bits: u64) -> f64 {
        let (exponent, fraction) =
            ((bits >> self.fraction) as i32, bits & ((1 << self.fraction) - 1));
        let bias = (self.infinity() >> (self.fraction + 1)) as i32;
        let significand = fraction + (u64::from(exponent > 0) << self.fraction);
        significand as f64 * 2_f64.powi(exponent.max(1) - bias - self.fraction as i32)
    }

    pub fn value(self, bits: u64) -> f64 {
        let size = match bits & (self.sign() - 1) {
            _ if self == Self::DOUBLE => return f64::from_bits(bits),
            size if size < self.infinity() => self.magnitude(size),
            size if size == self.infinity() => f64::INFINITY,
            _ => f64::NAN,
        };
        if bits & self.sign() == 0 { size } else { -size }
    }

    pub fn flush(self, bits: u64) -> u64 {
        if bits & self.infinity() == 0 { bits & self.sign() } else { bits }
    }

    /// `mode` is `rn`, `rz`, `rm` or `rp`.
    pub fn round(self, value: f64, mode: &str) -> u64 {
        if self == Self::DOUBLE {
            assert_eq!(mode, "rn", "no model of this rounding of doubles");
            return value.to_bits();
        }
        let (sign, size) = (if value.is_sign_negative() { self.sign() } else { 0 }, value.abs());
        if !value.is_finite() {
            return sign | if value.is_nan() { self.sign() - 1 } else { self.infinity() };
        }
        let mut below = 0;
        for bit in (0..self.width - 1).rev().map(|place| 1 << place) {
            if below | bit < self.infinity() && self.magnitude(below | bit) <= size {
                below |= bit;
            }
        }
        let middle = (self.magnitude(below) + self.magnitude(below + 1)) / 2.0;
        let goes_up = match mode {
            _ if self.magnitude(below) == size => false,
            "rn" => size > middle || size == middle && below % 2 == 1,
            _ => mode == if sign == 0 { "rp" } else { "rm" },
        };
        sign | (below + u64::from(goes_up))
    }
}

/// The sum if a double holds it, or else its odd neighbour, which a narrower format rounds alike.
pub fn nearest_odd_sum(a: f64, b: f64) -> f64 {
    let (large, small) = if a.abs() > b.abs() { (a, b) } else { (b, a) };
    let sum = large + small;
    let lost = small - (sum - large);
    if !sum.is_finite() || lost == 0.0 || sum.to_bits() % 2 == 1 {
        return sum;
    }
    if lost > 0.0 { sum.next_up() } else { sum.next_down() }
}
