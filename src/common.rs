//! The tables of `defs/common/`: how IR spells each operation, and the types of every target's rules.

include!(concat!(env!("OUT_DIR"), "/common.rs"));

/// What IR calls an operation, for messages.
pub(crate) fn ir_name(opcode: &str) -> &str {
    let spelling = Spelling::ALL.iter().find(|spelling| spelling.meaning() == opcode);
    spelling.map_or(opcode, |spelling| spelling.text())
}

/// Whether `name` is `stem`, with or without types after it as in `llvm.fabs.f32`.
pub(crate) fn is_spelt(name: &str, stem: &str) -> bool {
    let is_type = |word: &str| {
        let lane =
            word.strip_prefix('v').map_or(word, |rest| rest.trim_start_matches(char::is_numeric));
        let width = lane.strip_prefix("bf").or_else(|| lane.strip_prefix(['i', 'f', 'p']));
        width.is_some_and(|width| width.parse::<u32>().is_ok())
    };
    let is_overload = |rest: &str| {
        stem.starts_with("llvm.")
            && rest.strip_prefix('.').is_some_and(|it| it.split('.').all(is_type))
    };
    name.strip_prefix(stem).is_some_and(|rest| rest.is_empty() || is_overload(rest))
}

/// Whether a call of `name` only tells an optimiser or a debugger something.
pub(crate) fn is_marker(name: &str) -> bool {
    Marker::ALL.iter().any(|marker| is_spelt(name, marker.text()))
}
