//! Finds two instructions that one line of assembly could both be.
//!
//! That is no mistake if they differ in size and in what they take or need, since the parser then
//! chooses the shortest that fits.

use rustc_hash::FxHashMap;
use tdgen_dsl::Error;
use tdgen_dsl::collecting::Collect;

use super::bindings::Test;
use super::forms::{Form, Role};
use super::instructions::Instruction;
use super::kinds::{Kind, Name};
use super::mistakes::Mistakes;
use super::reader::Reader;

pub(super) fn check(
    reader: &Reader<'_, '_>,
    instructions: &[Option<Instruction<'_>>],
    forms: &[Form<'_>],
) -> Result<(), Error> {
    let spelt_out = forms
        .iter()
        .filter(|form| form.is_parsed)
        .flat_map(|form| spell_out(reader, form))
        .collect_vec();
    let mut parsed = spelt_out.iter().collect_vec();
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

/// If the mnemonic of `form` goes on in a name, as in `b$condition`, a copy for each name.
fn spell_out<'a>(reader: &Reader<'_, '_>, form: &Form<'a>) -> Vec<Form<'a>> {
    let syntax = &form.syntax;
    let first = syntax.steps.first().filter(|step| {
        syntax.mnemonic() == syntax.start && reader.kinds[step.kind].takes_only_names
    });
    let Some(first) = first else { return vec![form.clone()] };
    let with_name = |name: &Name| {
        let mut copy = form.clone();
        copy.syntax.start = [&*syntax.start, &name.text, &first.after].concat();
        copy.syntax.steps.remove(0);
        copy.tests.push(Test::Is { slot: first.slot, value: name.value });
        copy
    };
    reader.kinds[first.kind].names.iter().map(with_name).collect_vec()
}

/// Whether both make the same instruction of any line that they both take.
fn mean_the_same(first: &Form<'_>, second: &Form<'_>) -> bool {
    let slots = |form: &Form| form.syntax.steps.iter().map(|step| step.slot).collect_vec();
    let implied = |form: &Form| {
        form.tests.iter().copied().filter(|test| !matches!(test, Test::Fits { .. })).collect_vec()
    };
    first.opcode == second.opcode
        && slots(first) == slots(second)
        && implied(first) == implied(second)
}

/// For each operand in the text, the first place of the same one.
fn repeats(form: &Form<'_>) -> Vec<Option<usize>> {
    let steps = &form.syntax.steps;
    steps.iter().map(|step| steps.iter().position(|other| other.slot == step.slot)).collect_vec()
}

/// Whether one text can be an operand of both kinds.
fn overlap(first: &Kind<'_>, second: &Kind<'_>) -> bool {
    let is_unknown = |kind: &Kind| kind.hooks.parser.is_some() || kind.is_opaque();
    if first.is_register() != second.is_register() {
        return false;
    } else if is_unknown(first) || is_unknown(second) {
        // Nothing is known of what code takes.
        return first.def == second.def;
    }
    let share_a_name =
        first.names.iter().any(|name| second.names.iter().any(|other| other.text == name.text));
    share_a_name
        || !first.takes_only_names
            && !second.takes_only_names
            && first.values.overlaps(&second.values)
}

fn ambiguity(earlier: &Form<'_>, later: &Form<'_>) -> Error {
    let called = |form: &Form| match form.role {
        Role::Own => format!("`{}`", form.def.name()),
        _ => format!("the alias `{}`", form.syntax.mnemonic()),
    };
    let help = match (earlier.role, later.role) {
        (Role::Own, Role::Own) => {
            "change one, or set `isDisassemblerOnly` on the one that is not to be parsed"
        }
        _ => "change the alias, or narrow what its operands take",
    };
    later
        .def
        .error(format!("{} has the same syntax as {}", called(later), called(earlier)))
        .with_note_at("the other is here", earlier.def.location())
        .with_help(help)
}
