//! Lists the nodes that are in use, each with the rule that made it.

use std::fmt::{self, Display, Formatter};

use super::{Access, Dag, Op, Value, evaluate};
use crate::text::joined;

impl Display for Dag {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        for (index, uses) in self.use_counts().into_iter().enumerate() {
            let (value, node) = (Value::of(index), &self.nodes[index]);
            let name = match node.op {
                _ if uses == 0 || self.is_constant(value) => continue,
                Op::Named(name) | Op::Effect(name) => name.to_owned(),
                Op::Load(access) => format!("load{access}"),
                Op::Store(access) => format!("store{access}"),
                Op::Step(step) => format!("{step:?}"),
                Op::Libcall(callee) => format!("call {callee}"),
                Op::Argument(number) => format!("argument {number}"),
                Op::Constant(_)
                | Op::Undefined
                | Op::Condition(_)
                | Op::Block(_)
                | Op::Symbol(..) => continue,
            };
            let operands = joined(node.operands.iter().map(|&operand| self.show(operand)));
            let mut line = format!("{name}{} {operands}", node.flags);
            if !node.types.is_empty() {
                line = format!("t{index}: {} = {line}", joined(&node.types));
            }
            match self.origins[index].rule {
                Some(rule) => writeln!(f, "  {line:<48} ; {} in {}", rule.name, rule.file)?,
                None => writeln!(f, "  {}", line.trim_end())?,
            }
        }
        if self.results.is_empty() {
            return Ok(());
        }
        writeln!(f, "  return {}", joined(self.results.iter().map(|&result| self.show(result))))
    }
}

impl Display for Access {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let volatile = if self.is_volatile { " volatile" } else { "" };
        write!(f, "{volatile}{} addrspace({})", if self.is_byte { " byte" } else { "" }, self.space)
    }
}

impl Dag {
    /// A value as an operand: a constant by its value, and anything else by its node's number.
    pub fn show(&self, value: Value) -> String {
        match self.node(value).op {
            Op::Condition(name) => return name.to_owned(),
            Op::Block(label) => return format!("Label({label})"),
            Op::Symbol(symbol, _) => return format!("{symbol:?}"),
            _ => {}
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
