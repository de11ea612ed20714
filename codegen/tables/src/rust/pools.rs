//! The texts or the lists of a packed column, as parts of one `static`.
//!
//! That spares rustc a constant for each, and the program a relocation when it starts.

use std::ops::Range;

use proc_macro2::TokenStream;
use quote::quote;
use tdgen_dsl::collecting::Collect;

use super::bulk::{Bulk, WIDTH};
use super::{cell_text, cells};
use crate::interner::Interner;
use crate::tables::{Cell, Shape};

pub(super) struct Pool {
    /// Of `POOL`.
    pub declaration: TokenStream,
    /// Positions in `POOL`.
    pub bounds: Vec<usize>,
    /// Expressions for which of the `bounds` the value with the number `choice` starts and ends at.
    pub start: TokenStream,
    pub end: TokenStream,
}

pub(super) fn of_texts(texts: &[Cell], bulk: &mut Bulk) -> Pool {
    let (mut pool, mut bounds) = (String::new(), vec![0]);
    for cell in texts {
        if let Cell::Text(text) = cell {
            pool += text;
        }
        bounds.push(pool.len());
    }
    let pool = bulk.string(&pool);
    let declaration = quote!(static POOL: &str = #pool;);
    Pool { declaration, bounds, start: quote!(choice), end: quote!(choice + 1) }
}

pub(super) fn of_lists(element: &Shape, lists: &[Cell], bulk: &mut Bulk) -> Pool {
    let (mut distinct, mut pool, mut bounds) = (Interner::default(), Overlaid::default(), vec![]);
    for list in lists {
        let elements = if let Cell::Slice(elements) = list { &elements[..] } else { &[] };
        let numbers = elements.iter().map(|cell| distinct.add(cell)).collect_vec();
        let Range { start, end } = pool.add(&numbers);
        bounds.extend([start, end]);
    }

    // An element that is made of several expressions is written once, as a constant.
    let (mut constants, mut spellings) = (Vec::new(), Vec::new());
    for (number, cell) in distinct.items.into_iter().enumerate() {
        if cell.size() == 1 {
            spellings.push(cell_text::text(cell) + ",");
        } else {
            constants.extend(constant(&format!("E{number}"), cell));
            spellings.push(format!("E{number},"));
        }
    }
    let (ty, count) = (cells::ty(element), cells::index(pool.numbers.len()));
    let constants = bulk.statement(constants);
    let elements = bulk.array(pool.numbers.iter().map(|&it| spellings[it].clone()).collect_vec());
    let declaration = quote! {
        type __Element = #ty;
        #constants
        static POOL: [__Element; #count] = #elements;
    };
    Pool { declaration, bounds, start: quote!(2 * choice), end: quote!(2 * choice + 1) }
}

fn constant(name: &str, value: &Cell) -> Vec<String> {
    let mut lines = cell_text::lines(&format!("const {name}: __Element = "), value, WIDTH);
    if let Some(last) = lines.last_mut() {
        // The comma.
        last.pop();
        last.push(';');
    }
    lines
}

/// Lists of small numbers, laid over one another where that is easy to see. The parts of register
/// tuples, for one, are windows on a few long runs.
#[derive(Default)]
struct Overlaid {
    numbers: Vec<usize>,
    /// For each number, its last position.
    latest: Vec<Option<usize>>,
}

impl Overlaid {
    /// Returns where `list` is.
    fn add(&mut self, list: &[usize]) -> Range<usize> {
        let fits_at = |start: usize| self.numbers[start..].iter().zip(list).all(|(a, b)| a == b);
        let start = match list.first().and_then(|&first| self.latest.get(first)) {
            Some(&Some(position)) if fits_at(position) => position,
            _ => self.numbers.len(),
        };
        for &number in list.iter().skip(self.numbers.len() - start) {
            self.latest.resize(self.latest.len().max(number + 1), None);
            self.latest[number] = Some(self.numbers.len());
            self.numbers.push(number);
        }
        start..start + list.len()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn windows_share_their_run() {
        let mut pool = Overlaid::default();
        for width in [2, 3, 8] {
            for first in 0..=20 - width {
                assert_eq!(pool.add(&Vec::from_iter(first..first + width)), first..first + width);
            }
        }
        assert_eq!(pool.numbers, Vec::from_iter(0..20));
    }

    #[test]
    fn every_short_list_is_where_it_was_put() {
        let digits = |length, number: usize| -> Vec<_> {
            (0..length).map(|place| number / 3_usize.pow(place) % 3).collect()
        };
        let lists = (0..5).flat_map(|length| (0..81).map(move |number| digits(length, number)));
        let mut pool = Overlaid::default();
        let placed: Vec<_> = lists.map(|list| (pool.add(&list), list)).collect();
        for (place, list) in placed {
            assert_eq!(pool.numbers[place], list);
        }
    }
}
