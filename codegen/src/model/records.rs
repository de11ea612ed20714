//! `--gen-records`: any class as an enum of its defs.

use tdgen_dsl::{Error, Record};

use super::catalog::{Catalog, ENUM_ITEMS, Members};
use super::values::{Encoding, field_values};
use super::{Column, Enumeration, code_span};
use crate::naming::{self, Case};

pub(super) fn members<'a>(class: Record<'a>, type_name: &str) -> Members<'a> {
    let defs = class.derived_defs_in_source_order();
    let labels: Vec<_> = defs.iter().map(|def| def.name()).collect();
    Members::new(class, type_name, defs, &labels)
}

pub(super) fn enumeration<'a>(
    members: &Members<'a>,
    catalog: &Catalog<'_, 'a>,
) -> Result<Enumeration, Error> {
    // Each column has the name that it would like, until all are known and can be spelt together.
    let mut columns = Vec::new();
    for field in members.class.fields() {
        let (name, shown) = (field.name(), code_span(field.name()));
        let values = field_values(&members.defs, name)?;
        let encoding = Encoding::choose(field.ty(), &values, catalog);
        columns.push(encoding.column(name, &format!("The field {shown}."), &values));
        let doc = format!("Which bits of {shown} are fixed, and their values.");
        columns.extend(encoding.fixed_bits_column(&format!("{name}_fixed_bits"), &doc, &values));
    }
    let wanted: Vec<_> = columns.iter().map(|column| &column.name).collect();
    let spellings = naming::spell_all(&wanted, Case::Snake, ENUM_ITEMS);
    columns.iter_mut().zip(spellings).for_each(|(column, name)| column.name = name);

    let names = || members.defs.iter().map(|def| def.name());
    Ok(Enumeration {
        name: members.type_name.clone(),
        doc: format!(
            "The defs of the class {}, in the order of their definitions.",
            code_span(members.class.name())
        ),
        variants: members.variants(names()),
        keys: vec![Column::of_texts("name", "The name of the def.", names())],
        columns,
    })
}
