//! Describes a def as a set of weighted *features*, as a search engine describes a document by its
//! terms. They are the words of its name, each field that it sets, and the words and defs in that
//! field.

use std::hash::BuildHasher;
use std::ops::Range;

use rustc_hash::{FxBuildHasher, FxHashMap};
use tdgen_dsl::{Record, Value, ValueKind};
use tdgen_views::{OwnField, View};

/// Only this many words or leaves of one value become features.
const MOST_PARTS: usize = 64;

/// They count up from 0 in each [`FeatureSets`].
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct FeatureId(u32);

impl FeatureId {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Copy)]
pub(super) struct Feature {
    pub id: FeatureId,
    pub weight: f32,
}

/// The features of some defs of one side. A def is known by its position among them.
#[derive(Default)]
pub(super) struct FeatureSets {
    /// Those of each def, one def after the other.
    pub features: Vec<Feature>,
    /// By def, where its features end.
    ends: Vec<usize>,
    /// By def, how many fields it sets.
    pub own_field_counts: Vec<usize>,
    /// By the hash of a feature, which is the same on both sides.
    pub ids: FxHashMap<u64, FeatureId>,
    /// By feature, how many defs have it.
    pub def_counts: Vec<u32>,
    /// By feature, how long `features` was just after it was last added.
    last_ends: Vec<usize>,
}

impl FeatureSets {
    pub fn of<'a>(view: &View<'a>, defs: &[Record<'a>]) -> FeatureSets {
        let mut reader = Reader {
            view,
            sets: FeatureSets::default(),
            field_features: Vec::new(),
            known_fields: FxHashMap::default(),
            parts: Vec::new(),
            pending: Vec::new(),
        };
        for &def in defs {
            reader.def(def);
        }
        reader.sets
    }

    pub fn def_count(&self) -> usize {
        self.ends.len()
    }

    pub fn of_def(&self, def: usize) -> &[Feature] {
        let start = if def == 0 { 0 } else { self.ends[def - 1] };
        &self.features[start..self.ends[def]]
    }

    fn id_of(&mut self, hash: u64) -> FeatureId {
        *self.ids.entry(hash).or_insert_with(|| {
            self.def_counts.push(0);
            self.last_ends.push(0);
            FeatureId(self.def_counts.len() as u32 - 1)
        })
    }

    /// Gives `feature` to the def that is being read. If that has it already, the weights add up.
    fn add(&mut self, feature: Feature) {
        let start_of_def = self.ends.last().copied().unwrap_or(0);
        let last_end = &mut self.last_ends[feature.id.index()];
        if *last_end > start_of_def {
            self.features[*last_end - 1].weight += feature.weight;
        } else {
            self.def_counts[feature.id.index()] += 1;
            self.features.push(feature);
            *last_end = self.features.len();
        }
    }
}

struct Reader<'v, 'a> {
    view: &'v View<'a>,
    sets: FeatureSets,
    /// The features of each field that was met.
    field_features: Vec<Feature>,
    /// By the fingerprint of a field, where its features are in `field_features`.
    known_fields: FxHashMap<u64, Range<usize>>,
    // Buffers, kept for their memory.
    parts: Vec<u64>,
    pending: Vec<Value<'a>>,
}

impl<'a> Reader<'_, 'a> {
    fn def(&mut self, def: Record<'a>) {
        let view = self.view;
        let name = if view.stable().is_numbered(def) { "" } else { def.name() };
        let share = 1.0 / word_hashes(name).count() as f32;
        for word in word_hashes(name) {
            self.add("NAME", word, share);
        }
        let mut count = 0;
        for own in view.own_fields(def) {
            self.field(own, name);
            count += 1;
        }
        self.sets.own_field_counts.push(count);
        self.sets.ends.push(self.sets.features.len());
    }

    fn add(&mut self, field_name: &str, part: u64, weight: f32) {
        let id = self.sets.id_of(FxBuildHasher.hash_one((field_name, part)));
        self.sets.add(Feature { id, weight });
    }

    fn field(&mut self, own: OwnField<'a>, def_name: &str) {
        let (field, value) = (own.field, own.field.value());
        // A field that only follows the def's name was not edited, so the name is left out of it.
        if Some(value) == field.record().as_value() {
            return self.add(field.name(), 0, 1.0);
        }
        if !def_name.is_empty()
            && let ValueKind::String(text) = value.kind()
            && contains_ignoring_case(text, def_name)
        {
            let rest = text.to_ascii_lowercase().replace(&def_name.to_ascii_lowercase(), "");
            return self.add(field.name(), FxBuildHasher.hash_one(rest), 1.0);
        }
        let range = match self.known_fields.get(&own.fingerprint) {
            Some(range) => range.clone(),
            None => self.learn_field(own),
        };
        for &feature in &self.field_features[range] {
            self.sets.add(feature);
        }
    }

    /// A field with parts weighs 2 in all, of which a quarter is for being just the same. One
    /// without weighs 1.
    fn learn_field(&mut self, own: OwnField<'a>) -> Range<usize> {
        self.find_parts(own.field.value());
        let start = self.field_features.len();
        let name = FxBuildHasher.hash_one(own.field.name());
        let share = 1.5 / self.parts.len() as f32;
        for part in &self.parts {
            let id = self.sets.id_of(FxBuildHasher.hash_one((name, part)));
            self.field_features.push(Feature { id, weight: share });
        }
        let weight = if self.parts.is_empty() { 1.0 } else { 0.5 };
        self.field_features.push(Feature { id: self.sets.id_of(own.fingerprint), weight });
        let range = start..self.field_features.len();
        self.known_fields.insert(own.fingerprint, range.clone());
        range
    }

    /// The first words of a string, or the first leaves of a list, a dag or a numbered def.
    fn find_parts(&mut self, value: Value<'a>) {
        let Reader { view, parts, pending, .. } = self;
        parts.clear();
        pending.clear();
        pending.push(value);
        for position in 0..MOST_PARTS {
            let Some(&part) = pending.get(position) else { break };
            let is_whole = position == 0;
            match part.kind() {
                ValueKind::String(text) | ValueKind::Code(text) => parts.extend(word_hashes(text)),
                ValueKind::List(list) => pending.extend(list.iter().take(MOST_PARTS)),
                ValueKind::Dag(dag) => {
                    pending.push(dag.operator());
                    pending.extend(dag.args().take(MOST_PARTS).map(|arg| arg.value()));
                }
                ValueKind::Def(def) if is_whole && view.stable().is_numbered(def) => {
                    parts.extend(view.own_fields(def).take(MOST_PARTS).map(|own| own.fingerprint))
                }
                _ if is_whole => {}
                _ => parts.push(view.stable().value_fingerprint(part)),
            }
        }
    }
}

fn contains_ignoring_case(text: &str, part: &str) -> bool {
    text.as_bytes().windows(part.len()).any(|window| window.eq_ignore_ascii_case(part.as_bytes()))
}

fn word_hashes(text: &str) -> impl Iterator<Item = u64> {
    let words = text.as_bytes().split(|byte| byte.is_ascii() && !byte.is_ascii_alphanumeric());
    words.filter(|word| !word.is_empty()).take(MOST_PARTS).map(|word| FxBuildHasher.hash_one(word))
}
