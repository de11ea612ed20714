//! The trait `Hooks` of a module whose tables call hooks by number.
//!
//! A hook that holds no Rust answers with an `Option`. So one that is left unwritten can be reported
//! to the caller, where `false` would be a guess.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use tdgen_dsl::collecting::Collect;
use tdgen_dsl::{Error, Record};

use super::methods::{self, Body, Method, write_bounds, write_method};
use crate::emit::Scope;
use crate::interner::Interner;
use crate::isa::{Code, labels};
use crate::naming::{self, Case, Numbered};
use crate::rust::{Output, cells, doc, ident, template};

/// The hooks that have one signature. Each text is Rust.
pub(crate) struct HookKind {
    /// The function that calls one by its number, and fails with its name if it has no answer.
    pub caller: &'static str,
    pub parameters: &'static str,
    pub arguments: &'static str,
    pub answer: &'static str,
}

pub(crate) struct Hook<'a> {
    pub kind: &'static HookKind,
    pub code: Code<'a>,
    /// What its doc shows.
    pub text: String,
    /// What it is named after, if its def is anonymous.
    pub words: String,
}

impl<'a> Hook<'a> {
    pub fn new(kind: &'static HookKind, code: Code<'a>) -> Self {
        Hook { kind, code, text: code.text.to_owned(), words: code.text.to_owned() }
    }
}

/// What does not follow from the hooks.
pub(crate) struct HookTrait<'s> {
    pub module: &'s str,
    pub summary: &'s str,
    /// The module's types that hooks see.
    pub imports: &'s str,
    /// The class whose defs name supertraits.
    pub bound_class: &'s str,
    pub kinds: &'s [&'static HookKind],
    pub own_methods: Vec<(Method, TokenStream)>,
}

#[derive(Default)]
pub(crate) struct Hooks<'a> {
    all: Vec<Hook<'a>>,
    keys: Interner<(&'static str, Option<Record<'a>>, String)>,
}

impl<'a> Hooks<'a> {
    /// Gives its number. Anonymous defs with one text share a method.
    pub fn add(&mut self, hook: Hook<'a>) -> usize {
        let named = (!hook.code.def.is_anonymous()).then_some(hook.code.def);
        let number = self.keys.add((hook.kind.caller, named, hook.text.clone()));
        if number == self.all.len() {
            self.all.push(hook);
        }
        number
    }

    /// Adds a private module with the trait and the callers. There, the description's code sees the
    /// names of the whole file. Gives the `use`s that bring them into the public module.
    pub(in crate::emit) fn write(
        &self,
        scope: &Scope<'_, 'a>,
        declared: &HookTrait<'_>,
        out: &mut Output,
    ) -> Result<String, Error> {
        let methods = self.methods(scope, declared)?;
        let mut items = Vec::new();
        for (method, signature) in &declared.own_methods {
            let signature = signature.clone();
            items.push(write_method(method, signature, quote!(), quote!(None), &mut out.bulk));
        }
        for (hook, method) in self.all.iter().zip(&methods) {
            let HookKind { parameters, answer, .. } = hook.kind;
            let signature = match method.body {
                Body::Rust(_) => format!("(&self, {parameters}) -> {answer}"),
                _ => format!("(&self, {parameters}) -> Option<{answer}>"),
            };
            let signature = template(&signature)?;
            items.push(write_method(method, signature, quote!(), quote!(None), &mut out.bulk));
        }

        let bounds = write_bounds(&methods::bounds(scope.isa(), declared.bound_class)?)?;
        let mut every_method = methods.iter().chain(declared.own_methods.iter().map(|it| &it.0));
        let needs_user = every_method.any(|method| matches!(method.body, Body::Required));
        let plain = (!needs_user && bounds.is_empty()).then(|| quote!(impl Hooks for () {}));
        let mut callers = Vec::new();
        for kind in declared.kinds {
            callers.push(self.caller(kind, &methods)?);
        }
        let (module, private) =
            (ident(declared.module), format_ident!("__{}_hooks", declared.module));
        let (summary, imports) = (doc(declared.summary), template(declared.imports)?);
        out.add_with_users_code(quote! {
            mod #private {
                use super::*;
                use super::#module::{#imports};
                #summary
                pub trait Hooks: #(#bounds)+* { #(#items)* }
                #plain
                #(#callers)*
            }
        })?;
        let callers = declared.kinds.iter().map(|kind| kind.caller).collect_vec();
        let callers = callers.join(", ");
        Ok(format!("pub use super::{private}::Hooks;\nuse super::{private}::{{{callers}}};"))
    }

    fn methods(
        &self,
        scope: &Scope<'_, 'a>,
        declared: &HookTrait<'_>,
    ) -> Result<Vec<Method>, Error> {
        let (mut codes, mut words, mut defs) = (Vec::new(), Vec::new(), Vec::new());
        for hook in &self.all {
            let mut code = hook.code;
            code.text = &hook.text;
            codes.push(code);
            words.push((code.def, hook.words.as_str()));
            defs.push(code.def);
        }
        let mut methods = methods::methods(&codes, &[], scope)?;
        let reserved = declared.own_methods.iter().map(|it| it.0.name.as_str()).collect_vec();
        let labels = labels(&words);
        let labels = Numbered::new(scope.records()).labels(&labels, &defs);
        let names = naming::spell_all(&labels, Case::Snake, &reserved);
        for (method, name) in methods.iter_mut().zip(names) {
            method.name = name;
        }
        Ok(methods)
    }

    fn caller(&self, kind: &HookKind, methods: &[Method]) -> Result<TokenStream, Error> {
        let (name, parameters) = (ident(kind.caller), template(kind.parameters)?);
        let (arguments, answer) = (template(kind.arguments)?, template(kind.answer)?);
        let mut arms = Vec::new();
        for (number, (hook, method)) in self.all.iter().zip(methods).enumerate() {
            if hook.kind.caller != kind.caller {
                continue;
            }
            let (number, text, function) =
                (cells::index(number), &method.name, ident(&method.name));
            let call = quote!(Hooks::#function(hooks, #arguments));
            arms.push(match method.body {
                Body::Rust(_) => quote!(#number => Ok(#call)),
                _ => quote!(#number => #call.ok_or(#text)),
            });
        }
        Ok(quote! {
            pub(super) fn #name(
                hooks: &(impl Hooks + ?Sized), hook: usize, #parameters
            ) -> ::core::result::Result<#answer, &'static str> {
                match hook { #(#arms,)* _ => Err("") }
            }
        })
    }
}
