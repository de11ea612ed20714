//! Large literals, which go around `syn` and the formatter: those would take most of the time.
//!
//! The tokens hold `BULK_N` where one belongs, always as the whole value of a `static` or a `const`.
//! No name or text of a user's stands right before a `;`, so none is taken for such a place.

use proc_macro2::{Delimiter, Spacing, TokenStream, TokenTree};
use quote::{format_ident, quote};

const PLACEHOLDER: &str = "BULK_";
const WIDTH: usize = 88;

/// A literal as lines, which are indented once its place is known.
struct Literal {
    open: &'static str,
    lines: Vec<String>,
    close: &'static str,
}

#[derive(Default)]
pub(super) struct Bulk(Vec<Literal>);

impl Bulk {
    /// A `&[T]`.
    pub fn slice(&mut self, elements: impl Iterator<Item = TokenStream>) -> TokenStream {
        let pieces = elements.map(|element| {
            let mut text = String::new();
            write_tokens(&mut text, element);
            text + ", "
        });
        let lines = fill_lines(pieces).iter().map(|line| line.trim_end().to_owned()).collect();
        self.add(Literal { open: "&[", lines, close: "]" })
    }

    /// A `&str`.
    pub fn string(&mut self, text: &str) -> TokenStream {
        self.quoted("\"\\", text)
    }

    /// A `&[u8]`, of text that is ASCII.
    pub fn bytes(&mut self, ascii: &str) -> TokenStream {
        self.quoted("b\"\\", ascii)
    }

    fn quoted(&mut self, open: &'static str, text: &str) -> TokenStream {
        let lines =
            fill_lines(text.chars().map(|character| character.escape_default().to_string()));
        // Rust skips the spaces after a line that ends in a backslash.
        let continued = |line: String| {
            line.strip_prefix(' ')
                .map_or_else(|| format!("{line}\\"), |rest| format!("\\x20{rest}\\"))
        };
        self.add(Literal { open, lines: lines.into_iter().map(continued).collect(), close: "\"" })
    }

    fn add(&mut self, literal: Literal) -> TokenStream {
        self.0.push(literal);
        // One token, which the formatter cannot break over lines.
        let placeholder = format_ident!("{PLACEHOLDER}{}", self.0.len() - 1);
        quote!(#placeholder)
    }

    /// Appends `formatted` to `out`, with each literal in its place.
    pub fn expand_into(&self, out: &mut String, formatted: &str) {
        for line in formatted.lines() {
            let Some((before, literal)) = self.placeholder(line) else {
                out.extend([line, "\n"]);
                continue;
            };
            let indent = &before[..before.len() - before.trim_start().len()];
            out.extend([before, literal.open, "\n"]);
            for line in &literal.lines {
                out.extend([indent, "    ", line, "\n"]);
            }
            out.extend([indent, literal.close, ";\n"]);
        }
    }

    fn placeholder<'a>(&self, line: &'a str) -> Option<(&'a str, &Literal)> {
        let (before, number) = line.strip_suffix(';')?.rsplit_once(PLACEHOLDER)?;
        Some((before, self.0.get(number.parse::<usize>().ok()?)?))
    }
}

fn fill_lines(pieces: impl Iterator<Item = String>) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for piece in pieces {
        match lines.last_mut() {
            Some(line) if line.len() + piece.len() <= WIDTH => *line += &piece,
            _ => lines.push(piece),
        }
    }
    lines
}

/// Spaces a constant expression as rustfmt would on one line.
fn write_tokens(out: &mut String, tokens: TokenStream) {
    let mut in_path_separator = false;
    for token in tokens {
        match token {
            TokenTree::Group(group) => {
                let (open, close) = match group.delimiter() {
                    Delimiter::Parenthesis => ("(", ")"),
                    Delimiter::Bracket => ("[", "]"),
                    Delimiter::Brace => (" { ", " }"),
                    Delimiter::None => ("", ""),
                };
                *out += open;
                write_tokens(out, group.stream());
                *out += close;
            }
            TokenTree::Punct(punct) => {
                out.push(punct.as_char());
                let is_joint = punct.spacing() == Spacing::Joint;
                if matches!(punct.as_char(), ',' | ':') && !is_joint && !in_path_separator {
                    out.push(' ');
                }
                in_path_separator = is_joint;
            }
            other => *out += &other.to_string(),
        }
    }
}
