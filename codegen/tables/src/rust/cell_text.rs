//! Cells as text, for tables too large to go through tokens.

use std::fmt::Write;

use tdgen_dsl::collecting::Collect;

use crate::tables::Cell;

pub const INDENT: &str = "    ";

/// A cell that holds others: the text around them, and each with its name if it is a field.
struct Group<'c> {
    open: String,
    items: Vec<(&'c str, &'c Cell)>,
    close: &'static str,
}

impl<'c> Group<'c> {
    fn of(cell: &'c Cell) -> Option<Self> {
        let with_fields = |path: String, items: Vec<(&'c str, &'c Cell)>| match items.first()? {
            ("", _) => Some(Group { open: path + "(", items, close: ")" }),
            _ => Some(Group { open: path + " { ", items, close: " }" }),
        };
        match cell {
            Cell::Variant { ty, name, fields } => {
                let fields = fields.iter().map(|(name, cell)| (name.as_str(), cell));
                with_fields(format!("{ty}::{name}"), fields.collect_vec())
            }
            Cell::Struct { ty, fields } => {
                let fields = fields.iter().map(|(name, cell)| (*name, cell));
                with_fields((*ty).to_owned(), fields.collect_vec())
            }
            Cell::Slice(cells) => Some(Group::list("&[", cells, "]")),
            Cell::Optional(Some(inner)) => Some(Group::list("Some(", [&**inner], ")")),
            Cell::Pair(halves) => Some(Group::list("(", &**halves, ")")),
            _ => None,
        }
    }

    fn list(open: &str, cells: impl IntoIterator<Item = &'c Cell>, close: &'static str) -> Self {
        let items = cells.into_iter().map(|cell| ("", cell)).collect_vec();
        Group { open: open.to_owned(), items, close }
    }

    fn write(&self, out: &mut String) {
        out.push_str(&self.open);
        for (index, (name, cell)) in self.items.iter().enumerate() {
            if index > 0 {
                out.push_str(", ");
            }
            if !name.is_empty() {
                out.extend([name, ": "]);
            }
            write_cell(out, cell);
        }
        out.push_str(self.close);
    }

    /// A list has an element on each line, so that one more changes no other. Fields share lines.
    fn broken(&self, before: &str, width: usize) -> Vec<String> {
        let inner_width = width.saturating_sub(INDENT.len());
        let mut inner = Vec::new();
        for (name, cell) in &self.items {
            let label = if name.is_empty() { String::new() } else { format!("{name}: ") };
            inner.extend(lines(&label, cell, inner_width));
        }
        if self.close != "]" {
            inner = fill(inner, inner_width);
        }
        let mut all = vec![format!("{before}{}", self.open.trim_end())];
        all.extend(indented(inner));
        all.push(format!("{},", self.close.trim_start()));
        all
    }
}

/// What [`cells::expr`](super::cells::expr) gives, spaced as rustfmt would on one line.
pub(super) fn write_cell(out: &mut String, cell: &Cell) {
    if let Some(group) = Group::of(cell) {
        return group.write(out);
    }
    let _ = match cell {
        Cell::Bool(value) => write!(out, "{value}"),
        Cell::Int(value) => write!(out, "{value}"),
        Cell::Index(value) => write!(out, "{value}"),
        Cell::Unsigned(value @ ..10) => write!(out, "{value}"),
        Cell::Unsigned(value) => write!(out, "{value:#X}"),
        Cell::Text(text) => write!(out, "{text:?}"),
        Cell::Member { ty, name, .. } => write!(out, "{ty}::{name}"),
        Cell::Variant { ty, name, .. } => write!(out, "{ty}::{name}"),
        Cell::Struct { ty, .. } => write!(out, "{ty}"),
        Cell::Reference(inner) => write!(out, "&{}", text(inner)),
        Cell::Optional(_) => write!(out, "None"),
        // Always groups.
        Cell::Slice(_) | Cell::Pair(_) => Ok(()),
    };
}

pub fn text(cell: &Cell) -> String {
    let mut text = String::new();
    write_cell(&mut text, cell);
    text
}

/// `before`, `cell` and a comma, on lines of at most `width` columns unless a string or a name is longer.
pub fn lines(before: &str, cell: &Cell, width: usize) -> Vec<String> {
    let line = format!("{before}{},", text(cell));
    if line.len() <= width {
        return vec![line];
    }
    match (cell, Group::of(cell)) {
        (Cell::Reference(inner), _) => lines(&format!("{before}&"), inner, width),
        (_, Some(group)) => group.broken(before, width),
        _ => vec![line],
    }
}

/// As [`lines`], for a tuple of `cells`.
pub fn tuple_lines<'c>(cells: impl Iterator<Item = &'c Cell>, width: usize) -> Vec<String> {
    let mut group = Group::list("(", cells, ")");
    let mut line = String::new();
    if group.items.len() == 1 {
        group.close = ",)";
    }
    group.write(&mut line);
    if line.len() < width {
        return vec![line + ","];
    }
    Group { close: ")", ..group }.broken("", width)
}

/// Joins neighbours with a space for as long as they fit in `width`. Indented ones stay as they are.
pub fn fill(pieces: impl IntoIterator<Item = String>, width: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for piece in pieces {
        let are_level = |last: &str| !last.starts_with(' ') && !piece.starts_with(' ');
        match lines.last_mut() {
            Some(last) if are_level(last) && last.len() + piece.len() < width => {
                last.extend([" ", &piece]);
            }
            _ => lines.push(piece),
        }
    }
    lines
}

pub fn indented(lines: Vec<String>) -> impl Iterator<Item = String> {
    lines.into_iter().map(|line| [INDENT, &line].concat())
}
