//! IR that several of the backend's test programs compile.

pub mod cases;
pub mod programs;
