//! The tests of the language, in one binary since each one more is slow to build and link.

mod cases;
mod common;
mod differential;
mod grammar;
mod late_operands;
mod limits;
mod loading;
mod lossless;
mod places;
mod records;
#[cfg(target_os = "linux")]
mod small_stack;
