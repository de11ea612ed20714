//! What the targets share.

use tdgen_dsl::{Diagnostic, Limits};

/// So low that an input which takes seconds has found work that no limit counts.
pub fn limits() -> Limits {
    let mut limits = Limits::default();
    (limits.nesting, limits.recursion, limits.include_depth) = (40, 200, 10);
    (limits.list_length, limits.string_length, limits.bits_width) = (2_000, 20_000, 500);
    (limits.iterations, limits.records, limits.steps) = (5_000, 500, 500_000);
    (limits.source_length, limits.printed_length, limits.megabytes) = (200_000, 50_000, 20);
    limits
}

/// A file, and what its includes hold: the bytes on each side of the first `@`.
pub fn file_and_include(bytes: &[u8]) -> (&[u8], &[u8]) {
    let mut parts = bytes.splitn(2, |&byte| byte == b'@');
    (parts.next().unwrap_or_default(), parts.next().unwrap_or_default())
}

/// Each must have a place, and show it in every form with nothing that a terminal would obey.
pub fn check(diagnostics: &[Diagnostic]) {
    for diagnostic in diagnostics {
        let place = diagnostic.location().expect("a diagnostic has no place");
        let (long, short) = (diagnostic.to_string(), diagnostic.to_short_string());
        assert!(long.contains(&format!(":{}:", place.line())), "{long}");
        assert!(!long.contains('\u{1b}') && !short.contains(char::is_control), "{long}");
    }
}
