//! The answers that hold only as long as no class gains an ancestor.

use rustc_hash::FxHashMap;

use super::def_index::DefIndex;
use super::recent::Recent;
use crate::store::{TypeId, ValueId};

#[derive(Default)]
pub(super) struct TypeCaches {
    pub converted_lists: FxHashMap<(ValueId, TypeId), Option<ValueId>>,
    pub converted_arms: FxHashMap<(ValueId, TypeId), Option<ValueId>>,
    /// What the bodies of `!foreach` and `!filter` gave, by the body, its variable's name and the element.
    pub body_results: Recent,
    pub def_index: DefIndex,
}
