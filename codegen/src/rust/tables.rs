//! A table and its lookups. Rows are made on demand, so small and packed tables have one API.

use proc_macro2::TokenStream;
use quote::quote;

use super::bulk::Bulk;
use super::packed::{self, Numbers};
use super::{allow_lints, cells, doc, ident};
use crate::model::{Comparison, Index, Table};

pub(super) fn items(table: &Table, bulk: &mut Bulk) -> TokenStream {
    let (name, row, allow) = (ident(&table.name), ident(&table.row_name), allow_lints());
    let (summary, row_summary) = (doc(&table.doc), doc(&format!("A row of [`{name}`].")));
    let names: Vec<_> = table.columns.iter().map(|column| ident(&column.name)).collect();
    let types = table.columns.iter().map(|column| cells::ty(&column.shape));
    let docs = table.columns.iter().map(|column| doc(&column.doc));
    let (length, is_large) =
        (cells::index(table.row_count), packed::is_large(table.row_count, &table.columns));

    let get = if is_large {
        let values = table.columns.iter().map(|column| packed::read(column, &quote!(index), bulk));
        quote! {
            if index >= Self::LEN {
                return None;
            }
            Some(#row { #(#names: { #values }),* })
        }
    } else {
        let arms = (0..table.row_count).map(|index| {
            let (pattern, values) = (
                cells::index(index),
                table.columns.iter().map(|column| cells::expr(column.cell(index))),
            );
            quote!(#pattern => Some(#row { #(#names: #values),* }))
        });
        quote!(match index { #(#arms,)* _ => None })
    };
    let unpack = is_large.then(packed::unpack_fn);
    let search = (!table.indexes.is_empty()).then(|| search_fn(&row));
    let lookups: Vec<_> =
        table.indexes.iter().map(|index| lookup(table, index, is_large, bulk)).collect();

    quote! {
        #row_summary
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #allow
        pub struct #row { #(#docs pub #names: #types),* }

        #summary
        #[derive(Clone, Copy, Debug)]
        #allow
        pub struct #name {}

        #allow
        impl #name {
            /// How many rows there are.
            pub const LEN: usize = #length;
            /// The row at `index`. Rows are sorted by the primary key, and then by their fields.
            pub const fn get(index: usize) -> Option<#row> { #get }
            /// Every row, in order.
            pub fn rows() -> impl DoubleEndedIterator<Item = #row> + ExactSizeIterator + Clone {
                (0..Self::LEN).map(|index| Self::get(index).expect("the index is in range"))
            }
            #search
            #unpack
        }

        #(#lookups)*
    }
}

fn search_fn(row: &proc_macro2::Ident) -> TokenStream {
    quote! {
        /// How many rows `is_before` holds for. `order` lists the rows with those first.
        fn __count_before(order: fn(usize) -> usize, is_before: impl Fn(#row) -> bool) -> usize {
            let (mut low, mut high) = (0, Self::LEN);
            while low < high {
                let middle = (low + high) / 2;
                if Self::get(order(middle)).is_some_and(&is_before) {
                    low = middle + 1;
                } else {
                    high = middle;
                }
            }
            low
        }
    }
}

fn lookup(table: &Table, index: &Index, is_large: bool, bulk: &mut Bulk) -> TokenStream {
    let (function, name, row, allow) =
        (ident(&index.name), ident(&table.name), ident(&table.row_name), allow_lints());
    let parameters = index.key.iter().map(|part| {
        let (parameter, ty) =
            (ident(&part.parameter), cells::key_type(&table.columns[part.column].shape));
        quote!(#parameter: #ty)
    });
    let comparisons = index.key.iter().map(|part| {
        let (parameter, field) = (ident(&part.parameter), ident(&table.columns[part.column].name));
        match part.comparison {
            Comparison::Plain => quote!(Ord::cmp(&row.#field, &#parameter)),
            Comparison::ByValue => quote!(row.#field.value().cmp(&#parameter.value())),
            Comparison::IgnoringCase => quote! {
                Iterator::cmp(
                    row.#field.bytes().map(|byte| byte.to_ascii_uppercase()),
                    #parameter.bytes().map(|byte| byte.to_ascii_uppercase()),
                )
            },
        }
    });
    let compare = comparisons.reduce(|earlier, next| quote!(#earlier.then_with(|| #next)));

    let (declaration, order) = if index.order.iter().copied().eq(0..table.row_count) {
        (TokenStream::new(), quote!(position))
    } else if is_large {
        let order = Numbers::new("ORDER", &index.order, bulk);
        (order.declaration.clone(), order.at(&quote!(#name), &quote!(position)))
    } else {
        let order = index.order.iter().copied().map(cells::index);
        (quote!(static ORDER: &[u16] = &[#(#order),*];), quote!(usize::from(ORDER[position])))
    };

    let case = if index.key.iter().any(|part| part.comparison == Comparison::IgnoringCase) {
        ", ignoring ASCII case"
    } else {
        ""
    };
    let (which, result, body) = match index.returns_all {
        true => (
            "Every row",
            quote!(impl DoubleEndedIterator<Item = #row> + Clone + use<>),
            quote! {
                let end = #name::__count_before(order, |row| compare(row).is_le());
                (start..end).map(order).filter_map(#name::get)
            },
        ),
        false => (
            "The first row",
            quote!(Option<#row>),
            quote! {
                (start..#name::LEN).next().map(order).and_then(#name::get).filter(|&row| compare(row).is_eq())
            },
        ),
    };
    let summary = doc(&format!("{which} of [`{name}`] with this key{case}."));
    quote! {
        #summary
        #allow
        #[allow(bindings_with_variant_name)]
        pub fn #function(#(#parameters),*) -> #result {
            #declaration
            let compare = |row: #row| #compare;
            let order = |position: usize| #order;
            let start = #name::__count_before(order, |row| compare(row).is_lt());
            #body
        }
    }
}
