//! Substitutes into the bits of a `bits`, most of which come in runs from one field or argument.

use std::ops::Range;

use super::Pass;
use crate::eval::{Evaluated, Evaluator};
use crate::source::Span;
use crate::store::{Kind, ValueId};

impl Evaluator {
    /// Replaces the bits in `range` of the stack. Tells whether any of them changed.
    #[inline(never)]
    pub(super) fn substitute_bits(
        &mut self,
        Range { start: mut index, end }: Range<usize>,
        site: Span,
        pass: &Pass,
    ) -> Evaluated<bool> {
        let mut changed = false;
        while index < end {
            let old = self.operands.as_slice()[index];
            if old.is_literal() {
                index += 1;
                continue;
            }
            let (whole, position) = self.store.values.source_of_bit(old).unwrap_or((old, 0));
            let new_whole = self.substitute(whole, pass)?;
            if new_whole != whole || whole == old {
                let new = self.bit_of(new_whole, position, site)?;
                if new != ValueId::UNSET || !pass.mode.keeps_bit_references {
                    self.operands.as_mut_slice()[index] = new;
                    changed |= new != old;
                }
            }
            index += 1;
            if whole != old {
                index = self.substitute_run(index..end, whole, new_whole, pass, &mut changed);
            }
        }
        Ok(changed)
    }

    /// Goes on through the bits of `whole`, as far as no value has to be made. Gives the next index.
    #[inline(always)]
    fn substitute_run(
        &mut self,
        Range { start: mut index, end }: Range<usize>,
        whole: ValueId,
        new_whole: ValueId,
        pass: &Pass,
        changed: &mut bool,
    ) -> usize {
        let (values, bits) = (&self.store.values, &mut self.operands.as_mut_slice()[..end]);
        let new_bits = values.operands_if(Kind::Bits, new_whole).unwrap_or(&[]);
        while index < bits.len()
            && let Some((source, position)) = values.source_of_bit(bits[index])
            && source.index() == whole.index()
        {
            if new_whole.index() != whole.index() {
                if position >= new_bits.len() {
                    break;
                }
                let new = new_bits[position];
                if !(pass.mode.keeps_bit_references && matches!(new, ValueId::UNSET)) {
                    *changed |= new.index() != bits[index].index();
                    bits[index] = new;
                }
            }
            index += 1;
        }
        index
    }
}
