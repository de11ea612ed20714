//! Lookups in a listed table, by a hash table that rustc fills while it compiles.
//!
//! So the file holds no slots, which a new key would reshuffle, and a program has nothing to set up.

use proc_macro2::TokenStream;
use quote::quote;

use super::bulk::Bulk;
use super::hashed::{self, KeyPart};

pub(super) fn support_fns() -> TokenStream {
    quote! {
        /// Where the chain of the rows with `hash` starts. A third of `links` holds the row after each
        /// row, and the rest the first row of each chain. Rows count from 1, and 0 ends a chain.
        #[inline]
        const fn head(links: &[u16], hash: u64) -> usize {
            let rows = links.len() / 3;
            let scattered = Self::mix(0, hash ^ hash >> 32) >> 32;
            rows + ((scattered * (links.len() - rows) as u64) >> 32) as usize
        }
        /// Puts `row` at the start of its chain.
        const fn link(links: &mut [u16], row: usize, hash: u64) {
            let head = Self::head(links, hash);
            links[row] = links[head];
            links[head] = row as u16 + 1;
        }
        /// The rows that may have `hash`.
        #[inline]
        fn chain(links: &'static [u16], hash: u64) -> impl Iterator<Item = usize> + Clone {
            let mut link = Self::head(links, hash);
            ::core::iter::from_fn(move || {
                link = (links[link] as usize).checked_sub(1)?;
                Some(link)
            })
        }
    }
}

/// A table to look in. All are constant expressions.
pub struct Rows {
    pub count: TokenStream,
    /// A statement that declares `row`, given `index`.
    pub read: TokenStream,
    /// The key of `row`.
    pub key: Vec<KeyPart>,
}

/// An expression for the indexes of the rows that may have the key `wanted`, in rising order.
pub fn candidates(rows: Rows, wanted: Vec<KeyPart>, bulk: &mut Bulk) -> TokenStream {
    let support = bulk.support.for_chaining();
    let Rows { count, read, key } = rows;
    let (own, wanted) = (hashed::hash(&key, &support), hashed::hash(&wanted, &support));
    quote!({
        #[allow(long_running_const_eval)]
        static __LINKS: [u16; 3 * #count + 1] = {
            let mut links = [0; 3 * #count + 1];
            let mut index = #count;
            while index > 0 {
                index -= 1;
                #read
                #own
                #support::link(&mut links, index, __hash);
            }
            links
        };
        #wanted
        #support::chain(&__LINKS, __hash)
    })
}
