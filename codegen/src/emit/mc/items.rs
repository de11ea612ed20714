//! The items of the module, as lines. They are too many to go through `syn` and the formatter.

use std::fmt::Display;

use proc_macro2::TokenStream;
use quote::quote;
use rustc_hash::FxHashMap;
use tdgen_dsl::collecting::Collect;

use crate::interner::Interner;
use crate::rust::bulk::Bulk;
use crate::rust::cell_text::fill;

const WIDTH: usize = 100;

#[derive(Default)]
pub(super) struct Items {
    lines: Vec<String>,
    /// All the text that is printed or parsed.
    text: String,
    text_starts: FxHashMap<String, usize>,
    /// Lists that many rows share, by the name and the type of their statics.
    shared: Vec<(&'static str, &'static str, Interner<Vec<String>>)>,
}

impl Items {
    pub fn template(&mut self, text: &str) {
        self.item(text.lines().map(str::to_owned));
    }

    pub fn item(&mut self, lines: impl IntoIterator<Item = String>) {
        self.lines.push(String::new());
        self.lines.extend(lines);
    }

    pub fn line(&mut self, line: String) {
        self.lines.push(line);
    }

    /// A `static` array with a row on each line. Unlike a slice's, its length is known to other crates.
    pub fn table(&mut self, name: &str, ty: &str, rows: impl IntoIterator<Item = String>) {
        let rows = rows.into_iter().collect_vec();
        self.item([format!("static {name}: [{ty}; {}] = [", rows.len())]);
        rows.iter().for_each(|row| self.add_wrapped(&format!("{row},")));
        self.line("];".to_owned());
    }

    /// Likewise, with as many on each line as fit.
    pub fn list(&mut self, name: &str, ty: &str, elements: impl IntoIterator<Item = impl Display>) {
        let elements = elements.into_iter().map(|element| format!("{element},")).collect_vec();
        self.item([format!("static {name}: [{ty}; {}] = [", elements.len())]);
        self.lines.extend(fill(elements, WIDTH).into_iter().map(|line| format!("    {line}")));
        self.line("];".to_owned());
    }

    /// The expression for a slice that is declared once, however many rows have it.
    pub fn shared(
        &mut self,
        name: &'static str,
        ty: &'static str,
        elements: Vec<String>,
    ) -> String {
        if elements.is_empty() {
            return "&[]".to_owned();
        }
        let index = self.shared.iter().position(|it| it.0 == name).unwrap_or_else(|| {
            self.shared.push((name, ty, Interner::default()));
            self.shared.len() - 1
        });
        format!("&{name}_{}", self.shared[index].2.add(elements))
    }

    /// The expression for `text` as a `Text`.
    pub fn text(&mut self, text: &str) -> String {
        if !self.text_starts.contains_key(text) {
            self.text_starts.insert(text.to_owned(), self.text.len());
            self.text += text;
        }
        format!("Text({}, {})", self.text_starts[text], text.len())
    }

    /// Indents `code`, and breaks it after commas that are in no string.
    pub fn add_wrapped(&mut self, code: &str) {
        if code.len() <= WIDTH {
            return self.line(format!("    {code}"));
        }
        let (mut parts, mut start) = (Vec::new(), 0);
        let (mut is_in_string, mut is_escaped) = (false, false);
        for (at, byte) in code.bytes().enumerate() {
            is_in_string ^= byte == b'"' && !is_escaped;
            is_escaped = byte == b'\\' && !is_escaped;
            if !is_in_string && byte == b' ' && code[..at].ends_with(',') {
                parts.push(code[start..at].to_owned());
                start = at + 1;
            }
        }
        parts.push(code[start..].to_owned());
        for (index, line) in fill(parts, WIDTH).into_iter().enumerate() {
            self.line(format!("{}{line}", if index == 0 { "    " } else { "        " }));
        }
    }

    pub fn finish(mut self, bulk: &mut Bulk) -> TokenStream {
        for (name, ty, lists) in std::mem::take(&mut self.shared) {
            for (index, elements) in lists.items.iter().enumerate() {
                self.list(&format!("{name}_{index}"), ty, elements);
            }
        }
        let text = bulk.string(&self.text);
        let items = bulk.items(self.lines);
        quote!(#items static TEXT: &str = #text;)
    }
}

/// `text` as a Rust literal.
pub(super) fn string(text: &str) -> String {
    format!("\"{}\"", text.escape_default())
}

/// `&[a, b]`.
pub(super) fn slice(elements: impl IntoIterator<Item = impl Display>) -> String {
    format!("&[{}]", commas(elements))
}

pub(super) fn commas(elements: impl IntoIterator<Item = impl Display>) -> String {
    elements.into_iter().map(|element| element.to_string()).collect_vec().join(", ")
}
