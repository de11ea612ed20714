//! The type solver, which selection patterns and the legalizer's rewrites share.
//!
//! It knows nothing of trees. Its user makes a slot for each value, states [`Constraints`] on the
//! slots, and lets a [`Solver`] narrow the set of types that each can have.

mod constraints;
mod contradiction;
mod equalities;
pub(crate) mod numbers;
mod profile;
mod relations;
mod sets;
mod solver;

pub(crate) use constraints::{Cause, Constraint, Constraints, Inapplicable};
pub(crate) use contradiction::{explain, list_of_types};
pub(crate) use equalities::share_among_equals;
pub(crate) use profile::{Profile, Requirement};
pub(crate) use relations::{TypeClass, TypeRules};
pub(crate) use sets::TypeSets;
pub(crate) use solver::Solver;
