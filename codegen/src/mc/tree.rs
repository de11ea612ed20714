//! A decision tree on fixed bits. It leads from a word to the few instructions that it can be, of
//! which the first is nearly always the one.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::candidates::Candidate;
use super::switches;
use super::words::{bits_of, cases};

const WIDEST_SWITCH: u32 = 12;
/// For one that only sets a special case apart.
const WIDEST_SIEVE: u32 = 6;
/// An instruction with a free bit goes down both branches. Encodings with few fixed bits could so
/// make the tree grow without end; past this much work for each, the rest become leaves.
const WORK_FOR_INSTRUCTION: usize = 256;
/// The root's bits are chosen by at most this many candidates.
const MOST_SAMPLED: usize = 2048;
const USUAL_SHARE: f64 = 0.8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Node {
    /// An index into the leaves.
    Leaf(usize),
    /// Its `1 << width` children are among the nodes from `first` on.
    Switch { first: usize, low_bit: u32, width: u32 },
}

pub(crate) struct Tree {
    /// The bits that, closed up, pick one of `roots`.
    pub root_bits: u128,
    pub roots: Vec<Node>,
    pub nodes: Vec<Node>,
    /// The first is empty.
    pub leaves: Vec<Vec<Candidate>>,
}

impl Tree {
    /// Each leaf keeps the order of `candidates`.
    pub(super) fn build(candidates: Vec<Candidate>) -> Tree {
        let mut sample: Vec<_> = candidates.iter().map(|candidate| candidate.fixed).collect();
        sample.sort_by_key(|fixed| fixed.mask.count_ones());
        sample.truncate(MOST_SAMPLED);
        let width = WIDEST_SWITCH.min(sample.len().max(1).ilog2() + 4);
        let together = Tree::with_root(&candidates, switches::in_one_run(&sample, width));
        let apart = Tree::with_root(&candidates, switches::in_several_runs(&sample, width + 1));
        // Bits that lie together are quicker to take out, so they win unless the others save a step.
        if apart.usual_depth() < together.usual_depth() { apart } else { together }
    }

    /// How many steps after the root are enough for most words that are instructions.
    pub fn usual_depth(&self) -> usize {
        // Each node that is reached, with the share of all words that get there.
        let mut level: Vec<_> =
            self.roots.iter().map(|&node| (node, 1.0 / self.roots.len() as f64)).collect();
        let mut done_by_depth = Vec::new();
        while !level.is_empty() {
            let (mut done, mut switches) = (0.0, BTreeMap::new());
            for (node, share) in level {
                match node {
                    Node::Leaf(0) => {}
                    Node::Leaf(_) => done += share,
                    Node::Switch { first, width, .. } => {
                        *switches.entry((first, 1 << width)).or_insert(0.0) += share
                    }
                }
            }
            done_by_depth.push(done + done_by_depth.last().unwrap_or(&0.0));
            let children = |((first, count), share): ((usize, usize), f64)| {
                self.nodes[first..][..count].iter().map(move |&node| (node, share / count as f64))
            };
            level = switches.into_iter().flat_map(children).collect();
        }
        let enough = USUAL_SHARE * done_by_depth.last().unwrap_or(&0.0);
        done_by_depth.iter().position(|&done| done >= enough).unwrap_or(0)
    }

    fn with_root(candidates: &[Candidate], root_bits: u128) -> Tree {
        let mut builder = Builder {
            tree: Tree {
                root_bits,
                roots: Vec::new(),
                nodes: Vec::new(),
                leaves: vec![Vec::new()],
            },
            known: FxHashMap::from_iter([((Vec::new(), 0), Node::Leaf(0))]),
            work_left: (candidates.len() + 64) * WORK_FOR_INSTRUCTION,
            candidates: candidates.to_vec(),
        };
        let all: Vec<_> = (0..builder.candidates.len()).collect();
        builder.tree.roots = builder.children(&all, root_bits, 0);
        builder.tree
    }
}

struct Builder {
    /// The rest has indexes into these.
    candidates: Vec<Candidate>,
    tree: Tree,
    /// By its members, and by the bits that only some of them fix and that are not yet tested.
    known: FxHashMap<(Vec<usize>, u128), Node>,
    work_left: usize,
}

/// Bits of the word that are next to one another.
#[derive(Clone, Copy)]
struct Window {
    low_bit: u32,
    width: u32,
}

impl Builder {
    fn node(&mut self, members: Vec<usize>, tested: u128) -> Node {
        let masks = members.iter().map(|&member| self.candidates[member].fixed.mask);
        let (any, all) = masks.fold((0, u128::MAX), |(any, all), mask| (any | mask, all & mask));
        let key = (members, any & !all & !tested);
        if let Some(&known) = self.known.get(&key) {
            return known;
        }
        let (members, particular) = &key;
        let window = self
            .choose_window(members)
            .or_else(|| sieve(self.candidates[members[0]].fixed.mask & particular));
        let node = match window.filter(|_| self.work_left > 0) {
            Some(Window { low_bit, width }) => {
                let children = self.children(members, ((1 << width) - 1) << low_bit, tested);
                self.tree.nodes.extend(children);
                Node::Switch { first: self.tree.nodes.len() - (1 << width), low_bit, width }
            }
            None => {
                self.tree
                    .leaves
                    .push(members.iter().map(|&member| self.candidates[member]).collect());
                Node::Leaf(self.tree.leaves.len() - 1)
            }
        };
        self.known.insert(key, node);
        node
    }

    /// One for each value of `bits`.
    fn children(&mut self, members: &[usize], bits: u128, tested: u128) -> Vec<Node> {
        let mut branches = vec![Vec::new(); 1 << bits.count_ones()];
        for &member in members {
            cases(self.candidates[member].fixed, bits).for_each(|case| branches[case].push(member));
        }
        let work: usize = branches.iter().map(|branch| branch.len() + 1).sum();
        self.work_left = self.work_left.saturating_sub(work);
        branches.into_iter().map(|branch| self.node(branch, tested | bits)).collect()
    }

    /// `None` if no bit is 0 in one instruction and 1 in another.
    fn choose_window(&self, members: &[usize]) -> Option<Window> {
        let fixed: Vec<_> = members.iter().map(|&member| self.candidates[member].fixed).collect();
        let bits = switches::in_one_run(&fixed, WIDEST_SWITCH.min(members.len().ilog2() + 6));
        (bits != 0).then(|| Window { low_bit: bits.trailing_zeros(), width: bits.count_ones() })
    }
}

/// Some of `bits`, which the first of a leaf has and others leave free.
fn sieve(bits: u128) -> Option<Window> {
    let low_bit = bits_of(bits).next()?;
    Some(Window { low_bit, width: (bits >> low_bit).trailing_ones().min(WIDEST_SIEVE) })
}
