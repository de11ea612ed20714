//! A DAG that knows things only by name, so that one serves every description.

use std::hash::{DefaultHasher, Hash, Hasher};

/// What every transform gives.
pub const TRANSFORMED: i64 = 777_777;

#[derive(Clone, Debug, Default)]
pub struct Node {
    /// An `Opcode` of an `SDNode`, or the number of an intrinsic. Empty for any other value.
    pub kind: String,
    pub types: Vec<String>,
    pub operands: Vec<usize>,
    pub constant: Option<i64>,
    pub splat: Option<i64>,
    /// A condition code or a type that it stands for.
    pub names: String,
    pub uses: usize,
    pub can_fold: bool,
    pub memory: Memory,
}

#[derive(Clone, Debug, Default)]
pub struct Memory {
    pub ty: String,
    pub extension: usize,
    pub ordering: usize,
    pub is_truncating: bool,
    pub is_indexed: bool,
    pub alignment: u32,
    pub space: u32,
}

#[derive(Clone, Debug, Default)]
pub struct Graph {
    pub nodes: Vec<Node>,
    /// Decides which hooks accept what. With 0, all accept everything.
    pub salt: usize,
}

impl Graph {
    /// The answer of the hook of the def `name`, which is empty if that is anonymous.
    pub fn accepts(&self, name: &str, subject: i64) -> bool {
        let mut hasher = DefaultHasher::new();
        (self.salt, name, subject).hash(&mut hasher);
        self.salt == 0 || hasher.finish() & 3 != 0
    }
}

/// Each operand that a complex pattern makes of `node`.
pub fn made_of(node: usize) -> i64 {
    1_000_000 + node as i64
}

/// A result, flattened in prefix order.
#[derive(Clone, Debug, PartialEq)]
pub enum Emitted {
    Instruction(String),
    Node(usize),
    Number(i64),
    Named(String),
}
