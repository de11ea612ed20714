//! Computes on integers of any width up to 64 in those of 16, 32 and 64 bits.
//!
//! The bits above an integer may be anything. `defs/common/narrow.td` says what each operation needs
//! there, and where its result is.

use crate::common::{Fill, Narrowing, Outcome};
use crate::dag::{Dag, Node, Value};
use crate::flags::Flags;
use crate::target::Fields;
use crate::types::{Extension, Scalar, Type};

impl Dag {
    /// From one integer or pointer type of IR to another.
    pub fn convert(&mut self, value: Value, from: Type, to: Type, extension: Extension) -> Value {
        let (width, lane) = (from.lane.bits(), to.in_graph().lane);
        let extension = if to.lane.bits() > width { extension } else { Extension::Any };
        if to.is_wide() {
            let halves = self.halves(value, from, extension);
            return self.join(halves.into());
        }
        let low = if from.is_wide() { self.lane(value, 0) } else { value };
        self.resize(low, width, lane, extension)
    }

    /// `from` and `to` are the types that IR has for the operands and for the result.
    pub(super) fn on_integers(
        &mut self,
        name: &'static str,
        operands: &[Value],
        from: Type,
        to: Type,
        flags: Flags,
    ) -> Value {
        // The rules take truth values for these.
        if from.lane == Scalar::I1 && (to.is_float() || matches!(name, "and" | "or" | "xor")) {
            return self.add(Node::new(name, to, operands.to_vec(), flags));
        }
        let narrowing = Narrowing::ALL.iter().find(|it| it.operations().contains(&name));
        let fills = narrowing.map_or(&[][..], |it| it.fills());
        let width = from.lane.bits();
        let fill = |(index, &value): (usize, &Value)| {
            self.fill(value, width, fills.get(index).copied().unwrap_or(Fill::AnyAbove))
        };
        let operands = operands.iter().enumerate().map(fill).collect::<Fields>();
        let held = from.with_lane(Scalar::holding(width));
        let outcome = narrowing.map_or(Outcome::InLowBits, |it| it.outcome());
        if outcome == Outcome::OfAnotherType {
            return self.add(Node::new(name, to, operands, flags));
        }
        let mut value = self.plain(name, held, operands);
        if outcome == Outcome::InHighBits {
            value = self.shift("srl", value, held.lane.bits() - width);
        }
        // Only a three-way comparison can have a result that is wider than its operands.
        self.convert(value, held, to, Extension::Sign)
    }

    fn fill(&mut self, value: Value, width: u32, fill: Fill) -> Value {
        let lane = Scalar::holding(width);
        let spare = lane.bits() - width;
        let extension = match fill {
            Fill::AsShiftCount => return self.resize(value, width, Scalar::I32, Extension::Zero),
            Fill::ZerosAbove | Fill::AsRotateCount => Extension::Zero,
            Fill::SignAbove => Extension::Sign,
            Fill::AnyAbove | Fill::OnesAbove | Fill::ZerosBelow | Fill::OnesBelow => Extension::Any,
        };
        let value = self.resize(value, width, lane, extension);
        match fill {
            _ if spare == 0 => value,
            Fill::AsRotateCount => self.with_constant("urem", value, width.into()),
            Fill::OnesAbove => self.with_constant("or", value, u64::MAX << width),
            Fill::ZerosBelow => self.shift("shl", value, spare),
            Fill::OnesBelow => {
                let at_top = self.shift("shl", value, spare);
                self.with_constant("or", at_top, (1 << spare) - 1)
            }
            _ => value,
        }
    }

    /// Compares two integers or pointers of the type `ty` of IR.
    pub(super) fn compare_integers(
        &mut self,
        condition: &'static str,
        a: Value,
        b: Value,
        ty: Type,
    ) -> Value {
        let is_signed = matches!(condition, "SETLT" | "SETLE" | "SETGT" | "SETGE");
        let extension = if is_signed { Extension::Sign } else { Extension::Zero };
        if ty.is_wide() {
            let [a, b] = [a, b].map(|value| self.halves(value, ty, extension));
            return self.compare_halves(condition, a, b);
        }
        let width = ty.lane.bits();
        let [a, b] =
            [a, b].map(|value| self.resize(value, width, Scalar::holding(width), extension));
        self.compare(condition, a, b)
    }
}
