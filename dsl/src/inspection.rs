//! Facts about records that only tdgen's own tools ask for. They may change in any release.

#[cfg(feature = "dependencies")]
use std::path::Path;

#[cfg(feature = "dependencies")]
use crate::{Location, Records, source::Span, store::Kind};
use crate::{Record, Value};

impl<'a> Record<'a> {
    /// The arguments of a class used as a value, as they were given. Any other record has none.
    #[doc(hidden)]
    pub fn class_arguments(self) -> Vec<Value<'a>> {
        let records = self.records();
        let pairs = records.store.arguments_of(self.id).unwrap_or_default();
        pairs.chunks_exact(2).map(|pair| Value { records, id: pair[1] }).collect()
    }

    /// Whether an expression has read one of its fields, as in `Bytes<32>.Count`.
    #[doc(hidden)]
    pub fn was_read(self) -> bool {
        self.records().store.records[self.id].was_read
    }
}

#[cfg(feature = "dependencies")]
#[doc(hidden)]
impl Records {
    /// A number that no other `Records` has while this one lives, wherever it is moved.
    pub fn identity(&self) -> usize {
        std::ptr::from_ref(self.input_path()).addr()
    }

    /// The token at a byte of a line of one of the files.
    pub fn location_at(&self, path: &Path, line: usize, byte: usize) -> Option<Location> {
        let position = self.sources.position_of(path, line, byte)?;
        Some(self.sources.locate(Span::token(position)))
    }

    /// By [`Record::sequence`], whether a field of one of `holders` refers to the def: directly, or
    /// through lists, dags and classes used as values.
    pub fn defs_held_by<'a>(&'a self, holders: &mut dyn Iterator<Item = Record<'a>>) -> Vec<bool> {
        let store = &self.store;
        let mut is_held = vec![false; store.records.ids().len()];
        let mut is_seen = vec![false; store.values.count()];
        let mut pending = Vec::new();
        for holder in holders {
            pending.push(&store.records[holder.id].values[..]);
            while let Some(values) = pending.pop() {
                for &value in values {
                    if std::mem::replace(&mut is_seen[value.index()], true) {
                        continue;
                    }
                    match store.values[value].kind {
                        Kind::List | Kind::Dag => pending.push(store.values.operands(value)),
                        Kind::Def(def) => {
                            is_held[def.index()] = true;
                            if store.is_class_value(def) {
                                pending.push(&store.records[def].values);
                            }
                        }
                        _ => {}
                    }
                }
            }
        }
        is_held
    }
}
