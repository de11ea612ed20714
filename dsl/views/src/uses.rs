//! Which defs refer to a def.

use std::io::{self, BufWriter, Write};

use rustc_hash::{FxHashMap, FxHashSet};
use tdgen_dsl::{Field, Origin, OriginKind, Record, Records, Value, ValueKind};

use crate::text::{counted, printable};
use crate::{Glob, Selection, main_class};

/// Writes a line for each selected def: its name, the fields in which it refers to one of the
/// filter's [`uses`](crate::Filter::uses), and the place of the statement that made it.
///
/// # Errors
///
/// If `out` fails.
pub fn write_uses(out: impl Write, records: &Records, selection: &Selection) -> io::Result<()> {
    const WIDEST: usize = 48;
    let mut users = Users::of(&selection.filter().uses);
    // A class used as a value shows at the defs that hold it.
    let is_held = records.defs_held_by(&mut records.defs().filter(|def| !def.is_class_value()));
    let mut rows = Vec::new();
    for def in records.defs_in_source_order() {
        if !selection.has(def) || (def.is_class_value() && is_held[def.sequence()]) {
            continue;
        }
        let fields = users.fields_of(def).filter(|&field| selection.has_field(field));
        let fields: Vec<_> = fields.map(Field::name).collect();
        if !fields.is_empty() {
            rows.push([name_of(def), fields.join(", "), place_of(def)]);
        }
    }
    let width = |column: usize| rows.iter().map(|row| row[column].len()).max().unwrap_or(0);
    let (names, fields) = (width(0).min(WIDEST), width(1).min(WIDEST));
    let mut out = BufWriter::new(out);
    for [name, field, place] in &rows {
        writeln!(out, "{name:names$}  {field:fields$}  {place}")?;
    }
    writeln!(out, "\n{}", counted(rows.len(), "record"))?;
    out.flush()
}

pub(crate) fn name_of(def: Record) -> String {
    if def.is_anonymous() && !main_class(def).is_empty() {
        return printable(format_args!("{} ({})", def.name(), main_class(def)));
    }
    printable(def.name())
}

/// That of its outermost statement: for a def from a multiclass, the `defm`.
fn place_of(def: Record) -> String {
    let origins = def.origins();
    let is_defm = |origin: &&Origin| matches!(origin.kind(), OriginKind::Defm { .. });
    let location = origins.iter().rfind(is_defm).map_or(def.location(), |defm| defm.location());
    printable(format_args!("{}:{}", location.path().display(), location.line()))
}

/// The defs that `values` refer to, each once: at any depth in lists and dags, and in the fields of
/// the defs that `enters` holds for.
pub fn defs_in<'a>(
    values: impl IntoIterator<Item = Value<'a>>,
    enters: impl Fn(Record<'a>) -> bool,
) -> Vec<Record<'a>> {
    let (mut pending, mut seen) = (Vec::from_iter(values), FxHashSet::default());
    let mut defs = Vec::new();
    while let Some(value) = pending.pop() {
        if seen.insert(value) {
            defs.extend(value.to::<Record>());
            add_parts(value, &enters, &mut pending);
        }
    }
    defs
}

fn add_parts<'a>(
    value: Value<'a>,
    enters: impl Fn(Record<'a>) -> bool,
    parts: &mut Vec<Value<'a>>,
) {
    match value.kind() {
        ValueKind::List(list) => parts.extend(list.iter()),
        ValueKind::Dag(dag) => {
            parts.push(dag.operator());
            parts.extend(dag.args().map(|arg| arg.value()));
        }
        ValueKind::Def(def) if enters(def) => parts.extend(def.fields().map(Field::value)),
        _ => {}
    }
}

/// Tells which values lead to a def of certain names. Each value is searched once.
pub(crate) struct Users<'g, 'a> {
    names: &'g [Glob],
    leads_there: FxHashMap<Value<'a>, bool>,
}

impl<'g, 'a> Users<'g, 'a> {
    pub fn of(names: &'g [Glob]) -> Self {
        Users { names, leads_there: FxHashMap::default() }
    }

    /// A field that only names its own def is no use of it.
    pub fn fields_of(&mut self, def: Record<'a>) -> impl Iterator<Item = Field<'a>> {
        def.fields().filter(move |field| {
            Some(field.value()) != def.as_value() && self.search(field.value())
        })
    }

    /// Depth first, without recursion. A value on a cycle counts as leading nowhere while it is open.
    fn search(&mut self, root: Value<'a>) -> bool {
        let mut open: Vec<(Value<'a>, Vec<Value<'a>>)> = Vec::new();
        let mut next = Some(root);
        while let Some(value) = next {
            if self.enter(value, &mut open) {
                self.leads_there.extend(open.into_iter().map(|(outer, _)| (outer, true)));
                return true;
            }
            while open.pop_if(|(_, parts)| parts.is_empty()).is_some() {}
            next = open.last_mut().and_then(|(_, parts)| parts.pop());
        }
        false
    }

    /// Tells whether `value` is known to lead there. If it is new, its parts are added to `open`.
    fn enter(&mut self, value: Value<'a>, open: &mut Vec<(Value<'a>, Vec<Value<'a>>)>) -> bool {
        if !matches!(value.kind(), ValueKind::List(_) | ValueKind::Dag(_) | ValueKind::Def(_)) {
            return false;
        }
        *self.leads_there.entry(value).or_insert_with(|| {
            let mut parts = Vec::new();
            add_parts(value, Record::is_class_value, &mut parts);
            open.push((value, parts));
            let def = value.to::<Record>();
            def.is_some_and(|def| self.names.iter().any(|glob| glob.matches(def.name())))
        })
    }
}
