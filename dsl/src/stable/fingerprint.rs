//! Hashes of content. Committed stable dumps hold them, so what is hashed, and how, must not change.
//!
//! Each value is hashed once, without recursion.

use std::borrow::Cow;
use std::hash::Hasher;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::Records;
use crate::store::{Kind, LayoutId, ParentsId, RecordId, Store, ValueId};
use crate::syntax::Operator;

const UNKNOWN: u64 = 0;
/// Also what a value counts as where it is met inside itself.
const UNDER_WAY: u64 = 1;

#[derive(Clone)]
pub(super) struct Fingerprints<'a> {
    store: &'a Store,
    /// By record.
    is_numbered: Vec<bool>,
    numbered_by_name: FxHashMap<ValueId, RecordId>,
    assumed_names: FxHashMap<RecordId, String>,
    /// By value.
    values: Vec<u64>,
    has_cycles: bool,
    /// Each slot in the order of names, with the hash of its declaration.
    layouts: FxHashMap<LayoutId, Arc<[(usize, u64)]>>,
    superclasses: FxHashMap<ParentsId, u64>,
}

impl<'a> Fingerprints<'a> {
    pub fn new(records: &'a Records) -> Self {
        let store = &records.store;
        let mut is_numbered = vec![false; store.records.ids().len()];
        let mut numbered_by_name = FxHashMap::default();
        for id in store.records.ids().filter(|&id| store.records[id].as_value != ValueId::UNSET) {
            let has_number = matches!(store.numbers.removed_from(store.name_of(id)), Cow::Owned(_));
            is_numbered[id.index()] = has_number || store.records[id].is_anonymous;
            if has_number {
                numbered_by_name.entry(store.records[id].name).or_insert(id);
            }
        }
        let mut fingerprints = Fingerprints {
            store,
            is_numbered,
            numbered_by_name,
            assumed_names: FxHashMap::default(),
            values: Vec::new(),
            has_cycles: true,
            layouts: FxHashMap::default(),
            superclasses: FxHashMap::default(),
        };
        fingerprints.start_over();
        fingerprints
    }

    pub fn assume_names<'n>(&mut self, names: impl Iterator<Item = (RecordId, &'n str)>) {
        self.assumed_names.extend(names.map(|(def, name)| (def, name.to_owned())));
        self.start_over();
    }

    /// Numbered defs come first, oldest first, so that a cycle is always entered at the same def.
    fn start_over(&mut self) {
        self.values = vec![UNKNOWN; self.store.values.count()];
        if !std::mem::take(&mut self.has_cycles) {
            return;
        }
        for def in self.store.records.ids() {
            if self.is_numbered(def) {
                self.of_value(self.store.records[def].as_value);
            }
        }
    }

    pub fn is_numbered(&self, record: RecordId) -> bool {
        self.is_numbered[record.index()]
    }

    pub fn numbered_def_named(&self, string: ValueId) -> Option<RecordId> {
        self.numbered_by_name.get(&string).copied()
    }

    /// The values that the fingerprint of `value` is made from.
    pub fn parts(&self, value: ValueId) -> &'a [ValueId] {
        let store = self.store;
        match store.values[value].kind {
            Kind::Def(def) if self.is_numbered(def) => &store.records[def].values,
            Kind::String => self
                .numbered_def_named(value)
                .map_or(&[], |def| std::slice::from_ref(&store.records[def].as_value)),
            Kind::Def(_) | Kind::Int | Kind::Code => &[],
            _ => store.values.operands(value),
        }
    }

    #[inline]
    pub fn of_value(&mut self, value: ValueId) -> u64 {
        if self.values[value.index()] == UNKNOWN {
            self.work_out(value);
        }
        self.values[value.index()]
    }

    fn work_out(&mut self, root: ValueId) {
        // These met a def inside itself, so their hashes hold only until that def has its own.
        let mut provisional = FxHashSet::<ValueId>::default();
        let mut pending = vec![(root, false)];
        while let Some((value, has_parts_done)) = pending.pop() {
            let parts = self.parts(value);
            if has_parts_done {
                let is_open = |part| {
                    self.values[ValueId::index(part)] == UNDER_WAY || provisional.contains(&part)
                };
                let is_provisional = parts.iter().copied().any(is_open);
                self.has_cycles |= is_provisional;
                self.values[value.index()] = self.hash(value).max(UNDER_WAY + 1);
                if matches!(self.store.values[value].kind, Kind::Def(_)) && is_provisional {
                    provisional.drain().for_each(|part| self.values[part.index()] = UNKNOWN);
                } else if is_provisional {
                    provisional.insert(value);
                }
            } else if self.values[value.index()] == UNKNOWN {
                self.values[value.index()] = UNDER_WAY;
                pending.push((value, true));
                let unknown = parts.iter().filter(|part| self.values[part.index()] == UNKNOWN);
                pending.extend(unknown.map(|&part| (part, false)));
            }
        }
    }

    /// A part that a cycle has made unknown again counts as under way.
    fn hash(&mut self, value: ValueId) -> u64 {
        let (store, values) = (self.store, &self.store.values);
        let number = |tag, number: i64| Digest::new(tag).number(number.cast_unsigned());
        let digest = match values[value].kind {
            Kind::Def(def) if self.is_numbered(def) => {
                return self.combine(def, |this, value| this.values[value.index()].max(UNDER_WAY));
            }
            Kind::Def(def) => Digest::new("def")
                .text(self.assumed_names.get(&def).map_or(store.name_of(def), String::as_bytes)),
            Kind::Unset => Digest::new("unset"),
            Kind::Bit(_) | Kind::Int => number("int", values.to_int(value).unwrap_or_default()),
            Kind::String => {
                Digest::new("string").text(&store.numbers.removed_from(values.bytes(value)))
            }
            Kind::Code => {
                Digest::new("code").text(&store.numbers.removed_from(values.bytes(value)))
            }
            Kind::Bits => Digest::new("bits"),
            Kind::List => Digest::new("list"),
            Kind::Dag => Digest::new("dag"),
            Kind::Variable(name) => Digest::new("variable").text(values.bytes(name.value())),
            Kind::AnonymousName(_) => Digest::new("anonymous"),
            Kind::BitOf(index) => number("bit of", index.into()),
            Kind::FieldOf(name) => Digest::new("field of").text(values.bytes(name.value())),
            Kind::Instance(class) => Digest::new("instance").text(store.name_of(class)),
            Kind::Element | Kind::Slice => Digest::new("slice"),
            Kind::Interval => Digest::new("interval"),
            Kind::Operation(operator @ (Operator::Cast | Operator::GetDagArg)) => {
                Digest::new(operator.name()).text(store.type_name(values[value].ty).as_bytes())
            }
            Kind::Operation(operator) => Digest::new("operator").text(operator.name().as_bytes()),
            Kind::TypeQuery(operator, ty) => {
                Digest::new(operator.name()).text(store.type_name(ty).as_bytes())
            }
            Kind::Fault(_) => Digest::new("fault"),
        };
        let parts = self.parts(value).iter().map(|part| self.values[part.index()].max(UNDER_WAY));
        parts.fold(digest, Digest::number).finish()
    }

    pub fn of_record(&mut self, record: RecordId) -> u64 {
        self.combine(record, Self::of_value)
    }

    pub fn of_fields(&mut self, record: RecordId) -> Vec<(usize, u64)> {
        let layout = self.layout(record);
        let of_field = |&field: &(usize, u64)| (field.0, self.field(record, field, Self::of_value));
        layout.iter().map(of_field).collect()
    }

    fn combine(&mut self, record: RecordId, of_value: impl Fn(&mut Self, ValueId) -> u64) -> u64 {
        let classes = self.of_superclasses(record);
        let layout = self.layout(record);
        layout.iter().fold(classes, |hash, &field| mix(hash, self.field(record, field, &of_value)))
    }

    #[inline]
    fn field(
        &mut self,
        record: RecordId,
        (slot, declaration): (usize, u64),
        of_value: impl Fn(&mut Self, ValueId) -> u64,
    ) -> u64 {
        let data = &self.store.records[record];
        let value = data.values[slot];
        // A field that only says "this def" does not change when the others do.
        let is_itself = (value == data.as_value || value == data.name) && self.is_numbered(record);
        mix(declaration, if is_itself { UNDER_WAY } else { of_value(self, value) })
    }

    fn layout(&mut self, record: RecordId) -> Arc<[(usize, u64)]> {
        let store = self.store;
        let layout = self.layouts.entry(store.records[record].layout).or_insert_with(|| {
            let fields = store.fields_of(record);
            let declaration = |slot: usize| {
                Digest::new(if fields[slot].may_stay_unresolved { "field" } else { "" })
                    .text(store.type_name(fields[slot].ty).as_bytes())
                    .text(store.values.bytes(fields[slot].name.value()))
                    .finish()
            };
            store.slots_by_name(record).into_iter().map(|slot| (slot, declaration(slot))).collect()
        });
        layout.clone()
    }

    fn of_superclasses(&mut self, record: RecordId) -> u64 {
        let store = self.store;
        *self.superclasses.entry(store.records[record].parents).or_insert_with(|| {
            let mut names: Vec<_> =
                store.records.superclasses(record).map(|class| store.name_of(class)).collect();
            names.sort_unstable();
            names.dedup();
            names.into_iter().fold(Digest::new("record"), Digest::text).finish()
        })
    }
}

/// Joins two hashes. There is one call for each field, so it is far cheaper than a [`Digest`].
#[inline]
fn mix(first: u64, second: u64) -> u64 {
    let mixed = (first.rotate_left(23) ^ second).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    mixed ^ mixed >> 29
}

#[expect(deprecated, reason = "the only hasher in std whose algorithm is fixed: SipHash-2-4")]
struct Digest(std::hash::SipHasher);

impl Digest {
    fn new(tag: &str) -> Digest {
        Digest(Default::default()).text(tag.as_bytes())
    }

    fn number(mut self, number: u64) -> Digest {
        self.0.write(&number.to_le_bytes());
        self
    }

    fn text(mut self, text: &[u8]) -> Digest {
        self = self.number(text.len() as u64);
        self.0.write(text);
        self
    }

    fn finish(self) -> u64 {
        self.0.finish()
    }
}
