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
mod isa;
mod lint;
#[cfg(feature = "assembler")]
mod mc;
mod patterns;
mod rust_code;

pub use build_script::Build;
pub use emit::Emitter;
pub use generator::Generator;
pub use lint::Lint;
#[cfg(feature = "cli")]
pub use mc::inspect::{decode, draw_encoding};
#[cfg(feature = "cli")]
pub use mc::unwritten::list_hooks;
pub use patterns::Patterns;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use patterns::compare;
pub use tdgen_dsl as dsl;
pub use tdgen_dsl::Error;
use tdgen_dsl::parallel;
use tdgen_tables::{blame, interner, naming, rust, tables};
pub use tdgen_tables::{lint_tables, loader, output_file};
