//! `-d`: the rule that tells make or Ninja which files the output was made from.

use std::io::{self, Write};
use std::path::Path;

use tdgen::dsl::Records;

/// Like `llvm-tblgen`, lists only the included files, sorted.
pub(crate) fn write(out: &mut dyn Write, output: &Path, records: &Records) -> io::Result<()> {
    let mut includes = records.files().to_vec();
    includes.retain(|file| file != records.input_path());
    includes.sort_by(|a, b| a.as_os_str().cmp(b.as_os_str()));
    let mut rule = escaped(output)?;
    rule.push(b':');
    for include in includes {
        rule.push(b' ');
        rule.extend(escaped(&include)?);
    }
    rule.push(b'\n');
    out.write_all(&rule)
}

fn escaped(path: &Path) -> io::Result<Vec<u8>> {
    let mut text = Vec::new();
    for &byte in path.as_os_str().as_encoded_bytes() {
        match byte {
            b'\n' => {
                return Err(io::Error::other(format!(
                    "a rule cannot name {path:?}, which holds a line end"
                )));
            }
            b' ' | b'#' => text.push(b'\\'),
            b'$' => text.push(b'$'),
            _ => {}
        }
        text.push(byte);
    }
    Ok(text)
}
