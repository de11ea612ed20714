//! An enum with a `const fn` for each column: `match` code if it is small, and packed data if not.

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

use super::bulk::Bulk;
use super::hashed::HashTable;
use super::packed;
use super::{cells, doc, ident, visibility};
use crate::tables::catalog::Members;
use crate::tables::{Column, Enumeration, Shape};

pub(crate) fn items(enumeration: &Enumeration, bulk: &mut Bulk) -> TokenStream {
    let Enumeration { variants, keys, columns, .. } = enumeration;
    let (name, summary) = (ident(&enumeration.name), doc(&enumeration.doc));
    let is_large = packed::is_large(variants.len(), keys.iter().chain(columns));
    let as_code = if is_large { &[] } else { &variants[..] };
    let names: Vec<_> = as_code.iter().map(|variant| ident(&variant.name)).collect();
    let docs = as_code.iter().map(|variant| doc(&variant.doc));

    // For `Self::A`, rustc searches all the variants.
    let all = match is_large {
        true => bulk.slice_of(variants.iter(), |out, variant| {
            out.extend([&enumeration.name, "::", &variant.name])
        }),
        false => quote!(&[#(Self::#names),*]),
    };
    let mut functions = Vec::new();
    for key in keys {
        functions.push(accessor(key, is_large, &names, bulk));
        functions.push(inverse(key, is_large, &names, bulk));
    }
    functions.extend(columns.iter().map(|column| accessor(column, is_large, &names, bulk)));

    let declarations = match is_large {
        true => bulk.variants(variants),
        false => quote!(#(#docs #names),*),
    };
    // A derived `Debug` is a `match` over all the variants.
    quote! {
        #summary
        #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum #name { #declarations }

        impl #name {
            /// Every variant, in order.
            pub const ALL: &'static [Self] = #all;
            #(#functions)*
        }

        impl ::core::fmt::Debug for #name {
            fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                f.pad(self.name())
            }
        }
    }
}

/// A function for each of `columns`, for an enum that another emitter declares.
pub(crate) fn further_columns(
    members: &Members<'_>,
    columns: &[Column],
    bulk: &mut Bulk,
) -> TokenStream {
    let is_large = packed::is_large(members.names().len(), columns);
    let as_code = if is_large { &[] } else { members.names() };
    let names: Vec<_> = as_code.iter().map(|name| ident(name)).collect();
    let functions = columns.iter().map(|column| accessor(column, is_large, &names, bulk));
    let name = ident(&members.type_name);
    quote!(impl #name { #(#functions)* })
}

/// `variants` is empty if the enum is large.
fn accessor(column: &Column, is_large: bool, variants: &[Ident], bulk: &mut Bulk) -> TokenStream {
    let body = if is_large {
        packed::read(column, &quote!(self as usize), bulk)
    } else {
        match_on_variant(column, variants)
    };
    let (function, ty, summary) = (ident(&column.name), cells::ty(&column.shape), doc(&column.doc));
    let visibility = visibility(&column.name);
    quote!(#summary #visibility const fn #function(self) -> #ty { #body })
}

/// The function from a value of `key` to its variant.
fn inverse(key: &Column, is_large: bool, variants: &[Ident], bulk: &mut Bulk) -> TokenStream {
    // A `match` on numbers is a jump, but one on strings tries them in turn.
    let hashed = if is_large || key.shape == Shape::Text { search(key, bulk) } else { None };
    let body = match hashed {
        Some(body) => body,
        None if is_large => scan(key),
        None => match_on_key(key, variants),
    };
    let (name, ty) = (ident(&key.name), cells::key_type(&key.shape));
    let summary =
        doc(&format!("The first variant whose [`{name}`](Self::{name}) is exactly this."));
    let function = format_ident!("from_{name}");
    quote!(#summary pub fn #function(#name: #ty) -> Option<Self> { #body })
}

/// The variants that have each of the column's cells.
fn groups<'a>(column: &Column, variants: &'a [Ident]) -> Vec<Vec<&'a Ident>> {
    let mut groups = vec![Vec::new(); column.cells.len()];
    column.rows.iter().zip(variants).for_each(|(&cell, variant)| groups[cell].push(variant));
    groups
}

fn match_on_variant(column: &Column, variants: &[Ident]) -> TokenStream {
    const MOST_LISTED: usize = 4;
    if let [only] = column.cells.as_slice() {
        return cells::expr(only);
    }
    let arms = groups(column, variants).into_iter().zip(column.cells.iter().map(cells::expr));
    // A reader wants to see the exceptions, not the many variants that have the usual value.
    let (usual, arms): (Vec<_>, Vec<_>) =
        arms.partition(|(group, _)| group.len() > MOST_LISTED.max(variants.len() / 2));
    let arms = arms.iter().map(|(group, value)| quote!(#(Self::#group)|* => #value));
    let usual = usual.iter().map(|(_, value)| value);
    quote!(match self { #(#arms,)* #(_ => #usual,)* })
}

fn match_on_key(column: &Column, variants: &[Ident]) -> TokenStream {
    let (key, values) = (ident(&column.name), column.cells.iter().map(cells::expr));
    let firsts = groups(column, variants).into_iter().map(|group| group[0]);
    let is_every_byte =
        matches!(column.shape, Shape::Unsigned(..=8)) && column.cells.len() > u8::MAX.into();
    let otherwise = (!is_every_byte).then(|| quote!(_ => None));
    quote!(match #key { #(#values => Some(Self::#firsts),)* #otherwise })
}

/// The first row with each value.
fn first_rows(column: &Column) -> Vec<usize> {
    let mut firsts = Vec::new();
    for (row, &cell) in column.rows.iter().enumerate() {
        firsts.extend((cell == firsts.len()).then_some(row));
    }
    firsts
}

fn search(column: &Column, bulk: &mut Bulk) -> Option<TokenStream> {
    let table = HashTable::new(column.cells.iter().map(|cell| [cell]).zip(first_rows(column)))?;
    let key = ident(&column.name);
    let rows = table.candidates([(quote!(#key), column.shape == Shape::Text)], bulk);
    Some(quote! {
        let rows = #rows;
        rows.map(|row| Self::ALL[row]).find(|candidate| candidate.#key() == #key)
    })
}

/// For many variants with few distinct keys, or with keys that are lists.
fn scan(column: &Column) -> TokenStream {
    let key = ident(&column.name);
    quote!(Self::ALL.iter().copied().find(|candidate| candidate.#key() == #key))
}
