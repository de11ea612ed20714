//! The sets `Features` and `Predicates`, and the trait that leads from one to the other.

use proc_macro2::TokenStream;
use quote::quote;
use tdgen_dsl::Error;
use tdgen_dsl::collecting::Collect;

use super::subtargets::Subtarget;
use crate::emit::machine::methods::{Body, write_bounds, write_method, write_with_default};
use crate::isa::FeatureCondition;
use crate::rust::{Output, cells, ident};
use crate::tables::Cell;

pub(super) fn write(subtarget: &Subtarget, out: &mut Output) -> Result<(), Error> {
    out.add_verbatim(include_str!("bit_sets_template.rs"));
    let (bounds, bulk) = (write_bounds(&subtarget.bounds)?, &mut out.bulk);
    let prologue = quote!(let features = self.features(););
    let mut methods = Vec::new();
    for test in &subtarget.tests {
        let Some(method) = test.method.map(|index| &subtarget.methods[index]) else { continue };
        let signature = quote!((&self) -> bool);
        methods.push(match test.in_place_of_code.as_ref().map(condition) {
            Some(default) => write_with_default(method, signature, quote!(#prologue #default)),
            None => write_method(method, signature, prologue.clone(), quote!(false), bulk),
        });
    }
    let tests = subtarget.tests.iter().map(|test| {
        let method = test.method.map(|index| ident(&subtarget.methods[index].name));
        let calls = method.iter().map(|method| quote!(Subtarget::#method(subtarget)));
        let parts = test.condition.iter().map(condition).chain(calls).collect_vec();
        let predicate = cells::expr(&test.predicate);
        if parts.is_empty() {
            quote!(#predicate => true)
        } else {
            quote!(#predicate => #(#parts)&&*)
        }
    });
    // A method with a default from features counts too: its user may have this `impl` already.
    let needs_user = subtarget.methods.iter().any(|method| matches!(method.body, Body::Required));
    let plain = (!needs_user && bounds.is_empty())
        .then(|| quote!(impl Subtarget for Features { fn features(&self) -> Features { *self } }));
    let declaration = quote! {
        /// A processor with its options, of which the code in each `Predicate` is asked.
        pub trait Subtarget: #(#bounds)+* {
            /// The features that it has.
            fn features(&self) -> Features;
            #(#methods)*
        }
    };
    out.add_with_users_code(declaration)?;
    out.add(quote! {
        #plain

        impl Predicates {
            /// Asks each predicate once. Keep the answer for as long as the subtarget is the same.
            pub fn of<S: Subtarget + ?Sized>(subtarget: &S) -> Self {
                let features = Subtarget::features(subtarget);
                let holds = |predicate: &Predicate| match *predicate { #(#tests,)* };
                Predicate::ALL.iter().copied().filter(holds).collect()
            }
        }
    })
}

fn condition(whole: &FeatureCondition<Cell>) -> TokenStream {
    let each = |parts: &[FeatureCondition<Cell>]| parts.iter().map(condition).collect_vec();
    match whole {
        FeatureCondition::Has(feature) => {
            let feature = cells::expr(feature);
            quote!(features.contains(#feature))
        }
        FeatureCondition::Any(parts) if parts.is_empty() => quote!(false),
        FeatureCondition::All(parts) | FeatureCondition::None(parts) if parts.is_empty() => {
            quote!(true)
        }
        FeatureCondition::All(parts) => {
            let parts = each(parts);
            quote!(#(#parts)&&*)
        }
        FeatureCondition::Any(parts) => {
            let parts = each(parts);
            quote!((#(#parts)||*))
        }
        FeatureCondition::None(parts) => {
            let parts = each(parts);
            quote!(!(#(#parts)||*))
        }
    }
}
