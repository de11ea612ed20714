//! Runs a generated selector over a graph, from its results up.

use std::fmt::Debug;

use crate::dag::{Access, BITCAST, Dag, Op, Step, Value};
use crate::error::Fallible;
use crate::text::joined;
use crate::trace::{Stage, Trace};

/// What a node becomes, with instructions of type `I`.
pub(crate) enum Tree<I> {
    Instruction(I, Vec<Tree<I>>),
    /// The node is a [`Step`], which no pattern takes.
    Step(Step, Vec<Value>),
    Value(Value, Sign),
    /// A symbol or a label that is written in the instruction.
    Inline(Value),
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
    fn is_volatile(&self, access: V) -> bool;
    /// The value that a constant is added to, and that constant.
    fn as_sum(&self, node: V) -> Option<(V, i64)>;
    /// Whether it is a symbol in the address space of `access`.
    fn is_symbol_for(&self, node: V, access: V) -> bool;
}

impl Questions<Value> for View<'_> {
    fn has_flag(&self, node: Value, flag: &str) -> bool {
        self.dag.node(node).flags.has(flag)
    }

    fn is_one_of(&self, node: Value, opcodes: &[&str]) -> bool {
        opcodes.iter().any(|opcode| self.dag.node(node).is(opcode))
    }

    fn is_volatile(&self, access: Value) -> bool {
        self.access(access).is_some_and(|access| access.is_volatile)
    }

    fn as_sum(&self, node: Value) -> Option<(Value, i64)> {
        self.dag.as_sum(node).map(|(base, offset)| (base, offset as i64))
    }

    fn is_symbol_for(&self, node: Value, access: Value) -> bool {
        let space = self.access(access).map(|access| access.space);
        matches!(self.dag.node(node).op, Op::Symbol(_, own) if own == space)
    }
}

impl View<'_> {
    pub fn access(&self, node: Value) -> Option<Access> {
        match self.dag.node(node).op {
            Op::Load(access) | Op::Store(access) => Some(access),
            _ => None,
        }
    }

    /// The opcode that patterns know a node by.
    pub fn opcode(&self, node: Value) -> Option<&'static str> {
        Some(match self.dag.node(node).op {
            _ if node.result > 0 => return None,
            Op::Named(name) | Op::Effect(name) => name,
            Op::Load(_) => "ld",
            Op::Store(_) => "st",
            Op::Constant(_) if self.dag.ty(node).is_float() => "fpimm",
            Op::Constant(_) => "imm",
            Op::Undefined => "undef",
            Op::Block(_) => "bb",
            Op::Symbol(..) => "tglobaladdr",
            Op::Step(_) | Op::Libcall(_) | Op::Argument(_) | Op::Condition(_) => return None,
        })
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
            _ if !is_needed[value.node] && !node.op.has_effect() => continue,
            _ if dag.is_constant(value) => continue,
            Op::Argument(_) | Op::Condition(_) | Op::Block(_) => continue,
            Op::Named(BITCAST) => direct(Tree::Value(node.operands[0], Sign::default())),
            // A direct call names its callee, which so needs no register.
            Op::Step(step @ Step::Call(site)) if !dag.frame.calls[site].is_indirect => {
                selected.push(direct(Tree::Step(step, node.operands.to_vec())));
                continue;
            }
            Op::Step(step) => direct(Tree::Step(step, node.operands.to_vec())),
            _ => pick(&view, value).ok_or_else(|| {
                let name = view.opcode(value).unwrap_or("call");
                let types =
                    joined(node.operands.iter().take(2).map(|&operand| dag.ty(operand).ir_name()));
                let message =
                    format!("{processor} has no instruction for this `{name}` of ({types})");
                dag.origin_of(value).position.error(message)
            })?,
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
        let mut line = self.tree.show(dag);
        if !dag.node(self.node).types.is_empty() {
            line = format!("t{} = {line}", self.node.node);
        }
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
            Self::Step(_, values) => values.iter().for_each(|value| is_needed[value.node] = true),
            Self::Value(value, _) => is_needed[value.node] = true,
            Self::Inline(_) | Self::Immediate(_) => {}
        }
    }

    fn show(&self, dag: &Dag) -> String {
        match self {
            Self::Instruction(opcode, operands) => {
                format!("{opcode:?}({})", joined(operands.iter().map(|operand| operand.show(dag))))
            }
            Self::Step(step, values) => {
                format!("{step:?}({})", joined(values.iter().map(|&v| dag.show(v))))
            }
            Self::Value(value, sign) => sign.around(&dag.show(*value)),
            Self::Inline(value) => dag.show(*value),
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

/// Lets the selector in the generated module `$tables` read a [`View`], and defines `value_type`
/// and `pick`, which runs it.
macro_rules! selector {
    ($tables:ident) => {
        impl $tables::Hooks for $crate::select::View<'_> {}

        impl $tables::Dag for $crate::select::View<'_> {
            type Value = $crate::dag::Value;

            fn kind(&self, value: Self::Value) -> Option<$tables::NodeKind> {
                $tables::NodeKind::from_name(self.opcode(value)?)
            }

            fn operand(&self, value: Self::Value, index: usize) -> Option<Self::Value> {
                self.dag.node(value).operands.get(index).copied()
            }

            fn value_type(&self, value: Self::Value, result: usize) -> Option<$tables::ValueType> {
                let node = self.dag.node(value);
                match node.op {
                    $crate::dag::Op::Block(_) => Some($tables::ValueType::OtherVt),
                    _ => value_type(*node.types.get(value.result + result)?),
                }
            }

            fn is_pointer(&self, ty: $tables::ValueType) -> bool {
                ty == $tables::ValueType::I64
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

            fn memory_type(&self, value: Self::Value) -> Option<$tables::ValueType> {
                if self.access(value)?.is_byte {
                    return Some($tables::ValueType::I8);
                }
                let node = self.dag.node(value);
                value_type(*node.types.first().unwrap_or(&self.dag.ty(node.operands[0])))
            }

            fn extension(&self, value: Self::Value) -> Option<$tables::Extension> {
                use $tables::Extension;
                Some(if self.access(value)?.is_byte { Extension::Any } else { Extension::None })
            }

            fn is_truncating(&self, value: Self::Value) -> Option<bool> {
                Some(self.access(value)?.is_byte)
            }

            fn is_indexed(&self, _: Self::Value) -> Option<bool> {
                Some(false)
            }

            fn address_space(&self, value: Self::Value) -> Option<u32> {
                Some(self.access(value)?.space)
            }
        }

        fn value_type(ty: $crate::types::Type) -> Option<$tables::ValueType> {
            use $crate::types::Scalar;
            use $tables::ValueType;
            let lane = match ty.lane {
                Scalar::I1 => ValueType::I1,
                Scalar::I16 => ValueType::I16,
                Scalar::I32 => ValueType::I32,
                Scalar::I64 => ValueType::I64,
                Scalar::F16 => ValueType::F16,
                Scalar::BF16 => ValueType::Bf16,
                Scalar::F32 => ValueType::F32,
                Scalar::F64 => ValueType::F64,
                Scalar::Integer(_) | Scalar::Pointer(_) => return None,
            };
            if !ty.is_vector() {
                return Some(lane);
            }
            let is_it =
                |it: &ValueType| it.element_type() == Some(lane) && it.n_elem() == ty.lanes as i64;
            ValueType::ALL.iter().copied().find(is_it)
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
                    Output::Operand(Operand::Value(value)) => Tree::Value(value, Sign::default()),
                    Output::Operand(Operand::Inline(value)) => Tree::Inline(value),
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
