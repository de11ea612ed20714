//! Reads files as a git revision has them. It never writes to the repository or the work tree.

use std::io::{self, BufRead, BufReader, ErrorKind as IoKind, Read, Write};
use std::path::{Component, Path, PathBuf};
use std::process::{Child, Command, Stdio};

use tdgen::dsl::{Error, ErrorKind};

pub(super) struct Revision {
    /// As the user wrote it.
    pub name: String,
    commit: String,
    /// The top of the work tree, with no link in it.
    top: PathBuf,
    /// `git cat-file`, started on first use.
    reader: Option<Child>,
    submodules: Vec<Revision>,
}

/// The old and the new side of `REV`, `A..B` or `A...B`, in the repository that holds `file`.
/// For `REV` the new side is the work tree, which is `None`.
pub(super) fn revisions(range: &str, file: &Path) -> Result<(Revision, Option<Revision>), Error> {
    let top = top_of_repository(file)?;
    if let Some((first, second)) = range.split_once("...") {
        let (first, new) = (resolve(&top, first, "old")?, resolve(&top, second, "new")?);
        let Ok(base) = git(&top, &["merge-base", &first.commit, &new.commit]) else {
            let message = format!("cannot read the old side: `{range}` has no common ancestor");
            let error = Error::new(ErrorKind::Io, message);
            return Err(error.with_help("a shallow clone may not reach it"));
        };
        let name: String = base.chars().take(12).collect();
        return Ok((Revision::new(&name, base, top), Some(new)));
    }
    match range.split_once("..") {
        Some((old, new)) => Ok((resolve(&top, old, "old")?, Some(resolve(&top, new, "new")?))),
        None => Ok((resolve(&top, range, "old")?, None)),
    }
}

/// `file` and its folder need not be in the work tree any more.
fn top_of_repository(file: &Path) -> Result<PathBuf, Error> {
    let absolute = std::path::absolute(file)?;
    let folder = absolute.ancestors().skip(1).find(|folder| folder.is_dir()).unwrap_or(&absolute);
    let top = git(folder, &["rev-parse", "--show-toplevel"]);
    top.and_then(|top| Path::new(&top).canonicalize()).map_err(|why| {
        let message = format!("cannot find the repository of `{}`: {why}", file.display());
        Error::new(ErrorKind::Io, message)
    })
}

/// As in git, an empty `name` stands for `HEAD`.
fn resolve(top: &Path, name: &str, role: &str) -> Result<Revision, Error> {
    let name = if name.is_empty() { "HEAD" } else { name };
    let find = |name: &str| git(top, &["rev-parse", "--verify", "--end-of-options", name]);
    let Ok(commit) = find(name).and_then(|object| find(&format!("{object}^{{commit}}"))) else {
        let message = format!("cannot read the {role} side: git knows no revision `{name}`");
        return Err(Error::new(ErrorKind::Io, message));
    };
    Ok(Revision::new(name, commit, top.to_owned()))
}

impl Revision {
    fn new(name: &str, commit: String, top: PathBuf) -> Revision {
        Revision { name: name.to_owned(), commit, top, reader: None, submodules: Vec::new() }
    }

    /// What git does not keep, being outside the repository or ignored, comes from disk.
    pub fn read(&mut self, path: &Path) -> io::Result<Vec<u8>> {
        let Some(inside) = self.path_inside(path)? else { return std::fs::read(path) };
        if let Some(bytes) = self.blob(&inside)? {
            return Ok(bytes);
        }
        let on_disk = self.top.join(&inside);
        let is_repository = |folder: &&Path| folder.join(".git").exists();
        let below_top = on_disk.ancestors().take_while(|folder| *folder != self.top);
        if let Some(folder) = below_top.filter(is_repository).last() {
            return match self.submodule(folder) {
                Some(submodule) => submodule.read(&on_disk),
                None => std::fs::read(path),
            };
        }
        if on_disk.is_file() && git(&self.top, &["check-ignore", "--", &inside]).is_ok() {
            return std::fs::read(path);
        }
        Err(io::Error::new(IoKind::NotFound, format!("`{}` has no such file", self.name)))
    }

    /// `path` from the top of the repository, if it is inside. Links are followed on disk only until
    /// the repository is reached, and before a `..`. Git follows the others, as the revision has them.
    fn path_inside(&self, path: &Path) -> io::Result<Option<String>> {
        let mut reached = PathBuf::new();
        for component in std::path::absolute(path)?.components() {
            let was_inside = reached.starts_with(&self.top);
            match component {
                Component::ParentDir => {
                    reached = reached.canonicalize().unwrap_or(reached);
                    reached.pop();
                }
                _ => reached.push(component),
            }
            if !was_inside {
                reached = reached.canonicalize().unwrap_or(reached);
            }
        }
        Ok(reached.strip_prefix(&self.top).ok().map(slashed))
    }

    fn submodule(&mut self, folder: &Path) -> Option<&mut Revision> {
        if !self.submodules.iter().any(|submodule| submodule.top == folder) {
            let entry =
                format!("{}:{}", self.commit, slashed(folder.strip_prefix(&self.top).ok()?));
            let commit = git(&self.top, &["rev-parse", "--verify", &entry]).ok()?;
            self.submodules.push(Revision::new(&self.name, commit, folder.to_owned()));
        }
        self.submodules.iter_mut().find(|submodule| submodule.top == folder)
    }

    fn blob(&mut self, inside: &str) -> io::Result<Option<Vec<u8>>> {
        // A request is one line.
        if inside.contains(['\n', '\r', '\0']) {
            return Ok(None);
        }
        let reader = match &mut self.reader {
            Some(reader) => reader,
            absent => absent.insert(start_reader(&self.top)?),
        };
        let stopped = || io::Error::other("git stopped answering");
        writeln!(reader.stdin.as_mut().ok_or_else(stopped)?, "{}:{inside}", self.commit)?;
        // Git sends nothing past the answer, so the buffer can be dropped with it.
        let mut answer = BufReader::new(reader.stdout.as_mut().ok_or_else(stopped)?);
        let mut header = String::new();
        answer.read_line(&mut header)?;
        if header.ends_with(" missing\n") || header.ends_with(" submodule\n") {
            return Ok(None);
        }
        let (kind, size) = header.trim_end().split_once(' ').ok_or_else(stopped)?;
        let mut bytes = vec![0; size.parse::<usize>().map_err(|_| stopped())? + 1];
        answer.read_exact(&mut bytes)?;
        bytes.pop();
        match kind {
            "blob" => Ok(Some(bytes)),
            // It leads out of the repository.
            "symlink" => std::fs::read(self.top.join(&*String::from_utf8_lossy(&bytes))).map(Some),
            _ => Ok(None),
        }
    }
}

impl Drop for Revision {
    fn drop(&mut self) {
        // Waiting closes its input, which ends it.
        let _ = self.reader.as_mut().map(Child::wait);
    }
}

fn start_reader(top: &Path) -> io::Result<Child> {
    let args = ["cat-file", "--batch=%(objecttype) %(objectsize)", "--follow-symlinks"];
    command(top, &args).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()
}

fn slashed(path: &Path) -> String {
    path.iter().map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/")
}

fn command(folder: &Path, args: &[&str]) -> Command {
    let mut command = Command::new("git");
    command.arg("-C").arg(folder).args(args);
    // A hook sets these for the folder that it runs in.
    command.env_remove("GIT_DIR").env_remove("GIT_WORK_TREE").env_remove("GIT_INDEX_FILE");
    command
}

/// The one line that git prints.
fn git(folder: &Path, args: &[&str]) -> io::Result<String> {
    let output = command(folder, args).output();
    let output = output.map_err(|error| io::Error::other(format!("cannot run git: {error}")))?;
    let text =
        |bytes: &[u8]| String::from_utf8_lossy(bytes).trim_end_matches(['\r', '\n']).to_owned();
    if !output.status.success() {
        return Err(io::Error::other(text(&output.stderr)));
    }
    Ok(text(&output.stdout))
}
