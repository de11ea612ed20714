//! Applies combines until none matches.

use super::Rules;
use super::matching::Matcher;
use crate::dag::{Dag, Op};
use crate::error::Fallible;

/// A round takes a rewrite one node further. Combines are optional, so it is safe to stop.
const MAX_ROUNDS: usize = 16;

impl Rules<'_> {
    /// If the graph `is_legal`, it stays so.
    pub(super) fn combine(&mut self, mut old: Dag, is_legal: bool) -> Fallible<Dag> {
        for _ in 0..MAX_ROUNDS {
            let fired_before = self.fired.len();
            // Matching is done in the old graph, where the number of uses is known.
            let matcher = Matcher { dag: &old, use_counts: &old.use_counts() };
            old = old.rebuild(|dag, value, node, to_new| {
                let candidates = match node.op {
                    Op::Named(name) => self.combines.get(name).map_or(&[][..], Vec::as_slice),
                    _ => &[],
                };
                if candidates.is_empty() {
                    return Ok(dag.add(node));
                }
                let ty = node.types[0].to_string();
                let found = candidates.iter().find_map(|&combine| {
                    let is_due =
                        if is_legal { combine.after_legalizing } else { combine.before_legalizing };
                    let applies = is_due && combine.scope.covers(&ty);
                    Some((combine, applies.then(|| matcher.find(&combine.rewrite, value))??))
                });
                let Some((combine, bindings)) = found else { return Ok(dag.add(node)) };
                self.fire(&combine.scope, dag);
                bindings.moved(to_new).build(dag, &mut |dag, node| {
                    if is_legal { self.legalize(dag, node, 0) } else { Ok(dag.add(node)) }
                })
            })?;
            if self.fired.len() == fired_before {
                break;
            }
        }
        Ok(old)
    }
}
