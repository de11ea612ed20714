//! Goes between the client's URIs and paths.

use std::path::{Path, PathBuf};

use gen_lsp_types::Uri;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

const ESCAPED: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'/').remove(b':').remove(b'-').remove(b'.').remove(b'_').remove(b'~');

/// `None` if it names no file, as that of a document which was never saved.
pub fn to_path(uri: &Uri) -> Option<PathBuf> {
    let text = percent_decode_str(uri.0.strip_prefix("file:")?).decode_utf8().ok()?;
    let local = text.strip_prefix("///").or(text.strip_prefix("//localhost/"));
    Some(match local {
        Some(drive_and_path) if cfg!(windows) => drive_and_path.into(),
        Some(path) => Path::new("/").join(path),
        None => text.as_ref().into(),
    })
}

pub fn from_path(path: &Path) -> Uri {
    let mut text = path.to_string_lossy().into_owned();
    if cfg!(windows) {
        text = format!("/{}", text.trim_start_matches(r"\\?\").replace('\\', "/"));
    }
    Uri(format!("file://{}", utf8_percent_encode(&text, ESCAPED)))
}

/// `path` with no link and no `..` in it, as far as it exists. Each file has just one such path.
pub fn real(path: &Path) -> PathBuf {
    let in_real_folder = || Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?));
    path.canonicalize().ok().or_else(in_real_folder).unwrap_or_else(|| path.to_owned())
}
