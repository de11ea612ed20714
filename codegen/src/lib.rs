//! Compiles TableGen into Rust tables from a build script, with no LLVM needed.
//!
//! ```no_run
//! // build.rs
//! fn main() -> Result<(), tdgen::Error> {
//!     tdgen::Build::new("toy.td").records("Inst").generate("toy.rs")
//! }
//! ```
//!
//! The crate then says `include!(concat!(env!("OUT_DIR"), "/toy.rs"));`.
//!
//! [`Build`] is the entry point for build scripts. Below it, [`loader`] expands text into
//! [`dsl::Records`] and a [`Generator`] turns those into Rust; neither knows of Cargo.

mod build_script;
mod emit;
mod generator;
mod rust_code;

pub use build_script::Build;
pub use emit::Emitter;
pub use generator::Generator;
pub use tdgen_dsl as dsl;
pub use tdgen_dsl::Error;
#[cfg(feature = "assembler")]
use tdgen_machine::mc;
#[cfg(feature = "cli")]
pub use tdgen_machine::mc::inspect::{decode, draw_encoding};
#[cfg(feature = "cli")]
pub use tdgen_machine::mc::unwritten::list_hooks;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use tdgen_machine::patterns::compare;
pub use tdgen_machine::{Lint, Patterns};
use tdgen_machine::{isa, patterns};
use tdgen_reading::{blame, interner};
pub use tdgen_tables::{lint_tables, loader, output_file};
use tdgen_tables::{naming, rust, tables};
