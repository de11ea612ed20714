//! Reads a dag such as `(ADDI GPR:$rd, X0, $imm)`, with which an alias or a `CompressPat` gives an
//! instruction its operands.

use tdgen_dsl::collecting::Collect;
use tdgen_dsl::{Dag, DagArg, Error, Field, Record};

use super::instructions::Instruction;
use super::kinds::{KindId, Subject};
use super::reader::Reader;
use super::syntax::Reference;
use crate::blame::misuse;
use crate::isa::Operand;

/// What one slot must hold. Read the other way, it says what to put there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Test {
    Is { slot: usize, value: i64 },
    SameAs { slot: usize, earlier: usize },
    Fits { slot: usize, kind: KindId },
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Argument<'a> {
    Fixed(i64),
    Variable(Variable<'a>, KindId),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Variable<'a> {
    pub name: &'a str,
    /// Which part, if the name stands for a compound operand.
    part: usize,
}

pub(super) struct Binding<'i, 'a> {
    pub opcode: usize,
    pub instruction: &'i Instruction<'a>,
    /// For each slot.
    pub arguments: Vec<Argument<'a>>,
    /// What the dag gives a tied input, which it need not list, with that one's slot.
    tied: Vec<(usize, Argument<'a>)>,
    /// What each name stands for in an `AsmString`.
    pub references: Vec<Reference<'a>>,
}

impl<'i, 'a> Binding<'i, 'a> {
    pub fn read(
        reader: &mut Reader<'_, 'a>,
        instructions: &'i [Option<Instruction<'a>>],
        field: Field<'a>,
    ) -> Result<Self, Error> {
        let dag: Dag = field.get()?;
        let opcode = dag.operator().to().and_then(|def| reader.opcodes.get(&def).copied());
        let supported = |opcode: usize| {
            Some((opcode, instructions[opcode].as_ref().filter(|it| it.is_supported())?))
        };
        let Some((opcode, instruction)) = opcode.and_then(supported) else {
            let message = format!(
                "`{}` must start with an instruction of registers and numbers",
                field.name()
            );
            return Err(misuse(field, message));
        };
        let mut binding = Binding {
            opcode,
            instruction,
            arguments: Vec::new(),
            tied: Vec::new(),
            references: Vec::new(),
        };
        let wrong_count = || {
            let (name, count) = (instruction.def.name(), instruction.slots.len());
            let names =
                instruction.slots.iter().map(|slot| format!("${}", slot.name)).collect_vec();
            misuse(field, format!("`{name}` takes {count} operands, not {}", dag.args().len()))
                .with_note_at(
                    format!("they are `{}`", names.join(", ")),
                    instruction.def.location(),
                )
        };

        let signature = reader.isa.instructions.signature(opcode);
        let has_tied_inputs = dag.args().len() == instruction.slot_at.len();
        let mut args = dag.args().peekable();
        for operand in &signature.operands {
            let slots = &instruction.slot_at[operand.position..operand.end()];
            let first_slot = binding.arguments.len();
            if let Some(name) = args.next_if(|arg| is_whole(*arg, operand)).and_then(DagArg::name) {
                for (part, &slot) in slots.iter().enumerate() {
                    if slot == binding.arguments.len() {
                        binding.arguments.push(Argument::Variable(
                            Variable { name, part },
                            instruction.slots[slot].kind,
                        ));
                    }
                }
                if binding.arguments.len() > first_slot {
                    binding
                        .references
                        .push(Reference { name, ..Reference::to_operand(operand, instruction) });
                }
                continue;
            } else if slots.windows(2).any(|pair| pair[0] == pair[1]) {
                return Err(misuse(
                    field,
                    format!("the parts of `${}` are one value", operand.name),
                ));
            }
            for &slot in slots {
                let is_new = slot == binding.arguments.len();
                if is_new || has_tied_inputs {
                    let argument = binding.argument(
                        reader,
                        slot,
                        args.next().ok_or_else(wrong_count)?,
                        field,
                    )?;
                    if is_new {
                        binding.arguments.push(argument)
                    } else {
                        binding.tied.push((slot, argument))
                    }
                }
            }
        }
        if args.next().is_some() { Err(wrong_count()) } else { Ok(binding) }
    }

    /// What `arg` puts in `slot`.
    fn argument(
        &mut self,
        reader: &mut Reader<'_, 'a>,
        slot: usize,
        arg: DagArg<'a>,
        field: Field<'a>,
    ) -> Result<Argument<'a>, Error> {
        let instruction = self.instruction;
        let own = instruction.slots[slot].kind;
        let is_register = reader.kinds[own].is_register();
        let unfit = || {
            let (name, owner) = (instruction.slots[slot].name, instruction.def.name());
            let shown = crate::blame::abridged(arg.value(), 80);
            misuse(field, format!("`{shown}` does not fit the operand `${name}` of `{owner}`"))
                .with_note_at(format!("`{owner}` is here"), instruction.def.location())
        };
        let def = arg.value().to::<Record>();
        let fixed = match def {
            Some(def) if def.is_subclass_of("Register") => {
                let index = reader.isa.registers.index_of(def).filter(|_| is_register);
                Some(index.ok_or_else(unfit)? as i64)
            }
            Some(def) if def.is_subclass_of("NamedValue") && !is_register => {
                Some(def.get("Value")?)
            }
            _ if is_register => None,
            _ => arg.value().to::<i64>(),
        };
        if let Some(value) = fixed {
            return if reader.kinds[own].values.contains(value) {
                Ok(Argument::Fixed(value))
            } else {
                Err(unfit())
            };
        }

        let kind = match def {
            Some(def) if def == reader.kinds[own].def => Some(own),
            Some(def) => {
                // That C++ would narrow what the operand takes.
                let has_predicate =
                    def.field("MCOperandPredicate").is_some_and(|it| !it.value().is_unset());
                if has_predicate && reader.layers(def, None)?.defs.is_empty() {
                    return Err(unfit());
                }
                let stored = instruction.slots[slot].stored;
                reader.kind(Subject {
                    def,
                    whole: None,
                    stored,
                    implied: None,
                    size: instruction.size,
                })?
            }
            None => arg.value().is_unset().then_some(own),
        };
        let fits = |&kind: &KindId| {
            let (kind, own) = (&reader.kinds[kind], &reader.kinds[own]);
            kind.is_register() == is_register
                && kind.values.overlaps(&own.values)
                && kind.is_usable()
        };
        let (Some(kind), Some(name)) = (kind.filter(fits), arg.name()) else { return Err(unfit()) };
        let variable = Variable { name, part: 0 };
        match self.slot_of(variable) {
            Some(first)
                if reader.kinds[instruction.slots[first].kind].is_register() != is_register =>
            {
                return Err(misuse(field, format!("`${name}` is both a register and a number")));
            }
            Some(_) => {}
            None => self.references.push(Reference::to_slot(name, slot, kind)),
        }
        Ok(Argument::Variable(variable, kind))
    }

    /// Each with its slot.
    fn all(&self) -> impl Iterator<Item = (usize, Argument<'a>)> {
        self.arguments.iter().copied().enumerate().chain(self.tied.iter().copied())
    }

    /// The first that holds `variable`.
    pub fn slot_of(&self, variable: Variable<'a>) -> Option<usize> {
        let holders = self
            .all()
            .filter(|(_, it)| matches!(it, Argument::Variable(own, _) if *own == variable));
        holders.map(|(slot, _)| slot).min()
    }

    /// What an instruction of this opcode must have to be this one.
    pub fn tests(&self, reader: &Reader<'_, 'a>) -> Vec<Test> {
        let mut tests = Vec::new();
        for (slot, argument) in self.all() {
            match argument {
                Argument::Fixed(value) => tests.push(Test::Is { slot, value }),
                Argument::Variable(variable, kind) => {
                    let earlier = self.slot_of(variable).filter(|&first| first < slot);
                    tests.extend(earlier.map(|earlier| Test::SameAs { slot, earlier }));
                    tests.extend(self.fits(reader, slot, kind));
                }
            }
        }
        // The cheap ones go first.
        tests.sort_unstable();
        tests.dedup();
        tests
    }

    /// The test that `slot` has a value of `kind`, unless it always does.
    pub fn fits(&self, reader: &Reader<'_, 'a>, slot: usize, kind: KindId) -> Option<Test> {
        let own = &reader.kinds[self.instruction.slots[slot].kind];
        (!own.is_within(&reader.kinds[kind])).then_some(Test::Fits { slot, kind })
    }
}

/// Whether `arg` stands for all the parts of `operand`.
fn is_whole<'a>(arg: DagArg<'a>, operand: &Operand<'a>) -> bool {
    !operand.parts.is_empty() && arg.name().is_some() && arg.value().to() == Some(operand.def)
}
