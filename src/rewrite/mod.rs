//! Applies the rules that `--gen-legalizer` makes of a description.

mod combine;
mod legalize;
mod matching;

use rustc_hash::FxHashMap;

use crate::common::legalizer::{Combine, Rule, Scope};
use crate::dag::Dag;
use crate::error::Fallible;
use crate::trace::{Stage, Trace};
use crate::types::Type;

/// The rules and combines that hold in one function, by operation.
pub(crate) struct Rules<'a> {
    rules: FxHashMap<&'static str, Vec<&'static Rule>>,
    combines: FxHashMap<&'static str, Vec<&'static Combine>>,
    /// The rule for an operation, the type of its result, and that of its first operand.
    found: FxHashMap<(&'static str, Type, Type), Option<&'static Rule>>,
    /// For messages.
    processor: &'a str,
    /// What has fired in the current stage, but for `Legal`.
    fired: Vec<&'static Scope>,
}

impl<'a> Rules<'a> {
    pub fn new(
        rules: &'static [Rule],
        combines: &'static [Combine],
        holds: impl Fn(&str) -> bool,
        processor: &'a str,
    ) -> Self {
        let (by_rule, by_combine, found, fired) = Default::default();
        let mut this = Self { rules: by_rule, combines: by_combine, found, processor, fired };
        for rule in rules.iter().filter(|rule| rule.scope.is_enabled(&holds)) {
            rule.operations.iter().for_each(|name| this.rules.entry(name).or_default().push(rule));
        }
        for combine in combines.iter().filter(|combine| combine.scope.is_enabled(&holds)) {
            this.combines.entry(combine.rewrite.operation).or_default().push(combine);
        }
        this
    }

    /// Takes a graph from its reading to where every node in it is legal.
    pub fn apply(mut self, mut dag: Dag, trace: &mut Trace) -> Fallible<Dag> {
        trace.show(Stage::Read, || dag.to_string());
        for stage in [Stage::Simplify, Stage::Legalize, Stage::Combine] {
            dag = match stage {
                Stage::Legalize => dag.rebuild(|dag, _, node, _| self.legalize(dag, node, 0))?,
                _ => self.combine(dag, stage == Stage::Combine)?,
            };
            trace.show(stage, || self.summary() + &dag.to_string());
            self.fired.clear();
        }
        Ok(dag)
    }

    /// A rule can leave no node of its own, so the listing alone would not show it.
    fn summary(&self) -> String {
        let mut counts: Vec<(&Scope, usize)> = Vec::new();
        for &rule in &self.fired {
            match counts.iter_mut().find(|(known, _)| std::ptr::eq(*known, rule)) {
                Some((_, count)) => *count += 1,
                None => counts.push((rule, 1)),
            }
        }
        let line =
            |(rule, count): (&Scope, _)| format!("  ; {count} x {} in {}\n", rule.name, rule.file);
        counts.into_iter().map(line).collect()
    }

    fn fire(&mut self, rule: &'static Scope, dag: &mut Dag) {
        self.fired.push(rule);
        dag.origin.rule = Some(rule);
    }
}
