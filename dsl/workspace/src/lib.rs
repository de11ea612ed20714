//! Finds the *roots* of a TableGen project, which are the files to expand, with the include folders of
//! each and the files that it reaches.
//!
//! ```
//! use std::path::Path;
//! use tdgen_workspace::{Folder, Settings, Workspace};
//!
//! let top = tempfile::tempdir()?;
//! std::fs::create_dir_all(top.path().join("include/base"))?;
//! std::fs::write(top.path().join("include/base/Inst.td"), "class Inst;")?;
//! std::fs::write(top.path().join("toy.td"), r#"include "base/Inst.td" def ADD : Inst;"#)?;
//!
//! let files = Folder::new(top.path())?;
//! let workspace = Workspace::discover(&files, &Settings::read(&files)?)?;
//! let root = workspace.roots_of(Path::new("include/base/Inst.td"))[0];
//! assert_eq!(root.path, Path::new("toy.td"));
//! assert_eq!(root.include_dirs, [Path::new("include")]);
//! # Ok::<(), tdgen_dsl::Error>(())
//! ```
//!
//! Every path is relative to the project's top folder, or absolute if it lies outside. Nothing is
//! expanded, and an `include` counts on both sides of an `#ifdef`. This crate knows nothing of git: a
//! revision or an editor's buffers are given as [`Files`].

mod compile_commands;
mod files;
mod includes;
mod installed;
mod settings;
mod workspace;

pub use files::{Files, Folder, Listing};
pub use includes::Root;
pub use settings::{ListedRoot, Settings};
pub use workspace::Workspace;
