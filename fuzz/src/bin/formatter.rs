//! The formatter must change nothing but blanks, and nothing at all in its own output.

#![no_main]

use tdgen_dsl::lossless::{SyntaxTree, TokenKind};

fn words(text: &str) -> Vec<(TokenKind, String)> {
    let tree = SyntaxTree::parse(text).unwrap();
    let is_blank = |kind| matches!(kind, TokenKind::Whitespace | TokenKind::LineEnd);
    let tokens = tree.root().tokens().filter(|token| !is_blank(token.kind()));
    tokens
        .map(|token| (token.kind(), token.text().trim_end_matches([' ', '\t']).to_owned()))
        .collect()
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(once) = tdgen_format::format("a.td", text) else { return };
    assert_eq!(words(&once), words(text));
    assert_eq!(tdgen_format::format("a.td", &once).unwrap(), once);
    let some = tdgen_format::format_lines("a.td", text, &|lines| lines.start % 2 == 0).unwrap();
    assert_eq!(words(&some), words(text));
});
