//! Finds two instructions that the same bytes and features could both be.
//!
//! That is no mistake if one has all the fixed bits of the other and more, which makes it a special
//! case, or if they are of different namespaces. The decoder has an order for those.

use std::collections::hash_map::Entry;

use rustc_hash::{FxHashMap, FxHashSet};
use tdgen_dsl::{Error, Record};

use super::encodings::{Encoding, Field, FixedBits};
use super::instructions::Instruction;
use super::kinds::Kind;
use super::mistakes::Mistakes;
use super::reader::Reader;
use super::tree::Tree;

/// An operand with more values is taken to allow any bits.
const MOST_VALUES_LISTED: usize = 1024;
/// After this many, operands are taken not to tell two instructions apart.
const MOST_STEPS: usize = 100_000;

pub(super) fn check(
    reader: &Reader<'_, '_>,
    instructions: &[Option<Instruction<'_>>],
    tree: &Tree,
) -> Result<(), Error> {
    let mut mistakes = Mistakes::default();
    let (mut compared, mut compatible) = (FxHashSet::default(), FxHashMap::default());
    for leaf in tree.leaves.iter().filter(|leaf| leaf.len() > 1) {
        let encoded = |&opcode: &usize| {
            let instruction = instructions[opcode].as_ref()?;
            Some((instruction, instruction.encoding.as_ref()?))
        };
        let leaf: Vec<_> = leaf.iter().filter_map(encoded).collect();
        for (index, &(later, later_encoding)) in leaf.iter().enumerate() {
            for &(earlier, encoding) in &leaf[..index] {
                let Some(shared) = unordered_overlap(encoding, later_encoding) else { continue };
                let (first, second) = (earlier.condition, later.condition);
                let can_both_hold = match compatible.entry((first, second)) {
                    Entry::Occupied(known) => *known.get(),
                    Entry::Vacant(new) => {
                        *new.insert(reader.conditions.can_both_hold(first, second)?)
                    }
                };
                if !can_both_hold || !compared.insert((earlier.def, later.def)) {
                    continue;
                }
                let mut choices = restrictions(reader, earlier, encoding);
                choices.extend(restrictions(reader, later, later_encoding));
                if let Some(word) = satisfy(shared, &choices, &mut { MOST_STEPS }) {
                    let size = encoding.size.max(later_encoding.size);
                    mistakes.add(conflict(
                        earlier.def,
                        later.def,
                        &word.bits.to_le_bytes()[..size],
                    ))?;
                    break;
                }
            }
        }
    }
    mistakes.finish()
}

/// The fixed bits of both, if a word can have them and nothing says which of the two it is then.
fn unordered_overlap(first: &Encoding<'_>, second: &Encoding<'_>) -> Option<FixedBits> {
    // Bits past the end of the shorter one would be those of whatever follows it.
    let common = u128::MAX >> (128 - 8 * first.size.min(second.size));
    let (tried_first, other) = (first.fixed.mask & common, second.fixed.mask & common);
    let is_special_case = tried_first != other && tried_first & other == other;
    if is_special_case || first.namespace != second.namespace {
        return None;
    }
    first.fixed.and(second.fixed)
}

/// For each operand that rules out some bits, the bits that it allows.
fn restrictions(
    reader: &Reader<'_, '_>,
    instruction: &Instruction<'_>,
    encoding: &Encoding<'_>,
) -> Vec<Vec<FixedBits>> {
    let slots = instruction.slots.iter().zip(&encoding.fields);
    slots
        .filter_map(|(slot, field)| allowed_bits(reader, &reader.kinds[slot.kind], field))
        .collect()
}

fn allowed_bits(reader: &Reader<'_, '_>, kind: &Kind<'_>, field: &Field) -> Option<Vec<FixedBits>> {
    let mask = field.place(u64::MAX);
    let code = |value: i64| match &kind.number {
        Some(number) => number.field_of(value),
        None => reader.isa.registers.all[value as usize].encoding.into(),
    };
    if kind.number.as_ref().is_some_and(|number| number.decoder.is_some()) {
        return None;
    }
    let values: Vec<_> = kind.values.iter().take(MOST_VALUES_LISTED + 1).collect();
    if values.len() <= MOST_VALUES_LISTED {
        let allows_all = 1_usize.checked_shl(mask.count_ones()) == Some(values.len());
        let each =
            values.into_iter().map(|value| FixedBits { mask, bits: field.place(code(value)) });
        return (!allows_all).then(|| each.collect());
    }
    if kind.is_register() || kind.values.contains(0) || code(0) != 0 {
        return None;
    }
    // It is not zero, so one of its bits is set.
    let bits = (0..u128::BITS).map(|bit| 1 << bit).filter(|bit| mask & bit != 0);
    Some(bits.map(|bit| FixedBits { mask: bit, bits: bit }).collect())
}

/// `fixed`, with one of each of `choices`.
fn satisfy(
    fixed: FixedBits,
    choices: &[Vec<FixedBits>],
    steps_left: &mut usize,
) -> Option<FixedBits> {
    let Some((first, rest)) = choices.split_first() else { return Some(fixed) };
    let is_impossible =
        |choice: &Vec<FixedBits>| choice.iter().all(|&bits| fixed.and(bits).is_none());
    if rest.iter().any(is_impossible) {
        return None;
    }
    if *steps_left == 0 {
        return Some(fixed);
    }
    *steps_left -= 1;
    first
        .iter()
        .filter_map(|&bits| fixed.and(bits))
        .find_map(|more| satisfy(more, rest, steps_left))
}

fn conflict(first: Record<'_>, second: Record<'_>, bytes: &[u8]) -> Error {
    let (earlier, later) =
        if first.sequence() < second.sequence() { (first, second) } else { (second, first) };
    let bytes: Vec<_> = bytes.iter().map(|byte| format!("{byte:02x}")).collect();
    later
        .error(format!(
            "the bytes {} could be both `{}` and `{}`",
            bytes.join(" "),
            later.name(),
            earlier.name()
        ))
        .with_note_at(format!("`{}` is here", earlier.name()), earlier.location())
        .with_help(
            "change a fixed bit. If both are meant, give them features that exclude one another, \
             different values of `DecoderNamespace`, or `isAsmParserOnly` for one",
        )
}
