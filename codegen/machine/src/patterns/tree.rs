//! A pattern as a tree. Every pass from reading to ordering works on this one shape.

use tdgen_dsl::Record;
use tdgen_dsl::collecting::Collect;

use super::ids::{ArgumentId, ComplexId, FragmentId, IntrinsicId, NodeId, ScopeId, SetId, Slots};

/// What a node is. Each plain number is an index into the matching list of the instruction set.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Op {
    Node(NodeId),
    Intrinsic(IntrinsicId),
    Instruction(usize),
    /// None is left after inlining.
    Fragment(FragmentId),
    Transform,
    /// A complex pattern with a name for each of its operands.
    ComplexCall(ComplexId),
    Set,
    Implicit,
    Leaf(Leaf),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Leaf {
    Int(i64),
    /// `$a` or `node:$a`, which is an argument in a fragment and any value elsewhere.
    Argument,
    Complex(ComplexId),
    RegisterClass(usize),
    Register(usize),
    SubRegIndex(usize),
    /// With a name, a value of that type. Without, the type itself as an operand.
    ValueType,
    CondCode,
    /// An `Operand`, or a register class that depends on the subtarget.
    Operand,
    /// A vector with this number in every lane.
    Splat(i64),
    NoRegister,
    Undefined,
    /// Matches anything, and is not used.
    Ignored,
}

#[derive(Clone, Debug)]
pub struct Node<'a> {
    pub op: Op,
    /// `None` for a number and for a bare `$name`.
    pub def: Option<Record<'a>>,
    pub name: Option<&'a str>,
    pub children: Vec<Node<'a>>,
    pub annotations: Vec<Annotation<'a>>,
    /// The predicates of the fragments that it came from, innermost first.
    pub checks: Vec<Check>,
    /// The predicates that take this as an operand: their scopes, and their names for it.
    pub check_operands: Vec<(ScopeId, &'a str)>,
    /// Which operands of fragments it was given as. Inlining copies such an operand to each place
    /// where the fragment uses it, and the copies still stand for one value.
    pub copy_of: Vec<ArgumentId>,
    /// What a fragment applies to this when it is part of a result.
    pub transform: Option<Record<'a>>,
    /// Where the types of its results are kept, once types are inferred.
    pub slots: Slots,
}

/// A type annotation: what a cast, or the fragment that a node came from, says of one result.
#[derive(Clone, Copy, Debug)]
pub struct Annotation<'a> {
    pub result: usize,
    pub types: SetId,
    pub from: Record<'a>,
}

/// A fragment's predicate, on the node that the fragment became.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Check {
    pub fragment: FragmentId,
    /// Joins the check to its operands, if the code takes any.
    pub scope: Option<ScopeId>,
}

/// The two trees of a pattern: what it matches, and what takes the place of that.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Side {
    Source,
    Result,
}

/// What takes the place of one result of the source.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Replacement {
    /// One of the instruction's `outs`.
    Output(usize),
    /// A register that it defines.
    Register(usize),
}

impl<'a> Node<'a> {
    pub fn new(op: Op, def: Option<Record<'a>>, children: Vec<Node<'a>>) -> Self {
        Node {
            op,
            def,
            name: None,
            children,
            annotations: Vec::new(),
            checks: Vec::new(),
            check_operands: Vec::new(),
            copy_of: Vec::new(),
            transform: None,
            slots: Slots::default(),
        }
    }

    /// A copy with other children.
    pub fn with_children(&self, children: Vec<Node<'a>>) -> Self {
        Node {
            children,
            annotations: self.annotations.clone(),
            checks: self.checks.clone(),
            check_operands: self.check_operands.clone(),
            copy_of: self.copy_of.clone(),
            ..*self
        }
    }

    pub fn is_leaf(&self) -> bool {
        matches!(self.op, Op::Leaf(_))
    }

    /// The name of its def, if it has one.
    pub fn def_name(&self) -> &'a str {
        self.def.map_or("", Record::name)
    }

    pub fn complex(&self) -> Option<ComplexId> {
        match self.op {
            Op::ComplexCall(complex) | Op::Leaf(Leaf::Complex(complex)) => Some(complex),
            _ => None,
        }
    }

    /// Whether both were copied from one operand of a fragment.
    pub fn is_copy_like(&self, other: &Node<'a>) -> bool {
        self.copy_of.iter().any(|id| other.copy_of.contains(id))
    }

    /// Puts the transform that a fragment left on this node above it, as if it had been written there.
    pub fn lift_transform(&mut self) {
        if let Some(transform) = self.transform.take() {
            let outer = Node::new(Op::Transform, Some(transform), Vec::new());
            let inner = std::mem::replace(self, outer);
            self.children.push(inner);
        }
    }

    /// Visits each node before its children. The walks take `dyn`, so that each is compiled once.
    pub fn visit<'n>(&'n self, visitor: &mut dyn FnMut(&'n Node<'a>)) {
        visitor(self);
        for child in &self.children {
            child.visit(visitor);
        }
    }

    pub fn visit_mut(&mut self, visitor: &mut dyn FnMut(&mut Node<'a>)) {
        visitor(self);
        for child in &mut self.children {
            child.visit_mut(visitor);
        }
    }

    /// The first node, in the order of [`visit`](Self::visit), that `holds` for.
    pub fn find(&self, holds: &dyn Fn(&Node<'a>) -> bool) -> Option<&Node<'a>> {
        if holds(self) {
            return Some(self);
        }
        for child in &self.children {
            if let found @ Some(_) = child.find(holds) {
                return found;
            }
        }
        None
    }

    /// Whether `holds` for this node or one below it.
    pub fn has(&self, holds: &dyn Fn(&Node<'a>) -> bool) -> bool {
        self.find(holds).is_some()
    }

    /// Each instruction in the tree, by its index and as a node.
    pub fn instructions(&self) -> Vec<(usize, &Node<'a>)> {
        let mut instructions = Vec::new();
        self.visit(&mut |node| {
            if let Op::Instruction(instruction) = node.op {
                instructions.push((instruction, node));
            }
        });
        instructions
    }

    /// The names that the tree has more than once.
    pub fn repeated_names(&self) -> Vec<&'a str> {
        let (mut seen, mut repeated) = (Vec::new(), Vec::new());
        self.visit(&mut |node| match node.name {
            Some(name) if seen.contains(&name) => repeated.push(name),
            Some(name) => seen.push(name),
            None => {}
        });
        repeated
    }

    pub fn size(&self) -> usize {
        let mut size = 0;
        self.visit(&mut |_| size += 1);
        size
    }

    /// How a message refers to it.
    pub fn describe(&self) -> String {
        match (self.op, self.name) {
            (_, Some(name)) => format!("`${name}`"),
            (Op::Leaf(Leaf::Int(number)), _) => format!("`{number}`"),
            (Op::Leaf(_), _) => format!("`{}`", self.def_name()),
            _ => format!("the result of `{}`", self.def_name()),
        }
    }
}

/// How many ways there are to take one node from every list.
pub(super) fn combination_count(lists: &[Vec<Node<'_>>]) -> usize {
    lists.iter().fold(1, |count, list| count.saturating_mul(list.len()))
}

/// Each way to take one node from every list. The last list varies fastest.
pub(super) fn combinations(lists: Vec<Vec<Node<'_>>>) -> Vec<Vec<Node<'_>>> {
    let mut rows = vec![Vec::with_capacity(lists.len())];
    for mut list in lists {
        // The usual case needs no copy.
        if rows.len() == 1 && list.len() == 1 {
            rows[0].append(&mut list);
            continue;
        }
        let mut longer_rows = Vec::new();
        for row in &rows {
            for node in &list {
                longer_rows.push(row.iter().chain([node]).cloned().collect_vec());
            }
        }
        rows = longer_rows;
    }
    rows
}
