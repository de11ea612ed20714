//! A generated module whose items are written one by one, like those at the top of a file.

use quote::quote;
use tdgen_dsl::Error;

use crate::rust::{Output, doc, ident, template};

/// A longer row of a table is broken between its elements.
const WIDTH: usize = 100;

/// Adds `pub mod name`, with what `write` adds. `imports` are the names that it takes from the file.
/// Every line is indented, so the items must hold none of the user's code.
pub(crate) fn add_module(
    out: &mut Output,
    name: &str,
    summary: &str,
    imports: &str,
    write: &mut dyn FnMut(&mut Output) -> Result<(), Error>,
) -> Result<(), Error> {
    let before = std::mem::take(&mut out.text);
    let support = out.bulk.support.for_unpacking();
    write(out)?;
    let items = std::mem::replace(&mut out.text, before);
    let allow = "#[allow(unused, nonstandard_style, clippy::all, clippy::pedantic)]";
    out.add_verbatim(&format!(
        "/// {summary}\n{allow}\npub mod {name} {{\n    use super::{{{imports}, {support}}};"
    ));
    for line in items.lines() {
        out.text.extend([if line.is_empty() { "" } else { "    " }, line, "\n"]);
    }
    out.text += "}\n";
    Ok(())
}

/// Adds a private `static` slice of `rows`, which are expressions of the type `element`.
pub(crate) fn add_table(
    out: &mut Output,
    name: &str,
    summary: &str,
    element: &str,
    rows: &[String],
) -> Result<(), Error> {
    let (name, summary, element) = (ident(name), doc(summary), template(element)?);
    let mut lines = Vec::new();
    for row in rows {
        let mut line = String::new();
        for piece in row.split_inclusive("), ") {
            if !line.is_empty() && line.len() + piece.len() > WIDTH {
                lines.push(line.trim_end().to_owned());
                line = "    ".to_owned();
            }
            line += piece;
        }
        lines.push(line + ",");
    }
    let rows = out.bulk.slice_of_lines(&lines);
    out.add(quote!(#summary static #name: &[#element] = #rows;))
}
