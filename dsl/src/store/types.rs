//! Types, each stored once, and the rules that relate them.

use rustc_hash::FxHashMap;

use super::{RecordId, Store};
use crate::sorting::Order;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct TypeId(u32);

impl TypeId {
    /// The type of `?`, which fits anywhere.
    pub const UNTYPED: TypeId = TypeId(0);
    pub const BIT: TypeId = TypeId(1);
    pub const INT: TypeId = TypeId(2);
    pub const STRING: TypeId = TypeId(3);
    pub const DAG: TypeId = TypeId(4);
    pub const ANY_RECORD: TypeId = TypeId(5);
    pub const INT_LIST: TypeId = TypeId(6);
    pub const STRING_LIST: TypeId = TypeId(7);
    pub const BIT_LIST: TypeId = TypeId(8);

    #[inline(always)]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum TypeData {
    Untyped,
    Bit,
    Int,
    String,
    Dag,
    Bits(usize),
    List(TypeId),
    /// A record derived from all of these classes, which are sorted by name.
    Record(Vec<RecordId>),
}

#[cfg_attr(feature = "dependencies", derive(Clone))]
pub(crate) struct Types {
    types: Vec<TypeData>,
    ids: FxHashMap<TypeData, TypeId>,
    /// By the type of their elements, those that were asked for.
    lists: Vec<Option<TypeId>>,
}

impl Default for Types {
    fn default() -> Self {
        use TypeData::*;
        let mut types = Types { types: Vec::new(), ids: FxHashMap::default(), lists: Vec::new() };
        // In the order of the constants.
        for ty in [
            Untyped,
            Bit,
            Int,
            String,
            Dag,
            Record(Vec::new()),
            List(TypeId::INT),
            List(TypeId::STRING),
            List(TypeId::BIT),
        ] {
            types.intern(ty);
        }
        types
    }
}

impl std::ops::Index<TypeId> for Types {
    type Output = TypeData;

    #[inline(always)]
    fn index(&self, id: TypeId) -> &TypeData {
        &self.types.as_slice()[id.0 as usize]
    }
}

impl Types {
    fn intern(&mut self, ty: TypeData) -> TypeId {
        *self.ids.entry(ty).or_insert_with_key(|ty| {
            self.types.push(ty.clone());
            TypeId(self.types.len() as u32 - 1)
        })
    }

    pub fn count(&self) -> usize {
        self.types.len()
    }

    pub fn bits(&mut self, width: usize) -> TypeId {
        self.intern(TypeData::Bits(width))
    }

    pub fn list_of(&mut self, element: TypeId) -> TypeId {
        let index = element.0 as usize;
        self.lists.get(index).copied().flatten().unwrap_or_else(|| {
            let list = self.intern(TypeData::List(element));
            self.lists.resize(self.types.len(), None);
            *self.lists[index].insert(list)
        })
    }

    #[inline]
    pub fn width(&self, ty: TypeId) -> Option<usize> {
        if let TypeData::Bits(width) = self[ty] { Some(width) } else { None }
    }

    #[inline]
    pub fn element(&self, ty: TypeId) -> Option<TypeId> {
        if let TypeData::List(element) = self[ty] { Some(element) } else { None }
    }

    pub fn classes(&self, ty: TypeId) -> Option<&[RecordId]> {
        if let TypeData::Record(classes) = &self[ty] { Some(classes) } else { None }
    }

    /// How many lists deep `ty` is, and what the innermost holds.
    pub fn peel(&self, mut ty: TypeId) -> (usize, TypeId) {
        let mut depth = 0;
        while let Some(element) = self.element(ty) {
            (depth, ty) = (depth + 1, element);
        }
        (depth, ty)
    }
}

#[cfg(feature = "session")]
impl Types {
    pub(super) fn truncate(&mut self, count: usize) {
        self.types.truncate(count);
        self.ids.retain(|_, id| id.index() < count);
        self.lists.truncate(count);
        for list in &mut self.lists {
            list.take_if(|list| list.index() >= count);
        }
    }
}

impl Store {
    pub fn record_type(&mut self, mut classes: Vec<RecordId>) -> TypeId {
        classes.order_by_key(|&class| self.name_of(class));
        self.types.intern(TypeData::Record(classes))
    }

    /// The record type `base` with one more class.
    pub fn record_type_with(&mut self, base: TypeId, class: RecordId) -> TypeId {
        let (classes, name) = (self.types.classes(base).unwrap_or_default(), self.name_of(class));
        let (before, after) =
            classes.split_at(classes.partition_point(|&it| self.name_of(it) <= name));
        let classes = [before, &[class], after].concat();
        self.types.intern(TypeData::Record(classes))
    }

    /// Whether a value of type `from` is one of type `to` just as it is.
    #[inline]
    pub fn is_subtype(&self, from: TypeId, to: TypeId) -> bool {
        from == to
            || match (&self.types[from], &self.types[to]) {
                (TypeData::List(from), TypeData::List(to)) => self.is_subtype(*from, *to),
                (TypeData::Record(has), TypeData::Record(needs)) => {
                    needs.iter().all(|&class| self.records.any_derives_from(has, class))
                }
                _ => false,
            }
    }

    /// Whether some values of type `from` convert to `to`. A given one may still not fit.
    pub fn may_convert(&self, from: TypeId, to: TypeId) -> bool {
        use TypeData::*;
        match (&self.types[from], &self.types[to]) {
            (Int, Bit | Bits(_)) | (Bit | Bits(_), Int) | (Bit, Bits(1)) | (Bits(1), Bit) => true,
            (List(from), List(to)) => self.may_convert(*from, *to),
            _ => self.is_subtype(from, to),
        }
    }

    /// A type that values of both types convert to. If each converts to the other, `second` wins.
    pub fn common_type(&mut self, first: TypeId, second: TypeId) -> Option<TypeId> {
        match (&self.types[first], &self.types[second]) {
            _ if first == second => Some(first),
            (TypeData::Record(first), TypeData::Record(second)) => {
                let (mut pending, mut shared) = (first.clone(), Vec::new());
                while let Some(class) = pending.pop() {
                    if self.records.any_derives_from(second, class) {
                        shared.push(class);
                    } else {
                        pending.extend(self.records.parents_of(class));
                    }
                }
                Some(self.record_type(shared))
            }
            _ if self.may_convert(first, second) => Some(second),
            _ if self.may_convert(second, first) => Some(first),
            (&TypeData::List(first), &TypeData::List(second)) => {
                let element = self.common_type(first, second)?;
                Some(self.types.list_of(element))
            }
            _ => None,
        }
    }
}
