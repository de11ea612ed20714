//! The functions that tables and their lookups call. A file has each once, if it needs it.

use proc_macro2::{Ident, TokenStream};
use quote::quote;

use super::{chained, hashed, ident, packed};
use crate::naming::PRIVATE_PREFIX;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Need {
    Unpacking,
    Hashing,
    Chaining,
    Bisecting,
}

/// A private type that holds those functions, and which of them have been called.
#[derive(Clone)]
pub struct Support {
    type_name: String,
    /// In order, and each once.
    needs: Vec<Need>,
}

impl Support {
    /// `owner` is a type of the file. Naming the support after it lets several files share a module.
    pub fn new(owner: &str) -> Self {
        Support { type_name: format!("{PRIVATE_PREFIX}{owner}Support"), needs: Vec::new() }
    }

    /// The type, for a call of the function that [`packed::unpack_fn`] declares.
    pub fn for_unpacking(&mut self) -> Ident {
        self.with(&[Need::Unpacking])
    }

    /// The type, for a call of the functions that [`hashed::hash_fns`] declares.
    pub fn for_hashing(&mut self) -> Ident {
        self.with(&[Need::Hashing])
    }

    /// The type, for a call of those and of the functions that [`chained::support_fns`] declares.
    pub fn for_chaining(&mut self) -> Ident {
        self.with(&[Need::Hashing, Need::Chaining])
    }

    /// The type, for a call of `count_before`.
    pub fn for_bisecting(&mut self) -> Ident {
        self.with(&[Need::Bisecting])
    }

    fn with(&mut self, needs: &[Need]) -> Ident {
        self.add(needs);
        ident(&self.type_name)
    }

    fn add(&mut self, needs: &[Need]) {
        for need in needs {
            if let Err(place) = self.needs.binary_search(need) {
                self.needs.insert(place, *need);
            }
        }
    }

    pub fn add_uses_of(&mut self, other: &Support) {
        self.add(&other.needs);
    }

    pub fn items(&self) -> TokenStream {
        if self.needs.is_empty() {
            return TokenStream::new();
        }
        let name = ident(&self.type_name);
        let functions = self.needs.iter().map(|need| match need {
            Need::Unpacking => packed::unpack_fn(),
            Need::Hashing => hashed::hash_fns(),
            Need::Chaining => chained::support_fns(),
            Need::Bisecting => count_before_fn(),
        });
        quote! {
            /// What the tables of this file share.
            struct #name {}

            impl #name { #(#functions)* }
        }
    }
}

fn count_before_fn() -> TokenStream {
    quote! {
        /// How many of the positions below `count` are before a key. They must be the first ones.
        fn count_before(count: usize, is_before: impl Fn(usize) -> bool) -> usize {
            let (mut low, mut high) = (0, count);
            while low < high {
                let middle = (low + high) / 2;
                if is_before(middle) {
                    low = middle + 1;
                } else {
                    high = middle;
                }
            }
            low
        }
    }
}
