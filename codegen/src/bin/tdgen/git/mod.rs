//! Reads files as a git revision has them, or the work tree. It never writes to either.

mod filters;
mod process;
mod repository;
mod version;

pub(crate) use repository::Repository;
pub(crate) use version::Version;
