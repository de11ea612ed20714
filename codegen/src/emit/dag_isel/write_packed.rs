//! A large decision tree, as lists of numbers. `templates/interpreter.rs` gives their layout, and
//! its tags are the numbers here.

use proc_macro2::TokenStream;
use quote::quote;
use rustc_hash::FxHashMap;
use tdgen_dsl::Error;

use super::decision_tree::{Branch, Decision};
use super::model::Selector;
use super::write_hooks;
use crate::patterns::Replacement;
use crate::patterns::normal_form::{Action, Answer, Capture, Query, Question, Step};
use crate::rust::bulk::Bulk;
use crate::rust::packed::Numbers;
use crate::rust::{cells, ident, template};
use crate::tables::Cell;

const STEP_TAG_BITS: usize = 4;
/// The tag of `VariadicFrom`, whose numbers start at 1.
const NO_MORE_STEPS: usize = 14;

/// The body of `select`, and the items that it needs.
pub(super) fn write(
    selector: &Selector,
    bulk: &mut Bulk,
) -> Result<(TokenStream, TokenStream), Error> {
    let mut packer = Packer {
        selector,
        constants: constants(selector),
        tree: Vec::new(),
        actions: Vec::new(),
        action_starts: FxHashMap::default(),
        step_starts: Vec::new(),
    };
    let mut steps = Vec::new();
    for outcome in &selector.outcomes {
        packer.step_starts.push(steps.len());
        steps.extend(outcome.iter().map(|&step| packer.step(step)).chain([NO_MORE_STEPS]));
    }
    let root = cells::index(packer.add_branch(&selector.tree));
    let queries: Vec<_> = selector.queries.iter().flat_map(|&query| packer.query(query)).collect();

    let lists = [
        ("__tree", &packer.tree),
        ("__query", &queries),
        ("__action", &packer.actions),
        ("__step", &steps),
    ];
    let readers = lists.map(|(name, numbers)| {
        let (name, numbers) = (ident(name), Numbers::new("NUMBERS", numbers, bulk));
        let (declaration, number) = (&numbers.declaration, numbers.at(&quote!(at)));
        quote!(#[inline] fn #name(at: usize) -> usize { #declaration #number })
    });
    let indexes =
        |list: &mut dyn Iterator<Item = usize>| Cell::Slice(list.map(Cell::Index).collect());
    let paths = selector.paths.iter().map(|path| indexes(&mut path.iter().copied()));
    let spaces =
        selector.address_spaces.iter().map(|list| indexes(&mut list.iter().map(|&it| it as usize)));
    let slices: [(_, _, Vec<_>); 3] = [
        ("__constants", quote!(i64), packer.constants.iter().copied().map(Cell::Int).collect()),
        ("__paths", quote!(&'static [usize]), paths.collect()),
        ("__address_spaces", quote!(&'static [u32]), spaces.collect()),
    ];
    let slices = slices.map(|(name, ty, cells)| {
        let (name, values) = (ident(name), bulk.slice(cells.iter()));
        quote!(#[inline] fn #name() -> &'static [#ty] { static VALUES: &[#ty] = #values; VALUES })
    });

    let numbers = (0..selector.hooks.len()).map(cells::index);
    let calls = selector
        .hooks
        .iter()
        .map(|hook| write_hooks::call(hook, &quote!(self), &quote!(path), &quote!(subject)));
    let interpreter = template(include_str!("templates/interpreter.rs"))?;
    let support = quote! {
        #interpreter

        impl<'s, H: Hooks + ?Sized> __SelectorState<'s, H> {
            fn call(&mut self, hook: usize, path: &[usize], subject: Option<Operand<H::Value>>) -> bool {
                match hook { #(#numbers => #calls,)* _ => false }
            }
        }

        impl Pattern { #(#readers)* #(#slices)* }
    };
    Ok((quote!(s.run(#root)), support))
}

/// Sorted, for a binary search.
fn constants(selector: &Selector) -> Vec<i64> {
    let mut constants = std::collections::BTreeSet::new();
    for form in &selector.forms {
        for &(_, answer) in &form.tests {
            constants.extend(if let Answer::Int(number) = answer { Some(number) } else { None });
        }
        for &action in &form.actions {
            constants.extend(if let Action::Number(number) = action { Some(number) } else { None });
        }
    }
    for &step in selector.outcomes.iter().flatten() {
        constants.extend(if let Step::Imm(number) = step { Some(number) } else { None });
    }
    constants.into_iter().collect()
}

struct Packer<'s> {
    selector: &'s Selector,
    constants: Vec<i64>,
    tree: Vec<usize>,
    actions: Vec<usize>,
    action_starts: FxHashMap<&'s [Action], usize>,
    step_starts: Vec<usize>,
}

impl<'s> Packer<'s> {
    /// Adds what is below `branch` and then itself, and returns where that starts.
    fn add_branch(&mut self, branch: &Branch) -> usize {
        let decision = match &branch.then {
            Decision::Finish(form) => {
                let form = &self.selector.forms[*form];
                vec![0, form.rule, self.add_actions(&form.actions), self.step_starts[form.outcome]]
            }
            Decision::First(branches) => {
                let starts = branches.iter().map(|next| self.add_branch(next));
                [1, branches.len()].into_iter().chain(starts).collect()
            }
            Decision::Switch(query, cases) => {
                let case = |(answer, next): &(Answer, Branch)| {
                    [self.answer(*answer), self.add_branch(next)]
                };
                let mut cases: Vec<_> = cases.iter().map(case).collect();
                cases.sort_unstable();
                [&[2, *query, cases.len()], cases.as_flattened()].concat()
            }
        };
        let start = self.tree.len();
        self.tree.push(branch.tests.len());
        for &(query, answer) in &branch.tests {
            self.tree.extend([query, self.answer(answer)]);
        }
        self.tree.extend(decision);
        start
    }

    fn add_actions(&mut self, actions: &'s [Action]) -> usize {
        let end = self.actions.len();
        let start = *self.action_starts.entry(actions).or_insert(end);
        if start == end {
            self.actions.push(actions.len());
            for &action in actions {
                self.actions.extend(match action {
                    Action::Capture(Capture::Value, path) => [0, path, 0],
                    Action::Capture(Capture::Imm, path) => [1, path, 0],
                    Action::Capture(Capture::Inline, path) => [2, path, 0],
                    Action::Number(number) => [3, self.constant(number), 0],
                    Action::Hook(hook, path) => [4, hook, path],
                    Action::Check(hook, operand) | Action::Transform(hook, operand) => {
                        [5, hook, operand]
                    }
                    Action::Same(first, second) => [6, first, second],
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

    fn answer(&self, answer: Answer) -> usize {
        match answer {
            Answer::Bool(holds) => holds.into(),
            Answer::Int(number) => self.constant(number),
            Answer::Type(ty) => self.value_type(ty.index()),
            Answer::Kind(index) | Answer::CondCode(index) | Answer::Variant(index, _) => index,
        }
    }

    fn query(&self, Query { path, question }: Query) -> [usize; 3] {
        let (tag, argument) = match question {
            Question::Kind => (0, 0),
            Question::Type(result) => (1, result),
            Question::IsPointer(result) => (2, result),
            Question::Constant => (3, 0),
            Question::Splat => (4, 0),
            Question::CondCode => (5, 0),
            Question::NamedType => (6, 0),
            Question::OperandCount => (7, 0),
            Question::UseCount => (8, 0),
            Question::SameAs(other) => (9, other),
            Question::CanFold => (10, 0),
            Question::MemoryType => (11, 0),
            Question::MemoryLaneType => (12, 0),
            Question::Extension => (13, 0),
            Question::Ordering => (14, 0),
            Question::IsUnindexed => (15, 0),
            Question::IsTruncating => (16, 0),
            Question::Acquires => (17, 0),
            Question::Releases => (18, 0),
            Question::IsAlignedTo(bytes) => (19, bytes as usize),
            Question::IsInAddressSpaces(list) => (20, list),
            Question::Predicate(index) => (21, index),
            Question::IsAtomic => (22, 0),
            Question::Mode(mode) => (23, mode.0),
        };
        [path, tag, argument]
    }

    fn step(&self, step: Step) -> usize {
        let (tag, number) = match step {
            Step::Instruction(index) => (0, index),
            Step::Type(ty) => (1, self.value_type(ty.index())),
            Step::End => (2, 0),
            Step::Captured(at) => (3, at),
            Step::Imm(number) => (4, self.constant(number)),
            Step::Register(index) => (5, index),
            Step::RegisterClass(index) => (6, index),
            Step::SubRegIndex(index) => (7, index),
            Step::NoRegister => (8, 0),
            Step::Undefined => (8, 1),
            Step::Replacement(Replacement::Output(at)) => (9, at),
            Step::Replacement(Replacement::Register(index)) => (10, index),
            Step::CopyTo(index) => (11, index),
            Step::Copied(at) => (12, at),
            Step::Folded(at) => (13, at),
            Step::VariadicFrom(first) => (NO_MORE_STEPS, first + 1),
        };
        number << STEP_TAG_BITS | tag
    }
}
