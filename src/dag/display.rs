//! Lists the nodes that are in use, each with the rule that made it.

use std::fmt::{self, Display, Formatter};

use super::{Dag, Op, Value, evaluate};
use crate::text::joined;

impl Display for Dag {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        for (index, uses) in self.use_counts().into_iter().enumerate() {
            let (value, node) = (Value::of(index), &self.nodes[index]);
            let name = match node.op {
                _ if uses == 0 || self.constant_lanes(value).is_some() => continue,
                Op::Named(name) | Op::Intrinsic(name) => name.to_owned(),
                Op::Call(callee) => format!("call {callee}"),
                Op::Argument(number) => format!("argument {number}"),
                Op::Constant(_) | Op::Undefined | Op::Condition(_) => continue,
            };
            let operands = joined(node.operands.iter().map(|&operand| self.show(operand)));
            let line =
                format!("t{index}: {} = {name}{} {operands}", joined(&node.types), node.flags);
            match self.origins[index].rule {
                Some(rule) => writeln!(f, "  {line:<48} ; {} in {}", rule.name, rule.file)?,
                None => writeln!(f, "  {}", line.trim_end())?,
            }
        }
        let results = joined(self.results.iter().map(|&result| self.show(result)));
        writeln!(f, "  {}", format!("return {results}").trim_end())
    }
}

impl Dag {
    /// A value as an operand: a constant by its value, and anything else by its node's number.
    pub fn show(&self, value: Value) -> String {
        if let Op::Condition(name) = self.node(value).op {
            return name.to_owned();
        }
        let Some(lanes) = self.constant_lanes(value) else {
            let result =
                if value.result > 0 { format!(".{}", value.result) } else { String::new() };
            return format!("t{}{result}", value.node);
        };
        let ty = self.ty(value);
        let lanes = joined(lanes.into_iter().map(|lane| match (lane, ty.lane.format()) {
            (None, _) => "undef".to_owned(),
            (Some(bits), Some(format)) => format!("{:?}", format.decode(bits)),
            (Some(bits), None) => evaluate::signed(bits, ty.lane).to_string(),
        }));
        if ty.is_vector() { format!("<{lanes}>") } else { lanes }
    }
}
