//! Gives each word a register, and moves the results to where the caller looks for them.
//!
//! Nothing is spilt: a function that needs more registers than it may change is an error.

use std::collections::{BTreeMap, HashMap};
use std::ops::Range;

use super::program::{Bank, Instruction, Part, Program, Word, units};
use super::tables::{Predicate, Register, RegisterClass, Trait};
use crate::error::{Fallible, Position};

pub(super) fn registers(program: &mut Program, position: Position) -> Fallible<()> {
    let mut allocator = Allocator { lives: lives(program), taken: HashMap::new() };
    let mut wishes = HashMap::new();
    for returned in &program.returned {
        if let Part::Word(word) = returned.part
            && program.words[word].bank == returned.bank
        {
            wishes.entry(word).or_insert(returned.register);
        }
    }
    let mut needs_vcc = vec![false; program.words.len()];
    for instruction in program.instructions.iter().filter(|i| i.is_sdwa() || i.has(Trait::ReadsVcc))
    {
        program.masks(instruction).for_each(|mask| needs_vcc[mask] = true);
    }

    let accumulators: HashMap<_, _> = (program.instructions.iter())
        .filter_map(|instruction| {
            Some((instruction.writes().next()?, program.accumulator(instruction)?.1))
        })
        .collect();

    // Those with the least choice go first.
    let mut order: Vec<Word> = (0..program.words.len()).collect();
    order.sort_by_key(|word| {
        (program.words[*word].register.is_none(), !needs_vcc[*word], !wishes.contains_key(word))
    });
    let mut is_placed = vec![false; program.words.len()];
    for word in order {
        if is_placed[word] {
            continue;
        }
        if let Some(register) = accumulators.get(&word).and_then(|&old| program.words[old].register)
        {
            wishes.entry(word).or_insert(register);
        }
        let info = &program.words[word];
        let group = info.pair.map_or(vec![word], Vec::from);
        let members =
            |register: Register| if group.len() == 2 { units(register) } else { vec![register] };
        let only = info.register.or(needs_vcc[word].then(|| program.vcc()));
        let candidates =
            only.map_or_else(|| class(program, word).members().to_vec(), |only| vec![only]);
        let free = candidates.into_iter().map(members).filter(|registers| {
            group.iter().zip(registers).all(|(&word, &register)| allocator.is_free(register, word))
        });
        let unmet = |registers: &Vec<Register>| {
            group
                .iter()
                .zip(registers)
                .filter(|(word, register)| wishes.get(word) != Some(register))
                .count()
        };
        let Some(registers) = free.min_by_key(unmet) else {
            return Err(position
                .error("this function needs more registers than it may use without saving them"));
        };
        for (&word, register) in group.iter().zip(registers) {
            allocator.take(register, word);
            program.words[word].register = Some(register);
            is_placed[word] = true;
        }
    }
    // A vector result may come from a scalar register that another result goes to, but never the reverse.
    move_results(program, Bank::Vector, RegisterClass::Vectors);
    move_results(program, Bank::Scalar, RegisterClass::ShaderScalars);
    Ok(())
}

fn class(program: &Program, word: Word) -> RegisterClass {
    match program.words[word].bank {
        Bank::Vector if program.words[word].pair.is_some() => program.vector_pairs(),
        Bank::Vector => RegisterClass::Vectors,
        Bank::Scalar if program.is_shader => RegisterClass::ShaderScalars,
        Bank::Scalar => RegisterClass::Scalars,
        Bank::Mask if program.holds(Predicate::IsWave32) => RegisterClass::Masks32,
        Bank::Mask => RegisterClass::Masks64,
    }
}

/// The gaps between instructions in which each word is live. Gap `n` is before instruction `n`.
fn lives(program: &Program) -> Vec<Range<usize>> {
    let mut lives = vec![0..0; program.words.len()];
    for (index, instruction) in program.instructions.iter().enumerate() {
        instruction.reads().for_each(|word| lives[word].end = index + 1);
        instruction.writes().for_each(|word| lives[word] = index + 1..index + 2);
    }
    for returned in &program.returned {
        if let Part::Word(word) = returned.part {
            lives[word].end = program.instructions.len() + 1;
        }
    }
    lives
}

struct Allocator {
    lives: Vec<Range<usize>>,
    /// For each 32-bit register, the end of each span in which it is taken, by its start.
    taken: HashMap<Register, BTreeMap<usize, usize>>,
}

impl Allocator {
    fn is_free(&self, register: Register, word: Word) -> bool {
        let life = &self.lives[word];
        units(register).iter().filter_map(|unit| self.taken.get(unit)).all(|spans| {
            spans.range(..life.end).next_back().is_none_or(|(_, &end)| end <= life.start)
        })
    }

    fn take(&mut self, register: Register, word: Word) {
        let life = &self.lives[word];
        for unit in units(register).into_iter().filter(|_| !life.is_empty()) {
            self.taken.entry(unit).or_default().insert(life.start, life.end);
        }
    }
}

/// The moves happen as if all at once, so a register is written only when no other move needs it.
fn move_results(program: &mut Program, bank: Bank, class: RegisterClass) {
    let register = |program: &Program, part: Part| match part {
        Part::Word(word) => program.words[word].register,
        Part::Constant(_) => None,
    };
    let results = program.returned.iter().filter(|returned| returned.bank == bank);
    let mut pending: Vec<_> = results.map(|returned| (returned.register, returned.part)).collect();
    // When all that is left are cycles, every source is among the results, so the next register is free.
    let spare = class.members()[pending.len()];
    pending.retain(|&(to, from)| register(program, from) != Some(to));
    while !pending.is_empty() {
        let is_needed = |to| pending.iter().any(|&(_, from)| register(program, from) == Some(to));
        let ready = pending.iter().position(|&(to, _)| !is_needed(to));
        let (to, from) = ready.map_or((spare, pending[0].1), |index| pending.remove(index));
        let word = program.word(bank, Some(to));
        program.instructions.push(Instruction::copy(bank, word, from));
        if ready.is_none() {
            pending[0].1 = Part::Word(word);
        }
    }
}
