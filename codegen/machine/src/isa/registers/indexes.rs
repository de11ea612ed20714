//! Sub-register indexes, and how each is made of others.

use rustc_hash::FxHashMap;
use tdgen_dsl::collecting::Collect;
use tdgen_dsl::{Error, Record};

use super::{Registers, order, positions_in};
use crate::isa::misuse;

pub(super) struct Index<'a> {
    pub def: Record<'a>,
    /// The outer index and the inner one.
    pub composed_of: Option<[usize; 2]>,
    pub covered_by: Vec<usize>,
}

impl<'a> Index<'a> {
    pub fn read_all(registers: &Registers<'a>) -> Result<Vec<Self>, Error> {
        let mut indexes = Vec::new();
        let mut compositions = FxHashMap::default();
        for &def in &registers.indexes {
            let index = Index::read(def, registers)?;
            if let Some(pair) = index.composed_of
                && let Some(first) = compositions.insert(pair, def)
            {
                let (first_name, name) = (first.name(), def.name());
                let message = format!("`{first_name}` and `{name}` have the same `ComposedOf`");
                return Err(def.error(message).with_note_at("the other is here", first.location()));
            }
            indexes.push(index);
        }
        let pieces = indexes.iter().map(|index| index.covered_by.clone()).collect_vec();
        match order::needs_first(&pieces) {
            Ok(_) => Ok(indexes),
            Err(index) => Err(indexes[index].made_of_itself("CoveringSubRegIndices")),
        }
    }

    fn read(def: Record<'a>, registers: &Registers<'a>) -> Result<Self, Error> {
        let composed_of = match positions_in(def, "ComposedOf", &registers.index_positions)?[..] {
            [] => None,
            [outer, inner] => Some([outer, inner]),
            _ => {
                let field = def.require_field("ComposedOf")?;
                return Err(misuse(field, "`ComposedOf` needs exactly two indexes"));
            }
        };
        let covered_by = positions_in(def, "CoveringSubRegIndices", &registers.index_positions)?;
        if covered_by.len() == 1 {
            let field = def.require_field("CoveringSubRegIndices")?;
            return Err(misuse(field, "`CoveringSubRegIndices` needs at least two indexes"));
        }
        Ok(Index { def, composed_of, covered_by })
    }

    /// All of `indexes`, each after those that it is composed of.
    pub fn components_first(indexes: &[Self]) -> Result<Vec<usize>, Error> {
        let components = |index: &Self| index.composed_of.into_iter().flatten().collect_vec();
        order::needs_first(&indexes.iter().map(components).collect_vec())
            .map_err(|index| indexes[index].made_of_itself("ComposedOf"))
    }

    fn made_of_itself(&self, field: &str) -> Error {
        self.def.error(format!("`{}` is among its own `{field}`", self.def.name()))
    }
}
