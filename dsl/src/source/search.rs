//! Finds the file that an `include` names.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{SourceFile, Span};
use crate::diagnostic::Problem;

pub(crate) type FileReader = dyn Fn(&Path) -> io::Result<Vec<u8>> + Send + Sync;

/// The places to look, and what was found so far: guarded headers are included many times.
pub(crate) struct IncludeSearch {
    pub working_folder_last: bool,
    /// The files that an earlier run found, in its order. They are given out without a search.
    pub known: std::vec::IntoIter<Arc<SourceFile>>,
    folders: Arc<[PathBuf]>,
    embedded: Vec<(String, Arc<str>)>,
    read: Arc<FileReader>,
    /// Every path that was tried, with `None` where there is no file.
    pub found: FxHashMap<PathBuf, Option<Arc<SourceFile>>>,
}

impl IncludeSearch {
    pub fn new(
        folders: &[PathBuf],
        embedded: &[(String, Arc<str>)],
        read: Arc<FileReader>,
    ) -> Self {
        IncludeSearch {
            working_folder_last: false,
            known: Vec::new().into_iter(),
            folders: folders.into(),
            embedded: embedded.to_vec(),
            read,
            found: FxHashMap::default(),
        }
    }

    /// Looks in the working folder, the include folders, beside `includer`, and last among the
    /// embedded files.
    pub fn find(
        &mut self,
        name: &str,
        includer: &SourceFile,
        span: Span,
    ) -> Result<Arc<SourceFile>, Box<Problem>> {
        if let Some(file) = self.known.next() {
            return Ok(file);
        }
        let beside = if includer.on_disk { includer.path.parent() } else { None };
        let (include_dirs, mut folders) = (self.folders.clone(), Vec::new());
        for folder in include_dirs.iter() {
            folders.push(folder.as_path());
        }
        folders.extend(beside);
        let place_of_working_folder = if self.working_folder_last { folders.len() } else { 0 };
        folders.insert(place_of_working_folder, Path::new(""));
        for &folder in &folders {
            let Some(file) = self.file_at(folder.join(name), span)? else { continue };
            if let Some(beside) = beside
                && folder == Path::new("")
            {
                self.check_unambiguous(name, &file, beside, span)?;
            }
            return Ok(file);
        }
        if let Some((_, text)) = self.embedded.iter().rfind(|(embedded, _)| embedded == name) {
            return Ok(SourceFile::new(name.into(), text.as_bytes().to_vec(), false));
        }

        let mut searched: Vec<String> = Vec::new();
        for folder in folders {
            let folder = if folder == Path::new("") { Path::new(".") } else { folder };
            let folder = format!("`{}`", folder.display());
            if !searched.contains(&folder) {
                searched.push(folder);
            }
        }
        Err(Problem::error(span, format!("cannot find the included file `{name}`"))
            .note(format!("looked in {}", searched.join(", ")))
            .suggest(name, self.embedded.iter().map(|(name, _)| name.as_str())))
    }

    /// Every path that was tried.
    pub fn into_paths_tried(self) -> FxHashSet<PathBuf> {
        let mut paths = FxHashSet::default();
        for path in self.found.into_keys() {
            paths.insert(path);
        }
        paths
    }

    fn file_at(
        &mut self,
        path: PathBuf,
        span: Span,
    ) -> Result<Option<Arc<SourceFile>>, Box<Problem>> {
        if let Some(known) = self.found.get(&path) {
            return Ok(known.clone());
        }
        let file = match (self.read)(&path) {
            Ok(bytes) => Some(SourceFile::new(path.clone(), bytes, true)),
            Err(error) if is_absent(&error) => None,
            Err(error) => {
                let message = format!("cannot read `{}`: {error}", path.display());
                return Err(Problem::error(span, message));
            }
        };
        self.found.insert(path, file.clone());
        Ok(file)
    }

    /// `file` is from the working folder. Unless the user asked for that folder, it must not hide
    /// another file in `beside`, the includer's folder, or the result would hang on where tdgen is run.
    fn check_unambiguous(
        &mut self,
        name: &str,
        file: &SourceFile,
        beside: &Path,
        span: Span,
    ) -> Result<(), Box<Problem>> {
        let other_path = beside.join(name);
        let is_working_folder = |folder: &PathBuf| is_same_place(folder, Path::new("."));
        if other_path == file.path || self.folders.iter().any(is_working_folder) {
            return Ok(());
        }
        let Some(other) = self.file_at(other_path, span)? else { return Ok(()) };
        // Two copies mean the same, unless each goes on to include its own neighbours.
        let includes_nothing = || memchr::memmem::find(&file.text, b"include").is_none();
        if file.text == other.text && (is_same_place(&file.path, &other.path) || includes_nothing())
        {
            return Ok(());
        }
        let message = format!(
            "this include could be `{}` in the working folder, or `{}` beside the including file",
            Path::new(".").join(name).display(),
            other.path.display()
        );
        Err(Problem::error(span, message)
            .help("rename one of them, or choose the first by making `.` an include folder"))
    }
}

fn is_same_place(first: &Path, second: &Path) -> bool {
    // A file that comes from a reader of the user's need not be on disk.
    let resolve = |path: &Path| {
        let path = Path::new(".").join(path);
        path.canonicalize().or_else(|_| std::path::absolute(&path)).unwrap_or(path)
    };
    resolve(first) == resolve(second)
}

pub(crate) fn is_absent(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory | ErrorKind::IsADirectory)
}
