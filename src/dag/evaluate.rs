//! What the common operations mean, with denormals kept and rounding to nearest even.

use std::cmp::Ordering;

use super::BITCAST;
use crate::float::Format;
use crate::types::{Scalar, Type};

/// The bits in each lane of a value.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Known {
    pub lane: Scalar,
    pub lanes: Vec<u64>,
}

/// `None` if the operation is not a common one, or if its result is poison. `condition` is for `setcc`.
pub(crate) fn operation(name: &str, condition: &str, inputs: &[Known], ty: Type) -> Option<Known> {
    let source = inputs.first()?;
    let lane = |index: usize| {
        // A scalar stands for each lane.
        let bits: Vec<_> =
            inputs.iter().map(|input| input.lanes[index % input.lanes.len()]).collect();
        let result = match (name, &bits[..], source.lane.format()) {
            ("select", &[truth, a, b], _) => Some(if truth == 1 { a } else { b }),
            (_, _, Some(format)) => on_floats(name, condition, &bits, format, ty.lane),
            (_, _, None) => on_integers(name, condition, &bits, source.lane, ty.lane),
        };
        Some(result? & ty.lane.mask())
    };
    let lanes = match name {
        BITCAST => regroup(source, ty),
        _ => (0..ty.lanes).map(lane).collect::<Option<_>>()?,
    };
    Some(Known { lane: ty.lane, lanes })
}

fn regroup(source: &Known, ty: Type) -> Vec<u64> {
    let (from, to) = (source.lane.bits() as usize, ty.lane.bits() as usize);
    let bit = |at: usize| source.lanes[at / from] >> (at % from) & 1;
    (0..ty.lanes).map(|lane| (0..to).map(|at| bit(lane * to + at) << at).sum()).collect()
}

fn on_floats(name: &str, condition: &str, bits: &[u64], format: Format, to: Scalar) -> Option<u64> {
    let values: Vec<_> = bits.iter().map(|&bits| format.decode(bits)).collect();
    // A double has over twice the digits of the others, so it does no harm to round to it first.
    let value = match (name, &values[..]) {
        ("fneg", _) => return Some(bits[0] ^ format.sign_bit()),
        ("fabs", _) => return Some(bits[0] & !format.sign_bit()),
        ("fcopysign", _) => {
            return Some(bits[0] & !format.sign_bit() | bits[1] & format.sign_bit());
        }
        ("setcc", [a, b]) => return holds(condition, a.partial_cmp(b)).map(u64::from),
        ("fp_to_sint" | "fp_to_uint", &[a]) => {
            let count = 1_i128 << to.bits();
            let lowest = if name == "fp_to_sint" { -count / 2 } else { 0 };
            let fits = !a.is_nan() && (lowest..lowest + count).contains(&(a as i128));
            return fits.then_some(a as i128 as u64);
        }
        ("fadd", [a, b]) => a + b,
        ("fsub", [a, b]) => a - b,
        ("fmul", [a, b]) => a * b,
        ("fdiv", [a, b]) => a / b,
        ("fma", &[a, b, c]) if format == Format::DOUBLE => a.mul_add(b, c),
        ("fma", &[a, b, c]) => sum_rounded_to_odd(a * b, c),
        ("fsqrt", [a]) => a.sqrt(),
        ("fminimum" | "fmaximum", [a, b]) if a.is_nan() || b.is_nan() => f64::NAN,
        ("fminnum" | "fmaxnum", &[a, b]) if a.is_nan() => b,
        ("fminnum" | "fmaxnum", &[a, b]) if b.is_nan() => a,
        ("fminimum" | "fminnum", &[a, b]) => std::cmp::min_by(a, b, f64::total_cmp),
        ("fmaximum" | "fmaxnum", &[a, b]) => std::cmp::max_by(a, b, f64::total_cmp),
        ("fround", [a]) => a.round(),
        ("ffloor", [a]) => a.floor(),
        ("fceil", [a]) => a.ceil(),
        ("ftrunc", [a]) => a.trunc(),
        ("frint" | "fnearbyint" | "froundeven", [a]) => a.round_ties_even(),
        ("fpextend" | "fpround", &[a]) => a,
        _ => return None,
    };
    // The sign and payload of a computed NaN would differ between machines.
    Some(to.format()?.encode(if value.is_nan() { f64::NAN } else { value }))
}

/// Of the two neighbours of an inexact sum, the odd one, which a narrower format rounds rightly.
pub(crate) fn sum_rounded_to_odd(a: f64, b: f64) -> f64 {
    let sum = a + b;
    let b_in_sum = sum - a;
    let error = (a - (sum - b_in_sum)) + (b - b_in_sum);
    match error.partial_cmp(&0.0).filter(|_| sum.to_bits() & 1 == 0) {
        Some(Ordering::Greater) => sum.next_up(),
        Some(Ordering::Less) => sum.next_down(),
        _ => sum,
    }
}

pub(crate) fn signed(bits: u64, ty: Scalar) -> i64 {
    let unused = 64 - ty.bits();
    (bits << unused) as i64 >> unused
}

fn on_integers(name: &str, condition: &str, bits: &[u64], from: Scalar, to: Scalar) -> Option<u64> {
    let to_float = |whole: i128| {
        let (format, low) = (to.format()?, whole & 0xffff_ffff);
        let odd = sum_rounded_to_odd((whole - low) as f64, low as f64);
        Some(format.encode(if format == Format::DOUBLE { whole as f64 } else { odd }))
    };
    Some(match (name, bits) {
        ("add", &[a, b]) => a.wrapping_add(b),
        ("sub", &[a, b]) => a.wrapping_sub(b),
        ("mul", &[a, b]) => a.wrapping_mul(b),
        ("and", [a, b]) => a & b,
        ("or", [a, b]) => a | b,
        ("xor", [a, b]) => a ^ b,
        ("shl" | "srl" | "sra", &[_, count]) if count >= from.bits().into() => return None,
        ("shl", [a, count]) => a << count,
        ("srl", [a, count]) => a >> count,
        ("sra", &[a, count]) => (signed(a, from) >> count) as u64,
        ("zext" | "anyext" | "trunc", &[a]) => a,
        ("sext", &[a]) => signed(a, from) as u64,
        ("sint_to_fp", &[a]) => to_float(signed(a, from).into())?,
        ("uint_to_fp", &[a]) => to_float(a.into())?,
        ("setcc", [a, b]) if condition.starts_with("SETU") => {
            holds(condition, Some(a.cmp(b)))?.into()
        }
        ("setcc", &[a, b]) => holds(condition, Some(signed(a, from).cmp(&signed(b, from))))?.into(),
        _ => return None,
    })
}

/// `order` is `None` if an operand is a NaN.
fn holds(condition: &str, order: Option<Ordering>) -> Option<bool> {
    let test = condition.strip_prefix("SET")?;
    let Some(order) = order else { return Some(test.starts_with('U')) };
    Some(match test.strip_prefix(['O', 'U']).unwrap_or(test) {
        "EQ" => order.is_eq(),
        "NE" => order.is_ne(),
        "LT" => order.is_lt(),
        "LE" => order.is_le(),
        "GT" => order.is_gt(),
        "GE" => order.is_ge(),
        _ => test == "O",
    })
}
