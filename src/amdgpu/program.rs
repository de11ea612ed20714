//! Machine instructions on virtual registers, each of which is written once.
//!
//! A 64-bit value is two words, so taking it apart and putting it together cost nothing.

use super::tables::{Gcn, Opcode, Predicate, Predicates, Register, Slot, Trait, ValueType};
use crate::select::Sign;

/// A virtual register: an index into [`Program::words`].
pub(super) type Word = usize;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Bank {
    /// 32 bits for each lane.
    Vector,
    /// 32 bits for all lanes.
    Scalar,
    /// A bit for each lane, in one scalar register or two.
    Mask,
}

pub(super) struct WordInfo {
    pub bank: Bank,
    /// Known from the start for an argument, and for the rest after allocation.
    pub register: Option<Register>,
    /// The low and the high word, if it is one of two that must be neighbours.
    pub pair: Option<[Word; 2]>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Part {
    Word(Word),
    Constant(u32),
}

#[derive(Clone, Debug, Default)]
pub(super) struct Source {
    /// One, or the low and the high.
    pub parts: Vec<Part>,
    pub sign: Sign,
    /// Whether it is the high 16 bits that are read.
    pub is_high_half: bool,
    /// Whether a pair reads the low 16 bits for both its lanes.
    pub repeats_low_half: bool,
}

impl Source {
    pub fn new(parts: Vec<Part>) -> Self {
        Self { parts, ..Self::default() }
    }

    pub fn words(&self) -> impl Iterator<Item = Word> {
        self.parts.iter().filter_map(|part| match *part {
            Part::Word(word) => Some(word),
            Part::Constant(_) => None,
        })
    }

    pub fn constant(&self) -> Option<u64> {
        match self.parts[..] {
            [Part::Constant(bits)] => Some(bits.into()),
            [Part::Constant(low), Part::Constant(high)] => {
                Some(u64::from(high) << 32 | u64::from(low))
            }
            _ => None,
        }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Instruction {
    pub gcn: Gcn,
    pub results: Vec<Vec<Word>>,
    pub sources: Vec<Source>,
    /// Whether its 16-bit result goes to the high half, with zeros below.
    pub writes_high_half: bool,
}

impl Instruction {
    pub fn new(gcn: Gcn, results: Vec<Vec<Word>>, sources: Vec<Source>) -> Self {
        Self { gcn, results, sources, writes_high_half: false }
    }

    /// `bank` is that of `to`.
    pub fn copy(bank: Bank, to: Word, from: Part) -> Self {
        let gcn = if bank == Bank::Vector { Gcn::VMovB32 } else { Gcn::SMovB32 };
        Self::new(gcn, vec![vec![to]], vec![Source::new(vec![from])])
    }

    pub fn has(&self, wanted: Trait) -> bool {
        self.gcn.traits().contains(&wanted)
    }

    pub fn has_signs(&self) -> bool {
        self.sources.iter().any(|source| source.sign != Sign::default())
    }

    pub fn is_sdwa(&self) -> bool {
        self.writes_high_half || self.sources.iter().any(|source| source.is_high_half)
    }

    pub fn reads(&self) -> impl Iterator<Item = Word> {
        self.sources.iter().flat_map(Source::words)
    }

    pub fn writes(&self) -> impl Iterator<Item = Word> {
        self.results.iter().flatten().copied()
    }
}

pub(super) struct Program {
    pub predicates: Predicates,
    pub is_shader: bool,
    pub words: Vec<WordInfo>,
    pub instructions: Vec<Instruction>,
    pub returned: Vec<Returned>,
}

/// What must be in a register at the end.
#[derive(Clone, Copy)]
pub(super) struct Returned {
    pub part: Part,
    pub bank: Bank,
    pub register: Register,
}

impl Program {
    pub fn holds(&self, predicate: Predicate) -> bool {
        self.predicates.contains(predicate)
    }

    pub fn word(&mut self, bank: Bank, register: Option<Register>) -> Word {
        self.words.push(WordInfo { bank, register, pair: None });
        self.words.len() - 1
    }

    /// What the first active lane has in `part`, as a scalar.
    pub fn first_lane(&mut self, part: Part) -> Part {
        if !self.is_in(Bank::Vector, &Source::new(vec![part])) {
            return part;
        }
        let word = self.word(Bank::Scalar, None);
        let source = Source::new(vec![part]);
        self.instructions.push(Instruction::new(
            Gcn::VReadfirstlaneB32,
            vec![vec![word]],
            vec![source],
        ));
        Part::Word(word)
    }

    pub fn pair_up(&mut self, pair: [Word; 2]) {
        pair.iter().for_each(|&word| self.words[word].pair = Some(pair));
    }

    pub fn is_in(&self, bank: Bank, source: &Source) -> bool {
        source
            .parts
            .iter()
            .all(|part| matches!(*part, Part::Word(word) if self.words[word].bank == bank))
    }

    /// The masks that an instruction reads or writes.
    pub fn masks<'a>(&'a self, instruction: &'a Instruction) -> impl Iterator<Item = Word> {
        instruction
            .reads()
            .chain(instruction.writes())
            .filter(|&word| self.words[word].bank == Bank::Mask)
    }

    /// Whether the short encoding can hold it, if any mask of its is in `vcc`.
    pub fn fits_short_form(&self, instruction: &Instruction) -> bool {
        instruction.gcn.has_short_form()
            && !instruction.is_sdwa()
            && !instruction.has_signs()
            && instruction.sources.get(1).is_none_or(|second| self.is_in(Bank::Vector, second))
    }

    pub fn has_instruction(&self, gcn: Gcn) -> bool {
        Opcode::from(gcn).is_available(&self.predicates)
    }

    /// The form that adds to its result, and the word that the result would have to overwrite.
    pub fn accumulator(&self, instruction: &Instruction) -> Option<(Gcn, Word)> {
        let twin = instruction.gcn.accumulating().filter(|&twin| self.has_instruction(twin))?;
        let [_, second, third] = &instruction.sources[..] else { return None };
        let fits = !instruction.has_signs()
            && self.is_in(Bank::Vector, second)
            && self.is_in(Bank::Vector, third);
        Some((twin, third.words().next().filter(|_| fits)?))
    }

    pub fn vcc(&self) -> Register {
        if self.holds(Predicate::IsWave32) { Register::VccLo } else { Register::Vcc }
    }

    /// The register that holds one word, or a pair of them.
    pub fn register(&self, words: &[Word]) -> Option<Register> {
        let registers =
            words.iter().map(|&word| self.words[word].register).collect::<Option<Vec<_>>>()?;
        match registers[..] {
            [only] => Some(only),
            _ => Register::ALL.iter().copied().find(|pair| pair.sub_registers() == registers),
        }
    }
}

/// The 32-bit registers that a register is made of.
pub(super) fn units(register: Register) -> Vec<Register> {
    if register.sub_registers().is_empty() {
        vec![register]
    } else {
        register.sub_registers().to_vec()
    }
}

pub(super) fn is_mask(slot: Slot) -> bool {
    slot.type_() == ValueType::I1
}
