//! Finds the differences between two defs, by fingerprints alone.

use std::cmp::Ordering;

use tdgen_dsl::Field;

use super::change::Versions;
use crate::side::{Both, Pair, Side, Views};

/// The fingerprints of the two versions, so it is equal wherever the very same difference is. An
/// absent field has 0.
pub(super) type DifferenceKey = Both<u64>;

/// `None` if the defs have the same superclasses.
pub(super) fn differing_classes<'a>(views: &Views<'a>, defs: Pair<'a>) -> Option<DifferenceKey> {
    let key = Both::from_fn(|side| views[side].stable().classes_fingerprint(defs[side]));
    key.differ().then_some(key)
}

/// Visits the fields that are not the same in both defs, in the byte order of their names.
pub(crate) fn differing_fields<'a>(
    views: &Views<'a>,
    defs: Pair<'a>,
    mut visit: impl FnMut(Versions<'a>, DifferenceKey),
) {
    let fingerprints: Both<Vec<u64>> =
        Both::from_fn(|side| views[side].stable().field_fingerprints(defs[side]).collect());
    // The positions of the fields that are still to be compared.
    let mut rest = Both::from_fn(|side| views[side].stable().positions_by_name(defs[side]));
    loop {
        let same_count = (rest.old.iter().zip(rest.new))
            .take_while(|&(&old, &new)| fingerprints.old[old] == fingerprints.new[new])
            .count();
        rest = rest.map(|positions| &positions[same_count..]);

        let mut fields = Both::from_fn(|side| defs[side].nth_field(*rest[side].first()?));
        match fields.map(|field| field.map(Field::name)) {
            Both { old: None, new: None } => return,
            // The name that comes first is absent from the other def.
            Both { old: Some(old), new: Some(new) } => match old.cmp(new) {
                Ordering::Less => fields.new = None,
                Ordering::Greater => fields.old = None,
                Ordering::Equal => {}
            },
            _ => {}
        }
        let fingerprint = |side: Side| match fields[side] {
            Some(_) => fingerprints[side][rest[side][0]],
            None => 0,
        };
        visit(fields, Both::from_fn(fingerprint));
        rest = Both::from_fn(|side| &rest[side][usize::from(fields[side].is_some())..]);
    }
}
