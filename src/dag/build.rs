//! Short ways to add nodes, mostly on integers. Each works on vectors too, lane by lane.

use super::{BITCAST, Dag, Node, Op, Operands, Value};
use crate::flags::Flags;
use crate::types::{Extension, GENERIC, Scalar, Type};

impl Dag {
    pub fn unflagged(&mut self, op: Op, types: &[Type], operands: impl Operands) -> Value {
        let (types, operands) = (types.into(), operands.into_iter().collect());
        self.add(Node { op, types, operands, flags: Flags::default() })
    }

    pub fn binary(&mut self, name: &'static str, a: Value, b: Value) -> Value {
        self.plain(name, self.ty(a), [a, b])
    }

    pub fn with_constant(&mut self, name: &'static str, a: Value, bits: u64) -> Value {
        let b = self.splat(self.ty(a), bits);
        self.binary(name, a, b)
    }

    /// The count of every shift is an `i32`.
    pub fn shift(&mut self, name: &'static str, a: Value, count: u32) -> Value {
        if count == 0 {
            return a;
        }
        let count = self.splat(self.ty(a).with_lane(Scalar::I32), count.into());
        self.binary(name, a, count)
    }

    pub fn compare(&mut self, condition: &'static str, a: Value, b: Value) -> Value {
        let operands = [a, b, self.condition(condition)];
        self.plain("setcc", self.ty(a).with_lane(Scalar::I1), operands)
    }

    pub fn compare_with(&mut self, condition: &'static str, a: Value, bits: u64) -> Value {
        let b = self.splat(self.ty(a), bits);
        self.compare(condition, a, b)
    }

    pub fn select(&mut self, condition: Value, then: Value, otherwise: Value) -> Value {
        self.plain("select", self.ty(then), [condition, then, otherwise])
    }

    /// The same bits, with lanes of another type of the same width.
    pub fn reinterpret(&mut self, value: Value, lane: Scalar) -> Value {
        self.plain(BITCAST, self.ty(value).with_lane(lane), [value])
    }

    /// The low `width` bits of `value`, cut or extended to a type that graphs have.
    pub fn resize(
        &mut self,
        value: Value,
        width: u32,
        lane: Scalar,
        extension: Extension,
    ) -> Value {
        let (from, to) = (self.ty(value).lane.bits(), lane.bits());
        let name = match extension {
            _ if to < from => "trunc",
            _ if width < from => "anyext",
            Extension::Sign => "sext",
            Extension::Any if from > 1 => "anyext",
            Extension::Any | Extension::Zero => "zext",
        };
        let ty = self.ty(value).with_lane(lane);
        let value = if from == to { value } else { self.plain(name, ty, [value]) };
        match extension {
            _ if width >= from.min(to) => value,
            Extension::Any => value,
            Extension::Zero => self.with_constant("and", value, (1 << width) - 1),
            Extension::Sign => {
                let at_top = self.shift("shl", value, to - width);
                self.shift("sra", at_top, to - width)
            }
        }
    }

    /// The value that a constant is added to, and that constant.
    pub fn as_sum(&self, value: Value) -> Option<(Value, u64)> {
        let node = Some(self.node(value)).filter(|node| node.is("add"))?;
        Some((node.operands[0], self.constant_bits(node.operands[1])?))
    }

    /// An address so many bytes further. It stays one sum, which an access can take as it is.
    pub fn offset(&mut self, address: Value, bytes: u64) -> Value {
        let (base, before) = self.as_sum(address).unwrap_or((address, 0));
        match before.wrapping_add(bytes) {
            0 => base,
            total => self.with_constant("add", base, total),
        }
    }

    /// The address in the space `to` of what is at `address` in the space `from`.
    pub fn change_space(&mut self, mut address: Value, from: u32, to: u32) -> Value {
        for (name, space) in [("to_generic", from), ("from_generic", to)] {
            if space != GENERIC && from != to {
                let space = self.splat(Scalar::I32.into(), space.into());
                address = self.binary(name, address, space);
            }
        }
        address
    }
}
