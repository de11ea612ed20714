//! Each `CompressPat`, as a rule from the long instruction to the short one and a rule back.

use tdgen_dsl::{Error, Record};

use super::bindings::{Argument, Binding, Test};
use super::conditions::ConditionId;
use super::instructions::Instruction;
use super::mistakes::Mistakes;
use super::reader::Reader;
use crate::isa::defs_in_source_order;

/// A rule in either direction.
pub struct Compression {
    pub from: usize,
    pub to: usize,
    pub condition: ConditionId,
    pub tests: Vec<Test>,
    /// For each slot of the new instruction.
    pub sources: Vec<Source>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Source {
    Fixed(i64),
    Slot(usize),
}

/// The rules that shorten, and those that expand. Both are sorted by the opcode that they start from,
/// and then in the order in which to try them.
pub(super) fn read_all<'a>(
    reader: &mut Reader<'_, 'a>,
    instructions: &[Option<Instruction<'a>>],
) -> Result<(Vec<Compression>, Vec<Compression>), Error> {
    let (mut compressions, mut expansions) = (Vec::new(), Vec::new());
    let mut mistakes = Mistakes::default();
    for def in defs_in_source_order(reader.isa.records, "CompressPat") {
        let rules = read(reader, instructions, def);
        // One of LLVM's that cannot be read is about something unsupported. The long form is still right.
        let rules = if reader.isa.schema.is_llvm() { rules.ok() } else { mistakes.keep(rules)? };
        if let Some((compression, expansion)) = rules {
            compressions.push(compression);
            expansions.extend(expansion);
        }
    }
    mistakes.finish()?;
    compressions.sort_by_key(|rule| (rule.from, instructions[rule.to].as_ref().map(|it| it.size)));
    expansions.sort_by_key(|rule| rule.from);
    Ok((compressions, expansions))
}

fn read<'a>(
    reader: &mut Reader<'_, 'a>,
    instructions: &[Option<Instruction<'a>>],
    def: Record<'a>,
) -> Result<(Compression, Option<Compression>), Error> {
    let long = Binding::read(reader, instructions, def.require_field("Input")?)?;
    let short = Binding::read(reader, instructions, def.require_field("Output")?)?;
    if short.instruction.encodings.is_empty() || short.instruction.size >= long.instruction.size {
        let (long, short) = (long.instruction.def.name(), short.instruction.def.name());
        return Err(def.error(format!("`{short}` is not a shorter encoding than `{long}`")));
    }
    let compression = rule(reader, def, &long, &short)?;
    if def.get("isCompressOnly")? {
        return Ok((compression, None));
    }
    Ok((compression, Some(rule(reader, def, &short, &long)?)))
}

fn rule<'a>(
    reader: &mut Reader<'_, 'a>,
    def: Record<'a>,
    from: &Binding<'_, 'a>,
    to: &Binding<'_, 'a>,
) -> Result<Compression, Error> {
    let (mut tests, mut sources) = (from.tests(reader), Vec::new());
    for (argument, own) in to.arguments.iter().zip(&to.instruction.slots) {
        let (variable, kind) = match *argument {
            Argument::Fixed(value) => {
                sources.push(Source::Fixed(value));
                continue;
            }
            Argument::Variable(variable, kind) => (variable, kind),
        };
        let name = variable.name;
        let Some(slot) = from.slot_of(variable) else {
            return Err(def.error(format!("`${name}` is only on one side of this `CompressPat`")));
        };
        if reader.kinds[from.instruction.slots[slot].kind].is_register()
            != reader.kinds[kind].is_register()
        {
            return Err(def.error(format!("`${name}` is both a register and a number")));
        }
        tests.extend([kind, own.kind].into_iter().filter_map(|kind| from.fits(reader, slot, kind)));
        sources.push(Source::Slot(slot));
    }
    tests.sort_unstable();
    tests.dedup();
    let own = reader.conditions.of(def)?;
    let condition = reader.conditions.both(own, to.instruction.condition);
    Ok(Compression { from: from.opcode, to: to.opcode, condition, tests, sources })
}
