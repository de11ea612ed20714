//! Finds what must come before an instruction so that it does not read a result too early.

use std::collections::HashMap;

use super::program::{Bank, Instruction, Program, Word, units};
use super::tables::{Hazard, Opcode, Register, Trait};

/// What to put before an instruction.
#[derive(Default)]
pub(super) struct Delay {
    pub idle_cycles: usize,
    pub waits: Vec<Opcode>,
}

pub(super) struct Hazards<'a> {
    program: &'a Program,
    hazards: Vec<Hazard>,
    /// Counts instructions and idle cycles.
    now: usize,
    /// The traits of what last wrote each register, and the time after it.
    writes: HashMap<Register, (&'static [Trait], usize)>,
    /// When each wait was last done.
    waits: HashMap<Opcode, usize>,
}

impl<'a> Hazards<'a> {
    pub fn new(program: &'a Program) -> Self {
        let applies = |hazard: &Hazard| program.predicates.contains_all(hazard.predicates());
        let hazards = Hazard::ALL.iter().copied().filter(applies).collect();
        Self { program, hazards, now: 0, writes: HashMap::new(), waits: HashMap::new() }
    }

    /// To be called for each instruction in turn.
    pub fn before(&mut self, instruction: &Instruction) -> Delay {
        let mut delay = Delay::default();
        for hazard in
            self.hazards.clone().into_iter().filter(|hazard| instruction.has(hazard.reader()))
        {
            let is_in_bank = |&word: &Word| {
                (self.program.words[word].bank != Bank::Vector) == hazard.is_scalar_register()
            };
            let registers =
                instruction.reads().filter(is_in_bank).flat_map(|word| self.units(word));
            let Some(written) = self.last_write(hazard, registers) else { continue };
            let missing = (hazard.distance() as usize).saturating_sub(self.now - written);
            delay.idle_cycles = delay.idle_cycles.max(missing);
            delay.waits.extend(self.wait(hazard, written));
        }
        self.now += delay.idle_cycles + 1;
        for unit in instruction.writes().flat_map(|word| self.units(word)).collect::<Vec<_>>() {
            self.writes.insert(unit, (instruction.gcn.traits(), self.now));
        }
        delay
    }

    /// The caller cannot know what is still to be waited for.
    pub fn before_return(mut self) -> Delay {
        let mut delay = Delay::default();
        for hazard in self.hazards.clone() {
            let is_scalar =
                |unit: &Register| !super::tables::RegisterClass::Vectors.contains(*unit);
            let written = self.last_write(hazard, self.writes.keys().copied().filter(is_scalar));
            delay.waits.extend(written.and_then(|written| self.wait(hazard, written)));
        }
        delay
    }

    fn units(&self, word: Word) -> Vec<Register> {
        self.program.words[word].register.map(units).unwrap_or_default()
    }

    fn last_write(
        &self,
        hazard: Hazard,
        registers: impl Iterator<Item = Register>,
    ) -> Option<usize> {
        let writes = registers.filter_map(|register| self.writes.get(&register));
        writes.filter(|(traits, _)| traits.contains(&hazard.writer())).map(|&(_, time)| time).max()
    }

    /// The hazard's wait, unless it has been done since the write.
    fn wait(&mut self, hazard: Hazard, written: usize) -> Option<Opcode> {
        let wait = hazard.wait()?;
        let is_done = self.waits.get(&wait).is_some_and(|&time| time >= written);
        (!is_done).then(|| self.waits.insert(wait, self.now)).map(|_| wait)
    }
}
