//! The TableGen language, as `llvm-tblgen` 22 implements it, with no LLVM needed.
//!
//! A [`Loader`] expands `.td` text into [`Records`], which a backend then reads. Nothing here
//! prints, exits or keeps global state, and finished records can be shared between threads.
//!
//! ```
//! use tdgen_dsl::{Loader, Record};
//!
//! let records = Loader::new().load_str(
//!     "toy.td",
//!     r#"
//!     class Inst<string mnemonic, bits<4> opcode> {
//!       string Mnemonic = mnemonic;
//!       bits<4> Opcode = opcode;
//!       Inst Inverse = ?;
//!     }
//!     multiclass Alu<string mnemonic, int opcode> {
//!       def rr : Inst<mnemonic, opcode>;
//!       def ri : Inst<mnemonic # "i", !add(opcode, 8)>;
//!     }
//!     defm ADD : Alu<"add", 1>;
//!     "#,
//! )?;
//!
//! let mut rows = Vec::new();
//! for inst in records.derived_from("Inst")? {
//!     let opcode: u8 = inst.get("Opcode")?;
//!     if inst.get::<Option<Record>>("Inverse")? == Some(inst) {
//!         return Err(inst.error("an instruction cannot be its own inverse"));
//!     }
//!     rows.push((inst.name(), inst.get::<&str>("Mnemonic")?, opcode));
//! }
//! assert_eq!(rows, [("ADDri", "addi", 9), ("ADDrr", "add", 1)]);
//! # Ok::<(), tdgen_dsl::Error>(())
//! ```
//!
//! To generate Rust from a build script, use the `tdgen` crate, which re-exports this one.

#[doc(hidden)]
pub mod collecting;
mod diagnostic;
mod dump;
mod eval;
mod explain;
#[cfg(fuzzing)]
pub mod fuzzing;
mod hash_index;
mod inspection;
mod limits;
mod loader;
mod memory;
pub mod parallel;
mod records;
#[cfg(feature = "session")]
#[doc(hidden)]
pub mod session;
#[doc(hidden)]
pub mod sorting;
mod source;
mod stable;
mod store;
mod syntax;

pub use diagnostic::{Diagnostic, Error, ErrorKind, Location, Severity, closest_name};
pub use dump::Dump;
#[cfg(feature = "dependencies")]
#[doc(hidden)]
pub use eval::dependencies;
pub use explain::Explanation;
pub use limits::Limits;
pub use loader::Loader;
#[doc(hidden)]
pub use memory::with_stack;
pub use records::{
    Bit, Bits, ClassExpression, Dag, DagArg, Field, FromValue, List, Origin, OriginKind, Record,
    Records, Type, TypeKind, Value, ValueKind,
};
pub use stable::{NumberedDefs, Stable};
#[cfg(feature = "lossless")]
pub use syntax::lossless;
