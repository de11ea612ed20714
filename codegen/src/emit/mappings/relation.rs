//! Finds the instructions that an `InstrMapping` relates.
//!
//! Those of its `FilterClass` make a table. A row agrees in the `RowFields`, and a column has given
//! values in the `ColFields`. Each instruction in the key column is related to the rest of its row.

use rustc_hash::FxHashMap;
use tdgen_dsl::collecting::Collect;
use tdgen_dsl::{Error, Field, Record, Value, ValueKind};

use crate::blame::{abridged, misuse};
use crate::tables::catalog::Members;

pub(super) struct Relation<'a> {
    pub def: Record<'a>,
    /// What each of the `ValueCols` is named after.
    pub columns: Vec<String>,
    /// By key, and then by column.
    pub pairs: Vec<Pair>,
}

/// Instructions are given by their opcodes.
pub(super) struct Pair {
    pub key: usize,
    pub column: usize,
    pub related: usize,
}

impl<'a> Relation<'a> {
    pub fn read(def: Record<'a>, opcodes: &Members<'a>) -> Result<Self, Error> {
        let filter = def.require_field("FilterClass")?;
        let class = def.records().require_class(filter.get()?);
        let class = class.map_err(|error| misuse(filter, error.diagnostics()[0].message()))?;
        let (row_fields, column_fields) =
            (def.require_field("RowFields")?, def.require_field("ColFields")?);
        let (row_names, column_names): (Vec<&str>, Vec<&str>) =
            (row_fields.get()?, column_fields.get()?);
        let (key, columns): (Vec<&str>, Vec<Vec<&str>>) =
            (def.get("KeyCol")?, def.get("ValueCols")?);
        check_columns(def, column_names.len(), &key, &columns)?;

        let mut keys = Vec::new();
        // For each row and column, the instructions there.
        let mut table: FxHashMap<_, Vec<usize>> = FxHashMap::default();
        for (opcode, &instruction) in opcodes.defs.iter().enumerate() {
            if !instruction.inherits_from(class) {
                continue;
            }
            let row = values(instruction, &row_names, row_fields)?;
            let own = values(instruction, &column_names, column_fields)?;
            let own = own.into_iter().map(spellings).collect_vec();
            let is_in = |column: &[&str]| {
                own.iter().zip(column).all(|(own, wanted)| own.iter().any(|it| it == wanted))
            };
            for (position, column) in columns.iter().enumerate() {
                if is_in(column) {
                    table.entry((row.clone(), position)).or_default().push(opcode);
                }
            }
            if is_in(&key) {
                keys.push((opcode, row));
            }
        }

        let mut pairs = Vec::new();
        for (key, row) in keys {
            for column in 0..columns.len() {
                match table.get(&(row.clone(), column)).map_or(&[][..], Vec::as_slice) {
                    [] => {}
                    &[related] => pairs.push(Pair { key, column, related }),
                    &[first, second, ..] => {
                        return Err(ambiguity(
                            def,
                            [key, first, second].map(|it| opcodes.defs[it]),
                        ));
                    }
                }
            }
        }
        let columns = columns.iter().map(|column| label(&column_names, column)).collect_vec();
        Ok(Relation { def, columns, pairs })
    }
}

fn check_columns(
    def: Record<'_>,
    width: usize,
    key: &[&str],
    columns: &[Vec<&str>],
) -> Result<(), Error> {
    let uneven = format!("a column needs one value for each of the `ColFields`, which are {width}");
    if key.len() != width {
        return Err(misuse(def.require_field("KeyCol")?, uneven));
    }
    let field = def.require_field("ValueCols")?;
    if columns.is_empty() {
        return Err(misuse(field, "a mapping needs at least one column in `ValueCols`"));
    }
    if columns.iter().any(|column| column.len() != width) {
        return Err(misuse(field, uneven));
    }
    Ok(())
}

/// The values of the fields that `list` gives the `names` of.
fn values<'a>(
    instruction: Record<'a>,
    names: &[&str],
    list: Field<'a>,
) -> Result<Vec<Value<'a>>, Error> {
    let mut values = Vec::new();
    for name in names {
        let Some(field) = instruction.field(name) else {
            let message =
                format!("`{}` has no field `{}`", instruction.name(), name.escape_debug());
            return Err(misuse(list, message).with_note_at("it is here", instruction.location()));
        };
        values.push(field.value());
    }
    Ok(values)
}

/// The texts by which a column can mean `value`.
fn spellings(value: Value<'_>) -> Vec<String> {
    let printed = || abridged(value, 1 << 16);
    match value.kind() {
        ValueKind::String(text) | ValueKind::Code(text) => vec![text.to_owned()],
        ValueKind::Bit(bit) => vec![printed(), bit.to_string()],
        ValueKind::Bits(bits) => {
            bits.to_u128().iter().map(u128::to_string).chain([printed()]).collect_vec()
        }
        _ => vec![printed()],
    }
}

fn ambiguity(mapping: Record<'_>, [key, first, second]: [Record<'_>; 3]) -> Error {
    let [name, key, one, other] = [mapping, key, first, second].map(Record::name);
    mapping
        .error(format!("`{name}` relates `{key}` to both `{one}` and `{other}`"))
        .with_note_at("one is here", first.location())
        .with_note_at("the other is here", second.location())
        .with_help("add a field that tells them apart to `RowFields`")
}

/// A value that is no word, such as `1`, comes after the name of its field.
fn label(fields: &[&str], values: &[&str]) -> String {
    let mut words = Vec::new();
    for (&field, &value) in fields.iter().zip(values) {
        if !value.starts_with(|first: char| first.is_ascii_alphabetic()) {
            words.push(field);
        }
        words.push(value);
    }
    words.join("_")
}
