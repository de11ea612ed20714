//! Runs git: once, or as a helper that answers one request after another.

use std::ffi::OsStr;
use std::io::{self, BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdout, Command, Stdio};

pub(super) fn command<A: AsRef<OsStr>>(folder: &Path, args: &[A]) -> Command {
    let mut command = Command::new("git");
    command.arg("-C").arg(folder).args(args);
    // A hook sets these for the folder that it runs in.
    command.env_remove("GIT_DIR").env_remove("GIT_WORK_TREE").env_remove("GIT_INDEX_FILE");
    command
}

/// What it prints. If it fails, the error has its message.
pub(super) fn output(command: &mut Command) -> io::Result<Vec<u8>> {
    let output =
        command.output().map_err(|error| io::Error::other(format!("cannot run git: {error}")))?;
    if !output.status.success() {
        return Err(io::Error::other(
            String::from_utf8_lossy(&output.stderr).trim_end().to_owned(),
        ));
    }
    Ok(output.stdout)
}

/// The one line that git prints.
pub(super) fn line<A: AsRef<OsStr>>(folder: &Path, args: &[A]) -> io::Result<String> {
    let bytes = output(&mut command(folder, args))?;
    Ok(String::from_utf8_lossy(&bytes).trim_end_matches(['\r', '\n']).to_owned())
}

/// The records that `-z` makes git print.
pub(super) fn records(bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    bytes.split(|&byte| byte == 0).filter(|record| !record.is_empty())
}

pub(super) fn path_of(bytes: &[u8]) -> PathBuf {
    #[cfg(unix)]
    return <OsStr as std::os::unix::ffi::OsStrExt>::from_bytes(bytes).into();
    #[cfg(not(unix))]
    return String::from_utf8_lossy(bytes).into_owned().into();
}

pub(super) struct Helper {
    child: Child,
    answers: BufReader<ChildStdout>,
}

impl Helper {
    pub fn start(folder: &Path, args: &[&str]) -> io::Result<Helper> {
        let mut command = command(folder, args);
        let mut child =
            command.env("GIT_FLUSH", "1").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let answers = BufReader::with_capacity(64 << 10, child.stdout.take().ok_or_else(stopped)?);
        Ok(Helper { child, answers })
    }

    pub fn ask(&mut self, request: &[u8]) -> io::Result<()> {
        self.child.stdin.as_mut().ok_or_else(stopped)?.write_all(request)
    }

    /// The answer up to the byte `end`, which is dropped.
    pub fn read_until(&mut self, end: u8) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.answers.read_until(end, &mut bytes)?;
        bytes.pop_if(|last| *last == end).ok_or_else(stopped)?;
        Ok(bytes)
    }

    pub fn read_exactly(&mut self, count: usize) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        bytes.try_reserve_exact(count)?;
        io::Read::read_to_end(&mut io::Read::take(&mut self.answers, count as u64), &mut bytes)?;
        if bytes.len() < count { Err(stopped()) } else { Ok(bytes) }
    }
}

impl Drop for Helper {
    fn drop(&mut self) {
        // It may be in the middle of an answer that nobody is going to read.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

fn stopped() -> io::Error {
    io::Error::other("git stopped answering")
}
