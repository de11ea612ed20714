//! What a def is called where a reader needs more than its anonymous number.

use std::fmt::Write;

use tdgen_dsl::collecting::Collect;
use tdgen_dsl::{Record, Value, ValueKind};

use super::compiled::Compiled;
use super::order::Rule;
use super::problem::abridged;

/// The fields that say what an anonymous predicate, fragment or transform does.
pub(super) const CODE_FIELDS: [&str; 6] = [
    "CondString",
    "FeatureCondition",
    "PredicateCode",
    "ImmediateCode",
    "SelectFunc",
    "XFormFunction",
];

/// Values share their parts, so a name must stop somewhere.
const LONGEST: usize = 2_000;

/// The name of a def. A class used as a value is spelt as in `hasPTX<60>`, and another anonymous def
/// by its class and its code.
pub(super) fn name(def: Record<'_>) -> String {
    let mut text = String::new();
    write_def(&mut text, def);
    on_one_line(&text)
}

#[cfg(feature = "cli")]
pub(super) fn value(value: Value<'_>) -> String {
    let mut text = String::new();
    write_value(&mut text, value);
    on_one_line(&text)
}

/// The predicates of a rule, and then its modes.
pub(super) fn conditions(compiled: &Compiled<'_>, rule: &Rule) -> Vec<String> {
    let mut names =
        compiled.forms[rule.form].family.predicates.iter().map(|&def| name(def)).collect_vec();
    for &(mode, holds) in &rule.modes {
        let mode = name(compiled.vocabulary.isa.modes.defs[mode.0]);
        names.push(if holds { mode } else { format!("not {mode}") });
    }
    names
}

/// With one space for each run of blanks, and nothing that a terminal would obey.
pub(super) fn on_one_line(text: &str) -> String {
    let mut line = String::new();
    for character in text.split_ascii_whitespace().collect_vec().join(" ").chars() {
        match character {
            ' '..='~' => line.push(character),
            _ => line.extend(character.escape_debug()),
        }
    }
    line
}

fn write_def(text: &mut String, def: Record<'_>) {
    if !def.is_anonymous() {
        return text.push_str(def.name());
    }
    let mut arguments = def.class_arguments();
    if !def.is_class_value() {
        let values =
            CODE_FIELDS.iter().filter_map(|name| def.field(name)).map(|field| field.value());
        arguments.extend(values.filter(|value| !value.is_unset() && value.to() != Some("")));
    }
    text.push_str(def.parents().next().map_or("anonymous", Record::name));
    write_all(text, "<", &arguments, ">");
}

fn write_value(text: &mut String, value: Value<'_>) {
    match value.kind() {
        _ if text.len() > LONGEST => {}
        ValueKind::Def(def) => write_def(text, def),
        ValueKind::List(list) => write_all(text, "[", &Vec::from_iter(list.iter()), "]"),
        ValueKind::Dag(dag) => {
            text.push('(');
            write_value(text, dag.operator());
            write_all(text, " ", &Vec::from_iter(dag.args().map(|arg| arg.value())), ")");
        }
        ValueKind::String(code) | ValueKind::Code(code) => _ = write!(text, "\"{}\"", code.trim()),
        _ => text.push_str(&abridged(value)),
    }
}

fn write_all(text: &mut String, open: &str, values: &[Value<'_>], close: &str) {
    text.push_str(open);
    for (index, &value) in values.iter().enumerate() {
        text.push_str(if index == 0 { "" } else { ", " });
        write_value(text, value);
    }
    text.push_str(close);
}
