//! Forgets the values that were made after a mark.
//!
//! The memos of substitution stay. Each is of an epoch that never comes again.

use super::{Kind, LONG_OPERANDS, ValueId, Values};

#[derive(Clone, Copy)]
pub(in crate::store) struct Mark {
    pub nodes: usize,
    operands: usize,
    text: usize,
    anonymous_strings: usize,
    extent_built: usize,
}

impl Values {
    pub(in crate::store) fn mark(&self) -> Mark {
        Mark {
            nodes: self.nodes.len(),
            operands: self.operands.len(),
            text: self.text.len(),
            anonymous_strings: self.anonymous_strings.len(),
            extent_built: self.extent_built,
        }
    }

    pub(in crate::store) fn roll_back(&mut self, mark: Mark) {
        for index in mark.nodes..self.nodes.len() {
            self.unlink_from_operand(index, mark);
        }
        self.growing.clear();
        self.nodes.truncate(mark.nodes);
        self.operands.truncate(mark.operands);
        self.text.truncate(mark.text);
        self.index.keep_ids_below(ValueId::concrete(mark.nodes).0);
        self.anonymous_strings.truncate(mark.anonymous_strings);
        for string in &mut self.anonymous_strings {
            if string.index() >= mark.nodes {
                *string = ValueId::UNSET;
            }
        }
        self.extent_built = mark.extent_built;
    }

    /// A value that stays must not have the one at `index` as its first user.
    fn unlink_from_operand(&mut self, index: usize, mark: Mark) {
        let node = &self.nodes[index];
        if matches!(node.kind, Kind::Int | Kind::String | Kind::Code)
            || node.operand_count() >= LONG_OPERANDS
        {
            return;
        }
        let newest = self.operands[node.range()].iter().map(|operand| operand.index()).max();
        if let Some(newest) = newest.filter(|&newest| newest < mark.nodes)
            && self.nodes[newest].first_user.index() == index
        {
            self.nodes[newest].first_user = ValueId::UNSET;
        }
    }
}
