//! Tables that a reviewer can read: a row or a value on each line.
//!
//! No line holds the position of a row, and how a row is written does not depend on the others. So a
//! new row adds its own lines, and changes none.

use proc_macro2::TokenStream;
use quote::quote;
use tdgen_dsl::collecting::Collect;
use tdgen_dsl::sorting::Order;

use super::bulk::Bulk;
use super::cell_text::{self, INDENT, indented};
use super::{MOST_COLUMNS, cells};
use crate::tables::{Cell, Column, Variant};

/// What is left of a line inside an `impl`, a function, and a `match` or an array.
const WIDTH: usize = MOST_COLUMNS - 3 * INDENT.len();

/// Up to this many variants take too few lines to matter, however they are written.
const FEW_VARIANTS: usize = 16;

/// Declares `ROWS`, a slice with a tuple for each row of `columns`.
pub fn rows(row_count: usize, columns: &[Column], bulk: &mut Bulk) -> TokenStream {
    let mut lines = Vec::new();
    for row in 0..row_count {
        lines.extend(cell_text::tuple_lines(columns.iter().map(|column| column.cell(row)), WIDTH));
    }
    let types = columns.iter().map(|column| cells::ty(&column.shape));
    let rows = bulk.slice_of_lines(&lines);
    quote! {
        type __Row = (#(#types,)*);
        static ROWS: &[__Row] = #rows;
    }
}

/// The body of a method that gives `column`, as an array. rustc is quicker on that than on a `match`.
pub(super) fn array(column: &Column, bulk: &mut Bulk) -> TokenStream {
    let rows = 0..column.rows.len();
    let lines = rows.flat_map(|row| cell_text::lines("", column.cell(row), WIDTH)).collect_vec();
    let (ty, values) = (cells::ty(&column.shape), bulk.slice_of_lines(&lines));
    quote!(static VALUES: &[#ty] = #values; VALUES[self as usize])
}

/// The path of each variant. For `Self::A`, rustc would search them all.
pub(super) fn paths<'v>(ty: &str, names: impl Iterator<Item = &'v String>) -> Vec<String> {
    names.map(|name| format!("{ty}::{name}")).collect_vec()
}

pub(super) fn names(variants: &[Variant]) -> impl Iterator<Item = &String> {
    variants.iter().map(|variant| &variant.name)
}

/// The body of a method that gives `column`, with an arm for each value.
pub(super) fn match_on_variant(column: &Column, paths: &[String], bulk: &mut Bulk) -> TokenStream {
    if let [only] = column.cells.as_slice()
        && (is_blank(only) || only.size() == 1 && paths.len() <= FEW_VARIANTS)
    {
        return cells::expr(only);
    }
    let mut arms = column.cells.iter().zip(groups(column, paths)).collect_vec();
    // In the order of first use, an arm would move when it gained an earlier variant.
    arms.order_by_key(|&(cell, _)| cell);

    // A reader wants to see the variants that have something. The commonest value would leave out
    // more, but one new variant can change which that is.
    let blank = arms.iter().position(|(cell, group)| is_blank(cell) && group.len() > 1);
    let otherwise = blank.map(|position| arms.remove(position).0);
    let mut lines = Vec::new();
    for (cell, group) in arms {
        for (position, path) in group.iter().enumerate() {
            let bar = if position == 0 { "" } else { "| " };
            if position + 1 < group.len() {
                lines.push(format!("{bar}{path}"));
            } else {
                lines.extend(arm(&format!("{bar}{path}"), cell));
            }
        }
    }
    if let Some(cell) = otherwise {
        lines.extend(arm("_", cell));
    }
    match_statement("self", lines, bulk)
}

/// The body of a function from the parameter named after `column` to the first variant with that value.
pub(super) fn match_on_key(column: &Column, paths: &[String], bulk: &mut Bulk) -> TokenStream {
    let mut lines = Vec::new();
    for (cell, group) in column.cells.iter().zip(groups(column, paths)) {
        lines.push(format!("{} => Some({}),", cell_text::text(cell), group[0]));
    }
    // If every byte is a key, the lint on this arm is among those that are allowed.
    lines.push("_ => None,".to_owned());
    match_statement(&column.name, lines, bulk)
}

fn arm(pattern: &str, cell: &Cell) -> Vec<String> {
    let lines = cell_text::lines(&format!("{pattern} => "), cell, WIDTH);
    if lines[0].len() <= WIDTH {
        return lines;
    }
    let value = cell_text::lines("", cell, WIDTH - INDENT.len());
    [format!("{pattern} =>")].into_iter().chain(indented(value)).collect_vec()
}

fn match_statement(subject: &str, arms: Vec<String>, bulk: &mut Bulk) -> TokenStream {
    let mut lines = vec![format!("match {subject} {{")];
    lines.extend(indented(arms));
    lines.push("}".to_owned());
    bulk.statement(lines)
}

/// The variants that have each of the column's cells.
fn groups<'p>(column: &Column, paths: &'p [String]) -> Vec<Vec<&'p str>> {
    let mut groups = vec![Vec::new(); column.cells.len()];
    for (&cell, path) in column.rows.iter().zip(paths) {
        groups[cell].push(path.as_str());
    }
    groups
}

fn is_blank(cell: &Cell) -> bool {
    match cell {
        Cell::Bool(false) | Cell::Int(0) | Cell::Index(0) | Cell::Unsigned(0) => true,
        Cell::Optional(inner) => inner.is_none(),
        Cell::Text(text) => text.is_empty(),
        Cell::Slice(cells) => cells.is_empty(),
        _ => false,
    }
}
