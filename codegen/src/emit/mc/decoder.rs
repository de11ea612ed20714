//! The decoder's candidates, and a function for each way in which operands lie in a word.

use rustc_hash::FxHashMap;
use tdgen_dsl::collecting::Collect;

use super::items::{Items, commas};
use super::recipes::{Ingredient, NO_RECIPE, Recipes};
use crate::interner::Interner;
use crate::mc::MachineCode;
use crate::mc::candidates::Candidate;
use crate::mc::encodings::{Encoding, Field, FixedBits, Run, low_bits};
use crate::mc::instructions::Instruction;
use crate::mc::kinds::{Kind, KindId, Number};

/// The body of a function that takes operands out of a word.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Format {
    /// Conditions under which the word is invalid.
    refusals: Vec<String>,
    values: Vec<String>,
}

/// A candidate, and how its operands are taken out of a word.
struct Row<'c> {
    candidate: Candidate,
    instruction: &'c Instruction<'c>,
    is_first: bool,
    is_last: bool,
    /// `None` if it is unsupported.
    format: Option<usize>,
    slots: Vec<Ingredient<'c>>,
}

impl Row<'_> {
    fn encoding(&self) -> &Encoding<'_> {
        &self.instruction.encodings[self.candidate.encoding]
    }

    fn has_valid_operands(&self) -> bool {
        self.slots.iter().all(|slot| slot.is_always_valid && slot.field.repeats.is_empty())
    }

    fn text(&self, soft_fail: usize) -> String {
        let (Candidate { opcode, fixed, condition, .. }, hooks) =
            (self.candidate, &self.instruction.hooks);
        let has_code = hooks.invalid_when.is_some() || hooks.unpredictable_when.is_some();
        format!(
            "Candidate {{ mask: {:#x}, bits: {:#x}, format: {}, opcode: {opcode}, condition: {}, \
             soft_fail: {soft_fail}, size: {}, is_sure: {}, has_checks: {}, is_last: {} }}",
            fixed.mask,
            fixed.bits,
            self.format.map_or("u32::MAX".to_owned(), |index| index.to_string()),
            condition.0,
            self.encoding().size,
            self.format.is_some() && hooks.invalid_when.is_none() && self.has_valid_operands(),
            has_code || self.encoding().soft.mask != 0,
            self.is_last,
        )
    }
}

/// Those of each leaf in turn.
fn rows<'c>(
    code: &'c MachineCode<'_>,
    formats: &mut Interner<Format>,
    items: &mut Items,
) -> Vec<Row<'c>> {
    let slot_count = code.slot_count();
    let (mut rows, mut known) = (Vec::new(), FxHashMap::default());
    for leaf in &code.tree.leaves {
        for (index, &candidate) in leaf.iter().enumerate() {
            let Some(instruction) = &code.instructions[candidate.opcode] else { continue };
            let (is_first, is_last) = (index == 0, index + 1 == leaf.len());
            let mut row =
                Row { candidate, instruction, is_first, is_last, format: None, slots: Vec::new() };
            if instruction.is_supported() && !candidate.is_undecided {
                let kinds = instruction.slots.iter().map(|slot| slot.kind);
                let fields =
                    kinds.zip(&instruction.encodings[candidate.encoding].fields).collect_vec();
                let new_format = || formats.add(Format::new(code, &fields, slot_count, items));
                let format = *known.entry(fields.clone()).or_insert_with(new_format);
                for (slot, (kind, field)) in fields.into_iter().enumerate() {
                    let can_fail = formats.items[format].values[slot].ends_with('?');
                    let is_always_valid = !can_fail || candidate.settled >> slot & 1 == 1;
                    row.slots.push(Ingredient { kind, field, is_always_valid });
                }
                row.format = Some(format);
            }
            rows.push(row);
        }
    }
    rows
}

pub(super) fn write(code: &MachineCode<'_>, items: &mut Items) {
    let mut formats = Interner::default();
    let rows = rows(code, &mut formats, items);
    let room = |row: &Row| 1.0 / (1_u128 << row.candidate.fixed.mask.count_ones().min(127)) as f64;
    let unsure: f64 = rows.iter().filter(|row| !row.has_valid_operands()).map(room).sum();
    let mut recipes = Recipes::new(code, unsure / rows.iter().map(room).sum::<f64>());
    let mut soft_fails = Interner::default();
    soft_fails.add(FixedBits::default());

    // The empty leaf has one that nothing matches.
    let (mut candidates, mut leaf_starts, mut recipe_of) =
        (vec!["NO_CANDIDATE".to_owned()], vec![0], vec![NO_RECIPE]);
    for row in &rows {
        leaf_starts.extend(row.is_first.then_some(candidates.len()));
        let recipe =
            if row.is_first && row.format.is_some() && row.instruction.hooks.invalid_when.is_none()
            {
                recipes.add(code, &row.slots)
            } else {
                None
            };
        recipe_of.push(recipe.unwrap_or(NO_RECIPE));
        candidates.push(row.text(soft_fails.add(row.encoding().soft)));
    }
    super::tree::write(code, &leaf_starts, &recipe_of, items);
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
        let mut values =
            fields.iter().map(|&(kind, field)| value(code, kind, field, items)).collect_vec();
        values.resize(slot_count, "0".to_owned());
        Format {
            refusals: fields.iter().flat_map(|(_, field)| repeat_tests(field)).collect_vec(),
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
    let runs = field
        .runs
        .iter()
        .map(|run| Run { in_field: closed_up(run.in_field), ..*run })
        .collect_vec();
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
    let table = items.shared("REGISTERS", "i32", by_code.iter().map(i64::to_string).collect_vec());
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
    runs.iter().map(part).collect_vec().join(" | ")
}

/// Conditions under which two copies of an operand's bits differ.
fn repeat_tests(field: &Field) -> impl Iterator<Item = String> {
    field.repeats.iter().map(|repeat| {
        let (first, mask) = (gather(&field.runs), low_bits(repeat.length) << repeat.in_field);
        format!("(({first}) ^ {}) as u64 & {mask:#x} != 0", gather(&[*repeat]))
    })
}
