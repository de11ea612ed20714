//! A plain scan of a description's patterns, and DAGs to try it on.
//!
//! It shares nothing with a generated selector: it reads the text of `--print-patterns`, and the records.

pub mod graph;
pub mod listing;
pub mod plain;
pub mod samples;
pub mod trials;
