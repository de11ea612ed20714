//! Writes the module `legalizer`.

use proc_macro2::{Literal, TokenStream};
use quote::quote;
use tdgen_dsl::Error;

use super::rewrites::{MAX_DEPTH, Rewrite, Term};
use super::rules::{Action, Combine, Rule, Scope};
use super::types::TypeOf;
use crate::patterns::ids::{IdVec, Slot};
use crate::{rust, rust_code};

/// The tokens that one level of a rewrite can leave open: a name, a type and a node.
const TOKENS_FOR_LEVEL: usize = 12;

pub(super) fn module(
    rules: &[Rule],
    combines: &[Combine],
    shared_types: Option<&str>,
    out: &mut rust::Output,
) -> Result<(), Error> {
    rust_code::with_stack_for(MAX_DEPTH * TOKENS_FOR_LEVEL, || {
        let types = match shared_types.map(rust::template).transpose()? {
            Some(path) => {
                quote!(pub use #path::{Action, Combine, Rewrite, Rule, Scope, Term, TypeOf};)
            }
            None => rust::template(include_str!("templates/types.rs"))?,
        };
        let (rules, combines) = (rules.iter().map(rule), combines.iter().map(combine));
        out.add(quote! {
            /// What makes each operation legal, and the combines.
            pub mod legalizer {
                use self::Term::*;

                #types

                /// Every rule. Whatever the predicates, no two of them apply to one node, but for a fallback.
                pub static RULES: &[Rule] = &[#(#rules),*];

                /// Every combine, in the order in which to try them.
                pub static COMBINES: &[Combine] = &[#(#combines),*];
            }
        })
    })?
}

fn rule(rule: &Rule) -> TokenStream {
    let Rule { operations, sources, is_fallback, .. } = rule;
    let (scope, action) = (scope(&rule.scope), action(&rule.action));
    quote!(Rule {
        scope: #scope,
        operations: &[#(#operations),*],
        sources: &[#(#sources),*],
        is_fallback: #is_fallback,
        action: Action::#action,
        __future: (),
    })
}

fn action(action: &Action) -> TokenStream {
    match action {
        Action::Legal => quote!(Legal),
        Action::Widen(ty) => quote!(Widen(#ty)),
        Action::Split(lanes) => {
            let lanes = Literal::usize_unsuffixed(*lanes);
            quote!(Split(#lanes))
        }
        Action::Scalarize => quote!(Scalarize),
        Action::Libcall { callee, approximate } => {
            quote!(Libcall { callee: #callee, approximate: #approximate })
        }
        Action::Expand(cases) => {
            let cases = cases.iter().map(rewrite);
            quote!(Expand(&[#(#cases),*]))
        }
    }
}

fn combine(combine: &Combine) -> TokenStream {
    let Combine { before_legalizing, after_legalizing, .. } = combine;
    let (scope, rewrite) = (scope(&combine.scope), rewrite(&combine.rewrite));
    quote!(Combine {
        scope: #scope,
        before_legalizing: #before_legalizing,
        after_legalizing: #after_legalizing,
        rewrite: #rewrite,
        __future: (),
    })
}

fn scope(Scope { def, types, requires, unless }: &Scope) -> TokenStream {
    // The number of an anonymous def would change with every edit before it.
    let name = def.parents().next().filter(|_| def.is_anonymous()).unwrap_or(*def).name();
    let location = def.origins().last().map_or_else(|| def.location(), |outer| outer.location());
    let file = location.path().file_name().unwrap_or_default().to_string_lossy();
    quote!(Scope {
        name: #name,
        file: #file,
        types: &[#(#types),*],
        requires: &[#(#requires),*],
        unless: &[#(#unless),*],
        __future: (),
    })
}

fn rewrite(rewrite: &Rewrite) -> TokenStream {
    let (operation, values) = (rewrite.operation, Literal::usize_unsuffixed(rewrite.value_count));
    let source = term(&rewrite.source, None);
    let steps = rewrite.steps.iter().map(|step| term(step, Some(&rewrite.types)));
    quote!(Rewrite {
        operation: #operation,
        values: #values,
        source: #source,
        steps: &[#(#steps),*],
        __future: (),
    })
}

/// A source has no `types`.
fn term(outer: &Term, types: Option<&IdVec<Slot, Option<TypeOf>>>) -> TokenStream {
    let number = |&number: &usize| Literal::usize_unsuffixed(number);
    // The types in a source are never looked at, so any will do there.
    let ty = |&slot: &Slot| match types.and_then(|types| types[slot]).unwrap_or(TypeOf::Value(0)) {
        TypeOf::Named(def) => {
            let name = def.name();
            quote!(TypeOf::Named(#name))
        }
        TypeOf::Value(index) => {
            let index = number(&index);
            quote!(TypeOf::Value(#index))
        }
    };
    let around = |variant: TokenStream, first: Literal, inner: &Term| {
        let inner = term(inner, types);
        quote!(#variant(#first, &#inner))
    };
    match outer {
        Term::Value(index) => {
            let index = number(index);
            quote!(Value(#index))
        }
        Term::Named(index, inner) => around(quote!(Named), number(index), inner),
        Term::Result(index, inner) => around(quote!(Result), number(index), inner),
        Term::Guarded(name, inner) => around(quote!(Guarded), Literal::string(name), inner),
        Term::Typed(name, inner) => around(quote!(Typed), Literal::string(name), inner),
        Term::Node { operation, commutes, results, operands } => {
            let operands = operands.iter().map(|operand| term(operand, types));
            if types.is_some() {
                let results = results.iter().map(ty);
                quote!(Node(#operation, &[#(#results),*], &[#(#operands),*]))
            } else if *commutes {
                quote!(Commutative(#operation, &[#(#operands),*]))
            } else {
                quote!(Node(#operation, &[], &[#(#operands),*]))
            }
        }
        Term::Bits(bits, slot) => {
            let (bits, ty) = (Literal::i64_unsuffixed(*bits), ty(slot));
            quote!(Bits(#bits, #ty))
        }
        Term::Float(value, slot) => {
            let (value, ty) = (float(*value), ty(slot));
            quote!(Float(#value, #ty))
        }
        Term::Condition(name) => quote!(Condition(#name)),
    }
}

/// An infinity or a NaN has no literal.
fn float(value: f64) -> TokenStream {
    let sign = value.is_sign_negative().then(|| quote!(-));
    if value.is_nan() {
        quote!(#sign f64::NAN)
    } else if value.is_infinite() {
        quote!(#sign f64::INFINITY)
    } else {
        let value = Literal::f64_unsuffixed(value);
        quote!(#value)
    }
}
