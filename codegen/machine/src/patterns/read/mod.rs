//! Passes 1 and 2: dags become trees, and fragments are inlined into them.

pub(super) mod dag;
pub(super) mod inline;
pub(super) mod instruction;
