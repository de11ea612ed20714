//! The functions that find the rows of a table by a key.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use tdgen_dsl::collecting::Collect;

use super::{Comparison, Index, KeyPart, Table};
use crate::rust::bulk::Bulk;
use crate::rust::hashed::{self, HashTable};
use crate::rust::packed::Numbers;
use crate::rust::{cells, chained, doc, ident};
use crate::tables::{Cell, Shape};

/// Whether the search has to give every row with a key, not only the first.
fn needs_all(index: &Index) -> bool {
    index.returns_all || index.has_case_twins
}

/// Its entries are rows or, where every row with a key is needed, positions in the order.
fn hash_table(index: &Index) -> Option<HashTable> {
    let entry = |position: usize| if needs_all(index) { position } else { index.order[position] };
    HashTable::new(index.keys.iter().map(|(key, position)| (key, entry(*position))))
}

pub(super) fn lookup(
    table: &Table,
    index: &Index,
    is_packed: bool,
    bulk: &mut Bulk,
) -> TokenStream {
    let (function, name, row) = (ident(&index.name), ident(&table.name), ident(&table.row_name));
    let parameters = index.key.iter().map(|part| {
        let (parameter, ty) =
            (ident(&part.parameter), cells::key_type(&table.columns[part.column].shape));
        quote!(#parameter: #ty)
    });
    let mut body = if !is_packed {
        chained_search(table, index, bulk)
    } else if let Some(hash_table) = hash_table(index) {
        hashed_search(table, index, &hash_table, bulk)
    } else {
        binary_search(table, index, bulk)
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
    let fields = texts().map(|part| ident(&table.columns[part.column].name)).collect_vec();
    let positions = (0..fields.len()).map(cells::index).collect_vec();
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
fn order_closure(table: &Table, index: &Index, bulk: &mut Bulk) -> TokenStream {
    if index.order.iter().copied().eq(0..table.row_count) {
        return quote!(let order = |position: usize| position;);
    }
    let order = Numbers::new("ORDER", &index.order, bulk);
    let (declaration, row) = (&order.declaration, order.at(&quote!(position)));
    quote!(#declaration let order = |position: usize| #row;)
}

/// Where generated code has a key.
#[derive(Clone, Copy)]
enum KeyIn {
    Parameters,
    /// The fields of the row with this name.
    Row(&'static str),
}

impl KeyIn {
    fn value(self, table: &Table, part: &KeyPart) -> TokenStream {
        match self {
            KeyIn::Parameters => ident(&part.parameter).into_token_stream(),
            KeyIn::Row(row) => {
                let (row, field) = (ident(row), ident(&table.columns[part.column].name));
                quote!(#row.#field)
            }
        }
    }

    /// The parts of the key that can be hashed. A list cannot.
    fn hashed(self, table: &Table, index: &Index) -> Vec<hashed::KeyPart> {
        let mut parts = Vec::new();
        for part in &index.key {
            let (column, mut value) = (&table.columns[part.column], self.value(table, part));
            if part.comparison == Comparison::ByValue {
                value = quote!(#value.value());
            }
            if column.cells.first().is_some_and(Cell::is_scalar) {
                parts.push(hashed::KeyPart { value, is_text: column.shape == Shape::Text });
            }
        }
        parts
    }

    /// The condition that `row` has the key.
    fn is_of_row(self, table: &Table, index: &Index) -> TokenStream {
        let tests = index.key.iter().map(|part| {
            let (own, wanted) = (KeyIn::Row("row").value(table, part), self.value(table, part));
            match part.comparison {
                Comparison::Plain => quote!(#own == #wanted),
                Comparison::ByValue => quote!(#own.value() == #wanted.value()),
                Comparison::IgnoringCase => {
                    // The plain comparison is several times quicker, and mostly settles it.
                    let test = quote!(#own == #wanted || #own.eq_ignore_ascii_case(#wanted));
                    if index.key.len() == 1 { test } else { quote!((#test)) }
                }
            }
        });
        quote!(#(#tests)&&*)
    }
}

/// For a listed table.
fn chained_search(table: &Table, index: &Index, bulk: &mut Bulk) -> TokenStream {
    let (name, row) = (ident(&table.name), ident(&table.row_name));
    let rows = chained::Rows {
        count: quote!(#name::LEN),
        read: quote!(let row = #name::get(index).unwrap();),
        key: KeyIn::Row("row").hashed(table, index),
    };
    let candidates = chained::candidates(rows, KeyIn::Parameters.hashed(table, index), bulk);
    let has_key = KeyIn::Parameters.is_of_row(table, index);
    // A parameter may have any name but one like these.
    let start = quote! {
        let __candidates = #candidates;
        let __has_key = move |row: &#row| #has_key;
    };
    if !needs_all(index) {
        return quote!(#start __candidates.filter_map(#name::get).find(__has_key));
    }
    if !index.returns_all {
        return quote!(#start __candidates.filter_map(#name::get).filter(__has_key));
    }
    // The result may outlive the parameters, so it takes the key from its first row.
    let has_same_key = KeyIn::Row("first").is_of_row(table, index);
    quote! {
        #start
        let mut found = __candidates.filter(|&index| #name::get(index).filter(__has_key).is_some());
        let start = found.next().unwrap_or(#name::LEN);
        let (first, last) = (#name::get(start), found.last().unwrap_or(start));
        let rows = (start..last + 1).filter_map(#name::get);
        rows.filter(move |row| first.is_some_and(|first| #has_same_key))
    }
}

fn hashed_search(
    table: &Table,
    index: &Index,
    hash_table: &HashTable,
    bulk: &mut Bulk,
) -> TokenStream {
    let (name, row) = (ident(&table.name), ident(&table.row_name));
    let candidates = hash_table.candidates(&KeyIn::Parameters.hashed(table, index), bulk);
    let has_key = KeyIn::Parameters.is_of_row(table, index);
    // In one statement, since a parameter may have any of these names.
    let start = quote!(let (has_key, mut candidates) = (|row: &#row| #has_key, #candidates););
    if !needs_all(index) {
        return quote!(#start candidates.find_map(|index| #name::get(index).filter(has_key)));
    }
    let order = order_closure(table, index, bulk);
    quote! {
        #start
        #order
        let is_found = |position: &usize| #name::get(order(*position)).filter(has_key).is_some();
        let start = candidates.find(is_found).unwrap_or(#name::LEN);
        let count = (start..#name::LEN).take_while(is_found).count();
        (start..start + count).map(order).filter_map(#name::get)
    }
}

fn binary_search(table: &Table, index: &Index, bulk: &mut Bulk) -> TokenStream {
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

    let order = order_closure(table, index, bulk);
    let support = bulk.support.for_bisecting();
    let count_before = |relation: TokenStream| {
        quote!(#support::count_before(#name::LEN, |position| {
            #name::get(order(position)).is_some_and(|row| compare(row).#relation())
        }))
    };
    let (start, end) = (count_before(quote!(is_lt)), count_before(quote!(is_le)));
    let found = match needs_all(index) {
        true => quote! {
            let end = #end;
            (start..end).map(order).filter_map(#name::get)
        },
        false => quote! {
            (start..#name::LEN).next().map(order).and_then(#name::get).filter(|&row| compare(row).is_eq())
        },
    };
    quote! {
        let compare = |row: #row| #compare;
        #order
        let start = #start;
        #found
    }
}
