//! The decoder's tree as a table.

use super::items::Items;
use crate::mc::MachineCode;
use crate::mc::encodings::low_bits;
use crate::mc::tree::Node;
use crate::mc::words::cases;

/// The table starts with an entry for each candidate, which is what a leaf leads back to.
/// `recipes` has that of each candidate.
pub(super) fn write(
    code: &MachineCode<'_>,
    leaf_starts: &[usize],
    recipes: &[usize],
    items: &mut Items,
) {
    let tree = &code.tree;
    let leaf = |candidate: usize| (candidate as u64) << 32 | (recipes[candidate] as u64) << 20;
    let entry = |node: &Node| match *node {
        Node::Leaf(index) => leaf(leaf_starts[index]),
        Node::Switch { first, low_bit, width } => {
            ((recipes.len() + first) as u64) << 32 | low_bits(width) << 8 | u64::from(low_bit)
        }
    };
    let shown = |entry: u64| format!("{entry:#x}");
    let entries = (0..recipes.len()).map(leaf).chain(tree.nodes.iter().map(entry));
    items.list("TREE", "u64", entries.map(shown));
    items.list("ROOTS", "u64", tree.roots.iter().map(entry).map(shown));
    items.item([
        "#[inline(always)]".to_owned(),
        "fn root_index(word: Word) -> usize {".to_owned(),
        format!("    ({}) as usize", closed_up(tree.root_bits)),
        "}".to_owned(),
        format!("const USUAL_DEPTH: usize = {};", tree.usual_depth()),
    ]);
    let sizes = sizes_by_first_byte(code);
    items.line(format!("const FIRST_BYTE_TELLS_SIZE: bool = {};", sizes.is_some()));
    items.list("SIZES", "u8", sizes.unwrap_or(vec![0; 256]));
}

fn closed_up(mut bits: u128) -> String {
    let (mut parts, mut place) = (Vec::new(), 0);
    while bits != 0 {
        let low_bit = bits.trailing_zeros();
        let length = (bits >> low_bit).trailing_ones();
        parts.push(format!("bits(word, {low_bit}, {length}) << {place}"));
        bits ^= u128::from(low_bits(length)) << low_bit;
        place += length;
    }
    if parts.is_empty() { "0".to_owned() } else { parts.join(" | ") }
}

/// `None` if two instructions of different sizes can start with the same byte.
fn sizes_by_first_byte(code: &MachineCode<'_>) -> Option<Vec<usize>> {
    let mut sizes = vec![0; 256];
    for candidate in code.tree.leaves.iter().flatten() {
        let size = code.instructions[candidate.opcode].as_ref()?.encodings[candidate.encoding].size;
        for byte in cases(candidate.fixed, 0xFF) {
            if ![0, size].contains(&std::mem::replace(&mut sizes[byte], size)) {
                return None;
            }
        }
    }
    Some(sizes)
}
