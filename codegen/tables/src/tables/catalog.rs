//! Which defs are variants of which generated enums.

use rustc_hash::FxHashMap;
use tdgen_dsl::collecting::Collect;
use tdgen_dsl::{Error, Field, Record};

use super::chosen::Chosen;
use super::{Cell, Column, Variant, markdown};
use crate::naming::{self, Case, Numbered};

/// What no variant or field may be called: the items that emitters give an enum, and the methods of
/// its traits, which an inherent one would hide. `min` and `max` are more use as fields.
pub const ENUM_ITEMS: &[&str] = &[
    "ALL",
    "name",
    "from_name",
    "from_value",
    "lookup",
    "clone",
    "cmp",
    "eq",
    "fmt",
    "hash",
    "into",
    "ne",
    "partial_cmp",
];

/// What a machine's enum has beyond [`ENUM_ITEMS`] that only a path can reach. A variant would hide it.
fn functions_without_receiver(type_name: &str) -> &'static [&'static str] {
    match type_name {
        "Feature" => &["from_flag"],
        "HwMode" => &["of"],
        _ => &[],
    }
}

/// The variants of one enum, before any field is read.
pub struct Members<'a> {
    pub class: Record<'a>,
    pub type_name: String,
    pub defs: Vec<Record<'a>>,
    /// Whether no generated code takes `as` for the position of a variant.
    pub can_have_discriminants: bool,
    /// With a row for each variant.
    pub discriminants: Option<Column>,
    /// Fields of classes, whose texts document the defs of those.
    doc_fields: Vec<Field<'a>>,
    names: Vec<String>,
    indexes: FxHashMap<Record<'a>, usize>,
}

impl<'a> Members<'a> {
    /// `labels` are what the variants are named after.
    pub fn new(
        class: Record<'a>,
        type_name: &str,
        defs: Vec<Record<'a>>,
        labels: &[impl AsRef<str>],
    ) -> Self {
        let labels = Numbered::new(class.records()).labels(labels, &defs);
        let reserved = [ENUM_ITEMS, functions_without_receiver(type_name)].concat();
        let names = naming::spell_all(&labels, Case::UpperCamel, &reserved);
        let indexes = defs.iter().copied().zip(0..).collect();
        let type_name = type_name.to_owned();
        Members {
            class,
            type_name,
            defs,
            can_have_discriminants: false,
            discriminants: None,
            doc_fields: Vec::new(),
            names,
            indexes,
        }
    }

    /// An enum whose variants are named after their defs.
    pub fn of_defs(class: Record<'a>, type_name: &str, defs: Vec<Record<'a>>) -> Self {
        let labels = defs.iter().map(|def| def.name()).collect_vec();
        Members::new(class, type_name, defs, &labels)
    }

    /// An enum whose variants are no defs. It stays out of the catalog.
    pub fn of_labels(class: Record<'a>, type_name: &str, labels: &[&str]) -> Self {
        Members::new(class, type_name, Vec::new(), labels)
    }

    /// Takes the fields that document its defs.
    pub fn take_docs(&mut self, chosen: &Chosen<'a>) -> Result<(), Error> {
        for field in &chosen.docs {
            for def in self.defs.iter().filter(|def| def.inherits_from(field.record())) {
                def.get::<Option<&str>>(field.name())?;
            }
        }
        self.doc_fields.clone_from(&chosen.docs);
        Ok(())
    }

    /// Of the variants.
    pub fn names(&self) -> &[String] {
        &self.names
    }

    pub fn index_of(&self, def: Record<'a>) -> Option<usize> {
        self.indexes.get(&def).copied()
    }

    pub fn cell(&self, def: Record<'a>) -> Option<Cell> {
        self.index_of(def).map(|index| self.cell_at(index))
    }

    pub fn cell_at(&self, index: usize) -> Cell {
        let discriminant =
            self.discriminants.as_ref().map_or(index as i128, |it| it.cell(index).number());
        Cell::Member {
            ty: self.type_name.clone(),
            discriminant,
            index,
            name: self.names[index].clone(),
        }
    }

    pub fn cells(&self) -> Vec<Cell> {
        (0..self.names.len()).map(|index| self.cell_at(index)).collect_vec()
    }

    pub fn slice(&self, defs: Vec<Record<'a>>) -> Cell {
        self.slice_at(defs.into_iter().filter_map(|def| self.index_of(def)))
    }

    pub fn slice_at(&self, indexes: impl Iterator<Item = usize>) -> Cell {
        Cell::Slice(indexes.map(|index| self.cell_at(index)).collect_vec())
    }

    /// Each variant is documented by what the description says of its def, and then by its label.
    pub fn variants<'t>(&self, labels: impl IntoIterator<Item = &'t str>) -> Vec<Variant> {
        let mut variants = Vec::new();
        for (index, (name, label)) in self.names.iter().zip(labels).enumerate() {
            let written = self.defs.get(index).map(|&def| self.doc_of(def)).unwrap_or_default();
            variants.push(Variant {
                name: name.clone(),
                doc: markdown::join(&[&written, &super::code_span(label)]),
                discriminant: self.discriminants.as_ref().map(|column| column.cell(index).clone()),
            });
        }
        variants
    }

    fn doc_of(&self, def: Record<'a>) -> String {
        let mut doc = String::new();
        for field in self.doc_fields.iter().filter(|field| def.inherits_from(field.record())) {
            let text = def.get(field.name()).unwrap_or_default();
            doc = markdown::join(&[&doc, &markdown::from_text(text)]);
        }
        markdown::join(&[&doc, &markdown::from_text(&def.doc())])
    }
}

/// The enums that a field of a class's type can be given as, and the options on how it is given.
pub struct Catalog<'c, 'a> {
    enums: Vec<&'c Members<'a>>,
    pub chosen: &'c Chosen<'a>,
}

impl<'c, 'a> Catalog<'c, 'a> {
    /// Of two enums for one class, the first is used.
    pub fn new(enums: Vec<&'c Members<'a>>, chosen: &'c Chosen<'a>) -> Self {
        Catalog { enums, chosen }
    }

    pub fn all(&self) -> impl Iterator<Item = &'c Members<'a>> {
        self.enums.iter().copied()
    }

    /// The enum of `class`, or else of its nearest superclass that has one.
    pub fn enum_for(&self, class: Record<'a>) -> Option<&'c Members<'a>> {
        let mut candidates = class.superclasses().into_iter().chain([class]).rev();
        candidates.find_map(|candidate| self.all().find(|members| members.class == candidate))
    }

    pub fn named(&self, type_name: &str) -> Option<&'c Members<'a>> {
        self.all().find(|members| members.type_name == type_name)
    }
}
