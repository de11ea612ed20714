//! Compares the rules with one another: which hide others, and which only their order tells apart.
//!
//! The code of a hook is opaque: it may hold together with any other, and implies only itself. A
//! transform is taken to succeed. Predicates are [read](exclusion) a little further.
//!
//! Thousands of rules can be about one node, so neither search looks at every pair. Each number here
//! is the position of a normal form.

mod cases;
mod cuts;
mod exclusion;
mod facts;
mod hidden;
#[cfg(test)]
mod tests;
mod ties;

use std::ops::ControlFlow;

use super::compiled::Compiled;
use super::lower::Selection;
use facts::Facts;
pub(super) use ties::Tie;

pub(super) struct Overlaps<'l, 'a> {
    facts: Facts<'l, 'a>,
    /// For each form, the first earlier one of another def that matches whatever it does.
    pub hidden_by: Vec<Option<usize>>,
}

impl<'l, 'a> Overlaps<'l, 'a> {
    pub fn find(compiled: &'l Compiled<'a>, selection: &'l Selection<'a>) -> Self {
        let facts = Facts::new(compiled, selection);
        Overlaps { hidden_by: hidden::find(&facts), facts }
    }

    /// Calls `visit` with each tie, in no order, and at most once for each pair of its forms'
    /// [cases]. There may be as many ties as there are pairs. After a `Break`, that loser's ties with
    /// later winners may be left out.
    pub fn visit_ties(&self, visit: &mut dyn FnMut(Tie) -> ControlFlow<()>) {
        ties::visit_all(&self.facts, &self.hidden_by, visit);
    }
}
