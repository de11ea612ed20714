//! The predicates that choose among the variants of a read or a write. They become hooks.

use std::fmt::Write;

use tdgen_dsl::collecting::Collect;
use tdgen_dsl::{Error, Record, Value, ValueKind};

use crate::emit::machine::hooks::{Hook, HookKind};
use crate::isa::Code;

pub(super) static PREDICATE: HookKind = HookKind {
    caller: "__holds",
    parameters: "opcode: Opcode",
    arguments: "opcode",
    answer: "bool",
};

const MOST_DEPTH: usize = 32;
const MOST_BYTES: usize = 1 << 16;

/// Its answer, if that is always the same.
pub(super) fn constant(predicate: Record<'_>) -> Option<bool> {
    match predicate.get("Pred").unwrap_or(predicate).name() {
        "NoSchedPred" | "TruePred" => Some(true),
        "FalsePred" => Some(false),
        _ => None,
    }
}

pub(super) fn hook(predicate: Record<'_>) -> Result<Hook<'_>, Error> {
    if predicate.is_subclass_of("SchedPredicate") {
        return Ok(Hook::new(&PREDICATE, Code::read(predicate, "Predicate")?));
    }
    // LLVM's other predicates are trees of defs, which become C++ on its own types.
    let mut hook = Hook::new(&PREDICATE, Code::read(predicate, "Code")?);
    hook.code.field = "Pred";
    match predicate.field("Pred") {
        Some(field) => describe(field.value(), 0, &mut hook.text),
        None => describe_def(predicate, 0, &mut hook.text),
    }
    hook.words.clone_from(&hook.text);
    Ok(hook)
}

/// Writes `value` much as the description does, as in `CheckNot(CheckImmOperand(3, 0))`.
fn describe(value: Value<'_>, depth: usize, out: &mut String) {
    match value.kind() {
        ValueKind::Def(def) if def.is_anonymous() => describe_def(def, depth, out),
        ValueKind::List(list) => describe_all(&list.iter().collect_vec(), "[]", depth, out),
        ValueKind::Dag(_) => out.push_str("(...)"),
        _ => _ = write!(out, "{value}"),
    }
}

fn describe_def(def: Record<'_>, depth: usize, out: &mut String) {
    out.push_str(def.parents().next().unwrap_or(def).name());
    let mut values = def.fields().map(|field| field.value()).collect_vec();
    values.retain(|value| !value.is_unset() && value.to() != Some(""));
    describe_all(&values, "()", depth, out);
}

fn describe_all(values: &[Value<'_>], brackets: &str, depth: usize, out: &mut String) {
    let (open, close) = brackets.split_at(1);
    out.push_str(open);
    for (position, &value) in values.iter().enumerate() {
        out.push_str(if position == 0 { "" } else { ", " });
        if depth == MOST_DEPTH || out.len() > MOST_BYTES {
            // Its name keeps two predicates that differ only from here on apart.
            out.push_str(value.to().map_or("...", Record::name));
        } else {
            describe(value, depth + 1, out);
        }
    }
    out.push_str(close);
}
