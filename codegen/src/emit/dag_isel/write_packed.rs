//! A large decision tree, as lists of numbers. `templates/interpreter.rs` and `questions.rs` give their
//! layout, and both sides read `templates/tags.rs`.

use proc_macro2::TokenStream;
use quote::quote;
use rustc_hash::FxHashMap;
use tdgen_dsl::Error;
use tdgen_dsl::collecting::Collect;
use tdgen_dsl::sorting::Order;

use super::decision_tree::{self, Branch, Decision};
use super::model::Selector;
use super::write_hooks;
use crate::patterns::Replacement;
use crate::patterns::ids::Id;
use crate::patterns::normal_form::{Action, Answer, Capture, Query, Question, Step};
use crate::rust::bulk::Bulk;
use crate::rust::packed::Numbers;
use crate::rust::{cells, ident, template};
use crate::tables::Cell;

include!("templates/tags.rs");

/// The body of `select`, and the items that it needs beside the [`questions`].
pub(super) fn write(
    packer: &mut Packer<'_>,
    bulk: &mut Bulk,
) -> Result<(TokenStream, TokenStream), Error> {
    let (selector, mut steps) = (packer.selector, Vec::new());
    for outcome in selector.outcomes.iter() {
        packer.step_starts.push(steps.len());
        steps.extend(outcome.iter().map(|&step| packer.step(step)).chain([__StepTag::NO_MORE]));
    }
    let root = cells::index(packer.add_branch(&decision_tree::build(&selector.forms)));
    let readers = [reader("__tree", &packer.tree, bulk), reader("__step", &steps, bulk)];
    let interpreter = template(include_str!("templates/interpreter.rs"))?;
    Ok((quote!(s.run(#root)), quote!(#interpreter impl Pattern { #(#readers)* })))
}

/// The queries and the actions that `packer` has been given, with the code that runs them.
pub(super) fn questions(packer: &Packer<'_>, bulk: &mut Bulk) -> Result<TokenStream, Error> {
    let selector = packer.selector;
    let queries = selector.queries.iter().flat_map(|&query| packer.query(query)).collect_vec();
    let readers = [reader("__query", &queries, bulk), reader("__action", &packer.actions, bulk)];
    let indexes =
        |list: &mut dyn Iterator<Item = usize>| Cell::Slice(list.map(Cell::Index).collect_vec());
    let paths = selector.paths.iter().map(|path| indexes(&mut path.iter().copied()));
    let spaces =
        selector.address_spaces.iter().map(|list| indexes(&mut list.iter().map(|&it| it as usize)));
    let slices: [(_, _, Vec<_>); 3] = [
        ("__constants", quote!(i64), packer.constants.iter().copied().map(Cell::Int).collect_vec()),
        ("__paths", quote!(&'static [usize]), paths.collect_vec()),
        ("__address_spaces", quote!(&'static [u32]), spaces.collect_vec()),
    ];
    let slices = slices.map(|(name, ty, cells)| {
        let (name, values) = (ident(name), bulk.slice(cells.iter()));
        quote!(#[inline] fn #name() -> &'static [#ty] { static VALUES: &[#ty] = #values; VALUES })
    });

    let numbers = (0..selector.hooks.len()).map(cells::index);
    let calls =
        selector.hooks.iter().map(|hook| write_hooks::call(hook, "self", "path", "subject"));
    let calls = calls.map(|call| template(&call)).try_collect_vec()?;
    let tags = template(include_str!("templates/tags.rs"))?;
    let questions = template(include_str!("templates/questions.rs"))?;
    Ok(quote! {
        #tags
        #questions

        impl<'s, H: Hooks + ?Sized> __SelectorState<'s, H> {
            fn call(&mut self, hook: usize, path: &[usize], subject: Option<Operand<H::Value>>) -> bool {
                match hook { #(#numbers => #calls,)* _ => false }
            }
        }

        impl Pattern { #(#readers)* #(#slices)* }
    })
}

fn reader(name: &str, numbers: &[usize], bulk: &mut Bulk) -> TokenStream {
    let (name, numbers) = (ident(name), Numbers::new("NUMBERS", numbers, bulk));
    let (declaration, number) = (&numbers.declaration, numbers.at(&quote!(at)));
    quote!(#[inline] fn #name(at: usize) -> usize { #declaration #number })
}

/// Sorted, for a binary search.
fn constants(selector: &Selector) -> Vec<i64> {
    let mut constants = Vec::new();
    for form in &selector.forms {
        for &(_, answer) in &form.tests {
            if let Answer::Int(number) = answer {
                constants.push(number);
            }
        }
        for &action in &form.actions {
            if let Action::Number(number) = action {
                constants.push(number);
            }
        }
    }
    for &step in selector.outcomes.iter().flatten() {
        if let Step::Imm(number) = step {
            constants.push(number);
        }
    }
    constants.order();
    constants.dedup();
    constants
}

pub(super) struct Packer<'s> {
    selector: &'s Selector,
    constants: Vec<i64>,
    tree: Vec<usize>,
    actions: Vec<usize>,
    action_starts: FxHashMap<&'s [Action], usize>,
    step_starts: Vec<usize>,
}

impl<'s> Packer<'s> {
    pub fn new(selector: &'s Selector) -> Self {
        Packer {
            selector,
            constants: constants(selector),
            tree: Vec::new(),
            actions: Vec::new(),
            action_starts: FxHashMap::default(),
            step_starts: Vec::new(),
        }
    }

    /// Adds what is below `branch` and then itself, and returns where that starts.
    fn add_branch(&mut self, branch: &Branch) -> usize {
        let decision = match &branch.then {
            Decision::Finish(form) => {
                let form = &self.selector.forms[*form];
                let actions = self.add_actions(&form.actions);
                let steps = self.step_starts[form.outcome.index()];
                vec![__DecisionTag::FINISH, form.rule.index(), actions, steps]
            }
            Decision::First(branches) => {
                let starts = branches.iter().map(|next| self.add_branch(next));
                [__DecisionTag::FIRST, branches.len()].into_iter().chain(starts).collect_vec()
            }
            Decision::Switch(query, cases) => {
                let case = |(answer, next): &(Answer, Branch)| {
                    [self.answer(*answer), self.add_branch(next)]
                };
                let mut cases = cases.iter().map(case).collect_vec();
                cases.order();
                [&[__DecisionTag::SWITCH, query.index(), cases.len()], cases.as_flattened()]
                    .concat()
            }
        };
        let start = self.tree.len();
        self.tree.push(branch.tests.len());
        for &(query, answer) in &branch.tests {
            self.tree.push(query.index());
            self.tree.push(self.answer(answer));
        }
        self.tree.extend_from_slice(&decision);
        start
    }

    pub fn add_actions(&mut self, actions: &'s [Action]) -> usize {
        let end = self.actions.len();
        let start = *self.action_starts.entry(actions).or_insert(end);
        if start == end {
            self.actions.push(actions.len());
            for &action in actions {
                self.actions.extend(match action {
                    Action::Capture(Capture::Value, path) => {
                        [__ActionTag::CAPTURE_VALUE, path.index(), 0]
                    }
                    Action::Capture(Capture::Imm, path) => {
                        [__ActionTag::CAPTURE_IMM, path.index(), 0]
                    }
                    Action::Capture(Capture::Inline, path) => {
                        [__ActionTag::CAPTURE_INLINE, path.index(), 0]
                    }
                    Action::Number(number) => [__ActionTag::NUMBER, self.constant(number), 0],
                    Action::Hook(hook, path) => {
                        [__ActionTag::HOOK_ON_NODE, hook.index(), path.index()]
                    }
                    Action::Check(hook, operand) | Action::Transform(hook, operand) => {
                        [__ActionTag::HOOK_ON_OPERAND, hook.index(), operand]
                    }
                    Action::Same(first, second) => [__ActionTag::SAME, first, second],
                });
            }
        }
        start
    }

    fn constant(&self, number: i64) -> usize {
        self.constants.partition_point(|&other| other < number)
    }

    /// The enum `ValueType` also has the types that stand for others.
    fn value_type(&self, index: usize) -> usize {
        if let Cell::Member { index, .. } = self.selector.variants.types[index] { index } else { 0 }
    }

    pub fn answer(&self, answer: Answer) -> usize {
        match answer {
            Answer::Bool(holds) => holds.into(),
            Answer::Int(number) => self.constant(number),
            Answer::Type(ty) => self.value_type(ty.index()),
            Answer::Kind(kind) => kind.index(),
            Answer::CondCode(code) => code.index(),
            Answer::Variant(index, _) => index,
        }
    }

    fn query(&self, Query { path, question }: Query) -> [usize; 3] {
        let (tag, argument) = match question {
            Question::Kind => (__QuestionTag::KIND, 0),
            Question::Type(result) => (__QuestionTag::TYPE, result),
            Question::IsPointer(result) => (__QuestionTag::IS_POINTER, result),
            Question::Constant => (__QuestionTag::CONSTANT, 0),
            Question::Splat => (__QuestionTag::SPLAT, 0),
            Question::CondCode => (__QuestionTag::COND_CODE, 0),
            Question::NamedType => (__QuestionTag::NAMED_TYPE, 0),
            Question::OperandCount => (__QuestionTag::OPERAND_COUNT, 0),
            Question::UseCount => (__QuestionTag::USE_COUNT, 0),
            Question::SameAs(other) => (__QuestionTag::SAME_AS, other.index()),
            Question::CanFold => (__QuestionTag::CAN_FOLD, 0),
            Question::MemoryType => (__QuestionTag::MEMORY_TYPE, 0),
            Question::MemoryLaneType => (__QuestionTag::MEMORY_LANE_TYPE, 0),
            Question::Extension => (__QuestionTag::EXTENSION, 0),
            Question::Ordering => (__QuestionTag::ORDERING, 0),
            Question::IsUnindexed => (__QuestionTag::IS_UNINDEXED, 0),
            Question::IsTruncating => (__QuestionTag::IS_TRUNCATING, 0),
            Question::Acquires => (__QuestionTag::ACQUIRES, 0),
            Question::Releases => (__QuestionTag::RELEASES, 0),
            Question::IsAlignedTo(bytes) => (__QuestionTag::IS_ALIGNED_TO, bytes as usize),
            Question::IsInAddressSpaces(list) => {
                (__QuestionTag::IS_IN_ADDRESS_SPACES, list.index())
            }
            Question::Predicate(index) => (__QuestionTag::PREDICATE, index),
            Question::IsAtomic => (__QuestionTag::IS_ATOMIC, 0),
            Question::Mode(mode) => (__QuestionTag::MODE, mode.0),
        };
        [path.index(), tag, argument]
    }

    fn step(&self, step: Step) -> usize {
        let (tag, number) = match step {
            Step::Instruction(index) => (__StepTag::INSTRUCTION, index),
            Step::Type(ty) => (__StepTag::TYPE, self.value_type(ty.index())),
            Step::End => (__StepTag::END, 0),
            Step::Captured(at) => (__StepTag::CAPTURED, at),
            Step::Imm(number) => (__StepTag::IMM, self.constant(number)),
            Step::Register(index) => (__StepTag::REGISTER, index),
            Step::RegisterClass(index) => (__StepTag::REGISTER_CLASS, index),
            Step::SubRegIndex(index) => (__StepTag::SUB_REG_INDEX, index),
            Step::NoRegister => (__StepTag::PLACEHOLDER, 0),
            Step::Undefined => (__StepTag::PLACEHOLDER, 1),
            Step::Replacement(Replacement::Output(at)) => (__StepTag::REPLACED_BY_OUTPUT, at),
            Step::Replacement(Replacement::Register(index)) => {
                (__StepTag::REPLACED_BY_REGISTER, index)
            }
            Step::CopyTo(index) => (__StepTag::COPY_TO, index),
            Step::Copied(at) => (__StepTag::COPIED, at),
            Step::Folded(at) => (__StepTag::FOLDED, at),
            Step::VariadicFrom(first) => (__StepTag::VARIADIC_FROM, first),
        };
        number << __StepTag::BITS | tag
    }
}
