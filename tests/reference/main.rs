//! Compares tdgen with `llvm-tblgen-22`, on `defs/` and on the `.td` files that Debian's
//! `llvm-22-dev` and `libmlir-22-dev` install. Each check fails if those are missing.

mod assembly;
mod dumps;
mod intrinsics;
mod kernels;
mod machines;
mod programs;
mod source_tree;
mod source_tree_machine_code;
mod tables;

use std::path::{Path, PathBuf};

const REFERENCE: &str = "llvm-tblgen-22";
const INSTALLED: &str = "/usr/lib/llvm-22/include";

fn in_project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}
