//! What the rustdoc of an opcode shows: its assembly and its operands.

use tdgen_dsl::Record;
use tdgen_dsl::collecting::Collect;

use crate::isa::{AsmPiece, Instructions, Operand, Signature, asm_pieces_with};
use crate::rust::cell_text::fill;
use crate::tables::{Variant, code_span};

const WIDTH: usize = 108;

/// Makes a sentence of the last line of each doc, which is the name of the def.
pub(super) fn add(instructions: &Instructions<'_>, variants: &mut [Variant]) {
    let operands = instructions.signatures.iter().map(operand_words).collect_vec();
    for (variant, instruction) in variants.iter_mut().zip(&instructions.all) {
        let mut words =
            vec![variant.doc.split_off(variant.doc.rfind('\n').map_or(0, |end| end + 1))];
        let text = assembly(instruction.def).unwrap_or_default();
        let parts = fill(text.split_whitespace().map(str::to_owned), WIDTH - "``".len());
        if !parts.is_empty() {
            words.push("is".to_owned());
            words.extend(parts.iter().map(|part| code_span(part)));
        }
        words.extend_from_slice(&operands[instruction.signature]);
        variant.doc += &fill(words, WIDTH).join("\n");
    }
}

/// In the first variant, without escapes. A wrong `AsmString` is for the printer to refuse.
fn assembly(def: Record<'_>) -> Option<String> {
    let mut names = Vec::new();
    let mut position_of = |name: &str| {
        names.push(name.to_owned());
        Ok(names.len() - 1)
    };
    let mut text = String::new();
    for piece in asm_pieces_with(def.field("AsmString")?, 0, &mut position_of).ok()? {
        match piece {
            AsmPiece::Text(plain) => text += &plain,
            AsmPiece::Operand { position, .. } => text.extend(["$", &names[position]]),
            AsmPiece::Special(word) => text.extend(["${:", &word, "}"]),
        }
    }
    Some(text)
}

fn operand_words(signature: &Signature<'_>) -> Vec<String> {
    let (outputs, inputs) = signature.operands.split_at(signature.outputs().len());
    let mut words = Vec::new();
    for (label, operands) in [("outs", outputs), ("ins", inputs)] {
        if !operands.is_empty() {
            words.push(format!("{} {label}", if words.is_empty() { "with" } else { "and" }));
        }
        for (position, Operand { def, name, .. }) in operands.iter().enumerate() {
            // The number of an anonymous def changes with every def before it.
            let class = if def.is_anonymous() { String::new() } else { format!("{}:", def.name()) };
            let comma = if position + 1 < operands.len() { "," } else { "" };
            words.push(code_span(&format!("{class}${name}")) + comma);
        }
    }
    words
}
