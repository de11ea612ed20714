//! The features that an instruction, an alias or a name needs.

use rustc_hash::FxHashMap;
use tdgen_dsl::collecting::Collect;
use tdgen_dsl::{Error, Record};

use crate::interner::Interner;
use crate::isa::{
    FeatureCondition, Predicates, assembler_condition, list_if_any, optional, with_implied,
};

/// Beyond this many features, two conditions are taken to be able to hold together.
const MOST_FEATURES_TRIED: usize = 12;
const DEFAULT_MODE: &str = "DefaultMode";

/// A set of requirements, which must all hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ConditionId(pub usize);

impl ConditionId {
    pub const ALWAYS: ConditionId = ConditionId(0);
}

/// What one predicate asks.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Requirement<'a> {
    pub condition: FeatureCondition<Record<'a>>,
    /// For an error: "`c` or `zca`".
    pub description: String,
}

pub struct Conditions<'a> {
    pub requirements: Interner<Requirement<'a>>,
    /// Each is a sorted list of indexes into the requirements.
    pub sets: Interner<Vec<usize>>,
    of_predicate: FxHashMap<Record<'a>, Option<usize>>,
}

impl<'a> Conditions<'a> {
    pub(super) fn new() -> Self {
        let mut sets = Interner::default();
        sets.add(Vec::new());
        Conditions { requirements: Interner::default(), sets, of_predicate: FxHashMap::default() }
    }

    /// That of the `Predicates` of `def`.
    pub(super) fn of(&mut self, def: Record<'a>) -> Result<ConditionId, Error> {
        let mut set = Vec::new();
        for predicate in list_if_any::<Record>(def, "Predicates")? {
            set.extend(self.requirement(predicate)?);
        }
        if let Some(text) = optional::<&str>(def, "FeatureText")? {
            let words = text.split(|letter: char| !letter.is_ascii_alphanumeric() && letter != '_');
            let features = words
                .filter_map(|word| def.records().def(word))
                .filter(|it| it.is_subclass_of("SubtargetFeature"));
            let needed = features.map(FeatureCondition::Has).collect_vec();
            if !needed.is_empty() {
                let others =
                    def.get::<Vec<Record>>("OtherFeatures")?.into_iter().map(FeatureCondition::Has);
                set.push(self.described(FeatureCondition::Any(
                    [FeatureCondition::All(needed)].into_iter().chain(others).collect_vec(),
                )));
            }
        }
        Ok(self.add(set))
    }

    /// For each of `modes`, that it is the machine's. The default one is if no other of them is.
    pub(super) fn of_modes(
        &mut self,
        modes: &[Record<'a>],
        predicates: &Predicates<'a>,
    ) -> Result<Vec<ConditionId>, Error> {
        let mut tests = Vec::new();
        for &mode in modes {
            let mut parts = predicates.feature_string_of(mode)?.into_iter().collect_vec();
            for predicate in list_if_any::<Record>(mode, "Predicates")? {
                parts.extend(assembler_condition(predicate)?);
            }
            if parts.is_empty() && mode.name() != DEFAULT_MODE {
                return Err(mode.error(
                    "an encoding depends on this mode, but no feature tells when it holds",
                ));
            }
            tests.push((!parts.is_empty()).then_some(FeatureCondition::All(parts)));
        }
        let mut conditions = Vec::new();
        for (index, test) in tests.iter().enumerate() {
            // The first that holds is the machine's.
            let rivals = if test.is_some() { &tests[..index] } else { &tests[..] };
            let rivals = rivals.iter().flatten().cloned().collect_vec();
            let parts = test
                .clone()
                .into_iter()
                .chain((!rivals.is_empty()).then_some(FeatureCondition::None(rivals)));
            let set = parts.map(|part| self.described(part)).collect_vec();
            conditions.push(self.add(set));
        }
        Ok(conditions)
    }

    fn described(&mut self, condition: FeatureCondition<Record<'a>>) -> usize {
        self.requirements.add(Requirement { description: describe(&condition, false), condition })
    }

    pub(super) fn both(&mut self, first: ConditionId, second: ConditionId) -> ConditionId {
        self.add([&self.sets.items[first.0][..], &self.sets.items[second.0]].concat())
    }

    fn add(&mut self, mut set: Vec<usize>) -> ConditionId {
        set.sort_unstable();
        set.dedup();
        ConditionId(self.sets.add(set))
    }

    fn requirement(&mut self, predicate: Record<'a>) -> Result<Option<usize>, Error> {
        if let Some(&known) = self.of_predicate.get(&predicate) {
            return Ok(known);
        }
        let mut index = None;
        if let Some(condition) = assembler_condition(predicate)? {
            let description = match optional(predicate, "PredicateName")? {
                None | Some("") => describe(&condition, false),
                Some(name) => name.to_owned(),
            };
            index = Some(self.requirements.add(Requirement { condition, description }));
        }
        self.of_predicate.insert(predicate, index);
        Ok(index)
    }

    /// Whether some set of features, with all that they imply, meets both.
    pub(super) fn can_both_hold(
        &self,
        first: ConditionId,
        second: ConditionId,
    ) -> Result<bool, Error> {
        let indexes = self.sets.items[first.0].iter().chain(&self.sets.items[second.0]);
        let parts = indexes.map(|&index| self.requirements.items[index].condition.clone());
        let whole = FeatureCondition::All(parts.collect_vec());
        let mut features = Interner::default();
        add_features(&whole, &mut features);
        if features.items.len() > MOST_FEATURES_TRIED {
            return Ok(true);
        }
        let bit = |feature: &Record<'a>| features.index_of(feature).map_or(0, |index| 1 << index);
        let mut implied = Vec::new();
        for &feature in &features.items {
            implied.push(with_implied(vec![feature])?.iter().map(bit).sum::<u32>());
        }
        let meets = |chosen: u32| {
            let implied = implied.iter().enumerate().filter(|(index, _)| chosen >> index & 1 == 1);
            let enabled = implied.fold(0, |all, (_, more)| all | more);
            holds(&whole, &|feature| enabled & bit(feature) != 0)
        };
        Ok((0..1 << features.items.len()).rev().any(meets))
    }
}

fn add_features<'a>(condition: &FeatureCondition<Record<'a>>, found: &mut Interner<Record<'a>>) {
    match condition {
        FeatureCondition::Has(feature) => _ = found.add(*feature),
        FeatureCondition::All(parts)
        | FeatureCondition::Any(parts)
        | FeatureCondition::None(parts) => {
            parts.iter().for_each(|part| add_features(part, found));
        }
    }
}

fn holds<F>(condition: &FeatureCondition<F>, has: &dyn Fn(&F) -> bool) -> bool {
    match condition {
        FeatureCondition::Has(feature) => has(feature),
        FeatureCondition::All(parts) => parts.iter().all(|part| holds(part, has)),
        FeatureCondition::Any(parts) => parts.iter().any(|part| holds(part, has)),
        FeatureCondition::None(parts) => !parts.iter().any(|part| holds(part, has)),
    }
}

fn describe(condition: &FeatureCondition<Record<'_>>, is_nested: bool) -> String {
    let joined = |parts: &[FeatureCondition<Record<'_>>], word: &str, is_nested: bool| match parts {
        [only] => describe(only, is_nested),
        _ => {
            let texts = parts.iter().map(|part| describe(part, true)).collect_vec();
            if is_nested { format!("({})", texts.join(word)) } else { texts.join(word) }
        }
    };
    match condition {
        FeatureCondition::Has(feature) => {
            format!("`{}`", feature.get("Name").unwrap_or(feature.name()))
        }
        FeatureCondition::All(parts) => joined(parts, " and ", is_nested),
        FeatureCondition::Any(parts) => joined(parts, " or ", is_nested),
        FeatureCondition::None(parts) => format!("no {}", joined(parts, " or ", true)),
    }
}
