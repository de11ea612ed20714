//! Copies into vector registers whatever an instruction cannot take as it is.
//!
//! Scalar registers, masks and literals all come over the constant bus, which carries one value to
//! an instruction, or two on newer processors.

use std::collections::VecDeque;

use super::constants::Constant;
use super::program::{Bank, Instruction, Part, Program, Source, Word, is_mask};
use super::tables::{Predicate, RegisterClass, Slot, Trait};

/// How many copies are kept for later instructions. Each holds on to its registers.
const KEPT_COPIES: usize = 8;

pub(super) fn legalize(program: &mut Program) {
    let mut copies: VecDeque<(Vec<Part>, Vec<Part>)> = VecDeque::new();
    for mut instruction in std::mem::take(&mut program.instructions) {
        if instruction.has(Trait::OnVectorUnit) {
            put_vector_second(program, &mut instruction);
            for index in misfits(program, &instruction) {
                let source = &mut instruction.sources[index];
                let known = copies.iter().position(|(original, _)| *original == source.parts);
                let known = known.and_then(|index| copies.remove(index));
                let entry = known.unwrap_or_else(|| (source.parts.clone(), copy(program, source)));
                source.parts = entry.1.clone();
                copies.push_front(entry);
                copies.truncate(KEPT_COPIES);
            }
        }
        program.instructions.push(instruction);
    }
}

/// Only the first source of a short form can be anything else.
fn put_vector_second(program: &Program, instruction: &mut Instruction) {
    let gcn = instruction.gcn;
    if !instruction.has_signs()
        && !instruction.is_sdwa()
        && let [first, second] = &mut instruction.sources[..]
        && gcn.has_short_form()
        && program.is_in(Bank::Vector, first)
        && !program.is_in(Bank::Vector, second)
        && let Some(swapped) = if gcn.is_commutable() { Some(gcn) } else { gcn.reversed() }
    {
        std::mem::swap(first, second);
        instruction.gcn = swapped;
    }
}

/// The sources that must be copied.
fn misfits(program: &mut Program, instruction: &Instruction) -> Vec<usize> {
    let has_wide_bus = program.holds(Predicate::HasWideBus);
    let takes_only_vectors = instruction.is_sdwa() && !program.holds(Predicate::HasSdwaScalars);
    // Which register a mask gets is not known yet, so with one the long form must remain possible.
    let takes_literal = has_wide_bus
        || program.fits_short_form(instruction) && program.masks(instruction).next().is_none();
    let sources = || instruction.sources.iter().zip(instruction.gcn.sources().iter().copied());
    let mut bus: Vec<&[Part]> =
        sources().filter(|(_, slot)| is_mask(*slot)).map(|(s, _)| &s.parts[..]).collect();
    let mut literal = None;

    let mut fits = |source: &'_ Source, slot: Slot, is_on_bus: bool, has_room: bool| {
        let constant = source.constant().map(|bits| Constant::of(bits, slot));
        match constant {
            _ if is_mask(slot) => Fit::Free,
            None if program.is_in(Bank::Vector, source) && can_be_neighbours(program, source) => {
                Fit::Free
            }
            _ if takes_only_vectors => Fit::No,
            Some(Constant::Inline(_)) => Fit::Free,
            _ if is_on_bus => Fit::Free,
            _ if !has_room => Fit::No,
            Some(Constant::Literal(word))
                if takes_literal && *literal.get_or_insert(word) == word =>
            {
                Fit::OnBus
            }
            None if program.is_in(Bank::Scalar, source) && program.register_exists(source) => {
                Fit::OnBus
            }
            _ => Fit::No,
        }
    };
    let mut misfits = Vec::new();
    for (index, (source, slot)) in sources().enumerate() {
        let has_room = bus.len() < 1 + usize::from(has_wide_bus);
        match fits(source, slot, bus.contains(&&source.parts[..]), has_room) {
            Fit::Free => {}
            Fit::OnBus => bus.push(&source.parts),
            Fit::No => misfits.push(index),
        }
    }
    misfits
}

enum Fit {
    Free,
    OnBus,
    No,
}

impl Program {
    /// Whether scalar words are one register. Two are only if they arrived as an aligned pair.
    fn register_exists(&self, source: &Source) -> bool {
        source.parts.len() == 1 || self.register(&source.words().collect::<Vec<_>>()).is_some()
    }

    pub(super) fn vector_pairs(&self) -> RegisterClass {
        match self.holds(Predicate::HasAlignedPairs) {
            true => RegisterClass::AlignedVectorPairs,
            false => RegisterClass::VectorPairs,
        }
    }
}

/// Makes two vector words a pair, unless either is already bound to be somewhere else.
fn can_be_neighbours(program: &mut Program, source: &Source) -> bool {
    let Ok(pair) = <[Word; 2]>::try_from(source.words().collect::<Vec<_>>()) else { return true };
    let [low, high] = pair.map(|word| &program.words[word]);
    if low.register.is_some() || high.register.is_some() {
        return program.register(&pair).is_some_and(|whole| program.vector_pairs().contains(whole));
    }
    if pair[0] != pair[1] && low.pair.is_none() && high.pair.is_none() {
        program.pair_up(pair);
    }
    program.words[pair[0]].pair == Some(pair)
}

fn copy(program: &mut Program, source: &Source) -> Vec<Part> {
    let words: Vec<_> = source.parts.iter().map(|_| program.word(Bank::Vector, None)).collect();
    if let [low, high] = words[..] {
        program.pair_up([low, high]);
    }
    let moves = words
        .iter()
        .zip(&source.parts)
        .map(|(&to, &from)| Instruction::copy(Bank::Vector, to, from));
    program.instructions.extend(moves);
    words.into_iter().map(Part::Word).collect()
}
