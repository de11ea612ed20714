//! Where `-o` and `-d` write, and where they must not.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tdgen::dsl::{Error, ErrorKind};
use tdgen::output_file::{self, Replace, chain_of_links};

use crate::options::{Options, named_file};

/// Fails if `-o` or `-d` would overwrite something that was read, or each other.
pub(crate) fn check_destinations(options: &Options, mut inputs: Vec<PathBuf>) -> Result<(), Error> {
    inputs.extend_from_slice(&options.response_files);
    let reads_stdin = (options.input_file().is_none() && options.diff.diff_git.is_none())
        || options.new_file.as_deref().is_some_and(|file| named_file(file).is_none());
    if reads_stdin {
        inputs.push("/dev/stdin".into());
    }
    let (output, depfile) =
        (options.output_file(), options.depfile.as_deref().and_then(named_file));
    for destination in [output, depfile].into_iter().flatten() {
        output_file::check_not_an_input(destination, &inputs)?;
    }
    if let (Some(output), Some(depfile)) = (output, depfile)
        && file_replaced_by(output).is_some_and(|file| Some(file) == file_replaced_by(depfile))
    {
        let message = format!("-o and -d both name `{}`", output.display());
        return Err(Error::new(ErrorKind::Invalid, message));
    }
    Ok(())
}

/// The full path of the file, which need not exist yet. `None` for what is written through.
fn file_replaced_by(path: &Path) -> Option<PathBuf> {
    if descriptor_behind(path).is_some() || (path.exists() && !path.is_file()) {
        return None;
    }
    with_real_folder(&chain_of_links(path).last()?)
}

fn with_real_folder(path: &Path) -> Option<PathBuf> {
    let folder = Path::new(".").join(path.parent()?).canonicalize().ok()?;
    Some(folder.join(path.file_name()?))
}

/// A file that is open already, as `/dev/stdout` and `/dev/fd/3` are. Whoever opened it holds on to
/// it, so it must be neither replaced nor cut short.
enum Descriptor {
    Stdout,
    Stderr,
    Other,
}

fn descriptor_behind(path: &Path) -> Option<Descriptor> {
    let own_folder = Path::new("/dev/fd").canonicalize().ok()?;
    for step in chain_of_links(path) {
        let step = with_real_folder(&step)?;
        let folder = step.parent()?;
        if step == own_folder.join("1") {
            return Some(Descriptor::Stdout);
        }
        if step == own_folder.join("2") {
            return Some(Descriptor::Stderr);
        }
        if folder == own_folder || (folder.starts_with("/proc") && folder.ends_with("fd")) {
            return Some(Descriptor::Other);
        }
    }
    None
}

/// With no `file`, writes to standard output.
pub(crate) fn write_to(
    file: Option<&Path>,
    replace: Replace,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), Error> {
    let written = match file.map(|path| (path, descriptor_behind(path))) {
        None | Some((_, Some(Descriptor::Stdout))) => write_through(io::stdout().lock(), fill),
        Some((_, Some(Descriptor::Stderr))) => write_through(io::stderr().lock(), fill),
        Some((path, Some(Descriptor::Other))) => {
            File::options().append(true).open(path).and_then(|file| write_through(file, fill))
        }
        Some((path, None)) => output_file::write(path, replace, fill),
    };
    match (written, file) {
        (Ok(()), _) => Ok(()),
        // A reader such as `head` has seen enough.
        (Err(error), _) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        (Err(error), Some(path)) => Err(output_file::failure(path, error)),
        (Err(error), None) => Err(error.downcast().unwrap_or_else(|error| {
            Error::new(ErrorKind::Io, format!("cannot write to standard output: {error}"))
        })),
    }
}

fn write_through(
    mut out: impl Write,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    fill(&mut out)?;
    out.flush()
}
