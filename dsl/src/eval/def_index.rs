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
    defs: Vec<RecordId>,
    /// How many of all defs have been looked at.
    seen: usize,
}

impl DefIndex {
    /// Call when a class gains a parent after defs were made of it.
    pub fn forget_types(&mut self) {
        self.by_type.clear();
    }

    pub fn of_type(&mut self, ty: TypeId, store: &Store) -> &[RecordId] {
        let DefsOfType { defs, seen } = self.by_type.entry(ty).or_default();
        for &def in &store.defs[*seen..] {
            if store.is_subtype(store.records.type_of(def), ty) {
                defs.push(def);
            }
        }
        *seen = store.defs.len();
        defs
    }
}
