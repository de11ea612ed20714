//! Makes sure that the order of rules never matters: no two can apply to one node.

use std::collections::HashMap;

use tdgen_dsl::Error;

use super::rules::Rule;

pub(super) fn check(rules: &[Rule]) -> Result<(), Error> {
    // By operation, and by whether they are fallbacks.
    let mut earlier: HashMap<(&str, bool), Vec<&Rule>> = HashMap::new();
    for rule in rules {
        for &operation in &rule.operations {
            let rivals = earlier.entry((operation, rule.is_fallback)).or_default();
            for rival in rivals.iter().filter(|rival| rival.scope.def != rule.scope.def) {
                let Some(types) = common_claim(rule, rival) else { continue };
                let error = rule.scope.def.error(format!("two rules claim `{operation}`{types}"));
                let help =
                    "make one a `Fallback`, or put a predicate of one in the other's `Unless`";
                return Err(error
                    .with_note_at("the other rule is here", rival.scope.def.location())
                    .with_help(help));
            }
            rivals.push(rule);
        }
    }
    Ok(())
}

/// Types on which both rules can apply at once, as the end of a sentence.
fn common_claim(a: &Rule, b: &Rule) -> Option<String> {
    let excludes = |a: &Rule, b: &Rule| a.scope.requires.iter().any(|p| b.scope.unless.contains(p));
    if excludes(a, b) || excludes(b, a) {
        return None;
    }
    let result = common_type("on", &a.scope.types, &b.scope.types)?;
    Some(result + &common_type("from", &a.sources, &b.sources)?)
}

/// An empty list stands for every type.
fn common_type(preposition: &str, a: &[&str], b: &[&str]) -> Option<String> {
    let common = match (a, b) {
        ([], []) => return Some(String::new()),
        ([], [first, ..]) | ([first, ..], []) => first,
        _ => a.iter().find(|ty| b.contains(ty))?,
    };
    Some(format!(" {preposition} `{common}`"))
}
