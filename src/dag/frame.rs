//! What a function has beside values: labels, variables, objects on the stack, and calls.

use super::{Dag, Op, Operands, Value};
use crate::ir::GlobalId;
use crate::types::{Layout, Scalar, Type};

/// What the numbers in [`Step`]s and [`Symbol`]s stand for.
#[derive(Clone, Debug, Default)]
pub(crate) struct Frame {
    pub label_count: usize,
    pub variables: Vec<Type>,
    pub objects: Vec<Layout>,
    pub calls: Vec<CallSite>,
    pub assemblies: Vec<Assembly>,
}

/// A node that the target prints without a pattern.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Step {
    /// Starts a basic block.
    Label(usize),
    /// A `phi` is a variable, which each predecessor writes before it branches, and which the block then
    /// reads. No value ever changes, so phis cannot disturb one another.
    Write(usize),
    Read(usize),
    /// Makes room for the arguments and the result of a call.
    OpenCall(usize),
    /// Its operand is the callee.
    Call(usize),
    CloseCall,
    /// Its operands and results are the inputs and outputs of inline assembly.
    Assembly(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Symbol {
    Global(GlobalId),
    /// A function that a rule calls, and that the module does not know.
    Library(&'static str),
    /// An object on the stack.
    Object(usize),
    /// The function's own.
    Parameter(usize),
    Result,
    /// Those of the call that is open.
    Argument(usize),
    Returned,
}

#[derive(Clone, Debug)]
pub(crate) struct CallSite {
    pub prototype: Prototype,
    pub is_indirect: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Prototype {
    pub parameters: Vec<Passing>,
    pub result: Option<Passing>,
}

/// How a parameter or a result is declared.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Passing {
    Scalar(Scalar),
    Bytes(Layout),
}

/// Inline assembly.
#[derive(Clone, Debug, Default)]
pub(crate) struct Assembly {
    pub pieces: Vec<Piece>,
    /// For each input, the output whose register it must be in.
    pub ties: Vec<Option<usize>>,
}

#[derive(Clone, Debug)]
pub(crate) enum Piece {
    Text(String),
    Output(usize),
    Input(usize),
}

impl Dag {
    pub fn step(&mut self, step: Step, operands: impl Operands) {
        self.unflagged(Op::Step(step), &[], operands);
    }

    pub fn new_label(&mut self) -> usize {
        self.frame.label_count += 1;
        self.frame.label_count - 1
    }

    pub fn new_variable(&mut self, ty: Type) -> usize {
        self.frame.variables.push(ty);
        self.frame.variables.len() - 1
    }

    pub fn read_variable(&mut self, variable: usize) -> Value {
        let types = &[self.frame.variables[variable]];
        self.unflagged(Op::Step(Step::Read(variable)), types, [])
    }

    /// Without a condition, it always does.
    pub fn branch(&mut self, condition: Option<Value>, label: usize) {
        let target = self.leaf(Op::Block(label), Scalar::I1.into());
        let op = Op::Effect(if condition.is_some() { "brcond" } else { "br" });
        self.unflagged(op, &[], condition.into_iter().chain([target]));
    }

    pub fn symbol(&mut self, symbol: Symbol, space: Option<u32>) -> Value {
        self.leaf(Op::Symbol(symbol, space), Scalar::I64.into())
    }
}
