//! A set of the variants of one enum.
//!
//! Its methods are called by their paths, since a predicate can be a method of `Features` too.

use proc_macro2::TokenStream;
use quote::quote;

use crate::rust::{doc, ident};

pub(super) fn items(name: &str, member: &str, summary: &str) -> TokenStream {
    let (name, member, summary) = (ident(name), ident(member), doc(summary));
    quote! {
        #summary
        #[derive(Clone, Copy, PartialEq, Eq, Hash)]
        pub struct #name([u64; #member::ALL.len() / 64 + 1]);

        impl #name {
            /// The set with no member.
            pub const EMPTY: Self = Self([0; #member::ALL.len() / 64 + 1]);
            /// Whether it has `member`.
            #[inline]
            pub const fn contains(&self, member: #member) -> bool {
                self.0[member as usize / 64] >> (member as usize % 64) & 1 == 1
            }
            /// Whether it has each of `members`.
            pub fn contains_all(&self, members: &[#member]) -> bool {
                members.iter().all(|&member| Self::contains(self, member))
            }
            /// Adds just `member`.
            pub fn insert(&mut self, member: #member) {
                self.0[member as usize / 64] |= 1 << (member as usize % 64);
            }
            /// Removes just `member`.
            pub fn remove(&mut self, member: #member) {
                self.0[member as usize / 64] &= !(1 << (member as usize % 64));
            }
            /// Its members, in order.
            pub fn iter(self) -> impl Iterator<Item = #member> {
                #member::ALL.iter().copied().filter(move |&member| Self::contains(&self, member))
            }
        }

        impl Default for #name {
            fn default() -> Self { Self::EMPTY }
        }

        impl Extend<#member> for #name {
            fn extend<I: IntoIterator<Item = #member>>(&mut self, members: I) {
                members.into_iter().for_each(|member| Self::insert(self, member));
            }
        }

        impl ::core::iter::FromIterator<#member> for #name {
            fn from_iter<I: IntoIterator<Item = #member>>(members: I) -> Self {
                let mut set = Self::EMPTY;
                Extend::extend(&mut set, members);
                set
            }
        }

        impl ::core::fmt::Debug for #name {
            fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                f.debug_set().entries(Self::iter(*self)).finish()
            }
        }
    }
}
