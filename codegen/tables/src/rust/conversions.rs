//! `Display`, `FromStr`, `From` and `TryFrom`, for the enums that are to have them.
//!
//! Paths are whole, since the including module may have a `Result` of its own. No `Self::Error` is
//! written, since an enum may have that variant.

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};
use tdgen_dsl::Error;
use tdgen_dsl::collecting::Collect;

use super::{Output, cells, doc, enums, ident};
use crate::tables::catalog::{Catalog, Members};
use crate::tables::chosen::is_or_inherits;
use crate::tables::{Cell, Column, Shape};

/// To and from the name of a variant.
pub(super) fn with_text(type_name: &str, out: &Output) -> TokenStream {
    let (name, mut items) = (ident(type_name), TokenStream::new());
    if out.shared.derives.has(type_name, "Display") {
        items.extend(display(
            quote!(impl ::core::fmt::Display for #name),
            quote!(f.pad(self.name())),
        ));
    }
    if out.shared.derives.has(type_name, "FromStr") {
        let error = out.free_type_name(format!("Parse{type_name}Error"));
        let summary = doc(&format!("The error for a text that is the name of no [`{name}`]."));
        let message = format!("no `{name}` has this name");
        let shown =
            display(quote!(impl ::core::fmt::Display for #error), quote!(f.write_str(#message)));
        items.extend(quote! {
            impl ::core::str::FromStr for #name {
                type Err = #error;
                fn from_str(text: &str) -> ::core::result::Result<Self, #error> {
                    Self::from_name(text).ok_or(#error {})
                }
            }

            #summary
            #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
            #[non_exhaustive]
            pub struct #error {}
            #shown
            impl ::core::error::Error for #error {}
        });
    }
    items
}

/// From each enum's discriminants, and between it and the enums of its superclasses.
pub fn write(catalog: &Catalog<'_, '_>, out: &mut Output) -> Result<(), Error> {
    let all = catalog.all().collect_vec();
    for (position, &members) in all.iter().enumerate() {
        let (name, mut items) = (ident(&members.type_name), TokenStream::new());
        let error = out.free_type_name(format!("TryInto{name}Error"));
        let has_from = |it: &Members<'_>| out.shared.derives.has(&it.type_name, "From");
        if let Some(column) = &members.discriminants {
            let number = cells::ty(&column.shape);
            items.extend(try_from(
                &name,
                &number,
                &error,
                quote!(Self::__from_discriminant(value)),
            ));
            if has_from(members) {
                let cast = if members.defs.is_empty() {
                    quote!(match value {})
                } else {
                    quote!(value as #number)
                };
                items.extend(from(&number, &name, cast));
            }
        }
        let mut parents = Vec::new();
        for (other, &parent) in all.iter().enumerate() {
            // Of two enums of one class, the one that fields refer to is the parent.
            let is_above = is_or_inherits(members.class, parent.class)
                && (members.class != parent.class || other < position);
            if is_above && (has_from(members) || has_from(parent)) {
                parents.push(parent);
            }
        }
        for parent in parents {
            items.extend(between(members, parent, &error, out));
        }
        if !items.is_empty() {
            items.extend(error_type(&name, &error));
            out.add(items)?;
        }
    }
    Ok(())
}

/// Nothing, unless `parent` has each def of `child` and each variant is one def.
fn between<'a>(
    child: &Members<'a>,
    parent: &Members<'a>,
    error: &Ident,
    out: &mut Output,
) -> TokenStream {
    let (child_name, parent_name) = (ident(&child.type_name), ident(&parent.type_name));
    let Some(upward) = child.defs.iter().map(|&def| parent.cell(def)).collect::<Option<Vec<_>>>()
    else {
        return TokenStream::new();
    };
    let downward = parent.defs.iter().map(|&def| Cell::optional(child.cell(def)));
    let (up, down) = (format_ident!("__to_{parent_name}"), format_ident!("__to_{child_name}"));
    let column =
        |name: &Ident, shape, cells| Column::new(&name.to_string(), "The same def.", shape, cells);
    let upward = column(&up, Shape::Named(parent.type_name.clone()), upward);
    let downward =
        column(&down, Shape::Named(child.type_name.clone()).optional(), downward.collect_vec());
    let mut items = enums::further_columns(child, &[upward], &mut out.bulk);
    items.extend(enums::further_columns(parent, &[downward], &mut out.bulk));
    items.extend(from(&quote!(#parent_name), &child_name, quote!(value.#up())));
    items.extend(try_from(&child_name, &quote!(#parent_name), error, quote!(value.#down())));
    items
}

fn from(to: &TokenStream, source: &Ident, body: TokenStream) -> TokenStream {
    quote!(impl ::core::convert::From<#source> for #to { fn from(value: #source) -> Self { #body } })
}

/// `found` is an `Option`.
fn try_from(to: &Ident, source: &TokenStream, error: &Ident, found: TokenStream) -> TokenStream {
    quote! {
        impl ::core::convert::TryFrom<#source> for #to {
            type Error = #error<#source>;
            fn try_from(value: #source) -> ::core::result::Result<Self, #error<#source>> {
                #found.ok_or(#error { value })
            }
        }
    }
}

fn error_type(name: &Ident, error: &Ident) -> TokenStream {
    let summary = doc(&format!("The error for a value that is no [`{name}`]."));
    let message = format!("{{:?}} is no `{name}`");
    let shown = display(
        quote!(impl<T: ::core::fmt::Debug> ::core::fmt::Display for #error<T>),
        quote!(::core::write!(f, #message, self.value)),
    );
    quote! {
        #summary
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub struct #error<T> {
            /// What was to be converted.
            pub value: T,
        }
        #shown
        impl<T: ::core::fmt::Debug> ::core::error::Error for #error<T> {}
    }
}

fn display(head: TokenStream, body: TokenStream) -> TokenStream {
    quote!(#head { fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result { #body } })
}
