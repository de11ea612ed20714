//! The error for a filter that matches nothing.

use tdgen_dsl::{Error, ErrorKind};

pub(super) const MOST_SUGGESTIONS: usize = 5;

pub(super) fn absent(message: String, near: &[&str]) -> Error {
    let error = Error::new(ErrorKind::Absent, message);
    if near.is_empty() {
        return error;
    }
    error.with_help(format!("did you mean `{}`?", near.join("`, `")))
}
