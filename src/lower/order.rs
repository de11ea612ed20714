//! Orders the blocks that can run so that each comes after those that dominate it.

use std::ops::Range;

use super::ENTRY;
use crate::ir::{BlockId, Function};

pub(super) struct Order {
    /// In reverse postorder.
    pub blocks: Vec<BlockId>,
    /// For each block, those that can run and lead to it, each once and in that order.
    pub predecessors: Vec<Vec<BlockId>>,
    /// The numbers of each block's subtree, in a preorder walk of the dominator tree.
    subtrees: Vec<Range<usize>>,
}

impl Order {
    pub fn of(function: &Function) -> Self {
        let blocks = reverse_postorder(function);
        let mut predecessors = vec![Vec::new(); function.blocks.len()];
        for &block in &blocks {
            for successor in function.blocks[block.0].successors() {
                if predecessors[successor.0].last() != Some(&block) {
                    predecessors[successor.0].push(block);
                }
            }
        }
        let parents = immediate_dominators(&blocks, &predecessors);
        let mut sizes = vec![1; blocks.len()];
        for rank in (1..blocks.len()).rev() {
            sizes[parents[rank]] += sizes[rank];
        }
        // The number for the next child of each block.
        let mut next = vec![1; blocks.len()];
        let mut subtrees = vec![0..blocks.len(); function.blocks.len()];
        for rank in 1..blocks.len() {
            let first = next[parents[rank]];
            next[parents[rank]] += sizes[rank];
            next[rank] = first + 1;
            subtrees[blocks[rank].0] = first..first + sizes[rank];
        }
        Self { blocks, predecessors, subtrees }
    }

    pub fn dominates(&self, upper: BlockId, lower: BlockId) -> bool {
        self.subtrees[upper.0].contains(&self.subtrees[lower.0].start)
    }
}

/// Successors are visited from the last, so that the first follows its branch.
fn reverse_postorder(function: &Function) -> Vec<BlockId> {
    let successors = |block: BlockId| function.blocks[block.0].successors().iter();
    let mut is_seen = vec![false; function.blocks.len()];
    let mut path = vec![(ENTRY, successors(ENTRY))];
    let mut order = Vec::new();
    while let Some((block, rest)) = path.last_mut() {
        if let Some(&next) = rest.rfind(|next| !is_seen[next.0]) {
            is_seen[next.0] = true;
            path.push((next, successors(next)));
        } else {
            order.push(*block);
            path.pop();
        }
    }
    order.reverse();
    order
}

/// By rank in `blocks`. This is the iteration of Cooper, Harvey and Kennedy.
fn immediate_dominators(blocks: &[BlockId], predecessors: &[Vec<BlockId>]) -> Vec<usize> {
    let mut ranks = vec![0; predecessors.len()];
    blocks.iter().enumerate().for_each(|(rank, block)| ranks[block.0] = rank);
    // The first round knows only the blocks before the current one.
    let mut parents = vec![0];
    let mut has_changed = true;
    while std::mem::take(&mut has_changed) {
        for (rank, block) in blocks.iter().enumerate().skip(1) {
            let common = |mut a: usize, mut b: usize| {
                while a != b {
                    (a, b) = (a.min(b), parents[a.max(b)]);
                }
                a
            };
            // From the last, a long chain of branches to one block is climbed only once.
            let known = predecessors[block.0].iter().rev().map(|before| ranks[before.0]);
            let parent = known.filter(|&before| before < parents.len()).reduce(common).unwrap_or(0);
            has_changed |= parents.get(rank) != Some(&parent);
            parents.resize(parents.len().max(rank + 1), 0);
            parents[rank] = parent;
        }
    }
    parents
}
