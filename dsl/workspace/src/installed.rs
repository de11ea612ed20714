//! Where the `.td` headers of an installed LLVM or MLIR may be.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};

/// The likeliest first. They need not exist.
pub(crate) fn include_dirs() -> Vec<PathBuf> {
    let variable =
        |name| std::env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from);
    let mut folders = Vec::new();
    // CMake's variables name `PREFIX/lib/cmake/mlir`.
    for package in ["MLIR_DIR", "LLVM_DIR"].into_iter().filter_map(variable) {
        folders.extend(package.ancestors().nth(3).map(|prefix| prefix.join("include")));
    }
    folders.extend(variable("CONDA_PREFIX").map(|prefix| prefix.join("include")));

    // Debian keeps each release apart.
    let releases = Path::new("/usr/lib").read_dir().into_iter().flatten().flatten();
    let number = |name: &str| name.strip_prefix("llvm-")?.parse::<u32>().ok();
    let mut releases: Vec<_> = releases
        .filter_map(|entry| Some((Reverse(number(entry.file_name().to_str()?)?), entry.path())))
        .collect();
    releases.sort();
    folders.extend(releases.into_iter().map(|(_, prefix)| prefix.join("include")));
    for prefix in ["/opt/homebrew/opt/llvm", "/usr/local/opt/llvm", "/usr/local", "/usr"] {
        folders.push(Path::new(prefix).join("include"));
    }
    folders
}
