//! `select`, with all that it takes and gives. A small one is code, and a large one packed data.

use proc_macro2::TokenStream;
use quote::quote;
use tdgen_dsl::Error;

use super::model::Selector;
use super::write_packed::{self, Packer};
use super::{why_not, write_code, write_hooks};
use crate::emit::Scope;
use crate::rust::bulk::Bulk;
use crate::rust::{Output, cells, enums, listed, packed};

pub(super) fn selector(
    scope: &Scope<'_, '_>,
    selector: &Selector,
    out: &mut Output,
) -> Result<(), Error> {
    out.add_template(include_str!("templates/dag.rs"))?;
    let hooks = write_hooks::items(selector, &mut out.bulk)?;
    out.add_with_users_code(hooks)?;
    let mut packer = Packer::new(selector);
    let (body, mut support) = match &selector.summaries {
        Some(summaries) => write_code::write(selector, summaries, &mut out.bulk)?,
        None => write_packed::write(&mut packer, &mut out.bulk)?,
    };
    let has_why_not = scope.input.emitters.contains(&&super::WHY_NOT);
    if has_why_not {
        support.extend(why_not::module(scope, selector, &mut packer, &mut out.bulk)?);
    }
    if has_why_not || selector.summaries.is_none() {
        support.extend(write_packed::questions(&packer, &mut out.bulk)?);
    }
    out.add(quote! {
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
    })?;
    out.add_template(include_str!("templates/matches.rs"))?;
    let patterns = pattern_functions(selector, &mut out.bulk);
    let most_operands = cells::index(selector.most_operands);
    out.add(quote!(#patterns const __SELECTOR_OPERANDS: usize = #most_operands;))?;
    out.add_template(include_str!("templates/state.rs"))?;
    out.add(support)
}

fn pattern_functions(selector: &Selector, bulk: &mut Bulk) -> TokenStream {
    let columns = &selector.patterns;
    let count = columns.first().map_or(0, |column| column.rows.len());
    let mut functions = Vec::new();
    if selector.summaries.is_some() {
        let rows = listed::rows(count, columns, bulk);
        let types = columns.iter().map(|column| cells::ty(&column.shape));
        functions.push(quote! {
            /// Its name, file, line and complexity.
            const fn __row(self) -> (#(#types),*) { #rows ROWS[self.0] }
        });
        for (position, column) in columns.iter().enumerate() {
            let position = cells::index(position);
            functions.push(enums::method(column, quote!(self.__row().#position)));
        }
    } else {
        for column in columns {
            functions.push(enums::method(column, packed::read(column, &quote!(self.0), bulk)));
        }
    }
    let count = cells::index(count);
    quote! {
        impl Pattern {
            /// How many there are.
            pub const LEN: usize = #count;
            #(#functions)*
        }
    }
}
