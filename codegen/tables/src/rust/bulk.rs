//! Text that goes around `syn` and the formatter: large literals, on which those would spend most of
//! the time, and statements whose comments they would drop.
//!
//! The tokens hold `BULK_N` where one belongs, as the whole value of a declaration, as a
//! statement, as a `use`, or as the variant `BULK_N = 0`. Only in a doc comment can a user's text end a line so.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use tdgen_dsl::collecting::Collect;

use super::packed::Packing;
use super::support::Support;
use super::{MOST_COLUMNS, cell_text};
use crate::tables::{Cell, Variant};

const PLACEHOLDER: &str = "BULK_";
pub(super) const WIDTH: usize = 88;

/// Lines are indented once their place is known.
enum Piece {
    Literal { open: &'static str, lines: Lines, close: &'static str },
    Lines(Vec<String>),
}

pub struct Bulk {
    pieces: Vec<Piece>,
    /// The functions that tables call.
    pub support: Support,
    pub packing: Packing,
}

impl Bulk {
    pub fn new(support: Support, packing: Packing) -> Self {
        Bulk { pieces: Vec::new(), support, packing }
    }

    /// A `&[T]`, with as many elements on a line as fit.
    pub fn slice<'c>(&mut self, cells: impl Iterator<Item = &'c Cell>) -> TokenStream {
        let lines = cells.flat_map(|cell| cell_text::lines("", cell, WIDTH));
        self.slice_of_lines(&cell_text::fill(lines, WIDTH))
    }

    /// A `[T; N]`. `lines` hold its elements, each with its comma, and as many are joined as fit.
    ///
    /// rustc checks the elements of a `&[T]` twice, since it makes a constant of its own of them.
    pub fn array(&mut self, lines: Vec<String>) -> TokenStream {
        let lines = Lines { text: cell_text::fill(lines, WIDTH).join("\n"), ..Lines::default() };
        self.add(Piece::Literal { open: "[", lines, close: "]" })
    }

    /// A `&[T]`. `lines` hold its elements, each with its comma.
    pub fn slice_of_lines(&mut self, lines: &[String]) -> TokenStream {
        if lines.is_empty() {
            return quote!(&[]);
        }
        let lines = Lines { text: lines.join("\n"), ..Lines::default() };
        self.add(Piece::Literal { open: "&[", lines, close: "]" })
    }

    /// A `&str`.
    pub fn string(&mut self, text: &str) -> TokenStream {
        let mut lines =
            Lines { text: String::with_capacity(text.len() / 8 * 9), ..Lines::default() };
        for character in text.chars() {
            let is_plain =
                matches!(character, ' '..='~') && !matches!(character, '"' | '\'' | '\\');
            let width = if is_plain { 1 } else { character.escape_default().len() };
            if lines.width() + width > WIDTH {
                lines.text.push('\\');
                lines.end_line();
            }
            match character {
                // Rust skips the spaces after a line that ends in a backslash.
                ' ' if lines.width() == 0 => lines.text += "\\x20",
                _ if is_plain => lines.text.push(character),
                _ => lines.text.extend(character.escape_default()),
            }
        }
        lines.text.extend((!text.is_empty()).then_some('\\'));
        self.add(Piece::Literal { open: "\"\\", lines, close: "\"" })
    }

    /// A `&[u8]`, of text that is printable ASCII, with no space or quote.
    pub fn bytes(&mut self, ascii: &str) -> TokenStream {
        // A backslash doubles, so a line is at most twice this long, and mostly just over.
        const PLAIN_WIDTH: usize = WIDTH - 4;
        let mut lines = Lines::default();
        for start in (0..ascii.len()).step_by(PLAIN_WIDTH) {
            for (index, run) in
                ascii[start..ascii.len().min(start + PLAIN_WIDTH)].split('\\').enumerate()
            {
                lines.text.extend([if index == 0 { "" } else { "\\\\" }, run]);
            }
            lines.text += "\\\n";
        }
        self.add(Piece::Literal { open: "b\"\\", lines, close: "\"" })
    }

    /// `lines` must be comments, or be valid as the rest of a block.
    pub fn statement(&mut self, lines: Vec<String>) -> TokenStream {
        let placeholder = self.add(Piece::Lines(lines));
        quote!(#placeholder;)
    }

    /// `lines` must be items.
    pub fn items(&mut self, lines: Vec<String>) -> TokenStream {
        let placeholder = self.add(Piece::Lines(lines));
        quote!(use #placeholder;)
    }

    /// The inside of an `enum`.
    pub fn variants(&mut self, variants: &[Variant]) -> TokenStream {
        let mut lines = Vec::new();
        for Variant { name, doc, discriminant } in variants {
            lines.extend(doc.split('\n').map(|line| format!("/// {line}").trim_end().to_owned()));
            lines.push(match discriminant {
                Some(number) => format!("{name} = {},", cell_text::text(number)),
                None => format!("{name},"),
            });
        }
        self.variant_lines(lines)
    }

    /// The inside of a private `enum`.
    pub fn plain_variants(&mut self, names: &[String]) -> TokenStream {
        self.variant_lines(names.iter().map(|name| format!("{name},")).collect_vec())
    }

    fn variant_lines(&mut self, lines: Vec<String>) -> TokenStream {
        if lines.is_empty() {
            return TokenStream::new();
        }
        let placeholder = self.add(Piece::Lines(lines));
        quote!(#placeholder = 0)
    }

    fn add(&mut self, piece: Piece) -> TokenStream {
        self.pieces.push(piece);
        // One token, which the formatter cannot break over lines.
        let placeholder = format_ident!("{PLACEHOLDER}{}", self.pieces.len() - 1);
        quote!(#placeholder)
    }

    /// Appends `line` to `out`, with any piece in its place.
    pub fn expand_into(&self, out: &mut String, line: &str) {
        let indent = &line[..line.len() - line.trim_start().len()];
        match self.placeholder(line) {
            None => {
                // The formatter lets a deeply nested line run over. Its indent gives way.
                let excess = line.len().saturating_sub(MOST_COLUMNS);
                let cut = if excess <= indent.len() { excess } else { 0 };
                out.extend([&line[cut..], "\n"]);
            }
            Some((before, Piece::Literal { open, lines, close })) => {
                out.extend([before, open, "\n"]);
                lines.text.lines().for_each(|line| out.extend([indent, "    ", line, "\n"]));
                out.extend([indent, close, ";\n"]);
            }
            Some((_, Piece::Lines(lines))) => {
                for line in lines {
                    out.extend([if line.is_empty() { "" } else { indent }, line, "\n"]);
                }
            }
        }
    }

    fn placeholder<'a>(&self, line: &'a str) -> Option<(&'a str, &Piece)> {
        let (before, number) = line
            .strip_suffix(';')
            .or_else(|| line.strip_suffix(" = 0,"))?
            .rsplit_once(PLACEHOLDER)?;
        let piece = self.pieces.get(number.parse::<usize>().ok()?)?;
        (!before.trim_start().starts_with("///")).then_some((before, piece))
    }
}

#[derive(Default)]
struct Lines {
    text: String,
    last_start: usize,
}

impl Lines {
    fn width(&self) -> usize {
        self.text.len() - self.last_start
    }

    fn end_line(&mut self) {
        self.text.push('\n');
        self.last_start = self.text.len();
    }
}
