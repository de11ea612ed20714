//! `--table`: one row for each def, and a column for each field in which they differ.

use std::io::{self, Write};

use rustc_hash::FxHashMap;
use tdgen::dsl::{Record, Records, Value};

use crate::filter::Choice;
use crate::view::{View, counted, harmless};

/// A column with a wider cell loses the start and the end that all its cells share.
const WIDE: usize = 60;
const LONGEST_CELL: usize = 2_000;
const ABSENT: &str = "-";

struct Column<'a> {
    name: &'a str,
    cells: FxHashMap<Value<'a>, String>,
    /// How many defs have the field.
    filled: usize,
}

pub(crate) fn write(out: &mut dyn Write, records: &Records, choice: &Choice) -> io::Result<()> {
    let mut out = io::BufWriter::new(out);
    let view = View::new(records, records.threads());
    let defs: Vec<_> = records.defs().filter(|&def| choice.has(def)).collect();
    let (mut differing, same): (Vec<_>, Vec<_>) =
        columns(&view, &defs, choice).into_iter().partition(|column| {
            let mut fingerprints = column.cells.keys().map(|&it| view.stable.value_fingerprint(it));
            let first = fingerprints.next();
            column.filled < defs.len() || fingerprints.any(|other| Some(other) != first)
        });
    differing.iter_mut().for_each(Column::narrow);

    let names: Vec<_> = defs.iter().map(|def| harmless(def.name())).collect();
    let mut widths = vec![widest(names.iter().map(String::as_str).chain(["NAME"]))];
    widths.extend(
        differing
            .iter()
            .map(|column| widest(column.cells.values().map(String::as_str).chain([column.name]))),
    );
    write_row(&mut out, &widths, "NAME", differing.iter().map(|column| column.name))?;
    for (def, name) in defs.iter().zip(&names) {
        let cells = differing.iter().map(|column| {
            def.field(column.name).map_or(ABSENT, |field| &column.cells[&field.value()])
        });
        write_row(&mut out, &widths, name, cells)?;
    }

    write!(out, "\n{}", counted(defs.len(), "record"))?;
    // Whoever names a field wants to see it.
    if choice.fields.is_some() && !same.is_empty() {
        writeln!(out, ". The same in all:")?;
        for column in same {
            let value = column.cells.values().min().map_or("", String::as_str);
            writeln!(out, "  {} = {value}", column.name)?;
        }
    } else {
        writeln!(out, ", {} the same in all", counted(same.len(), "field"))?;
    }
    out.flush()
}

/// In the order of first declarations.
fn columns<'a>(view: &View<'a>, defs: &[Record<'a>], choice: &Choice) -> Vec<Column<'a>> {
    let (mut columns, mut positions) = (Vec::new(), FxHashMap::default());
    for field in defs.iter().flat_map(|def| def.fields()).filter(|it| choice.has_field(it.name())) {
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

impl Column<'_> {
    fn narrow(&mut self) {
        /// A cut is made only between words, and only where it saves this much.
        const SHORTEST_CUT: usize = 8;
        let texts = || self.cells.values().map(String::as_str);
        let Some(first) = texts().min().filter(|_| self.cells.len() > 1 && widest(texts()) > WIDE)
        else {
            return;
        };
        let breaks = || first.match_indices(' ').map(|(at, _)| at);
        let start =
            breaks().take_while(|&at| texts().all(|it| it.starts_with(&first[..=at]))).last();
        let start = start.filter(|&start| start >= SHORTEST_CUT).map_or(0, |at| at + 1);
        let is_shared = |end: &&str| texts().all(|text| text[start..].ends_with(end));
        let end = breaks().rev().map(|at| &first[at..]).take_while(is_shared).last();
        let end = end.map(str::len).filter(|&end| end >= SHORTEST_CUT).unwrap_or(0);
        let dots = |cut: usize| if cut > 0 { "…" } else { "" };
        for text in self.cells.values_mut() {
            *text = format!("{}{}{}", dots(start), &text[start..text.len() - end], dots(end));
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
