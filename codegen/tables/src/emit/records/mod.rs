//! `--gen-records`: any class as an enum of its defs.

use tdgen_dsl::collecting::Collect;
use tdgen_dsl::sorting::Order;
use tdgen_dsl::{Error, Record, Records};

use super::{Names, Section};
use crate::naming::{self, Case};
use crate::rust::Output;
use crate::tables::catalog::{Catalog, ENUM_ITEMS, Members};
use crate::tables::values::{Encoding, values_of};
use crate::tables::{Column, Enumeration, code_span, markdown};

/// The class, and the enum, of the types of values.
pub const VALUE_TYPE: &str = "ValueType";

pub struct ClassEnums<'a> {
    /// By name.
    classes: Vec<Record<'a>>,
    /// Whether another section has reserved [`VALUE_TYPE`] for the enum of that class.
    pub is_value_type_reserved: bool,
}

impl<'a> ClassEnums<'a> {
    pub fn new(records: &'a Records, classes: &[String]) -> Result<Self, Error> {
        let classes = classes.iter().map(|class| records.require_class(class));
        let mut classes = classes.try_collect_vec()?;
        classes.order_by_key(|class| class.name());
        classes.dedup();
        Ok(ClassEnums { classes, is_value_type_reserved: false })
    }
}

impl<'a> Section<'a> for ClassEnums<'a> {
    fn wanted_types(&self) -> Result<Vec<String>, Error> {
        Ok(self.classes.iter().map(|class| class.name().to_owned()).collect_vec())
    }

    fn declare(&self, type_names: &[String]) -> Result<Vec<Members<'a>>, Error> {
        let members = |(&class, type_name): (&Record<'a>, &String)| {
            let is_reserved_for_it = class.name() == VALUE_TYPE && self.is_value_type_reserved;
            let type_name = if is_reserved_for_it { VALUE_TYPE } else { type_name };
            let mut members =
                Members::of_defs(class, type_name, class.derived_defs_in_source_order());
            members.can_have_discriminants = !is_reserved_for_it;
            members
        };
        Ok(self.classes.iter().zip(type_names).map(members).collect_vec())
    }

    fn write(&self, names: &Names<'_, 'a>, out: &mut Output) -> Result<(), Error> {
        for members in names.own_enums {
            let enumeration = enumeration(members, names.catalog)?;
            out.add_enum_with_discriminants(&enumeration, members.discriminants.as_ref())?;
        }
        Ok(())
    }
}

fn enumeration<'a>(members: &Members<'a>, catalog: &Catalog<'_, 'a>) -> Result<Enumeration, Error> {
    // Each column has the name that it would like, until all are known and can be spelt together.
    let mut columns = Vec::new();
    for field in members.class.fields() {
        let (name, shown) = (field.name(), code_span(field.name()));
        let fields = members.defs.iter().map(|def| def.require_field(name));
        let fields = fields.try_collect_vec()?;
        let values = values_of(&fields)?;
        let encoding = Encoding::of_field(field, &fields, &values, catalog)?;
        columns.push(encoding.documented_column(name, field, &fields));
        let doc = format!("Which bits of {shown} are fixed, and their values.");
        columns.extend(encoding.fixed_bits_column(&format!("{name}_fixed_bits"), &doc, &values));
    }
    let wanted = columns.iter().map(|column| &column.name).collect_vec();
    let spellings = naming::spell_all(&wanted, Case::Snake, ENUM_ITEMS);
    columns.iter_mut().zip(spellings).for_each(|(column, name)| column.name = name);

    let names = || members.defs.iter().map(|def| def.name());
    let class = code_span(members.class.name());
    let summary = format!("The defs of the class {class}, in the order of their definitions.");
    Ok(Enumeration {
        name: members.type_name.clone(),
        doc: markdown::join(&[&markdown::from_text(&members.class.doc()), &summary]),
        variants: members.variants(names()),
        keys: vec![Column::of_texts("name", "The name of the def.", names())],
        columns,
    })
}
