//! Reads a dag such as `(ADDI GPR:$rd, X0, $imm)`, with which an alias or a `CompressPat` gives an
//! instruction its operands.

use tdgen_dsl::{Dag, DagArg, Error, Field, Record};

use super::instructions::Instruction;
use super::kinds::KindId;
use super::reader::Reader;
use super::syntax::Reference;
use crate::blame::misuse;
use crate::isa::Operand;

/// What one slot must hold. Read the other way, it says what to put there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Test {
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
        let Some((opcode, instruction)) =
            opcode.and_then(|it| Some((it, instructions[it].as_ref()?)))
        else {
            let message = format!(
                "`{}` must start with an instruction of registers and numbers",
                field.name()
            );
            return Err(misuse(field, message));
        };
        let mut binding =
            Binding { opcode, instruction, arguments: Vec::new(), references: Vec::new() };
        let wrong_count = || {
            let (name, count) = (instruction.def.name(), instruction.slots.len());
            let names: Vec<_> =
                instruction.slots.iter().map(|slot| format!("${}", slot.name)).collect();
            misuse(field, format!("`{name}` takes {count} operands, not {}", dag.args().len()))
                .with_note_at(
                    format!("they are `{}`", names.join(", ")),
                    instruction.def.location(),
                )
        };

        let mut args = dag.args().peekable();
        for operand in &reader.isa.instructions.signature(opcode).operands {
            let whole = args.next_if(|arg| is_whole(*arg, operand));
            let first_slot = binding.arguments.len();
            for part in 0..operand.width() {
                let slot = instruction.slot_at[operand.position + part];
                if slot < binding.arguments.len() {
                    continue;
                }
                let argument = match whole.and_then(DagArg::name) {
                    Some(name) => {
                        Argument::Variable(Variable { name, part }, instruction.slots[slot].kind)
                    }
                    None => {
                        binding.argument(reader, args.next().ok_or_else(wrong_count)?, field)?
                    }
                };
                binding.arguments.push(argument);
            }
            if let Some(name) =
                whole.and_then(DagArg::name).filter(|_| binding.arguments.len() > first_slot)
            {
                binding
                    .references
                    .push(Reference { name, ..Reference::to_operand(operand, instruction) });
            }
        }
        if args.next().is_some() { Err(wrong_count()) } else { Ok(binding) }
    }

    /// What `arg` puts in the next slot.
    fn argument(
        &mut self,
        reader: &mut Reader<'_, 'a>,
        arg: DagArg<'a>,
        field: Field<'a>,
    ) -> Result<Argument<'a>, Error> {
        let (slot, instruction) = (self.arguments.len(), self.instruction);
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
            Some(def) => {
                reader.kinds.of(def, instruction.size, reader.isa, &mut reader.conditions)?
            }
            None => arg.value().is_unset().then_some(own),
        };
        let fits = |&kind: &KindId| {
            let (kind, own) = (&reader.kinds[kind], &reader.kinds[own]);
            kind.is_register() == is_register && kind.values.overlaps(&own.values)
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
            None => {
                self.references.push(Reference::to_slot(name, reader.kinds[kind].def, slot, kind))
            }
        }
        Ok(Argument::Variable(variable, kind))
    }

    /// The first that holds `variable`.
    pub fn slot_of(&self, variable: Variable<'a>) -> Option<usize> {
        self.arguments
            .iter()
            .position(|it| matches!(it, Argument::Variable(own, _) if *own == variable))
    }

    /// What an instruction of this opcode must have to be this one.
    pub fn tests(&self, reader: &Reader<'_, 'a>) -> Vec<Test> {
        let mut tests = Vec::new();
        for (slot, &argument) in self.arguments.iter().enumerate() {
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
