//! The ways to write each instruction: its own `AsmString`, and its aliases.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;
use tdgen_dsl::collecting::Collect;
use tdgen_dsl::{Error, Record};

use super::bindings::{Argument, Binding, Test};
use super::conditions::ConditionId;
use super::instructions::Instruction;
use super::kinds::KindId;
use super::mistakes::Mistakes;
use super::reader::Reader;
use super::syntax::{Reference, Spelling, Syntax};
use crate::blame::misuse;
use crate::isa::{AsmPiece, asm_pieces_with, defs_in_source_order};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    /// Printed if its tests hold. The highest priority sorts first.
    PrintedAlias(Reverse<i64>),
    /// Printed otherwise.
    Own,
    ParsedAlias,
}

#[derive(Clone)]
pub struct Form<'a> {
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

/// The form of each instruction's `AsmString`. One of LLVM's whose text cannot be read gets that as its flaw.
pub(super) fn own_forms<'a>(
    reader: &Reader<'_, 'a>,
    instructions: &mut [Option<Instruction<'a>>],
) -> Result<Vec<Form<'a>>, Error> {
    let (mut forms, mut mistakes) = (Vec::new(), Mistakes::default());
    for (opcode, instruction) in instructions.iter_mut().enumerate() {
        let Some(instruction) = instruction.as_mut().filter(|it| it.is_supported()) else {
            continue;
        };
        match own_form(reader, opcode, instruction) {
            Ok(own) => forms.extend(own),
            Err(error) if reader.isa.schema.is_llvm() => instruction.flaw = Some(error),
            Err(error) => mistakes.add(error)?,
        }
    }
    mistakes.finish().map(|()| forms)
}

/// Also puts all of `forms` in order.
pub(super) fn add_aliases<'a>(
    reader: &mut Reader<'_, 'a>,
    instructions: &[Option<Instruction<'a>>],
    forms: &mut Vec<Form<'a>>,
) -> Result<(), Error> {
    let mut mistakes = Mistakes::default();
    for def in defs_in_source_order(reader.isa.records, "InstAlias") {
        let alias = alias(reader, instructions, def);
        // One of LLVM's that cannot be read is about something unsupported. The instruction's own text is still right.
        let alias = if reader.isa.schema.is_llvm() { alias.ok() } else { mistakes.keep(alias)? };
        forms.extend(alias.into_iter().flatten());
    }
    mistakes.finish()?;
    if reader.isa.schema.is_llvm() {
        demote_as_llvm_does(reader, forms);
    }
    forms.extend(mnemonic_aliases(reader, forms)?);
    forms.sort_by_key(|form| (form.opcode, form.role));
    Ok(())
}

/// LLVM's descriptions give many aliases a priority that its printer then never uses: those with more
/// words than their instruction, and all of several that fit just the same instructions.
fn demote_as_llvm_does(reader: &Reader<'_, '_>, forms: &mut [Form<'_>]) {
    let words = |form: &Form| {
        let field = form.def.field("AsmString");
        let pieces =
            field.and_then(|it| asm_pieces_with(it, reader.format.variant, &mut |_| Ok(0)).ok());
        let gaps = |piece: AsmPiece| {
            if let AsmPiece::Text(text) = piece { text.matches([' ', '\t']).count() } else { 0 }
        };
        pieces.into_iter().flatten().map(gaps).sum::<usize>()
    };
    // Operands of one class count as the same, however they are printed.
    let demand = |test: &Test| match *test {
        Test::Fits { slot, kind } if reader.kinds[kind].is_register() => {
            (Test::Fits { slot, kind: KindId(0) }, reader.kinds[kind].values.iter().collect_vec())
        }
        other => (other, Vec::new()),
    };
    let own: FxHashMap<_, _> = (0..forms.len())
        .filter(|&at| forms[at].role == Role::Own)
        .map(|at| (forms[at].opcode, at))
        .collect();
    let mut alike: FxHashMap<_, Vec<usize>> = FxHashMap::default();
    for index in 0..forms.len() {
        let form = &forms[index];
        if !matches!(form.role, Role::PrintedAlias(_)) {
            continue;
        } else if words(form) > words(&forms[own[&form.opcode]]) {
            forms[index].role = Role::ParsedAlias;
        } else {
            let demands = form.tests.iter().map(demand).collect_vec();
            alike.entry((form.opcode, form.condition, demands)).or_default().push(index);
        }
    }
    for index in alike.into_values().filter(|indexes| indexes.len() > 1).flatten() {
        forms[index].role = Role::ParsedAlias;
    }
}

/// `form`, and a copy of it if some operand has another spelling.
fn with_other_spelling<'a>(
    reader: &Reader<'_, 'a>,
    form: Form<'a>,
    references: &[Reference<'a>],
) -> Result<Vec<Form<'a>>, Error> {
    let mut forms = Vec::new();
    if form.is_parsed
        && form.syntax.steps.iter().any(|step| reader.kinds[step.kind].templates[1].is_some())
    {
        let syntax = Syntax::read(
            reader,
            form.def.require_field("AsmString")?,
            references,
            Spelling::OnlyParsed,
        )?;
        forms.push(Form { role: Role::ParsedAlias, syntax, ..form.clone() });
    }
    forms.push(form);
    Ok(forms)
}

fn own_form<'a>(
    reader: &Reader<'_, 'a>,
    opcode: usize,
    instruction: &Instruction<'a>,
) -> Result<Vec<Form<'a>>, Error> {
    let (def, field) = (instruction.def, instruction.def.require_field("AsmString")?);
    let references = Reference::all(reader.isa.instructions.signature(opcode), instruction);
    let mut syntax = Syntax::read(reader, field, &references, Spelling::Printed)?;
    let is_written = instruction.is_parsed || instruction.is_decoded;
    if syntax == Syntax::default() {
        if is_written {
            return Err(misuse(field, format!("`{}` has no `AsmString`", def.name())));
        }
        syntax.start = def.name().to_owned();
    }
    let (mut tests, mut is_parsed) =
        (Vec::new(), instruction.is_parsed && instruction.unwritten.is_empty());
    for (index, slot) in instruction.slots.iter().enumerate() {
        if !is_written || syntax.steps.iter().any(|step| step.slot == index) {
            continue;
        }
        match reader.kinds[slot.kind].only_value() {
            Some(value) => tests.push(Test::Is { slot: index, value }),
            None if reader.isa.schema.is_llvm() => is_parsed = false,
            None => {
                let message = format!(
                    "the operand `${}` of `{}` is not in its `AsmString`",
                    slot.name,
                    def.name()
                );
                return Err(def
                    .error(message)
                    .with_help("write it there. An `InstAlias` can then leave it out"));
            }
        }
    }
    let form = Form {
        def,
        opcode,
        role: Role::Own,
        is_parsed,
        condition: instruction.condition,
        syntax,
        tests,
    };
    with_other_spelling(reader, form, &references)
}

fn alias<'a>(
    reader: &mut Reader<'_, 'a>,
    instructions: &[Option<Instruction<'a>>],
    def: Record<'a>,
) -> Result<Vec<Form<'a>>, Error> {
    let field = def.require_field("AsmString")?;
    let binding = Binding::read(reader, instructions, def.require_field("ResultInst")?)?;
    let mut syntax = Syntax::read(reader, field, &binding.references, Spelling::Printed)?;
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
    // LLVM's aliases have a space where its instructions have a tab, and it prints both alike.
    if let Some(gap) = syntax.start.find([' ', '\t']).filter(|_| reader.isa.schema.is_llvm()) {
        syntax.start.replace_range(gap..=gap, "\t");
    }
    let role = match def.get::<i64>("EmitPriority")? {
        ..=0 => Role::ParsedAlias,
        priority => Role::PrintedAlias(Reverse(priority)),
    };
    let is_parsed = binding.instruction.unwritten.is_empty()
        && syntax.steps.iter().all(|step| reader.kinds[step.kind].unwritten.is_empty());
    let own = reader.conditions.of(def)?;
    let condition = reader.conditions.both(own, binding.instruction.condition);
    let form = Form {
        def,
        opcode: binding.opcode,
        role,
        is_parsed,
        condition,
        syntax,
        tests: binding.tests(reader),
    };
    with_other_spelling(reader, form, &binding.references)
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
            if reader.isa.schema.is_llvm() {
                continue;
            }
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
