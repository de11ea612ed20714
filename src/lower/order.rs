//! Orders the blocks that can run so that each comes after those that dominate it.

use super::ENTRY;
use crate::ir::{BlockId, Function};

pub(super) struct Order {
    /// In reverse postorder.
    pub blocks: Vec<BlockId>,
    /// For each block, those that can run and lead to it, each once and in that order.
    pub predecessors: Vec<Vec<BlockId>>,
    /// For each block, its place in the dominator tree.
    tree: Vec<Ancestry>,
}

#[derive(Clone, Copy)]
struct Ancestry {
    depth: usize,
    parent: BlockId,
    /// A further ancestor. The lengths of these jumps are such that any is reached in few steps.
    jump: BlockId,
}

impl Order {
    /// Edges that lead back are left out of the tree. They change it only where a loop has several
    /// entries, and then a value that does not dominate its use may pass.
    pub fn of(function: &Function) -> Self {
        let count = function.blocks.len();
        let root = Ancestry { depth: 0, parent: ENTRY, jump: ENTRY };
        let mut order = Self {
            blocks: Vec::new(),
            predecessors: vec![Vec::new(); count],
            tree: vec![root; count],
        };
        for block in reverse_postorder(function) {
            let earlier = order.predecessors[block.0].iter().copied();
            if let Some(parent) = earlier.reduce(|a, b| order.common_ancestor(a, b)) {
                order.attach(block, parent);
            }
            for successor in function.blocks[block.0].successors() {
                if order.predecessors[successor.0].last() != Some(&block) {
                    order.predecessors[successor.0].push(block);
                }
            }
            order.blocks.push(block);
        }
        order
    }

    pub fn dominates(&self, upper: BlockId, lower: BlockId) -> bool {
        self.ancestor(lower, self.tree[upper.0].depth) == upper
    }

    /// Two jumps of one length make a longer one.
    fn attach(&mut self, block: BlockId, parent: BlockId) {
        let near = self.tree[parent.0];
        let middle = self.tree[near.jump.0];
        let are_alike = near.depth - middle.depth == middle.depth - self.tree[middle.jump.0].depth;
        let jump = if are_alike { middle.jump } else { parent };
        self.tree[block.0] = Ancestry { depth: near.depth + 1, parent, jump };
    }

    /// `block` itself, if it is no deeper than `depth`.
    fn ancestor(&self, mut block: BlockId, depth: usize) -> BlockId {
        while self.tree[block.0].depth > depth {
            let Ancestry { parent, jump, .. } = self.tree[block.0];
            block = if self.tree[jump.0].depth >= depth { jump } else { parent };
        }
        block
    }

    fn common_ancestor(&self, a: BlockId, b: BlockId) -> BlockId {
        let depth = self.tree[a.0].depth.min(self.tree[b.0].depth);
        let (mut a, mut b) = (self.ancestor(a, depth), self.ancestor(b, depth));
        while a != b {
            let (of_a, of_b) = (self.tree[a.0], self.tree[b.0]);
            (a, b) = if of_a.jump == of_b.jump {
                (of_a.parent, of_b.parent)
            } else {
                (of_a.jump, of_b.jump)
            };
        }
        a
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
