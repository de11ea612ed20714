//! Answers questions about encodings: `--decode`, and the picture of `--explain`. It needs only the
//! `Inst` fields, so it works on a description with mistakes, and on LLVM's.

use std::cmp::Reverse;
use std::fmt::Write;

use tdgen_dsl::collecting::Collect;
use tdgen_dsl::{Error, ErrorKind, Record, Records};

use super::encodings::low_bits;
use super::kinds::Subject;
use super::reader::{Options, Reader};
use crate::isa::{Isa, Layout, Signature, Source, list_if_any, optional};

const BITS_IN_A_ROW: usize = 32;

/// A picture of which bits of `def`'s encoding are fixed, and which are which operand's. `None` if it
/// has no field `Inst`, or that is no encoding.
pub fn draw_encoding(def: Record<'_>) -> Option<String> {
    Layout::read(def).ok().flatten().map(|layout| draw(&layout))
}

/// Names the instructions whose fixed bits `word` has, the most particular first, and shows their fields.
///
/// `word` is the value of `Inst`, in hexadecimal with `0x` or in binary with `0b`. If it has as many
/// digits as some instructions have, only those are meant.
///
/// # Errors
///
/// If `word` is no such number, the records are no machine, or no instruction matches.
pub fn decode(records: &Records, word: &str) -> Result<String, Error> {
    let Some((value, written_width)) = parse_word(word) else {
        let message = format!("`{}` is not an encoding of up to 128 bits", word.escape_debug());
        return Err(Error::new(ErrorKind::Invalid, message)
            .with_help("write it as in `0x00a50533` or `0b0101_0011`"));
    };
    let isa = Isa::read(records)?;
    let mut layouts = Vec::new();
    for (opcode, instruction) in isa.instructions.all.iter().enumerate() {
        if optional(instruction.def, "isPseudo")? != Some(true) {
            layouts.extend(
                Layout::read(instruction.def).ok().flatten().map(|layout| (opcode, layout)),
            );
        }
    }
    if layouts.is_empty() {
        return Err(Error::new(
            ErrorKind::Invalid,
            "no instruction has an encoding in a field `Inst`",
        ));
    }
    if layouts.iter().any(|(_, layout)| layout.bits.len() == written_width) {
        layouts.retain(|(_, layout)| layout.bits.len() == written_width);
    }
    layouts.retain(|(_, layout)| wrong_bits(layout, value) & !layout.soft_fail == 0);
    if layouts.is_empty() {
        return Err(Error::new(
            ErrorKind::Invalid,
            format!("no instruction has the encoding {word}"),
        ));
    }
    let fixed_count =
        |layout: &Layout| layout.bits.iter().filter(|bit| matches!(bit, Source::Fixed(_))).count();
    layouts.sort_by_key(|(_, layout)| Reverse(fixed_count(layout)));
    // A directive such as RISC-V's `.insn` has no fixed bit, and would come with every answer.
    if fixed_count(&layouts[0].1) > 0 {
        layouts.retain(|(_, layout)| fixed_count(layout) > 0);
    }

    let (mut reader, mut answers) = (Reader::new(&isa, Options::default())?, Vec::new());
    for (opcode, layout) in &layouts {
        answers.push(describe(&mut reader, *opcode, layout, value)?);
    }
    Ok(answers.join("\n"))
}

/// The value, and how many bits its digits stand for.
fn parse_word(word: &str) -> Option<(u128, usize)> {
    let digits = word.get(2..)?.replace('_', "");
    let bits_in_digit = match word.get(..2)? {
        "0x" | "0X" => 4,
        "0b" | "0B" => 1,
        _ => return None,
    };
    if digits.starts_with('+') {
        return None;
    }
    let value = u128::from_str_radix(&digits, 1 << bits_in_digit).ok()?;
    Some((value, digits.len() * bits_in_digit))
}

fn wrong_bits(layout: &Layout<'_>, word: u128) -> u128 {
    let mut wrong = word & u128::MAX.checked_shl(layout.bits.len() as u32).unwrap_or(0);
    for (index, &bit) in layout.bits.iter().enumerate() {
        wrong |= u128::from(bit == Source::Fixed(word >> index & 1 == 0)) << index;
    }
    wrong
}

/// The bits of one field that a word holds.
struct FieldValue<'a> {
    name: &'a str,
    mask: u64,
    bits: u64,
}

fn describe<'a>(
    reader: &mut Reader<'_, 'a>,
    opcode: usize,
    layout: &Layout<'a>,
    word: u128,
) -> Result<String, Error> {
    let def = layout.field.record();
    let place = def.location();
    let mut text = format!("{}  {}:{}\n", def.name(), place.path().display(), place.line());
    let syntax = optional::<&str>(def, "AsmString")?.unwrap_or_default().replace('\t', " ");
    let predicates =
        list_if_any::<Record>(def, "Predicates")?.into_iter().map(Record::name).collect_vec();
    let namespace = optional::<&str>(def, "DecoderNamespace")?.unwrap_or_default();
    let is_unpredictable = wrong_bits(layout, word) != 0;
    for (label, fact) in [
        ("", syntax.as_str()),
        ("needs ", &predicates.join(", ")),
        ("in the namespace ", namespace),
        ("", if is_unpredictable { "unpredictable: a bit of its SoftFail differs" } else { "" }),
    ] {
        if !fact.is_empty() {
            let _ = writeln!(text, "  {label}{}", fact.replace(char::is_control, " "));
        }
    }
    text += &draw(layout);

    let mut fields: Vec<FieldValue> = Vec::new();
    for (index, &source) in layout.bits.iter().enumerate().rev() {
        let Source::Field { name, bit: bit @ ..64 } = source else { continue };
        let at = fields.iter().position(|field| field.name == name).unwrap_or(fields.len());
        if at == fields.len() {
            fields.push(FieldValue { name, mask: 0, bits: 0 });
        }
        fields[at].mask |= 1 << bit;
        fields[at].bits |= ((word >> index & 1) as u64) << bit;
    }
    let signature = reader.isa.instructions.signature(opcode);
    let width = fields.iter().map(|field| field.name.len()).max().unwrap_or(0);
    for field in &fields {
        let operand = operand_called(field.name, signature);
        let meaning = operand.and_then(|def| meaning(reader, def, layout.size(), field));
        let meaning = meaning.map(|text| format!(": {text}")).unwrap_or_default();
        let _ = writeln!(text, "  {:width$} = {}{meaning}", field.name, field.bits);
    }
    Ok(text)
}

/// The operand or the part of one. A field for a whole compound operand has none, since only code
/// knows which of its bits are which part's.
fn operand_called<'a>(name: &str, signature: &Signature<'a>) -> Option<Record<'a>> {
    if let Some(operand) = signature.operands.iter().find(|operand| operand.name == name) {
        return operand.parts.is_empty().then_some(operand.def);
    }
    let mut parts = signature.operands.iter().flat_map(|operand| &operand.parts);
    parts.find(|part| part.alias.or(part.name) == Some(name)).map(|part| part.def)
}

/// What a field stands for, where the description tells that and it is more than the number itself.
fn meaning<'a>(
    reader: &mut Reader<'_, 'a>,
    def: Record<'a>,
    size: usize,
    field: &FieldValue<'_>,
) -> Option<String> {
    let id = reader
        .kind(Subject { def, whole: None, stored: field.mask, implied: None, size })
        .ok()??;
    let (kind, registers) = (&reader.kinds[id], &reader.isa.registers.all);
    let refusal = Some(format!("not one of {}", def.name()));
    let Some(number) = &kind.number else {
        let members = kind.values.iter().map(|index| &registers[index as usize]);
        let mut matching =
            members.filter(|register| u64::from(register.encoding) & field.mask == field.bits);
        return match (matching.next(), matching.next()) {
            (Some(only), None) => Some(only.name.to_string()),
            // LLVM's C++ may number them in another way.
            (None, _) if !reader.isa.schema.is_llvm() => refusal,
            _ => None,
        };
    };
    if !def.is_subclass_of("NumberFormat") || kind.hooks.is_coded() {
        return None;
    }
    let is_negative = number.is_signed && field.bits >> field.mask.ilog2() == 1;
    let extension = if is_negative { !low_bits(field.mask.ilog2() + 1) } else { 0 };
    let value =
        ((field.bits | extension) as i64).wrapping_mul(number.scale).wrapping_add(number.bias);
    match kind.names.iter().find(|name| name.value == value) {
        Some(name) => Some(name.text.clone()),
        None if !kind.values.contains(value) => refusal,
        None => (value as u64 != field.bits).then(|| value.to_string()),
    }
}

/// Bits of a layout that are drawn in one box.
struct Segment {
    high: usize,
    low: usize,
    label: String,
}

fn draw(layout: &Layout<'_>) -> String {
    let mut text = String::new();
    for row in (0..layout.bits.len().div_ceil(BITS_IN_A_ROW)).rev() {
        let (mut numbers, mut labels, mut rules) = (String::new(), String::new(), Vec::new());
        for Segment { high, low, label } in segments(layout, row * BITS_IN_A_ROW) {
            let (left, right) =
                (high.to_string(), if high == low { String::new() } else { low.to_string() });
            let width =
                label.chars().count().max(left.len() + right.len() + usize::from(high != low));
            let _ = write!(numbers, "  {left}{right:>0$} ", width - left.len());
            let _ = write!(labels, "│ {label:^width$} ");
            rules.push("─".repeat(width + 2));
        }
        let (top, bottom) = (rules.join("┬"), rules.join("┴"));
        let _ = writeln!(text, "  {}\n  ┌{top}┐\n  {labels}│\n  └{bottom}┘", numbers.trim_end());
    }
    text
}

/// Those of the row that starts at bit `first`, from the most significant.
fn segments(layout: &Layout<'_>, first: usize) -> Vec<Segment> {
    let bits =
        layout.bits.iter().copied().enumerate().skip(first).take(BITS_IN_A_ROW).rev().collect_vec();
    let is_soft = |index: usize| layout.soft_fail >> index & 1 == 1;
    let go_together = |&(high, first): &(usize, Source), &(low, second): &(usize, Source)| match (
        first, second,
    ) {
        (Source::Field { name, bit }, Source::Field { name: other, bit: lower }) => {
            name == other && bit == lower + 1
        }
        (Source::Field { .. }, _) | (_, Source::Field { .. }) => false,
        _ => is_soft(high) == is_soft(low),
    };
    let segment = |run: &[(usize, Source)]| {
        let (high, low) = (run[0].0, run[run.len() - 1].0);
        let label = match run[0].1 {
            Source::Field { name, bit } => {
                let is_its = |source: &&Source| matches!(source, Source::Field { name: own, .. } if *own == name);
                let is_whole =
                    bit + 1 == run.len() && layout.bits.iter().filter(is_its).count() == run.len();
                match run.len() {
                    _ if is_whole => name.to_owned(),
                    1 => format!("{name}[{bit}]"),
                    length => format!("{name}[{bit}:{}]", bit + 1 - length),
                }
            }
            _ => {
                let digit = |&(_, source): &(usize, Source)| match source {
                    Source::Fixed(is_set) => char::from(b'0' + u8::from(is_set)),
                    _ => '?',
                };
                let digits: String = run.iter().map(digit).collect();
                // As architecture manuals write a bit that should have this value.
                if is_soft(high) { format!("({digits})") } else { digits }
            }
        };
        Segment { high, low, label }
    };
    bits.chunk_by(go_together).map(segment).collect_vec()
}
