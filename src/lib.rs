//! A small compiler from LLVM IR to PTX and AMDGPU assembly, driven by the tables that tdgen makes
//! from `defs/`.
//!
//! ```
//! use tdgen_backend::{Compiler, Module, Options};
//!
//! let text = "define half @f(half %a, half %b) { %sum = fadd half %a, %b  ret half %sum }";
//! let compiler = Compiler::new(&Options::new("nvptx64", "sm_80"))?;
//! let assembly = compiler.compile(&Module::read("f.ll", text)?)?;
//! assert!(assembly.contains("add.rn.f16 %rs3, %rs1, %rs2;"));
//! # Ok::<(), tdgen_backend::Error>(())
//! ```

mod amdgpu;
mod attributes;
mod common;
mod compiler;
mod dag;
mod denormals;
mod error;
mod flags;
mod float;
mod ir;
mod lower;
pub mod nvptx;
#[cfg(test)]
mod properties;
mod rewrite;
mod select;
mod target;
mod text;
mod trace;
mod types;

pub use compiler::{Compiler, Options};
pub use error::Error;
pub use ir::Module;
pub use trace::Stage;

/// Runs the examples in the manual as tests.
#[cfg(doctest)]
#[doc = include_str!("../docs/backend.md")]
#[doc = include_str!("../docs/build-scripts.md")]
#[doc = include_str!("../docs/custom-backends.md")]
#[doc = include_str!("../docs/stability.md")]
struct Manual;
