//! `--dump --stable`. Users commit this format: any change to it needs a new version.

use std::io::{self, Write};

use rustc_hash::FxHashSet;

use super::Dump;
use crate::Stable;
use crate::sorting::Order;
use crate::store::{Printer, RecordId, Store};

const HEADER: &str = "// tdgen stable dump, version 1\n";

#[inline]
pub(super) fn write(dump: &Dump, mut roots: Vec<RecordId>, out: &mut dyn Write) -> io::Result<()> {
    let (store, stable) = (&dump.records.store, dump.records.stable());
    // A class used as a value that nothing keeps was only a step in some calculation.
    roots.retain(|&def| dump.chosen.is_some() || !store.is_class_value(def));
    let shown_values = roots.iter().flat_map(|&def| {
        let fields = store.fields_of(def).iter().zip(&store.records[def].values);
        fields.filter(|(field, _)| dump.shows(field.name)).map(|(_, &value)| value)
    });
    // A numbered def that a shown field refers to is called by a label, and is always shown whole.
    let labelled: FxHashSet<_> = stable.numbered_defs_behind(shown_values).into_iter().collect();

    let (mut numbered, named): (Vec<_>, Vec<_>) =
        roots.into_iter().partition(|&def| stable.is_numbered(dump.records.record(def)));
    numbered.retain(|def| !labelled.contains(def));
    numbered.extend(&labelled);
    // Equal class values are one value, but a def that is written twice is there twice.
    let mut values_seen = FxHashSet::default();
    numbered.order();
    numbered.retain(|&def| !store.is_class_value(def) || values_seen.insert(stable.label(def)));
    numbered.order_by_cached_key(|&def| (sort_key(store, &stable, def), stable.label(def)));

    let mut printer = Printer::new(store, out).with_spelling(&stable);
    printer.text(HEADER);
    for (index, &def) in named.iter().chain(&numbered).enumerate() {
        let (data, is_labelled) = (&store.records[def], labelled.contains(&def));
        printer.text("def ");
        if index < named.len() || is_labelled {
            printer.value(data.as_value)?;
        } else {
            printer.text("anonymous");
        }
        printer.text(" {");
        printer.superclasses(def);
        for &slot in stable.positions_by_name(dump.records.record(def)) {
            let field = &store.fields_of(def)[slot];
            if is_labelled || dump.shows(field.name) {
                printer.field(field, data.values[slot])?;
            }
        }
        printer.text("}\n");
        printer.flush_if_full()?;
    }
    printer.flush()
}

/// The class and the start of the values. Sorted by these, an edited def mostly keeps its place.
#[inline]
fn sort_key(store: &Store, stable: &Stable, def: RecordId) -> Vec<u8> {
    const LENGTH: usize = 512;
    let class = store.records.parents_of(def).first().map(|&class| store.name_of(class));
    let (Ok(values) | Err(values)) = store.print_spelt_up_to(LENGTH, Some(stable), |printer| {
        store.records[def].values.iter().try_for_each(|&value| {
            printer.text(" ");
            printer.value(value)
        })
    });
    [class.unwrap_or_default(), &values].concat()
}
