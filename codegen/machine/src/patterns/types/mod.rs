//! The type solver, which selection patterns and the legalizer's rewrites share.
//!
//! It knows nothing of trees. Its user makes a slot for each value, states [`Constraints`] on the
//! slots, and lets a [`Solver`] narrow the set of types that each can have.

mod constraints;
mod contradiction;
mod equalities;
pub mod numbers;
mod profile;
mod relations;
mod sets;
mod solver;

pub use constraints::{Cause, Constraint, Constraints, Inapplicable};
pub use contradiction::{explain, list_of_types};
pub use equalities::share_among_equals;
pub use profile::{Profile, Requirement};
pub use relations::{TypeClass, TypeRules};
pub use sets::TypeSets;
pub use solver::Solver;
