//! Shapes as Rust types, and cells as constant expressions.

use proc_macro2::{Literal, TokenStream};
use quote::{format_ident, quote};

use super::ident;
use crate::tables::{Cell, Shape};

pub fn ty(shape: &Shape) -> TokenStream {
    match shape {
        Shape::Bool => quote!(bool),
        Shape::Int => quote!(i64),
        Shape::Index => quote!(usize),
        Shape::Unsigned(width) => {
            let name = format_ident!("u{}", width.next_power_of_two().max(8));
            quote!(#name)
        }
        Shape::Text => quote!(&'static str),
        Shape::Named(name) => {
            let name = ident(name);
            quote!(#name)
        }
        Shape::Slice(element) => {
            let element = ty(element);
            quote!(&'static [#element])
        }
        Shape::Optional(inner) => {
            let inner = ty(inner);
            quote!(Option<#inner>)
        }
        Shape::Pair(half) => {
            let half = ty(half);
            quote!((#half, #half))
        }
    }
}

/// The type in which a caller passes a key, which need not live for ever.
pub fn key_type(shape: &Shape) -> TokenStream {
    match shape {
        Shape::Text => quote!(&str),
        Shape::Slice(element) => {
            let element = key_type(element);
            quote!(&[#element])
        }
        Shape::Optional(inner) => {
            let inner = key_type(inner);
            quote!(Option<#inner>)
        }
        _ => ty(shape),
    }
}

pub fn index(index: usize) -> Literal {
    Literal::usize_unsuffixed(index)
}

pub fn expr(cell: &Cell) -> TokenStream {
    match cell {
        Cell::Bool(value) => quote!(#value),
        Cell::Int(value) => {
            let value = Literal::i64_unsuffixed(*value);
            quote!(#value)
        }
        Cell::Index(value) => {
            let value = index(*value);
            quote!(#value)
        }
        Cell::Unsigned(value) => {
            let hexadecimal = (*value >= 10).then(|| format!("{value:#X}").parse().ok()).flatten();
            let value = hexadecimal.unwrap_or_else(|| Literal::u128_unsuffixed(*value));
            quote!(#value)
        }
        Cell::Text(text) => quote!(#text),
        Cell::Member { ty, name, .. } => {
            let (ty, name) = (ident(ty), ident(name));
            quote!(#ty::#name)
        }
        Cell::Variant { ty, name, fields } => {
            let (ty, name, values) =
                (ident(ty), ident(name), fields.iter().map(|(_, cell)| expr(cell)));
            match fields.first() {
                None => quote!(#ty::#name),
                Some((first, _)) if first.is_empty() => quote!(#ty::#name(#(#values),*)),
                Some(_) => {
                    let names = fields.iter().map(|(name, _)| ident(name));
                    quote!(#ty::#name { #(#names: #values),* })
                }
            }
        }
        Cell::Struct { ty, fields } => {
            let (ty, names) = (ident(ty), fields.iter().map(|(name, _)| ident(name)));
            let values = fields.iter().map(|(_, cell)| expr(cell));
            quote!(#ty { #(#names: #values),* })
        }
        Cell::Slice(cells) => {
            let elements = cells.iter().map(expr);
            quote!(&[#(#elements),*])
        }
        Cell::Optional(None) => quote!(None),
        Cell::Optional(Some(inner)) => {
            let inner = expr(inner);
            quote!(Some(#inner))
        }
        Cell::Pair(halves) => {
            let halves = halves.iter().map(expr);
            quote!((#(#halves),*))
        }
        Cell::Reference(inner) => {
            let inner = expr(inner);
            quote!(&#inner)
        }
    }
}
