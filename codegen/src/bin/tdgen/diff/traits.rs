//! Describes a def as a set of weighted *traits*: each field that it sets, and the words and defs in
//! that field.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;
use tdgen::dsl::{Field, Record, Value, ValueKind};

use crate::view::View;

const MOST_PARTS: usize = 64;

/// Each has a number and a weight, and they are sorted by number.
pub(super) type Traits = Vec<(u64, f32)>;

pub(super) struct Profile<'a> {
    pub def: Record<'a>,
    pub is_numbered: bool,
    pub own_field_count: usize,
    pub traits: Traits,
}

impl<'a> Profile<'a> {
    pub fn of(view: &View<'a>, def: Record<'a>) -> Self {
        let (fields, is_numbered) = (view.own_fields(def), view.stable.is_numbered(def));
        Profile {
            def,
            is_numbered,
            own_field_count: fields.len(),
            traits: traits(view, def, fields),
        }
    }
}

fn traits<'a>(view: &View<'a>, def: Record<'a>, fields: Vec<(Field<'a>, u64)>) -> Traits {
    let name = if view.stable.is_numbered(def) { "" } else { def.name() };
    let mut traits = Traits::with_capacity(MOST_PARTS);
    let mut add = |key: &str, parts: &[u64], weight: f32| {
        let share = weight / parts.len() as f32;
        traits.extend(parts.iter().map(|part| (FxBuildHasher.hash_one((key, part)), share)));
    };
    add("NAME", &words(name).collect::<Vec<_>>(), 1.0);
    for (field, fingerprint) in fields {
        let value = field.value();
        match value.kind() {
            // What follows the name was not edited.
            ValueKind::Def(other) if other == def => add(field.name(), &[0], 1.0),
            ValueKind::String(text) if !name.is_empty() && has_name(text, name) => {
                let rest = text.to_ascii_lowercase().replace(&name.to_ascii_lowercase(), "");
                add(field.name(), &[FxBuildHasher.hash_one(rest)], 1.0);
            }
            ValueKind::Bit(_) | ValueKind::Int(_) | ValueKind::Bits(_) => {
                add("", &[fingerprint], 1.0)
            }
            _ => match parts(view, value).as_slice() {
                [] => add(field.name(), &[fingerprint], 1.0),
                parts => {
                    add(field.name(), &[fingerprint], 0.5);
                    add(field.name(), parts, 1.5);
                }
            },
        }
    }
    traits.sort_unstable_by_key(|(hash, _)| *hash);
    traits.dedup_by(|later, first| {
        first.1 += if later.0 == first.0 { later.1 } else { 0.0 };
        later.0 == first.0
    });
    traits
}

fn has_name(text: &str, name: &str) -> bool {
    text.as_bytes().windows(name.len()).any(|part| part.eq_ignore_ascii_case(name.as_bytes()))
}

/// The first words of a string, or the first leaves of a list, a dag or a numbered def.
fn parts<'a>(view: &View<'a>, value: Value<'a>) -> Vec<u64> {
    let (mut parts, mut pending) = (Vec::new(), vec![value]);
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
                parts.extend(view.own_fields(def).iter().take(MOST_PARTS).map(|field| field.1))
            }
            _ if position == 0 => {}
            _ => parts.push(view.stable.value_fingerprint(part)),
        }
    }
    parts
}

fn words(text: &str) -> impl Iterator<Item = u64> {
    let words = text.split(|character: char| !character.is_alphanumeric());
    words.filter(|word| !word.is_empty()).take(MOST_PARTS).map(|word| FxBuildHasher.hash_one(word))
}
