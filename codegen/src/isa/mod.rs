//! An instruction set as plain data: its registers, instructions, operands, syntax and predicates.
//! It is read from LLVM's target classes by their own names, in LLVM's files and in the prelude alike.
//!
//! Fields that only some have are optional, and [`Schema`] checks that no other is absent. Nothing
//! here compiles a pattern or writes Rust.

mod assembly;
mod code;
mod instructions;
mod intrinsics;
mod labels;
mod modes;
mod registers;
pub(crate) mod release;
mod schema;
mod sets;
mod signature;
mod subtargets;
mod type_set;
mod value_types;

use tdgen_dsl::{Error, Field, FromValue, Record, Records};

use crate::blame::{misuse, misuse_of};
pub(crate) use assembly::{AsmPiece, asm_pieces};
pub(crate) use code::Code;
pub(crate) use instructions::{Instructions, Options};
pub(crate) use intrinsics::{NamedIntrinsic, intrinsic_sort_key, intrinsics_in_order};
pub(crate) use labels::labels;
pub(crate) use modes::{ByMode, Mode, Modes};
pub(crate) use registers::Registers;
pub(crate) use schema::Schema;
pub(crate) use signature::{Operand, Signature};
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

/// The class that an emitter reads, or an error that says where to get it.
pub(crate) fn prelude_class<'a>(
    records: &'a Records,
    class: &str,
    file: &str,
) -> Result<Record<'a>, Error> {
    records
        .require_class(class)
        .map_err(|error| error.with_help(format!("add `include \"{file}\"`")))
}

/// The defs, by name, of a class that a description need not have.
pub(crate) fn defs_if_any<'a>(records: &'a Records, class: &str) -> Vec<Record<'a>> {
    records.class(class).map(Record::derived_defs).unwrap_or_default()
}

pub(crate) fn defs_in_source_order<'a>(records: &'a Records, class: &str) -> Vec<Record<'a>> {
    records.class(class).map(Record::derived_defs_in_source_order).unwrap_or_default()
}

/// A field that `def` may lack or leave unset.
pub(crate) fn optional<'a, T: FromValue<'a>>(
    def: Record<'a>,
    field: &str,
) -> Result<Option<T>, Error> {
    def.field(field).map_or(Ok(None), Field::get)
}

/// A list that `def` may lack or leave unset.
pub(crate) fn list_if_any<'a, T: FromValue<'a>>(
    def: Record<'a>,
    field: &str,
) -> Result<Vec<T>, Error> {
    Ok(optional(def, field)?.unwrap_or_default())
}

/// The names of the defs in a list.
pub(crate) fn names_in<'a>(def: Record<'a>, field: &str) -> Result<Vec<&'a str>, Error> {
    Ok(def.get::<Vec<Record>>(field)?.into_iter().map(Record::name).collect())
}

pub(crate) fn is_set(def: Record<'_>, field: &str) -> Result<bool, Error> {
    Ok(optional(def, field)?.unwrap_or(false))
}
