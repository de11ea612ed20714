//! What a session needs of the sources: to put a file's new text in place, and to go between positions
//! and files.

use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use super::{SourceFile, SourceMap};

impl SourceMap {
    pub fn inclusion_count(&self) -> usize {
        self.inclusions.len()
    }

    pub fn truncate(&mut self, inclusions: usize) {
        if let Some(first_dropped) = self.inclusions.get(inclusions) {
            self.end = first_dropped.start;
        }
        self.inclusions.truncate(inclusions);
    }

    /// Wherever a file of that path is included. It must fit the positions that the old one has.
    pub fn replace(&mut self, edited: &Arc<SourceFile>) {
        for inclusion in &mut self.inclusions {
            if inclusion.file.path == edited.path {
                inclusion.file = edited.clone();
            }
        }
    }

    /// The positions, spare ones too, of the file at `path` among the first `inclusions`.
    pub fn ranges_of(&self, path: &Path, inclusions: usize) -> impl Iterator<Item = Range<u32>> {
        let range = |index: usize| {
            self.inclusions[index].start
                ..self.inclusions.get(index + 1).map_or(self.end, |next| next.start)
        };
        (0..inclusions).filter(move |&index| self.inclusions[index].file.path == path).map(range)
    }

    pub fn file_and_offset(&self, position: u32) -> Option<(&Arc<SourceFile>, usize)> {
        let inclusion = self.inclusion_at(position)?;
        Some((&inclusion.file, (position - inclusion.start) as usize))
    }

    /// The path of each inclusion.
    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.inclusions.iter().map(|inclusion| inclusion.file.path.as_path())
    }
}
