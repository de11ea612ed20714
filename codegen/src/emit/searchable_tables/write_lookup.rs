//! The functions that find the rows of a table by a key.

use proc_macro2::TokenStream;
use quote::quote;

use super::{Comparison, Index, KeyPart, Table};
use crate::rust::bulk::Bulk;
use crate::rust::hashed::HashTable;
use crate::rust::packed::Numbers;
use crate::rust::{cells, doc, ident};
use crate::tables::Shape;

pub(super) fn search_fn(row: &proc_macro2::Ident) -> TokenStream {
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

/// Whether the search has to give every row with a key, not only the first.
fn needs_all(index: &Index) -> bool {
    index.returns_all || index.has_case_twins
}

/// Its entries are rows or, where every row with a key is needed, positions in the order.
pub(super) fn hash_table(index: &Index) -> Option<HashTable> {
    let entry = |position: usize| if needs_all(index) { position } else { index.order[position] };
    HashTable::new(index.keys.iter().map(|(key, position)| (key, entry(*position))))
}

pub(super) fn lookup(
    table: &Table,
    index: &Index,
    hash_table: Option<HashTable>,
    is_large: bool,
    bulk: &mut Bulk,
) -> TokenStream {
    let (function, name, row) = (ident(&index.name), ident(&table.name), ident(&table.row_name));
    let parameters = index.key.iter().map(|part| {
        let (parameter, ty) =
            (ident(&part.parameter), cells::key_type(&table.columns[part.column].shape));
        quote!(#parameter: #ty)
    });
    let mut body = match hash_table {
        Some(hash_table) => hashed_search(table, index, &hash_table, is_large, bulk),
        None => binary_search(table, index, is_large, bulk),
    };
    if index.has_case_twins {
        body = prefer_exact(table, index, &body);
    }
    let case = if index.key.iter().any(|part| part.comparison == Comparison::IgnoringCase) {
        ", or else with it in another ASCII case"
    } else {
        ""
    };
    let (which, result) = match index.returns_all {
        true => ("Every row", quote!(impl DoubleEndedIterator<Item = #row> + Clone + use<>)),
        false => ("The first row", quote!(Option<#row>)),
    };
    let summary = doc(&format!("{which} of [`{name}`] with this key{case}."));
    quote! {
        #summary
        pub fn #function(#(#parameters),*) -> #result { #body }
    }
}

/// Narrows the rows that `search` gives to those spelt most like the key. Its earlier parts count most.
fn prefer_exact(table: &Table, index: &Index, search: &TokenStream) -> TokenStream {
    let row = ident(&table.row_name);
    let texts = || index.key.iter().filter(|part| part.comparison == Comparison::IgnoringCase);
    let parameters = texts().map(|part| ident(&part.parameter));
    let fields: Vec<_> = texts().map(|part| ident(&table.columns[part.column].name)).collect();
    let positions: Vec<_> = (0..fields.len()).map(cells::index).collect();
    // The first statement is the last to use a parameter, which may have any of these names.
    let start = quote! {
        let (given, rows) = ([#(#parameters),*], { #search });
        let differences = |row: &#row| [#(row.#fields != given[#positions]),*];
    };
    if !index.returns_all {
        return quote!(#start rows.min_by_key(differences));
    }
    quote! {
        #start
        let best = rows.clone().min_by_key(differences);
        let exact = [#(best.map(|row| row.#fields).filter(|&text| text == given[#positions])),*];
        rows.filter(move |row| #(exact[#positions].is_none_or(|text| row.#fields == text))&&*)
    }
}

/// Declares `order`, which gives the row at a position in the order of the keys.
fn order_closure(table: &Table, index: &Index, is_large: bool, bulk: &mut Bulk) -> TokenStream {
    let (declaration, order) = if index.order.iter().copied().eq(0..table.row_count) {
        (TokenStream::new(), quote!(position))
    } else if is_large {
        let order = Numbers::new("ORDER", &index.order, bulk);
        (order.declaration.clone(), order.at(&quote!(position)))
    } else {
        let order = index.order.iter().copied().map(cells::index);
        (quote!(static ORDER: &[u16] = &[#(#order),*];), quote!(usize::from(ORDER[position])))
    };

    quote!(#declaration let order = |position: usize| #order;)
}

fn hashed_search(
    table: &Table,
    index: &Index,
    hash_table: &HashTable,
    is_large: bool,
    bulk: &mut Bulk,
) -> TokenStream {
    let (name, row) = (ident(&table.name), ident(&table.row_name));
    let hashed_part = |part: &KeyPart| {
        let parameter = ident(&part.parameter);
        let value = (part.comparison == Comparison::ByValue).then(|| quote!(.value()));
        (quote!(#parameter #value), table.columns[part.column].shape == Shape::Text)
    };
    let candidates = hash_table.candidates(index.key.iter().map(hashed_part), bulk);
    let tests = index.key.iter().map(|part| {
        let (parameter, field) = (ident(&part.parameter), ident(&table.columns[part.column].name));
        match part.comparison {
            Comparison::Plain => quote!(row.#field == #parameter),
            Comparison::ByValue => quote!(row.#field.value() == #parameter.value()),
            Comparison::IgnoringCase => {
                // The plain comparison is several times quicker, and mostly settles it.
                let test =
                    quote!(row.#field == #parameter || row.#field.eq_ignore_ascii_case(#parameter));
                if index.key.len() == 1 { test } else { quote!((#test)) }
            }
        }
    });
    // In one statement, since a parameter may have any of these names.
    let start = quote!(let (has_key, mut candidates) = (|row: &#row| #(#tests)&&*, #candidates););
    if !needs_all(index) {
        return quote!(#start candidates.find_map(|index| #name::get(index).filter(has_key)));
    }
    let order = order_closure(table, index, is_large, bulk);
    quote! {
        #start
        #order
        let is_found = |position: &usize| #name::get(order(*position)).filter(has_key).is_some();
        let start = candidates.find(is_found).unwrap_or(#name::LEN);
        let count = (start..#name::LEN).take_while(is_found).count();
        (start..start + count).map(order).filter_map(#name::get)
    }
}

fn binary_search(table: &Table, index: &Index, is_large: bool, bulk: &mut Bulk) -> TokenStream {
    let (name, row) = (ident(&table.name), ident(&table.row_name));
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

    let order = order_closure(table, index, is_large, bulk);
    let found = match needs_all(index) {
        true => quote! {
            let end = #name::__count_before(order, |row| compare(row).is_le());
            (start..end).map(order).filter_map(#name::get)
        },
        false => quote! {
            (start..#name::LEN).next().map(order).and_then(#name::get).filter(|&row| compare(row).is_eq())
        },
    };
    quote! {
        let compare = |row: #row| #compare;
        #order
        let start = #name::__count_before(order, |row| compare(row).is_lt());
        #found
    }
}
