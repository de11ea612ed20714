//! A table and its lookups. Rows are made on demand, so small and packed tables have one API.

use proc_macro2::TokenStream;
use quote::quote;

use super::Table;
use super::write_lookup::{hash_table, lookup, search_fn};
use crate::rust::bulk::Bulk;
use crate::rust::{cells, doc, ident, packed};

pub(super) fn items(table: &Table, bulk: &mut Bulk) -> TokenStream {
    let (name, row) = (ident(&table.name), ident(&table.row_name));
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
    // Then a caller may unpack only the columns that it reads.
    let inline = is_large.then(|| quote!(#[inline]));
    let hash_tables: Vec<_> = table.indexes.iter().map(hash_table).collect();
    let search = hash_tables.iter().any(Option::is_none).then(|| search_fn(&row));
    let lookup = |(index, hash_table)| lookup(table, index, hash_table, is_large, bulk);
    let lookups: Vec<_> = table.indexes.iter().zip(hash_tables).map(lookup).collect();

    quote! {
        #row_summary
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub struct #row { #(#docs pub #names: #types),* }

        #summary
        #[derive(Clone, Copy, Debug)]
        pub struct #name {}

        impl #name {
            /// How many rows there are.
            pub const LEN: usize = #length;
            /// The row at `index`. Rows are sorted by the primary key, and then by their fields.
            #inline
            pub const fn get(index: usize) -> Option<#row> { #get }
            /// Every row, in order.
            pub fn rows() -> impl DoubleEndedIterator<Item = #row> + ExactSizeIterator + Clone {
                (0..Self::LEN).map(|index| Self::get(index).expect("the index is in range"))
            }
            #search
        }

        #(#lookups)*
    }
}
