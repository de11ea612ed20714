//! The text that one emitter writes.

use std::sync::Arc;

use proc_macro2::{Ident, TokenStream};
use syn::parse::Parser;
use tdgen_dsl::Error;

use super::bulk::Bulk;
use super::derives::{Derives, TypeKind};
use super::packed::Packing;
use super::support::Support;
use super::{conversions, enums, ident, invalid_output, template};
use crate::tables::{Column, Enumeration};

/// Stands for the list of lints, which the formatter would spread over seven lines of every item.
const ALLOW_LINTS: &str = "#[allow(__lints)]";

/// What is the same for every emitter of a file.
pub struct Shared {
    pub derives: Derives,
    /// Those that any of them declares.
    pub type_names: Vec<String>,
    pub packing: Packing,
}

pub struct Output {
    pub text: String,
    /// For the parts of the next items that go around the formatter.
    pub bulk: Bulk,
    pub(crate) shared: Arc<Shared>,
    /// The types that have been given the user's derives.
    pub(crate) derived: Vec<String>,
}

impl Output {
    pub fn new(support: Support, shared: Arc<Shared>) -> Self {
        let bulk = Bulk::new(support, shared.packing);
        Output { text: String::new(), bulk, shared, derived: Vec::new() }
    }

    /// The derives and other attributes for the declaration of an enum, a row or a dag.
    pub(crate) fn attributes(&mut self, name: &str, kind: TypeKind) -> Result<TokenStream, Error> {
        self.derived.push(name.to_owned());
        self.shared.derives.attributes(name, kind)
    }

    /// `wanted`, unless a class or a table has that name.
    pub(crate) fn free_type_name(&self, mut wanted: String) -> Ident {
        while self.shared.type_names.contains(&wanted) {
            wanted.push('_');
        }
        ident(&wanted)
    }

    /// Users' names decide what lints say of an item, few crates use all of a table, and an enum
    /// without variants makes code unreachable. So no lint is heeded.
    pub fn add(&mut self, items: TokenStream) -> Result<(), Error> {
        self.add_allowing("unused, nonstandard_style, bindings_with_variant_name", items)
    }

    /// For items that hold a user's code, in which a binding that is named like a variant is most
    /// likely a mistake.
    pub fn add_with_users_code(&mut self, items: TokenStream) -> Result<(), Error> {
        self.add_allowing("unused, nonstandard_style", items)
    }

    pub fn add_enum(&mut self, enumeration: &Enumeration) -> Result<(), Error> {
        self.add_enum_with_discriminants(enumeration, None)
    }

    pub fn add_enum_with_discriminants(
        &mut self,
        enumeration: &Enumeration,
        discriminants: Option<&Column>,
    ) -> Result<(), Error> {
        let attributes = self.attributes(&enumeration.name, TypeKind::Enum)?;
        let mut items = enums::items(enumeration, discriminants, attributes, &mut self.bulk);
        items.extend(conversions::with_text(&enumeration.name, self));
        self.add(items)
    }

    /// `text` is Rust that is the same for every description.
    pub fn add_template(&mut self, text: &str) -> Result<(), Error> {
        self.add(template(text)?)
    }

    /// `text` is our own, and is laid out and allows lints by itself.
    pub fn add_verbatim(&mut self, text: &str) {
        self.text.push('\n');
        text.lines().for_each(|line| self.text.extend([line, "\n"]));
    }

    fn add_allowing(&mut self, lints: &str, items: TokenStream) -> Result<(), Error> {
        let allow = format!("#[allow({lints}, clippy::all, clippy::pedantic)]");
        for mut item in syn::parse2::<syn::File>(items).map_err(invalid_output)?.items {
            if let Some(attributes) = attributes_of(&mut item) {
                let stand_in = syn::Attribute::parse_outer.parse_str(ALLOW_LINTS);
                attributes.extend(stand_in.map_err(invalid_output)?);
            }
            self.add_formatted(item, &allow);
        }
        Ok(())
    }

    fn add_formatted(&mut self, item: syn::Item, allow: &str) {
        let formatted = prettyplease::unparse(&syn::File { items: vec![item], ..empty_file() });
        let mut previous = None;
        for line in formatted.lines() {
            if previous.is_none_or(|previous| are_members_that_touch(previous, line)) {
                self.text.push('\n');
            }
            self.bulk.expand_into(&mut self.text, if line == ALLOW_LINTS { allow } else { line });
            previous = Some(line);
        }
    }
}

fn attributes_of(item: &mut syn::Item) -> Option<&mut Vec<syn::Attribute>> {
    Some(match item {
        syn::Item::Const(item) => &mut item.attrs,
        syn::Item::Enum(item) => &mut item.attrs,
        syn::Item::Fn(item) => &mut item.attrs,
        syn::Item::Impl(item) => &mut item.attrs,
        syn::Item::Mod(item) => &mut item.attrs,
        syn::Item::Struct(item) => &mut item.attrs,
        syn::Item::Trait(item) => &mut item.attrs,
        _ => return None,
    })
}

/// The formatter leaves no blank line between the members of an `impl`.
fn are_members_that_touch(line: &str, next: &str) -> bool {
    let ends_member = line == "    }" || line.ends_with(';') && !line.starts_with("    ///");
    let starts = ["    ///", "    #[", "    fn "];
    ends_member && starts.iter().any(|start| next.starts_with(start))
}

fn empty_file() -> syn::File {
    syn::File { shebang: None, frontmatter: None, attrs: Vec::new(), items: Vec::new() }
}
