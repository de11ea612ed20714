//! What the command needs to choose among patterns and to compare them. It may change in any release.

mod texts;

use std::num::NonZero;
use std::ops::ControlFlow;

use rustc_hash::FxHashMap;
use tdgen_dsl::collecting::Collect;
use tdgen_dsl::{Error, Record, Records};
use tdgen_review::Rule as ComparedRule;
use tdgen_views::{Glob, Selection as RecordSelection};

use super::compiled::Compiled;
use super::ids::Id;
use super::lower::Selection;
use super::order::Rule;
use super::overlaps::{Overlaps, Tie};
use super::{Patterns, print};
use crate::parallel;

/// Which rules to show.
#[derive(Clone, Copy, Debug)]
pub struct Choice<'c> {
    /// A rule passes if its def does, or an instruction of its result.
    pub defs: &'c RecordSelection,
    /// Its source has a node, an intrinsic, a predicate of a fragment or a leaf of one of these names.
    pub nodes: &'c [Glob],
}

impl Choice<'_> {
    fn has(self, compiled: &Compiled<'_>, rule: &Rule) -> bool {
        let family = &compiled.forms[rule.form].family;
        let instructions =
            family.result.instructions().into_iter().filter_map(|(_, node)| node.def);
        let matches = |name: &&str| self.nodes.iter().any(|glob| glob.matches(name));
        instructions.chain([family.def]).any(|def| self.defs.has(def))
            && (self.nodes.is_empty() || names_in_source(compiled, rule).iter().any(matches))
    }

    /// Fails if no rule of `sides` is chosen, so that a misspelling is not taken for an empty result.
    pub fn check(self, sides: &[&Patterns<'_>]) -> Result<(), Error> {
        let rules =
            || sides.iter().flat_map(|side| side.0.rules.iter().map(|rule| (&side.0, rule)));
        for glob in self.nodes {
            let names =
                rules().flat_map(|(compiled, rule)| names_in_source(compiled, rule)).collect_vec();
            if !names.iter().any(|name| glob.matches(name)) {
                return Err(glob.unmatched("no pattern has a node", names));
            }
        }
        let is_everything = self.nodes.is_empty() && !self.defs.leaves_out_defs();
        if is_everything || rules().any(|(compiled, rule)| self.has(compiled, rule)) {
            return Ok(());
        }
        Err(Error::new(tdgen_dsl::ErrorKind::Absent, "no pattern matches all the filters"))
    }
}

/// With the fragments that the pattern names, which inlining has taken out of its tree.
fn names_in_source<'a>(compiled: &Compiled<'a>, rule: &Rule) -> Vec<&'a str> {
    let form = &compiled.forms[rule.form];
    let mut names = Vec::new();
    form.source.visit(&mut |node| {
        names.extend(node.def.map(Record::name));
        names.extend(
            node.checks.iter().map(|it| compiled.vocabulary.fragments[it.fragment].def.name()),
        );
    });
    let written =
        ["PatternToMatch", "Pattern"].iter().filter_map(|name| form.family.def.field(name));
    let written = tdgen_views::defs_in(written.map(|field| field.value()), |_| false);
    names
        .extend(written.into_iter().filter(|def| def.is_subclass_of("PatFrags")).map(Record::name));
    names
}

/// `--print-patterns`, for the chosen rules.
pub fn listing(patterns: &Patterns<'_>, choice: Choice<'_>) -> String {
    let mut text = String::new();
    // Writing to a string cannot fail.
    let _ = print::write(&mut text, &patterns.0, &|rule| choice.has(&patterns.0, rule));
    text
}

/// Every rule as a diff compares it, in the order in which they are tried.
pub fn rules<'a>(patterns: &Patterns<'a>, choice: Choice<'_>) -> Vec<ComparedRule<'a>> {
    let compiled = &patterns.0;
    let compared = |rule: &Rule| texts::of_rule(compiled, rule, choice.has(compiled, rule));
    parallel::map(
        compiled.vocabulary.isa.records.threads(),
        compiled.rules.iter().as_slice(),
        compared,
    )
}

/// The rivals among the rules that an old selector had the other way round: the old winner and the new
/// one, by their positions. `old_positions` tells where that selector had each rule.
pub fn flips(
    patterns: &Patterns<'_>,
    old_positions: &[Option<usize>],
) -> Result<Vec<[usize; 2]>, Error> {
    let selection = Selection::new(&patterns.0)?;
    let overlaps = Overlaps::find(&patterns.0, &selection);
    let position = |form: usize| selection.forms[form].rule.index();
    let mut flips = Vec::new();
    overlaps.visit_ties(&mut |Tie { winner, loser }| {
        // A third rule that takes all that the loser matches leaves them nothing to compete for.
        let is_moot = overlaps.hidden_by[loser].is_some_and(|third| third < winner);
        if let Some(old_loser) = old_positions[position(loser)]
            && let Some(old_winner) = old_positions[position(winner)]
            && old_loser < old_winner
            && !is_moot
        {
            flips.push([position(loser), position(winner)]);
        }
        ControlFlow::Continue(())
    });
    flips.sort_unstable_by_key(|&[loser, winner]| (winner, loser));
    flips.dedup();
    Ok(flips)
}

/// A [`tdgen_review::Judge`].
pub fn judge<'a>(
    old: &'a Records,
    new: &'a Records,
    old_version: &dyn Fn(Record<'a>) -> Option<Record<'a>>,
    threads: NonZero<usize>,
) -> Option<Vec<[Record<'a>; 2]>> {
    let (old, new) = parallel::join(threads, || Patterns::compile(old), || Patterns::compile(new));
    let (old, new) = (old.ok()?, new.ok()?);
    let old_rules: FxHashMap<_, _> = identities(&old.0).into_iter().zip(0..).collect();
    let new_rules = identities(&new.0);
    let old_position =
        |&(def, number): &(Record<'a>, usize)| old_rules.get(&(old_version(def)?, number)).copied();
    let old_positions = new_rules.iter().map(old_position).collect_vec();
    if old_positions.iter().flatten().is_sorted() {
        return Some(Vec::new());
    }
    let flips = flips(&new, &old_positions).ok()?.into_iter();
    let mut defs = flips.map(|flip| flip.map(|position| new_rules[position].0)).collect_vec();
    defs.sort_unstable_by_key(|[loser, winner]| (winner.sequence(), loser.sequence()));
    defs.dedup();
    Some(defs)
}

/// For each rule, its def and its number among that def's rules.
fn identities<'a>(compiled: &Compiled<'a>) -> Vec<(Record<'a>, usize)> {
    let mut counts: FxHashMap<Record, usize> = FxHashMap::default();
    let identity = |rule: &Rule| {
        let def = compiled.def_of(rule);
        (def, *counts.entry(def).and_modify(|count| *count += 1).or_default())
    };
    compiled.rules.iter().map(identity).collect_vec()
}
