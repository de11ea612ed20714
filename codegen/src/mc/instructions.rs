//! Each instruction's operands as slots, with its encoding.

use rustc_hash::FxHashSet;
use tdgen_dsl::{Error, Record};

use super::conditions::ConditionId;
use super::encodings::{Encoding, Field, check_room};
use super::kinds::KindId;
use super::mistakes::Mistakes;
use super::reader::Reader;
use crate::blame::misuse_of;
use crate::isa::{Code, Layout, Signature, Source, is_set, optional};

/// An instruction keeps a bit for each that is a label.
const MOST_SLOTS: usize = 64;

pub(crate) struct Instruction<'a> {
    pub def: Record<'a>,
    /// One for each machine operand. A tied input shares its output's.
    pub slots: Vec<Slot<'a>>,
    /// For each machine operand.
    pub slot_at: Vec<usize>,
    pub encoding: Option<Encoding<'a>>,
    /// In bytes, or 0 if that is not known.
    pub size: usize,
    pub condition: ConditionId,
    pub is_decoded: bool,
    pub is_parsed: bool,
    pub invalid_when: Option<Code<'a>>,
    pub unpredictable_when: Option<Code<'a>>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Slot<'a> {
    pub name: &'a str,
    pub kind: KindId,
}

/// An operand, or one part of a compound operand.
pub(super) struct MachineOperand<'a> {
    pub def: Record<'a>,
    pub name: &'a str,
    /// For a part, the name of its operand.
    whole: Option<&'a str>,
}

impl MachineOperand<'_> {
    fn is_called(&self, name: &str) -> bool {
        match (name.split_once('.'), self.whole) {
            (Some((whole, part)), Some(own_whole)) => (whole, part) == (own_whole, self.name),
            _ => name == self.name,
        }
    }
}

pub(super) fn machine_operands<'a>(signature: &Signature<'a>) -> Vec<MachineOperand<'a>> {
    let mut all = Vec::new();
    for operand in &signature.operands {
        if operand.parts.is_empty() {
            all.push(MachineOperand { def: operand.def, name: operand.name, whole: None });
        }
        for part in &operand.parts {
            let name = part.alias.or(part.name).unwrap_or(operand.name);
            all.push(MachineOperand { def: part.def, name, whole: Some(operand.name) });
        }
    }
    all
}

pub(super) fn read_all<'a>(
    reader: &mut Reader<'_, 'a>,
) -> Result<Vec<Option<Instruction<'a>>>, Error> {
    let (mut all, mut mistakes) = (Vec::new(), Mistakes::default());
    let mut sound_fields = FxHashSet::default();
    for opcode in 0..reader.isa.instructions.all.len() {
        all.push(mistakes.keep(read(reader, opcode, Some(&mut sound_fields)))?.flatten());
    }
    mistakes.finish().map(|()| all)
}

/// For a description that does not declare its operands. What cannot be read is left out.
pub(super) fn read_leniently<'a>(reader: &mut Reader<'_, 'a>) -> Vec<Option<Instruction<'a>>> {
    let opcodes = 0..reader.isa.instructions.all.len();
    opcodes.map(|opcode| read(reader, opcode, None).ok().flatten()).collect()
}

/// `sound_fields` are those that are known to have room for an operand of that kind. Without them,
/// none is checked.
fn read<'a>(
    reader: &mut Reader<'_, 'a>,
    opcode: usize,
    mut sound_fields: Option<&mut FxHashSet<(KindId, Field)>>,
) -> Result<Option<Instruction<'a>>, Error> {
    let isa = reader.isa;
    let (def, signature) = (isa.instructions.all[opcode].def, isa.instructions.signature(opcode));
    let (is_pseudo, is_for_selector) = (is_set(def, "isPseudo")?, is_set(def, "isCodeGenOnly")?);
    let is_for_parser = is_set(def, "isAsmParserOnly")?;
    let layout = if is_pseudo { None } else { Layout::read(def)? };
    if layout.is_none() && !(is_pseudo || is_for_selector || is_for_parser) {
        let error = def.error(format!("`{}` has no encoding", def.name()));
        return Err(error.with_help("give it a field `Inst`, or set `isPseudo`"));
    }
    let size = match &layout {
        Some(layout) => layout.size(),
        None => optional::<u8>(def, "Size")?.unwrap_or(0).into(),
    };

    let operands = machine_operands(signature);
    let (slot_at, named_by) = assign_slots(&operands, signature, layout.as_ref());
    let mut slots = Vec::new();
    for operand in named_by.iter().map(|&position| &operands[position]) {
        match reader.kinds.of(operand.def, size, isa, &mut reader.conditions)? {
            Some(kind) => slots.push(Slot { name: operand.name, kind }),
            None if layout.is_none() && !is_for_parser => return Ok(None),
            None => return Err(undeclared(def, operand)),
        }
    }
    if slots.len() > MOST_SLOTS {
        return Err(def.error(format!("an instruction can have at most {MOST_SLOTS} operands")));
    }

    let mut encoding = None;
    if let Some(layout) = &layout {
        let slot_of = &mut |name| Ok(slot_at[owner_of_field(name, &operands, layout)?]);
        let read = Encoding::new(layout, &reader.format, slots.len(), slot_of)?;
        for (slot, field) in slots.iter().zip(&read.fields) {
            if let Some(sound_fields) = &mut sound_fields
                && !sound_fields.contains(&(slot.kind, field.clone()))
            {
                check_room(def, slot.name, &reader.kinds[slot.kind], field, &isa.registers)?;
                sound_fields.insert((slot.kind, field.clone()));
            }
        }
        encoding = Some(read);
    }
    let code = |field| Code::read(def, field).map(|code| code.is_written().then_some(code));
    Ok(Some(Instruction {
        def,
        slots,
        slot_at,
        size,
        condition: reader.conditions.of(def)?,
        is_decoded: encoding.is_some() && !is_for_selector && !is_for_parser,
        is_parsed: is_for_parser
            || encoding.is_some() && !is_for_selector && !is_set(def, "isDisassemblerOnly")?,
        encoding,
        invalid_when: code("InvalidWhen")?,
        unpredictable_when: code("UnpredictableWhen")?,
    }))
}

/// The slot of each machine operand, and the machine operand that each slot is named after.
fn assign_slots(
    operands: &[MachineOperand<'_>],
    signature: &Signature<'_>,
    layout: Option<&Layout<'_>>,
) -> (Vec<usize>, Vec<usize>) {
    let is_encoded = |operand: &MachineOperand<'_>| {
        let is_its =
            |bit: &Source| matches!(bit, Source::Field { name, .. } if operand.is_called(name));
        layout.is_some_and(|layout| layout.bits.iter().any(is_its))
    };
    let (mut slot_at, mut named_by) = (Vec::<usize>::new(), Vec::new());
    for position in 0..operands.len() {
        let Some(&(_, output)) = signature.ties.iter().find(|(input, _)| *input == position) else {
            slot_at.push(named_by.len());
            named_by.push(position);
            continue;
        };
        slot_at.push(slot_at[output]);
        if is_encoded(&operands[position]) && !is_encoded(&operands[output]) {
            named_by[slot_at[output]] = position;
        }
    }
    (slot_at, named_by)
}

/// The position of the machine operand that the field `name` holds.
fn owner_of_field(
    name: &str,
    operands: &[MachineOperand<'_>],
    layout: &Layout<'_>,
) -> Result<usize, Error> {
    let mut owners = (0..operands.len()).filter(|&position| operands[position].is_called(name));
    let (first, second) = (owners.next(), owners.next());
    if let (Some(only), None) = (first, second) {
        return Ok(only);
    }
    let def = layout.field.record();
    let is_compound =
        second.is_some() || operands.iter().any(|operand| operand.whole == Some(name));
    if is_compound {
        let message =
            format!("the field `{name}` of `{}` stands for several machine operands", def.name());
        return Err(def.error(message).with_help(
            "give each part a field of its own, and name them as in `(address $base, $offset):$at`",
        ));
    }
    let message =
        format!("the field `{name}` in the `Inst` of `{}` belongs to no operand", def.name());
    let error = match def.field(name) {
        Some(field) => {
            def.error(message).with_note_at(format!("`{name}` is declared here"), field.location())
        }
        None => misuse_of(layout.field, Some(name), message),
    };
    Err(match tdgen_dsl::closest_name(name, operands.iter().map(|operand| operand.name)) {
        Some(closest) => error.with_help(format!("did you mean `{closest}`?")),
        None => error.with_help(format!("add an operand `${name}`, or set the field with `let`")),
    })
}

fn undeclared(instruction: Record<'_>, operand: &MachineOperand<'_>) -> Error {
    let (name, class) = (operand.name, operand.def.name());
    instruction
        .error(format!(
            "the operand `${name}` of `{}` is no register and no number",
            instruction.name()
        ))
        .with_note_at(format!("it is a `{class}`"), operand.def.location())
        .with_help("declare what it is, as with `UImm<8>` or `PCRelative<12>`")
}
