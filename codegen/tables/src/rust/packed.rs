//! Columns of large tables.
//!
//! rustc needs gigabytes for a `match` with tens of thousands of arms, and is slow on as many
//! literals. So a column is its distinct values, and a byte string that picks one for each row.
//! The numbers in such a string are in base 64, which keeps it printable and the file small.

use proc_macro2::{Ident, TokenStream};
use quote::quote;

use super::bulk::Bulk;
use super::{cells, ident};
use crate::tables::{Cell, Column, Shape};

const DIGIT_BITS: u32 = 6;
const ZERO_DIGIT: u8 = b'0';

/// Which tables are past what a reviewer would read, and too slow to compile as they are listed.
#[derive(Clone, Copy, Debug, Default)]
pub struct Packing {
    /// A lower limit on rows and on patterns, for tests.
    pub above: Option<usize>,
}

impl Packing {
    pub fn packs_table(self, row_count: usize, expression_count: usize) -> bool {
        const MOST_ROWS: usize = 4000;
        const MOST_EXPRESSIONS: usize = 100_000;
        row_count > self.limit(MOST_ROWS) || expression_count > MOST_EXPRESSIONS
    }

    pub fn packs_selector(self, pattern_count: usize) -> bool {
        const MOST_PATTERNS: usize = 2000;
        pattern_count > self.limit(MOST_PATTERNS)
    }

    fn limit(self, usual: usize) -> usize {
        self.above.unwrap_or(usual).min(usual)
    }
}

pub fn unpack_fn() -> TokenStream {
    let bits = cells::index(DIGIT_BITS as usize);
    let zero = proc_macro2::Literal::byte_character(ZERO_DIGIT);
    quote! {
        /// The number at `index` in `digits`, where each takes `width` digits of base 64.
        #[inline]
        const fn unpack(digits: &[u8], width: usize, index: usize) -> usize {
            let (mut number, mut at) = (0, index * width);
            while at < (index + 1) * width {
                number = number << #bits | (digits[at] - #zero) as usize;
                at += 1;
            }
            number
        }
    }
}

/// A list of numbers, held in a `static`.
pub struct Numbers {
    pub declaration: TokenStream,
    name: &'static str,
    width: usize,
    support: Ident,
}

impl Numbers {
    pub fn new(name: &'static str, numbers: &[usize], bulk: &mut Bulk) -> Numbers {
        let width = numbers.iter().max().and_then(|most| most.checked_ilog2()).unwrap_or(0)
            / DIGIT_BITS
            + 1;
        let digit = |number: usize, place: u32| {
            char::from(
                ZERO_DIGIT + (number >> (place * DIGIT_BITS) & ((1 << DIGIT_BITS) - 1)) as u8,
            )
        };
        let digits: String = numbers
            .iter()
            .flat_map(|&number| (0..width).rev().map(move |place| digit(number, place)))
            .collect();
        let (variable, digits) = (ident(name), bulk.bytes(&digits));
        Numbers {
            declaration: quote!(static #variable: &[u8] = #digits;),
            name,
            width: width as usize,
            support: bulk.support.for_unpacking(),
        }
    }

    /// The expression for the number at `index`.
    pub fn at(&self, index: &TokenStream) -> TokenStream {
        let (support, name, width) = (&self.support, ident(self.name), cells::index(self.width));
        quote!(#support::unpack(#name, #width, #index))
    }
}

/// The statements that give the value of `column` at `row`.
pub fn read(column: &Column, row: &TokenStream, bulk: &mut Bulk) -> TokenStream {
    if let [only] = column.cells.as_slice()
        && only.size() == 1
    {
        return cells::expr(only);
    }
    let member_index = |&cell: &usize| {
        if let Cell::Member { index, .. } = column.cells[cell] { Some(index) } else { None }
    };
    if let Some(members) = column.rows.iter().map(member_index).collect::<Option<Vec<_>>>()
        && !members.is_empty()
    {
        let (ty, members) = (cells::ty(&column.shape), Numbers::new("MEMBERS", &members, bulk));
        let (declaration, member) = (&members.declaration, members.at(row));
        return quote!(#declaration #ty::ALL[#member]);
    }

    let (choices, choice) = if column.rows.iter().copied().eq(0..column.rows.len()) {
        (TokenStream::new(), row.clone())
    } else {
        let choices = Numbers::new("CHOICES", &column.rows, bulk);
        (choices.declaration.clone(), choices.at(row))
    };
    if column.shape != Shape::Text {
        let (ty, values) = (cells::ty(&column.shape), bulk.slice(column.cells.iter()));
        return quote!(#choices static VALUES: &[#ty] = #values; VALUES[#choice]);
    }

    // One string for all of them spares the program a relocation for each when it starts.
    let (mut pool, mut bounds) = (String::new(), vec![0]);
    for cell in &column.cells {
        if let Cell::Text(text) = cell {
            pool += text;
        }
        bounds.push(pool.len());
    }
    let (pool, bounds) = (bulk.string(&pool), Numbers::new("BOUNDS", &bounds, bulk));
    let (declaration, start, end) =
        (&bounds.declaration, bounds.at(&quote!(choice)), bounds.at(&quote!(choice + 1)));
    quote! {
        #choices
        #declaration
        static TEXT: &str = #pool;
        let choice = #choice;
        let (start, end) = (#start, #end);
        TEXT.split_at(end).0.split_at(start).1
    }
}
