//! The tables of `defs/common/`: how IR spells each operation, and the types of every target's rules.

include!(concat!(env!("OUT_DIR"), "/common.rs"));

/// What IR calls an operation, for messages.
pub(crate) fn ir_name(opcode: &str) -> &str {
    let spelling = Spelling::ALL.iter().find(|spelling| spelling.meaning() == opcode);
    spelling.map_or(opcode, |spelling| spelling.text())
}

/// Whether `name` is `stem`, with or without types after it as in `llvm.fabs.f32`.
pub(crate) fn is_spelt(name: &str, stem: &str) -> bool {
    let is_overload = |rest: &str| rest.starts_with('.') && stem.starts_with("llvm.");
    name.strip_prefix(stem).is_some_and(|rest| rest.is_empty() || is_overload(rest))
}
