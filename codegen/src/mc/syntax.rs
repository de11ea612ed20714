//! An `AsmString` as text and slots, with each compound operand written out.

use tdgen_dsl::{Dag, Error, Field, Record};

use super::instructions::{Instruction, Slot};
use super::kinds::KindId;
use crate::blame::{misuse, misuse_of};
use crate::isa::{AsmPiece, Operand, Signature, asm_pieces_with, optional};

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Syntax {
    /// The text before the first operand.
    pub start: String,
    pub steps: Vec<Step>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Step {
    pub slot: usize,
    /// An alias can write a slot as another kind than its own.
    pub kind: KindId,
    /// The text up to the next operand.
    pub after: String,
}

/// What a `$name` stands for.
pub(super) struct Reference<'a> {
    pub name: &'a str,
    pub def: Record<'a>,
    /// One for each part.
    pub slots: Vec<(usize, KindId)>,
}

impl<'a> Reference<'a> {
    pub fn to_slot(name: &'a str, def: Record<'a>, slot: usize, kind: KindId) -> Self {
        Reference { name, def, slots: vec![(slot, kind)] }
    }

    pub fn to_operand(operand: &Operand<'a>, instruction: &Instruction<'a>) -> Self {
        let slots = instruction.slot_at[operand.position..operand.end()].iter();
        let slots = slots.map(|&slot| (slot, instruction.slots[slot].kind)).collect();
        Reference { name: operand.name, def: operand.def, slots }
    }

    /// To each operand of `instruction`, and to each part that it names.
    pub fn all(signature: &Signature<'a>, instruction: &Instruction<'a>) -> Vec<Self> {
        let mut all = Vec::new();
        for operand in &signature.operands {
            all.push(Reference::to_operand(operand, instruction));
            for (part, position) in operand.parts.iter().zip(operand.position..) {
                let slot = instruction.slot_at[position];
                let Slot { kind, .. } = instruction.slots[slot];
                all.extend(part.alias.map(|name| Reference::to_slot(name, part.def, slot, kind)));
            }
        }
        all
    }
}

impl Syntax {
    pub(super) fn read<'a>(
        field: Field<'a>,
        variant: usize,
        references: &[Reference<'a>],
    ) -> Result<Syntax, Error> {
        let mut syntax = Syntax::default();
        syntax.add(field, variant, references)?;
        syntax.start = syntax.start.trim_start().to_owned();
        let end = syntax.last_text();
        end.truncate(end.trim_end().len());
        Ok(syntax)
    }

    fn last_text(&mut self) -> &mut String {
        match self.steps.last_mut() {
            Some(step) => &mut step.after,
            None => &mut self.start,
        }
    }

    fn add<'a>(
        &mut self,
        field: Field<'a>,
        variant: usize,
        references: &[Reference<'a>],
    ) -> Result<(), Error> {
        let index_of = &mut |name: &str| {
            references.iter().position(|it| it.name == name).ok_or_else(|| {
                let message = format!("`{}` has `${name}`, which is no operand", field.name());
                let error = misuse_of(field, Some(&format!("${name}")), message);
                match tdgen_dsl::closest_name(name, references.iter().map(|it| it.name)) {
                    Some(closest) => error.with_help(format!("did you mean `${closest}`?")),
                    None => error,
                }
            })
        };
        for piece in asm_pieces_with(field, variant, index_of)? {
            match piece {
                AsmPiece::Text(text) => self.last_text().push_str(&text),
                AsmPiece::Operand { position, modifier: None } => {
                    self.add_operand(&references[position], variant)?
                }
                AsmPiece::Operand { .. } | AsmPiece::Special(_) => {
                    return Err(misuse(
                        field,
                        "an assembler cannot tell what a `${name:modifier}` writes",
                    )
                    .with_help(
                        "give the operand a class of its own, with `Names` or `PrintCode`",
                    ));
                }
            }
        }
        Ok(())
    }

    fn add_operand(&mut self, reference: &Reference<'_>, variant: usize) -> Result<(), Error> {
        let def = reference.def;
        let template = def.field("AsmString").filter(|field| field.value().to() != Some(""));
        let parts = optional::<Dag>(def, "MIOperandInfo")?.filter(|parts| parts.args().len() > 0);
        match (template.zip(parts), &reference.slots[..]) {
            (Some((template, parts)), slots) if slots.len() == parts.args().len() => {
                let mut references = Vec::new();
                for (part, &(slot, kind)) in parts.args().zip(slots) {
                    if let (Some(name), Some(def)) = (part.name(), part.value().to()) {
                        references.push(Reference::to_slot(name, def, slot, kind));
                    }
                }
                self.add(template, variant, &references)
            }
            (_, &[(slot, kind)]) => {
                self.steps.push(Step { slot, kind, after: String::new() });
                Ok(())
            }
            _ => Err(def
                .error(format!(
                    "`{}` has several parts, and does not say how they are written",
                    def.name()
                ))
                .with_help("make it a `CompoundOperand`")),
        }
    }

    /// The word that it starts with, which may be empty or go on in an operand.
    pub fn mnemonic(&self) -> &str {
        &self.start[..self.start.find(|letter| !is_in_word(letter)).unwrap_or(self.start.len())]
    }

    /// Its texts as the parser tells them apart: in lower case, with spaces only between words.
    pub(super) fn skeleton(&self) -> String {
        /// Stands for an operand, which may start and end as a word does.
        const OPERAND: char = '\u{FFFC}';
        let texts = [&self.start].into_iter().chain(self.steps.iter().map(|step| &step.after));
        let whole =
            texts.map(String::as_str).collect::<Vec<_>>().join(OPERAND.encode_utf8(&mut [0; 4]));
        let mut skeleton = String::new();
        for word in whole.split_ascii_whitespace() {
            if skeleton.ends_with(is_in_word) && word.starts_with(is_in_word) {
                skeleton.push(' ');
            }
            skeleton += &word.to_ascii_lowercase();
        }
        skeleton
    }
}

/// As the generated parser has it.
fn is_in_word(letter: char) -> bool {
    letter.is_ascii_alphanumeric() || matches!(letter, '_' | '.') || !letter.is_ascii()
}
