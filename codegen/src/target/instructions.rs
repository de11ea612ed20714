//! The instructions, in the order of their opcodes.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;
use tdgen_dsl::{Error, Field, Record, Records};

use super::{Signature, defs_in_source_order, is_set, optional, release};

const SIGNATURE_FIELDS: [&str; 3] = ["OutOperandList", "InOperandList", "Constraints"];

pub(crate) struct Instruction<'a> {
    pub def: Record<'a>,
    /// An index into the signatures, of which there are far fewer.
    pub signature: usize,
}

#[derive(Default)]
pub(crate) struct Instructions<'a> {
    /// Those that every LLVM target has, in source order. Then pseudo-instructions by name, and then
    /// the rest by name, which gives these the numbers that LLVM does.
    pub all: Vec<Instruction<'a>>,
    pub signatures: Vec<Signature<'a>>,
}

impl<'a> Instructions<'a> {
    pub fn read(records: &'a Records) -> Result<Self, Error> {
        let place = |def: Record<'a>| {
            let is_standard = optional(def, "Namespace")? == Some(release::STANDARD_NAMESPACE);
            let group =
                if is_standard { Ok(def.sequence()) } else { Err(!is_set(def, "isPseudo")?) };
            Ok((group, def.name(), def))
        };
        let defs = defs_in_source_order(records, "Instruction").into_iter().map(place);
        let mut defs = defs.collect::<Result<Vec<_>, Error>>()?;
        defs.sort_by_key(|&(group, name, _)| (group, name));

        let (mut instructions, mut known) = (Instructions::default(), FxHashMap::default());
        for (.., def) in defs {
            let key = SIGNATURE_FIELDS.map(|name| def.field(name).map(Field::value));
            let signature = match known.entry(key) {
                Entry::Occupied(entry) => *entry.get(),
                Entry::Vacant(entry) => {
                    instructions.signatures.push(Signature::read(def)?);
                    *entry.insert(instructions.signatures.len() - 1)
                }
            };
            instructions.all.push(Instruction { def, signature });
        }
        Ok(instructions)
    }

    pub fn signature(&self, instruction: usize) -> &Signature<'a> {
        &self.signatures[self.all[instruction].signature]
    }
}
