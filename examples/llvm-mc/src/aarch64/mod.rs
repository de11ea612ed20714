//! AArch64, with NEON, SVE and SME. The Rust in `meanings/aarch64/` calls the modules here.

mod aliases;
mod masks;
mod operands;

use aliases::*;
use masks::*;
use operands::*;

include!(concat!(env!("OUT_DIR"), "/aarch64.rs"));
