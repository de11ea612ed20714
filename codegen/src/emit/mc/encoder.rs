//! The tables that the encoder reads.

use super::items::{Items, slice};
use crate::interner::Interner;
use crate::mc::MachineCode;
use crate::mc::encodings::{Field, Run};

pub(super) fn write(code: &MachineCode<'_>, items: &mut Items) {
    let mut layouts = Interner::default();
    let mut rows = Vec::new();
    for instruction in &code.instructions {
        rows.push(match instruction.as_ref().and_then(|it| it.encoding.as_ref()) {
            Some(encoding) => {
                let (bits, layout) =
                    (encoding.fixed.bits | encoding.soft.bits, layouts.add(&encoding.fields));
                format!("Encoding {{ bits: {bits:#x}, layout: {layout} }}")
            }
            None => "Encoding { bits: 0, layout: u32::MAX }".to_owned(),
        });
    }
    items.list("ENCODINGS", "Encoding", rows);
    let run = |run: &Run| format!("Run({}, {}, {})", run.in_field, run.in_word, run.length);
    let runs = |field: &Field| slice(field.runs.iter().chain(&field.repeats).map(run));
    items.table(
        "LAYOUTS",
        "&[&[Run]]",
        layouts.items.iter().map(|fields| slice(fields.iter().map(runs))),
    );
}
