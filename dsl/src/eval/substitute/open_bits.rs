//! A second pass over a def's fields, for bits that the last pass could not settle.
//!
//! That pass leaves a bit as it is if its value would be `?`, so that `rd{0}` goes on naming an
//! operand. This also leaves `!if(Wide, rd, 0){0}`, where `Wide` is a field. `llvm-tblgen` refuses such
//! a def, so taking a second look only then changes no dump that it gives.

use super::{Mode, Progress, Source};
use crate::eval::{Evaluated, Evaluator, Owner};
use crate::source::Span;
use crate::store::{Kind, Mask, RecordId, ValueId};

impl Evaluator {
    #[cold]
    pub(in crate::eval) fn substitute_keeping_open_bits(
        &mut self,
        record: RecordId,
    ) -> Evaluated<()> {
        let mut progress = Vec::new();
        for slot in 0..self.store.records[record].values.len() {
            progress.push(match self.with_open_bits_named(record, slot)? {
                Some(bits) => Progress::Done(Some(bits)),
                None => Progress::NotStarted,
            });
        }
        let states = self.field_states.len();
        self.field_states.extend(progress);
        let epoch = self.next_epoch();
        let mode = Mode { mask: Mask::ALL, epoch, is_last: true, keeps_bit_references: false };
        let pass = self.new_pass(Source::Fields { record, states, renamed: None }, mode);
        let result = self.with_owner(Owner::Finishing(record), |this| {
            this.substitute_record_parts(record, None, &pass)
        });
        self.field_states.truncate(states);
        result
    }

    /// The value of a `bits` field that has a `?`, with a reference to that bit in the place of each.
    fn with_open_bits_named(
        &mut self,
        record: RecordId,
        slot: usize,
    ) -> Evaluated<Option<ValueId>> {
        let value = self.store.records[record].values[slot];
        let mut bits = self.store.values.operands_if(Kind::Bits, value).unwrap_or(&[]).to_vec();
        if !bits.contains(&ValueId::UNSET) {
            return Ok(None);
        }
        let field = self.store.fields_of(record)[slot];
        let variable = self.store.values.field_variable(field.name, field.ty);
        for (index, bit) in bits.iter_mut().enumerate() {
            if *bit == ValueId::UNSET {
                *bit = self.bit_of(variable, index, Span::default())?;
            }
        }
        self.bits(&bits, self.store.values[value].site()).map(Some)
    }
}
