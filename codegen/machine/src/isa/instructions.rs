//! The instructions, in the order of their opcodes.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;
use tdgen_dsl::sorting::Order;
use tdgen_dsl::{Error, Field, Record, Records};

use super::{Schema, Signature, defs_if_any, defs_in_source_order, is_set, optional, release};

const SIGNATURE_FIELDS: [&str; 3] = ["OutOperandList", "InOperandList", "Constraints"];
/// From LLVM 22 on, a def of this class restates a standard instruction for one target.
const SPECIALIZATION: &str = "TargetSpecializedStandardPseudoInstruction";

pub struct Instruction<'a> {
    /// What it is called, and what patterns name.
    pub def: Record<'a>,
    /// Has its operands and flags. It is `def`, unless the target has specialized that.
    pub described_by: Record<'a>,
    /// An index into the signatures, of which there are far fewer.
    pub signature: usize,
}

#[derive(Default)]
pub struct Instructions<'a> {
    /// Those that every LLVM target has, in source order. Then pseudo-instructions by name, and then
    /// the rest by name, which gives these the numbers that LLVM does.
    pub all: Vec<Instruction<'a>>,
    pub signatures: Vec<Signature<'a>>,
    pub options: Options,
}

/// What an LLVM back end's `Target` says of all its instructions.
#[derive(Default)]
pub struct Options {
    /// Whether one with unset flags and no pattern is taken to have side effects, or is an error.
    pub may_guess_flags: bool,
    /// Without this, each has demands on its registers that their classes do not show.
    pub allows_register_renaming: bool,
}

impl Options {
    fn read(records: &Records, schema: Schema) -> Result<Self, Error> {
        match defs_in_source_order(records, "Target")[..] {
            [only] if schema.is_llvm() => {
                let instruction_set: Record = only.get("InstructionSet")?;
                Ok(Options {
                    may_guess_flags: instruction_set.get("guessInstructionProperties")?,
                    allows_register_renaming: only.get::<i64>("AllowRegisterRenaming")? != 0,
                })
            }
            [first, second, ..] if schema.is_llvm() => Err(second
                .error("a description can have only one `Target`")
                .with_note_at("the other is here", first.location())),
            _ => Ok(Options { may_guess_flags: true, allows_register_renaming: true }),
        }
    }
}

impl<'a> Instructions<'a> {
    pub fn read(records: &'a Records, schema: Schema) -> Result<Self, Error> {
        let specializations = specializations(records)?;
        let mut defs = Vec::new();
        for def in defs_in_source_order(records, "Instruction") {
            if !def.is_subclass_of(SPECIALIZATION) {
                defs.push((OpcodeGroup::of(def)?, def));
            }
        }
        defs.order_by_key(|&(group, def)| (group, def.name()));

        let (mut instructions, mut known) = (Instructions::default(), FxHashMap::default());
        instructions.options = Options::read(records, schema)?;
        for (_, def) in defs {
            let described_by = specializations.get(&def).copied().unwrap_or(def);
            let key = SIGNATURE_FIELDS.map(|name| described_by.field(name).map(Field::value));
            let signature = match known.entry(key) {
                Entry::Occupied(entry) => *entry.get(),
                Entry::Vacant(entry) => {
                    instructions.signatures.push(Signature::read(described_by, schema)?);
                    *entry.insert(instructions.signatures.len() - 1)
                }
            };
            instructions.all.push(Instruction { def, described_by, signature });
        }
        Ok(instructions)
    }

    pub fn signature(&self, instruction: usize) -> &Signature<'a> {
        &self.signatures[self.all[instruction].signature]
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum OpcodeGroup {
    /// With its place in the source.
    Standard(usize),
    Pseudo,
    Real,
}

impl OpcodeGroup {
    fn of(def: Record<'_>) -> Result<Self, Error> {
        Ok(if optional(def, "Namespace")? == Some(release::STANDARD_NAMESPACE) {
            OpcodeGroup::Standard(def.sequence())
        } else if is_set(def, "isPseudo")? {
            OpcodeGroup::Pseudo
        } else {
            OpcodeGroup::Real
        })
    }
}

/// For each standard instruction that the target restates, the def that does so.
fn specializations(records: &Records) -> Result<FxHashMap<Record<'_>, Record<'_>>, Error> {
    let mut found = FxHashMap::default();
    for def in defs_if_any(records, SPECIALIZATION) {
        let standard: Record = def.get("Instruction")?;
        if let Some(other) = found.insert(standard, def) {
            let error = def.error(format!("`{}` is specialized twice", standard.name()));
            return Err(error.with_note_at("the other is here", other.location()));
        }
    }
    Ok(found)
}
