//! Finds two instructions that the same bytes and features could both be.
//!
//! That is no mistake if one has all the fixed bits of the other and more, which makes it a special
//! case, or if they are of different namespaces. The decoder has an order for those.

use std::collections::hash_map::Entry;

use rustc_hash::{FxHashMap, FxHashSet};
use tdgen_dsl::collecting::Collect;
use tdgen_dsl::{Error, Record};

use super::candidates::{Candidate, MOST_VALUES_LISTED};
use super::conditions::ConditionId;
use super::encodings::{Encoding, Field, FixedBits};
use super::instructions::Instruction;
use super::kinds::Kind;
use super::mistakes::Mistakes;
use super::reader::Reader;
use super::tree::Tree;

/// After this many, operands are taken not to tell two instructions apart.
const MOST_STEPS: usize = 100_000;

pub(super) fn check(
    reader: &Reader<'_, '_>,
    instructions: &[Option<Instruction<'_>>],
    tree: &Tree,
) -> Result<(), Error> {
    let (mut mistakes, mut reported) = (Mistakes::default(), FxHashSet::default());
    let mut judge = Judge { instructions, compatible: FxHashMap::default() };
    for leaf in &tree.leaves {
        for (index, later) in leaf.iter().enumerate() {
            for earlier in &leaf[..index] {
                let Some([(first, first_encoding), (second, second_encoding)]) =
                    judge.pair(earlier, later)
                else {
                    continue;
                };
                if first_encoding.namespace != second_encoding.namespace
                    || is_special_case(first_encoding, second_encoding)
                {
                    continue;
                }
                if let Some(word) = judge.shared_word(reader, earlier, later)? {
                    if reported.insert(later.opcode) {
                        let size = first.size.max(second.size);
                        let mut error =
                            conflict(first.def, second.def, &word.to_le_bytes()[..size]);
                        if first.size != second.size && !reader.format.is_big_endian {
                            error = error.with_help("the first byte is the low byte of `Inst`, unless a `MachineCodeFormat` sets `IsBigEndian`");
                        }
                        mistakes.add(error)?;
                    }
                    break;
                }
            }
        }
    }
    mistakes.finish()
}

/// In LLVM's back ends, C++ orders the namespaces, and within one only a special case surely goes first.
/// Any other word that two instructions have is undecided: a candidate that says so goes in front of them.
pub(super) fn mark_undecided(
    reader: &mut Reader<'_, '_>,
    instructions: &[Option<Instruction<'_>>],
    tree: &mut Tree,
) -> Result<(), Error> {
    let mut judge = Judge { instructions, compatible: FxHashMap::default() };
    for leaf in tree.leaves.iter_mut().filter(|leaf| leaf.len() > 1) {
        let mut marked = Vec::new();
        for (index, earlier) in leaf.iter().enumerate() {
            for later in &leaf[index + 1..] {
                let Some([(first, first_encoding), (_, second_encoding)]) =
                    judge.pair(earlier, later)
                else {
                    continue;
                };
                let is_ordered = if first_encoding.namespace == second_encoding.namespace {
                    is_special_case(first_encoding, second_encoding)
                } else {
                    reader.format.rank_of_namespace(first_encoding.namespace).is_some()
                };
                if first.is_supported()
                    && !is_ordered
                    && judge.shared_word(reader, earlier, later)?.is_some()
                {
                    let fixed = earlier.fixed.and(later.fixed).unwrap_or(earlier.fixed);
                    let condition = reader.conditions.both(earlier.condition, later.condition);
                    marked.push(Candidate { fixed, condition, is_undecided: true, ..*earlier });
                }
            }
            marked.push(*earlier);
        }
        *leaf = marked;
    }
    Ok(())
}

/// Whether `tried_first` has all the fixed bits of `other`, and more.
fn is_special_case(tried_first: &Encoding<'_>, other: &Encoding<'_>) -> bool {
    // Bits past the end of the shorter one would be those of whatever follows it.
    let common = u128::MAX >> (128 - 8 * tried_first.size.min(other.size));
    let (more, fewer) = (tried_first.fixed.mask & common, other.fixed.mask & common);
    more != fewer && more & fewer == fewer
}

struct Judge<'i, 'a> {
    instructions: &'i [Option<Instruction<'a>>],
    compatible: FxHashMap<(ConditionId, ConditionId), bool>,
}

impl<'i, 'a> Judge<'i, 'a> {
    /// `None` if they are of one instruction.
    fn pair(
        &self,
        first: &Candidate,
        second: &Candidate,
    ) -> Option<[(&'i Instruction<'a>, &'i Encoding<'a>); 2]> {
        let find = |candidate: &Candidate| {
            let instruction = self.instructions[candidate.opcode].as_ref()?;
            Some((instruction, &instruction.encodings[candidate.encoding]))
        };
        if first.opcode == second.opcode { None } else { Some([find(first)?, find(second)?]) }
    }

    /// One that both can be, with some features.
    fn shared_word(
        &mut self,
        reader: &Reader<'_, '_>,
        first: &Candidate,
        second: &Candidate,
    ) -> Result<Option<u128>, Error> {
        let (Some(fixed), Some(pair)) = (first.fixed.and(second.fixed), self.pair(first, second))
        else {
            return Ok(None);
        };
        let can_both_hold = match self.compatible.entry((first.condition, second.condition)) {
            Entry::Occupied(known) => *known.get(),
            Entry::Vacant(new) => {
                *new.insert(reader.conditions.can_both_hold(first.condition, second.condition)?)
            }
        };
        if !can_both_hold {
            return Ok(None);
        }
        let supported = pair.into_iter().filter(|(instruction, _)| instruction.is_supported());
        let choices = supported
            .flat_map(|(instruction, encoding)| restrictions(reader, instruction, encoding))
            .collect_vec();
        Ok(satisfy(fixed, &choices, &mut { MOST_STEPS }).map(|word| word.bits))
    }
}

/// For each operand that rules out some bits, the bits that it allows.
fn restrictions(
    reader: &Reader<'_, '_>,
    instruction: &Instruction<'_>,
    encoding: &Encoding<'_>,
) -> Vec<Vec<FixedBits>> {
    let slots = instruction.slots.iter().zip(&encoding.fields);
    slots.filter_map(|(slot, field)| allowed_bits(&reader.kinds[slot.kind], field)).collect_vec()
}

fn allowed_bits(kind: &Kind<'_>, field: &Field) -> Option<Vec<FixedBits>> {
    let mask = field.place(u64::MAX);
    let code = |value: i64| kind.field_of(value);
    if kind.hooks.is_coded() {
        return None;
    }
    let values = kind.values.iter().take(MOST_VALUES_LISTED + 1).collect_vec();
    if values.len() <= MOST_VALUES_LISTED {
        let allows_all = 1_usize.checked_shl(mask.count_ones()) == Some(values.len());
        let each =
            values.into_iter().map(|value| FixedBits { mask, bits: field.place(code(value)) });
        return (!allows_all).then(|| each.collect_vec());
    }
    if kind.is_register() || kind.values.contains(0) || code(0) != 0 {
        return None;
    }
    // It is not zero, so one of its bits is set.
    let bits = (0..u128::BITS).map(|bit| 1 << bit).filter(|bit| mask & bit != 0);
    Some(bits.map(|bit| FixedBits { mask: bit, bits: bit }).collect_vec())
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
    let noun = if bytes.len() == 1 { "byte" } else { "bytes" };
    let bytes = bytes.iter().map(|byte| format!("{byte:02x}")).collect_vec();
    later
        .error(format!(
            "the {noun} {} could be both `{}` and `{}`",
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
