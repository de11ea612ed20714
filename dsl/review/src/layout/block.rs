//! What a report is laid out as, and how much of it is shown.

use tdgen_views::text::counted;

use crate::changes::{Mark, Piece};

pub(crate) const WIDTH: usize = 110;
pub(crate) const LONGEST_EDIT: usize = 300;

/// The most of each thing that is shown. The report says what it leaves out.
#[derive(Clone, Copy)]
pub(crate) struct Caps {
    /// Groups that are about one field.
    pub groups: usize,
    /// Classes of added, of removed and of renamed defs.
    pub classes: usize,
    /// Edits of one group.
    pub changes: usize,
    /// Places that are far apart in one value.
    pub excerpts: usize,
    /// Added defs of one class that still show their fields.
    pub defs_with_fields: usize,
    /// Fields of such a def.
    pub fields: usize,
    pub lines_of_names: usize,
    /// Edited lines behind one group.
    pub sources: usize,
    /// Lines of what is listed only briefly, such as the defs that moved.
    pub brief_lines: usize,
}

impl Caps {
    const ALL: usize = usize::MAX;
    pub const FULL: Caps = Caps {
        groups: Self::ALL,
        classes: Self::ALL,
        changes: Self::ALL,
        excerpts: Self::ALL,
        defs_with_fields: Self::ALL,
        fields: Self::ALL,
        lines_of_names: Self::ALL,
        sources: Self::ALL,
        brief_lines: Self::ALL,
    };
    pub const USUAL: Caps = Caps {
        groups: Self::ALL,
        classes: Self::ALL,
        changes: 60,
        excerpts: 8,
        defs_with_fields: 3,
        fields: 12,
        lines_of_names: 100,
        sources: 4,
        brief_lines: 5,
    };
    pub const CONDENSED: Caps = Caps {
        groups: 5,
        classes: 15,
        changes: 12,
        excerpts: 3,
        defs_with_fields: 0,
        fields: 0,
        lines_of_names: 3,
        sources: 1,
        brief_lines: 3,
    };
}

#[derive(Clone)]
pub(crate) struct Block {
    pub title: String,
    pub lines: Vec<Line>,
    /// If it shows an edit that other roots may have too, in other defs.
    pub edit: Option<SharedEdit>,
}

/// What it takes to join the blocks that several roots have for one edit.
#[derive(Clone)]
pub(crate) struct SharedEdit {
    pub key: u64,
    /// What the title says after the count.
    pub subject: String,
    /// How many of the first lines point at the source, and how many after those show the edit.
    pub source_count: usize,
    pub line_count: usize,
    pub def_count: usize,
    /// The first of those defs.
    pub names: Vec<String>,
}

impl Block {
    pub fn new(title: impl Into<String>, lines: Vec<Line>) -> Block {
        Block { title: title.into(), lines, edit: None }
    }
}

pub(crate) struct Section<'r> {
    pub title: &'static str,
    pub block_count: usize,
    pub blocks: Box<dyn Iterator<Item = Block> + 'r>,
}

impl Section<'_> {
    pub fn of(title: &'static str, blocks: Vec<Block>) -> Self {
        Section { title, block_count: blocks.len(), blocks: Box::new(blocks.into_iter()) }
    }
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Line {
    pub mark: Mark,
    pub pieces: Vec<Piece>,
}

impl Line {
    pub fn new(mark: Mark, text: impl Into<String>) -> Line {
        Line { mark, pieces: vec![Piece::new(Mark::Same, text)] }
    }

    /// As in "… and 3 more fields". `None` if the `count` is 0.
    pub fn left_out(count: usize, noun: &str) -> Option<Line> {
        if count == 0 {
            return None;
        }
        Some(Line::new(Mark::Same, format!("  … and {}", counted(count, &format!("more {noun}")))))
    }

    pub fn sign(&self) -> char {
        match self.mark {
            Mark::Same => ' ',
            Mark::Removed => '-',
            Mark::Added => '+',
        }
    }
}
