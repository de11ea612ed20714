//! A function as a graph of operations.
//!
//! The nodes are in the order in which they run: a node comes after its operands, and a basic block is
//! the nodes from one label to the next. A node may use one of any block that dominates its own. Nodes
//! never change or move: a pass builds a new graph. Operations go by the names that `defs/` gives them.

mod build;
mod display;
pub(crate) mod evaluate;
mod fold;
mod frame;

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::{SmallVec, smallvec};

pub(crate) use frame::{Assembly, CallSite, Frame, Passing, Piece, Prototype, Step, Symbol};

use crate::common::legalizer::Scope;
use crate::error::{Fallible, Position};
use crate::flags::Flags;
use crate::types::{Scalar, Type};

/// The operations that hold vectors together. They need no rule: those on a type that has no
/// register cancel out.
pub(crate) const BUILD_VECTOR: &str = "build_vector";
pub(crate) const EXTRACT_LANE: &str = "extractelt";
pub(crate) const BITCAST: &str = "bitconvert";

/// One result of a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Value {
    pub node: usize,
    pub result: usize,
}

impl Value {
    pub fn of(node: usize) -> Self {
        Self { node, result: 0 }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Op {
    /// The opcode of an `SDNode`.
    Named(&'static str),
    /// A branch or an intrinsic. It may have effects, so it is never merged or dropped.
    Effect(&'static str),
    /// Its operand is the address.
    Load(Access),
    /// Its operands are the value and the address.
    Store(Access),
    Step(Step),
    /// A call of a library's function that has no effects.
    Libcall(&'static str),
    /// The piece of the parameters with this number, where they come in registers.
    Argument(usize),
    /// The bits of a scalar.
    Constant(u64),
    Undefined,
    Condition(&'static str),
    /// The label that a branch leads to.
    Block(usize),
    /// An address, and the space that it is in. A function is in none.
    Symbol(Symbol, Option<u32>),
}

impl Op {
    pub fn has_effect(self) -> bool {
        match self {
            Self::Load(access) => access.is_volatile,
            Self::Step(Step::Read(_)) => false,
            Self::Effect(_) | Self::Store(_) | Self::Step(_) => true,
            _ => false,
        }
    }

    /// Whether two such nodes with the same operands have the same value.
    fn is_pure(self) -> bool {
        !matches!(self, Self::Effect(_) | Self::Load(_) | Self::Store(_) | Self::Step(_))
    }
}

/// How a load or a store reaches memory. It is aligned to its size.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Access {
    pub space: u32,
    pub is_volatile: bool,
    /// Whether it moves only the low byte of an `i16`.
    pub is_byte: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Node {
    pub op: Op,
    pub types: SmallVec<[Type; 1]>,
    pub operands: SmallVec<[Value; 3]>,
    pub flags: Flags,
}

/// Any list of operands.
pub(crate) trait Operands: IntoIterator<Item = Value> {}
impl<T: IntoIterator<Item = Value>> Operands for T {}

impl Node {
    pub fn new(name: &'static str, ty: Type, operands: impl Operands, flags: Flags) -> Self {
        Self {
            op: Op::Named(name),
            types: smallvec![ty],
            operands: operands.into_iter().collect(),
            flags,
        }
    }

    pub fn is(&self, name: &str) -> bool {
        matches!(self.op, Op::Named(own) if own == name)
    }
}

/// The instruction that a node comes from, and the last rule that made it.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Origin {
    pub position: Position,
    pub rule: Option<&'static Scope>,
}

#[derive(Clone, Default)]
pub(crate) struct Dag {
    nodes: Vec<Node>,
    origins: Vec<Origin>,
    /// By their hashes, the pure nodes of the current block. Those of another may not have run.
    known: FxHashMap<u64, usize>,
    /// What the function returns, piece by piece, where that goes in registers.
    pub results: Vec<Value>,
    pub frame: Frame,
    /// Given to each node that is added.
    pub origin: Origin,
}

impl Dag {
    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    pub fn node(&self, value: Value) -> &Node {
        &self.nodes[value.node]
    }

    pub fn origin_of(&self, value: Value) -> Origin {
        self.origins[value.node]
    }

    pub fn ty(&self, value: Value) -> Type {
        self.node(value).types[value.result]
    }

    /// Adds a node, unless it folds to a simpler value or is there already. Gives its first result.
    pub fn add(&mut self, node: Node) -> Value {
        self.fold(&node).unwrap_or_else(|| self.insert(node))
    }

    fn insert(&mut self, node: Node) -> Value {
        let index = self.nodes.len();
        if node.op.is_pure() {
            let known = *self.known.entry(FxBuildHasher.hash_one(&node)).or_insert(index);
            if self.nodes.get(known) == Some(&node) {
                return Value::of(known);
            }
        } else if let Op::Step(Step::Label(_)) = node.op {
            self.known.clear();
            // Clearing takes as long as the table is large.
            self.known.shrink_to(64);
        }
        self.nodes.push(node);
        self.origins.push(self.origin);
        Value::of(index)
    }

    pub fn leaf(&mut self, op: Op, ty: Type) -> Value {
        self.insert(Node {
            op,
            types: smallvec![ty],
            operands: smallvec![],
            flags: Flags::default(),
        })
    }

    pub fn condition(&mut self, name: &'static str) -> Value {
        self.leaf(Op::Condition(name), Scalar::I1.into())
    }

    /// A node with one result and no flags.
    pub fn plain(&mut self, name: &'static str, ty: Type, operands: impl Operands) -> Value {
        self.add(Node::new(name, ty, operands, Flags::default()))
    }

    /// `None` leaves a lane undefined.
    pub fn constant(&mut self, lane: Scalar, bits: &[Option<u64>]) -> Value {
        let op = |bits: &Option<u64>| bits.map_or(Op::Undefined, |b| Op::Constant(b & lane.mask()));
        let lanes = bits.iter().map(|bits| self.leaf(op(bits), lane.into())).collect();
        self.join(lanes)
    }

    pub fn splat(&mut self, ty: Type, bits: u64) -> Value {
        let lane = self.leaf(Op::Constant(bits & ty.lane.mask()), ty.lane.into());
        if ty.is_vector() { self.join(vec![lane; ty.lanes]) } else { lane }
    }

    pub fn is_constant(&self, value: Value) -> bool {
        let is_scalar =
            |&value: &Value| matches!(self.node(value).op, Op::Constant(_) | Op::Undefined);
        let node = self.node(value);
        is_scalar(&value) || node.is(BUILD_VECTOR) && node.operands.iter().all(is_scalar)
    }

    /// The lanes of a constant, with `None` for those that are undefined.
    pub fn constant_lanes(&self, value: Value) -> Option<SmallVec<[Option<u64>; 2]>> {
        if !self.is_constant(value) {
            return None;
        }
        let scalar = |&value: &Value| match self.node(value).op {
            Op::Constant(bits) => Some(bits),
            _ => None,
        };
        let node = self.node(value);
        let lanes = if node.is(BUILD_VECTOR) { &node.operands[..] } else { &[value] };
        Some(lanes.iter().map(scalar).collect())
    }

    /// The bits of a constant that fits in 64, first lane lowest. What is undefined is zero.
    pub fn constant_bits(&self, value: Value) -> Option<u64> {
        let lanes = self.constant_lanes(value)?;
        let ty = Some(self.ty(value)).filter(|ty| ty.bits() <= 64)?;
        let placed =
            |(lane, index): (Option<u64>, u32)| lane.unwrap_or(0) << (index * ty.lane.bits());
        Some(lanes.into_iter().zip(0..).map(placed).sum())
    }

    /// A vector of these lanes, or the only one.
    pub fn join(&mut self, lanes: Vec<Value>) -> Value {
        if let [only] = lanes[..] {
            return only;
        }
        let ty = Type { lanes: lanes.len(), ..self.ty(lanes[0]) };
        self.plain(BUILD_VECTOR, ty, lanes)
    }

    /// A scalar is its own first lane. A lane past the end is undefined.
    pub fn lane(&mut self, value: Value, index: usize) -> Value {
        let ty = self.ty(value);
        if index >= ty.lanes {
            return self.leaf(Op::Undefined, ty.lane.into());
        }
        if !ty.is_vector() {
            return value;
        }
        let index = self.splat(Scalar::I32.into(), index as u64);
        self.plain(EXTRACT_LANE, ty.lane.into(), [value, index])
    }

    pub fn lanes(&mut self, value: Value) -> Vec<Value> {
        (0..self.ty(value).lanes).map(|index| self.lane(value, index)).collect()
    }

    /// `count` lanes from `first` on.
    pub fn slice(&mut self, value: Value, first: usize, count: usize) -> Value {
        let lanes = (first..first + count).map(|index| self.lane(value, index)).collect();
        self.join(lanes)
    }

    /// How often each node is used by what the function needs. An effect counts as a use.
    pub fn use_counts(&self) -> Vec<usize> {
        let has_effect = |node: &Node| usize::from(node.op.has_effect());
        let mut counts: Vec<_> = self.nodes.iter().map(has_effect).collect();
        self.results.iter().for_each(|result| counts[result.node] += 1);
        for (index, node) in self.nodes.iter().enumerate().rev() {
            if counts[index] > 0 {
                node.operands.iter().for_each(|operand| counts[operand.node] += 1);
            }
        }
        counts
    }

    /// Makes a new graph from the nodes that are in use. `build` gets a node's value here, the node
    /// with its operands already in the new graph, and the way from any earlier value to its new one.
    pub fn rebuild(
        &self,
        mut build: impl FnMut(&mut Dag, Value, Node, &dyn Fn(Value) -> Value) -> Fallible<Value>,
    ) -> Fallible<Dag> {
        let mut dag = Dag { frame: self.frame.clone(), ..Dag::default() };
        dag.nodes.reserve(self.len());
        dag.origins.reserve(self.len());
        let mut built = vec![Value::of(0); self.len()];
        // Only a node with one result can become something else.
        let moved = |built: &[Value], old: Value| match old.result {
            0 => built[old.node],
            result => Value { result, ..built[old.node] },
        };
        for (index, _) in self.use_counts().into_iter().enumerate().filter(|(_, uses)| *uses > 0) {
            let mut node = self.nodes[index].clone();
            node.operands.iter_mut().for_each(|operand| *operand = moved(&built, *operand));
            dag.origin = self.origins[index];
            built[index] = build(&mut dag, Value::of(index), node, &|old| moved(&built, old))?;
        }
        dag.results = self.results.iter().map(|&old| moved(&built, old)).collect();
        Ok(dag)
    }
}
