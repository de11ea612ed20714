//! The ways in which a word can be an instruction, in the order in which to try them.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;
use tdgen_dsl::collecting::Collect;

use super::conditions::ConditionId;
use super::encodings::{Field, FixedBits};
use super::format::Format;
use super::instructions::Instruction;
use super::kinds::{Kind, Kinds};

/// An operand with more values is taken to allow any bits.
pub(super) const MOST_VALUES_LISTED: usize = 1024;
const MOST_FOR_AN_ENCODING: usize = 4;

#[derive(Clone, Copy)]
pub struct Candidate {
    pub opcode: usize,
    /// An index into its encodings.
    pub encoding: usize,
    /// Those of the encoding, and those of operands that allow only some bits.
    pub fixed: FixedBits,
    /// A bit for each slot that is valid in every word with those bits, though not in every word.
    pub settled: u64,
    pub condition: ConditionId,
    /// Whether the words that it matches can also be another instruction, and nothing says which.
    pub is_undecided: bool,
}

/// By namespace, and then the encoding with more fixed bits first.
pub(super) fn in_order(
    instructions: &[Option<Instruction<'_>>],
    format: &Format<'_>,
    kinds: &Kinds<'_>,
) -> Vec<Candidate> {
    let (mut ranked, mut known) = (Vec::new(), FxHashMap::default());
    for (opcode, instruction) in instructions.iter().enumerate() {
        let Some(instruction) = instruction.as_ref().filter(|it| it.is_decoded) else { continue };
        for (index, encoding) in instruction.encodings.iter().enumerate() {
            let (mut cases, mut settled) = (vec![encoding.fixed], 0);
            let slots = instruction
                .slots
                .iter()
                .zip(&encoding.fields)
                .filter(|_| instruction.is_supported());
            for (position, (slot, field)) in slots.enumerate() {
                let own: &Vec<_> = known
                    .entry((slot.kind, field))
                    .or_insert_with(|| as_fixed_bits(&kinds[slot.kind], field));
                if (1..=MOST_FOR_AN_ENCODING).contains(&(own.len() * cases.len())) {
                    cases = cases
                        .iter()
                        .flat_map(|case| own.iter().filter_map(|&more| case.and(more)))
                        .collect_vec();
                    settled |= 1 << position;
                }
            }
            let rank = (
                format.namespace_key(encoding.namespace),
                Reverse(encoding.fixed.mask.count_ones()),
            );
            let condition = encoding.condition;
            let candidate = |fixed| Candidate {
                opcode,
                encoding: index,
                fixed,
                settled,
                condition,
                is_undecided: false,
            };
            ranked.extend(cases.into_iter().map(|fixed| (rank, candidate(fixed))));
        }
    }
    ranked.sort_by_key(|&(rank, _)| rank);
    ranked.into_iter().map(|(_, candidate)| candidate).collect_vec()
}

/// The words in which an operand is valid, if one or two sets of fixed bits say just that.
fn as_fixed_bits(kind: &Kind<'_>, field: &Field) -> Vec<FixedBits> {
    let values = kind.values.iter().take(MOST_VALUES_LISTED + 1).collect_vec();
    if kind.is_opaque() || values.len() > MOST_VALUES_LISTED || !field.repeats.is_empty() {
        return Vec::new();
    }
    let mask = field.place(u64::MAX);
    let mut words = values
        .into_iter()
        .filter(|&value| kind.has_field_for(value))
        .map(|value| field.place(kind.field_of(value)))
        .collect_vec();
    words.sort_unstable();
    words.dedup();
    let whole = |words: &[u128]| {
        let first = *words.first()?;
        let free = words.iter().fold(0, |free, word| free | (word ^ first));
        (1_usize.checked_shl(free.count_ones()) == Some(words.len()))
            .then_some(FixedBits { mask: mask & !free, bits: first & !free })
    };
    let halves = |bit: u32| {
        let (ones, zeros): (Vec<_>, Vec<_>) = words.iter().partition(|&&word| word >> bit & 1 == 1);
        Some(vec![whole(&zeros)?, whole(&ones)?])
    };
    let bits = (0..u128::BITS).filter(|bit| mask >> bit & 1 == 1);
    whole(&words)
        .map(|only| vec![only])
        .or_else(|| bits.into_iter().find_map(halves))
        .unwrap_or_default()
}
