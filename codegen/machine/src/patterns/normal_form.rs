//! The one form of a rule that both the selector and the lints work on.
//!
//! A rule matches if each of its tests gets its answer, in any order, and then each of its actions
//! succeeds, in order. So the hooks that users write see only nodes of the right shape and types.
//!
//! A plain number is a position among results or operands, or an index that [`crate::isa`] gives.

use super::ids::{AddressSpacesId, CondCodeId, HookId, KindId, OutcomeId, PathId, QueryId, RuleId};
use super::tree::Replacement;
use crate::isa::{Mode, Vt};

#[derive(Debug)]
pub struct NormalForm {
    pub rule: RuleId,
    /// Parents come before their operands.
    pub tests: Vec<Test>,
    pub actions: Vec<Action>,
    pub outcome: OutcomeId,
}

pub type Test = (QueryId, Answer);

/// A question about the node at the end of a path of operand numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Query {
    pub path: PathId,
    pub question: Question,
}

/// Each has at most one answer for a node, so tests with different answers exclude one another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Question {
    Kind,
    /// Of the result with this number.
    Type(usize),
    IsPointer(usize),
    Constant,
    Splat,
    CondCode,
    NamedType,
    OperandCount,
    UseCount,
    SameAs(PathId),
    CanFold,
    MemoryType,
    MemoryLaneType,
    Extension,
    Ordering,
    /// It is taken not to be unless the DAG says so, so this always has an answer.
    IsAtomic,
    IsUnindexed,
    IsTruncating,
    Acquires,
    Releases,
    IsAlignedTo(u32),
    IsInAddressSpaces(AddressSpacesId),
    /// These two are about the subtarget, and are asked at the root.
    Predicate(usize),
    Mode(Mode),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Answer {
    Bool(bool),
    Int(i64),
    Kind(KindId),
    Type(Vt),
    CondCode(CondCodeId),
    /// A variant of the generated `Extension` or `AtomicOrdering`, and its number.
    Variant(usize, &'static str),
}

pub(crate) const YES: Answer = Answer::Bool(true);

/// Actions fill a list of operands, which the outcome refers to by position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Action {
    Capture(Capture, PathId),
    Number(i64),
    /// A predicate or a complex pattern, on a node. A predicate's operands are the last captured.
    Hook(HookId, PathId),
    /// A predicate, on an operand that a complex pattern made.
    Check(HookId, usize),
    /// A transform of an earlier operand.
    Transform(HookId, usize),
    Same(usize, usize),
}

/// How an instruction takes a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Capture {
    Value,
    Imm,
    Inline,
}

/// An outcome is the result's tree in prefix order, and then what else its user must know.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Step {
    /// Its types follow, then its operands, and then `End`.
    Instruction(usize),
    Type(Vt),
    End,
    Captured(usize),
    Imm(i64),
    Register(usize),
    RegisterClass(usize),
    SubRegIndex(usize),
    NoRegister,
    Undefined,
    /// One for each result of the root.
    Replacement(Replacement),
    /// The operand that the next step names must be in this register.
    CopyTo(usize),
    Copied(usize),
    /// An operand that holds a node with a chain, other than the root.
    Folded(usize),
    /// The root's operands from this one on are passed to the instruction.
    VariadicFrom(usize),
}
