//! The instructions that compute, as the PTX manual describes them.

use std::cmp::Ordering;

use super::floats::{Float, nearest_odd_sum};
use super::parse::{Instruction, members};

/// An integer type, such as `s16`, `b64` or `pred`.
#[derive(Clone, Copy)]
struct Integer {
    width: u32,
    is_signed: bool,
}

impl Integer {
    fn named(name: &str) -> Self {
        let width = if name == "pred" { 1 } else { name[1..].parse().expect(name) };
        Self { width, is_signed: name.starts_with('s') }
    }

    fn value(self, bits: u64) -> i128 {
        let spare = 64 - self.width;
        if self.is_signed {
            ((bits << spare) as i64 >> spare).into()
        } else {
            (bits << spare >> spare).into()
        }
    }

    fn bits(self, value: i128) -> u64 {
        value as u64 & u64::MAX >> (64 - self.width)
    }

    fn clamp(self, value: i128) -> i128 {
        let least = if self.is_signed { -(1 << (self.width - 1)) } else { 0 };
        value.clamp(least, least + (1 << self.width) - 1)
    }
}

/// The members of a vector are among `sources` one by one.
pub fn results(instruction: &Instruction, sources: &[u64]) -> Vec<u64> {
    let (name, ty) = (instruction.words[0], instruction.words[instruction.words.len() - 1]);
    match (name, sources) {
        ("selp", &[a, b, truth]) => vec![if truth & 1 == 1 { a } else { b }],
        ("mov", _) => {
            let half = Integer { width: Integer::named(ty).width.div_ceil(2), is_signed: false };
            match (sources, members(instruction.operands[0]).len()) {
                (&[low, high], _) => {
                    vec![half.bits(low.into()) | half.bits(high.into()) << half.width]
                }
                (&[both], 2) => {
                    vec![half.bits(both.into()), half.bits((both >> half.width).into())]
                }
                _ => sources.to_vec(),
            }
        }
        ("cvt", &[high, low]) => {
            let to = instruction.words[instruction.words.len() - 2].trim_end_matches("x2");
            vec![convert(instruction, to, ty, high) << 16 | convert(instruction, to, ty, low)]
        }
        ("cvt", &[a]) => {
            vec![convert(instruction, instruction.words[instruction.words.len() - 2], ty, a)]
        }
        _ => match (Float::named(ty), ty.strip_suffix("x2").and_then(Float::named)) {
            (Some(float), _) => vec![on_floats(instruction, float, sources)],
            (_, Some(float)) => {
                let [low, high] = [0, 16].map(|shift| {
                    on_floats(
                        instruction,
                        float,
                        &sources.iter().map(|it| it >> shift).collect::<Vec<_>>(),
                    )
                });
                if name == "setp" { vec![low, high] } else { vec![high << 16 | low] }
            }
            _ => vec![on_integers(instruction, Integer::named(ty), sources)],
        },
    }
}

fn on_integers(instruction: &Instruction, ty: Integer, sources: &[u64]) -> u64 {
    let values: Vec<_> = sources.iter().map(|&bits| ty.value(bits)).collect();
    let count = |index: usize| (sources[index] as u32).min(ty.width);
    ty.bits(match (instruction.words[0], &values[..]) {
        ("setp", [a, b]) => holds(instruction.words[1], Some(a.cmp(b))).into(),
        ("add", [a, b]) => a + b,
        ("sub", [a, b]) => a - b,
        ("mul", &[a, b]) if instruction.has("hi") => a.wrapping_mul(b) >> ty.width,
        ("mul", &[a, b]) if instruction.has("lo") => a.wrapping_mul(b),
        ("div", [a, b]) => a / b,
        ("rem", [a, b]) => a % b,
        ("min", &[a, b]) => a.min(b),
        ("max", &[a, b]) => a.max(b),
        ("abs", [a]) => a.abs(),
        ("and", [a, b]) => a & b,
        ("or", [a, b]) => a | b,
        ("xor", [a, b]) => a ^ b,
        ("shl", [a, _]) => a << count(1),
        ("shr", [a, _]) => a >> count(1),
        ("shf", [low, high, by]) if instruction.has("l") => (high << 32 | low) << (by % 32) >> 32,
        ("shf", [low, high, by]) => (high << 32 | low) >> (by % 32),
        ("popc", [a]) => a.count_ones().into(),
        ("clz", [a]) => (a.leading_zeros() - (128 - ty.width)).into(),
        ("brev", &[a]) => ((a as u64).reverse_bits() >> (64 - ty.width)).into(),
        ("bfe", [a, start, length]) if !ty.is_signed => a >> start & ((1 << length) - 1),
        ("prmt", [low, high, picks]) => (0..4)
            .map(|at| ((high << 32 | low) >> (8 * (picks >> (4 * at) & 7)) & 0xff) << (8 * at))
            .sum(),
        _ => panic!("no model of `{}`", instruction.text),
    })
}

fn on_floats(instruction: &Instruction, ty: Float, sources: &[u64]) -> u64 {
    let flush = |bits: u64| if instruction.has("ftz") { ty.flush(bits) } else { bits };
    let values: Vec<_> = sources.iter().map(|&bits| ty.value(flush(bits))).collect();
    let value = match (instruction.words[0], &values[..]) {
        ("setp", [a, b]) => return holds(instruction.words[1], a.partial_cmp(b)).into(),
        ("add", &[a, b]) if ty == Float::DOUBLE => a + b,
        ("add", &[a, b]) => nearest_odd_sum(a, b),
        ("sub", [a, b]) => a - b,
        ("mul", [a, b]) => a * b,
        ("div", [a, b]) => a / b,
        ("fma", &[a, b, c]) if ty == Float::DOUBLE => a.mul_add(b, c),
        ("fma", &[a, b, c]) => nearest_odd_sum(a * b, c),
        ("sqrt", [a]) => a.sqrt(),
        ("ex2", [a]) => a.exp2(),
        ("neg", [a]) => -a,
        ("abs", [a]) => a.abs(),
        ("copysign", &[sign, size]) => size.copysign(sign),
        ("min" | "max", [a, b]) if instruction.has("NaN") && (a.is_nan() || b.is_nan()) => f64::NAN,
        ("min" | "max", &[a, b]) if a.is_nan() => b,
        ("min" | "max", &[a, b]) if b.is_nan() => a,
        ("min", &[a, b]) => std::cmp::min_by(a, b, f64::total_cmp),
        ("max", &[a, b]) => std::cmp::max_by(a, b, f64::total_cmp),
        _ => panic!("no model of `{}`", instruction.text),
    };
    flush(ty.round(value, rounding(instruction)))
}

fn rounding(instruction: &Instruction) -> &'static str {
    let modes = ["rz", "rm", "rp", "rni", "rzi", "rmi", "rpi"];
    modes.into_iter().find(|mode| instruction.has(mode)).unwrap_or("rn")
}

fn convert(instruction: &Instruction, to: &str, from: &str, bits: u64) -> u64 {
    let flush = |ty: Float, bits| {
        if instruction.has("ftz") && ty == Float::SINGLE { ty.flush(bits) } else { bits }
    };
    let mode = rounding(instruction);
    let Some(source) = Float::named(from) else {
        let whole = Integer::named(from).value(bits);
        let low = whole & 0xffff_ffff;
        return match Float::named(to) {
            Some(Float::DOUBLE) => Float::DOUBLE.round(whole as f64, mode),
            Some(float) => float.round(nearest_odd_sum((whole - low) as f64, low as f64), mode),
            None => Integer::named(to).bits(whole),
        };
    };
    let value = source.value(flush(source, bits));
    let (value, mode) = match mode {
        "rni" => (value.round_ties_even(), "rn"),
        "rzi" => (value.trunc(), "rn"),
        "rmi" => (value.floor(), "rn"),
        "rpi" => (value.ceil(), "rn"),
        _ if instruction.has("sat") && value.is_nan() => (0.0, mode),
        _ if instruction.has("sat") => (value.clamp(0.0, 1.0), mode),
        _ => (value, mode),
    };
    if let Some(float) = Float::named(to) {
        return flush(float, float.round(value, mode));
    }
    let to = Integer::named(to);
    if value.is_nan() && (source == Float::DOUBLE || to.width == 64) {
        return 1 << (to.width - 1);
    }
    to.bits(to.clamp(value as i128))
}

/// `order` is `None` if an operand is a NaN.
fn holds(test: &str, order: Option<Ordering>) -> bool {
    let Some(order) = order else { return test == "nan" || test.ends_with('u') };
    match test.trim_end_matches('u') {
        "eq" => order.is_eq(),
        "ne" => order.is_ne(),
        "lt" => order.is_lt(),
        "le" => order.is_le(),
        "gt" => order.is_gt(),
        "ge" => order.is_ge(),
        test => test == "num",
    }
}
