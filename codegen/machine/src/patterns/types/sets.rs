//! The sets of types that constraints refer to, and which of them each def stands for.

use tdgen_dsl::{Record, Records};

use super::relations::{TypeClass, TypeRules};
use crate::interner::Interner;
use crate::isa::{ByMode, TypeSet, ValueTypes, defs_if_any, release};
use crate::patterns::ids::{DefMap, Id, SetId};

pub struct TypeSets {
    pub rules: TypeRules,
    /// Just `iPTR`.
    pub pointer: SetId,
    distinct: Interner<ByMode>,
    by_def: DefMap<SetId>,
}

impl TypeSets {
    /// Starts with a set for each def of `ValueType`.
    pub fn new<'a>(records: &'a Records, types: &ValueTypes<'a>, rules: TypeRules) -> Self {
        let mut distinct = Interner::default();
        let pointer = SetId::new(distinct.add(ByMode::always(TypeSet::of(types.pointer))));
        let mut sets = TypeSets { rules, pointer, distinct, by_def: DefMap::default() };
        for def in defs_if_any(records, "ValueType") {
            let set = match sets.overloaded(def, types) {
                Some(choices) => sets.add(ByMode::always(choices)),
                None => sets.add(types.meaning(def)),
            };
            sets.assign(def, set);
        }
        sets
    }

    pub fn add(&mut self, set: ByMode) -> SetId {
        SetId::new(self.distinct.add(set))
    }

    /// From now on, a value that `def` describes has one of the types in `set`.
    pub fn assign(&mut self, def: Record<'_>, set: SetId) {
        self.by_def.insert(def, set);
    }

    /// The types that a value type, a register, a class or an operand allows, if it tells.
    pub fn of(&self, def: Record<'_>) -> Option<SetId> {
        self.by_def.get(def)
    }

    /// The types that one such as `iAny` leaves open.
    fn overloaded<'a>(&self, def: Record<'a>, types: &ValueTypes<'a>) -> Option<TypeSet> {
        let legal_among = |class| self.rules.legal & self.rules.members(class);
        match def.name() {
            "Any" => Some(self.rules.legal),
            "iAny" => Some(legal_among(TypeClass::Integer)),
            "fAny" => Some(legal_among(TypeClass::Float)),
            "vAny" => Some(legal_among(TypeClass::Vector)),
            name if release::ANY_POINTER_TYPES.contains(&name) => Some(TypeSet::of(types.pointer)),
            _ => None,
        }
    }
}

impl std::ops::Index<SetId> for TypeSets {
    type Output = ByMode;

    fn index(&self, id: SetId) -> &ByMode {
        &self.distinct.items[id.index()]
    }
}
