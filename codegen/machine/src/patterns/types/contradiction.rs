//! The message for a type contradiction: which node, what it was, and which constraint it breaks.

use tdgen_dsl::Record;
use tdgen_dsl::collecting::Collect;

use super::constraints::{Cause, Constraint};
use super::relations::{Relation, TypeClass};
use super::solver::{Conflict, SlotState, Solver};
use crate::isa::{Modes, TypeSet, ValueTypes};
use crate::patterns::ids::Slot;
use crate::patterns::problem::Problem;

/// Each of `solvers` met a conflict. The first mode that has the types at all is the one shown.
/// `name_of` gives the words for the value that a slot belongs to.
pub fn explain(
    types: &ValueTypes<'_>,
    modes: &Modes<'_>,
    solvers: &[Solver<'_, '_>],
    name_of: &dyn Fn(Slot) -> Option<String>,
) -> Problem {
    let conflicts = || solvers.iter().filter_map(|solver| Some((solver, solver.conflict?)));
    let telling = conflicts().find(|(_, conflict)| conflict.subject.types.is_some());
    let Some((solver, Conflict { constraint, subject, other })) = telling.or(conflicts().next())
    else {
        return Problem::new("the types of this pattern contradict one another");
    };
    let describe = |state: SlotState| {
        let name = name_of(state.slot).unwrap_or_else(|| "the type that is named".to_owned());
        match state.types {
            Some(set) => (name, list_of_types(types, set)),
            None => (name, "some legal type".to_owned()),
        }
    };

    let (constraint, cause) = solver.constraints.all[constraint];
    let (name, known) = describe(subject);
    let (other_name, other_known) = other.map(describe).unwrap_or_default();
    let against = |relation: &str| format!("{relation} {other_name}, which is {other_known}");
    let wanted = match constraint {
        Constraint::Is(_, set) => {
            format!("be {}", list_of_types(types, *solver.constraints.sets[set].get(solver.mode)))
        }
        Constraint::Within(_, TypeClass::Integer) => "be an integer".to_owned(),
        Constraint::Within(_, TypeClass::Float) => "be a float".to_owned(),
        Constraint::Within(_, TypeClass::Vector) => "be a vector".to_owned(),
        Constraint::Same(..) | Constraint::Follows(..) if name == other_name => {
            format!("also be {other_known}")
        }
        Constraint::Same(..) | Constraint::Follows(..) => against("have the type of"),
        Constraint::Related(relation, left, _) => against(match (relation, left == subject.slot) {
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
    let mut problem =
        Problem::new(format!("type contradiction: {name} is {known}, but must {wanted}"));
    problem = match cite(cause) {
        (text, Some(def)) => problem.with_note_at(format!("that is required by {text}"), def),
        (text, None) => problem.with_note(format!("that is required by {text}")),
    };
    for state in [subject].into_iter().chain(other) {
        let Some(earlier) = state.narrowed_by else { continue };
        let (name, known) = describe(state);
        let (text, _) = cite(solver.constraints.all[earlier].1);
        problem = problem.with_note(format!("{name} is {known} because of {text}"));
    }
    if solvers.len() > 1 {
        let mode = modes.defs[solver.mode.0].name();
        problem = problem.with_note(format!("this is in `{mode}`, and no other mode fits either"));
    }
    problem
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
            let arguments = numbers.collect_vec().join(", ");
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

pub fn list_of_types(types: &ValueTypes<'_>, set: TypeSet) -> String {
    const MOST_SHOWN: usize = 6;
    let mut names =
        set.iter().take(MOST_SHOWN).map(|ty| format!("`{}`", types[ty].def.name())).collect_vec();
    if set.len() > MOST_SHOWN {
        names.push(format!("{} others", set.len() - MOST_SHOWN));
    }
    match names.split_last() {
        None => "of no type".to_owned(),
        Some((only, [])) => only.clone(),
        Some((last, others)) => format!("{} or {last}", others.join(", ")),
    }
}
