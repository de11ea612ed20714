//! Words a type contradiction: which node, what it was, and which constraint it breaks.

use tdgen_dsl::{Diagnostic, Record, Severity};

use super::constraints::{Cause, Constraints, Demand};
use super::flaw::Flaw;
use super::relations::{Class, Relation};
use super::solve::{Conflict, Solver, Standing};
use super::tree::Node;
use super::vocabulary::Vocabulary;
use crate::isa::{TypeSet, ValueTypes};

/// Each of `solvers` met a conflict. The first mode that has the types at all is the one shown.
pub(super) fn explain<'a>(
    vocabulary: &Vocabulary<'a>,
    constraints: &Constraints<'_, 'a>,
    solvers: &[Solver<'_, 'a>],
    trees: &[&Node<'a>],
) -> Flaw {
    let conflicts = || solvers.iter().filter_map(|solver| Some((solver.mode, solver.conflict?)));
    let telling = conflicts().find(|(_, conflict)| conflict.subject.types.is_some());
    let Some((mode, Conflict { constraint, subject, other })) = telling.or(conflicts().next())
    else {
        return Flaw::new("the types of this pattern contradict one another");
    };
    let types = &vocabulary.isa.types;
    let describe = |standing: Standing| {
        let node =
            trees.iter().find_map(|tree| tree.find(&|node| node.slots.contains(&standing.slot)));
        let name = node.map_or_else(|| "the type that is named".to_owned(), Node::describe);
        let known =
            standing.types.map_or("some legal type".to_owned(), |set| list_of_types(types, set));
        (name, known)
    };

    let ((name, known), (demand, cause)) = (describe(subject), constraints.all[constraint]);
    let (other_name, other_known) = other.map(describe).unwrap_or_default();
    let against = |relation: &str| format!("{relation} {other_name}, which is {other_known}");
    let wanted = match demand {
        Demand::Is(_, set) => {
            format!("be {}", list_of_types(types, *vocabulary.sets[set].get(mode)))
        }
        Demand::Within(_, Class::Integer) => "be an integer".to_owned(),
        Demand::Within(_, Class::Float) => "be a float".to_owned(),
        Demand::Within(_, Class::Vector) => "be a vector".to_owned(),
        Demand::Same(..) | Demand::Follows(..) if name == other_name => {
            format!("also be {other_known}")
        }
        Demand::Same(..) | Demand::Follows(..) => against("have the type of"),
        Demand::Related(relation, left, _) => against(match (relation, left == subject.slot) {
            (Relation::Smaller, true) => "be smaller than",
            (Relation::Smaller, false) => "be larger than",
            (Relation::Lane, true) => "be a lane of",
            (Relation::Lane, false) => "be a vector of",
            (Relation::SubVector, true) => "be a part of",
            (Relation::SubVector, false) => "be a longer vector than",
            (Relation::SameLanes, _) => "have as many lanes as",
            (Relation::SameSize, _) => "be as large as",
        }),
    };
    let mut flaw = Flaw::new(format!("type contradiction: {name} is {known}, but must {wanted}"));
    flaw = flaw.with(note(cause, "that is required by"));
    for standing in [subject].into_iter().chain(other) {
        if let Some(earlier) = standing.narrowed_by {
            let (name, known) = describe(standing);
            let (text, _) = cite(constraints.all[earlier].1);
            flaw = flaw.with(Diagnostic::new(
                Severity::Note,
                format!("{name} is {known} because of {text}"),
            ));
        }
    }
    if solvers.len() > 1 {
        let mode = vocabulary.isa.modes.defs[mode.0].name();
        flaw = flaw.with(Diagnostic::new(
            Severity::Note,
            format!("this is in `{mode}`, and no other mode fits either"),
        ));
    }
    flaw
}

fn note(cause: Cause<'_>, start: &str) -> Diagnostic {
    let (text, def) = cite(cause);
    def.map(Record::location)
        .into_iter()
        .fold(Diagnostic::new(Severity::Note, format!("{start} {text}")), Diagnostic::at)
}

/// A cause in words, and the def to show for it.
fn cite(cause: Cause<'_>) -> (String, Option<Record<'_>>) {
    match cause {
        Cause::Written(def) if def.is_subclass_of("ValueType") => {
            (format!("the `{}` that is written", def.name()), None)
        }
        Cause::Written(def) => (format!("`{}`", def.name()), Some(def)),
        Cause::Number => ("its being a number".to_owned(), None),
        Cause::Profile { node, constraint } => {
            let class = constraint.parents().next().map_or("", Record::name);
            let numbers = constraint.fields().map(|field| field.value().to_string());
            let arguments = numbers.collect::<Vec<_>>().join(", ");
            // Equal constraints are one def, so its own place may be in another profile.
            (
                format!("`{class}<{arguments}>` in the profile of `{}`", node.name()),
                node.get("TypeProfile").ok(),
            )
        }
        Cause::Signature(def) => (format!("the signature of `{}`", def.name()), Some(def)),
        Cause::Operand { instruction, name, def } => (
            format!("the operand `{}:${name}` of `{}`", def.name(), instruction.name()),
            Some(instruction),
        ),
        Cause::SameName(name) => (format!("the other use of `${name}`"), None),
        Cause::SameOperand => ("another use of that operand in its fragment".to_owned(), None),
        Cause::Replaces => ("the result's taking the place of what is matched".to_owned(), None),
    }
}

pub(super) fn list_of_types(types: &ValueTypes<'_>, set: TypeSet) -> String {
    const MOST_SHOWN: usize = 6;
    let mut names: Vec<_> =
        set.iter().take(MOST_SHOWN).map(|ty| format!("`{}`", types[ty].def.name())).collect();
    names.extend((set.len() > MOST_SHOWN).then(|| format!("{} others", set.len() - MOST_SHOWN)));
    match names.split_last() {
        None => "of no type".to_owned(),
        Some((only, [])) => only.clone(),
        Some((last, others)) => format!("{} or {last}", others.join(", ")),
    }
}
