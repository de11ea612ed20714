//! Computes on integers of 65 to 128 bits, as two halves. An optimiser makes them of narrower ones,
//! for the high half of a product and for the sum that a loop would reach.

use crate::dag::{Dag, Value};
use crate::types::{Extension, Scalar, Type};

#[derive(Clone, Copy)]
pub(super) struct Halves {
    low: Value,
    high: Value,
}

impl From<Halves> for Vec<Value> {
    fn from(halves: Halves) -> Self {
        vec![halves.low, halves.high]
    }
}

impl Dag {
    /// An integer of the type `ty` of IR, extended to 128 bits.
    pub(super) fn halves(&mut self, value: Value, ty: Type, extension: Extension) -> Halves {
        if ty.is_wide() {
            let (low, high) = (self.lane(value, 0), self.lane(value, 1));
            return Halves { low, high: self.resize(high, ty.bits() - 64, Scalar::I64, extension) };
        }
        let low = self.resize(value, ty.bits(), Scalar::I64, extension);
        Halves { low, high: self.above(low, extension) }
    }

    /// The 64 bits that extend `value`.
    fn above(&mut self, value: Value, extension: Extension) -> Value {
        match extension {
            Extension::Sign => self.shift("sra", value, 63),
            _ => self.splat(Scalar::I64.into(), 0),
        }
    }

    /// `None` for an operation that is not supported.
    pub(super) fn on_wide_integers(
        &mut self,
        name: &'static str,
        operands: &[Value],
        ty: Type,
    ) -> Option<Value> {
        let (&[a, b], true) = (operands, ty.is_wide()) else { return None };
        let extension = match name {
            "srl" => Extension::Zero,
            "sra" => Extension::Sign,
            _ => Extension::Any,
        };
        let (a, b) = (self.halves(a, ty, extension), self.halves(b, ty, Extension::Any));
        let result = match name {
            "and" | "or" | "xor" => Halves {
                low: self.binary(name, a.low, b.low),
                high: self.binary(name, a.high, b.high),
            },
            "add" | "sub" => {
                let (low, high) =
                    (self.binary(name, a.low, b.low), self.binary(name, a.high, b.high));
                let carries = match name {
                    "add" => self.compare("SETULT", low, a.low),
                    _ => self.compare("SETULT", a.low, b.low),
                };
                let carry = self.resize(carries, 1, Scalar::I64, Extension::Zero);
                Halves { low, high: self.binary(name, high, carry) }
            }
            "mul" => {
                let mut high = self.binary("mulhu", a.low, b.low);
                for (x, y) in [(a.low, b.high), (a.high, b.low)] {
                    let product = self.binary("mul", x, y);
                    high = self.binary("add", high, product);
                }
                Halves { low: self.binary("mul", a.low, b.low), high }
            }
            "shl" | "srl" | "sra" => self.shift_halves(name, a, b.low, extension),
            _ => return None,
        };
        Some(self.join(result.into()))
    }

    fn shift_halves(
        &mut self,
        name: &'static str,
        a: Halves,
        count: Value,
        extension: Extension,
    ) -> Halves {
        let is_far = self.compare_with("SETUGE", count, 64);
        let rest = self.resize(count, 6, Scalar::I32, Extension::Zero);
        let incoming = self.above(a.high, extension);
        let (funnel, outgoing) = if name == "shl" { ("fshl", a.low) } else { ("fshr", a.high) };
        let mixed = self.plain(funnel, Scalar::I64.into(), vec![a.high, a.low, count]);
        let shifted = self.binary(name, outgoing, rest);
        let (front, back) =
            (self.select(is_far, shifted, mixed), self.select(is_far, incoming, shifted));
        if name == "shl" {
            Halves { low: back, high: front }
        } else {
            Halves { low: front, high: back }
        }
    }

    pub(super) fn compare_halves(
        &mut self,
        condition: &'static str,
        a: Halves,
        b: Halves,
    ) -> Value {
        let unsigned = match condition {
            "SETLT" => "SETULT",
            "SETLE" => "SETULE",
            "SETGT" => "SETUGT",
            "SETGE" => "SETUGE",
            other => other,
        };
        let is_tied = self.compare("SETEQ", a.high, b.high);
        let (by_low, by_high) =
            (self.compare(unsigned, a.low, b.low), self.compare(condition, a.high, b.high));
        self.select(is_tied, by_low, by_high)
    }
}
