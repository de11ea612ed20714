//! `--fmt`: which files and lines are formatted, and where the result goes.

use std::collections::BTreeSet;
use std::fs::File;
use std::io;
use std::ops::Range;
use std::path::{Path, PathBuf};

use clap::Args;
use imara_diff::{Algorithm, Diff, InternedInput};
use tdgen::dsl::{Error, ErrorKind, parallel};
use tdgen::output_file::Replace;
use tdgen_workspace::{Files, Folder};

use crate::git::{Repository, Version};
use crate::options::{Options, named_file};
use crate::output::write_to;

#[derive(Args)]
#[command(next_help_heading = "Format")]
pub(crate) struct FormatFlags {
    /// Format each FILE or folder in place, or standard input to standard output
    #[arg(long, conflicts_with_all = ["dump", "generate", "compare", "output", "depfile"])]
    pub fmt: bool,
    /// Change no file, but print a diff, and exit with 1 if there is one
    #[arg(long, requires = "fmt")]
    check: bool,
    /// Format only the lines that differ from this git revision; with no FILE, in the working folder
    #[arg(long, value_name = "REV", requires = "fmt")]
    since: Option<String>,
}

/// A file before and after.
struct Formatted {
    path: PathBuf,
    old: String,
    new: String,
}

/// Tells whether `--check` has found anything. A file that fails does not stop the others.
pub(crate) fn run(options: &Options) -> Result<bool, Error> {
    let (flags, mut named) = (&options.format, options.all_files());
    if named.is_empty() && flags.since.is_some() {
        named.push(Path::new("."));
    }
    if named.iter().any(|path| named_file(path).is_none())
        && (named.len() > 1 || flags.since.is_some())
    {
        return Err(Error::new(
            ErrorKind::Invalid,
            "standard input goes with neither files nor --since",
        ));
    }
    if named.first().is_none_or(|path| named_file(path).is_none()) {
        let formatted =
            format(Path::new("<stdin>"), options.limits().read_source(io::stdin(), 0), None)?;
        let text = if flags.check { patch(&formatted) } else { formatted.new };
        write_to(None, Replace::Always, |out| out.write_all(text.as_bytes()))?;
        return Ok(flags.check && !text.is_empty());
    }

    let (mut differs, mut errors) = (false, Vec::new());
    for path in named {
        for result in format_all(path, options).unwrap_or_else(|error| vec![Err(error)]) {
            let written = result.and_then(|file| match file.old == file.new {
                true => Ok(()),
                false if flags.check => {
                    differs = true;
                    write_to(None, Replace::Always, |out| out.write_all(patch(&file).as_bytes()))
                }
                false => write_to(Some(&file.path), Replace::Always, |out| {
                    out.write_all(file.new.as_bytes())
                }),
            });
            errors.extend(written.err());
        }
    }
    errors.into_iter().reduce(Error::and).map_or(Ok(differs), Err)
}

/// `path` is a file or a folder.
fn format_all(path: &Path, options: &Options) -> Result<Vec<Result<Formatted, Error>>, Error> {
    let mut paths = vec![path.to_owned()];
    if path.is_dir() {
        let folder = Folder::new(path)?;
        // A link may lead out of the folder, to a file that is somebody else's.
        let own = folder.list()?.own.into_iter().filter(|it| !folder.top().join(it).is_symlink());
        paths = own.map(|it| path.strip_prefix(".").unwrap_or(path).join(it)).collect();
        paths.sort();
    }
    let base = match &options.format.since {
        Some(revision) if revision.contains("..") => {
            return Err(Error::new(ErrorKind::Invalid, "--since takes one revision, not a range"));
        }
        Some(revision) => {
            Some(Version::both(&Repository::around(path)?, revision, options.limits())?)
        }
        None => None,
    };
    let format_file = |path: &PathBuf| {
        let read = |file: File| options.limits().read_source(&file, file.metadata()?.len());
        let bytes = File::open(path).and_then(read);
        let Some([old, work_tree]) = &base else { return format(path, bytes, None) };
        let absolute = std::path::absolute(path)?;
        // Both as git would check them out, so that filters and line ends make no difference.
        let old =
            old.resolve(&absolute).map(|_| old.read(&absolute)).transpose()?.unwrap_or_default();
        let changed =
            changed_lines(&old, &work_tree.read(&absolute).map_err(|it| unreadable(path, &it))?);
        match changed.is_empty() {
            true => Ok(Formatted { path: path.clone(), old: String::new(), new: String::new() }),
            false => format(path, bytes, Some(&changed)),
        }
    };
    Ok(parallel::map_costly(options.threads(), paths.iter(), format_file))
}

fn unreadable(path: &Path, error: &io::Error) -> Error {
    Error::new(ErrorKind::Io, format!("cannot read `{}`: {error}", path.display()))
}

fn format(
    path: &Path,
    bytes: io::Result<Vec<u8>>,
    lines: Option<&BTreeSet<usize>>,
) -> Result<Formatted, Error> {
    let old =
        String::from_utf8(bytes.map_err(|error| unreadable(path, &error))?).map_err(|error| {
            let valid = &error.as_bytes()[..error.utf8_error().valid_up_to()];
            let line = valid.iter().filter(|&&byte| byte == b'\n').count() + 1;
            let message =
                format!("{}:{line}: the text is not UTF-8, so it is left as it is", path.display());
            Error::new(ErrorKind::Invalid, message).with_help("save the file as UTF-8")
        })?;
    let is_chosen =
        |numbers: Range<usize>| lines.is_none_or(|lines| lines.range(numbers).next().is_some());
    let new = tdgen_format::format_lines(path, &old, &is_chosen)?;
    Ok(Formatted { path: path.to_owned(), old, new })
}

/// The numbers, from 1, of the lines of `new` that `old` does not have.
fn changed_lines(old: &[u8], new: &[u8]) -> BTreeSet<usize> {
    let [old, new] = [old, new].map(|bytes| tdgen::dsl::session::decode(bytes.to_vec()));
    let input = InternedInput::new(old.as_str(), new.as_str());
    let mut diff = Diff::compute(Algorithm::Histogram, &input);
    diff.postprocess_lines(&input);
    diff.hunks().flat_map(|hunk| hunk.after).map(|index| index as usize + 1).collect()
}

/// A unified diff. Each line keeps its number, so there is nothing to align.
fn patch(Formatted { path, old, new }: &Formatted) -> String {
    const CONTEXT: usize = 3;
    let [old, new] = [old, new].map(|text| text.split_inclusive('\n').collect::<Vec<_>>());
    let changed: Vec<_> =
        (0..old.len()).filter(|&index| old.get(index) != new.get(index)).collect();
    let mut patch = String::new();
    for hunk in changed.chunk_by(|a, b| b - a <= 2 * CONTEXT + 1) {
        if patch.is_empty() {
            patch = format!("--- {0}\n+++ {0}\n", path.display());
        }
        let lines =
            hunk[0].saturating_sub(CONTEXT)..old.len().min(hunk[hunk.len() - 1] + CONTEXT + 1);
        // A last line of blanks alone is gone.
        let new_count = new.len().min(lines.end) - lines.start;
        patch += &format!("@@ -{0},{1} +{0},{new_count} @@\n", lines.start + 1, lines.len());
        let lines: Vec<_> = lines.map(|index| (old[index], new.get(index).copied())).collect();
        for run in lines.chunk_by(|a, b| (Some(a.0) == a.1) == (Some(b.0) == b.1)) {
            let is_same = Some(run[0].0) == run[0].1;
            for (line, _) in run {
                push_line(&mut patch, if is_same { ' ' } else { '-' }, line);
            }
            for line in run.iter().filter_map(|(_, new)| *new).filter(|_| !is_same) {
                push_line(&mut patch, '+', line);
            }
        }
    }
    patch
}

fn push_line(patch: &mut String, sign: char, line: &str) {
    patch.push(sign);
    patch.push_str(line);
    if !line.ends_with('\n') {
        patch.push_str("\n\\ No newline at end of file\n");
    }
}
