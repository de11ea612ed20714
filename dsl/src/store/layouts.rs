//! The names and types of a record's fields. Thousands of records share each such list.

use rustc_hash::FxHashMap;

use super::{Symbol, TypeId, ValueId};
use crate::hash_index::WordHash;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct LayoutId(u32);

impl LayoutId {
    pub const EMPTY: LayoutId = LayoutId(0);
    /// The layout of the one record whose body is being read, which alone may change.
    const GROWING: LayoutId = LayoutId(1);

    pub fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct FieldDecl {
    pub name: Symbol,
    pub ty: TypeId,
    /// Declared with the `field` keyword.
    pub may_stay_unresolved: bool,
}

#[derive(Clone, Default)]
pub(crate) struct Layout {
    pub fields: Vec<FieldDecl>,
    /// A hash table, at most half full, in which `?` marks an empty place. Reading fields is so
    /// much of a run that a general one is too slow.
    slots: Vec<(ValueId, u32)>,
}

impl Layout {
    #[inline(always)]
    pub fn slot(&self, name: Symbol) -> Option<usize> {
        if self.slots.is_empty() {
            return None;
        }
        let (found, slot) = self.slots.as_slice()[self.place_for(name)];
        if found.is_literal() { None } else { Some(slot as usize) }
    }

    /// Where in the table `name` is, or would go.
    #[inline(always)]
    fn place_for(&self, name: Symbol) -> usize {
        let (slots, wanted) = (self.slots.as_slice(), name.value().index());
        let mut place = WordHash::of(wanted as u64).finish() as usize;
        loop {
            place &= slots.len() - 1;
            let found = slots[place].0.index();
            if found == wanted || found == ValueId::UNSET.index() {
                return place;
            }
            place += 1;
        }
    }

    fn add(&mut self, field: FieldDecl) {
        let mut first_to_enter = self.fields.len();
        self.fields.push(field);
        if self.slots.len() < 2 * self.fields.len() {
            self.slots = vec![(ValueId::UNSET, 0); (2 * self.fields.len()).next_power_of_two()];
            first_to_enter = 0;
        }
        for slot in first_to_enter..self.fields.len() {
            let name = self.fields[slot].name;
            let place = self.place_for(name);
            self.slots[place] = (name.value(), slot as u32);
        }
    }
}

#[cfg_attr(feature = "dependencies", derive(Clone))]
pub(crate) struct Layouts {
    layouts: Vec<Layout>,
    ids: FxHashMap<Vec<FieldDecl>, LayoutId>,
    field_count: usize,
}

impl Default for Layouts {
    fn default() -> Self {
        Layouts { layouts: vec![Layout::default(); 2], ids: FxHashMap::default(), field_count: 0 }
    }
}

impl std::ops::Index<LayoutId> for Layouts {
    type Output = Layout;

    #[inline(always)]
    fn index(&self, id: LayoutId) -> &Layout {
        &self.layouts.as_slice()[id.0 as usize]
    }
}

impl Layouts {
    /// `base` with one more field. Call [`seal`](Self::seal) before another layout is extended.
    pub fn extend(&mut self, base: LayoutId, field: FieldDecl) -> LayoutId {
        if base != LayoutId::GROWING {
            self.layouts[LayoutId::GROWING.0 as usize] = self[base].clone();
        }
        self.layouts[LayoutId::GROWING.0 as usize].add(field);
        LayoutId::GROWING
    }

    /// The id under which `layout` never changes again.
    pub fn seal(&mut self, layout: LayoutId) -> LayoutId {
        if layout != LayoutId::GROWING {
            return layout;
        }
        if let Some(&id) = self.ids.get(&self[layout].fields) {
            return id;
        }
        let (id, sealed) = (LayoutId(self.layouts.len() as u32), self[layout].clone());
        self.field_count += sealed.fields.len();
        self.ids.insert(sealed.fields.clone(), id);
        self.layouts.push(sealed);
        id
    }

    pub fn count(&self) -> usize {
        self.layouts.len()
    }

    pub fn bytes_used(&self) -> usize {
        // Each field stands in a list, in the key of that list, and in a half-empty table.
        self.field_count * (2 * size_of::<FieldDecl>() + 2 * size_of::<(Symbol, u32)>())
    }
}

#[cfg(feature = "session")]
impl Layouts {
    pub(super) fn truncate(&mut self, count: usize) {
        for layout in self.layouts.drain(count..) {
            self.field_count -= layout.fields.len();
        }
        self.ids.retain(|_, id| id.index() < count);
    }
}
