//! Gives each machine operand of an instruction a slot, and finds the slot of each field in its `Inst`.

use std::ops::RangeInclusive;

use tdgen_dsl::collecting::Collect;
use tdgen_dsl::{Error, Record};

use super::reader::Reader;
use crate::blame::{misuse, misuse_of};
use crate::isa::{Layout, Operand, Signature, Source};

/// An operand, or one part of a compound operand.
pub(super) struct MachineOperand<'a> {
    pub def: Record<'a>,
    pub name: &'a str,
    /// For a part: the name and the def of its operand, and which part it is.
    pub whole: Option<(&'a str, Record<'a>, usize)>,
    /// For a part that is some bits of its operand's field.
    bits: Option<RangeInclusive<usize>>,
    /// The position of an earlier one whose slot it shares.
    same_as: Option<usize>,
}

impl MachineOperand<'_> {
    fn is_called(&self, name: &str) -> bool {
        match (name.split_once('.'), self.whole) {
            (Some((whole, part)), Some((own_whole, ..))) => (whole, part) == (own_whole, self.name),
            _ => name == self.name,
        }
    }
}

pub(super) fn machine_operands<'a>(signature: &Signature<'a>) -> Vec<MachineOperand<'a>> {
    let mut all = Vec::new();
    for operand in &signature.operands {
        if operand.parts.is_empty() {
            all.push(MachineOperand {
                def: operand.def,
                name: operand.name,
                whole: None,
                bits: None,
                same_as: None,
            });
        }
        for (index, part) in operand.parts.iter().enumerate() {
            let (name, whole) = (
                part.alias.or(part.name).unwrap_or(operand.name),
                Some((operand.name, operand.def, index)),
            );
            all.push(MachineOperand { def: part.def, name, whole, bits: None, same_as: None });
        }
    }
    for &(input, output) in &signature.ties {
        all[input].same_as = Some(output);
    }
    all
}

pub(super) struct Slots<'a> {
    pub operands: Vec<MachineOperand<'a>>,
    /// For each machine operand.
    pub slot_at: Vec<usize>,
    /// For each slot, the position of the machine operand that it is named after.
    pub named_by: Vec<usize>,
}

impl<'a> Slots<'a> {
    /// `same` names operands that are always equal.
    pub fn assign(
        reader: &Reader<'_, 'a>,
        signature: &Signature<'a>,
        layout: Option<&Layout<'a>>,
        same: &[&str],
    ) -> Result<Self, Error> {
        let has_field = |is_meant: &dyn Fn(&str) -> bool| {
            let is_its = |bit: &Source| matches!(bit, Source::Field { name, .. } if is_meant(name));
            layout.is_some_and(|layout| layout.bits.iter().any(is_its))
        };
        let mut operands = machine_operands(signature);
        if reader.isa.schema.is_llvm() {
            for operand in signature.operands.iter().filter(|operand| !operand.parts.is_empty()) {
                let parts = &mut operands[operand.position..operand.end()];
                if parts.len() == 1 || has_field(&|name| name == operand.name) {
                    share_field(reader, operand, parts)?;
                }
            }
        }
        let same =
            (0..operands.len()).filter(|&at| same.contains(&operands[at].name)).collect_vec();
        same.iter().skip(1).for_each(|&later| operands[later].same_as = Some(same[0]));

        let is_encoded = |operand: &MachineOperand<'_>| has_field(&|name| operand.is_called(name));
        let (mut slot_at, mut named_by) = (Vec::<usize>::new(), Vec::new());
        for (position, operand) in operands.iter().enumerate() {
            let Some(earlier) = operand.same_as else {
                slot_at.push(named_by.len());
                named_by.push(position);
                continue;
            };
            slot_at.push(slot_at[earlier]);
            if is_encoded(operand) && !is_encoded(&operands[earlier]) {
                named_by[slot_at[earlier]] = position;
            }
        }
        Ok(Slots { operands, slot_at, named_by })
    }

    /// The slot that holds `bit` of the field `name`, and which of its bits that is.
    pub fn place_of(
        &self,
        name: &str,
        bit: usize,
        layout: &Layout<'_>,
    ) -> Result<(usize, usize), Error> {
        let mut found = None;
        for (operand, &slot) in self.operands.iter().zip(&self.slot_at) {
            let is_of_whole = operand.whole.is_some_and(|(whole, ..)| whole == name);
            let place = match &operand.bits {
                Some(bits) if is_of_whole && bits.contains(&bit) => (slot, bit - bits.start()),
                None if operand.is_called(name) => (slot, bit),
                _ => continue,
            };
            if found.replace(place).is_some_and(|other| other != place) {
                return Err(self.stray_field(name, layout, true));
            }
        }
        found.ok_or_else(|| self.stray_field(name, layout, false))
    }

    fn stray_field(&self, name: &str, layout: &Layout<'_>, has_owners: bool) -> Error {
        let def = layout.field.record();
        if has_owners
            || self
                .operands
                .iter()
                .any(|operand| operand.whole.is_some_and(|whole| whole.0 == name))
        {
            let message = format!(
                "the field `{name}` of `{}` stands for several machine operands",
                def.name()
            );
            return def.error(message).with_help(
                "give each part a field of its own, and name them as in `(address $base, $offset):$at`",
            );
        }
        let message =
            format!("the field `{name}` in the `Inst` of `{}` belongs to no operand", def.name());
        let error = match def.field(name) {
            Some(field) => def
                .error(message)
                .with_note_at(format!("`{name}` is declared here"), field.location()),
            None => misuse_of(layout.field, Some(name), message),
        };
        match tdgen_dsl::closest_name(name, self.operands.iter().map(|operand| operand.name)) {
            Some(closest) => error.with_help(format!("did you mean `{closest}`?")),
            None => {
                error.with_help(format!("add an operand `${name}`, or set the field with `let`"))
            }
        }
    }
}

/// The `parts` of one of LLVM's operands are in one field. Unless it is said where, they are one value.
fn share_field<'a>(
    reader: &Reader<'_, 'a>,
    operand: &Operand<'a>,
    parts: &mut [MachineOperand<'a>],
) -> Result<(), Error> {
    let layers = reader.layers(operand.def, None)?;
    let Some(field) = layers.field("PartBits") else {
        for (index, part) in parts.iter_mut().enumerate() {
            (part.def, part.whole) = (operand.def, None);
            if index == 0 && operand.parts[0].alias.is_none() || operand.parts.len() > 1 {
                part.name = operand.name;
            }
            if index > 0 {
                part.same_as = Some(operand.position);
            }
        }
        return Ok(());
    };
    let wrong = || {
        misuse(
            field,
            format!(
                "`{}` needs a `[low, high]` for each of its {} parts",
                operand.def.name(),
                operand.width()
            ),
        )
    };
    let ranges: Vec<Vec<usize>> = field.get()?;
    if ranges.len() != parts.len() {
        return Err(wrong());
    }
    let names: Vec<&str> = layers.get("PartNames")?.unwrap_or_default();
    for (index, (part, range)) in parts.iter_mut().zip(ranges).enumerate() {
        let [low, high] = range[..] else { return Err(wrong()) };
        part.bits = Some(low..=high);
        part.name = names.get(index).copied().unwrap_or(part.name);
    }
    Ok(())
}
