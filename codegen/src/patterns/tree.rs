//! A pattern as a tree. Every pass from reading to ordering works on this one shape.

use std::ops::Range;

use tdgen_dsl::Record;

use super::vocabulary::SetId;

/// Each number is an index into the matching list of the vocabulary or the target.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Op {
    Node(usize),
    Intrinsic(usize),
    Instruction(usize),
    /// None is left after inlining.
    Fragment(usize),
    Transform,
    /// A complex pattern with a name for each of its operands.
    ComplexCall(usize),
    Set,
    Implicit,
    Leaf(Leaf),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Leaf {
    Int(i64),
    /// `$a` or `node:$a`, which is an argument in a fragment and any value elsewhere.
    Argument,
    Complex(usize),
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
pub(crate) struct Node<'a> {
    pub op: Op,
    /// `None` for a number and for a bare `$name`.
    pub def: Option<Record<'a>>,
    pub name: Option<&'a str>,
    pub children: Vec<Node<'a>>,
    pub hints: Vec<Hint<'a>>,
    /// The predicates of the fragments that it came from, innermost first.
    pub checks: Vec<Check>,
    /// The predicates that take this as an operand: their scopes, and their names for it.
    pub check_operands: Vec<(usize, &'a str)>,
    /// Which operands of fragments it was given as. Inlining copies such an operand to each place
    /// where the fragment uses it, and the copies still stand for one value.
    pub copy_of: Vec<ArgumentId>,
    /// What a fragment applies to this when it is part of a result.
    pub transform: Option<Record<'a>>,
    /// Where the types of its results are kept, once types are inferred.
    pub slots: Range<usize>,
}

/// One operand of one use of a fragment. It is unique within a pattern, or a fragment's body.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct ArgumentId(pub usize);

/// What a cast, or the fragment that a node came from, says of one result.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Hint<'a> {
    pub result: usize,
    pub types: SetId,
    pub from: Record<'a>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Check {
    pub fragment: usize,
    /// Joins the check to its operands. It is 0 if the code takes none.
    pub scope: usize,
}

impl<'a> Node<'a> {
    pub fn new(op: Op, def: Option<Record<'a>>, children: Vec<Node<'a>>) -> Self {
        Node {
            op,
            def,
            name: None,
            children,
            hints: Vec::new(),
            checks: Vec::new(),
            check_operands: Vec::new(),
            copy_of: Vec::new(),
            transform: None,
            slots: 0..0,
        }
    }

    /// A copy with other children.
    pub fn with_children(&self, children: Vec<Node<'a>>) -> Self {
        Node {
            children,
            hints: self.hints.clone(),
            checks: self.checks.clone(),
            check_operands: self.check_operands.clone(),
            copy_of: self.copy_of.clone(),
            slots: self.slots.clone(),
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

    pub fn complex(&self) -> Option<usize> {
        match self.op {
            Op::ComplexCall(complex) | Op::Leaf(Leaf::Complex(complex)) => Some(complex),
            _ => None,
        }
    }

    /// Whether both were copied from one operand of a fragment.
    pub fn is_copy_like(&self, other: &Node<'a>) -> bool {
        self.copy_of.iter().any(|id| other.copy_of.contains(id))
    }

    /// Visits each node before its children.
    pub fn visit<'n>(&'n self, visitor: &mut impl FnMut(&'n Node<'a>)) {
        visitor(self);
        self.children.iter().for_each(|child| child.visit(visitor));
    }

    pub fn visit_mut(&mut self, visitor: &mut impl FnMut(&mut Node<'a>)) {
        visitor(self);
        self.children.iter_mut().for_each(|child| child.visit_mut(visitor));
    }

    /// The first node, in the order of [`visit`](Self::visit), that `holds` for.
    pub fn find(&self, holds: &impl Fn(&Node<'a>) -> bool) -> Option<&Node<'a>> {
        if holds(self) {
            Some(self)
        } else {
            self.children.iter().find_map(|child| child.find(holds))
        }
    }

    pub fn size(&self) -> usize {
        1 + self.children.iter().map(Node::size).sum::<usize>()
    }

    pub fn depth(&self) -> usize {
        1 + self.children.iter().map(Node::depth).max().unwrap_or(0)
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

/// Each way to take one item from every list. The last list varies fastest.
pub(super) fn combinations<T: Clone>(lists: Vec<Vec<T>>) -> Vec<Vec<T>> {
    let mut rows = vec![Vec::with_capacity(lists.len())];
    for mut list in lists {
        if let ([row], 1) = (rows.as_mut_slice(), list.len()) {
            row.append(&mut list);
            continue;
        }
        let extended = |row: &Vec<T>| -> Vec<Vec<T>> {
            list.iter().map(|item| row.iter().chain([item]).cloned().collect()).collect()
        };
        rows = rows.iter().flat_map(extended).collect();
    }
    rows
}
