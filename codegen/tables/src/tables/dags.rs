//! A dag as typed cells. [`crate::rust::dags`] declares their types.

use tdgen_dsl::collecting::Collect;
use tdgen_dsl::{Dag, Record, Value, ValueKind};

use super::Cell;
use super::catalog::{Catalog, Members};

pub const NODE: &str = "DagNode";
pub const ARGUMENT: &str = "DagArg";
pub const VALUE: &str = "DagValue";

/// Past this, rustc's own limits are near.
const MOST_DEPTH: usize = 32;
const OWN_VARIANTS: [&str; 7] = ["Unset", "Int", "Text", "List", "Dag", "Def", "Other"];

pub(super) fn cell<'a>(dag: Dag<'a>, catalog: &Catalog<'_, 'a>) -> Cell {
    node(dag, catalog, 0)
}

/// The variant of `DagValue` that holds one of `members`.
pub fn variant_for(members: &Members<'_>) -> String {
    let is_taken = OWN_VARIANTS.contains(&members.type_name.trim_end_matches('_'));
    members.type_name.clone() + if is_taken { "_" } else { "" }
}

fn node<'a>(dag: Dag<'a>, catalog: &Catalog<'_, 'a>, depth: usize) -> Cell {
    let name = |name: Option<&str>| Cell::optional(name.map(|name| Cell::Text(name.to_owned())));
    let mut arguments = Vec::new();
    for arg in dag.args() {
        let fields =
            vec![("name", name(arg.name())), ("value", value(arg.value(), catalog, depth))];
        arguments.push(Cell::Struct { ty: ARGUMENT, fields });
    }
    let fields = vec![
        ("operator", value(dag.operator(), catalog, depth)),
        ("name", name(dag.name())),
        ("args", Cell::Slice(arguments)),
    ];
    Cell::Struct { ty: NODE, fields }
}

fn value<'a>(of: Value<'a>, catalog: &Catalog<'_, 'a>, depth: usize) -> Cell {
    match of.kind() {
        ValueKind::Unset => {
            Cell::Variant { ty: VALUE, name: "Unset".to_owned(), fields: Vec::new() }
        }
        ValueKind::Def(record) => def(record, catalog),
        ValueKind::Dag(dag) if depth < MOST_DEPTH => {
            variant("Dag", Cell::Reference(Box::new(node(dag, catalog, depth + 1))))
        }
        ValueKind::List(list) if depth < MOST_DEPTH => variant(
            "List",
            Cell::Slice(list.iter().map(|it| value(it, catalog, depth + 1)).collect_vec()),
        ),
        _ => match (of.to::<i64>(), of.to::<&str>()) {
            (Some(number), _) => variant("Int", Cell::Int(number)),
            (_, Some(text)) => variant("Text", Cell::Text(text.to_owned())),
            _ => variant("Other", Cell::Text(of.to_string())),
        },
    }
}

/// The most general enum is taken, so that a new enum for a subclass changes no value.
fn def<'a>(def: Record<'a>, catalog: &Catalog<'_, 'a>) -> Cell {
    let mut best: Option<(&Members<'a>, usize)> = None;
    for members in catalog.all() {
        let Some(index) = members.index_of(def) else { continue };
        if best.is_none_or(|(other, _)| other.class.inherits_from(members.class)) {
            best = Some((members, index));
        }
    }
    match best {
        Some((members, index)) => variant(&variant_for(members), members.cell_at(index)),
        None => variant("Def", Cell::Text(def.name().to_owned())),
    }
}

fn variant(name: &str, inner: Cell) -> Cell {
    Cell::Variant { ty: VALUE, name: name.to_owned(), fields: vec![(String::new(), inner)] }
}
