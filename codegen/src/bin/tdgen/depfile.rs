//! `-d`: the rule that tells make or Ninja which files the output was made from.

use std::io::{self, Write};
use std::path::Path;

use tdgen::dsl::Records;

/// Like `llvm-tblgen`, lists only the included files, sorted.
pub(crate) fn write(out: &mut dyn Write, output: &Path, records: &Records) -> io::Result<()> {
    let mut includes = records.files().to_vec();
    includes.retain(|file| file != records.input_path());
    includes.sort_by(|a, b| a.as_os_str().cmp(b.as_os_str()));
    let mut rule = escaped(output, true)?;
    rule.push(b':');
    for include in includes {
        rule.push(b' ');
        rule.extend(escaped(&include, false)?);
    }
    rule.push(b'\n');
    out.write_all(&rule)
}

/// `path` in a form that make and Ninja both read back as it is.
fn escaped(path: &Path, is_target: bool) -> io::Result<Vec<u8>> {
    let bytes = path.as_os_str().as_encoded_bytes();
    if let Some(obstacle) = obstacle_in(bytes, is_target) {
        let obstacle = char::from(obstacle);
        return Err(io::Error::other(format!(
            "make or Ninja would misread the {obstacle:?} in {path:?}"
        )));
    }
    let mut text = Vec::new();
    for &byte in bytes {
        match byte {
            b' ' | b'#' => text.push(b'\\'),
            // On Windows it follows a drive letter, which both tools know.
            b':' if !cfg!(windows) => text.push(b'\\'),
            b'$' => text.push(b'$'),
            _ => {}
        }
        text.push(byte);
    }
    Ok(text)
}

/// A character that has no escape which both tools understand.
fn obstacle_in(path: &[u8], is_target: bool) -> Option<u8> {
    // To make, these are a home folder and a member of an archive. An escape fails at the very end.
    if let [byte @ b'~', ..] | [.., byte @ (b')' | b':' | b' ')] = path {
        return Some(*byte);
    }
    path.iter().copied().find(|byte| match byte {
        // It would make a pattern rule.
        b'%' => is_target,
        // A pair is a wildcard.
        b'[' => path.contains(&b']'),
        b'\\' => !cfg!(windows),
        _ => byte.is_ascii_control() || b"=;|*?&<>^`'\"".contains(byte),
    })
}
