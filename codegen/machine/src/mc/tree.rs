//! A decision tree on fixed bits. It leads from a word to the few instructions that it can be, of
//! which the first is nearly always the one.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use tdgen_dsl::collecting::Collect;

use super::candidates::Candidate;
use super::switches::{self, Thrift};
use super::words::{bits_of, cases};

const WIDEST_SWITCH: u32 = 12;
/// For one that only sets a special case apart.
const WIDEST_SIEVE: u32 = 6;
/// An instruction with a free bit goes down both branches, so a tree can grow without end. One that
/// passes these sizes, for each candidate, is given up for a thriftier one.
const ROWS_FOR_CANDIDATE: usize = 2;
const NODES_FOR_CANDIDATE: usize = 24;
const WORK_FOR_CANDIDATE: usize = 256;
/// A small machine can have the sizes of one with this many more.
const ALLOWANCE: usize = 512;
/// The root's bits are chosen by at most this many candidates.
const MOST_SAMPLED: usize = 2048;
const USUAL_SHARE: f64 = 0.8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Node {
    /// An index into the leaves.
    Leaf(usize),
    /// Its `1 << width` children are among the nodes from `first` on.
    Switch { first: usize, low_bit: u32, width: u32 },
}

pub struct Tree {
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
        let mut sample = candidates.iter().map(|candidate| candidate.fixed).collect_vec();
        sample.sort_by_key(|fixed| fixed.mask.count_ones());
        sample.truncate(MOST_SAMPLED);
        let width = WIDEST_SWITCH.min(sample.len().max(1).ilog2() + 4);
        let together = |thrift| {
            Tree::with_root(&candidates, switches::in_one_run(&sample, width, thrift), thrift)
        };
        let apart = Tree::with_root(
            &candidates,
            switches::in_several_runs(&sample, width + 1),
            Thrift::Free,
        );
        match (together(Thrift::Free), apart) {
            // Bits that lie together are quicker to take out, so they win unless the others save a step.
            (Some(together), Some(apart)) if together.usual_depth() <= apart.usual_depth() => {
                together
            }
            (_, Some(tree)) | (Some(tree), _) => tree,
            (None, None) => {
                let thrifty = together(Thrift::FewCopies)
                    .or_else(|| Tree::with_root(&candidates, 0, Thrift::NoCopies));
                thrifty.expect("a tree without copies is never given up")
            }
        }
    }

    /// How many steps after the root are enough for most words that are instructions.
    pub fn usual_depth(&self) -> usize {
        // Each node that is reached, with the share of all words that get there.
        let mut level =
            self.roots.iter().map(|&node| (node, 1.0 / self.roots.len() as f64)).collect_vec();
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
            level = switches.into_iter().flat_map(children).collect_vec();
        }
        let enough = USUAL_SHARE * done_by_depth.last().unwrap_or(&0.0);
        done_by_depth.iter().position(|&done| done >= enough).unwrap_or(0)
    }

    /// `None` if it grows too large.
    fn with_root(candidates: &[Candidate], root_bits: u128, thrift: Thrift) -> Option<Tree> {
        let mut builder = Builder {
            candidates,
            thrift,
            tree: Tree {
                root_bits,
                roots: Vec::new(),
                nodes: Vec::new(),
                leaves: vec![Vec::new()],
            },
            known: FxHashMap::from_iter([((Vec::new(), 0), Node::Leaf(0))]),
            rows: 0,
            work: 0,
        };
        let all = (0..candidates.len()).collect_vec();
        builder.tree.roots = builder.children(&all, root_bits, 0)?;
        Some(builder.tree)
    }
}

struct Builder<'c> {
    /// The rest has indexes into these.
    candidates: &'c [Candidate],
    thrift: Thrift,
    tree: Tree,
    /// By its members, and by the bits that only some of them fix and that are not yet tested.
    known: FxHashMap<(Vec<usize>, u128), Node>,
    rows: usize,
    work: usize,
}

/// Bits of the word that are next to one another.
#[derive(Clone, Copy)]
struct Window {
    low_bit: u32,
    width: u32,
}

impl Builder<'_> {
    fn node(&mut self, members: Vec<usize>, tested: u128) -> Option<Node> {
        let masks = members.iter().map(|&member| self.candidates[member].fixed.mask);
        let (any, all) = masks.fold((0, u128::MAX), |(any, all), mask| (any | mask, all & mask));
        let key = (members, if self.thrift == Thrift::Free { any & !all & !tested } else { 0 });
        if let Some(&known) = self.known.get(&key) {
            return Some(known);
        }
        let (members, particular) = &key;
        let special_case = || sieve(self.candidates[members[0]].fixed.mask & particular);
        let node = match self.choose_window(members).or_else(special_case) {
            Some(Window { low_bit, width }) => {
                let children = self.children(members, ((1 << width) - 1) << low_bit, tested)?;
                self.tree.nodes.extend(children);
                Node::Switch { first: self.tree.nodes.len() - (1 << width), low_bit, width }
            }
            None => {
                self.rows += members.len();
                self.tree
                    .leaves
                    .push(members.iter().map(|&member| self.candidates[member]).collect_vec());
                Node::Leaf(self.tree.leaves.len() - 1)
            }
        };
        self.known.insert(key, node);
        (!self.is_too_large()).then_some(node)
    }

    fn is_too_large(&self) -> bool {
        let count = self.candidates.len() + ALLOWANCE;
        self.thrift != Thrift::NoCopies
            && (self.rows > ROWS_FOR_CANDIDATE * count
                || self.tree.nodes.len() > NODES_FOR_CANDIDATE * count
                || self.work > WORK_FOR_CANDIDATE * count)
    }

    /// One for each value of `bits`.
    fn children(&mut self, members: &[usize], bits: u128, tested: u128) -> Option<Vec<Node>> {
        let mut branches = vec![Vec::new(); 1 << bits.count_ones()];
        for &member in members {
            cases(self.candidates[member].fixed, bits).for_each(|case| branches[case].push(member));
        }
        self.work += branches.iter().map(|branch| branch.len() + 1).sum::<usize>();
        branches.into_iter().map(|branch| self.node(branch, tested | bits)).collect()
    }

    /// `None` if no bit that can be afforded is 0 in one instruction and 1 in another.
    fn choose_window(&self, members: &[usize]) -> Option<Window> {
        let fixed = members.iter().map(|&member| self.candidates[member].fixed).collect_vec();
        let spare_bits = if self.thrift == Thrift::Free { 6 } else { 2 };
        let bits = switches::in_one_run(
            &fixed,
            WIDEST_SWITCH.min(members.len().ilog2() + spare_bits),
            self.thrift,
        );
        (bits != 0).then(|| Window { low_bit: bits.trailing_zeros(), width: bits.count_ones() })
    }
}

/// Some of `bits`, which the first of a leaf has and others leave free.
fn sieve(bits: u128) -> Option<Window> {
    let low_bit = bits_of(bits).next()?;
    Some(Window { low_bit, width: (bits >> low_bit).trailing_ones().min(WIDEST_SIEVE) })
}
