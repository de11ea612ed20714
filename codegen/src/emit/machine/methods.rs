//! Code in a description, as methods of a generated trait.

use proc_macro2::TokenStream;
use quote::quote;
use tdgen_dsl::collecting::Collect;
use tdgen_dsl::{Error, Record};

use crate::emit::Scope;
use crate::isa::{Code, Isa, defs_in_source_order, labels};
use crate::naming::{self, Case, Numbered};
use crate::rust::bulk::Bulk;
use crate::rust::{doc, ident, template};
use crate::rust_code::{self, Syntax};
use crate::tables::{code_span, markdown};

#[derive(Debug)]
pub(crate) struct Method {
    pub name: String,
    /// Lines of Markdown.
    pub doc: Vec<String>,
    pub body: Body,
}

#[derive(Debug)]
pub(crate) enum Body {
    /// Lines that make a valid block. A line within a string literal has no indent to be changed.
    Rust(Vec<String>),
    /// The user writes it.
    Required,
    /// Until the user writes it, it never matches.
    Unwritten,
}

/// A call of one of these on `Features` would go to a predicate of that name, or be ambiguous.
const FEATURES_METHODS: &[&str] = &[
    "clone",
    "default",
    "disable",
    "enable",
    "extend",
    "from_iter",
    "insert",
    "iter",
    "remove",
    "with_flags",
];

/// `reserved` are the other methods of the trait and of its supertraits.
pub(in crate::emit) fn methods(
    codes: &[Code<'_>],
    reserved: &[&str],
    scope: &Scope<'_, '_>,
) -> Result<Vec<Method>, Error> {
    let allows_unwritten = scope.allows_unwritten_hooks();
    let Some(first) = codes.first() else { return Ok(Vec::new()) };
    let written = codes.iter().copied().filter(Code::is_written).collect_vec();
    let mut bodies = rust_code::check(&written, Syntax::Block)?.into_iter();
    if let Some(code) = codes.iter().find(|code| code.def.is_anonymous() && code.text.is_empty()) {
        let error = code.def.error("this hook has no name, and no code to be named after");
        return Err(error.with_help("give it a `def` of its own"));
    }
    let labels = labels(&codes.iter().map(|code| (code.def, code.text)).collect_vec());
    let defs = codes.iter().map(|code| code.def).collect_vec();
    let labels = Numbered::new(first.def.records()).labels(&labels, &defs);
    let mut reserved = reserved.to_vec();
    if is_trait_of_features(first.def) && (allows_unwritten || written.len() == codes.len()) {
        reserved.extend(FEATURES_METHODS);
    }
    let method = |(code, name): (&Code, String)| {
        let mut doc = vec![match code.def.is_anonymous() {
            true => format!("The `{}` of an anonymous def.", code.field),
            false => format!("The `{}` of {}.", code.field, code_span(code.def.name())),
        }];
        let body = match code.is_written().then(|| bodies.next()).flatten() {
            Some(lines) => {
                Body::Rust(rust_code::with_places(code, lines, scope.has_line_numbers()))
            }
            None => {
                if !code.text.is_empty() {
                    doc.push(String::new());
                    doc.extend(markdown::fenced(&markdown::without_indent(code.text)));
                }
                if allows_unwritten { Body::Unwritten } else { Body::Required }
            }
        };
        Method { name, doc, body }
    };
    Ok(codes
        .iter()
        .zip(naming::spell_all(&labels, Case::Snake, &reserved))
        .map(method)
        .collect_vec())
}

/// Whether `Features` implements the trait that has the method of `def`, if none is left to write.
fn is_trait_of_features(def: Record<'_>) -> bool {
    def.is_subclass_of("Predicate")
        && defs_in_source_order(def.records(), "SubtargetBound").is_empty()
}

/// The traits that the defs of `class` name.
pub(crate) fn bounds(isa: &Isa<'_>, class: &str) -> Result<Vec<String>, Error> {
    let codes = defs_in_source_order(isa.records, class).into_iter();
    let codes = codes.map(|def| Code::read(def, "Trait")).try_collect_vec()?;
    rust_code::check(&codes, Syntax::Bound)?;
    Ok(codes.iter().map(|code| code.text.to_owned()).collect_vec())
}

pub(crate) fn write_bounds(texts: &[String]) -> Result<Vec<TokenStream>, Error> {
    texts.iter().map(|text| template(text)).try_collect_vec()
}

/// `prologue` comes before the description's code, and `unwritten` stands in for the user's.
pub(crate) fn write_method(
    method: &Method,
    signature: TokenStream,
    prologue: TokenStream,
    unwritten: TokenStream,
    bulk: &mut Bulk,
) -> TokenStream {
    let (name, docs) = (ident(&method.name), method.doc.iter().map(|line| doc(line)));
    let body = match &method.body {
        Body::Rust(lines) => {
            let code = bulk.statement(lines.clone());
            quote!({ #prologue #code })
        }
        Body::Required => quote!(;),
        Body::Unwritten => quote!({ #unwritten }),
    };
    quote!(#(#docs)* fn #name #signature #body)
}

/// For C++ that `body` mostly does the work of.
pub(crate) fn write_with_default(
    method: &Method,
    signature: TokenStream,
    body: TokenStream,
) -> TokenStream {
    let (name, docs) = (ident(&method.name), method.doc.iter().map(|line| doc(line)));
    quote! {
        #(#docs)*
        ///
        /// By default it tests the features that the description gives for it.
        fn #name #signature { #body }
    }
}
