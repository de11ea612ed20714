//! The defs of each type that `!instances` has asked about, so that asking again costs only the
//! defs made since.

use rustc_hash::FxHashMap;

use crate::store::{RecordId, Store, TypeId};

#[derive(Default)]
pub(super) struct DefIndex {
    /// How many of the defs were looked at, and those that are of the type.
    by_type: FxHashMap<TypeId, (usize, Vec<RecordId>)>,
}

impl DefIndex {
    /// Call when a class gains a parent after defs were made of it.
    pub fn forget_types(&mut self) {
        self.by_type.clear();
    }

    pub fn of_type(&mut self, ty: TypeId, store: &Store) -> &[RecordId] {
        let (seen, defs) = self.by_type.entry(ty).or_default();
        let unseen = store.defs[std::mem::replace(seen, store.defs.len())..].iter();
        defs.extend(unseen.filter(|&&def| store.is_subtype(store.records.type_of(def), ty)));
        defs
    }
}
