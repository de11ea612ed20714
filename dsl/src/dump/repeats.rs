//! Neighbours in a dump have most of their values in common, so the text of those is copied.

use std::io;

use rustc_hash::FxHashMap;

use crate::store::{LayoutId, Printer, RecordData, ValueId};

/// What bounds the memory that is kept.
const MOST_LAYOUTS: usize = 512;

#[derive(Default)]
pub(super) struct Repeats {
    latest: FxHashMap<LayoutId, Latest>,
    spare_bounds: Vec<usize>,
}

/// The last record of one layout.
#[derive(Default)]
struct Latest {
    /// The slots that are written, in order.
    slots: Vec<usize>,
    /// Empty if its text was too long to keep.
    values: Vec<ValueId>,
    text: Vec<u8>,
    /// Where in the text each field starts, and where the last ends.
    bounds: Vec<usize>,
}

impl Repeats {
    /// Writes the `slots` of `record`. Those, and what `write_slot` writes, may depend only on the
    /// layout and on the value.
    pub fn write_fields(
        &mut self,
        out: &mut Printer,
        record: &RecordData,
        slots: impl FnOnce() -> Vec<usize>,
        mut write_slot: impl FnMut(&mut Printer, usize) -> io::Result<()>,
    ) -> io::Result<()> {
        if self.latest.len() == MOST_LAYOUTS {
            self.latest.clear();
        }
        let latest = self.latest.entry(record.layout);
        let latest = latest.or_insert_with(|| Latest { slots: slots(), ..Latest::default() });
        let (start, bounds) = (out.position(), &mut self.spare_bounds);
        bounds.clear();
        bounds.push(0);
        let mut run_start = 0;
        for (index, &slot) in latest.slots.iter().enumerate() {
            if latest.values.get(slot) == Some(&record.values[slot]) {
                bounds.push(bounds[index] + latest.bounds[index + 1] - latest.bounds[index]);
                continue;
            }
            latest.copy(run_start..index, out);
            run_start = index + 1;
            write_slot(out, slot)?;
            bounds.push(out.position() - start);
        }
        latest.copy(run_start..latest.slots.len(), out);

        latest.values.clear();
        if let Some(text) =
            out.unflushed_since(start).filter(|text| text.len() < Printer::BLOCK_SIZE)
        {
            text.clone_into(&mut latest.text);
            latest.values.extend_from_slice(&record.values);
            std::mem::swap(&mut latest.bounds, bounds);
        }
        Ok(())
    }
}

impl Latest {
    #[inline]
    fn copy(&self, fields: std::ops::Range<usize>, out: &mut Printer) {
        if !fields.is_empty() {
            out.text(&self.text[self.bounds[fields.start]..self.bounds[fields.end]]);
        }
    }
}
