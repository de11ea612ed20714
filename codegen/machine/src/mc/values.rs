//! Sets of values.

/// The values that an operand can have, as far as that is known without running its code.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Values {
    pub min: i64,
    pub max: i64,
    /// Each is `min` and a multiple of this.
    pub step: i64,
    pub excludes_zero: bool,
    /// If not empty, it has just these, sorted.
    pub only: Vec<i64>,
}

impl Values {
    pub const ALL: Values =
        Values { min: i64::MIN, max: i64::MAX, step: 1, excludes_zero: false, only: Vec::new() };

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

    /// For an error. With `is_u64`, the limits are those of a `u64`.
    pub fn describe(&self, is_u64: bool) -> String {
        let Values { min, max, step, .. } = *self;
        let range = if is_u64 {
            format!("from 0 to {}", u64::MAX - (step as u64 - 1))
        } else {
            format!("from {min} to {max}")
        };
        let text = if min == max {
            min.to_string()
        } else if step == 1 {
            format!("a number {range}")
        } else if min % step == 0 {
            format!("a multiple of {step} {range}")
        } else {
            format!("a number {range} in steps of {step}")
        };
        text + if self.excludes_zero { " other than 0" } else { "" }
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
