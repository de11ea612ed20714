//! Describes a def as a set of weighted *traits*: each field that it sets, and the words and defs in
//! that field.

use std::hash::BuildHasher;
use std::ops::Range;

use rustc_hash::{FxBuildHasher, FxHashMap};
use tdgen::dsl::{Field, Record, Value, ValueKind};

use crate::view::View;

const MOST_PARTS: usize = 64;

#[derive(Clone, Copy)]
pub(super) struct Trait {
    /// They count up from 0 on each side.
    pub number: u32,
    pub weight: f32,
}

/// The traits of some defs of one side.
#[derive(Default)]
pub(super) struct Profiles {
    /// Those of each def, one after the other.
    pub traits: Vec<Trait>,
    ends: Vec<usize>,
    /// By def.
    pub own_field_counts: Vec<usize>,
    /// By the hash of a trait, which is the same on both sides.
    pub numbers: FxHashMap<u64, u32>,
    /// By number.
    pub holder_counts: Vec<u32>,
    /// By number, how long `traits` was just after it was last added.
    last_ends: Vec<usize>,
}

impl Profiles {
    pub fn of<'a>(view: &View<'a>, defs: &[Record<'a>]) -> Profiles {
        let mut reader = Reader {
            view,
            profiles: Profiles::default(),
            field_traits: Vec::new(),
            known_fields: FxHashMap::default(),
            parts: Vec::new(),
            pending: Vec::new(),
        };
        defs.iter().for_each(|&def| reader.def(def));
        reader.profiles
    }

    pub fn of_def(&self, index: usize) -> &[Trait] {
        &self.traits[index.checked_sub(1).map_or(0, |before| self.ends[before])..self.ends[index]]
    }

    fn number(&mut self, hash: u64) -> u32 {
        *self.numbers.entry(hash).or_insert_with(|| {
            self.holder_counts.push(0);
            self.last_ends.push(0);
            self.holder_counts.len() as u32 - 1
        })
    }

    /// Gives it to the def that is being read.
    fn add(&mut self, added: Trait) {
        let last_end = &mut self.last_ends[added.number as usize];
        if *last_end > self.ends.last().map_or(0, |&end| end) {
            self.traits[*last_end - 1].weight += added.weight;
        } else {
            self.holder_counts[added.number as usize] += 1;
            self.traits.push(added);
            *last_end = self.traits.len();
        }
    }
}

struct Reader<'v, 'a> {
    view: &'v View<'a>,
    profiles: Profiles,
    /// The traits of each field that was met, and where those of a fingerprint are.
    field_traits: Vec<Trait>,
    known_fields: FxHashMap<u64, Range<usize>>,
    // Buffers, kept for their memory.
    parts: Vec<u64>,
    pending: Vec<Value<'a>>,
}

impl<'a> Reader<'_, 'a> {
    fn def(&mut self, def: Record<'a>) {
        let view = self.view;
        let name = if view.stable.is_numbered(def) { "" } else { def.name() };
        let share = 1.0 / words(name).count() as f32;
        words(name).for_each(|word| self.add("NAME", word, share));
        let mut count = 0;
        for (field, fingerprint) in view.stable.own_fields(def) {
            self.field(field, fingerprint, name);
            count += 1;
        }
        self.profiles.own_field_counts.push(count);
        self.profiles.ends.push(self.profiles.traits.len());
    }

    fn add(&mut self, key: &str, part: u64, weight: f32) {
        let number = self.profiles.number(FxBuildHasher.hash_one((key, part)));
        self.profiles.add(Trait { number, weight });
    }

    fn field(&mut self, field: Field<'a>, fingerprint: u64, name: &str) {
        let value = field.value();
        // What follows the name was not edited.
        if Some(value) == field.record().as_value() {
            return self.add(field.name(), 0, 1.0);
        }
        if !name.is_empty()
            && let ValueKind::String(text) = value.kind()
            && has_name(text, name)
        {
            let rest = text.to_ascii_lowercase().replace(&name.to_ascii_lowercase(), "");
            return self.add(field.name(), FxBuildHasher.hash_one(rest), 1.0);
        }
        let known = self.known_fields.get(&fingerprint).cloned();
        let range = known.unwrap_or_else(|| self.learn_field(field, fingerprint));
        self.field_traits[range].iter().for_each(|&added| self.profiles.add(added));
    }

    fn learn_field(&mut self, field: Field<'a>, fingerprint: u64) -> Range<usize> {
        self.find_parts(field.value());
        let (start, key) = (self.field_traits.len(), FxBuildHasher.hash_one(field.name()));
        let whole = (fingerprint, if self.parts.is_empty() { 1.0 } else { 0.5 });
        let share = 1.5 / self.parts.len() as f32;
        let parts = self.parts.iter().map(|part| (FxBuildHasher.hash_one((key, part)), share));
        for (hash, weight) in parts.chain([whole]) {
            self.field_traits.push(Trait { number: self.profiles.number(hash), weight });
        }
        self.known_fields.insert(fingerprint, start..self.field_traits.len());
        start..self.field_traits.len()
    }

    /// The first words of a string, or the first leaves of a list, a dag or a numbered def.
    fn find_parts(&mut self, value: Value<'a>) {
        let Reader { view, parts, pending, .. } = self;
        parts.clear();
        pending.clear();
        pending.push(value);
        for position in 0..MOST_PARTS {
            let Some(&part) = pending.get(position) else { break };
            match part.kind() {
                ValueKind::String(text) | ValueKind::Code(text) => parts.extend(words(text)),
                ValueKind::List(list) => pending.extend(list.iter().take(MOST_PARTS)),
                ValueKind::Dag(dag) => {
                    pending.push(dag.operator());
                    pending.extend(dag.args().take(MOST_PARTS).map(|arg| arg.value()));
                }
                ValueKind::Def(def) if position == 0 && view.stable.is_numbered(def) => {
                    parts.extend(view.stable.own_fields(def).take(MOST_PARTS).map(|field| field.1))
                }
                _ if position == 0 => {}
                _ => parts.push(view.stable.value_fingerprint(part)),
            }
        }
    }
}

fn has_name(text: &str, name: &str) -> bool {
    text.as_bytes().windows(name.len()).any(|part| part.eq_ignore_ascii_case(name.as_bytes()))
}

fn words(text: &str) -> impl Iterator<Item = u64> {
    let words = text.as_bytes().split(|byte| byte.is_ascii() && !byte.is_ascii_alphanumeric());
    words.filter(|word| !word.is_empty()).take(MOST_PARTS).map(|word| FxBuildHasher.hash_one(word))
}
