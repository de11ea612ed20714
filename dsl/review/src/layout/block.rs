//! What a report is laid out as, and how much of it is shown.

use tdgen_views::text::counted;

use crate::changes::{Mark, Piece};

pub(super) const WIDTH: usize = 110;
pub(super) const LONGEST_EDIT: usize = 300;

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
    };
    pub const USUAL: Caps = Caps {
        groups: Self::ALL,
        classes: Self::ALL,
        changes: 60,
        excerpts: 8,
        defs_with_fields: 3,
        fields: 12,
        lines_of_names: 100,
    };
    pub const CONDENSED: Caps = Caps {
        groups: 5,
        classes: 15,
        changes: 12,
        excerpts: 3,
        defs_with_fields: 0,
        fields: 0,
        lines_of_names: 3,
    };
}

pub(crate) struct Block {
    pub title: String,
    pub lines: Vec<Line>,
}

pub(crate) struct Line {
    pub mark: Mark,
    pub pieces: Vec<Piece>,
}

impl Line {
    pub(super) fn new(mark: Mark, text: impl Into<String>) -> Line {
        Line { mark, pieces: vec![Piece::new(Mark::Same, text)] }
    }

    /// As in "… and 3 more fields". `None` if the `count` is 0.
    pub(super) fn left_out(count: usize, noun: &str) -> Option<Line> {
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
