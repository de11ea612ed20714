//! Refuses a dump that would never end: a value that shares its parts can double with each level.

use std::io;
use std::ops::Range;

use crate::diagnostic::Problem;
use crate::store::{Kind, LONG_OPERANDS, RecordId, Store, ValueId};
use crate::{Error, Records};

use super::Dump;

/// Fails, before anything is written, at the first value of `records` that is too long to print.
pub(super) fn check(dump: &Dump, records: impl Iterator<Item = RecordId>) -> io::Result<()> {
    let Records { store, sources, printed_length: limit, .. } = dump.records;
    let lengths = least_lengths(store);
    let is_too_long = |length: u32| length as usize > *limit;
    if lengths.iter().all(|&length| !is_too_long(length)) {
        return Ok(());
    }
    for record in records {
        let fields = store.fields_of(record).iter().zip(&store.records[record].values);
        let fields = fields.filter(|(field, _)| dump.shows(field.name));
        let fields = fields.map(|(field, &value)| (field.name, value, None));
        let defaults =
            store.parameters_of(record).iter().map(|it| (it.name, it.default, Some(it.span)));
        let too_long =
            defaults.chain(fields).find(|(_, value, _)| is_too_long(lengths[value.index()]));
        if let Some((name, _, span)) = too_long {
            let span = span.unwrap_or_else(|| store.field_span(record, name));
            let (name, owner) = (store.values.spelling(name), store.describe_name(record));
            let what = format!("`{name}` of `{owner}` has too many bytes to print");
            let problem = Problem::over_limit(span, &what, "printed_length", *limit);
            let (kind, diagnostic) = (problem.kind, problem.into_diagnostic(sources));
            return Err(io::Error::other(Error::from_parts(kind, vec![diagnostic], Vec::new())));
        }
    }
    Ok(())
}

/// By the index of each value.
#[inline]
fn least_lengths(store: &Store) -> Vec<u32> {
    let values = &store.values;
    let mut lengths = Vec::<u32>::with_capacity(values.count());
    // A long value can share its operands with one that it grew from, which are then not read again.
    const MOST_KEPT: usize = 16;
    let mut long = Vec::new();
    for value in values.ids() {
        let sum = |operands: &[ValueId]| {
            operands
                .iter()
                .fold(0_usize, |sum, it| sum.saturating_add(lengths[it.index()] as usize))
        };
        let length = match values[value].kind {
            Kind::Int => 1,
            Kind::String | Kind::Code => values.bytes(value).len(),
            Kind::Def(def) => store.name_of(def).len(),
            Kind::Variable(name) => values.bytes(name.value()).len(),
            _ if values[value].operand_count() >= LONG_OPERANDS => {
                let (place, operands) = (values.place_of_operands(value), values.operands(value));
                let is_part = |(part, _): &(Range<usize>, _)| {
                    place.start <= part.start && part.end <= place.end
                };
                let (part, known) = match long.iter().position(is_part) {
                    Some(index) => long.remove(index),
                    None => (place.start..place.start, 0),
                };
                let (front, back) =
                    (&operands[..part.start - place.start], &operands[part.end - place.start..]);
                let length = sum(front).saturating_add(known).saturating_add(sum(back));
                long.truncate(MOST_KEPT);
                long.insert(0, (place, length));
                length
            }
            _ => sum(values.operands(value)),
        };
        lengths.push(length.saturating_add(1).try_into().unwrap_or(u32::MAX));
    }
    lengths
}
