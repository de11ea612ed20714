//! Where a project's files come from.

use std::collections::VecDeque;
use std::io;
use std::path::{Path, PathBuf};

/// One version of a project's files.
pub trait Files {
    /// The project's top folder: absolute, and with no link in it.
    fn top(&self) -> &Path;

    /// The `.td` files.
    ///
    /// # Errors
    ///
    /// If they cannot be listed.
    fn list(&self) -> io::Result<Listing>;

    /// The file that `path` leads to, with no link and no `..` in it. `None` if there is none.
    fn resolve(&self, path: &Path) -> Option<PathBuf>;

    /// The bytes of a file.
    ///
    /// # Errors
    ///
    /// If it cannot be read.
    fn read(&self, path: &Path) -> io::Result<Vec<u8>>;
}

/// The `.td` files under a top folder.
#[derive(Clone, Debug, Default)]
pub struct Listing {
    /// The project's own. Only these are taken for roots.
    pub own: Vec<PathBuf>,
    /// Those of other projects that it holds, such as submodules.
    pub vendored: Vec<PathBuf>,
}

/// The files on disk under a folder, but for hidden folders and those that Cargo or CMake builds in.
#[derive(Clone, Debug)]
pub struct Folder {
    top: PathBuf,
}

impl Folder {
    /// # Errors
    ///
    /// If there is no such folder.
    pub fn new(top: &Path) -> io::Result<Folder> {
        Ok(Folder { top: Path::new(".").join(top).canonicalize()? })
    }
}

impl Files for Folder {
    fn top(&self) -> &Path {
        &self.top
    }

    /// The nearest folders come first, and the search ends after 400,000 entries.
    fn list(&self) -> io::Result<Listing> {
        const MOST_ENTRIES: usize = 400_000;
        let (mut listing, mut seen) = (Listing::default(), 0);
        let mut folders = VecDeque::from([PathBuf::new()]);
        while let Some(folder) = folders.pop_front().filter(|_| seen < MOST_ENTRIES) {
            // A folder that cannot be read holds nothing that could be included.
            for entry in self.top.join(&folder).read_dir().into_iter().flatten().flatten() {
                seen += 1;
                let path = folder.join(entry.file_name());
                if entry.file_type()?.is_dir() {
                    folders.extend(is_searched(&entry.path()).then_some(path));
                } else if path.extension().is_some_and(|end| end == "td") {
                    listing.own.push(path);
                }
            }
        }
        Ok(listing)
    }

    fn resolve(&self, path: &Path) -> Option<PathBuf> {
        let real = self.top.join(path).canonicalize().ok().filter(|real| real.is_file())?;
        Some(real.strip_prefix(&self.top).unwrap_or(&real).to_owned())
    }

    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        std::fs::read(self.top.join(path))
    }
}

fn is_searched(folder: &Path) -> bool {
    let is_hidden =
        folder.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
    !is_hidden && !["CACHEDIR.TAG", "CMakeCache.txt"].iter().any(|mark| folder.join(mark).exists())
}
