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
pub(super) fn revisions(range: &str, file: &Path) -> Result<(Revision, Option<Revision>), Error> {
    let failure = |message: String| Error::new(ErrorKind::Io, message);
    let absolute = std::path::absolute(file)?;
    let folder = absolute.ancestors().skip(1).find(|folder| folder.is_dir()).unwrap_or(&absolute);
    let top = git(folder, &["rev-parse", "--show-toplevel"])
        .and_then(|top| Path::new(&top).canonicalize())
        .map_err(|why| {
            failure(format!("cannot find the repository of `{}`: {why}", file.display()))
        })?;
    let open = |name: &str, role: &str| {
        let name = if name.is_empty() { "HEAD" } else { name };
        let find = |name: &str| git(&top, &["rev-parse", "--verify", "--end-of-options", name]);
        let commit = find(name).and_then(|object| find(&format!("{object}^{{commit}}")));
        let commit = commit.map_err(|_| {
            failure(format!("cannot read the {role} side: git knows no revision `{name}`"))
        })?;
        Ok::<_, Error>(Revision::new(name, commit, top.clone()))
    };
    if let Some((first, second)) = range.split_once("...") {
        let (first, new) = (open(first, "old")?, open(second, "new")?);
        let base = git(&top, &["merge-base", &first.commit, &new.commit]).map_err(|_| {
            failure(format!("cannot read the old side: `{range}` has no common ancestor"))
                .with_help("a shallow clone may not reach it")
        })?;
        let name = base.chars().take(12).collect::<String>();
        return Ok((Revision::new(&name, base, top), Some(new)));
    }
    match range.split_once("..") {
        Some((old, new)) => Ok((open(old, "old")?, Some(open(new, "new")?))),
        None => Ok((open(range, "old")?, None)),
    }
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

    /// Links are followed on disk only until the repository is reached, and before a `..`.
    /// Otherwise the revision's count.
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
            absent => absent.insert(
                command(
                    &self.top,
                    &["cat-file", "--batch=%(objecttype) %(objectsize)", "--follow-symlinks"],
                )
                .stdin(Stdio::piped())
                .stdout(Stdio::piped())
                .spawn()?,
            ),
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
    match output.status.success() {
        true => Ok(text(&output.stdout)),
        false => Err(io::Error::other(text(&output.stderr))),
    }
}
