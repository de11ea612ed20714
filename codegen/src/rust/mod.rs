//! Writes tables as Rust, and formats what emitters write beside them.
//!
//! The result needs only `core`, and has no inner attribute, so that `include!` takes it. Several
//! files can share a module. A private name starts with `__`, which no name from a description does.

pub(crate) mod bulk;
pub(crate) mod cell_text;
pub(crate) mod cells;
pub(crate) mod chained;
pub(crate) mod enums;
pub(crate) mod hashed;
pub(crate) mod listed;
mod output;
pub(crate) mod packed;
pub(crate) mod support;

use proc_macro2::{Ident, Span, TokenStream};
use quote::quote;
use tdgen_dsl::{Error, ErrorKind};

use crate::naming::PRIVATE_PREFIX;
pub(crate) use output::Output;

/// Only a long string or name makes a line longer.
pub(crate) const MOST_COLUMNS: usize = 120;

/// `text` is our own, or has been through [`crate::rust_code`].
pub(crate) fn template(text: &str) -> Result<TokenStream, Error> {
    text.parse().map_err(invalid_output)
}

fn invalid_output(error: impl std::fmt::Display) -> Error {
    Error::new(ErrorKind::Invalid, format!("the generated code is not valid Rust: {error}"))
        .with_help("this is a bug in tdgen")
}

/// `name` has been through [`crate::naming`].
pub(crate) fn ident(name: &str) -> Ident {
    Ident::new(name, Span::call_site())
}

pub(crate) fn visibility(name: &str) -> Option<TokenStream> {
    (!name.starts_with(PRIVATE_PREFIX)).then(|| quote!(pub))
}

pub(crate) fn doc(text: &str) -> TokenStream {
    let text = format!(" {text}");
    quote!(#[doc = #text])
}
