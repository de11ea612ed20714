//! `--gen-why-not`: the module `why_not`, which tries the normal forms one by one and tells where
//! each fails. It asks through the packed selector's queries, whichever way `select` is written.

use proc_macro2::TokenStream;
use quote::quote;
use tdgen_dsl::collecting::Collect;
use tdgen_dsl::{Error, OriginKind, Record};

use super::model::Selector;
use super::write_packed::Packer;
use crate::emit::Scope;
use crate::emit::machine::methods::Body;
use crate::interner::Interner;
use crate::isa::{FeatureCondition, defs_in_source_order, list_if_any, optional};
use crate::patterns::ids::Id;
use crate::patterns::normal_form::{NormalForm, Step};
use crate::rust::bulk::Bulk;
use crate::rust::packed::{self, Numbers};
use crate::rust::{cells, ident, template};
use crate::tables::{Cell, Column, Shape};

pub(super) fn module<'s>(
    scope: &Scope<'_, '_>,
    selector: &'s Selector,
    packer: &mut Packer<'s>,
    bulk: &mut Bulk,
) -> Result<TokenStream, Error> {
    let compiled = scope.patterns();
    let (mut words, mut origins, mut origin_notes) = (Vec::new(), Interner::default(), Vec::new());
    for form in &selector.forms {
        let def = compiled.def_of(&compiled.rules[form.rule]);
        let origin = origins.add(def);
        if origin == origin_notes.len() {
            origin_notes.push(Cell::Text(origin_note(scope, selector, form, def)));
        }
        words.extend([
            form.rule.index(),
            origin,
            packer.add_actions(&form.actions),
            form.tests.len(),
        ]);
        for &(query, answer) in &form.tests {
            words.extend([query.index(), packer.answer(answer)]);
        }
    }

    let hooks = || selector.hooks.iter().map(|hook| &hook.method);
    let names = hooks().map(|method| Cell::Text(method.name.clone()));
    let unwritten = hooks().map(|method| Cell::Bool(matches!(method.body, Body::Unwritten)));
    let mut readers = Vec::new();
    for (name, shape, cells) in [
        ("origin_note", Shape::Text, origin_notes),
        ("predicate_note", Shape::Text, predicate_notes(scope)?),
        ("hook_name", Shape::Text, names.collect_vec()),
        ("hook_is_unwritten", Shape::Bool, unwritten.collect_vec()),
    ] {
        let (function, ty) = (ident(name), cells::ty(&shape));
        let body = packed::read(&Column::new(name, "", shape, cells), &quote!(row), bulk);
        readers.push(quote!(fn #function(row: usize) -> #ty { #body }));
    }
    let (word_count, hook_count) = (cells::index(words.len()), cells::index(selector.hooks.len()));
    let words = Numbers::new("WORDS", &words, bulk);
    let (declaration, word) = (&words.declaration, words.at(&quote!(at)));
    let search = template(include_str!("templates/why_not.rs"))?;
    let text = template(include_str!("templates/why_not_text.rs"))?;
    Ok(quote! {
        /// Why a pattern was not selected. Start at [`explain`](why_not::explain).
        pub mod why_not {
            use super::*;
            #search
            #text
            const FORM_WORDS: usize = #word_count;
            const HOOK_COUNT: usize = #hook_count;
            fn form_word(at: usize) -> usize { #declaration #word }
            #(#readers)*
        }
    })
}

/// What tells `def` from the others of its line: its instruction, and the `defm` that made it.
fn origin_note(
    scope: &Scope<'_, '_>,
    selector: &Selector,
    form: &NormalForm,
    def: Record<'_>,
) -> String {
    let mut notes = Vec::new();
    if let Some(&Step::Instruction(opcode)) = selector.outcomes[form.outcome].first() {
        let instruction = scope.isa().instructions.all[opcode].def;
        if instruction != def && !instruction.is_anonymous() {
            notes.push(format!("for {}", instruction.name()));
        }
    }
    let defm = def.origins().into_iter().rfind(|it| matches!(it.kind(), OriginKind::Defm { .. }));
    if let Some(defm) = defm
        && scope.has_line_numbers()
    {
        let location = defm.location();
        let file = location.path().file_name().unwrap_or_default().to_string_lossy();
        notes.push(format!("from {file}:{}", location.line()));
    }
    if notes.is_empty() { String::new() } else { format!(" ({})", notes.join(", ")) }
}

/// For each predicate, what follows its name: the features that it asks for.
fn predicate_notes(scope: &Scope<'_, '_>) -> Result<Vec<Cell>, Error> {
    let mut implications = Vec::new();
    for feature in defs_in_source_order(scope.records(), "SubtargetFeature") {
        for implied in list_if_any::<Record>(feature, "Implies")? {
            implications.push((feature, implied));
        }
    }
    let mut notes = Vec::new();
    for predicate in &scope.isa().predicates.all {
        notes.push(Cell::Text(
            match predicate.condition.as_ref().or(predicate.in_place_of_code.as_ref()) {
                Some(condition) => format!(", which asks for {}", worded(condition, &implications)),
                None if predicate.code.is_cpp() && scope.allows_unwritten_hooks() => {
                    ", which does not hold until its method of `Subtarget` is written".to_owned()
                }
                None => String::new(),
            },
        ));
    }
    Ok(notes)
}

/// Each of `implications` is a feature and one that it implies.
fn worded(
    condition: &FeatureCondition<Record<'_>>,
    implications: &[(Record<'_>, Record<'_>)],
) -> String {
    /// With more, the feature is a common one that people know by its own name.
    const MOST_IMPLIERS: usize = 3;
    let joined = |parts: &[FeatureCondition<Record<'_>>], word: &str, implications| {
        let each = parts.iter().map(|part| worded(part, implications)).collect_vec();
        if each.len() == 1 { each.concat() } else { format!("({})", each.join(word)) }
    };
    match condition {
        FeatureCondition::Has(feature) => {
            let impliers = implications.iter().filter(|(_, implied)| implied == feature);
            let impliers = impliers.map(|&(implier, _)| flag(implier)).collect_vec();
            if (1..=MOST_IMPLIERS).contains(&impliers.len()) {
                format!("{} (part of {})", flag(*feature), impliers.join(", "))
            } else {
                flag(*feature)
            }
        }
        FeatureCondition::All(parts) => joined(parts, " and ", implications),
        FeatureCondition::Any(parts) => joined(parts, " or ", implications),
        FeatureCondition::None(parts) => format!("no {}", joined(parts, " or ", &[])),
    }
}

fn flag(feature: Record<'_>) -> String {
    match optional::<&str>(feature, "Name") {
        Ok(Some(name)) if !name.is_empty() => format!("+{name}"),
        _ => feature.name().to_owned(),
    }
}
