//! What the passes share while they read a description.

use rustc_hash::FxHashMap;
use tdgen_dsl::{Error, Record};

use super::conditions::Conditions;
use super::format::Format;
use super::kinds::Kinds;
use crate::isa::Isa;

pub(super) struct Reader<'s, 'a> {
    pub isa: &'s Isa<'a>,
    pub format: Format<'a>,
    pub conditions: Conditions<'a>,
    pub kinds: Kinds<'a>,
    pub opcodes: FxHashMap<Record<'a>, usize>,
}

impl<'s, 'a> Reader<'s, 'a> {
    pub fn new(isa: &'s Isa<'a>) -> Result<Self, Error> {
        let defs = isa.instructions.all.iter().map(|instruction| instruction.def);
        Ok(Reader {
            isa,
            format: Format::read(isa.records)?,
            conditions: Conditions::new(),
            kinds: Kinds::default(),
            opcodes: defs.zip(0..).collect(),
        })
    }
}
