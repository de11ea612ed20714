//! The properties of an intrinsic.
//!
//! The enum comes from the description, so it follows each release of LLVM: a def such as `IntrNoMem`
//! is a variant, and a class such as `Range` is one with the fields of that class.

use std::collections::HashMap;

use tdgen_dsl::collecting::Collect;
use tdgen_dsl::sorting::Order;
use tdgen_dsl::{Error, Field, List, Record, Records};

use super::{OPERAND, PROPERTY, variant};
use crate::blame::error_in_list;
use crate::naming::{self, Case, Numbered};
use crate::tables::catalog::Catalog;
use crate::tables::values::{Encoding, field_values};
use crate::tables::{Cell, Shape, code_span};

#[derive(Debug)]
pub(crate) struct PropertyVariant {
    pub name: String,
    pub doc: String,
    pub fields: Vec<(String, Shape)>,
}

/// 0 for the result, and 1 for the first parameter.
const OPERAND_FIELD: &str = "ArgNo";
/// A property that only lists others, all about one operand.
const GROUP_CLASS: &str = "ArgInfo";
const GROUP_MEMBER_CLASS: &str = "ArgProperty";

/// A def, or a class with arguments.
struct Kind<'c, 'a> {
    name: String,
    record: Record<'a>,
    has_operand: bool,
    /// Each field's name in the class and in Rust.
    fields: Vec<(&'a str, String, Encoding<'c, 'a>)>,
}

pub(super) struct Properties<'c, 'a> {
    kinds: Vec<Kind<'c, 'a>>,
    indexes: HashMap<Record<'a>, usize>,
    defaults: Vec<Record<'a>>,
}

impl<'c, 'a> Properties<'c, 'a> {
    pub fn find(records: &'a Records, catalog: &'c Catalog<'c, 'a>) -> Result<Self, Error> {
        let base = records.require_class(PROPERTY)?;
        let defs = base.derived_defs();
        // A class that adds no field only groups defs, unless it is itself used as a value.
        let adds_fields = |record: &Record| record.fields().len() > base.fields().len();
        let is_variant = |class: &Record| match class.inherits_from(base) {
            true => {
                class.name() != GROUP_CLASS
                    && (adds_fields(class)
                        || defs.iter().any(|def| def.is_anonymous() && def.parents().eq([*class])))
            }
            false => class.is_subclass_of(GROUP_MEMBER_CLASS),
        };
        let is_plain =
            |def: &Record| !def.is_anonymous() && !def.parents().any(|class| adds_fields(&class));
        let sources = defs
            .iter()
            .copied()
            .filter(is_plain)
            .chain(records.classes().filter(is_variant))
            .collect_vec();
        let labels = sources.iter().map(|record| record.name()).collect_vec();
        let labels = Numbered::new(records).labels(&labels, &sources);
        let names = naming::spell_all(&labels, Case::UpperCamel, &[]);

        let mut kinds = Vec::new();
        for (&record, name) in sources.iter().zip(names) {
            let is_own =
                |field: &Field| field.name() != OPERAND_FIELD && base.field(field.name()).is_none();
            let own = record.fields().filter(is_own).collect_vec();
            let uses = if record.is_class() { record.derived_defs() } else { vec![record] };
            let spellings = naming::spell_all(
                &own.iter().map(|field| field.name()).collect_vec(),
                Case::Snake,
                &["operand"],
            );
            let mut fields = Vec::new();
            for (field, spelling) in own.into_iter().zip(spellings) {
                fields.push((
                    field.name(),
                    spelling,
                    Encoding::choose(field.ty(), &field_values(&uses, field.name())?, catalog),
                ));
            }
            let has_operand = record.field(OPERAND_FIELD).is_some() || !record.inherits_from(base);
            kinds.push(Kind { name, record, has_operand, fields });
        }
        let mut defaults = Vec::new();
        for def in defs {
            if def.get("IsDefault")? {
                defaults.push(def);
            }
        }
        Ok(Properties { kinds, indexes: sources.into_iter().zip(0..).collect(), defaults })
    }

    /// Sorted, so that intrinsics with the same properties share one list.
    pub fn of(&self, intrinsic: Record<'a>) -> Result<Cell, Error> {
        let mut properties: Vec<Record> = intrinsic.get("IntrProperties")?;
        if !intrinsic.get::<bool>("DisableDefaultAttributes")? {
            properties.extend(&self.defaults);
        }
        if properties.iter().any(|property| property.name() == "IntrNoReturn") {
            properties.retain(|property| property.name() != "IntrWillReturn");
        }
        check_groups(intrinsic, &properties)?;
        let mut cells = Vec::new();
        for property in properties {
            let members = if property.is_subclass_of(GROUP_CLASS) {
                property.get("Properties")?
            } else {
                vec![property]
            };
            for member in members {
                cells.push(self.cell(member, property, intrinsic)?);
            }
        }
        cells.order();
        cells.dedup();
        Ok(Cell::Slice(cells))
    }

    /// `located` is the record that says which operand is meant.
    fn cell(
        &self,
        property: Record<'a>,
        located: Record<'a>,
        intrinsic: Record<'a>,
    ) -> Result<Cell, Error> {
        let index = property
            .superclasses()
            .into_iter()
            .chain([property])
            .rev()
            .find_map(|record| self.indexes.get(&record));
        let kind = &self.kinds
            [*index.ok_or_else(|| property.error("a property needs a class of its own here"))?];
        let mut fields = Vec::new();
        if kind.has_operand {
            let operand = match located.get::<u32>(OPERAND_FIELD)?.checked_sub(1) {
                None => variant(OPERAND, "Result", []),
                Some(index) if (index as usize) < intrinsic.get::<List>("ParamTypes")?.len() => {
                    variant(OPERAND, "Param", [("", Cell::Int(index.into()))])
                }
                Some(index) => {
                    let message = format!(
                        "`{}` has no parameter {index}, counted from 0, for its `{}`",
                        intrinsic.name(),
                        kind.name
                    );
                    return Err(error_in_list(intrinsic, "IntrProperties", located, message));
                }
            };
            fields.push(("operand".to_owned(), operand));
        }
        for (field, spelling, encoding) in &kind.fields {
            fields.push((spelling.clone(), encoding.cell(property.get(field)?)));
        }
        Ok(Cell::Variant { ty: PROPERTY, name: kind.name.clone(), fields })
    }

    pub fn into_variants(self) -> Vec<PropertyVariant> {
        let to_variant = |kind: Kind| {
            let operand =
                kind.has_operand.then(|| ("operand".to_owned(), Shape::Named(OPERAND.to_owned())));
            let fields = operand
                .into_iter()
                .chain(kind.fields.into_iter().map(|(_, name, encoding)| (name, encoding.shape())))
                .collect_vec();
            PropertyVariant { name: kind.name, doc: code_span(kind.record.name()), fields }
        };
        self.kinds.into_iter().map(to_variant).collect_vec()
    }
}

/// Each group is about a parameter, which has no other.
fn check_groups<'a>(intrinsic: Record<'a>, properties: &[Record<'a>]) -> Result<(), Error> {
    let mut described = Vec::new();
    for &group in properties.iter().filter(|property| property.is_subclass_of(GROUP_CLASS)) {
        let message = match group.get::<u32>(OPERAND_FIELD)?.checked_sub(1) {
            None => format!("an `{GROUP_CLASS}` must be about a parameter, not the result"),
            Some(index) if described.contains(&index) => {
                format!("parameter {index}, counted from 0, has two `{GROUP_CLASS}`s")
            }
            Some(index) => {
                described.push(index);
                continue;
            }
        };
        return Err(error_in_list(intrinsic, "IntrProperties", group, message));
    }
    Ok(())
}
