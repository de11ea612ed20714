//! `GenericEnum`.

use tdgen_dsl::collecting::Collect;
use tdgen_dsl::sorting::Order;
use tdgen_dsl::{Error, Record};

use super::source::{EnumSource, FieldName};
use crate::tables::catalog::{Catalog, Members};
use crate::tables::values::Encoding;
use crate::tables::{Cell, Column, Enumeration, Shape, code_span, markdown};

pub(super) struct GenericEnum<'a> {
    /// What a `TypeOf_` field calls it.
    pub source_name: String,
    doc: String,
    pub members: Members<'a>,
    labels: Vec<&'a str>,
    pub values: Column,
}

const VALUE_DOC: &str =
    "The number that the description gives it. An `as` cast gives its position instead.";

impl<'a> GenericEnum<'a> {
    pub fn read(
        source: &EnumSource<'a>,
        type_name: &str,
        catalog: &Catalog<'_, 'a>,
    ) -> Result<Self, Error> {
        let label = |def: Record<'a>| {
            source.name_field.map_or(Ok(def.name()), |field| field.of(def)?.get())
        };
        let mut labelled = source
            .class
            .derived_defs()
            .into_iter()
            .map(|def| Ok::<_, Error>((label(def)?, def)))
            .try_collect_vec()?;
        if source.value_field.is_none() {
            labelled.order_by_key(|&(label, _)| label);
        }
        let (labels, defs): (Vec<_>, Vec<_>) = labelled.into_iter().unzip();
        let values = match source.value_field {
            Some(field) => given_values(field, source.class, &defs, catalog)?,
            None => Column::new(
                "value",
                VALUE_DOC,
                Shape::Unsigned(32),
                (0..defs.len() as u128).map(Cell::Unsigned),
            ),
        };
        let mut members = Members::new(source.class, type_name, defs, &labels);
        members.take_docs(catalog.chosen)?;
        Ok(GenericEnum {
            doc: markdown::from_text(&source.doc),
            source_name: source.name.clone(),
            members,
            labels,
            values,
        })
    }

    pub fn into_enumeration(self) -> Enumeration {
        let (name, class) = (code_span(&self.source_name), code_span(self.members.class.name()));
        Enumeration {
            doc: markdown::join(&[&self.doc, &format!("The enum {name}, of the defs of {class}.")]),
            variants: self.members.variants(self.labels.iter().copied()),
            name: self.members.type_name,
            keys: vec![
                Column::of_texts("name", "The name that the description gives it.", self.labels),
                self.values,
            ],
            columns: Vec::new(),
        }
    }
}

fn given_values<'a>(
    field: FieldName<'a>,
    class: Record<'a>,
    defs: &[Record<'a>],
    catalog: &Catalog<'_, 'a>,
) -> Result<Column, Error> {
    let fields = field.in_each(defs)?;
    let numbers = fields.iter().map(|field| field.get().map(Cell::Int)).try_collect_vec()?;
    let values = fields.iter().map(|field| field.value()).collect_vec();
    let declared = class.field(field.name).or(fields.first().copied());
    Ok(match declared.map(|declared| Encoding::choose(declared.ty(), &values, catalog)) {
        Some(bits @ Encoding::Bits(..=128)) => bits.column("value", VALUE_DOC, &values),
        _ => Column::new("value", VALUE_DOC, Shape::Int, numbers),
    })
}
