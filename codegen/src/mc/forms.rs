//! The ways to write each instruction: its own `AsmString`, and its aliases.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;
use tdgen_dsl::{Error, Record};

use super::bindings::{Argument, Binding, Test};
use super::conditions::ConditionId;
use super::instructions::Instruction;
use super::mistakes::Mistakes;
use super::reader::Reader;
use super::syntax::{Reference, Syntax};
use crate::blame::misuse;
use crate::isa::defs_in_source_order;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Role {
    /// Printed if its tests hold. The highest priority sorts first.
    PrintedAlias(Reverse<i64>),
    /// Printed otherwise.
    Own,
    ParsedAlias,
}

#[derive(Clone)]
pub(crate) struct Form<'a> {
    /// The instruction or the alias.
    pub def: Record<'a>,
    pub opcode: usize,
    pub role: Role,
    pub is_parsed: bool,
    pub condition: ConditionId,
    pub syntax: Syntax,
    /// These also give the slots that the syntax leaves out.
    pub tests: Vec<Test>,
}

pub(super) fn read_all<'a>(
    reader: &mut Reader<'_, 'a>,
    instructions: &[Option<Instruction<'a>>],
) -> Result<Vec<Form<'a>>, Error> {
    let (mut forms, mut mistakes) = (Vec::new(), Mistakes::default());
    for (opcode, instruction) in instructions.iter().enumerate() {
        if let Some(instruction) = instruction {
            forms.extend(mistakes.keep(own_form(reader, opcode, instruction))?);
        }
    }
    for def in defs_in_source_order(reader.isa.records, "InstAlias") {
        forms.extend(mistakes.keep(alias(reader, instructions, def))?);
    }
    mistakes.finish()?;
    forms.extend(mnemonic_aliases(reader, &forms)?);
    forms.sort_by_key(|form| (form.opcode, form.role));
    Ok(forms)
}

fn own_form<'a>(
    reader: &Reader<'_, 'a>,
    opcode: usize,
    instruction: &Instruction<'a>,
) -> Result<Form<'a>, Error> {
    let (def, field) = (instruction.def, instruction.def.require_field("AsmString")?);
    let references = Reference::all(reader.isa.instructions.signature(opcode), instruction);
    let mut syntax = Syntax::read(field, reader.format.variant, &references)?;
    let is_written = instruction.is_parsed || instruction.is_decoded;
    if syntax == Syntax::default() {
        if is_written {
            return Err(misuse(field, format!("`{}` has no `AsmString`", def.name())));
        }
        syntax.start = def.name().to_owned();
    }
    let mut tests = Vec::new();
    for (index, slot) in instruction.slots.iter().enumerate() {
        if !is_written || syntax.steps.iter().any(|step| step.slot == index) {
            continue;
        }
        let Some(value) = reader.kinds[slot.kind].only_value() else {
            let message = format!(
                "the operand `${}` of `{}` is not in its `AsmString`",
                slot.name,
                def.name()
            );
            return Err(def
                .error(message)
                .with_help("write it there. An `InstAlias` can then leave it out"));
        };
        tests.push(Test::Is { slot: index, value });
    }
    let (is_parsed, condition) = (instruction.is_parsed, instruction.condition);
    Ok(Form { def, opcode, role: Role::Own, is_parsed, condition, syntax, tests })
}

fn alias<'a>(
    reader: &mut Reader<'_, 'a>,
    instructions: &[Option<Instruction<'a>>],
    def: Record<'a>,
) -> Result<Form<'a>, Error> {
    let field = def.require_field("AsmString")?;
    let binding = Binding::read(reader, instructions, def.require_field("ResultInst")?)?;
    let syntax = Syntax::read(field, reader.format.variant, &binding.references)?;
    if syntax == Syntax::default() {
        return Err(misuse(field, "this alias has no text"));
    }
    for argument in &binding.arguments {
        if let Argument::Variable(variable, _) = *argument
            && !syntax.steps.iter().any(|step| Some(step.slot) == binding.slot_of(variable))
        {
            let message =
                format!("`${}` is in the result of this alias, but not in its text", variable.name);
            return Err(def.error(message));
        }
    }
    let role = match def.get::<i64>("EmitPriority")? {
        ..=0 => Role::ParsedAlias,
        priority => Role::PrintedAlias(Reverse(priority)),
    };
    let own = reader.conditions.of(def)?;
    let condition = reader.conditions.both(own, binding.instruction.condition);
    let tests = binding.tests(reader);
    Ok(Form { def, opcode: binding.opcode, role, is_parsed: true, condition, syntax, tests })
}

/// A copy of each of `forms` for each other spelling of its mnemonic.
fn mnemonic_aliases<'a>(
    reader: &mut Reader<'_, 'a>,
    forms: &[Form<'a>],
) -> Result<Vec<Form<'a>>, Error> {
    let defs = defs_in_source_order(reader.isa.records, "MnemonicAlias");
    if defs.is_empty() {
        return Ok(Vec::new());
    }
    let mut by_mnemonic: FxHashMap<&str, Vec<&Form>> = FxHashMap::default();
    for form in forms.iter().filter(|form| form.is_parsed) {
        let word = form.syntax.start.split_ascii_whitespace().next().unwrap_or_default();
        by_mnemonic.entry(word).or_default().push(form);
    }
    let mut copies = Vec::new();
    for def in defs {
        let (from, to): (&str, &str) = (def.get("FromMnemonic")?, def.get("ToMnemonic")?);
        let Some(originals) = by_mnemonic.get(to) else {
            let message = format!("no instruction has the mnemonic `{}`", to.escape_debug());
            return Err(misuse(def.require_field("ToMnemonic")?, message));
        };
        let own = reader.conditions.of(def)?;
        for &original in originals {
            let mut copy = Form { def, role: Role::ParsedAlias, ..original.clone() };
            copy.syntax.start.replace_range(..to.len(), from);
            copy.condition = reader.conditions.both(own, original.condition);
            copies.push(copy);
        }
    }
    Ok(copies)
}
