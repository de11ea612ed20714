//! The defs of each type that `!instances` has asked about, so that asking again costs only the
//! defs made since.

use rustc_hash::FxHashMap;

use crate::store::{RecordId, Store, TypeId};

#[derive(Default)]
pub(super) struct DefIndex {
    by_type: FxHashMap<TypeId, DefsOfType>,
}

#[derive(Default)]
struct DefsOfType {
    /// Each with where its name ends.
    defs: Vec<(RecordId, usize)>,
    /// End to end, since looking up each def's name would miss the processor's cache.
    names: Vec<u8>,
    /// How many of all defs have been looked at.
    seen: usize,
}

impl DefIndex {
    pub fn update(&mut self, ty: TypeId, store: &Store) {
        let DefsOfType { defs, names, seen } = self.by_type.entry(ty).or_default();
        // Defs come in runs of one type.
        let (mut last_type, mut is_one) = (TypeId::UNTYPED, false);
        for &def in &store.defs[*seen..] {
            let own_type = store.records.type_of(def);
            if own_type != last_type {
                (last_type, is_one) = (own_type, store.is_subtype(own_type, ty));
            }
            if is_one {
                names.extend_from_slice(store.name_of(def));
                defs.push((def, names.len()));
            }
        }
        *seen = store.defs.len();
    }

    /// Each with its name, as of the last [`update`](Self::update).
    pub fn of_type(&self, ty: TypeId) -> impl Iterator<Item = (RecordId, &[u8])> {
        self.by_type.get(&ty).into_iter().flat_map(|DefsOfType { defs, names, .. }| {
            let mut start = 0;
            defs.iter()
                .map(move |&(def, end)| (def, &names[std::mem::replace(&mut start, end)..end]))
        })
    }
}
