//! The tables that tdgen makes from `defs/`.
//!
//! ```
//! use tdgen_backend::nvptx::{self, Intrinsic, IntrinsicType, MathOp, ValueType};
//!
//! let load = Intrinsic::from_name("llvm.nvvm.suld.2d.v2i32.clamp").unwrap();
//! assert_eq!(load.results(), [IntrinsicType::Value(ValueType::I32); 2]);
//!
//! let call = nvptx::libdevice_call(MathOp::Sin, ValueType::F32, true).unwrap();
//! assert_eq!(call.callee, "__nv_fast_sinf");
//! ```

mod error;
mod flags;
mod float;
mod ir;
mod types;

pub use error::Error;
pub use ir::Module;

/// NVIDIA's PTX: the surface intrinsics, and the libdevice function for each math operation.
pub mod nvptx {
    include!(concat!(env!("OUT_DIR"), "/nvptx.rs"));
}

/// Runs the examples in the manual as tests.
#[cfg(doctest)]
#[doc = include_str!("../docs/build-scripts.md")]
#[doc = include_str!("../docs/custom-backends.md")]
struct Manual;
