//! The decoder's tree, and a function for each way in which operands lie in a word.

use super::items::{Items, commas};
use crate::interner::Interner;
use crate::isa::Registers;
use crate::mc::MachineCode;
use crate::mc::encodings::{Field, Run, low_bits};
use crate::mc::kinds::{Kind, KindId, Number};
use crate::mc::tree::{Node, Tree};

/// The steps that need no branch are enough for this share of the instructions.
const USUAL_SHARE: f64 = 0.9;

type Format<'c> = Vec<(KindId, &'c Field)>;

pub(super) fn write(code: &MachineCode<'_>, registers: &Registers<'_>, items: &mut Items) {
    let mut formats: Interner<Format> = Interner::default();
    // The empty leaf has one that nothing matches.
    let never = "Candidate { mask: 0, bits: 1, format: 0, opcode: 0, condition: 0, size: 0, has_check: false, is_last: true }";
    let (mut candidates, mut leaf_starts) = (vec![never.to_owned()], vec![0]);
    for leaf in &code.tree.leaves[1..] {
        leaf_starts.push(candidates.len());
        for (index, &opcode) in leaf.iter().enumerate() {
            let Some(instruction) = &code.instructions[opcode] else { continue };
            let Some(encoding) = &instruction.encoding else { continue };
            let has_code =
                instruction.invalid_when.is_some() || instruction.unpredictable_when.is_some();
            candidates.push(format!(
                "Candidate {{ mask: {:#x}, bits: {:#x}, format: {}, opcode: {opcode}, condition: {}, size: {}, has_check: {}, is_last: {} }}",
                encoding.fixed.mask,
                encoding.fixed.bits,
                formats.add(instruction.slots.iter().map(|slot| slot.kind).zip(&encoding.fields).collect()),
                instruction.condition.0,
                encoding.size,
                has_code || encoding.soft.mask != 0,
                index + 1 == leaf.len(),
            ));
        }
    }
    write_tree(&code.tree, &leaf_starts, candidates.len(), items);
    items.table("CANDIDATES", "Candidate", candidates);

    let slot_count = code.instructions().map(|(_, it)| it.slots.len()).max().unwrap_or(0).max(1);
    let (mut functions, mut names) = (Interner::default(), Vec::new());
    for format in &formats.items {
        let mut values: Vec<_> = format
            .iter()
            .map(|&(kind, field)| value(code, registers, kind, field, items))
            .collect();
        values.resize(slot_count, "0".to_owned());
        let repeats = format.iter().flat_map(|(_, field)| repeat_tests(field)).collect::<Vec<_>>();
        names.push(format!("format_{}", functions.add((repeats, values))));
    }
    for (index, (repeats, values)) in functions.items.iter().enumerate() {
        items.item([format!(
            "fn format_{index}(machine: &Machine, word: Word) -> Option<Slots> {{"
        )]);
        repeats.iter().for_each(|test| items.add_wrapped(&format!("if {test} {{ return None; }}")));
        items.add_wrapped(&format!("Some([{}])", commas(values)));
        items.line("}".to_owned());
    }
    items.list("FORMATS", "fn(&Machine, Word) -> Option<Slots>", names);
}

/// The table starts with an entry for each candidate, which is what a leaf leads back to.
fn write_tree(tree: &Tree, leaf_starts: &[usize], candidate_count: usize, items: &mut Items) {
    let entry = |node: &Node| match *node {
        Node::Leaf(index) => (leaf_starts[index] as u64) << 32,
        Node::Switch { first, low_bit, width } => {
            ((candidate_count + first) as u64) << 32 | low_bits(width) << 16 | u64::from(low_bit)
        }
    };
    let entries =
        (0..candidate_count as u64).map(|index| index << 32).chain(tree.nodes.iter().map(entry));
    items.list(
        "TREE",
        "u64",
        entries.map(|entry| if entry == 0 { "0".to_owned() } else { format!("{entry:#x}") }),
    );
    items.line(format!("const ROOT: Node = Node({:#x});", entry(&tree.root)));
    items.line(format!("const USUAL_DEPTH: usize = {};", usual_depth(tree)));
}

fn usual_depth(tree: &Tree) -> usize {
    let (mut level, mut depth) = (vec![tree.root], 0);
    let mut is_reached = vec![false; tree.leaves.len()];
    loop {
        let mut switches = Interner::default();
        for node in level {
            match node {
                Node::Leaf(index) => is_reached[index] = true,
                Node::Switch { first, width, .. } => _ = switches.add(first..first + (1 << width)),
            }
        }
        let reached = is_reached.iter().filter(|&&is_reached| is_reached).count();
        if switches.items.is_empty() || reached as f64 >= USUAL_SHARE * tree.leaves.len() as f64 {
            return depth;
        }
        level = switches.items.into_iter().flat_map(|range| &tree.nodes[range]).copied().collect();
        depth += 1;
    }
}

/// The expression for one slot. It leaves the function if the bits stand for no value.
fn value(
    code: &MachineCode<'_>,
    registers: &Registers<'_>,
    id: KindId,
    field: &Field,
    items: &mut Items,
) -> String {
    let kind = &code.kinds[id];
    match (&kind.number, kind.only_value()) {
        (_, Some(only)) if field.runs.is_empty() => only.to_string(),
        (None, _) => register(kind, field, registers, items),
        (Some(number), _) => {
            let mut bits = gather(&field.runs);
            if number.is_signed {
                bits = format!("signed({bits}, {})", field.width());
            }
            if !takes_any_field(kind, number, field) {
                return format!("machine.checked({}, {bits})?", id.0);
            }
            match (number.scale, number.bias) {
                (1, 0) => format!("({bits}) as Slot"),
                (scale, bias) => {
                    format!("({bits}).wrapping_mul({scale}).wrapping_add({bias}) as Slot")
                }
            }
        }
    }
}

fn takes_any_field(kind: &Kind<'_>, number: &Number<'_>, field: &Field) -> bool {
    let is_exact = field.stored() == low_bits(number.width) & !(number.alignment as u64 - 1);
    is_exact
        && !kind.is_opaque()
        && number.formula_values().is_some_and(|all| all.is_within(&kind.values))
}

fn register(
    kind: &Kind<'_>,
    field: &Field,
    registers: &Registers<'_>,
    items: &mut Items,
) -> String {
    // The bits of the field, closed up. An encoding has 16, so any more must be 0.
    let stored = field.stored();
    let closed_up = |bit: u32| (stored & !(u64::MAX << bit)).count_ones();
    let runs: Vec<_> =
        field.runs.iter().map(|run| Run { in_field: closed_up(run.in_field), ..*run }).collect();
    let code_of = |index: i64| {
        let encoding = u64::from(registers.all[index as usize].encoding) & stored;
        (0..u16::BITS).map(|bit| (encoding >> bit & 1) << closed_up(bit)).sum::<u64>() as usize
    };
    let mut by_code = vec![-1; kind.values.iter().map(code_of).max().unwrap_or(0) + 1];
    kind.values.iter().for_each(|index| by_code[code_of(index)] = index);
    let (bits, first) = (gather(&runs), by_code[0]);
    let is_full = 1_usize.checked_shl(stored.count_ones()) == Some(by_code.len());
    if is_full && first >= 0 && by_code.iter().copied().eq(first..first + by_code.len() as i64) {
        return format!("({bits}) as Slot + {first}");
    }
    let table = items.shared("REGISTERS", "i32", by_code.iter().map(i64::to_string).collect());
    format!("listed({table}, {bits})?")
}

fn gather(runs: &[Run]) -> String {
    let part = |run: &Run| match run.in_field {
        0 => format!("bits(word, {}, {})", run.in_word, run.length),
        shift => format!("bits(word, {}, {}) << {shift}", run.in_word, run.length),
    };
    runs.iter().map(part).collect::<Vec<_>>().join(" | ")
}

/// Conditions under which two copies of an operand's bits differ.
fn repeat_tests(field: &Field) -> impl Iterator<Item = String> {
    field.repeats.iter().map(|repeat| {
        let (first, mask) = (gather(&field.runs), low_bits(repeat.length) << repeat.in_field);
        format!("(({first}) ^ {}) as u64 & {mask:#x} != 0", gather(&[*repeat]))
    })
}
