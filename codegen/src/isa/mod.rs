//! An instruction set as plain data: its registers, instructions, operands, syntax, encodings and
//! predicates. It is read from LLVM's target classes by their own names, in LLVM's files and in the prelude alike.
//!
//! Fields that only some have are optional, and [`Schema`] checks that no other is absent. Nothing
//! here compiles a pattern or writes Rust.

mod assembly;
mod code;
mod instructions;
mod intrinsics;
mod labels;
#[cfg(feature = "assembler")]
mod layout;
mod modes;
mod registers;
pub(crate) mod release;
mod schema;
mod sets;
mod signature;
mod subtargets;
mod type_set;
mod value_types;

use tdgen_dsl::{Error, Records};
pub(crate) use tdgen_tables::fields::{
    defs_if_any, defs_in_source_order, is_set, list_if_any, names_in, optional, prelude_class,
};
pub(crate) use tdgen_tables::intrinsic_names::NamedIntrinsic;

use crate::blame::{misuse, misuse_of};
pub(crate) use assembly::{AsmPiece, asm_pieces, asm_pieces_with};
pub(crate) use code::Code;
pub(crate) use instructions::{Instructions, Options};
pub(crate) use intrinsics::intrinsics_in_order;
pub(crate) use labels::labels;
#[cfg(feature = "assembler")]
pub(crate) use layout::{Layout, Source, numbers_bits_from_the_top};
pub(crate) use modes::{ByMode, Mode, Modes};
#[cfg(feature = "compiler")]
pub(crate) use registers::RegisterSets;
pub(crate) use registers::Registers;
pub(crate) use schema::Schema;
pub(crate) use signature::{Operand, Signature};
#[cfg(feature = "assembler")]
pub(crate) use subtargets::assembler_condition;
pub(crate) use subtargets::{FeatureCondition, Predicates, with_implied};
pub(crate) use type_set::{TypeSet, Vt};
pub(crate) use value_types::ValueTypes;

const PRELUDE_FILE: &str = "tdgen/Target.td";

pub(crate) struct Isa<'a> {
    pub records: &'a Records,
    pub schema: Schema,
    pub modes: Modes<'a>,
    pub types: ValueTypes<'a>,
    pub registers: Registers<'a>,
    pub instructions: Instructions<'a>,
    pub predicates: Predicates<'a>,
}

impl<'a> Isa<'a> {
    pub fn read(records: &'a Records) -> Result<Self, Error> {
        let mut isa = Isa::without_instructions(records)?;
        isa.instructions = Instructions::read(records, isa.schema)?;
        Ok(isa)
    }

    pub fn without_instructions(records: &'a Records) -> Result<Self, Error> {
        prelude_class(records, "RegisterClass", PRELUDE_FILE)?;
        let schema = Schema::detect(records)?;
        let modes = Modes::read(records)?;
        let types = ValueTypes::read(records, schema, &modes)?;
        Ok(Isa {
            records,
            schema,
            registers: Registers::read(records, &modes, &types)?,
            types,
            modes,
            instructions: Instructions::default(),
            predicates: Predicates::read(records)?,
        })
    }
}
