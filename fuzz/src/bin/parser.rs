//! The grammar, both syntax trees, and going on after an error.

#![no_main]

use tdgen_dsl::lossless::SyntaxTree;
use tdgen_fuzz::{check, file_and_include, limits};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let (file, include) = file_and_include(bytes);
    check(&tdgen_dsl::fuzzing::parse(file, include, limits()));

    let text = String::from_utf8_lossy(file);
    let tree = SyntaxTree::parse(&*text).unwrap();
    assert_eq!(tree.root().tokens().map(|token| token.text()).collect::<String>(), text);
    check(&tree.diagnostics("a.td"));
});
