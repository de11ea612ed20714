//! The hashes of what many records share: types, declarations and superclasses. Each is worked out
//! on first use.

use std::sync::OnceLock;

use super::digest::Digest;
use crate::collecting::Collect;
use crate::sorting::Order;
use crate::store::{FieldDecl, RecordId, Store, TypeId};

pub(super) struct Shapes<'a> {
    store: &'a Store,
    types: Vec<OnceLock<u64>>,
    /// By layout.
    declarations: Vec<OnceLock<Vec<u64>>>,
    slots_by_name: Vec<OnceLock<Vec<usize>>>,
    /// By list of parents.
    superclasses: Vec<OnceLock<Digest>>,
}

impl<'a> Shapes<'a> {
    pub fn new(store: &'a Store) -> Self {
        Shapes {
            store,
            types: vec![OnceLock::new(); store.types.count()],
            declarations: vec![OnceLock::new(); store.layouts.count()],
            slots_by_name: vec![OnceLock::new(); store.layouts.count()],
            superclasses: vec![OnceLock::new(); store.records.count_of_parent_lists()],
        }
    }

    pub fn of_type(&self, ty: TypeId) -> u64 {
        *self.types[ty.index()].get_or_init(|| Digest::new(&self.store.type_name(ty)).finish())
    }

    /// By slot.
    #[inline]
    pub fn declarations(&self, record: RecordId) -> &[u64] {
        let store = self.store;
        let declaration = |field: &FieldDecl| {
            Digest::new(if field.may_stay_unresolved { "field" } else { "" })
                .hash(self.of_type(field.ty))
                .text(store.values.bytes(field.name.value()))
                .finish()
        };
        self.declarations[store.records[record].layout.index()]
            .get_or_init(|| store.fields_of(record).iter().map(declaration).collect_vec())
    }

    pub fn slots_by_name(&self, record: RecordId) -> &[usize] {
        self.slots_by_name[self.store.records[record].layout.index()]
            .get_or_init(|| self.store.slots_by_name(record))
    }

    pub fn of_superclasses(&self, record: RecordId) -> Digest {
        let store = self.store;
        *self.superclasses[store.records[record].parents.index()].get_or_init(|| {
            let mut names =
                store.records.superclasses(record).map(|class| store.name_of(class)).collect_vec();
            names.order();
            names.dedup();
            names.into_iter().fold(Digest::new("record"), Digest::text)
        })
    }
}
