//! One row for each def, and a column for each field in which they differ.

use std::io::{self, BufWriter, Write};

use rustc_hash::FxHashMap;
use tdgen_dsl::{Record, Records, Value};

use crate::filter::Selection;
use crate::text::{counted, printable};
use crate::view::View;

/// A column with a wider cell loses the start and the end that all its cells share.
const WIDE: usize = 60;
/// Such a cut is made only between words, and only where it saves this much.
const SHORTEST_CUT: usize = 8;
const LONGEST_CELL: usize = 2_000;
const ABSENT: &str = "-";

struct Column<'a> {
    name: &'a str,
    cells: FxHashMap<Value<'a>, String>,
    /// How many defs have the field.
    filled: usize,
}

/// Writes a row for each selected def, with a column for each field in which they differ. The layout
/// is for people, and may change.
///
/// # Errors
///
/// If `out` fails.
pub fn write_table(
    out: &mut dyn Write,
    records: &Records,
    selection: &Selection,
) -> io::Result<()> {
    let mut out = BufWriter::new(out);
    let view = View::new(records);
    let defs: Vec<_> = records.defs().filter(|&def| selection.has(def)).collect();
    let (mut differing, same): (Vec<_>, Vec<_>) = columns(&view, &defs, selection)
        .into_iter()
        .partition(|column| column.filled < defs.len() || column.has_several_values(&view));
    differing.iter_mut().for_each(Column::narrow);

    let names: Vec<_> = defs.iter().map(|def| printable(def.name())).collect();
    let mut widths = vec![widest(names.iter().map(String::as_str).chain(["NAME"]))];
    widths.extend(differing.iter().map(|column| widest(column.texts().chain([column.name]))));
    write_row(&mut out, &widths, "NAME", differing.iter().map(|column| column.name))?;
    for (&def, name) in defs.iter().zip(&names) {
        write_row(&mut out, &widths, name, differing.iter().map(|column| column.cell_of(def)))?;
    }

    write!(out, "\n{}", counted(defs.len(), "record"))?;
    // Whoever names a field wants to see it.
    if selection.fields().is_some() && !same.is_empty() {
        writeln!(out, ". The same in all:")?;
        for column in same {
            writeln!(out, "  {} = {}", column.name, column.texts().min().unwrap_or_default())?;
        }
    } else {
        writeln!(out, ", {} the same in all", counted(same.len(), "field"))?;
    }
    out.flush()
}

/// In the order of first declarations.
fn columns<'a>(view: &View<'a>, defs: &[Record<'a>], selection: &Selection) -> Vec<Column<'a>> {
    let mut columns = Vec::new();
    let mut positions = FxHashMap::default();
    let fields = defs.iter().flat_map(|def| def.fields());
    for field in fields.filter(|&field| selection.has_field(field)) {
        let position = *positions.entry(field.name()).or_insert_with(|| {
            columns.push(Column { name: field.name(), cells: FxHashMap::default(), filled: 0 });
            columns.len() - 1
        });
        let column = &mut columns[position];
        column.filled += 1;
        column.cells.entry(field.value()).or_insert_with(|| view.text(field.value(), LONGEST_CELL));
    }
    columns
}

impl<'a> Column<'a> {
    fn texts(&self) -> impl Iterator<Item = &str> {
        self.cells.values().map(String::as_str)
    }

    fn cell_of(&self, def: Record<'a>) -> &str {
        def.field(self.name).map_or(ABSENT, |field| &self.cells[&field.value()])
    }

    /// Anonymous defs with the same content count as one value.
    fn has_several_values(&self, view: &View<'a>) -> bool {
        let mut fingerprints =
            self.cells.keys().map(|&value| view.stable().value_fingerprint(value));
        let first = fingerprints.next();
        fingerprints.any(|other| Some(other) != first)
    }

    fn narrow(&mut self) {
        if self.cells.len() < 2 || widest(self.texts()) <= WIDE {
            return;
        }
        let start = self.shared_start();
        let end = self.shared_end(start);
        let dots = |cut: usize| if cut > 0 { "…" } else { "" };
        for text in self.cells.values_mut() {
            *text = format!("{}{}{}", dots(start), &text[start..text.len() - end], dots(end));
        }
    }

    /// How many bytes to cut from the start of each cell.
    fn shared_start(&self) -> usize {
        let first = self.texts().min().unwrap_or_default();
        let spaces = first.match_indices(' ').map(|(at, _)| at);
        let is_shared = |&at: &usize| self.texts().all(|text| text.starts_with(&first[..=at]));
        match spaces.take_while(is_shared).last() {
            Some(space) if space >= SHORTEST_CUT => space + 1,
            _ => 0,
        }
    }

    /// How many bytes to cut from the end of each cell, once `start` are cut from its start.
    fn shared_end(&self, start: usize) -> usize {
        let first = self.texts().min().unwrap_or_default();
        let ends = first.rmatch_indices(' ').map(|(at, _)| &first[at..]);
        let is_shared = |end: &&str| self.texts().all(|text| text[start..].ends_with(end));
        match ends.take_while(is_shared).last() {
            Some(end) if end.len() >= SHORTEST_CUT => end.len(),
            _ => 0,
        }
    }
}

fn widest<'a>(texts: impl Iterator<Item = &'a str>) -> usize {
    texts.map(|text| text.chars().count()).max().unwrap_or(0)
}

fn write_row<'a>(
    out: &mut impl Write,
    widths: &[usize],
    name: &'a str,
    cells: impl Iterator<Item = &'a str>,
) -> io::Result<()> {
    let mut row = String::new();
    for (cell, width) in [name].into_iter().chain(cells).zip(widths) {
        row += cell;
        row += &" ".repeat(width + 2 - cell.chars().count());
    }
    writeln!(out, "{}", row.trim_end())
}
