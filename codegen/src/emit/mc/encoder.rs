//! The tables that the encoder reads.

use super::items::{Items, slice};
use crate::interner::Interner;
use crate::mc::MachineCode;
use crate::mc::encodings::{Field, Run};

pub(super) fn write(code: &MachineCode<'_>, items: &mut Items) {
    let mut layouts = Interner::default();
    // Each opcode has a row, and those for further hardware modes follow all of them.
    let (mut firsts, mut others) = (Vec::new(), Vec::new());
    for opcode in 0..code.instructions.len() {
        let encodings = code.supported(opcode).map_or(&[][..], |it| &it.encodings);
        if encodings.is_empty() {
            firsts.push("NO_ENCODING".to_owned());
        }
        for (index, encoding) in encodings.iter().enumerate() {
            let bits = encoding.fixed.bits | encoding.soft.bits | encoding.free_ones;
            let (layout, condition) = (layouts.add(&encoding.fields), encoding.condition.0);
            let next_row = code.instructions.len() + others.len() + usize::from(index > 0);
            let next = if index + 1 < encodings.len() { next_row } else { 0 };
            let row = format!(
                "Encoding {{ bits: {bits:#x}, layout: {layout}, condition: {condition}, next: {next} }}"
            );
            if index == 0 { firsts.push(row) } else { others.push(row) }
        }
    }
    items.list("ENCODINGS", "Encoding", firsts.into_iter().chain(others));
    let run = |run: &Run| format!("Run({}, {}, {})", run.in_field, run.in_word, run.length);
    let runs = |field: &Field| slice(field.runs.iter().chain(&field.repeats).map(run));
    items.table(
        "LAYOUTS",
        "&[&[Run]]",
        layouts.items.iter().map(|fields| slice(fields.iter().map(runs))),
    );
}
