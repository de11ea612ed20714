//! IR that several of the backend's test programs compile, and an interpreter for PTX.

pub mod cases;
pub mod flow;
pub mod programs;
pub mod ptx;
