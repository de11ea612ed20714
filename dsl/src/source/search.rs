//! Finds the file that an `include` names.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{SourceFile, Span};
use crate::diagnostic::Problem;

pub(crate) type FileReader = dyn Fn(&Path) -> io::Result<Vec<u8>> + Send + Sync;

/// The places to look, and what was found so far: guarded headers are included many times.
pub(crate) struct IncludeSearch<'a> {
    pub working_folder_last: bool,
    folders: &'a [PathBuf],
    embedded: &'a [(String, Arc<str>)],
    read: &'a FileReader,
    found: FxHashMap<PathBuf, Option<Arc<SourceFile>>>,
}

impl<'a> IncludeSearch<'a> {
    pub fn new(
        folders: &'a [PathBuf],
        embedded: &'a [(String, Arc<str>)],
        read: &'a FileReader,
    ) -> Self {
        IncludeSearch {
            working_folder_last: false,
            folders,
            embedded,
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
        let beside = includer.path.parent().filter(|_| includer.on_disk);
        let mut folders: Vec<_> = [Path::new("")].into();
        folders.extend(self.folders.iter().map(PathBuf::as_path).chain(beside));
        folders.rotate_left(usize::from(self.working_folder_last));
        for folder in &folders {
            let path = folder.join(name);
            if !self.found.contains_key(&path) {
                let file = match (self.read)(&path) {
                    Ok(bytes) => Some(SourceFile::new(path.clone(), bytes, true)),
                    Err(error) if is_absent(&error) => None,
                    Err(error) => {
                        return Err(Problem::error(
                            span,
                            format!("cannot read `{}`: {error}", path.display()),
                        ));
                    }
                };
                self.found.insert(path.clone(), file);
            }
            if let Some(file) = &self.found[&path] {
                return Ok(file.clone());
            }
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
}

fn is_absent(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory | ErrorKind::IsADirectory)
}
