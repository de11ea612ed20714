//! What a machine has beyond its enums.
//!
//! The code that is the same for every description is in `templates/`, as plain Rust.

mod bit_set;
mod hooks;
mod packed_selector;
mod selector;
mod selector_code;
mod subtarget;

use proc_macro2::TokenStream;
use quote::quote;
use syn::parse::Parser;
use tdgen_dsl::Error;

use super::bulk::Bulk;
use super::{cells, ident, template};
use crate::model::{Cell, Machine};

pub(super) fn items(machine: &Machine, bulk: &mut Bulk) -> Result<Vec<syn::Item>, Error> {
    let mut parts = vec![template(include_str!("templates/registers.rs"))?, resolve(machine)];
    if let Some(subtarget) = &machine.subtarget {
        parts.push(subtarget::items(subtarget, bulk)?);
        parts.push(template(include_str!("templates/instructions.rs"))?);
    }
    if let Some(columns) = &machine.asm_columns {
        parts.extend([template(include_str!("templates/assembly.rs"))?, asm_template(columns)]);
    }
    if let Some(selector) = &machine.selector {
        parts.push(selector::items(selector, bulk)?);
    }
    let mut items = super::parse(parts.into_iter().collect())?;
    items.iter_mut().try_for_each(allow_lints)?;
    Ok(items)
}

fn allow_lints(item: &mut syn::Item) -> Result<(), Error> {
    let allow = match item {
        syn::Item::Trait(item) if item.ident == "Hooks" || item.ident == "Subtarget" => {
            super::allow_lints_around_hooks()
        }
        _ => super::allow_lints(),
    };
    let attributes = match item {
        syn::Item::Const(item) => &mut item.attrs,
        syn::Item::Enum(item) => &mut item.attrs,
        syn::Item::Fn(item) => &mut item.attrs,
        syn::Item::Impl(item) => &mut item.attrs,
        syn::Item::Struct(item) => &mut item.attrs,
        syn::Item::Trait(item) => &mut item.attrs,
        _ => return Ok(()),
    };
    attributes.extend(syn::Attribute::parse_outer.parse2(allow).map_err(super::invalid_output)?);
    Ok(())
}

fn resolve(machine: &Machine) -> TokenStream {
    let arms = machine.resolutions.iter().map(|resolution| {
        let mode = resolution.mode.as_ref().map_or(quote!(_), cells::expr);
        let (written, meant) = (cells::expr(&resolution.written), cells::expr(&resolution.meant));
        quote!((#mode, #written) => #meant)
    });
    quote! {
        impl HwMode {
            /// The type that `ty` stands for in this mode. Most stand for themselves.
            pub const fn resolve(self, ty: ValueType) -> ValueType {
                match (self, ty) { #(#arms,)* _ => ty }
            }
        }
    }
}

fn asm_template(columns: &[(Cell, String)]) -> TokenStream {
    let variants = columns.iter().map(|(variant, _)| cells::expr(variant));
    let columns = columns.iter().map(|(_, column)| ident(column));
    quote! {
        impl Opcode {
            const fn __asm(self, variant: AsmVariant) -> &'static str {
                match variant { #(#variants => self.#columns(),)* }
            }
        }
    }
}
