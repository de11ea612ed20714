//! A small decision tree, as nested `match` and `if` that a reviewer can follow.

use proc_macro2::{Literal, TokenStream};
use quote::quote;
use tdgen_dsl::Error;

use super::decision_tree::{Branch, Decision};
use super::model::Selector;
use super::write_hooks;
use crate::patterns::Replacement;
use crate::patterns::normal_form::{
    Action, Answer, Capture, PathId, Query, QueryId, Question, Step,
};
use crate::rust::bulk::Bulk;
use crate::rust::{cells, ident, template};
use crate::tables::Cell;

/// The body of `select`, and the items that it needs.
pub(super) fn write(
    selector: &Selector,
    summaries: &[String],
    bulk: &mut Bulk,
) -> Result<(TokenStream, TokenStream), Error> {
    let tree = Writer { selector, summaries, bulk }.branch(&selector.tree);
    let body = quote!(use __SelectorStep as Step; #tree None);
    Ok((body, template(include_str!("templates/steps_as_code.rs"))?))
}

struct Writer<'w> {
    selector: &'w Selector,
    summaries: &'w [String],
    bulk: &'w mut Bulk,
}

fn variant(cells: &[Cell], index: usize) -> TokenStream {
    cells::expr(&cells[index])
}

impl Writer<'_> {
    /// Statements that return a match, or else fall through.
    fn branch(&mut self, branch: &Branch) -> TokenStream {
        let test = |&(query, answer): &(QueryId, Answer)| {
            let (question, answer) = (self.query(query), self.answer(query, answer));
            quote!(#question == Some(#answer))
        };
        let mut conditions: Vec<_> = branch.tests.iter().map(test).collect();
        let (mut comment, selector) = (None, self.selector);
        let then = match &branch.then {
            Decision::Finish(form) => {
                let form = &selector.forms[*form];
                conditions.extend((!form.actions.is_empty()).then(|| quote!(s.start())));
                conditions.extend(form.actions.iter().map(|&action| self.action(action)));
                comment =
                    Some(self.bulk.statement(vec![format!("// {}", self.summaries[form.rule])]));
                let steps: Vec<_> =
                    selector.outcomes[form.outcome].iter().map(|&step| self.step(step)).collect();
                let (rule, steps) = (cells::index(form.rule), self.bulk.slice(steps.iter()));
                quote!(let steps = #steps; return s.finish(#rule, __SelectorSteps(steps));)
            }
            Decision::First(branches) => branches.iter().map(|next| self.branch(next)).collect(),
            Decision::Switch(query, cases) => {
                let question = self.query(*query);
                let arms = cases.iter().map(|(answer, next)| {
                    let (answer, next) = (self.answer(*query, *answer), self.branch(next));
                    quote!(Some(#answer) => { #next })
                });
                quote!(match #question { #(#arms)* _ => {} })
            }
        };
        if conditions.is_empty() {
            quote!(#comment #then)
        } else {
            quote!(#comment if #(#conditions)&&* { #then })
        }
    }

    fn path(&self, path: PathId) -> TokenStream {
        let steps = self.selector.paths[path].iter().copied().map(cells::index);
        quote!(&[#(#steps),*])
    }

    fn query(&self, query: QueryId) -> TokenStream {
        let (Query { path, question }, variants) =
            (self.selector.queries[query], &self.selector.variants);
        let number = |number: usize| Some(cells::expr(&Cell::Index(number)));
        let (method, argument) = match question {
            Question::Kind => ("kind", None),
            Question::Type(result) => ("value_type", number(result)),
            Question::IsPointer(result) => ("is_pointer", number(result)),
            Question::Constant => ("constant", None),
            Question::Splat => ("splat", None),
            Question::CondCode => ("cond_code", None),
            Question::NamedType => ("named_type", None),
            Question::OperandCount => ("operand_count", None),
            Question::UseCount => ("use_count", None),
            Question::SameAs(other) => ("is_same", Some(self.path(other))),
            Question::CanFold => ("can_fold", None),
            Question::MemoryType => ("memory_type", None),
            Question::MemoryLaneType => ("memory_lane_type", None),
            Question::Extension => ("extension", None),
            Question::Ordering => ("ordering", None),
            Question::IsAtomic => ("is_atomic", None),
            Question::IsUnindexed => ("is_unindexed", None),
            Question::IsTruncating => ("is_truncating", None),
            Question::Acquires => ("acquires", None),
            Question::Releases => ("releases", None),
            Question::IsAlignedTo(bytes) => ("is_aligned_to", number(bytes as usize)),
            Question::IsInAddressSpaces(list) => {
                let spaces =
                    self.selector.address_spaces[list].iter().copied().map(Literal::u32_unsuffixed);
                ("is_in_address_spaces", Some(quote!(&[#(#spaces),*])))
            }
            Question::Predicate(index) => {
                let predicate = variant(&variants.predicates, index);
                return quote!(s.holds(#predicate));
            }
            Question::Mode(mode) => {
                let mode = variant(&variants.modes, mode.0);
                return quote!(s.is_in_mode(#mode));
            }
        };
        let (method, path, argument) = (ident(method), self.path(path), argument.into_iter());
        quote!(s.#method(#path #(, #argument)*))
    }

    fn answer(&self, query: QueryId, answer: Answer) -> TokenStream {
        let variants = &self.selector.variants;
        match answer {
            Answer::Bool(holds) => quote!(#holds),
            Answer::Int(number) => cells::expr(&Cell::Int(number)),
            Answer::Kind(kind) => variant(&variants.kinds, kind),
            Answer::Type(ty) => variant(&variants.types, ty.index()),
            Answer::CondCode(code) => variant(&variants.cond_codes, code),
            Answer::Variant(_, name) => {
                let name = ident(name);
                match self.selector.queries[query].question {
                    Question::Extension => quote!(Extension::#name),
                    _ => quote!(AtomicOrdering::#name),
                }
            }
        }
    }

    fn action(&self, action: Action) -> TokenStream {
        let (hooks, state) = (&self.selector.hooks, &quote!(s));
        match action {
            Action::Capture(capture, path) => {
                let path = self.path(path);
                match capture {
                    Capture::Value => quote!(s.capture_value(#path)),
                    Capture::Imm => quote!(s.capture_imm(#path)),
                    Capture::Inline => quote!(s.capture_inline(#path)),
                }
            }
            Action::Number(number) => {
                let number = Literal::i64_unsuffixed(number);
                quote!(s.number(#number))
            }
            Action::Hook(hook, path) => {
                let path = self.path(path);
                write_hooks::call(&hooks[hook], state, &path, &quote!(s.value(#path)))
            }
            Action::Check(hook, operand) | Action::Transform(hook, operand) => {
                let operand = cells::index(operand);
                write_hooks::call(&hooks[hook], state, &quote!(), &quote!(s.captured(#operand)))
            }
            Action::Same(first, second) => {
                let [first, second] = [first, second].map(cells::index);
                quote!(s.are_same(#first, #second))
            }
        }
    }

    fn step(&self, step: Step) -> Cell {
        let variants = &self.selector.variants;
        let of = |ty, name: &str, argument: Option<Cell>| {
            let fields = argument.map(|cell| (String::new(), cell)).into_iter().collect();
            Cell::Variant { ty, name: name.to_owned(), fields }
        };
        let plain = |name, argument| of("Step", name, Some(argument));
        let fixed = |name, argument| plain("Fixed", of("Operand", name, argument));
        let replacement =
            |name, argument| plain("Replacement", of("Replacement", name, Some(argument)));
        let register = |index: usize| variants.registers[index].clone();
        match step {
            Step::Instruction(index) => plain("Instruction", variants.opcodes[index].clone()),
            Step::Type(ty) => plain("Type", variants.types[ty.index()].clone()),
            Step::End => of("Step", "End", None),
            Step::Captured(at) => plain("Captured", Cell::Index(at)),
            Step::Imm(imm) => fixed("Imm", Some(Cell::Int(imm))),
            Step::Register(index) => fixed("Register", Some(register(index))),
            Step::RegisterClass(index) => {
                fixed("RegisterClass", Some(variants.classes[index].clone()))
            }
            Step::SubRegIndex(index) => fixed("SubRegIndex", Some(variants.indexes[index].clone())),
            Step::NoRegister => fixed("NoRegister", None),
            Step::Undefined => fixed("Undefined", None),
            Step::Replacement(Replacement::Output(at)) => replacement("Output", Cell::Index(at)),
            Step::Replacement(Replacement::Register(index)) => {
                replacement("Register", register(index))
            }
            Step::CopyTo(index) => plain("CopyTo", register(index)),
            Step::Copied(at) => plain("Copied", Cell::Index(at)),
            Step::Folded(at) => plain("Folded", Cell::Index(at)),
            Step::VariadicFrom(first) => plain("VariadicFrom", Cell::Index(first)),
        }
    }
}
