//! Runs a generated selector over a graph, from its results up.

use std::fmt::Debug;

use crate::dag::{BITCAST, Dag, Op, Value};
use crate::error::Fallible;
use crate::text::joined;
use crate::trace::{Stage, Trace};

/// What a node becomes, with instructions of type `I`.
pub(crate) enum Tree<I> {
    Instruction(I, Vec<Tree<I>>),
    Call(&'static str, Vec<Value>),
    Value(Value, Sign),
    Immediate(i64),
}

/// Changes of sign that an instruction makes to an operand as it reads it: first `absolute`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Sign {
    pub negated: bool,
    pub absolute: bool,
}

pub(crate) struct Selected<I> {
    pub node: Value,
    pub tree: Tree<I>,
    /// The file and line of the pattern, if it took one.
    pub pattern: Option<(&'static str, usize)>,
}

/// A graph as the generated selectors see it.
pub(crate) struct View<'a> {
    pub dag: &'a Dag,
    pub use_counts: Vec<usize>,
}

/// What the code in `defs/` may ask about a node.
pub(crate) trait Questions<V> {
    fn has_flag(&self, node: V, flag: &str) -> bool;
    fn is_one_of(&self, node: V, opcodes: &[&str]) -> bool;
}

impl Questions<Value> for View<'_> {
    fn has_flag(&self, node: Value, flag: &str) -> bool {
        self.dag.node(node).flags.has(flag)
    }

    fn is_one_of(&self, node: Value, opcodes: &[&str]) -> bool {
        opcodes.iter().any(|opcode| self.dag.node(node).is(opcode))
    }
}

/// The nodes that no other's instruction covers, in the order of the graph. Constants and arguments
/// are left to the target, and a cast between types of one size is its operand.
pub(crate) fn all<I: Debug>(
    dag: &Dag,
    processor: &str,
    trace: &mut Trace,
    pick: impl Fn(&View, Value) -> Option<Selected<I>>,
) -> Fallible<Vec<Selected<I>>> {
    let view = View { dag, use_counts: dag.use_counts() };
    let mut is_needed = vec![false; dag.len()];
    dag.results.iter().for_each(|result| is_needed[result.node] = true);
    let mut selected = Vec::new();
    for value in (0..dag.len()).rev().map(Value::of) {
        let node = dag.node(value);
        let direct = |tree| Selected { node: value, tree, pattern: None };
        let choice = match node.op {
            Op::Named(_) | Op::Call(_)
                if !is_needed[value.node] || dag.constant_lanes(value).is_some() =>
            {
                continue;
            }
            Op::Named(BITCAST) => direct(Tree::Value(node.operands[0], Sign::default())),
            Op::Call(callee) => direct(Tree::Call(callee, node.operands.clone())),
            Op::Named(name) | Op::Intrinsic(name) => pick(&view, value).ok_or_else(|| {
                let types =
                    joined(node.operands.iter().take(2).map(|&operand| dag.ty(operand).ir_name()));
                let message =
                    format!("{processor} has no instruction for this `{name}` of ({types})");
                dag.origin_of(value).position.error(message)
            })?,
            Op::Argument(_) | Op::Constant(_) | Op::Undefined | Op::Condition(_) => continue,
        };
        choice.tree.mark_operands(&mut is_needed);
        selected.push(choice);
    }
    selected.reverse();
    trace.show(Stage::Select, || selected.iter().map(|choice| choice.line(dag)).collect());
    Ok(selected)
}

impl<I: Debug> Selected<I> {
    fn line(&self, dag: &Dag) -> String {
        let line = format!("t{} = {}", self.node.node, self.tree.show(dag));
        match self.pattern {
            Some((file, number)) => format!("  {line:<48} ; {file}:{number}\n"),
            None => format!("  {line}\n"),
        }
    }
}

impl<I: Debug> Tree<I> {
    fn mark_operands(&self, is_needed: &mut [bool]) {
        match self {
            Self::Instruction(_, operands) => {
                operands.iter().for_each(|o| o.mark_operands(is_needed))
            }
            Self::Call(_, values) => values.iter().for_each(|value| is_needed[value.node] = true),
            Self::Value(value, _) => is_needed[value.node] = true,
            Self::Immediate(_) => {}
        }
    }

    fn show(&self, dag: &Dag) -> String {
        match self {
            Self::Instruction(opcode, operands) => {
                format!("{opcode:?}({})", joined(operands.iter().map(|operand| operand.show(dag))))
            }
            Self::Call(callee, values) => {
                format!("{callee}({})", joined(values.iter().map(|&v| dag.show(v))))
            }
            Self::Value(value, sign) => sign.around(&dag.show(*value)),
            Self::Immediate(number) => format!("{number:#x}"),
        }
    }
}

impl Sign {
    /// As in `-|text|`.
    pub fn around(self, text: &str) -> String {
        let (minus, bar) =
            (if self.negated { "-" } else { "" }, if self.absolute { "|" } else { "" });
        format!("{minus}{bar}{text}{bar}")
    }
}

/// Lets the selector in the generated module `$tables` read a [`View`], and defines `pick`, which runs it.
macro_rules! selector {
    ($tables:ident) => {
        impl $tables::Hooks for $crate::select::View<'_> {}

        impl $tables::Dag for $crate::select::View<'_> {
            type Value = $crate::dag::Value;

            fn kind(&self, value: Self::Value) -> Option<$tables::NodeKind> {
                use $crate::dag::Op;
                $tables::NodeKind::from_name(match self.dag.node(value).op {
                    _ if value.result > 0 => return None,
                    Op::Named(name) | Op::Intrinsic(name) => name,
                    Op::Constant(_) if self.dag.ty(value).is_float() => "fpimm",
                    Op::Constant(_) => "imm",
                    Op::Undefined => "undef",
                    Op::Call(_) | Op::Argument(_) | Op::Condition(_) => return None,
                })
            }

            fn operand(&self, value: Self::Value, index: usize) -> Option<Self::Value> {
                self.dag.node(value).operands.get(index).copied()
            }

            fn value_type(&self, value: Self::Value, result: usize) -> Option<$tables::ValueType> {
                let ty = self.dag.node(value).types.get(value.result + result)?;
                $tables::ValueType::from_name(&ty.to_string())
            }

            fn constant(&self, value: Self::Value) -> Option<i64> {
                let $crate::dag::Op::Constant(bits) = self.dag.node(value).op else { return None };
                let ty = self.dag.ty(value);
                (!ty.is_float()).then(|| $crate::dag::evaluate::signed(bits, ty.lane))
            }

            fn cond_code(&self, value: Self::Value) -> Option<$tables::CondCode> {
                let $crate::dag::Op::Condition(name) = self.dag.node(value).op else { return None };
                $tables::CondCode::from_name(name)
            }

            fn use_count(&self, value: Self::Value) -> Option<usize> {
                Some(self.use_counts[value.node])
            }
        }

        fn pick(
            view: &$crate::select::View,
            node: $crate::dag::Value,
            predicates: &$tables::Predicates,
        ) -> Option<$crate::select::Selected<$tables::Opcode>> {
            use $crate::select::{Selected, Sign, Tree};
            use $tables::{Opcode, Operand, Output};
            fn tree(output: Output<$crate::dag::Value>) -> Option<Tree<Opcode>> {
                Some(match output {
                    Output::Instruction(node) => Tree::Instruction(
                        node.opcode(),
                        node.operands().map(tree).collect::<Option<_>>()?,
                    ),
                    Output::Operand(Operand::Value(value) | Operand::Inline(value)) => {
                        Tree::Value(value, Sign::default())
                    }
                    Output::Operand(Operand::Imm(number)) => Tree::Immediate(number),
                    Output::Operand(_) => return None,
                })
            }
            let found = $tables::select(view, node, predicates)?;
            let pattern = Some((found.pattern().file(), found.pattern().line()));
            Some(Selected { node, tree: tree(found.result())?, pattern })
        }
    };
}
pub(crate) use selector;
