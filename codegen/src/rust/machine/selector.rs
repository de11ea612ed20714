//! `select`, with all that it takes and gives. A small one is code, and a large one packed data.

use proc_macro2::TokenStream;
use quote::quote;
use tdgen_dsl::Error;

use super::{hooks, packed_selector, selector_code, template};
use crate::model::Selector;
use crate::rust::bulk::Bulk;
use crate::rust::{cells, doc, ident, packed, visibility};

pub(super) fn items(selector: &Selector, bulk: &mut Bulk) -> Result<TokenStream, Error> {
    let (dag, hooks) = (template(include_str!("templates/dag.rs"))?, hooks::items(selector, bulk)?);
    let matches = template(include_str!("templates/matches.rs"))?;
    let state = template(include_str!("templates/state.rs"))?;
    let (body, support) = match &selector.summaries {
        Some(summaries) => selector_code::write(selector, summaries, bulk)?,
        None => packed_selector::write(selector, bulk)?,
    };
    let (patterns, most_operands) =
        (pattern_functions(selector, bulk), cells::index(selector.most_operands));
    Ok(quote! {
        #dag
        #hooks

        /// The first pattern that matches at `root`, of those whose predicates hold. Nothing is
        /// allocated, and a hook is called only for a pattern whose nodes and types all fit.
        pub fn select<H: Hooks + ?Sized>(
            dag: &H,
            root: H::Value,
            predicates: &Predicates,
        ) -> Option<Match<H::Value>> {
            let s = &mut __SelectorState::new(dag, root, predicates);
            #body
        }

        #matches
        #patterns
        const __SELECTOR_OPERANDS: usize = #most_operands;
        #state
        #support
    })
}

fn pattern_functions(selector: &Selector, bulk: &mut Bulk) -> TokenStream {
    let count = cells::index(selector.patterns.first().map_or(0, |column| column.rows.len()));
    let is_packed = selector.summaries.is_none();
    let functions = selector.patterns.iter().map(|column| {
        let (name, ty, summary) = (ident(&column.name), cells::ty(&column.shape), doc(&column.doc));
        let body = if is_packed || column.cells.len() == 1 {
            packed::read(column, &quote!(self.0), bulk)
        } else {
            let values = bulk.slice((0..column.rows.len()).map(|row| column.cell(row)));
            quote!(static VALUES: &[#ty] = #values; VALUES[self.0])
        };
        let visibility = visibility(&column.name);
        quote!(#summary #visibility const fn #name(self) -> #ty { #body })
    });
    let unpack = is_packed.then(packed::unpack_fn);
    quote! {
        impl Pattern {
            /// How many there are.
            pub const LEN: usize = #count;
            #(#functions)*
            #unpack
        }
    }
}
