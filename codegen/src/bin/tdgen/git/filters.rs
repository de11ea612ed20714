//! Git's filters. A file on disk and its blob can differ though nobody has edited it, so both are
//! brought to one form: what a checkout would write, but with each `$Id$` collapsed.

use std::ffi::{OsStr, OsString};
use std::io;
use std::path::Path;

use super::process::{self, Helper};

#[derive(Clone, Copy, Default)]
pub(super) struct Filters {
    has_ident: bool,
    /// A clean or a smudge program, or another encoding.
    is_converted: bool,
}

const ATTRIBUTES: [&str; 3] = ["ident", "filter", "working-tree-encoding"];

impl Filters {
    pub fn start_helper(top: &Path) -> io::Result<Helper> {
        Helper::start(top, &[&["check-attr", "-z", "--stdin"][..], &ATTRIBUTES].concat())
    }

    /// `path` is from the top of the repository, here and below.
    pub fn of(path: &Path, helper: &mut Helper) -> io::Result<Filters> {
        helper.ask(&[path.as_os_str().as_encoded_bytes(), b"\0"].concat())?;
        let mut filters = Filters::default();
        for name in ATTRIBUTES {
            let (_path, _name) = (helper.read_until(0)?, helper.read_until(0)?);
            if !matches!(&helper.read_until(0)?[..], b"unspecified" | b"unset") {
                filters.has_ident |= name == "ident";
                filters.is_converted |= name != "ident";
            }
        }
        Ok(filters)
    }

    /// `blob` has the bytes of the object `id`.
    pub fn apply_to_blob(
        self,
        top: &Path,
        path: &Path,
        id: &str,
        blob: Vec<u8>,
    ) -> io::Result<Vec<u8>> {
        let bytes =
            if self.is_converted { process::output(&mut check_out(top, path, id))? } else { blob };
        Ok(self.collapsed(bytes))
    }

    /// `bytes` are those on disk.
    pub fn apply_to_file(self, top: &Path, path: &Path, bytes: Vec<u8>) -> io::Result<Vec<u8>> {
        if !self.is_converted {
            return Ok(self.collapsed(bytes));
        }
        // Git cleans a file only on its way to an object, which must not end up in the repository.
        let objects = tempfile::tempdir()?;
        let mut clean = process::command(
            top,
            &[OsStr::new("hash-object"), "-w".as_ref(), "--".as_ref(), path.as_ref()],
        );
        let id = process::output(clean.env("GIT_OBJECT_DIRECTORY", objects.path()))?;
        let mut smudge = check_out(top, path, String::from_utf8_lossy(&id).trim());
        Ok(self.collapsed(process::output(smudge.env("GIT_OBJECT_DIRECTORY", objects.path()))?))
    }

    /// The hash in `$Id: … $` changes with any edit, and is none itself.
    fn collapsed(self, bytes: Vec<u8>) -> Vec<u8> {
        if !self.has_ident {
            return bytes;
        }
        let (mut result, mut rest) = (Vec::with_capacity(bytes.len()), &bytes[..]);
        while let Some(start) = rest.windows(4).position(|window| window == b"$Id:") {
            let (before, after) = rest.split_at(start + "$Id".len());
            result.extend_from_slice(before);
            let end = after.iter().position(|byte| matches!(byte, b'$' | b'\n'));
            rest = end.filter(|&end| after[end] == b'$').map_or(after, |end| &after[end..]);
        }
        result.extend_from_slice(rest);
        result
    }
}

fn check_out(top: &Path, path: &Path, id: &str) -> std::process::Command {
    let mut for_path = OsString::from("--path=");
    for_path.push(path);
    process::command(top, &["cat-file".into(), "--filters".into(), for_path, id.into()])
}
