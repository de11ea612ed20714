//! The choices that shape tables, as the user gave them. Nothing is checked until there are records.

use crate::rust::packed::Packing;

#[derive(Clone, Debug, Default)]
pub struct Options {
    /// Each is a list of paths, with commas.
    pub derives: Vec<Addition>,
    pub attributes: Vec<Addition>,
    // Each of these three is a `Class.Field`.
    pub discriminants: Vec<String>,
    pub doc_fields: Vec<String>,
    pub references: Vec<String>,
    pub has_typed_dags: bool,
    pub has_row_defs: bool,
    pub packing: Packing,
}

/// Rust to put on one type, or on all.
#[derive(Clone, Debug)]
pub struct Addition {
    pub type_name: Option<String>,
    pub text: String,
}

/// Declares the methods that set [`Options`], for a builder that has them at `self.$path`. There are
/// three such builders, in two crates.
#[doc(hidden)]
#[macro_export]
macro_rules! option_methods {
    ($($path:ident).+) => {
        /// Derives `traits`, such as `"Display, serde::Serialize"`, for each enum, row and dag.
        /// tdgen itself writes `Display`, `FromStr` and `From`, for enums.
        pub fn derive(mut self, traits: impl Into<String>) -> Self {
            let addition = $crate::options::Addition { type_name: None, text: traits.into() };
            self.$($path).+.derives.push(addition);
            self
        }

        /// As [`derive`](Self::derive), for the type that has this name in Rust.
        pub fn derive_for(mut self, name: impl Into<String>, traits: impl Into<String>) -> Self {
            let (type_name, text) = (Some(name.into()), traits.into());
            self.$($path).+.derives.push($crate::options::Addition { type_name, text });
            self
        }

        /// Puts `attribute`, such as `#[serde(rename_all = "lowercase")]`, on each enum, row and dag.
        pub fn attribute(mut self, attribute: impl Into<String>) -> Self {
            let addition = $crate::options::Addition { type_name: None, text: attribute.into() };
            self.$($path).+.attributes.push(addition);
            self
        }

        /// As [`attribute`](Self::attribute), for the type that has this name in Rust.
        pub fn attribute_for(mut self, name: impl Into<String>, attribute: impl Into<String>) -> Self {
            let (type_name, text) = (Some(name.into()), attribute.into());
            self.$($path).+.attributes.push($crate::options::Addition { type_name, text });
            self
        }

        /// Makes `field`, such as `"Op.Code"`, the discriminant of the enums of that class and of its
        /// subclasses. They get its `repr`, and `TryFrom` that number.
        pub fn discriminant(mut self, field: impl Into<String>) -> Self {
            self.$($path).+.discriminants.push(field.into());
            self
        }

        /// Adds the text in `field`, such as `"Op.Summary"`, to the rustdoc of each def's variant.
        pub fn doc(mut self, field: impl Into<String>) -> Self {
            self.$($path).+.doc_fields.push(field.into());
            self
        }

        /// Gives `field`, which holds the names of defs, as variants. So defs can refer to one
        /// another. `"Jump.Inverse"` is a `Jump`, and `"Jump.Inverse=Op"` an `Op`.
        pub fn reference(mut self, field: impl Into<String>) -> Self {
            self.$($path).+.references.push(field.into());
            self
        }

        /// Whether a dag is a `DagNode`, with its operator and arguments. By default it is text.
        pub fn typed_dags(mut self, typed: bool) -> Self {
            self.$($path).+.has_typed_dags = typed;
            self
        }

        /// Whether each row of a searchable table has its def, in the field `def`. By default not.
        pub fn row_defs(mut self, add: bool) -> Self {
            self.$($path).+.has_row_defs = add;
            self
        }
    };
}
