//! A machine as plain data, read from TableGen records. Nothing here writes Rust.
//!
//! Depend on `tdgen`, which re-exports what is for users. This is a crate of its own so that Cargo
//! can compile it beside the tables and the emitters.

// The hidden modules are read with `--document-private-items`.
#![allow(rustdoc::private_intra_doc_links)]

mod lint;

// The emitters of `tdgen` read these. They may change in any release.
#[doc(hidden)]
pub mod isa;
#[cfg(feature = "assembler")]
#[doc(hidden)]
pub mod mc;
#[doc(hidden)]
pub mod patterns;

pub use lint::Lint;
pub use patterns::Patterns;
use tdgen_dsl::parallel;
use tdgen_reading::{blame, interner, numbered};
