//! The arithmetic of type sets: what remains of them under each kind of constraint.

use tdgen_dsl::collecting::Collect;

use crate::isa::{TypeSet, ValueTypes, Vt};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TypeClass {
    /// With vectors of integers, and the pointer.
    Integer,
    Float,
    Vector,
}

/// What one type can be to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Relation {
    Smaller,
    Lane,
    SubVector,
    SameLanes,
    SameSize,
}

const RELATIONS: [Relation; 5] = [
    Relation::Smaller,
    Relation::Lane,
    Relation::SubVector,
    Relation::SameLanes,
    Relation::SameSize,
];

pub struct TypeRules {
    /// For patterns, those of some register class. A type of which nothing else is known is one of them.
    pub legal: TypeSet,
    /// Where both sides of [`Relation::Smaller`] could be integers or floats, LLVM's patterns take
    /// them for integers.
    guesses_integers: bool,
    pointer: Vt,
    scalar_integers: TypeSet,
    classes: [TypeSet; 3],
    /// For each relation and each left type, the right types.
    partners: [Vec<TypeSet>; RELATIONS.len()],
}

impl TypeRules {
    /// Rules that make no guess: a slot may be any type that the constraints allow.
    pub fn exact(types: &ValueTypes) -> Self {
        TypeRules {
            guesses_integers: false,
            ..TypeRules::for_patterns(types, types.iter().collect())
        }
    }

    pub fn for_patterns(types: &ValueTypes, legal: TypeSet) -> Self {
        let partners_of = |relation, left| -> TypeSet {
            types.iter().filter(|&right| holds(types, relation, left, right)).collect()
        };
        TypeRules {
            legal,
            guesses_integers: true,
            pointer: types.pointer,
            scalar_integers: types.those(|ty| ty.is_integer && ty.vector.is_none()),
            classes: [
                types.those(|ty| ty.is_integer) | TypeSet::of(types.pointer),
                types.those(|ty| ty.is_float),
                types.those(|ty| ty.vector.is_some()),
            ],
            partners: RELATIONS
                .map(|relation| types.iter().map(|left| partners_of(relation, left)).collect_vec()),
        }
    }

    pub fn members(&self, class: TypeClass) -> TypeSet {
        self.classes[class as usize]
    }

    /// The types that are in both sets. The pointer is some integer, so it says more than a choice of
    /// integers and less than one.
    pub fn meet(&self, a: TypeSet, b: TypeSet) -> TypeSet {
        let without_pointer = match (a.contains(self.pointer), b.contains(self.pointer)) {
            (true, false) => b,
            (false, true) => a,
            _ => return a & b,
        };
        // The integers that only the pointer on the other side can stand for.
        let widths = (without_pointer & self.scalar_integers) - (a & b);
        if widths.len() > 1 { (a & b) | TypeSet::of(self.pointer) } else { (a & b) | widths }
    }

    /// The types of each side that have a partner in the other.
    pub fn relate(
        &self,
        relation: Relation,
        mut left: TypeSet,
        right: TypeSet,
    ) -> (TypeSet, TypeSet) {
        let integers = self.members(TypeClass::Integer);
        if self.guesses_integers
            && relation == Relation::Smaller
            && left.meets(&integers)
            && right.meets(&integers)
        {
            left = left & integers;
        }
        let mut reached = TypeSet::EMPTY;
        let mut kept = TypeSet::EMPTY;
        for ty in left.iter() {
            let partners = self.partners[relation as usize][ty.index()];
            reached = reached | partners;
            if partners.meets(&right) {
                kept = kept | TypeSet::of(ty);
            }
        }
        (kept, right & reached)
    }
}

fn holds(types: &ValueTypes, relation: Relation, left: Vt, right: Vt) -> bool {
    // The size of the pointer is not known until run time.
    let has_pointer = left == types.pointer || right == types.pointer;
    let is_integer = |ty: Vt| types[ty].is_integer || ty == types.pointer;
    let lane_size = |ty: Vt| types[types[ty].vector.map_or(ty, |vector| vector.element)].size;
    let is_scalable = |ty: Vt| types[ty].vector.is_some_and(|vector| vector.is_scalable);
    let (a, b) = (&types[left], &types[right]);
    let scale_alike = is_scalable(left) == is_scalable(right);
    match relation {
        Relation::Smaller => {
            (is_integer(left) && is_integer(right) || a.is_float && b.is_float)
                && a.vector.is_some() == b.vector.is_some()
                && (has_pointer
                    || !scale_alike
                    || (lane_size(left), a.size) < (lane_size(right), b.size))
        }
        Relation::Lane => b.vector.is_some_and(|vector| vector.element == left),
        Relation::SubVector => a.vector.zip(b.vector).is_some_and(|(part, whole)| {
            scale_alike && part.element == whole.element && part.lanes < whole.lanes
        }),
        Relation::SameLanes => {
            scale_alike
                && a.vector.map(|vector| vector.lanes) == b.vector.map(|vector| vector.lanes)
        }
        Relation::SameSize => has_pointer || scale_alike && a.size == b.size,
    }
}
