//! A decision tree on fixed bits. It leads from a word to the few instructions that it can be.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use super::encodings::FixedBits;
use super::format::Format;
use super::instructions::Instruction;

const WIDEST_SWITCH: u32 = 12;
/// An instruction with a free bit goes down both branches. Encodings with few fixed bits could so
/// make the tree grow without end; past this much work for each, the rest become leaves.
const WORK_FOR_INSTRUCTION: usize = 256;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Node {
    /// An index into the leaves.
    Leaf(usize),
    /// Its `1 << width` children are among the nodes from `first` on.
    Switch { first: usize, low_bit: u32, width: u32 },
}

pub(crate) struct Tree {
    pub root: Node,
    pub nodes: Vec<Node>,
    /// Opcodes, in the order in which to try them: by namespace, and then the one with more fixed
    /// bits. The first leaf is empty.
    pub leaves: Vec<Vec<usize>>,
}

impl Tree {
    pub(super) fn build(instructions: &[Option<Instruction<'_>>], format: &Format<'_>) -> Tree {
        let mut fixed = vec![FixedBits::default(); instructions.len()];
        let mut ranked = Vec::new();
        for (opcode, instruction) in instructions.iter().enumerate() {
            let Some(instruction) = instruction.as_ref().filter(|it| it.is_decoded) else {
                continue;
            };
            let Some(encoding) = &instruction.encoding else { continue };
            fixed[opcode] = encoding.fixed;
            let specificity = Reverse(encoding.fixed.mask.count_ones());
            ranked.push((format.namespace_key(encoding.namespace), specificity, opcode));
        }
        ranked.sort_unstable();
        let mut builder = Builder {
            fixed,
            tree: Tree { root: Node::Leaf(0), nodes: Vec::new(), leaves: vec![Vec::new()] },
            known: FxHashMap::from_iter([(Vec::new(), Node::Leaf(0))]),
            work_left: (ranked.len() + 64) * WORK_FOR_INSTRUCTION,
        };
        builder.tree.root = builder.node(ranked.into_iter().map(|(.., opcode)| opcode).collect());
        builder.tree
    }
}

struct Builder {
    /// By opcode.
    fixed: Vec<FixedBits>,
    tree: Tree,
    /// The instructions under a node agree on every bit above it, so they alone decide what it is.
    known: FxHashMap<Vec<usize>, Node>,
    work_left: usize,
}

/// Bits of the word that are next to one another.
#[derive(Clone, Copy)]
struct Window {
    low_bit: u32,
    width: u32,
}

impl Window {
    fn of(self, word: u128) -> usize {
        (word >> self.low_bit) as usize & ((1 << self.width) - 1)
    }
}

impl Builder {
    fn node(&mut self, opcodes: Vec<usize>) -> Node {
        if let Some(&known) = self.known.get(&opcodes) {
            return known;
        }
        let window = if self.work_left > 0 { self.choose_window(&opcodes) } else { None };
        let node = match window {
            Some(window) => self.switch(&opcodes, window),
            None => {
                self.tree.leaves.push(opcodes.clone());
                Node::Leaf(self.tree.leaves.len() - 1)
            }
        };
        self.known.insert(opcodes, node);
        node
    }

    fn switch(&mut self, opcodes: &[usize], window: Window) -> Node {
        let mut branches = vec![Vec::new(); 1 << window.width];
        for &opcode in opcodes {
            let FixedBits { mask, bits } = self.fixed[opcode];
            // Each subset of its free bits, from all of them down to none.
            let (free, mut chosen) = (window.of(!mask), window.of(!mask));
            loop {
                branches[window.of(bits) | chosen].push(opcode);
                if chosen == 0 {
                    break;
                }
                chosen = (chosen - 1) & free;
            }
        }
        let work: usize = branches.iter().map(|branch| branch.len() + 1).sum();
        self.work_left = self.work_left.saturating_sub(work);
        let children: Vec<_> = branches.into_iter().map(|branch| self.node(branch)).collect();
        let first = self.tree.nodes.len();
        self.tree.nodes.extend(children);
        Node::Switch { first, low_bit: window.low_bit, width: window.width }
    }

    /// `None` if no bit is 0 in one instruction and 1 in another.
    fn choose_window(&self, opcodes: &[usize]) -> Option<Window> {
        let (mut zeros, mut ones) = (0, 0);
        for &opcode in opcodes {
            zeros |= self.fixed[opcode].mask & !self.fixed[opcode].bits;
            ones |= self.fixed[opcode].bits;
        }
        let telling: Vec<u32> =
            (0..u128::BITS).filter(|bit| (zeros & ones) >> bit & 1 == 1).collect();
        let gains: Vec<f64> = telling.iter().map(|&bit| self.gain(opcodes, bit)).collect();
        let widest = WIDEST_SWITCH.min(opcodes.len().max(1).ilog2() + 3);

        let mut best: Option<(f64, Window)> = None;
        for start in 0..telling.len() {
            let (low_bit, mut gain) = (telling[start], 0.0);
            for end in (start..telling.len()).take_while(|&end| telling[end] - low_bit < widest) {
                gain += gains[end];
                if best.is_none_or(|(best_gain, _)| gain > best_gain) {
                    best = Some((gain, Window { low_bit, width: telling[end] - low_bit + 1 }));
                }
            }
        }
        best.map(|(_, window)| window)
    }

    /// What a test of `bit` is worth: much if it halves the instructions, and less than nothing if many
    /// of them leave it free, since those go down both branches.
    fn gain(&self, opcodes: &[usize], bit: u32) -> f64 {
        let (mut ones, mut free) = (0, 0);
        for &opcode in opcodes {
            ones += (self.fixed[opcode].bits >> bit & 1) as usize;
            free += (!self.fixed[opcode].mask >> bit & 1) as usize;
        }
        let fewer = ones.min(opcodes.len() - ones - free);
        (2.0 * fewer as f64 - 1.5 * free as f64) / opcodes.len() as f64
    }
}
