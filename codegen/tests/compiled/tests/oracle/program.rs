//! Random programs of one block, and what they compute.

use fastrand::Rng;

use crate::memory::{Access, Memory, Outcome};

const EDGES: [i32; 14] = [0, 1, -1, 4, 7, 8, 127, 128, 255, 256, -128, 0xFFFF, i32::MAX, i32::MIN];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Operation {
    Add,
    Sub,
    Mul,
    And,
    Xor,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    /// It arrives in a register, with this value.
    Argument(u32),
    Constant(i32),
    Binary(Operation),
    Load(Access),
    /// Its operands are the value and the address.
    Store(Access),
}

#[derive(Debug)]
pub struct Node {
    pub kind: Kind,
    /// Positions of earlier nodes.
    pub operands: Vec<usize>,
}

#[derive(Debug)]
pub struct Program {
    /// In the order in which they run.
    pub nodes: Vec<Node>,
    pub outputs: Vec<usize>,
}

impl Program {
    pub fn random(random: &mut Rng) -> Self {
        let program = Program { nodes: Vec::new(), outputs: Vec::new() };
        let mut builder = Builder { program, random };
        for _ in 0..2 {
            let value = builder.random.u32(..);
            builder.add(Kind::Argument(value), &[]);
        }
        for _ in 0..builder.random.usize(1..8) {
            builder.statement();
        }
        builder.program
    }

    pub fn evaluate(&self, mut memory: Memory) -> Outcome {
        let mut values: Vec<u32> = Vec::new();
        for node in &self.nodes {
            let operand = |index: usize| values[node.operands[index]];
            values.push(match node.kind {
                Kind::Argument(value) => value,
                Kind::Constant(number) => number as u32,
                Kind::Binary(Operation::Add) => operand(0).wrapping_add(operand(1)),
                Kind::Binary(Operation::Sub) => operand(0).wrapping_sub(operand(1)),
                Kind::Binary(Operation::Mul) => operand(0).wrapping_mul(operand(1)),
                Kind::Binary(Operation::And) => operand(0) & operand(1),
                Kind::Binary(Operation::Xor) => operand(0) ^ operand(1),
                Kind::Load(access) => memory.load(operand(0), access),
                Kind::Store(access) => {
                    memory.store(operand(1), access, operand(0));
                    0
                }
            });
        }
        memory.into_outcome(self.outputs.iter().map(|&node| values[node]).collect())
    }

    pub fn access(&self, node: usize) -> Option<Access> {
        match self.nodes[node].kind {
            Kind::Load(access) | Kind::Store(access) => Some(access),
            _ => None,
        }
    }

    pub fn use_count(&self, node: usize) -> usize {
        let operands = self.nodes.iter().flat_map(|user| &user.operands);
        operands.chain(&self.outputs).filter(|&&used| used == node).count()
    }
}

struct Builder<'r> {
    program: Program,
    random: &'r mut Rng,
}

impl Builder<'_> {
    fn add(&mut self, kind: Kind, operands: &[usize]) -> usize {
        self.program.nodes.push(Node { kind, operands: operands.to_vec() });
        self.program.nodes.len() - 1
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.random.usize(..choices.len())]
    }

    fn statement(&mut self) {
        match self.random.u8(..4) {
            0 | 1 => {
                let value = self.value(3);
                self.program.outputs.push(value);
            }
            2 => {
                let (value, address) = (self.value(2), self.address());
                self.store(value, address);
            }
            _ => self.update(),
        }
    }

    /// Loads, changes and stores a word, often but not always at one address.
    fn update(&mut self) {
        let (source, other) = (self.address(), self.value(1));
        let loaded = self.load(source);
        let changed = self.binary(loaded, other);
        let target = if self.random.bool() { source } else { self.address() };
        self.store(changed, target);
    }

    fn value(&mut self, depth: usize) -> usize {
        match self.random.u8(..if depth == 0 { 5 } else { 11 }) {
            0 | 1 => self.earlier_value(),
            2 => self.constant(),
            3 => {
                let address = self.address();
                self.load(address)
            }
            4 => {
                let (whole, mask) = (self.earlier_value(), self.constant());
                self.add(Kind::Binary(Operation::And), &[whole, mask])
            }
            _ => {
                let left = self.value(depth - 1);
                let right = if self.random.u8(..12) == 0 { left } else { self.value(depth - 1) };
                self.binary(left, right)
            }
        }
    }

    fn earlier_value(&mut self) -> usize {
        loop {
            let node = self.random.usize(..self.program.nodes.len());
            if !matches!(self.program.nodes[node].kind, Kind::Store(_)) {
                return node;
            }
        }
    }

    fn constant(&mut self) -> usize {
        let number = self.pick(&EDGES);
        self.add(Kind::Constant(number), &[])
    }

    fn binary(&mut self, left: usize, right: usize) -> usize {
        use Operation::{Add, And, Mul, Sub, Xor};
        let operation = self.pick(&[Add, Sub, Mul, And, Xor]);
        self.add(Kind::Binary(operation), &[left, right])
    }

    fn address(&mut self) -> usize {
        let base = if self.random.u8(..4) == 0 { self.earlier_value() } else { 0 };
        if self.random.u8(..4) == 0 {
            return base;
        }
        let offset = self.constant();
        self.add(Kind::Binary(Operation::Add), &[base, offset])
    }

    fn load(&mut self, address: usize) -> usize {
        use Access::{AtomicWord, SignedByte, UnsignedByte, Word};
        let access = self.pick(&[Word, Word, Word, AtomicWord, SignedByte, UnsignedByte]);
        self.add(Kind::Load(access), &[address])
    }

    fn store(&mut self, value: usize, address: usize) {
        use Access::{AtomicWord, UnsignedByte, Word};
        let access = self.pick(&[Word, Word, Word, AtomicWord, UnsignedByte]);
        self.add(Kind::Store(access), &[value, address]);
    }
}
