//! `@FILE`, which stands for the arguments in that file.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

/// This also ends files that name each other.
const MOST_FILES: usize = 256;
const MOST_BYTES: u64 = 4 << 20;

pub(crate) struct Arguments {
    /// The program's name, then each argument.
    pub words: Vec<OsString>,
    /// The response files that were read.
    pub files: Vec<PathBuf>,
}

/// As with `llvm-tblgen`, an `@NAME` for which there is no file stays as it is.
pub(crate) fn expand(mut args: impl Iterator<Item = OsString>) -> Result<Arguments, clap::Error> {
    let mut expanded = Arguments { words: Vec::from_iter(args.next()), files: Vec::new() };
    let mut pending: Vec<_> = args.collect();
    pending.reverse();
    while let Some(word) = pending.pop() {
        if word == "--" {
            expanded.words.push(word);
            expanded.words.extend(pending.into_iter().rev());
            break;
        }
        let path = word.to_str().and_then(|word| word.strip_prefix('@')).map(Path::new);
        let Some(path) = path.filter(|path| path.exists()) else {
            expanded.words.push(word);
            continue;
        };
        let words = words_in(path, expanded.files.len()).map_err(|error| {
            let message = format!("cannot read arguments from `{}`: {error}\n", path.display());
            clap::Error::raw(clap::error::ErrorKind::Io, message)
        })?;
        pending.extend(words.into_iter().rev().map(OsString::from));
        expanded.files.push(path.to_owned());
    }
    Ok(expanded)
}

fn words_in(path: &Path, files_before: usize) -> io::Result<Vec<String>> {
    if files_before == MOST_FILES {
        let message = format!("there are over {MOST_FILES} such files; does one name itself?");
        return Err(io::Error::other(message));
    }
    let mut bytes = Vec::new();
    if File::open(path)?.take(MOST_BYTES + 1).read_to_end(&mut bytes)? as u64 > MOST_BYTES {
        return Err(io::Error::other(format!("it has over {MOST_BYTES} bytes")));
    }
    let text = String::from_utf8(bytes).map_err(|_| io::Error::other("save it as UTF-8"))?;
    let text = text.trim_start_matches('\u{FEFF}').replace("\r\n", "\n").replace('\r', "\n");
    shlex::split(&text).ok_or_else(|| io::Error::other("a quote or an escape is left open"))
}
