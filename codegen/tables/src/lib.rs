//! Compiles TableGen into Rust enums and lookup tables from a build script, with no LLVM needed.
//!
//! ```no_run
//! // build.rs
//! fn main() -> Result<(), tdgen_tables::Error> {
//!     tdgen_tables::Build::new("toy.td").records("Inst").generate("toy.rs")
//! }
//! ```
//!
//! This is the part of the crate `tdgen` that knows no machines, and it builds sooner. For
//! registers, instructions, selectors and assemblers, depend on `tdgen`, whose `Build` has every call
//! that this one has.

mod build_script;
mod lint;
pub mod output_file;

// `tdgen` writes the tables of a machine with these. They may change in any release.
#[doc(hidden)]
pub mod emit;
#[doc(hidden)]
pub mod naming;
#[doc(hidden)]
pub mod options;
#[doc(hidden)]
pub mod rust;
#[doc(hidden)]
pub mod tables;

pub use build_script::Build;
#[doc(hidden)]
pub use lint::TableWarnings;
pub use lint::lint_tables;
pub use tdgen_dsl as dsl;
pub use tdgen_dsl::Error;
use tdgen_reading::{blame, fields, interner, intrinsic_names};

/// A [`Loader`](dsl::Loader) that finds the prelude, such as `include "tdgen/Intrinsics.td"`, when no
/// folder has a file of that name.
pub fn loader() -> dsl::Loader {
    let files = tdgen_prelude::FILES.iter();
    files.fold(dsl::Loader::new(), |loader, &(name, text)| loader.embed(name, text))
}
