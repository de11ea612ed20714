//! Writes a file whole or not at all, as [`Build`](crate::Build) and the `tdgen` command do.
//!
//! ```
//! use tdgen_tables::output_file::{self, Replace};
//!
//! let records = tdgen_tables::loader().load_str("a.td", "def A;")?;
//! # let folder = tempfile::tempdir()?;
//! # let path = folder.path().join("records.txt");
//! output_file::check_not_an_input(&path, records.files())?;
//! output_file::write(&path, Replace::IfChanged, |out| records.write_text(out))
//!     .map_err(|error| output_file::failure(&path, error))?;
//! assert!(std::fs::read_to_string(&path)?.contains("def A"));
//! # Ok::<(), tdgen_tables::Error>(())
//! ```

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};

use tdgen_dsl::{Error, ErrorKind};

/// When a file that exists is replaced.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Replace {
    /// Even if its bytes stay the same.
    Always,
    /// A file that would not change keeps its time, so nothing that depends on it is rebuilt.
    IfChanged,
}

/// The error to show when writing `path` has failed. One that is about the records, not the file,
/// stays as it is.
pub fn failure(path: &Path, error: io::Error) -> Error {
    error.downcast().unwrap_or_else(|error| {
        Error::new(ErrorKind::Io, format!("cannot write `{}`: {error}", path.display()))
    })
}

/// Checks that writing `output` would destroy none of the `inputs`.
///
/// # Errors
///
/// [`ErrorKind::Invalid`] if it is one of them, under whatever name.
pub fn check_not_an_input<'a>(
    output: &Path,
    inputs: impl IntoIterator<Item = &'a PathBuf>,
) -> Result<(), Error> {
    let Some(identity) = identity_of(output) else { return Ok(()) };
    let Some(input) =
        inputs.into_iter().find(|input| identity_of(input).as_ref() == Some(&identity))
    else {
        return Ok(());
    };
    let message =
        format!("cannot write `{}`: it is the input `{}`", output.display(), input.display());
    Err(Error::new(ErrorKind::Invalid, message))
}

/// What all the names of a regular file have in common. A terminal can be both read and written.
fn identity_of(path: &Path) -> Option<impl PartialEq + use<>> {
    let metadata = fs::metadata(path).ok()?;
    if !metadata.is_file() {
        return None;
    }
    #[cfg(unix)]
    {
        use std::os::unix::fs::MetadataExt;
        Some((metadata.dev(), metadata.ino()))
    }
    #[cfg(not(unix))]
    path.canonicalize().ok()
}

/// Lets `fill` write a new file beside `path`, which then takes its place. Symbolic links are
/// followed, and a device or a pipe is written through.
///
/// # Errors
///
/// If `fill` fails, or the file cannot be written. The old file is then as it was.
pub fn write(
    path: &Path,
    replace: Replace,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let old = match fs::metadata(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => None,
        found => Some(found?),
    };
    // A device or a pipe, such as /dev/null, must not be replaced by a file.
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return fill(&mut File::create(path)?);
    }
    let path = &chain_of_links(path).last().unwrap_or_default();
    let (draft_path, mut draft) = create_beside(path)?;
    let filled = fill(&mut draft);
    drop(draft);
    let replaced = filled.and_then(|()| {
        if let Some(old) = old {
            if replace == Replace::IfChanged && same_bytes(path, &draft_path).unwrap_or(false) {
                return Ok(false);
            }
            if old.permissions().readonly() {
                return Err(io::ErrorKind::PermissionDenied.into());
            }
            fs::set_permissions(&draft_path, old.permissions())?;
        }
        fs::rename(&draft_path, path).map(|()| true)
    });
    if !matches!(replaced, Ok(true)) {
        // A stray draft is not worth hiding the real outcome for.
        let _ = fs::remove_file(&draft_path);
    }
    replaced.map(drop)
}

/// `path`, and each path that symbolic links lead on to. The last need not exist yet.
pub fn chain_of_links(path: &Path) -> impl Iterator<Item = PathBuf> {
    const MOST_LINKS: usize = 64;
    let target = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
    std::iter::successors(Some(path.to_owned()), target).take(MOST_LINKS)
}

fn create_beside(path: &Path) -> io::Result<(PathBuf, File)> {
    let mut attempt = 0_u32;
    loop {
        let draft = path.with_file_name(format!(".tdgen-{}-{attempt}.tmp", std::process::id()));
        match File::create_new(&draft) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => attempt += 1,
            created => return created.map(|file| (draft, file)),
        }
    }
}

fn same_bytes(first: &Path, second: &Path) -> io::Result<bool> {
    const BLOCK_SIZE: usize = 64 << 10;
    let (first, mut second) = (File::open(first)?, File::open(second)?);
    if first.metadata()?.len() != second.metadata()?.len() {
        return Ok(false);
    }
    let (mut first, mut other) = (BufReader::with_capacity(BLOCK_SIZE, first), vec![0; BLOCK_SIZE]);
    loop {
        let block = first.fill_buf()?;
        let length = block.len();
        second.read_exact(&mut other[..length])?;
        if length == 0 || *block != other[..length] {
            return Ok(length == 0);
        }
        first.consume(length);
    }
}
