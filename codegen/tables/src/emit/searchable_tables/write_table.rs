//! A table and its lookups. Rows are made on demand, so listed and packed tables have one API.

use proc_macro2::TokenStream;
use quote::quote;
use tdgen_dsl::Error;
use tdgen_dsl::collecting::Collect;

use super::Table;
use super::write_lookup::lookup;
use crate::rust::bulk::Bulk;
use crate::rust::derives::TypeKind;
use crate::rust::{Output, cells, doc, ident, listed, packed};
use crate::tables::{Cell, Column};

pub(super) fn write(table: &Table, out: &mut Output) -> Result<(), Error> {
    let has_slice = table.columns.iter().any(|column| column.shape.has_slice());
    let kind = if has_slice { TypeKind::WithSlices } else { TypeKind::Row };
    let attributes = out.attributes(&table.row_name, kind)?;
    let items = items(table, attributes, &mut out.bulk);
    out.add(items)
}

fn items(table: &Table, attributes: TokenStream, bulk: &mut Bulk) -> TokenStream {
    let (name, row) = (ident(&table.name), ident(&table.row_name));
    let (summary, row_summary) = (doc(&table.doc), doc(&format!("A row of [`{name}`].")));
    let names = table.columns.iter().map(|column| ident(&column.name)).collect_vec();
    let types = table.columns.iter().map(|column| cells::ty(&column.shape));
    let docs = table.columns.iter().map(|column| doc(&column.doc));
    let length = cells::index(table.row_count);
    let expression_count = table.columns.iter().map(expression_count).sum();
    let is_packed = bulk.packing.packs_table(table.row_count, expression_count);

    let found = if is_packed {
        let values = table.columns.iter().map(|column| packed::read(column, &quote!(index), bulk));
        quote!(Some(#row { #(#names: { #values }),* }))
    } else {
        let rows = listed::rows(table.row_count, &table.columns, bulk);
        let positions = (0..names.len()).map(cells::index);
        quote! {
            #rows
            let row = &ROWS[index];
            Some(#row { #(#names: row.#positions),* })
        }
    };
    let lookups = table.indexes.iter().map(|index| lookup(table, index, is_packed, bulk));

    quote! {
        #row_summary
        #attributes
        #[non_exhaustive]
        pub struct #row { #(#docs pub #names: #types),* }

        #summary
        #[derive(Clone, Copy, Debug)]
        pub struct #name {}

        impl #name {
            /// How many rows there are.
            pub const LEN: usize = #length;
            /// The row at `index`. Rows are sorted by the primary key, and then by their fields.
            // A caller then reads only the columns that it uses.
            #[inline]
            pub const fn get(index: usize) -> Option<#row> {
                if index >= Self::LEN {
                    return None;
                }
                #found
            }
            /// Every row, in order.
            pub fn rows() -> impl DoubleEndedIterator<Item = #row> + ExactSizeIterator + Clone {
                (0..Self::LEN).map(|index| Self::get(index).expect("the index is in range"))
            }
        }

        #(#lookups)*
    }
}

/// How many it takes to write the value of each row.
fn expression_count(column: &Column) -> usize {
    let sizes = column.cells.iter().map(Cell::size).collect_vec();
    column.rows.iter().map(|&cell| sizes[cell]).sum()
}
