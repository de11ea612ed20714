//! Cells as text, for literals too large to go through tokens.

use std::fmt::Write;

use crate::tables::Cell;

/// What [`cells::expr`](super::cells::expr) gives, spaced as rustfmt would on one line.
pub(super) fn write_cell(out: &mut String, cell: &Cell) {
    let _ = match cell {
        Cell::Bool(value) => write!(out, "{value}"),
        Cell::Int(value) => write!(out, "{value}"),
        Cell::Index(value) => write!(out, "{value}"),
        Cell::Unsigned(value @ ..10) => write!(out, "{value}"),
        Cell::Unsigned(value) => write!(out, "{value:#X}"),
        Cell::Text(text) => write!(out, "{text:?}"),
        Cell::Member { ty, name, .. } => return out.extend([ty, "::", name]),
        Cell::Variant { ty, name, fields } => {
            out.extend([ty, "::", name.as_str()]);
            return write_fields(out, fields.iter().map(|(name, cell)| (name.as_str(), cell)));
        }
        Cell::Struct { ty, fields } => {
            out.push_str(ty);
            return write_fields(out, fields.iter().map(|(name, cell)| (*name, cell)));
        }
        Cell::Slice(cells) => return write_list(out, "&[", unnamed(cells), "]"),
        Cell::Optional(None) => return out.push_str("None"),
        Cell::Optional(Some(inner)) => return write_list(out, "Some(", [("", &**inner)], ")"),
        Cell::Pair(halves) => return write_list(out, "(", unnamed(&**halves), ")"),
        Cell::Reference(inner) => return write_list(out, "&", [("", &**inner)], ""),
    };
}

fn unnamed(cells: &[Cell]) -> impl Iterator<Item = (&str, &Cell)> {
    cells.iter().map(|cell| ("", cell))
}

fn write_fields<'c>(out: &mut String, fields: impl Iterator<Item = (&'c str, &'c Cell)>) {
    let mut fields = fields.peekable();
    match fields.peek() {
        None => {}
        Some(("", _)) => write_list(out, "(", fields, ")"),
        Some(_) => write_list(out, " { ", fields, " }"),
    }
}

fn write_list<'c>(
    out: &mut String,
    open: &str,
    items: impl IntoIterator<Item = (&'c str, &'c Cell)>,
    close: &str,
) {
    out.push_str(open);
    for (index, (name, cell)) in items.into_iter().enumerate() {
        out.extend([
            if index == 0 { "" } else { ", " },
            name,
            if name.is_empty() { "" } else { ": " },
        ]);
        write_cell(out, cell);
    }
    out.push_str(close);
}
