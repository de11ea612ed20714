//! What needs no node of its own: arithmetic on constants, and lanes put back where they came from.

use super::{BITCAST, BUILD_VECTOR, Dag, EXTRACT_LANE, Node, Op, Value, evaluate};
use crate::float::Format;
use crate::types::Type;

impl Dag {
    /// A value equal to the node, made only of constants and of what is there already.
    pub fn fold(&mut self, node: &Node) -> Option<Value> {
        let (Op::Named(name), &[ty]) = (node.op, &node.types[..]) else { return None };
        match (name, &node.operands[..]) {
            (BUILD_VECTOR, lanes) => self.source_of_lanes(lanes).filter(|&v| self.ty(v) == ty),
            (EXTRACT_LANE, &[vector, index]) => {
                let vector = Some(self.node(vector)).filter(|node| node.is(BUILD_VECTOR))?;
                vector.operands.get(self.constant_bits(index)? as usize).copied()
            }
            (BITCAST, &[value]) if self.ty(value) == ty => Some(value),
            (BITCAST, &[value]) if self.node(value).is(BITCAST) => {
                Some(self.node(value).operands[0]).filter(|&original| self.ty(original) == ty)
            }
            ("select", &[_, a, b]) if a == b => Some(a),
            ("select", &[condition, a, b]) if !self.ty(condition).is_vector() => {
                self.constant_bits(condition).map(|truth| if truth == 1 { a } else { b })
            }
            _ => self.fold_constants(name, ty, &node.operands),
        }
    }

    /// The vector that each lane was taken from, if all are in their places.
    fn source_of_lanes(&self, lanes: &[Value]) -> Option<Value> {
        let mut source = None;
        for (&lane, place) in lanes.iter().zip(0..) {
            let node = self.node(lane);
            if node.op == Op::Undefined {
                continue;
            }
            let is_in_place = node.is(EXTRACT_LANE)
                && self.constant_bits(node.operands[1]) == Some(place)
                && *source.get_or_insert(node.operands[0]) == node.operands[0];
            if !is_in_place {
                return None;
            }
        }
        source
    }

    fn fold_constants(&mut self, name: &str, ty: Type, operands: &[Value]) -> Option<Value> {
        if !self.is_constant(*operands.first()?) {
            return None;
        }
        let mut condition = "";
        let mut inputs = Vec::new();
        for &operand in operands {
            if let Op::Condition(name) = self.node(operand).op {
                condition = name;
                continue;
            }
            let lanes = self.constant_lanes(operand)?.into_iter().map(Option::unwrap_or_default);
            inputs.push(evaluate::Known { lane: self.ty(operand).lane, lanes: lanes.collect() });
        }
        // What arithmetic makes of a denormal depends on the function's mode.
        let depends_on_mode = |input: &evaluate::Known| match input.lane.format() {
            Some(Format::HALF) if name == "fpextend" => false,
            Some(format @ (Format::HALF | Format::SINGLE)) => {
                input.lanes.iter().any(|&bits| format.is_denormal(bits))
            }
            _ => false,
        };
        if !matches!(name, "fneg" | "fabs" | BITCAST) && inputs.iter().any(depends_on_mode) {
            return None;
        }
        let result = evaluate::operation(name, condition, &inputs, ty)?;
        Some(self.constant(ty.lane, &result.lanes.into_iter().map(Some).collect::<Vec<_>>()))
    }
}
