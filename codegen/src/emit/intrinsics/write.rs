//! What the `Intrinsic` enum has beyond an ordinary one: its lookup, and the types that it answers in.

use proc_macro2::TokenStream;
use quote::quote;

use super::{Intrinsics, PropertyVariant};
use crate::rust::{cells, doc, ident};

pub(super) fn items(intrinsics: &Intrinsics) -> TokenStream {
    let (types, properties) = (type_enum(intrinsics), intrinsics.properties.iter().map(property));
    quote! {
        impl Intrinsic {
            /// The intrinsic that a call of `name` means. An overloaded one may be followed by its
            /// types, as in `llvm.minimum.v2f16`. Whether it accepts those types is not checked.
            pub fn lookup(name: &str) -> Option<Self> {
                Self::from_name(name).or_else(|| {
                    let (found, types) = name.rmatch_indices('.').find_map(|(dot, _)| {
                        Some((Self::from_name(&name[..dot])?, &name[dot + 1..]))
                    })?;
                    (found.is_overloaded() && Self::__starts_with_type(types)).then_some(found)
                })
            }
            /// Any other word makes the name that of another intrinsic, which is not in this table.
            fn __starts_with_type(text: &str) -> bool {
                const SIZED: [&str; 9] = ["i", "f", "bf", "ppcf", "x", "p", "v", "nxv", "a"];
                const UNSIZED: [&str; 5] = ["s_", "sl_", "f_", "isVoid", "Metadata"];
                let before_size = text.find(|letter: char| letter.is_ascii_digit());
                let is_target_type = text.starts_with('t') && (text.ends_with('t') || text.contains("t."));
                before_size.is_some_and(|end| SIZED.contains(&&text[..end]))
                    || UNSIZED.iter().any(|start| text.starts_with(start))
                    || is_target_type
            }
            /// Whether `property` is among its [`properties`](Self::properties).
            pub fn has(self, property: IntrinsicProperty) -> bool {
                self.properties().contains(&property)
            }
        }

        #types

        /// What is known of an [`Intrinsic`] or of one of its operands.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum IntrinsicProperty { #(#properties),* }

        /// The operand that an [`IntrinsicProperty`] is about.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum IntrinsicOperand {
            /// The result.
            Result,
            /// A parameter, counted from 0.
            Param(usize),
        }
    }
}

fn property(variant: &PropertyVariant) -> TokenStream {
    let (name, summary) = (ident(&variant.name), doc(&variant.doc));
    if variant.fields.is_empty() {
        return quote!(#summary #name);
    }
    let names = variant.fields.iter().map(|(name, _)| ident(name));
    let types = variant.fields.iter().map(|(_, shape)| cells::ty(shape));
    quote!(#summary #[allow(missing_docs)] #name { #(#names: #types),* })
}

fn type_enum(intrinsics: &Intrinsics) -> TokenStream {
    let value_type = ident(&intrinsics.value_type);
    quote! {
        /// The type of a result or a parameter of an [`Intrinsic`].
        ///
        /// A `slot` counts the `Overloaded` types of the signature from 0, results first.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        #[allow(missing_docs)]
        pub enum IntrinsicType {
            /// Exactly this type.
            Value(#value_type),
            /// A pointer.
            Pointer { address_space: u32 },
            /// Any number of further parameters.
            VarArgs,
            /// A type that the call chooses, of a kind such as `iAny`.
            Overloaded { slot: usize, kind: #value_type },
            /// The type in `slot`.
            Same { slot: usize },
            /// That type, with elements twice as wide.
            Extended { slot: usize },
            /// That type, with elements half as wide.
            Truncated { slot: usize },
            /// The element of that vector.
            Element { slot: usize },
            /// That vector, with integers of the same width as its elements.
            AsIntegers { slot: usize },
            /// As many pointers as that vector has lanes. The call chooses their address space, so this
            /// type joins the name as an `Overloaded` one does, though it takes no slot.
            Pointers { slot: usize },
            /// That vector, with each element cut into `factor` narrower ones.
            Subdivided { slot: usize, factor: u32 },
            /// That vector, with its number of lanes divided by `divisor`.
            FewerLanes { slot: usize, divisor: u32 },
            /// As many of `element` as that type has lanes, or one if it is a scalar.
            SameLanes { slot: usize, element: &'static IntrinsicType },
            /// A type that follows from that one, by a class that tdgen does not know.
            Other { slot: usize, class: &'static str },
            /// Never made. `non_exhaustive` does not bind the crate that includes this file, and this does.
            #[doc(hidden)]
            __Future,
        }
    }
}
