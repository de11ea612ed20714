//! What the order of defs changes.
//!
//! A def has *moved* if it is not among the longest run of defs that keep their order. Two rewrites
//! are *rivals* if they can match the same thing, and only their order says which is used. If rivals
//! change places, that is a *flip*.

mod moves;
mod overlap;
mod rivals;

pub(crate) use moves::moved;
pub(crate) use rivals::{Family, Flip, ORDERED_CLASSES, flips, trees_of};
