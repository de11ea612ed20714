//! Each instruction's operands as slots, with its encodings.

use rustc_hash::FxHashSet;
use tdgen_dsl::collecting::Collect;
use tdgen_dsl::{Bit, Bits, Dag, Error, Record};

use super::conditions::ConditionId;
use super::encodings::{Encoding, Field, check_room};
use super::kinds::{KindId, Subject};
use super::meanings::{Fate, Hook, HookName, Job, Layers, named_in};
use super::mistakes::Mistakes;
use super::reader::Reader;
use super::slots::{MachineOperand, Slots};
use crate::isa::{Layout, is_set, numbers_bits_from_the_top, optional};

/// An instruction keeps a bit for each that is a label.
const MOST_SLOTS: usize = 64;

pub struct Instruction<'a> {
    pub def: Record<'a>,
    /// One for each machine operand. A tied input shares its output's.
    pub slots: Vec<Slot<'a>>,
    /// For each machine operand.
    pub slot_at: Vec<usize>,
    /// Likewise. One that shares a slot can be written in its own way.
    pub kind_at: Vec<KindId>,
    /// One, or one for each hardware mode. A pseudo-instruction has none.
    pub encodings: Vec<Encoding<'a>>,
    /// In bytes, or 0 if that is not known.
    pub size: usize,
    pub condition: ConditionId,
    pub is_decoded: bool,
    pub is_parsed: bool,
    pub hooks: InstructionHooks<'a>,
    /// What keeps it from being parsed, or from being used at all.
    pub unwritten: Vec<HookName>,
    /// Why one of LLVM's could not be read, beyond its hooks.
    pub flaw: Option<Error>,
}

#[derive(Default)]
pub struct InstructionHooks<'a> {
    pub invalid_when: Option<Hook<'a>>,
    pub unpredictable_when: Option<Hook<'a>>,
    pub unparsed_when: Option<Hook<'a>>,
    pub alias: Option<Hook<'a>>,
    pub finish_encoding: Option<Hook<'a>>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Slot<'a> {
    pub name: &'a str,
    pub kind: KindId,
    /// The bits of its field that are stored.
    pub stored: u64,
}

impl Instruction<'_> {
    /// If not, only the fixed bits of its encodings are known.
    pub fn is_supported(&self) -> bool {
        self.flaw.is_none() && self.unwritten.iter().all(|hook| hook.job == Job::Parse)
    }
}

/// By opcode.
pub(super) type Instructions<'a> = Vec<Option<Instruction<'a>>>;

pub(super) fn read_all<'a>(reader: &mut Reader<'_, 'a>) -> Result<Instructions<'a>, Error> {
    let (mut all, mut mistakes) = (Vec::new(), Mistakes::default());
    let is_reversed = numbers_bits_from_the_top(reader.isa.records)?;
    let mut pass = Pass { reader, is_reversed, sound_fields: Some(FxHashSet::default()) };
    for opcode in 0..pass.reader.isa.instructions.all.len() {
        all.push(mistakes.keep(pass.read(opcode))?.flatten());
    }
    mistakes.finish().map(|()| all)
}

/// For a description that does not declare its operands. What cannot be read is left out.
pub(super) fn read_leniently<'a>(reader: &mut Reader<'_, 'a>) -> Instructions<'a> {
    let opcodes = 0..reader.isa.instructions.all.len();
    let mut pass = Pass { reader, is_reversed: false, sound_fields: None };
    opcodes.map(|opcode| pass.read(opcode).ok().flatten()).collect_vec()
}

struct Pass<'r, 's, 'a> {
    reader: &'r mut Reader<'s, 'a>,
    is_reversed: bool,
    /// Those that are known to have room for an operand of that kind. Without them, none is checked.
    sound_fields: Option<FxHashSet<(KindId, Field)>>,
}

impl<'a> Pass<'_, '_, 'a> {
    fn read(&mut self, opcode: usize) -> Result<Option<Instruction<'a>>, Error> {
        let isa = self.reader.isa;
        let (def, is_llvm) = (isa.instructions.all[opcode].def, isa.schema.is_llvm());
        let (is_pseudo, is_for_selector) =
            (is_set(def, "isPseudo")?, is_set(def, "isCodeGenOnly")?);
        let is_for_parser = is_set(def, "isAsmParserOnly")?;
        // What LLVM's C++ makes of these is not in the records.
        if is_llvm && (is_pseudo || is_for_selector) {
            return Ok(None);
        }
        let condition = self.reader.conditions.of(def)?;
        let mut layouts = match self.layouts(def, condition) {
            _ if is_pseudo => Vec::new(),
            // No bytes are such an instruction, whatever the hooks.
            Err(_) if is_llvm => return Ok(None),
            layouts => layouts?,
        };
        let size = match layouts.first() {
            Some((layout, _)) => layout.size(),
            None if is_llvm => return Ok(None),
            None if is_pseudo || is_for_selector || is_for_parser => {
                optional::<u8>(def, "Size")?.unwrap_or(0).into()
            }
            None => {
                let error = def.error(format!("`{}` has no encoding", def.name()));
                return Err(error.with_help("give it a field `Inst`, or set `isPseudo`"));
            }
        };
        let is_encoded = !layouts.is_empty() && !is_for_selector;
        let mut instruction = Instruction {
            def,
            slots: Vec::new(),
            slot_at: Vec::new(),
            kind_at: Vec::new(),
            encodings: Vec::new(),
            size,
            condition,
            is_decoded: is_encoded && !is_for_parser,
            is_parsed: is_for_parser || is_encoded && !is_set(def, "isDisassemblerOnly")?,
            hooks: InstructionHooks::default(),
            unwritten: Vec::new(),
            flaw: layouts.iter_mut().find_map(|(layout, _)| layout.flaw.take()),
        };
        let layers = self.add_hooks(&mut instruction)?;
        let same: Vec<&str> = layers.get("SameOperands")?.unwrap_or_default();
        let slots = Slots::assign(
            self.reader,
            isa.instructions.signature(opcode),
            layouts.first().map(|it| &it.0),
            &same,
        )?;
        self.add_encodings(&mut instruction, &layouts, &slots, layers.is_set("SetsFreeBits")?)?;
        if let Some(stranger) =
            self.add_slots(&mut instruction, &slots, layers.get("FixedOperands")?)?
        {
            if layouts.is_empty() && !is_for_parser {
                return Ok(None);
            }
            instruction.flaw.get_or_insert_with(|| undeclared(def, &slots.operands[stranger]));
        }
        instruction.slot_at = slots.slot_at;
        if instruction.is_supported() {
            instruction.flaw = self.check(&instruction).err();
        }
        match instruction.flaw {
            Some(flaw) if !is_llvm => Err(flaw),
            _ => Ok(Some(instruction)),
        }
    }

    /// Each with the condition under which it is the instruction's.
    fn layouts(
        &mut self,
        def: Record<'a>,
        condition: ConditionId,
    ) -> Result<Vec<(Layout<'a>, ConditionId)>, Error> {
        let Some(by_mode) = optional::<Record>(def, "EncodingInfos")? else {
            return Ok(Layout::read_with(def, self.is_reversed)?
                .map(|layout| (layout, condition))
                .into_iter()
                .collect_vec());
        };
        let (modes, objects): (Vec<Record>, Vec<Record>) =
            (by_mode.get("Modes")?, by_mode.get("Objects")?);
        if modes.len() != objects.len() {
            return Err(by_mode.error("there must be one encoding for each mode"));
        }
        let conditions = &mut self.reader.conditions;
        let mut layouts = Vec::new();
        for (object, mode) in
            objects.into_iter().zip(conditions.of_modes(&modes, &self.reader.isa.predicates)?)
        {
            let layout = Layout::read_with(object, self.is_reversed)?;
            let layout =
                layout.ok_or_else(|| object.error(format!("`{}` has no `Inst`", object.name())))?;
            layouts.push((layout, conditions.both(condition, mode)));
        }
        Ok(layouts)
    }

    /// Returns all that is said of it.
    fn add_hooks(&self, instruction: &mut Instruction<'a>) -> Result<Layers<'a>, Error> {
        let (def, meanings) = (instruction.def, &self.reader.meanings);
        let (mut layers, mut named) = (Layers::only(def), Vec::new());
        if self.reader.isa.schema.is_llvm() {
            let fields = [
                (Job::DecodeInstruction, "DecoderMethod"),
                (Job::FinishEncoding, "PostEncoderMethod"),
                (Job::Parse, "AsmMatchConverter"),
            ];
            named = named_in(def, &fields)?;
            layers = meanings
                .instructions
                .layers(named.iter().map(|hook| &*hook.name).chain([def.name()]));
        }
        let hooks = &mut instruction.hooks;
        hooks.invalid_when = layers.code("InvalidWhen")?;
        hooks.unpredictable_when = layers.code("UnpredictableWhen")?;
        hooks.unparsed_when = layers.code("UnparsedWhen")?;
        hooks.alias = layers.code("AliasCode")?;
        for hook in named.iter().filter(|hook| self.reader.has_parser || hook.job != Job::Parse) {
            match (meanings.fate(&meanings.instructions, def, hook), hook.job) {
                (Fate::Declared, _) => {}
                (Fate::Method(hook), Job::DecodeInstruction) => {
                    hooks.invalid_when = Some(Hook::Method(hook))
                }
                (Fate::Method(hook), Job::FinishEncoding) => {
                    hooks.finish_encoding = Some(Hook::Method(hook))
                }
                (Fate::Method(hook) | Fate::Unwritten(hook), _) => instruction.unwritten.push(hook),
            }
        }
        Ok(layers)
    }

    fn add_encodings(
        &self,
        instruction: &mut Instruction<'a>,
        layouts: &[(Layout<'a>, ConditionId)],
        slots: &Slots<'a>,
        sets_free_bits: bool,
    ) -> Result<(), Error> {
        for (layout, condition) in layouts {
            // After a flaw, only its fixed bits matter.
            let slot_of = &mut |name, bit| match instruction.flaw {
                Some(_) => Ok(None),
                None => Ok(slots
                    .place_of(name, bit, layout)
                    .map_err(|error| instruction.flaw = Some(error))
                    .ok()),
            };
            let mut encoding =
                Encoding::new(layout, &self.reader.format, slots.named_by.len(), slot_of)?;
            encoding.condition = *condition;
            encoding.free_ones = if sets_free_bits { encoding.free_ones } else { 0 };
            if encoding.namespace.is_empty() {
                encoding.namespace =
                    optional(instruction.def, "DecoderNamespace")?.unwrap_or_default();
            }
            instruction.encodings.push(encoding);
        }
        Ok(())
    }

    /// Returns the position of an operand that is no register and no number, if there is one.
    fn add_slots(
        &mut self,
        instruction: &mut Instruction<'a>,
        slots: &Slots<'a>,
        fixed: Option<Dag<'a>>,
    ) -> Result<Option<usize>, Error> {
        for (position, (operand, &slot)) in slots.operands.iter().zip(&slots.slot_at).enumerate() {
            let stored = instruction.encodings.first().map_or(0, |it| it.fields[slot].stored());
            let name = slots.operands[slots.named_by[slot]].name;
            let declared = fixed.and_then(|dag| dag.arg(dag.position(name)?)?.value().to::<i64>());
            let subject = Subject {
                def: operand.def,
                whole: operand.whole.map(|(_, def, part)| (def, part)),
                stored,
                implied: declared.map(|it| it as u64).or(constant_bits(instruction.def, name)),
                size: instruction.size,
            };
            let Some(kind) = self.reader.kind(subject)? else { return Ok(Some(position)) };
            instruction.unwritten.extend_from_slice(&self.reader.kinds[kind].unwritten);
            instruction.kind_at.push(kind);
        }
        for (slot, &position) in slots.named_by.iter().enumerate() {
            let field = instruction.encodings.first().filter(|_| self.reader.isa.schema.is_llvm());
            let stored = field.map_or(0, |it| it.fields[slot].stored());
            let (name, kind) = (slots.operands[position].name, instruction.kind_at[position]);
            instruction.slots.push(Slot { name, kind, stored });
        }
        instruction.unwritten.sort();
        instruction.unwritten.dedup();
        Ok(None)
    }

    fn check(&mut self, instruction: &Instruction<'a>) -> Result<(), Error> {
        let def = instruction.def;
        if instruction.slots.len() > MOST_SLOTS {
            return Err(def.error(format!("an instruction can have at most {MOST_SLOTS} operands")));
        } else if instruction.encodings.iter().any(|encoding| encoding.size != instruction.size) {
            return Err(def.error(format!("the encodings of `{}` differ in size", def.name())));
        }
        let is_register = |kind: KindId| self.reader.kinds[kind].is_register();
        let mut shared = instruction.kind_at.iter().zip(&instruction.slot_at);
        if shared
            .any(|(&kind, &slot)| is_register(kind) != is_register(instruction.slots[slot].kind))
        {
            return Err(def.error(format!("`{}` ties a register to a number", def.name())));
        }
        let Some(sound_fields) = &mut self.sound_fields else { return Ok(()) };
        for encoding in &instruction.encodings {
            for (slot, field) in instruction.slots.iter().zip(&encoding.fields) {
                if !sound_fields.contains(&(slot.kind, field.clone())) {
                    check_room(
                        def,
                        slot.name,
                        &self.reader.kinds[slot.kind],
                        field,
                        &self.reader.isa.registers,
                    )?;
                    sound_fields.insert((slot.kind, field.clone()));
                }
            }
        }
        Ok(())
    }
}

/// The bits of the field `name` that `def` sets, if it sets any. LLVM counts them as part of the operand.
fn constant_bits(def: Record<'_>, name: &str) -> Option<u64> {
    let bits = def.field(name)?.value().to::<Bits>()?.iter().take(64).enumerate();
    let constants = bits.filter(|(_, bit)| matches!(bit, Bit::Zero | Bit::One));
    constants.map(|(index, bit)| u64::from(bit == Bit::One) << index).reduce(|all, more| all | more)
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
