//! Tables as plain data: enums whose variants are defs, and typed columns of their fields.
//!
//! Emitters read records into these, and [`crate::rust`] writes them. Every `name` here is a Rust
//! identifier, and every `doc` is Markdown. Nothing here knows of machines.

pub mod catalog;
pub mod chosen;
mod column;
pub mod dags;
pub mod markdown;
pub mod values;

pub use column::{Cell, Column, Shape};

/// An enum with a `const fn` for each column.
#[derive(Debug)]
pub struct Enumeration {
    pub name: String,
    pub doc: String,
    pub variants: Vec<Variant>,
    /// Each of these also gets a function from a value to the first variant that has it.
    pub keys: Vec<Column>,
    pub columns: Vec<Column>,
}

#[derive(Debug)]
pub struct Variant {
    pub name: String,
    pub doc: String,
    /// What `as` turns it into, if not its position.
    pub discriminant: Option<Cell>,
}

/// Users' text as Markdown code, which nothing in it can end.
pub fn code_span(text: &str) -> String {
    if !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_') {
        return ["`", text, "`"].concat();
    }
    let escaped: String = text.chars().flat_map(char::escape_debug).collect();
    if text.is_empty() {
        "`\"\"`".to_owned()
    } else {
        format!("`{}`", escaped.replace('`', r"\u{60}"))
    }
}
