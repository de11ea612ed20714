//! Finds the slots that must have one type, even if it is not known which type that is.

use super::constraints::{Constraint, Constraints};
use crate::patterns::ids::{IdVec, Slot};

/// Spreads what is `known` of each slot to all that `Same` constraints join to it. Where something is
/// known of both sides, `merge` is given the constraint's position and the two, and picks one.
pub fn share_among_equals<T: Copy, E>(
    constraints: &Constraints<'_, '_>,
    mut known: IdVec<Slot, Option<T>>,
    merge: impl Fn(usize, T, T) -> Result<T, E>,
) -> Result<IdVec<Slot, Option<T>>, E> {
    // A union-find forest. What is known of a tree is kept at its root.
    let mut parents: IdVec<Slot, Slot> = known.ids().collect();
    for (position, (constraint, _)) in constraints.all.iter().enumerate() {
        let Constraint::Same(left, right) = *constraint else { continue };
        let (left, right) = (root(&mut parents, left), root(&mut parents, right));
        known[left] = match (known[left], known[right]) {
            (Some(first), Some(second)) => Some(merge(position, first, second)?),
            (first, second) => first.or(second),
        };
        parents[right] = left;
    }
    Ok(known.ids().map(|slot| known[root(&mut parents, slot)]).collect())
}

/// Halves the path on the way, so that long chains stay cheap.
fn root(parents: &mut IdVec<Slot, Slot>, mut slot: Slot) -> Slot {
    while parents[slot] != slot {
        parents[slot] = parents[parents[slot]];
        slot = parents[slot];
    }
    slot
}
