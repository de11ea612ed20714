//! A field that holds code: Rust in a description written against the prelude, and else C++.

use tdgen_dsl::{Error, Record};

use super::optional;

/// Only the prelude has this class.
const RUST_MARKER: &str = "HoldsRust";

#[derive(Clone, Copy)]
pub struct Code<'a> {
    pub def: Record<'a>,
    pub field: &'static str,
    /// Empty if the field is missing, unset or blank.
    pub text: &'a str,
    is_rust: bool,
}

impl<'a> Code<'a> {
    pub fn read(def: Record<'a>, field: &'static str) -> Result<Self, Error> {
        let text = optional::<&str>(def, field)?.filter(|text| !text.trim().is_empty());
        let is_rust = def.is_subclass_of(RUST_MARKER);
        Ok(Code { def, field, text: text.unwrap_or_default(), is_rust })
    }

    pub fn is_cpp(&self) -> bool {
        !self.is_rust && !self.text.is_empty()
    }

    /// Whether it can be the body of a method.
    pub fn is_written(&self) -> bool {
        self.is_rust && !self.text.is_empty()
    }
}
