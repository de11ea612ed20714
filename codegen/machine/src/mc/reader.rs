//! What the passes share while they read a description.

use rustc_hash::FxHashMap;
use tdgen_dsl::{Error, Record};

use super::conditions::Conditions;
use super::format::Format;
use super::kinds::Kinds;
use super::meanings::Meanings;
use crate::isa::Isa;

/// What the emitters were asked for.
#[derive(Clone, Copy, Default)]
pub struct Options {
    pub allows_unwritten_hooks: bool,
    pub has_parser: bool,
}

pub(super) struct Reader<'s, 'a> {
    pub isa: &'s Isa<'a>,
    pub format: Format<'a>,
    pub meanings: Meanings<'a>,
    pub has_parser: bool,
    pub conditions: Conditions<'a>,
    pub kinds: Kinds<'a>,
    pub opcodes: FxHashMap<Record<'a>, usize>,
}

impl<'s, 'a> Reader<'s, 'a> {
    pub fn new(isa: &'s Isa<'a>, options: Options) -> Result<Self, Error> {
        let defs = isa.instructions.all.iter().map(|instruction| instruction.def);
        Ok(Reader {
            isa,
            format: Format::read(isa.records)?,
            meanings: Meanings::read(isa.records, options.allows_unwritten_hooks)?,
            has_parser: options.has_parser,
            conditions: Conditions::new(),
            kinds: Kinds::default(),
            opcodes: defs.zip(0..).collect(),
        })
    }
}
