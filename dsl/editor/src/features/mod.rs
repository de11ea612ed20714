//! The answers to requests, a file for each. `scope`, `statements` and `subject` find out what the
//! cursor is at, for the others.

pub mod actions;
pub mod completion;
pub mod formatting;
pub mod highlighting;
pub mod hover;
pub mod navigation;
pub mod outline;
pub mod rename;
mod scope;
pub mod signatures;
mod statements;
mod subject;
