//! Takes reading back to the end of an earlier chunk.

use super::{OpenFile, Preprocessor};
use crate::collecting::Collect;
use crate::source::{SourceFile, SourceMap};
use crate::syntax::chunk::ChunkBuilder;
use crate::syntax::directives::{Macros, Regions};
use crate::syntax::texts;

pub(crate) struct Checkpoint {
    inclusions: usize,
    macros: Macros,
    open_files: Vec<Bookmark>,
    builder: ChunkBuilder,
    texts: texts::Mark,
    source_length: usize,
}

/// An open file without its text, which may have been edited by the time that reading comes back.
struct Bookmark {
    base: u32,
    offset: usize,
    regions: Regions,
    macros_at_start: usize,
}

impl Preprocessor {
    pub fn checkpoint(&self) -> Checkpoint {
        let bookmark = |open: &OpenFile| Bookmark {
            base: open.base,
            offset: open.offset,
            regions: open.regions.clone(),
            macros_at_start: open.macros_at_start,
        };
        Checkpoint {
            inclusions: self.sources.inclusion_count(),
            macros: self.macros.clone(),
            open_files: self.open_files.iter().map(bookmark).collect_vec(),
            builder: self.builder.clone(),
            texts: self.texts.mark(),
            source_length: self.source_length,
        }
    }

    /// The open files go on with the text that the sources have now.
    pub fn roll_back(&mut self, checkpoint: &Checkpoint) {
        self.sources.truncate(checkpoint.inclusions);
        let reopen = |bookmark: &Bookmark| {
            Some(OpenFile {
                file: self.sources.file_and_offset(bookmark.base)?.0.clone(),
                base: bookmark.base,
                offset: bookmark.offset,
                regions: bookmark.regions.clone(),
                macros_at_start: bookmark.macros_at_start,
            })
        };
        self.open_files = checkpoint.open_files.iter().filter_map(reopen).collect_vec();
        self.macros = checkpoint.macros.clone();
        self.builder = checkpoint.builder.clone();
        self.texts.roll_back(checkpoint.texts);
        self.source_length = checkpoint.source_length;
    }

    /// How far the inclusion that starts at `base` is read. `None` once it is closed.
    pub fn offset_in(&self, base: u32) -> Option<usize> {
        self.open_files.iter().find(|open| open.base == base).map(|open| open.offset)
    }
}

impl Checkpoint {
    /// Whether reading would have come to just this point with `edited` in place of the file of that
    /// path, whose first `same` bytes it has.
    pub fn survives(&self, sources: &SourceMap, edited: &SourceFile, same: usize) -> bool {
        let mut inclusions = sources.ranges_of(&edited.path, self.inclusions);
        inclusions.all(|positions| {
            let bookmark = self.open_files.iter().find(|open| open.base == positions.start);
            // The lexer has also looked at the byte after its last token.
            edited.text.len() < positions.len() && bookmark.is_some_and(|open| open.offset < same)
        })
    }
}
