//! Columns of large tables.
//!
//! rustc needs gigabytes for a `match` with tens of thousands of arms, and is slow on as many
//! literals. So a column is its distinct values, and a byte string that picks one for each row.
//! The numbers in such a string are in base 64, which keeps it printable and the file small.

use proc_macro2::{Ident, TokenStream};
use quote::quote;
use tdgen_dsl::collecting::Collect;

use super::bulk::{Bulk, WIDTH};
use super::{cell_text, cells, ident, pools};
use crate::tables::{Cell, Column, Shape};

const DIGIT_BITS: u32 = 6;
const ZERO_DIGIT: u8 = b'0';
const MOST_ROWS: usize = 4000;

/// Which tables are past what a reviewer would read, and too slow to compile as they are listed.
#[derive(Clone, Copy, Debug, Default)]
pub struct Packing {
    /// A lower limit on rows and on patterns, for tests.
    pub above: Option<usize>,
}

impl Packing {
    pub fn packs_table(self, row_count: usize, expression_count: usize) -> bool {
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

/// How many plain expressions take rustc as long as `cell` does. It searches an enum for each mention
/// of a variant, which counts in a list of those of a packed enum.
pub fn weight(cell: &Cell) -> usize {
    const FAR_MEMBER: usize = 10;
    let is_far = |cell: &&Cell| matches!(cell, Cell::Member { index, .. } if *index >= MOST_ROWS);
    match cell {
        Cell::Slice(elements) => cell.size() + FAR_MEMBER * elements.iter().filter(is_far).count(),
        _ => cell.size(),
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
        let (variable, digits) = (ident(name), bulk.bytes(&digits(numbers, width)));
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

/// Each of `numbers` as `width` digits. There are millions, and build scripts are not optimised, so
/// this calls nothing for each digit.
fn digits(numbers: &[usize], width: u32) -> String {
    let mut digits = vec![0; numbers.len() * width as usize];
    let (room, mut at) = (digits.as_mut_slice(), 0);
    for &number in numbers {
        let mut shift = width * DIGIT_BITS;
        while shift > 0 {
            shift -= DIGIT_BITS;
            room[at] = ZERO_DIGIT + (number >> shift & ((1 << DIGIT_BITS) - 1)) as u8;
            at += 1;
        }
    }
    String::from_utf8(digits).expect("digits are ASCII")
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
    // A `const fn` that mentions `ALL` makes rustc validate it, so a few variants are written out.
    if let Some(members) = column.rows.iter().map(member_index).collect::<Option<Vec<_>>>()
        && members.iter().max().is_some_and(|&last| column.cells.len() > last / 4)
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
    let pool = match &column.shape {
        Shape::Text => pools::of_texts(&column.cells, bulk),
        Shape::Slice(element) => pools::of_lists(element, &column.cells, bulk),
        shape => {
            let (ty, count) = (cells::ty(shape), cells::index(column.cells.len()));
            let lines = column.cells.iter().flat_map(|cell| cell_text::lines("", cell, WIDTH));
            let values = bulk.array(lines.collect_vec());
            return quote!(#choices static VALUES: [#ty; #count] = #values; VALUES[#choice]);
        }
    };
    let bounds = Numbers::new("BOUNDS", &pool.bounds, bulk);
    let (start, end) = (bounds.at(&pool.start), bounds.at(&pool.end));
    let (bounds, pool) = (bounds.declaration, pool.declaration);
    quote! {
        #choices
        #bounds
        #pool
        let choice = #choice;
        let (start, end) = (#start, #end);
        POOL.split_at(end).0.split_at(start).1
    }
}
