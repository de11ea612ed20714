//! Writes a function whose registers are allocated, in the shortest encoding that holds each instruction.

use std::fmt;

use super::constants::Constant;
use super::hazards::{Delay, Hazards};
use super::program::{Instruction, Program, Source, Word};
use super::tables::{AsmVariant, Entry, Opcode, PairOption, Selection, Slot};
use crate::error::Fallible;
use crate::ir::{Function, Header, Linkage};
use crate::text::Lines;

const FUNCTION_ALIGNMENT: u64 = 4;
const SHADER_ALIGNMENT: u64 = 256;

pub(super) fn function(function: &Function, program: &Program) -> Fallible<Lines> {
    let Header { position, linkage, attributes, .. } = &function.header;
    let quoted = |name: &str| {
        symbol(name).ok_or_else(|| {
            position.error(format!("the assembler does not allow the name {name:?}"))
        })
    };
    let name = quoted(&function.header.name)?;
    let mut lines = Lines::default();
    // A comdat without a name has the function's.
    let group = attributes
        .value("comdat")
        .map(|own| if own.is_empty() { &function.header.name } else { own });
    let own_section = group.map(|_| format!(".text.{}", function.header.name));
    let section = attributes.value("section").map(str::to_owned).or(own_section);
    match (section.as_deref().map(quoted).transpose()?, group.map(quoted).transpose()?) {
        (Some(section), Some(group)) => {
            lines.indented(format_args!(".section {section},\"axG\",@progbits,{group},comdat"));
        }
        (Some(section), None) => {
            lines.indented(format_args!(".section {section},\"ax\",@progbits"))
        }
        (None, _) => {}
    }
    for visibility in ["hidden", "protected"].into_iter().filter(|word| attributes.has(word)) {
        lines.indented(format_args!(".{visibility} {name}"));
    }
    match linkage {
        Linkage::External => lines.indented(format_args!(".globl {name}")),
        Linkage::Weak => lines.indented(format_args!(".weak {name}")),
        Linkage::Internal | Linkage::Elsewhere => {}
    }
    let least = if program.is_shader { SHADER_ALIGNMENT } else { FUNCTION_ALIGNMENT };
    let alignment = attributes.number("align").unwrap_or(1).max(least);
    lines.indented(format_args!(".p2align {}", alignment.ilog2()));
    lines.indented(format_args!(".type {name},@function"));
    lines.flush_left(format_args!("{name}:"));
    body(program, &mut lines)
        .map_err(|_| position.error("an instruction of this function has no text"))?;
    lines.indented(format_args!(".size {name}, .-{name}"));
    if section.is_some() {
        lines.indented(".text");
    }
    Ok(lines)
}

fn symbol(name: &str) -> Option<String> {
    let is_plain =
        name.trim_start_matches('.').starts_with(|c: char| c.is_ascii_alphabetic() || c == '_')
            && name.bytes().all(|b| b.is_ascii_alphanumeric() || b"_.$".contains(&b));
    let can_be_quoted =
        !name.is_empty() && !name.contains(|c: char| c.is_control() || matches!(c, '"' | '\\'));
    if is_plain { Some(name.to_owned()) } else { can_be_quoted.then(|| format!("\"{name}\"")) }
}

fn body(program: &Program, lines: &mut Lines) -> fmt::Result {
    // Nothing is in flight when a shader starts.
    let entry = if program.is_shader { &[] } else { Entry::ALL }.iter().map(|&it| Opcode::from(it));
    for opcode in entry.filter(|opcode| opcode.is_available(&program.predicates)) {
        fixed(opcode, "", lines)?;
    }
    let mut hazards = Hazards::new(program);
    for instruction in &program.instructions {
        delay(hazards.before(instruction), lines)?;
        lines.indented(text(program, instruction)?);
    }
    delay(hazards.before_return(), lines)?;
    let last = match program.is_shader {
        true if program.returned.is_empty() => Opcode::SEndpgm,
        true => Opcode::ShaderEpilog,
        false => Opcode::SReturn,
    };
    fixed(last, "", lines)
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
    let opcode = Opcode::from(gcn);
    let mut line = String::new();
    opcode.write_asm(&mut line, variant, |line, operand| {
        let text = match operand.index.checked_sub(opcode.def_count()) {
            _ if operand.modifier == Some("pairs") => Some(pair_options(instruction)),
            index if operand.modifier == Some("selection") => {
                let is_high_half = index.map_or(instruction.writes_high_half, |it| {
                    instruction.sources[it].is_high_half
                });
                Some(
                    if is_high_half { Selection::HighHalf } else { Selection::Whole }
                        .text()
                        .to_owned(),
                )
            }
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

/// What follows the operands of an instruction on pairs: a bit for each source, where any is unusual.
fn pair_options(instruction: &Instruction) -> String {
    let mut text = String::new();
    for &option in PairOption::ALL {
        let is_unusual = |(source, slot): (&Source, &Slot)| {
            slot.type_().is_vector()
                && match option {
                    PairOption::ReadsHighHalf => source.repeats_low_half,
                    PairOption::NegatesLow | PairOption::NegatesHigh => source.sign.negated,
                }
        };
        let bits: Vec<_> =
            instruction.sources.iter().zip(instruction.gcn.sources()).map(is_unusual).collect();
        if bits.contains(&true) {
            let digits: Vec<_> =
                bits.into_iter().map(|it| if it == option.usual() { "0" } else { "1" }).collect();
            text += &format!(" {}:[{}]", option.text(), digits.join(","));
        }
    }
    text
}
