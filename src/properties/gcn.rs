//! Runs one lane of AMDGPU assembly, from its text. It knows nothing of `defs/`.

use std::collections::HashMap;

use super::graphs::{Lanes, scalar};
use crate::dag::evaluate::Known;
use crate::types::{Scalar, Type};

/// What is in the part of a register that nothing may rely on.
const JUNK: u64 = 0xdead_0000;

pub(super) fn run(
    processor: &str,
    assembly: &str,
    arguments: &[(Type, bool)],
    input: &[Known],
    results: &[Type],
) -> Vec<Lanes> {
    let mut machine = Machine {
        registers: HashMap::new(),
        clears_high_half: matches!(processor, "tahiti" | "fiji"),
    };
    let unused = if matches!(processor, "tahiti" | "fiji" | "gfx900") { 0 } else { 4 };
    let mut scalars = (0..unused).chain(16..30).map(|number| format!("s{number}"));
    let mut vectors = (0..31).map(|number| format!("v{number}"));
    for (&(ty, in_register), value) in arguments.iter().zip(input) {
        let bits = value.lanes.iter().rfold(0, |bits, lane| bits << 16 | lane)
            | if ty.bits() == 16 { JUNK } else { 0 };
        for word in 0..ty.bits().div_ceil(32) {
            let name = in_register.then(|| scalars.next()).flatten().or_else(|| vectors.next());
            machine.write(&name.unwrap(), bits >> (32 * word));
        }
    }
    assembly.lines().filter_map(|line| line.strip_prefix('\t')).for_each(|line| machine.step(line));
    let mut next = 0;
    let result = |ty: &Type| {
        let first = next;
        next += ty.bits().div_ceil(32);
        let bits = machine.read(&format!("v[{first}:{}]", next - 1), ty.lane);
        (0..ty.lanes).map(|lane| Some(bits >> (16 * lane) & ty.lane.mask())).collect()
    };
    results.iter().map(result).collect()
}

struct Machine {
    registers: HashMap<String, u32>,
    clears_high_half: bool,
}

/// The 32-bit registers that an operand names, lowest first.
fn units(name: &str) -> Vec<String> {
    match name.trim_end_matches(']').split(['[', ':']).collect::<Vec<_>>()[..] {
        ["vcc"] => vec!["vcc_lo".to_owned(), "vcc_hi".to_owned()],
        [bank, first, last] => (first.parse::<u32>().unwrap()..=last.parse().unwrap())
            .map(|n| format!("{bank}{n}"))
            .collect(),
        _ => vec![name.to_owned()],
    }
}

impl Machine {
    fn write(&mut self, name: &str, bits: u64) {
        for (unit, word) in units(name).into_iter().zip(0..) {
            self.registers.insert(unit, (bits >> (32 * word)) as u32);
        }
    }

    /// A register, or a constant as an operand of type `ty` takes it.
    fn read(&self, text: &str, ty: Scalar) -> u64 {
        if let Some(digits) = text.strip_prefix("0x") {
            return u64::from_str_radix(digits, 16).unwrap()
                << if ty == Scalar::F64 { 32 } else { 0 };
        }
        match (text.parse::<i64>(), text.parse::<f64>()) {
            (Ok(integer), _) => {
                integer as u64 & if ty.bits() == 64 { u64::MAX } else { 0xffff_ffff }
            }
            (_, Ok(float)) => ty.format().or(Scalar::F32.format()).unwrap().encode(float),
            _ => units(text)
                .iter()
                .rfold(0, |bits, unit| bits << 32 | u64::from(self.registers[unit])),
        }
    }

    fn step(&mut self, line: &str) {
        let (mnemonic, rest) = line.split_once(' ').unwrap_or((line, ""));
        if [".", "s_wait", "s_nop", "s_set"].iter().any(|start| mnemonic.starts_with(start)) {
            return;
        }
        let words = rest.split(' ').map(|word| word.trim_end_matches(','));
        let (options, mut operands): (Vec<_>, Vec<_>) =
            words.partition(|word| word.contains('_') && word.contains(':'));
        let is_set = |option: &str, index: usize, usual: bool| match options
            .iter()
            .find_map(|o| o.strip_prefix(option))
        {
            Some(list) => list.as_bytes()[2 + 2 * index] == b'1',
            None => usual,
        };
        let mut name: Vec<_> = mnemonic
            .split('_')
            .skip(1)
            .filter(|part| !["e32", "e64", "sdwa"].contains(part))
            .collect();
        let is_packed = name[0] == "pk" && name.remove(0) == "pk";
        let type_named = |name: &str| Type::from_name(&name.replace(['b', 'u'], "i")).unwrap().lane;
        let from = type_named(name.pop().unwrap());
        let to = if name[0] == "cvt" { type_named(name.pop().unwrap()) } else { from };
        let name = name.join("_");
        let destination = operands.remove(0);
        let flag = (name == "div_scale").then(|| operands.remove(0));
        operands.extend((name == "div_fmas").then_some("vcc_lo"));
        operands.extend(name.ends_with("mac").then_some(destination));

        let source = |index: usize, half: usize| {
            let text = operands[index];
            let is_mixed_in = name == "mad_mix" && is_set("op_sel_hi", index, false);
            let from = if is_mixed_in { Scalar::F16 } else { from };
            let plain =
                if text.parse::<f64>().is_ok() { text } else { text.trim_start_matches('-') };
            let is_high = options.contains(&&*format!("src{index}_sel:WORD_1"))
                || half == 1 && is_set("op_sel_hi", index, true);
            let bits = self.read(plain.trim_matches('|'), from) >> if is_high { 16 } else { 0 }
                & from.mask();
            let sign = 1 << (from.bits() - 1);
            let is_negated = plain != text || is_set(["neg_lo", "neg_hi"][half], index, false);
            let bits = if plain.starts_with('|') { bits & !sign } else { bits };
            let bits = if is_negated { bits ^ sign } else { bits };
            if is_mixed_in { operation("cvt", &[bits], from, to) } else { bits }
        };
        let half = |half| {
            operation(
                &name,
                &(0..operands.len()).map(|index| source(index, half)).collect::<Vec<_>>(),
                from,
                to,
            )
        };
        let bits = match half(0) {
            low if is_packed => half(1) << 16 | low,
            low if options.contains(&"dst_sel:WORD_1") => low << 16,
            low if to.bits() > 16
                || self.clears_high_half
                || name.starts_with("cmp")
                || name.starts_with("pack") =>
            {
                low
            }
            low => JUNK | low,
        };
        self.write(destination, bits);
        flag.into_iter().for_each(|flag| self.write(flag, 0));
    }
}

fn operation(name: &str, sources: &[u64], from: Scalar, to: Scalar) -> u64 {
    let compute = |name: &str, condition: &str, sources: &[u64], to| {
        let inputs: Vec<_> = sources.iter().map(|&bits| (from, bits)).collect();
        // Only `div_fmas` fails, where the model of scaling does not go.
        scalar(name, condition, &inputs, to).unwrap_or(JUNK)
    };
    let twice = |inner, outer| {
        operation(outer, &[operation(inner, &sources[..2], from, to), sources[2]], from, to)
    };
    match (name, sources) {
        ("mov" | "div_scale", &[a, ..]) => a,
        ("cndmask", &[a, b, mask]) => [a, b][mask as usize & 1],
        ("lshrrev", [count, a]) => a >> count,
        ("lshlrev", [count, a]) => a << count,
        ("perm", [high, low, 0x0504_0100]) | ("pack_b32", [low, high]) => high << 16 | low & 0xffff,
        ("subrev", &[a, b]) => compute("fsub", "", &[b, a], to),
        ("minimummaximum", _) => twice("minimum", "maximum"),
        ("maximumminimum", _) => twice("maximum", "minimum"),
        _ if name.ends_with('3') => twice(&name[..name.len() - 1], &name[..name.len() - 1]),
        ("mad" | "mac" | "mad_mix", _) => compute("fmad", "", sources, to),
        ("fmac", _) => compute("fma", "", sources, to),
        ("cvt", _) => compute("fpround", "", sources, to),
        ("min" | "max", _) => compute(&format!("{name}_of_numbers"), "", sources, to),
        ("add" | "sub" | "mul" | "minimum" | "maximum", _) => {
            compute(&format!("f{name}"), "", sources, to)
        }
        ("and" | "or" | "xor" | "fma" | "rcp" | "div_fmas" | "div_fixup", _) => {
            compute(name, "", sources, to)
        }
        _ => {
            let test = name.strip_prefix("cmp_").unwrap_or_else(|| panic!("no model of `{name}`"));
            let (is_negated, condition) = match test {
                "ne" => (true, "EQ"),
                "u" => (true, ""),
                "o" => (false, ""),
                _ => test.strip_prefix('n').map_or((false, test), |test| (true, test)),
            };
            let condition = format!("SETO{}", condition.to_uppercase().replace("LG", "NE"));
            compute("setcc", &condition, sources, Scalar::I1) ^ u64::from(is_negated)
        }
    }
}
