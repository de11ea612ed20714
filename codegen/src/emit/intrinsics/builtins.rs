//! The C builtins that map to intrinsics.

use std::collections::HashMap;

use tdgen_dsl::collecting::Collect;
use tdgen_dsl::sorting::Order;
use tdgen_dsl::{Error, Record};

use crate::isa::optional;
use crate::tables::{Cell, Column, Shape};

/// Within one target, a builtin can stand for only one intrinsic.
pub(super) fn check_distinct(defs: &[Record], field: &str) -> Result<(), Error> {
    let mut in_source_order = defs.to_vec();
    in_source_order.order_by_key(|def| def.sequence());
    let mut owners = HashMap::new();
    for def in in_source_order {
        let Some(builtin) = text(def, field)? else { continue };
        if let Some(other) = owners.insert((text(def, "TargetPrefix")?, builtin), def) {
            let error = def.error(format!("two intrinsics have the builtin `{builtin}`"));
            let note = format!("the other is `{}`", other.name());
            return Err(error.with_note_at(note, other.location()));
        }
    }
    Ok(())
}

/// A column of a field that a def may lack or leave empty.
pub(super) fn optional_text(
    name: &str,
    doc: &str,
    defs: &[Record],
    field: &str,
) -> Result<Column, Error> {
    let cell = |&def| {
        Ok::<_, Error>(Cell::optional(text(def, field)?.map(|text| Cell::Text(text.to_owned()))))
    };
    let cells = defs.iter().map(cell).try_collect_vec()?;
    Ok(Column::new(name, doc, Shape::Text.optional(), cells))
}

fn text<'a>(def: Record<'a>, field: &str) -> Result<Option<&'a str>, Error> {
    Ok(optional::<&str>(def, field)?.filter(|text| !text.is_empty()))
}
