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
pub mod release;
mod schema;
mod sets;
mod signature;
mod subtargets;
mod type_set;
mod value_types;

use tdgen_dsl::{Error, Records};
pub use tdgen_reading::fields::{
    defs_if_any, defs_in_source_order, is_set, list_if_any, names_in, optional, prelude_class,
};
pub use tdgen_reading::intrinsic_names::NamedIntrinsic;

use crate::blame::{misuse, misuse_of};
pub use assembly::{AsmPiece, asm_pieces, asm_pieces_with};
pub use code::Code;
pub use instructions::{Instructions, Options};
pub use intrinsics::intrinsics_in_order;
pub use labels::labels;
#[cfg(feature = "assembler")]
pub use layout::{Layout, Source, numbers_bits_from_the_top};
pub use modes::{ByMode, Mode, Modes};
#[cfg(feature = "compiler")]
pub use registers::RegisterSets;
pub use registers::Registers;
pub use schema::Schema;
pub use signature::{Operand, Signature};
#[cfg(feature = "assembler")]
pub(crate) use subtargets::assembler_condition;
pub use subtargets::{FeatureCondition, Predicates, with_implied};
pub(crate) use type_set::{TypeSet, Vt};
pub use value_types::ValueTypes;

const PRELUDE_FILE: &str = "tdgen/Target.td";

pub struct Isa<'a> {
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
