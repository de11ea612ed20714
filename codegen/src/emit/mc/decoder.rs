//! The decoder's candidates, and a function for each way in which operands lie in a word.

use rustc_hash::FxHashMap;

use super::items::{Items, commas};
use super::recipes::{Ingredient, Recipes};
use crate::interner::Interner;
use crate::mc::MachineCode;
use crate::mc::candidates::Candidate;
use crate::mc::encodings::{Field, FixedBits, Run, low_bits};
use crate::mc::kinds::{Kind, KindId, Number};

/// The body of a function that takes operands out of a word.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Format {
    /// Conditions under which the word is invalid.
    refusals: Vec<String>,
    values: Vec<String>,
}

pub(super) fn write(code: &MachineCode<'_>, items: &mut Items) {
    let slot_count = code.instructions().map(|(_, it)| it.slots.len()).max().unwrap_or(0).max(1);
    let (mut formats, mut known) = (Interner::default(), FxHashMap::default());
    let (mut recipes, mut soft_fails) = (Recipes::new(code), Interner::default());
    soft_fails.add(FixedBits::default());
    // The empty leaf has one that nothing matches.
    let (mut candidates, mut leaf_starts) = (vec!["NO_CANDIDATE".to_owned()], vec![0]);
    for leaf in &code.tree.leaves[1..] {
        leaf_starts.push(candidates.len());
        for (index, candidate) in leaf.iter().enumerate() {
            let Candidate { opcode, fixed, condition, settled, .. } = *candidate;
            let Some(instruction) = &code.instructions[opcode] else { continue };
            let (encoding, hooks) =
                (&instruction.encodings[candidate.encoding], &instruction.hooks);
            let (mut format, mut recipe, mut is_sure) = (None, None, false);
            if instruction.is_supported() && !candidate.is_undecided {
                let fields: Vec<_> =
                    instruction.slots.iter().map(|slot| slot.kind).zip(&encoding.fields).collect();
                let found = *known
                    .entry(fields.clone())
                    .or_insert_with(|| formats.add(Format::new(code, &fields, slot_count, items)));
                let own: &Format = &formats.items[found];
                let ingredient = |(slot, &(kind, field)): (usize, &(KindId, _))| Ingredient {
                    kind,
                    field,
                    is_always_valid: settled >> slot & 1 == 1 || !own.values[slot].ends_with('?'),
                };
                let slots: Vec<_> = fields.iter().enumerate().map(ingredient).collect();
                is_sure = hooks.invalid_when.is_none()
                    && own.refusals.is_empty()
                    && slots.iter().all(|slot| slot.is_always_valid);
                format = Some(found);
                recipe = if index == 0 { recipes.add(code, &slots) } else { None };
            }
            let has_checks = hooks.invalid_when.is_some()
                || hooks.unpredictable_when.is_some()
                || encoding.soft.mask != 0;

            candidates.push(format!(
                "Candidate {{ mask: {:#x}, bits: {:#x}, recipe: {}, format: {}, opcode: {opcode}, condition: {}, \
                 soft_fail: {}, size: {}, is_sure: {is_sure}, has_checks: {has_checks}, is_last: {} }}",
                fixed.mask,
                fixed.bits,
                recipe.map_or("None".to_owned(), |name| format!("Some(&{name})")),
                format.map_or("u32::MAX".to_owned(), |index| index.to_string()),
                condition.0,
                soft_fails.add(encoding.soft),
                encoding.size,
                index + 1 == leaf.len(),
            ));
        }
    }
    super::tree::write(code, &leaf_starts, candidates.len(), items);
    recipes.write(items);
    items.table("CANDIDATES", "Candidate", candidates);
    items.list(
        "SOFT_FAILS",
        "(Word, Word)",
        soft_fails.items.iter().map(|it| format!("({:#x}, {:#x})", it.mask, it.bits)),
    );
    for (index, format) in formats.items.iter().enumerate() {
        items.item([format!(
            "fn format_{index}(machine: &Machine, word: Word) -> Option<Slots> {{"
        )]);
        format
            .refusals
            .iter()
            .for_each(|test| items.add_wrapped(&format!("if {test} {{ return None; }}")));
        items.add_wrapped(&format!("Some([{}])", commas(&format.values)));
        items.line("}".to_owned());
    }
    let names = (0..formats.items.len()).map(|index| format!("format_{index}"));
    items.list("FORMATS", "fn(&Machine, Word) -> Option<Slots>", names);
}

impl Format {
    fn new(
        code: &MachineCode<'_>,
        fields: &[(KindId, &Field)],
        slot_count: usize,
        items: &mut Items,
    ) -> Self {
        let mut values: Vec<_> =
            fields.iter().map(|&(kind, field)| value(code, kind, field, items)).collect();
        values.resize(slot_count, "0".to_owned());
        Format {
            refusals: fields.iter().flat_map(|(_, field)| repeat_tests(field)).collect(),
            values,
        }
    }
}

/// The expression for one slot. If the bits can stand for no value, it ends in `?`.
fn value(code: &MachineCode<'_>, id: KindId, field: &Field, items: &mut Items) -> String {
    let kind = &code.kinds[id];
    let mut bits = gather(&field.runs);
    match (&kind.number, kind.only_value()) {
        (_, Some(only)) if field.runs.is_empty() => only.to_string(),
        _ if kind.hooks.is_coded() => format!("machine.checked({}, {bits})?", id.0),
        (None, _) if kind.is_opaque() => {
            format!("machine.checked({}, i64::from({}))?", id.0, register(kind, field, items))
        }
        (None, _) => register(kind, field, items),
        (Some(number), _) => {
            if number.is_signed {
                bits = format!("signed({bits}, {})", field.width());
            }
            if !takes_any_field(kind, number, field) {
                return format!("machine.checked({}, {bits})?", id.0);
            }
            match (number.scale, number.bias) {
                (1, 0) => format!("({bits}) as Slot"),
                (scale, bias) => {
                    format!("({bits}).wrapping_mul({scale}).wrapping_add({bias}) as Slot")
                }
            }
        }
    }
}

fn takes_any_field(kind: &Kind<'_>, number: &Number, field: &Field) -> bool {
    number.fills(field)
        && !kind.is_opaque()
        && number.formula_values().is_some_and(|all| all.is_within(&kind.values))
}

fn register(kind: &Kind<'_>, field: &Field, items: &mut Items) -> String {
    // The bits of the field, closed up. An encoding has 16, so any more must be 0.
    let stored = field.stored();
    let closed_up = |bit: u32| (stored & !(u64::MAX << bit)).count_ones();
    let runs: Vec<_> =
        field.runs.iter().map(|run| Run { in_field: closed_up(run.in_field), ..*run }).collect();
    let place_of = |code: u64| {
        (0..u16::BITS).map(|bit| ((code & stored) >> bit & 1) << closed_up(bit)).sum::<u64>()
            as usize
    };
    let mut by_code =
        vec![-1; kind.codes.iter().map(|&(_, code)| place_of(code)).max().unwrap_or(0) + 1];
    kind.codes.iter().for_each(|&(index, code)| by_code[place_of(code)] = index);
    let (bits, first) = (gather(&runs), by_code[0]);
    let is_full =
        1_usize.checked_shl(stored.count_ones()) == Some(by_code.len()) && !by_code.contains(&-1);
    if is_full && by_code.iter().copied().eq(first..first + by_code.len() as i64) {
        return format!("({bits}) as Slot + {first}");
    }
    let table = items.shared("REGISTERS", "i32", by_code.iter().map(i64::to_string).collect());
    if is_full {
        format!("({table})[({bits}) as usize] as Slot")
    } else {
        format!("listed({table}, {bits})?")
    }
}

fn gather(runs: &[Run]) -> String {
    let part = |run: &Run| match run.in_field {
        0 => format!("bits(word, {}, {})", run.in_word, run.length),
        shift => format!("bits(word, {}, {}) << {shift}", run.in_word, run.length),
    };
    runs.iter().map(part).collect::<Vec<_>>().join(" | ")
}

/// Conditions under which two copies of an operand's bits differ.
fn repeat_tests(field: &Field) -> impl Iterator<Item = String> {
    field.repeats.iter().map(|repeat| {
        let (first, mask) = (gather(&field.runs), low_bits(repeat.length) << repeat.in_field);
        format!("(({first}) ^ {}) as u64 & {mask:#x} != 0", gather(&[*repeat]))
    })
}
