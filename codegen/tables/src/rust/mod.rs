//! Writes tables as Rust, and formats what emitters write beside them.
//!
//! The result needs only `core`, and has no inner attribute, so that `include!` takes it. Several
//! files can share a module. A private name starts with `__`, which no name from a description does.

pub mod bulk;
pub mod cell_text;
pub mod cells;
pub mod chained;
pub mod conversions;
pub mod dags;
pub mod derives;
pub mod enums;
pub mod hashed;
pub mod listed;
mod output;
pub mod packed;
mod pools;
pub mod support;

use proc_macro2::{Ident, Span, TokenStream};
use quote::quote;
use tdgen_dsl::{Error, ErrorKind};

use crate::naming::PRIVATE_PREFIX;
pub use output::{Output, Shared};

/// Only a long string or name makes a line longer.
pub const MOST_COLUMNS: usize = 120;

/// `text` is our own, or has been checked.
pub fn template(text: &str) -> Result<TokenStream, Error> {
    text.parse().map_err(invalid_output)
}

fn invalid_output(error: impl std::fmt::Display) -> Error {
    Error::new(ErrorKind::Invalid, format!("the generated code is not valid Rust: {error}"))
        .with_help("this is a bug in tdgen")
}

/// `name` has been through [`crate::naming`].
pub fn ident(name: &str) -> Ident {
    Ident::new(name, Span::call_site())
}

pub fn visibility(name: &str) -> Option<TokenStream> {
    (!name.starts_with(PRIVATE_PREFIX)).then(|| quote!(pub))
}

pub fn doc(text: &str) -> TokenStream {
    let lines = text.split('\n').map(|line| format!(" {line}"));
    quote!(#(#[doc = #lines])*)
}
