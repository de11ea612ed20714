//! The functions that packed and hashed tables call. A file has them once, if it needs them.

use proc_macro2::{Ident, TokenStream};
use quote::quote;

use super::{hashed, ident, packed};
use crate::naming::PRIVATE_PREFIX;

/// A private type that holds those functions, and which of them have been called.
#[derive(Clone)]
pub(crate) struct Support {
    type_name: String,
    unpacks: bool,
    hashes: bool,
}

impl Support {
    /// `owner` is a type of the file. Naming the support after it lets several files share a module.
    pub fn new(owner: &str) -> Self {
        let type_name = format!("{PRIVATE_PREFIX}{owner}Support");
        Support { type_name, unpacks: false, hashes: false }
    }

    /// The type, for a call of the function that [`packed::unpack_fn`] declares.
    pub fn for_unpacking(&mut self) -> Ident {
        self.unpacks = true;
        ident(&self.type_name)
    }

    /// The type, for a call of the functions that [`hashed::hash_fns`] declares.
    pub fn for_hashing(&mut self) -> Ident {
        self.hashes = true;
        ident(&self.type_name)
    }

    pub fn add_uses_of(&mut self, other: &Support) {
        self.unpacks |= other.unpacks;
        self.hashes |= other.hashes;
    }

    pub fn items(&self) -> TokenStream {
        if !self.unpacks && !self.hashes {
            return TokenStream::new();
        }
        let name = ident(&self.type_name);
        let (unpack, hash) =
            (self.unpacks.then(packed::unpack_fn), self.hashes.then(hashed::hash_fns));
        quote! {
            /// What the packed and the hashed tables of this file share.
            struct #name {}

            impl #name { #unpack #hash }
        }
    }
}
