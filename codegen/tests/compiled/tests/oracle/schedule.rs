//! Turns a program into instructions, as a user of a selector would.

use std::collections::{BTreeMap, BTreeSet};

use crate::machine::{Code, Input, Instruction};
use crate::program::{Kind, Node, Program};

/// What a selector makes of one node.
pub struct Selected {
    /// Of its pattern.
    pub line: usize,
    pub result: Tree,
    pub folded: Vec<usize>,
}

pub enum Tree {
    Instruction(&'static str, Vec<Tree>),
    Value(usize),
    Number(i64),
}

/// A program while it is being selected.
pub struct Progress<'p> {
    pub program: &'p Program,
    /// The values that the instructions so far take.
    needed: &'p BTreeSet<usize>,
}

impl Progress<'_> {
    /// An instruction that covers a shared node is a further user of that node's operands.
    pub fn use_count(&self, node: usize) -> usize {
        self.program.use_count(node) + usize::from(self.needed.contains(&node))
    }

    /// Whether `load` has no other use, and reads the same at `root`.
    pub fn can_fold(&self, load: usize, root: usize) -> bool {
        let is_store = |node: &Node| matches!(node.kind, Kind::Store(_));
        self.use_count(load) == 1 && !self.program.nodes[load..root].iter().any(is_store)
    }
}

/// What touches memory stays in its place. Any other value is computed where it is first needed.
pub fn compile(program: &Program, mut select: impl FnMut(Progress, usize) -> Selected) -> Code {
    let mut needed: BTreeSet<usize> = program.outputs.iter().copied().collect();
    let (mut selected, mut folded) = (BTreeMap::new(), BTreeSet::new());
    let mut in_place = Vec::new();
    for (node, data) in program.nodes.iter().enumerate().rev() {
        let is_own_access = program.access(node).is_some() && !folded.contains(&node);
        if matches!(data.kind, Kind::Argument(_)) || !is_own_access && !needed.contains(&node) {
            continue;
        }
        let choice = select(Progress { program, needed: &needed }, node);
        if is_own_access || !choice.folded.is_empty() {
            in_place.push(node);
        }
        folded.extend(choice.folded);
        choice.result.add_values(&mut needed);
        selected.insert(node, choice.result);
    }

    let mut emitter =
        Emitter { program, selected: &selected, done: BTreeMap::new(), instructions: Vec::new() };
    for &node in in_place.iter().rev() {
        emitter.value(node);
    }
    let outputs = program.outputs.iter().map(|&node| emitter.value(node)).collect();
    Code { instructions: emitter.instructions, outputs }
}

impl Tree {
    fn add_values(&self, values: &mut BTreeSet<usize>) {
        match self {
            Tree::Instruction(_, inputs) => inputs.iter().for_each(|it| it.add_values(values)),
            Tree::Value(node) => _ = values.insert(*node),
            Tree::Number(_) => {}
        }
    }
}

struct Emitter<'e> {
    program: &'e Program,
    selected: &'e BTreeMap<usize, Tree>,
    done: BTreeMap<usize, Input>,
    instructions: Vec<Instruction>,
}

impl Emitter<'_> {
    fn value(&mut self, node: usize) -> Input {
        if let Kind::Argument(value) = self.program.nodes[node].kind {
            return Input::Argument(value);
        }
        if let Some(&input) = self.done.get(&node) {
            return input;
        }
        let input = self.tree(&self.selected[&node]);
        self.done.insert(node, input);
        input
    }

    fn tree(&mut self, tree: &Tree) -> Input {
        match tree {
            Tree::Value(node) => self.value(*node),
            Tree::Number(number) => Input::Immediate(*number),
            Tree::Instruction(opcode, inputs) => {
                let inputs = inputs.iter().map(|input| self.tree(input)).collect();
                self.instructions.push(Instruction { opcode, inputs });
                Input::Result(self.instructions.len() - 1)
            }
        }
    }
}
