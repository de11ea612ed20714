//! What the lexer alone tells of a file. It is quicker than a tree.

use std::ops::Range;

use super::{TokenKind, tokenize};
use crate::source::SourceFile;

/// The kind and the bytes of each token that is no blank, line end or comment.
///
/// ```
/// let text = "def A; // The first.";
/// let tokens = tdgen_dsl::lossless::significant_tokens(text);
/// assert_eq!(Vec::from_iter(tokens.into_iter().map(|(_, at)| &text[at])), ["def", "A", ";"]);
/// ```
pub fn significant_tokens(text: &str) -> Vec<(TokenKind, Range<usize>)> {
    use TokenKind::{BlockComment, LineComment, LineEnd, Whitespace};
    let mut significant = Vec::new();
    for token in tokenize::tokens(text) {
        if !matches!(token.kind, Whitespace | LineEnd | LineComment | BlockComment) {
            significant.push((token.kind, token.bytes));
        }
    }
    significant
}

/// The name in each `include` of a file, on both sides of an `#ifdef`. `bytes` are decoded as a
/// [`Loader`](crate::Loader) decodes them.
///
/// ```
/// let text = b"include \"a.td\" // include \"b.td\"";
/// assert_eq!(tdgen_dsl::lossless::included_names(text), ["a.td"]);
/// ```
pub fn included_names(bytes: &[u8]) -> Vec<String> {
    let file = SourceFile::new(Default::default(), bytes.to_vec(), false);
    let text = String::from_utf8_lossy(&file.text[..end_of_includes(&file.text)]);
    let mut names = Vec::new();
    for pair in significant_tokens(&text).windows(2) {
        if let [(TokenKind::Keyword, keyword), (TokenKind::String, name)] = pair
            && &text[keyword.clone()] == "include"
        {
            names.push(text[name.start + 1..name.end - 1].replace(r"\\", r"\"));
        }
    }
    names
}

/// Most files have their includes at the top, so the rest need not be read.
fn end_of_includes(text: &[u8]) -> usize {
    const KEYWORD: &str = "include";
    for start in memchr::memmem::rfind_iter(text, KEYWORD) {
        let rest = text[start + KEYWORD.len()..].trim_ascii_start();
        if rest.starts_with(b"\"") {
            return text.len() - rest.len() + memchr::memchr(b'\n', rest).unwrap_or(rest.len());
        }
        if rest.starts_with(b"//") || rest.starts_with(b"/*") {
            return text.len();
        }
    }
    0
}
