//! What the emitters of a machine share.

#[cfg(feature = "compiler")]
pub(super) mod hooks;
pub(super) mod methods;
#[cfg(feature = "compiler")]
pub(super) mod module;

use tdgen_dsl::collecting::Collect;
use tdgen_dsl::{Error, Record, Records};

use crate::isa::defs_in_source_order;
use crate::tables::catalog::Members;
use crate::tables::{Cell, Column, Enumeration, Shape};

/// An enum of all the defs of `class`, in source order.
pub(super) fn members_of_class<'a>(
    records: &'a Records,
    class: &str,
    type_name: &str,
) -> Result<Members<'a>, Error> {
    let defs = defs_in_source_order(records, class);
    Ok(Members::of_defs(records.require_class(class)?, type_name, defs))
}

/// An enum whose variants have the names of their defs.
pub(super) fn enumeration(members: &Members<'_>, doc: &str, columns: Vec<Column>) -> Enumeration {
    let names = members.defs.iter().map(|def| def.name()).collect_vec();
    labelled_enumeration(members, doc, &names, columns)
}

pub(super) fn labelled_enumeration(
    members: &Members<'_>,
    doc: &str,
    names: &[&str],
    columns: Vec<Column>,
) -> Enumeration {
    Enumeration {
        name: members.type_name.clone(),
        doc: doc.to_owned(),
        variants: members.variants(names.iter().copied()),
        keys: vec![Column::of_texts("name", "Its name in the description.", names.iter().copied())],
        columns,
    }
}

/// A column of `field`, which is a list of defs that `of` has, or is missing.
pub(super) fn list_column<'a>(
    name: &str,
    doc: &str,
    defs: &[Record<'a>],
    field: &str,
    of: &Members<'a>,
) -> Result<Column, Error> {
    let values = defs.iter().map(|def| def.field(field).map(|field| field.value()));
    Column::try_by_key(name, doc, Shape::slice_of(&of.type_name), values, |row| {
        Ok(of.slice(crate::isa::list_if_any(defs[row], field)?))
    })
}

/// A column of a number that a def may lack.
pub(super) fn number_column(
    name: &str,
    doc: &str,
    defs: &[Record<'_>],
    number: impl Fn(Record<'_>) -> Result<Option<i64>, Error>,
) -> Result<Column, Error> {
    let cell = |&def| {
        let known = number(def)?.and_then(|number| u32::try_from(number).ok());
        Ok::<_, Error>(Cell::optional(known.map(|number| Cell::Index(number as usize))))
    };
    let cells = defs.iter().map(cell).try_collect_vec()?;
    Ok(Column::new(name, doc, Shape::Index.optional(), cells))
}

/// A column of texts, in which an empty one is `None`.
pub(super) fn optional_texts<'t>(
    name: &str,
    doc: &str,
    texts: impl IntoIterator<Item = &'t str>,
) -> Column {
    let cell = |text: &str| Cell::optional((!text.is_empty()).then(|| Cell::Text(text.to_owned())));
    Column::new(name, doc, Shape::Text.optional(), texts.into_iter().map(cell))
}
