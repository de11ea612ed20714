//! Decides which old rule each new rule is, and groups those that changed in the same way.

use std::cmp::Reverse;
use std::collections::VecDeque;

use rustc_hash::FxHashMap;
use tdgen_dsl::Records;

use super::rule::Rule;
use crate::changes::{Change, EditKey, change_of_text};
use crate::side::{Both, Side};

/// A rule is given by its position among those of its side. The lists have only selected rules.
pub(super) struct Pairs<'a> {
    pub records: Both<&'a Records>,
    pub rules: Both<Vec<Rule<'a>>>,
    /// For each new rule.
    pub old_positions: Vec<Option<usize>>,
    pub changed: Vec<Both<usize>>,
    /// Those of `changed`, by their edits. The largest is first.
    pub groups: Vec<Group>,
    /// These give other instructions, which are printed alike.
    pub same_assembly: Vec<Both<usize>>,
    pub unpaired: Both<Vec<usize>>,
    /// The winner on each side.
    pub flips: Vec<Both<usize>>,
    pub same_count: usize,
}

pub(super) struct Group {
    pub pairs: Vec<Both<usize>>,
    /// Those of the first pair.
    pub changes: Vec<Change<'static>>,
}

/// What two rules must share to be paired.
type Key = for<'r> fn(&'r Rule<'r>) -> Vec<&'r str>;

/// The surest first.
const KEYS: [Key; 6] = [
    |rule| rule.aspects().map(|(_, aspect)| aspect.text.as_str()).into(),
    |rule| vec![&rule.source.text, &rule.predicates.text, &rule.assembly.text],
    |rule| vec![&rule.source.text, &rule.result.text],
    |rule| vec![&rule.source.text, &rule.predicates.text],
    |rule| vec![&rule.source.text],
    |rule| {
        let root = rule.source.text.split([' ', ':']).next().unwrap_or_default();
        vec![root, &rule.result.text, &rule.predicates.text]
    },
];

impl<'a> Pairs<'a> {
    pub fn new(records: Both<&'a Records>, rules: Both<Vec<Rule<'a>>>) -> Self {
        let old_positions = pair_up(&rules);
        let mut is_paired = vec![false; rules.old.len()];
        let (mut changed, mut same_assembly, mut same_count) = (Vec::new(), Vec::new(), 0);
        let mut unpaired: Both<Vec<usize>> = Both::default();
        for (new, &old) in old_positions.iter().enumerate() {
            let Some(old) = old else {
                unpaired.new.push(new);
                continue;
            };
            is_paired[old] = true;
            if rules.old[old].is_selected || rules.new[new].is_selected {
                match differing_aspects(&rules, Both { old, new })[..] {
                    [] => same_count += 1,
                    [("result", _)] => same_assembly.push(Both { old, new }),
                    _ => changed.push(Both { old, new }),
                }
            }
        }
        unpaired.old.extend((0..rules.old.len()).filter(|&old| !is_paired[old]));
        for side in Side::BOTH {
            unpaired[side].retain(|&position| rules[side][position].is_selected);
        }
        let groups = group_by_edits(&rules, &changed);
        let flips = Vec::new();
        Pairs {
            records,
            rules,
            old_positions,
            changed,
            groups,
            same_assembly,
            unpaired,
            flips,
            same_count,
        }
    }

    pub fn differences(&self) -> usize {
        self.changed.len()
            + self.same_assembly.len()
            + self.unpaired.old.len()
            + self.unpaired.new.len()
    }

    pub fn set_flips(&mut self, mut flips: Vec<[usize; 2]>) {
        flips.retain(|flip| flip.iter().any(|&position| self.rules.new[position].is_selected));
        let flip = |[loser, new]: [usize; 2]| Some(Both { old: self.old_positions[loser]?, new });
        self.flips = flips.into_iter().filter_map(flip).collect();
    }
}

fn pair_up(rules: &Both<Vec<Rule<'_>>>) -> Vec<Option<usize>> {
    let mut old_positions = vec![None; rules.new.len()];
    let mut free: Vec<_> = (0..rules.old.len()).collect();
    for key in KEYS {
        let mut waiting: FxHashMap<_, VecDeque<usize>> = FxHashMap::default();
        for &old in &free {
            waiting.entry(key(&rules.old[old])).or_default().push_back(old);
        }
        for (rule, old) in rules.new.iter().zip(&mut old_positions).filter(|(_, old)| old.is_none())
        {
            *old = waiting.get_mut(&key(rule)).and_then(VecDeque::pop_front);
        }
        free = waiting.into_values().flatten().collect();
        free.sort_unstable();
    }
    old_positions
}

/// Each with its name and its texts.
fn differing_aspects<'r>(
    rules: &'r Both<Vec<Rule<'_>>>,
    pair: Both<usize>,
) -> Vec<(&'static str, Both<&'r str>)> {
    let aspects = rules.old[pair.old].aspects().into_iter().zip(rules.new[pair.new].aspects());
    let texts =
        aspects.map(|((name, old), (_, new))| (name, Both { old: &*old.text, new: &*new.text }));
    let mut differing: Vec<_> = texts.filter(|(_, texts)| texts.differ()).collect();
    // Another node or predicate has other code, which would only say the same again.
    if differing.iter().any(|(name, _)| ["source", "predicates"].contains(name)) {
        differing.retain(|(name, _)| *name != "code");
    }
    differing
}

fn group_by_edits(rules: &Both<Vec<Rule<'_>>>, changed: &[Both<usize>]) -> Vec<Group> {
    let mut groups: Vec<Group> = Vec::new();
    let mut positions: FxHashMap<Vec<EditKey>, usize> = FxHashMap::default();
    for &pair in changed {
        let aspects = differing_aspects(rules, pair).into_iter();
        let changes: Vec<_> = aspects.map(|(name, texts)| change_of_text(name, texts)).collect();
        let position =
            *positions.entry(changes.iter().map(|it| it.edit).collect()).or_insert(groups.len());
        if position == groups.len() {
            groups.push(Group { pairs: Vec::new(), changes });
        }
        groups[position].pairs.push(pair);
    }
    groups.sort_by_key(|group| Reverse(group.pairs.len()));
    groups
}
