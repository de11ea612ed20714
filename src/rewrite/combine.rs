//! Applies combines until none matches.

use rustc_hash::FxHashMap;

use super::Rules;
use super::matching::{Bindings, Matcher};
use crate::common::legalizer::Combine;
use crate::dag::{Dag, Op, Value};
use crate::error::Fallible;
use crate::types::Type;

/// A round takes a rewrite one node further. Combines are optional, so it is safe to stop.
const MAX_ROUNDS: usize = 16;

struct Match {
    root: Value,
    combine: &'static Combine,
    bindings: Bindings,
}

impl Rules<'_> {
    /// If the graph `is_legal`, it stays so.
    pub(super) fn combine(&mut self, mut old: Dag, is_legal: bool) -> Fallible<Dag> {
        for _ in 0..MAX_ROUNDS {
            // Matching is done in the old graph, where the number of uses is known.
            let mut matches = self.matches(&old, is_legal).into_iter().peekable();
            if matches.peek().is_none() {
                break;
            }
            old = old.rebuild(|dag, value, node, to_new| {
                let Some(found) = matches.next_if(|found| found.root == value) else {
                    return Ok(dag.add(node));
                };
                self.fire(&found.combine.scope, dag);
                found.bindings.moved(to_new).build(dag, &mut |dag, node| {
                    if is_legal { self.legalize(dag, node, 0) } else { Ok(dag.add(node)) }
                })
            })?;
        }
        Ok(old)
    }

    /// The first combine that matches each node in use, in the order of the graph.
    fn matches(&self, dag: &Dag, is_legal: bool) -> Vec<Match> {
        let matcher = Matcher { dag, use_counts: &dag.use_counts() };
        let mut candidates = FxHashMap::default();
        let mut matches = Vec::new();
        for root in (0..dag.len()).filter(|&index| matcher.use_counts[index] > 0).map(Value::of) {
            let Op::Named(name) = dag.node(root).op else { continue };
            let ty = dag.ty(root);
            let candidates =
                candidates.entry((name, ty)).or_insert_with(|| self.candidates(name, ty, is_legal));
            matches.extend(candidates.iter().find_map(|&combine| {
                Some(Match { root, combine, bindings: matcher.find(&combine.rewrite, root)? })
            }));
        }
        matches
    }

    fn candidates(&self, name: &str, ty: Type, is_legal: bool) -> Vec<&'static Combine> {
        let ty = ty.to_string();
        let applies = |combine: &&Combine| {
            let is_due =
                if is_legal { combine.after_legalizing } else { combine.before_legalizing };
            is_due && combine.scope.covers(&ty)
        };
        self.combines.get(name).into_iter().flatten().copied().filter(applies).collect()
    }
}
