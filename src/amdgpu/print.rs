//! Writes a function whose registers are allocated, in the shortest encoding that holds each instruction.

use std::fmt;

use super::constants::Constant;
use super::hazards::{Delay, Hazards};
use super::program::{self, Instruction, Program, Source, Word, is_mask};
use super::tables::{AsmVariant, Entry, Opcode, Slot};
use crate::error::Fallible;
use crate::ir::{Function, Linkage};
use crate::text::Lines;

pub(super) fn function(function: &Function, program: &Program) -> Fallible<Lines> {
    let name = symbol(&function.name).ok_or_else(|| {
        function
            .position
            .error(format!("the assembler does not allow the name {:?}", function.name))
    })?;
    let mut lines = Lines::default();
    match function.linkage {
        Linkage::External => lines.indented(format_args!(".globl {name}")),
        Linkage::Weak => lines.indented(format_args!(".weak {name}")),
        Linkage::Internal => {}
    }
    lines.indented(".p2align 2");
    lines.indented(format_args!(".type {name},@function"));
    lines.flush_left(format_args!("{name}:"));
    body(program, &mut lines)
        .map_err(|_| function.position.error("an instruction of this function has no text"))?;
    lines.indented(format_args!(".size {name}, .-{name}"));
    Ok(lines)
}

fn symbol(name: &str) -> Option<String> {
    let is_plain = name.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_')
        && name.bytes().all(|b| b.is_ascii_alphanumeric() || b"_.$".contains(&b));
    let can_be_quoted =
        !name.is_empty() && !name.contains(|c: char| c.is_control() || matches!(c, '"' | '\\'));
    if is_plain { Some(name.to_owned()) } else { can_be_quoted.then(|| format!("\"{name}\"")) }
}

fn body(program: &Program, lines: &mut Lines) -> fmt::Result {
    let entry = Entry::ALL.iter().filter_map(|entry| Opcode::from_name(entry.name()));
    for opcode in entry.filter(|opcode| opcode.is_available(&program.predicates)) {
        fixed(opcode, "", lines)?;
    }
    let mut hazards = Hazards::new(program);
    for instruction in &program.instructions {
        delay(hazards.before(instruction), lines)?;
        lines.indented(text(program, instruction)?);
    }
    delay(hazards.before_return(), lines)?;
    fixed(Opcode::SReturn, "", lines)
}

fn fixed(opcode: Opcode, operand: &str, lines: &mut Lines) -> fmt::Result {
    let mut line = String::new();
    opcode.write_asm(&mut line, AsmVariant::DefaultAsmWriter, |line, _| {
        fmt::Write::write_str(line, operand)
    })?;
    lines.indented(line);
    Ok(())
}

fn delay(delay: Delay, lines: &mut Lines) -> fmt::Result {
    if let Some(more) = delay.idle_cycles.checked_sub(1) {
        fixed(Opcode::SNop, &more.to_string(), lines)?;
    }
    delay.waits.into_iter().try_for_each(|wait| fixed(wait, "", lines))
}

fn text(program: &Program, instruction: &Instruction) -> Result<String, fmt::Error> {
    let is_vcc = |mask: Word| program.register(&[mask]) == Some(program.vcc());
    let variant = if instruction.is_sdwa() {
        AsmVariant::SdwaSyntax
    } else if program.fits_short_form(instruction) && program.masks(instruction).all(is_vcc) {
        AsmVariant::DefaultAsmWriter
    } else {
        AsmVariant::LongSyntax
    };
    let is_overwritten = |&(_, word): &(_, Word)| {
        program.register(&[word]) == program.register(&instruction.results[0])
    };
    let gcn = program
        .accumulator(instruction)
        .filter(is_overwritten)
        .map_or(instruction.gcn, |(twin, _)| twin);
    let opcode = program::opcode(gcn).ok_or(fmt::Error)?;
    let mut line = String::new();
    opcode.write_asm(&mut line, variant, |line, operand| {
        let text = match operand.index.checked_sub(opcode.def_count()) {
            _ if operand.modifier == Some("options") => Some(options(instruction)),
            None => program
                .register(&instruction.results[operand.index])
                .map(|r| r.asm_name().to_owned()),
            Some(index) => {
                source(program, &instruction.sources[index], instruction.gcn.sources()[index])
            }
        };
        line.push_str(&text.ok_or(fmt::Error)?);
        Ok(())
    })?;
    Ok(line)
}

fn source(program: &Program, source: &Source, slot: Slot) -> Option<String> {
    match source.constant().map(|bits| Constant::of(bits, slot)) {
        Some(Constant::Inline(text)) => Some(text),
        Some(Constant::Literal(word)) => Some(format!("{word:#x}")),
        Some(Constant::TooWide) => None,
        None => {
            let name = program.register(&source.words().collect::<Vec<_>>())?.asm_name();
            Some(if slot.type_().is_vector() { name.to_owned() } else { source.sign.around(name) })
        }
    }
}

/// What follows the operands: the halves that SDWA picks, or the modifiers of pairs.
fn options(instruction: &Instruction) -> String {
    let sources = || instruction.sources.iter().zip(instruction.gcn.sources().iter().copied());
    let mut text = String::new();
    if instruction.is_sdwa() {
        let part = |is_high_half| if is_high_half { "WORD_1" } else { "DWORD" };
        if !instruction.gcn.results().iter().copied().any(is_mask) {
            text +=
                &format!(" dst_sel:{} dst_unused:UNUSED_PAD", part(instruction.writes_high_half));
        }
        for (index, (source, _)) in sources().filter(|(_, slot)| !is_mask(*slot)).enumerate() {
            text += &format!(" src{index}_sel:{}", part(source.is_high_half));
        }
    }
    let mut per_source = |name: &str, usual: bool, differs: fn(&Source) -> bool| {
        let bits: Vec<_> =
            sources().map(|(source, slot)| slot.type_().is_vector() && differs(source)).collect();
        if bits.contains(&true) {
            let digits: Vec<_> =
                bits.into_iter().map(|differs| if differs == usual { "0" } else { "1" }).collect();
            text += &format!(" {name}:[{}]", digits.join(","));
        }
    };
    per_source("op_sel_hi", true, |source| source.repeats_low_half);
    per_source("neg_lo", false, |source| source.sign.negated);
    per_source("neg_hi", false, |source| source.sign.negated);
    text
}
