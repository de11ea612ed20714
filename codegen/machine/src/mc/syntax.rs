//! An `AsmString` as text and slots, with each compound operand written out.

use tdgen_dsl::collecting::Collect;
use tdgen_dsl::{Dag, Error, Field, Record};

use super::instructions::Instruction;
use super::kinds::KindId;
use super::reader::Reader;
use crate::blame::{misuse, misuse_of};
use crate::isa::{AsmPiece, Operand, Signature, asm_pieces_with};

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Syntax {
    /// The text before the first operand.
    pub start: String,
    pub steps: Vec<Step>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Step {
    pub slot: usize,
    /// An alias can write a slot as another kind than its own.
    pub kind: KindId,
    /// The text up to the next operand.
    pub after: String,
}

/// What a `$name` stands for.
pub(super) struct Reference<'a> {
    pub name: &'a str,
    /// The def of an operand with several parts.
    pub compound: Option<Record<'a>>,
    /// One for each part.
    pub slots: Vec<(usize, KindId)>,
}

impl<'a> Reference<'a> {
    pub fn to_slot(name: &'a str, slot: usize, kind: KindId) -> Self {
        Reference { name, compound: None, slots: vec![(slot, kind)] }
    }

    pub fn to_operand(operand: &Operand<'a>, instruction: &Instruction<'a>) -> Self {
        let slots = instruction.slot_at[operand.position..operand.end()].iter();
        let slots = slots
            .copied()
            .zip(instruction.kind_at[operand.position..].iter().copied())
            .collect_vec();
        let is_one_value = slots.iter().all(|&(slot, _)| slot == slots[0].0)
            && !operand.def.is_subclass_of("CompoundOperand");
        Reference { name: operand.name, compound: (!is_one_value).then_some(operand.def), slots }
    }

    /// To each operand of `instruction`, and to each part that it names.
    pub fn all(signature: &Signature<'a>, instruction: &Instruction<'a>) -> Vec<Self> {
        let mut all = Vec::new();
        for operand in &signature.operands {
            all.push(Reference::to_operand(operand, instruction));
            for (part, position) in operand.parts.iter().zip(operand.position..) {
                let slot = instruction.slot_at[position];
                all.extend(
                    part.alias
                        .map(|name| Reference::to_slot(name, slot, instruction.kind_at[position])),
                );
            }
        }
        all
    }
}

/// Which of an operand's templates is meant.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Spelling {
    Printed,
    OnlyParsed,
}

const PART_NUMBERS: [&str; 8] = ["0", "1", "2", "3", "4", "5", "6", "7"];

struct Writer<'r, 's, 'a> {
    reader: &'r Reader<'s, 'a>,
    spelling: Spelling,
    syntax: Syntax,
}

impl<'a> Writer<'_, '_, 'a> {
    /// Within an operand's own template, `is_bare` is set, so that `$value` is not written out again.
    fn add(
        &mut self,
        field: Field<'a>,
        references: &[Reference<'a>],
        is_bare: bool,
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
        for piece in asm_pieces_with(field, self.reader.format.variant, index_of)? {
            match piece {
                AsmPiece::Text(text) => self.syntax.last_text().push_str(&text),
                AsmPiece::Operand { position, modifier: None } => {
                    match references[position].compound {
                        Some(def) => self.add_compound(def, &references[position].slots)?,
                        None => self.add_slot(references[position].slots[0], is_bare)?,
                    }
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

    fn add_slot(&mut self, (slot, id): (usize, KindId), is_bare: bool) -> Result<(), Error> {
        let kind = &self.reader.kinds[id];
        let [printed, parsed] = kind.templates;
        let template =
            if self.spelling == Spelling::OnlyParsed { parsed.or(printed) } else { printed };
        if let Some(template) = template.filter(|_| !is_bare) {
            return self.add(template, &[Reference::to_slot("value", slot, id)], true);
        }
        if kind.is_decimal() {
            self.syntax.last_text().push_str(kind.prefix);
        }
        self.syntax.steps.push(Step { slot, kind: id, after: String::new() });
        Ok(())
    }

    fn add_compound(&mut self, def: Record<'a>, slots: &[(usize, KindId)]) -> Result<(), Error> {
        let Some(template) = self.reader.layers(def, None)?.text("AsmString") else {
            // In LLVM's, the first part has the method that prints the whole.
            if self.reader.isa.schema.is_llvm() {
                return self.add_slot(slots[0], false);
            }
            return Err(def
                .error(format!(
                    "`{}` has several parts, and does not say how they are written",
                    def.name()
                ))
                .with_help("make it a `CompoundOperand`"));
        };
        let mut references = Vec::new();
        for (index, (part, &(slot, kind))) in
            def.get::<Dag>("MIOperandInfo")?.args().zip(slots).enumerate()
        {
            let names = part.name().into_iter().chain(PART_NUMBERS.get(index).copied());
            references.extend(names.map(|name| Reference::to_slot(name, slot, kind)));
        }
        self.add(template, &references, false)
    }
}

impl Syntax {
    pub(super) fn read<'a>(
        reader: &Reader<'_, 'a>,
        field: Field<'a>,
        references: &[Reference<'a>],
        spelling: Spelling,
    ) -> Result<Syntax, Error> {
        let mut writer = Writer { reader, spelling, syntax: Syntax::default() };
        writer.add(field, references, false)?;
        let mut syntax = writer.syntax;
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

    /// The word that it starts with, which may be empty or go on in an operand.
    pub fn mnemonic(&self) -> &str {
        &self.start[..self.start.find(|letter| !is_in_word(letter)).unwrap_or(self.start.len())]
    }

    /// Its texts as the parser tells them apart: in lower case, with spaces only between words.
    pub(super) fn skeleton(&self) -> String {
        /// Stands for an operand, which may start and end as a word does.
        const OPERAND: char = '\u{FFFC}';
        let texts = [&self.start].into_iter().chain(self.steps.iter().map(|step| &step.after));
        let whole = texts.map(String::as_str).collect_vec().join(OPERAND.encode_utf8(&mut [0; 4]));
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
