//! Compares the fields of a def with those of another, or of its parents. A field's fingerprint is
//! of its name, type and value.

use std::cmp::Ordering;

use super::Stable;
use crate::{Field, Record};

impl<'a> Stable<'a> {
    /// The fields that are not just as a parent has them, with their fingerprints.
    pub fn own_fields(&self, def: Record<'a>) -> impl Iterator<Item = (Field<'a>, u64)> {
        self.check(def.records());
        let (store, fingerprints) = (&self.records.store, &self.fingerprints);
        let parents = store.records.parents_of(def.id);
        // Most fields are still where, and as, the first parent has them.
        let (first_fields, first_values) = parents.first().map_or((&[][..], &[][..]), |&first| {
            (store.fields_of(first), &store.records[first].values)
        });
        let fields = store.fields_of(def.id).iter().zip(&store.records[def.id].values).enumerate();
        fields.filter_map(move |(slot, (field, value))| {
            if first_values.get(slot) == Some(value) && first_fields[slot] == *field {
                return None;
            }
            let own = fingerprints.of_field(def.id, slot);
            let is_inherited = parents.iter().any(|&parent| {
                store
                    .slot_of(parent, field.name)
                    .is_some_and(|slot| fingerprints.of_field(parent, slot) == own)
            });
            (!is_inherited).then(|| (def.field_at(slot), own))
        })
    }

    /// Visits the fields that are not the same in two defs, in the byte order of their names. Each
    /// def goes with one of `sides`. An absent field has the fingerprint 0.
    pub fn differing_fields(
        sides: [&Stable<'a>; 2],
        defs: [Record<'a>; 2],
        mut visit: impl FnMut([Option<Field<'a>>; 2], [u64; 2]),
    ) {
        let [mut old, mut new] = [0, 1].map(|side| {
            sides[side].check(defs[side].records());
            sides[side].fingerprints.shapes.slots_by_name(defs[side].id)
        });
        let [old_contents, new_contents] = [0, 1].map(|side| sides[side].contents(defs[side]));
        let name = |side: usize, slot: usize| {
            let store = &sides[side].records.store;
            store.values.bytes(store.fields_of(defs[side].id)[slot].name.value())
        };
        loop {
            let order = match (old, new) {
                ([], []) => return,
                ([first, ..], [second, ..]) => {
                    match (old_contents(*first), new_contents(*second)) {
                        (before, after) if before == after => {
                            (old, new) = (&old[1..], &new[1..]);
                            continue;
                        }
                        (before, after) if before.0 == after.0 => Ordering::Equal,
                        _ => name(0, *first).cmp(name(1, *second)),
                    }
                }
                _ => old.is_empty().cmp(&new.is_empty()),
            };
            let slots = [
                order.is_le().then(|| old.split_off_first()).flatten(),
                order.is_ge().then(|| new.split_off_first()).flatten(),
            ];
            visit(
                [0, 1].map(|side| slots[side].map(|&slot| defs[side].field_at(slot))),
                [0, 1].map(|side| {
                    slots[side]
                        .map_or(0, |&slot| sides[side].fingerprints.of_field(defs[side].id, slot))
                }),
            );
        }
    }

    /// The fingerprints of the declaration and the value in a slot.
    fn contents(&self, def: Record<'a>) -> impl Fn(usize) -> (u64, u64) {
        let declarations = self.fingerprints.shapes.declarations(def.id);
        let (values, of_value) =
            (&self.records.store.records[def.id].values, self.fingerprints.of_value_in(def.id));
        move |slot| (declarations[slot], of_value(values[slot]))
    }
}
