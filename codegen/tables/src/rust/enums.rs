//! An enum with a `const fn` for each column: listed if a reviewer would read it, and packed if not.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use tdgen_dsl::collecting::Collect;
use tdgen_dsl::sorting::Order;

use super::bulk::Bulk;
use super::hashed::{HashTable, KeyPart, MOST_COMPARED};
use super::{cell_text, cells, chained, doc, ident, listed, packed, visibility};
use crate::tables::catalog::Members;
use crate::tables::{Column, Enumeration, Shape};

/// How the columns of an enum are written.
enum Form {
    /// With the path of each variant.
    Listed(Vec<String>),
    /// With the expression for the position of `self`.
    Packed(TokenStream),
}

impl Form {
    fn of<'c>(
        paths: Vec<String>,
        columns: impl Iterator<Item = &'c Column>,
        discriminants: Option<&Column>,
        bulk: &Bulk,
    ) -> Form {
        // Variants with one value share an arm.
        let size =
            |column: &Column| paths.len() + column.cells.iter().map(packed::weight).sum::<usize>();
        if bulk.packing.packs_table(paths.len(), columns.map(size).sum()) {
            Form::Packed(match discriminants.map(|column| cells::ty(&column.shape)) {
                Some(number) => quote!(Self::__position_of(self as #number)),
                None => quote!(self as usize),
            })
        } else {
            Form::Listed(paths)
        }
    }
}

pub fn items(
    enumeration: &Enumeration,
    discriminants: Option<&Column>,
    attributes: TokenStream,
    bulk: &mut Bulk,
) -> TokenStream {
    let Enumeration { variants, keys, columns, .. } = enumeration;
    let (name, summary) = (ident(&enumeration.name), doc(&enumeration.doc));
    let paths = listed::paths(&enumeration.name, listed::names(variants));
    let elements = paths.iter().map(|path| format!("{path},")).collect_vec();
    let form = Form::of(paths, keys.iter().chain(columns), discriminants, bulk);
    let all = match form {
        Form::Listed(_) => bulk.slice_of_lines(&elements),
        // rustc validates a constant by searching the variants for each element, which takes seconds.
        // `&[..]` would be a second constant, which even `cargo check` validates. This one is
        // validated once, and by `cargo check` only if a `const fn` mentions it.
        Form::Packed(_) => {
            let elements = bulk.array(elements);
            quote!(&{ let all = #elements; all })
        }
    };

    let mut functions = Vec::new();
    for key in keys {
        functions.push(match form {
            // These names are much like those of the variants, so they need none beside them.
            Form::Listed(_) if key.name == "name" && discriminants.is_none() => {
                method(key, listed::array(key, bulk))
            }
            _ => accessor(key, &form, bulk),
        });
        functions.push(inverse(&enumeration.name, key, &form, bulk));
    }
    functions.extend(columns.iter().map(|column| accessor(column, &form, bulk)));
    functions.extend(discriminants.map(|column| from_discriminant(column, &form, bulk)));

    // An enum without variants can have no `repr`.
    let number =
        discriminants.filter(|_| !variants.is_empty()).map(|it| cells::ty(&it.shape)).into_iter();
    let declarations = bulk.variants(variants);
    // A derived `Debug` is a `match` over all the variants.
    quote! {
        #summary
        #attributes
        #(#[repr(#number)])*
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
pub fn further_columns(members: &Members<'_>, columns: &[Column], bulk: &mut Bulk) -> TokenStream {
    let paths = listed::paths(&members.type_name, members.names().iter());
    let form = Form::of(paths, columns.iter(), members.discriminants.as_ref(), bulk);
    let functions = columns.iter().map(|column| accessor(column, &form, bulk));
    let name = ident(&members.type_name);
    quote!(impl #name { #(#functions)* })
}

/// The `const fn` that is named after `column`.
pub fn method(column: &Column, body: TokenStream) -> TokenStream {
    let (function, ty, summary) = (ident(&column.name), cells::ty(&column.shape), doc(&column.doc));
    let visibility = visibility(&column.name);
    quote!(#summary #visibility const fn #function(self) -> #ty { #body })
}

fn accessor(column: &Column, form: &Form, bulk: &mut Bulk) -> TokenStream {
    let body = match form {
        Form::Listed(paths) => listed::match_on_variant(column, paths, bulk),
        Form::Packed(position) => packed::read(column, position, bulk),
    };
    method(column, body)
}

/// The function from a value of `key` to its variant.
fn inverse(type_name: &str, key: &Column, form: &Form, bulk: &mut Bulk) -> TokenStream {
    let (name, ty) = (ident(&key.name), cells::key_type(&key.shape));
    let is_text = key.shape == Shape::Text;
    let wanted = vec![KeyPart { value: quote!(#name), is_text }];
    let first_among = |rows: TokenStream| {
        quote! {
            let rows = #rows;
            rows.map(|row| Self::ALL[row]).find(|candidate| candidate.#name() == #name)
        }
    };
    let body = match form {
        // A `match` on numbers is a jump, but one on strings tries them in turn.
        Form::Listed(_) if is_text && key.cells.len() > MOST_COMPARED => {
            let enumeration = ident(type_name);
            let rows = chained::Rows {
                count: quote!(#enumeration::ALL.len()),
                read: quote!(let row = #enumeration::ALL[index];),
                key: vec![KeyPart { value: quote!(row.#name()), is_text }],
            };
            first_among(chained::candidates(rows, wanted, bulk))
        }
        Form::Listed(paths) => listed::match_on_key(key, paths, bulk),
        Form::Packed(_) => {
            match HashTable::new(key.cells.iter().map(|cell| [cell]).zip(first_rows(key))) {
                Some(table) => first_among(table.candidates(&wanted, bulk)),
                // There are few distinct keys, or they are lists.
                None => first_among(quote!(0..Self::ALL.len())),
            }
        }
    };
    let summary =
        doc(&format!("The first variant whose [`{name}`](Self::{name}) is exactly this."));
    let function = format_ident!("from_{name}");
    quote!(#summary pub fn #function(#name: #ty) -> Option<Self> { #body })
}

/// `__from_discriminant`, and for a packed enum `__position_of`.
fn from_discriminant(column: &Column, form: &Form, bulk: &mut Bulk) -> TokenStream {
    let number = cells::ty(&column.shape);
    let signature = quote!(fn __from_discriminant(value: #number) -> Option<Self>);
    if let Form::Listed(paths) = form {
        let body = listed::match_on_key(column, paths, bulk);
        return quote!(const #signature { #body });
    }
    let mut rows = (0..column.rows.len()).collect_vec();
    rows.order_by_key(|&row| column.cell(row).number());
    let sorted = rows.iter().map(|&row| cell_text::text(column.cell(row)) + ",").collect_vec();
    let (count, sorted) = (cells::index(rows.len()), bulk.array(sorted));
    let order = packed::Numbers::new("ORDER", &rows, bulk);
    let (declaration, position) = (&order.declaration, order.at(&quote!(low)));
    // No `const fn` here mentions `ALL`, so that `cargo check` need not validate it.
    quote! {
        #signature {
            let nearest = Self::ALL[Self::__position_of(value)];
            if nearest as #number == value { Some(nearest) } else { None }
        }
        /// Of the variant that has `value`, if any has.
        const fn __position_of(value: #number) -> usize {
            static SORTED: [#number; #count] = #sorted;
            #declaration
            let (mut low, mut high) = (0, SORTED.len() - 1);
            while low < high {
                let middle = (low + high) / 2;
                if SORTED[middle] < value {
                    low = middle + 1;
                } else {
                    high = middle;
                }
            }
            #position
        }
    }
}

/// The first row with each value.
fn first_rows(column: &Column) -> Vec<usize> {
    let mut firsts = Vec::new();
    for (row, &cell) in column.rows.iter().enumerate() {
        if cell == firsts.len() {
            firsts.push(row);
        }
    }
    firsts
}
