//! Which classes a description is written against: the prelude's, or those of a release of LLVM.
//!
//! Headers do not state their release, so it is told from the fields that came and went. Every
//! field that the release should have is then checked once. So where a reader finds a field absent,
//! that is because the release has no such thing, and never because it was renamed.

use tdgen_dsl::{Error, Record, Records};

use super::release::INSTRUCTION_FLAGS;

/// Each of LLVM's stands for the releases from its number up to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Schema {
    Prelude,
    Llvm17,
    Llvm19,
    Llvm20,
    Llvm22,
}

/// Fields that LLVM's classes have from some release on, and that the prelude's may lack.
struct Fields {
    since: Schema,
    class: &'static str,
    names: &'static [&'static str],
}

const EXPECTED: &[Fields] = &[
    Fields {
        since: Schema::Llvm17,
        class: "ValueType",
        names: &["LLVMName", "isInteger", "isFP", "isVector", "isScalable", "isOverloaded"],
    },
    Fields { since: Schema::Llvm17, class: "Instruction", names: &INSTRUCTION_FLAGS },
    Fields {
        since: Schema::Llvm17,
        class: "Instruction",
        names: &["Namespace", "Pattern", "Constraints", "Size", "CodeSize", "Uses", "Defs"],
    },
    Fields { since: Schema::Llvm17, class: "Target", names: &["AllowRegisterRenaming"] },
    Fields { since: Schema::Llvm17, class: "InstrInfo", names: &["guessInstructionProperties"] },
    Fields { since: Schema::Llvm17, class: "Operand", names: &["MIOperandInfo", "PrintMethod"] },
    Fields { since: Schema::Llvm17, class: "HwMode", names: &["Predicates"] },
    Fields { since: Schema::Llvm17, class: "Predicate", names: &["CondString"] },
    Fields {
        since: Schema::Llvm17,
        class: "PatFrags",
        names: &[
            "AddressSpaces",
            "HasNoUse",
            "ImmediateCode",
            "IsAnyExtLoad",
            "IsAtomic",
            "IsAtomicOrderingAcquire",
            "IsAtomicOrderingAcquireOrStronger",
            "IsAtomicOrderingAcquireRelease",
            "IsAtomicOrderingMonotonic",
            "IsAtomicOrderingRelease",
            "IsAtomicOrderingReleaseOrStronger",
            "IsAtomicOrderingSequentiallyConsistent",
            "IsLoad",
            "IsNonExtLoad",
            "IsSignExtLoad",
            "IsStore",
            "IsTruncStore",
            "IsUnindexed",
            "IsZeroExtLoad",
            "MemoryVT",
            "MinAlignment",
            "PredicateCode",
            "PredicateCodeUsesOperands",
            "ScalarMemoryVT",
        ],
    },
    Fields { since: Schema::Llvm19, class: "PatFrags", names: &["HasOneUse"] },
    Fields { since: Schema::Llvm20, class: "ComplexPattern", names: &["WantsRoot", "WantsParent"] },
];

impl Schema {
    /// # Errors
    ///
    /// If the records have LLVM's classes, but not those of a release that can be read.
    pub fn detect(records: &Records) -> Result<Schema, Error> {
        let Some(value_type) = records.class("ValueType") else { return Ok(Schema::Prelude) };
        let has = |field| value_type.field(field).is_some();
        if !has("Namespace") {
            return Ok(Schema::Prelude);
        }
        let schema = if !has("isOverloaded") {
            return Err(unreadable(value_type, "these headers are too old: LLVM 16 or earlier"));
        } else if !has("isNormalValueType") {
            Schema::Llvm17
        } else if !has("isRISCVVecTuple") {
            Schema::Llvm19
        } else if has("Value") {
            Schema::Llvm20
        } else {
            Schema::Llvm22
        };
        schema.check_fields(records)?;
        Ok(schema)
    }

    pub fn is_llvm(self) -> bool {
        self != Schema::Prelude
    }

    fn check_fields(self, records: &Records) -> Result<(), Error> {
        for expected in EXPECTED.iter().filter(|fields| fields.since <= self) {
            let Some(class) = records.class(expected.class) else { continue };
            if let Some(name) = expected.names.iter().find(|name| class.field(name).is_none()) {
                let reason = format!(
                    "these headers are of an unknown release: `{}` has no `{name}`",
                    expected.class
                );
                return Err(unreadable(class, &reason));
            }
        }
        Ok(())
    }
}

fn unreadable(class: Record<'_>, reason: &str) -> Error {
    class.error(reason).with_help("tdgen generates code from the headers of LLVM 17 to 22")
}
