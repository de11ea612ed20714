//! Has Cargo rerun a build script when a file appears.
//!
//! Told to watch a path that does not exist, Cargo reruns the script on every build. Nor can it watch
//! the folder, which may be the package's own and hold `target/`. But in a watched folder it follows
//! symbolic links and passes over those that dangle. So it is given a folder of links to the paths.

use std::hash::BuildHasher;
use std::io;
use std::path::{Path, PathBuf};

use rustc_hash::FxBuildHasher;
use tdgen_dsl::collecting::Collect;
use tdgen_dsl::sorting::Order;

/// What Cargo must watch to notice a new or changed file at one of `paths`.
pub(super) fn stand_ins(paths: &[PathBuf], out_dir: &Path) -> Vec<PathBuf> {
    let mut watched = paths.iter().filter(|path| path.is_file()).cloned().collect_vec();
    let absent = paths.iter().filter(|path| !path.exists());
    let absent = absent.filter_map(|path| std::path::absolute(path).ok()).collect_vec();
    if absent.is_empty() {
        return watched;
    }
    // One script may run several builds.
    let folder = out_dir.join(format!(".tdgen-watch-{:016x}", FxBuildHasher.hash_one(&absent)));
    match fill_with_links(&folder, &absent) {
        Ok(()) => watched.push(folder),
        Err(_) => watched.extend(nearest_folders(&absent, out_dir)),
    }
    watched
}

#[cfg(unix)]
fn fill_with_links(folder: &Path, targets: &[PathBuf]) -> io::Result<()> {
    use std::fs;
    use std::time::UNIX_EPOCH;
    // Cargo takes the later of a link's time and its target's. With new links, it so also notices an
    // old file that is moved into place.
    if folder.exists() {
        fs::remove_dir_all(folder)?;
    }
    fs::create_dir(folder)?;
    for (index, target) in targets.iter().enumerate() {
        std::os::unix::fs::symlink(target, folder.join(index.to_string()))?;
    }
    // The folder itself must not count as changed since the script started.
    fs::File::open(folder)?.set_modified(UNIX_EPOCH)
}

#[cfg(not(unix))]
fn fill_with_links(_: &Path, _: &[PathBuf]) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}

/// Without links, the folders that the files would appear in, but for any that each build changes.
fn nearest_folders(absent: &[PathBuf], out_dir: &Path) -> Vec<PathBuf> {
    let nearest = absent.iter().filter_map(|path| path.ancestors().find(|it| it.is_dir()));
    let mut folders =
        nearest.filter(|folder| !out_dir.starts_with(folder)).map(Path::to_owned).collect_vec();
    folders.order();
    folders.dedup();
    folders
}
