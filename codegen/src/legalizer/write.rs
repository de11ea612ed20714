//! Writes the tables as text, with a line to each step, which is how a reviewer reads them.

use super::rewrites::{Rewrite, Term, TypeOf};
use super::{Action, Combine, Rule, Scope};

const TYPES: &str = include_str!("types.rs.in");

pub(super) fn module(rules: &[Rule], combines: &[Combine], shared_types: Option<&str>) -> String {
    let types = shared_types.map_or(TYPES.to_owned(), |path| {
        format!("    pub use {path}::{{Action, Combine, Rewrite, Rule, Scope, Term, TypeOf}};\n")
    });
    let rules: String = rules.iter().map(rule).collect();
    let combines: String = combines.iter().map(combine).collect();
    format!(
        "
/// What makes each operation legal, and the combines.
#[allow(dead_code, unused_imports, clippy::all, clippy::pedantic)]
pub mod legalizer {{
    use self::Term::*;

{types}
    /// Every rule. Whatever the predicates, no two of them apply to one node, but for a fallback.
    pub static RULES: &[Rule] = &[
{rules}    ];

    /// Every combine, in the order in which to try them.
    pub static COMBINES: &[Combine] = &[
{combines}    ];
}}
"
    )
}

fn rule(rule: &Rule) -> String {
    let Rule { operations, sources, is_fallback, .. } = rule;
    let action = match &rule.action {
        Action::Legal => "Legal".to_owned(),
        Action::Widen(ty) => format!("Widen({ty:?})"),
        Action::Split(lanes) => format!("Split({lanes})"),
        Action::Scalarize => "Scalarize".to_owned(),
        Action::Libcall { callee, approximate } => {
            format!("Libcall {{ callee: {callee:?}, approximate: {approximate:?} }}")
        }
        Action::Expand(cases) => format!("Expand(&[{}])", joined(cases.iter().map(rewrite))),
    };
    format!(
        "        Rule {{
            scope: {},
            operations: &{operations:?}, sources: &{sources:?}, is_fallback: {is_fallback},
            action: Action::{action},
        }},
",
        scope(&rule.scope)
    )
}

fn combine(combine: &Combine) -> String {
    format!(
        "        Combine {{
            scope: {},
            before_legalizing: {}, after_legalizing: {},
            rewrite: {},
        }},
",
        scope(&combine.scope),
        combine.before_legalizing,
        combine.after_legalizing,
        rewrite(&combine.rewrite)
    )
}

fn scope(Scope { def, types, requires, unless }: &Scope) -> String {
    // The number of an anonymous def would change with every edit before it.
    let name = def.parents().next().filter(|_| def.is_anonymous()).unwrap_or(*def).name();
    let location = def.origins().last().map_or_else(|| def.location(), |outer| outer.location());
    let file = location.path().file_name().unwrap_or_default().to_string_lossy();
    format!(
        "Scope {{ name: {name:?}, file: {file:?}, types: &{types:?}, requires: &{requires:?}, \
         unless: &{unless:?} }}"
    )
}

fn rewrite(rewrite: &Rewrite) -> String {
    let step = |step| format!("                    {},\n", term(step, Some(&rewrite.types)));
    format!(
        "Rewrite {{
                operation: {:?}, values: {},
                source: {},
                steps: &[
{}                ],
            }}",
        rewrite.operation,
        rewrite.names,
        term(&rewrite.source, None),
        rewrite.steps.iter().map(step).collect::<String>()
    )
}

/// A source has no `types`.
fn term(outer: &Term, types: Option<&[Option<TypeOf>]>) -> String {
    let ty = |&variable: &usize| match types.and_then(|types| types[variable]) {
        Some(TypeOf::Named(name)) => format!("TypeOf::Named({name:?})"),
        Some(TypeOf::Value(index)) => format!("TypeOf::Value({index})"),
        None => "TypeOf::Value(0)".to_owned(),
    };
    match outer {
        Term::Value(index) => format!("Value({index})"),
        Term::Named(index, inner) => format!("Named({index}, &{})", term(inner, types)),
        Term::Result(index, inner) => format!("Result({index}, &{})", term(inner, types)),
        Term::Guarded(name, inner) => format!("Guarded({name:?}, &{})", term(inner, types)),
        Term::Typed(name, inner) => format!("Typed({name:?}, &{})", term(inner, types)),
        Term::Node { operation, commutes, results, operands } => {
            let operands = joined(operands.iter().map(|operand| term(operand, types)));
            match (types, commutes) {
                (None, true) => format!("Commutative({operation:?}, &[{operands}])"),
                (None, false) => format!("Node({operation:?}, &[], &[{operands}])"),
                _ => format!(
                    "Node({operation:?}, &[{}], &[{operands}])",
                    joined(results.iter().map(ty))
                ),
            }
        }
        Term::Bits(bits, variable) => format!("Bits({bits}, {})", ty(variable)),
        Term::Float(value, variable) if value.is_finite() => {
            format!("Float({value:?}, {})", ty(variable))
        }
        Term::Float(value, variable) => {
            format!("Float(f64::from_bits({:#x}), {})", value.to_bits(), ty(variable))
        }
        Term::Condition(name) => format!("Condition({name:?})"),
    }
}

fn joined(items: impl Iterator<Item = String>) -> String {
    items.collect::<Vec<_>>().join(", ")
}
