//! Finds two instructions that one line of assembly could both be.
//!
//! That is no mistake if they differ in size and in what they take or need, since the parser then
//! chooses the shortest that fits.

use rustc_hash::FxHashMap;
use tdgen_dsl::Error;

use super::bindings::Test;
use super::forms::{Form, Role};
use super::instructions::Instruction;
use super::kinds::Kind;
use super::mistakes::Mistakes;
use super::reader::Reader;

pub(super) fn check(
    reader: &Reader<'_, '_>,
    instructions: &[Option<Instruction<'_>>],
    forms: &[Form<'_>],
) -> Result<(), Error> {
    let mut parsed: Vec<_> = forms.iter().filter(|form| form.is_parsed).collect();
    parsed.sort_by_key(|form| form.def.sequence());
    let size = |form: &Form| instructions[form.opcode].as_ref().map(|it| it.size);
    let mut by_skeleton: FxHashMap<String, Vec<&Form>> = FxHashMap::default();
    let (mut mistakes, mut overlapping) = (Mistakes::default(), FxHashMap::default());
    for later in parsed {
        let alike = by_skeleton.entry(later.syntax.skeleton()).or_default();
        for &earlier in alike.iter().filter(|earlier| !mean_the_same(earlier, later)) {
            let mut kinds =
                earlier.syntax.steps.iter().zip(&later.syntax.steps).map(|(a, b)| (a.kind, b.kind));
            let is_ambiguous = if size(earlier) == size(later) {
                kinds.all(|(a, b)| {
                    *overlapping
                        .entry((a, b))
                        .or_insert_with(|| overlap(&reader.kinds[a], &reader.kinds[b]))
                }) && reader.conditions.can_both_hold(earlier.condition, later.condition)?
            } else {
                kinds.all(|(a, b)| a == b)
                    && earlier.condition == later.condition
                    && repeats(earlier) == repeats(later)
            };
            if is_ambiguous {
                mistakes.add(ambiguity(earlier, later))?;
                break;
            }
        }
        alike.push(later);
    }
    mistakes.finish()
}

/// Whether both make the same instruction of any line that they both take.
fn mean_the_same(first: &Form<'_>, second: &Form<'_>) -> bool {
    let slots = |form: &Form| form.syntax.steps.iter().map(|step| step.slot).collect::<Vec<_>>();
    let implied = |form: &Form| {
        form.tests
            .iter()
            .copied()
            .filter(|test| !matches!(test, Test::Fits { .. }))
            .collect::<Vec<_>>()
    };
    first.opcode == second.opcode
        && slots(first) == slots(second)
        && implied(first) == implied(second)
}

/// For each operand in the text, the first place of the same one.
fn repeats(form: &Form<'_>) -> Vec<Option<usize>> {
    let steps = &form.syntax.steps;
    steps.iter().map(|step| steps.iter().position(|other| other.slot == step.slot)).collect()
}

/// Whether one text can be an operand of both kinds.
fn overlap(first: &Kind<'_>, second: &Kind<'_>) -> bool {
    match (&first.number, &second.number) {
        (None, None) => first.values.overlaps(&second.values),
        // Nothing is known of what code takes.
        (Some(a), Some(b))
            if a.parser.is_some()
                || b.parser.is_some()
                || first.is_opaque()
                || second.is_opaque() =>
        {
            first.def == second.def
        }
        (Some(a), Some(b)) => {
            let share_a_name =
                a.names.iter().any(|name| b.names.iter().any(|other| other.text == name.text));
            let take_numbers = !a.takes_only_names && !b.takes_only_names;
            share_a_name || take_numbers && first.values.overlaps(&second.values)
        }
        _ => false,
    }
}

fn ambiguity(earlier: &Form<'_>, later: &Form<'_>) -> Error {
    let called = |form: &Form| match form.role {
        Role::Own => format!("`{}`", form.def.name()),
        _ => format!("the alias `{}`", form.syntax.mnemonic()),
    };
    later
        .def
        .error(format!("{} has the same syntax as {}", called(later), called(earlier)))
        .with_note_at("the other is here", earlier.def.location())
        .with_help(
            "change one, or set `isDisassemblerOnly` on the instruction that is not to be parsed",
        )
}
