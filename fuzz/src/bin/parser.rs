//! The grammar, the syntax tree, and going on after an error.

#![no_main]

use tdgen_fuzz::{check, file_and_include, limits};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let (file, include) = file_and_include(bytes);
    check(&tdgen_dsl::fuzzing::parse(file, include, limits()));
});
