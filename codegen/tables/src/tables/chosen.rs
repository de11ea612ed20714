//! The fields that options name, and what they give each enum.

use rustc_hash::FxHashMap;
use tdgen_dsl::{Error, ErrorKind, Field, Record, Records, TypeKind};

use super::{Cell, Column, Shape};
use crate::blame::misuse;
use crate::options::Options;

/// Each field is that of its class.
#[derive(Default)]
pub struct Chosen<'a> {
    pub discriminants: Vec<Field<'a>>,
    pub docs: Vec<Field<'a>>,
    pub references: Vec<Reference<'a>>,
    pub has_typed_dags: bool,
    pub has_row_defs: bool,
}

pub struct Reference<'a> {
    pub field: Field<'a>,
    /// The class of the defs that it names.
    pub target: Record<'a>,
}

impl<'a> Chosen<'a> {
    pub fn read(records: &'a Records, options: &Options) -> Result<Self, Error> {
        let (has_typed_dags, has_row_defs) = (options.has_typed_dags, options.has_row_defs);
        let mut chosen = Chosen { has_typed_dags, has_row_defs, ..Chosen::default() };
        for path in &options.discriminants {
            let field = field_at(records, path)?;
            if !matches!(field.ty().kind(), TypeKind::Bit | TypeKind::Bits(_) | TypeKind::Int) {
                return Err(wrong_type(field, "a discriminant", "a number"));
            }
            let is_rival = |it: &&Field| it.record() == field.record() && **it != field;
            if let Some(other) = chosen.discriminants.iter().find(is_rival) {
                let message = format!("`{}` cannot have two discriminants", field.record().name());
                return Err(field
                    .error(message)
                    .with_note_at("the other is here", other.location()));
            }
            chosen.discriminants.push(field);
        }
        for path in &options.doc_fields {
            let field = field_at(records, path)?;
            if field.ty().kind() != TypeKind::String {
                return Err(wrong_type(field, "a doc", "a `string`"));
            }
            if !chosen.docs.contains(&field) {
                chosen.docs.push(field);
            }
        }
        for text in &options.references {
            let (path, target) =
                text.split_once('=').map_or((&**text, None), |it| (it.0, Some(it.1)));
            let field = field_at(records, path)?;
            let element = match field.ty().kind() {
                TypeKind::List(element) => element,
                _ => field.ty(),
            };
            if element.kind() != TypeKind::String {
                return Err(wrong_type(field, "a reference", "a `string` or a `list<string>`"));
            }
            let target =
                target.map_or(Ok(field.record()), |it| records.require_class(it.trim()))?;
            chosen.references.push(Reference { field, target });
        }
        Ok(chosen)
    }

    /// That of `class`, or else of its nearest superclass that has one.
    pub fn discriminant_of(&self, class: Record<'a>) -> Option<Field<'a>> {
        let mut nearest_first = class.superclasses().into_iter().chain([class]).rev();
        nearest_first
            .find_map(|it| self.discriminants.iter().copied().rfind(|field| field.record() == it))
    }

    /// What `field`, of a class or a def, refers to.
    pub fn reference_in(&self, field: Field<'a>) -> Option<&Reference<'a>> {
        self.references.iter().rfind(|it| {
            it.field.name() == field.name() && is_or_inherits(field.record(), it.field.record())
        })
    }
}

pub fn is_or_inherits(record: Record<'_>, class: Record<'_>) -> bool {
    record == class || record.inherits_from(class)
}

fn field_at<'a>(records: &'a Records, path: &str) -> Result<Field<'a>, Error> {
    let Some((class, field)) = path.trim().split_once('.') else {
        let message = format!("`{}` is not a class and its field", path.escape_debug());
        return Err(Error::new(ErrorKind::Invalid, message).with_help("write it as in `Op.Code`"));
    };
    records.require_class(class)?.require_field(field)
}

fn wrong_type(field: Field<'_>, role: &str, wanted: &str) -> Error {
    field.error(format!("to be {role}, `{}` must be {wanted}, not `{}`", field.name(), field.ty()))
}

/// The value of `declared` in each of `defs`. No two are equal.
pub fn discriminants<'a>(declared: Field<'a>, defs: &[Record<'a>]) -> Result<Column, Error> {
    let shape = match declared.ty().kind() {
        TypeKind::Bit => Shape::Unsigned(1),
        // `repr(u128)` is newer than the oldest Rust that generated code needs.
        TypeKind::Bits(width) => Shape::Unsigned(width.min(u64::BITS as usize)),
        _ => Shape::Int,
    };
    let (mut cells, mut owners) = (Vec::new(), FxHashMap::default());
    for &def in defs {
        let field = def.require_field(declared.name())?;
        let cell = match shape {
            Shape::Unsigned(width) => {
                let number: u128 = field.get()?;
                if number >> width != 0 {
                    let message = format!("the discriminant {number} does not fit in {width} bits");
                    return Err(misuse(field, message));
                }
                Cell::Unsigned(number)
            }
            _ => Cell::Int(field.get()?),
        };
        let number = cell.number();
        if let Some(first) = owners.insert(number, def) {
            let (ours, theirs) = (def.name(), first.name());
            let message = format!("`{ours}` and `{theirs}` both have the discriminant {number}");
            return Err(def
                .error(message)
                .with_note_at(format!("`{theirs}` is here"), first.location()));
        }
        cells.push(cell);
    }
    Ok(Column::new("value", "", shape, cells))
}
