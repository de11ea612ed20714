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

mod blame;
mod build_script;
mod emit;
mod generator;
mod interner;
mod isa;
mod naming;
pub mod output_file;
mod patterns;
mod prelude;
mod rust;
mod rust_code;
mod tables;

pub use build_script::Build;
pub use emit::Emitter;
pub use generator::Generator;
pub use patterns::Patterns;
pub use prelude::loader;
pub use tdgen_dsl as dsl;
pub use tdgen_dsl::Error;
use tdgen_dsl::parallel;
