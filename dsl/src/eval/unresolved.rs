//! Checks that a finished def has nothing left to work out, and says why if it has.

use super::{Evaluated, Evaluator};
use crate::diagnostic::Problem;
use crate::store::{Kind, RecordId, Symbol, ValueId};
use crate::syntax::Operator;

impl Evaluator {
    pub(super) fn check_resolved(&self, record: RecordId) -> Evaluated<()> {
        let values = &self.store.values;
        let (fields, mut start) = (&self.store.records[record].values, 0);
        while let Some(slot) = ValueId::next_not_concrete(fields, start) {
            let value = fields[slot];
            start = slot + 1;
            let field = self.store.fields_of(record)[slot];
            let stuck = match values.operands_if(Kind::Bits, value) {
                _ if field.may_stay_unresolved => None,
                Some(bits) => bits
                    .iter()
                    .copied()
                    .find(|&bit| !bit.is_concrete() && !self.is_settled_bit(record, bit)),
                None => Some(value),
            };
            if let Some(stuck) = stuck {
                return Err(self.unresolved(record, field.name, stuck));
            }
        }
        Ok(())
    }

    /// A bit may stay a reference to another field: that is how encodings name their operands.
    fn is_settled_bit(&self, record: RecordId, bit: ValueId) -> bool {
        let values = &self.store.values;
        match values[bit].kind {
            Kind::Variable(_) => true,
            Kind::BitOf(_) => match values[values.operands(bit)[0]].kind {
                Kind::Variable(name) => self.store.slot_of(record, name).is_some(),
                _ => false,
            },
            _ => false,
        }
    }

    #[cold]
    fn unresolved(&self, record: RecordId, field: Symbol, stuck: ValueId) -> Box<Problem> {
        let store = &self.store;
        let mut cause = stuck;
        while let Some(operand) = self.unsettled_operand(cause) {
            cause = operand;
        }
        let message = format!(
            "cannot work out the field `{}` of `{}`: {}",
            self.spell(field),
            store.describe_name(record),
            self.why_stuck(record, cause)
        );
        Problem::error(store.field_span(record, field), message)
    }

    fn unsettled_operand(&self, value: ValueId) -> Option<ValueId> {
        let values = &self.store.values;
        let mut operands = values.operands(value);
        // The body of `!foreach` and its kin is never concrete, so it explains nothing.
        if let Kind::Operation(operator) = values[value].kind
            && !operator.bound_variables().is_empty()
        {
            operands = &operands[..operands.len() - 1];
        }
        operands.iter().copied().find(|&operand| !operand.is_concrete())
    }

    /// `cause` is not concrete, though its operands are.
    fn why_stuck(&self, record: RecordId, cause: ValueId) -> String {
        let (store, values) = (&self.store, &self.store.values);
        let shown = store.describe(cause);
        let has_unset_bit = |value| {
            values.operands_if(Kind::Bits, value).is_some_and(|bits| bits.contains(&ValueId::UNSET))
        };
        match (values[cause].kind, values.operands(cause)) {
            (Kind::Variable(name), _) => {
                match store.slot_of(record, name).map(|slot| store.records[record].values[slot]) {
                    Some(ValueId::UNSET) => format!("it uses `{shown}`, which is not set"),
                    Some(bits) if has_unset_bit(bits) => {
                        format!("it uses `{shown}`, whose bits are not all set")
                    }
                    Some(_) => format!("`{shown}` depends on itself"),
                    None => format!("`{shown}` has no value here"),
                }
            }
            (_, operands) if operands.contains(&ValueId::UNSET) => format!("`{shown}` uses `?`"),
            (Kind::Operation(Operator::Cast) | Kind::TypeQuery(Operator::Cast, _), &[operand]) => {
                format!(
                    "`{}` does not fit in `{}`",
                    store.describe(operand),
                    store.type_name(values[cause].ty)
                )
            }
            (Kind::Element | Kind::Slice, &[list, index]) if values[list].kind == Kind::List => {
                format!(
                    "there is no element {} in a list of {}",
                    store.describe(index),
                    values.operands(list).len()
                )
            }
            _ => format!("`{shown}` has no result"),
        }
    }
}
