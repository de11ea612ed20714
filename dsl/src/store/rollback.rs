//! Takes the store back to an earlier size. Its tables only grow, so a mark is little more than their
//! lengths. What evaluation changes in place is undone by its journal.

use super::{AnonymousNumbers, RecordId, Store, ValueId, origins, values};

pub(crate) struct Mark {
    values: values::rollback::Mark,
    types: usize,
    layouts: usize,
    origins: origins::Mark,
    occurrences: usize,
    records: usize,
    parent_lists: usize,
    numbers: AnonymousNumbers,
    signatures: usize,
    defs: usize,
    instances: usize,
}

impl Mark {
    pub fn has_value(&self, value: ValueId) -> bool {
        value.index() < self.values.nodes
    }

    pub fn has_record(&self, record: RecordId) -> bool {
        record.index() < self.records
    }
}

impl Store {
    pub fn mark(&self) -> Mark {
        Mark {
            values: self.values.mark(),
            types: self.types.count(),
            layouts: self.layouts.count(),
            origins: self.origins.mark(),
            occurrences: self.occurrences.len(),
            records: self.records.ids().len(),
            parent_lists: self.records.count_of_parent_lists(),
            numbers: self.numbers.clone(),
            signatures: self.signatures.len(),
            defs: self.defs.len(),
            instances: self.instances.len(),
        }
    }

    pub fn roll_back(&mut self, mark: &Mark) {
        // Every field is named, so that a new one cannot be forgotten here.
        let Store {
            values,
            types,
            layouts,
            origins,
            occurrences,
            records,
            numbers,
            signatures,
            classes,
            defs,
            globals: _,
            instances,
        } = self;
        for def in defs.drain(mark.defs..) {
            if let Some(name) = values.symbol_spelt_by(records[def].name) {
                values.set_def_named(name, None);
            }
        }
        values.roll_back(mark.values);
        types.truncate(mark.types);
        layouts.truncate(mark.layouts);
        origins.roll_back(mark.origins);
        occurrences.truncate(mark.occurrences);
        records.truncate(mark.records, mark.parent_lists);
        *numbers = mark.numbers.clone();
        signatures.truncate(mark.signatures);
        classes.retain(|_, class| mark.has_record(*class));
        instances.truncate(mark.instances);
    }
}
