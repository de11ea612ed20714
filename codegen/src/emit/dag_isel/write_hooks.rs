//! The trait `Hooks`, and the calls of its methods.

use proc_macro2::TokenStream;
use quote::quote;
use tdgen_dsl::Error;

use super::hooks::{HookKind, HookMethod};
use super::model::Selector;
use crate::emit::machine::methods::{write_bounds, write_method};
use crate::rust::bulk::Bulk;
use crate::rust::cells;

pub(super) fn items(selector: &Selector, bulk: &mut Bulk) -> Result<TokenStream, Error> {
    let bounds = write_bounds(&selector.bounds)?;
    let methods = selector.hooks.iter().map(|hook| {
        let (signature, unwritten) = signature(hook.kind);
        write_method(&hook.method, signature, quote!(), unwritten, bulk)
    });
    Ok(quote! {
        /// The code that patterns hold. What is not Rust there is for you to write here.
        pub trait Hooks: Dag #(+ #bounds)* { #(#methods)* }
    })
}

/// With the body of a hook that never matches.
fn signature(kind: HookKind) -> (TokenStream, TokenStream) {
    let (value, operand) = (quote!(Self::Value), quote!(Operand<Self::Value>));
    match kind {
        HookKind::Predicate => (quote!((&self, node: #value) -> bool), quote!(false)),
        HookKind::IntegerPredicate => (quote!((&self, imm: i64) -> bool), quote!(false)),
        HookKind::PredicateOfOperands(count) => {
            let count = cells::index(count);
            (quote!((&self, node: #value, operands: [#value; #count]) -> bool), quote!(false))
        }
        HookKind::Complex { operand_count, wants_root, wants_parent } => {
            let (count, root) =
                (cells::index(operand_count), wants_root.then(|| quote!(, root: #value)));
            let parent = wants_parent.then(|| quote!(, parent: Option<#value>));
            (
                quote!((&self, node: #value #root #parent) -> Option<[#operand; #count]>),
                quote!(None),
            )
        }
        HookKind::Transform => {
            (quote!((&self, operand: #operand) -> Option<#operand>), quote!(None))
        }
        HookKind::IntegerTransform => (quote!((&self, imm: i64) -> i64), quote!()),
    }
}

/// The action of `state` that calls `hook`. Some take the `path` to a node, and others a `subject`,
/// which is a node or a captured operand.
pub(super) fn call(hook: &HookMethod, state: &str, path: &str, subject: &str) -> String {
    let name = &hook.method.name;
    match hook.kind {
        HookKind::Predicate => format!("{state}.check({subject}, Hooks::{name})"),
        HookKind::IntegerPredicate => format!("{state}.check_imm({subject}, Hooks::{name})"),
        HookKind::PredicateOfOperands(_) => {
            format!("{state}.check_operands({path}, Hooks::{name})")
        }
        HookKind::Complex { wants_root, wants_parent, .. } => {
            let root = if wants_root { ", root" } else { "" };
            let parent = if wants_parent { ", parent" } else { "" };
            let call = format!("Hooks::{name}(dag, node{root}{parent})");
            format!("{state}.complex({path}, |dag, node, root, parent| {call})")
        }
        HookKind::Transform => format!("{state}.transform({subject}, Hooks::{name})"),
        HookKind::IntegerTransform => format!("{state}.transform_imm({subject}, Hooks::{name})"),
    }
}
