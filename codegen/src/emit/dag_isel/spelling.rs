//! The tests, actions and steps of a normal form, as Rust. `s` is the template's `__SelectorState`.

use tdgen_dsl::collecting::Collect;

use super::model::Selector;
use super::write_hooks;
use crate::patterns::Replacement;
use crate::patterns::ids::{PathId, QueryId};
use crate::patterns::normal_form::{
    Action, Answer, Capture, NormalForm, Query, Question, Step, Test,
};
use crate::rust::cell_text::text;
use crate::tables::Cell;

/// So many paths of an operand or two fit on a line.
const MOST_CAPTURES_IN_A_CALL: usize = 4;

pub(super) struct Spelling<'s>(pub &'s Selector);

impl Spelling<'_> {
    pub fn test(&self, (query, answer): Test) -> String {
        let (Query { path, question }, answer) =
            (self.0.queries[query], self.answer(query, answer));
        match question {
            Question::Kind => format!("s.is_kind({}, {answer})", self.path(path)),
            Question::Type(0) => format!("s.has_type({}, {answer})", self.path(path)),
            _ => format!("{} == Some({answer})", self.query(query)),
        }
    }

    /// Conditions that run them, in order.
    pub fn actions(&self, actions: &[Action]) -> Vec<String> {
        let captured = |action: &Action| match *action {
            Action::Capture(Capture::Value, path) => Some(self.path(path)),
            _ => None,
        };
        let mut conditions = Vec::new();
        if !actions.is_empty() {
            conditions.push("s.start()".to_owned());
        }
        let runs =
            actions.chunk_by(|one, next| captured(one).is_some() && captured(next).is_some());
        for run in runs.flat_map(|run| run.chunks(MOST_CAPTURES_IN_A_CALL)) {
            conditions.push(if let [only] = run {
                self.action(*only)
            } else {
                let paths = run.iter().filter_map(captured).collect_vec();
                format!("s.capture_values(&[{}])", paths.join(", "))
            });
        }
        conditions
    }

    /// The elements of a slice of its steps, each with its comma.
    pub fn steps(&self, form: &NormalForm) -> Vec<String> {
        self.0.outcomes[form.outcome].iter().map(|&step| text(&self.step(step)) + ",").collect_vec()
    }

    fn path(&self, path: PathId) -> String {
        format!("&{:?}", self.0.paths[path])
    }

    pub fn query(&self, query: QueryId) -> String {
        let (Query { path, question }, variants) = (self.0.queries[query], &self.0.variants);
        let path = self.path(path);
        match question {
            Question::Kind => format!("s.kind({path})"),
            Question::Constant => format!("s.constant({path})"),
            Question::Splat => format!("s.splat({path})"),
            Question::CondCode => format!("s.cond_code({path})"),
            Question::NamedType => format!("s.named_type({path})"),
            Question::OperandCount => format!("s.operand_count({path})"),
            Question::UseCount => format!("s.use_count({path})"),
            Question::CanFold => format!("s.can_fold({path})"),
            Question::MemoryType => format!("s.memory_type({path})"),
            Question::MemoryLaneType => format!("s.memory_lane_type({path})"),
            Question::Extension => format!("s.extension({path})"),
            Question::Ordering => format!("s.ordering({path})"),
            Question::IsAtomic => format!("s.is_atomic({path})"),
            Question::IsUnindexed => format!("s.is_unindexed({path})"),
            Question::IsTruncating => format!("s.is_truncating({path})"),
            Question::Acquires => format!("s.acquires({path})"),
            Question::Releases => format!("s.releases({path})"),
            Question::Type(result) => format!("s.value_type({path}, {result})"),
            Question::IsPointer(result) => format!("s.is_pointer({path}, {result})"),
            Question::SameAs(other) => format!("s.is_same({path}, {})", self.path(other)),
            Question::IsAlignedTo(bytes) => format!("s.is_aligned_to({path}, {bytes})"),
            Question::IsInAddressSpaces(list) => {
                format!("s.is_in_address_spaces({path}, &{:?})", self.0.address_spaces[list])
            }
            Question::Predicate(index) => format!("s.holds({})", text(&variants.predicates[index])),
            Question::Mode(mode) => format!("s.is_in_mode({})", text(&variants.modes[mode.0])),
        }
    }

    pub fn answer(&self, query: QueryId, answer: Answer) -> String {
        let variants = &self.0.variants;
        match answer {
            Answer::Bool(holds) => holds.to_string(),
            Answer::Int(number) => number.to_string(),
            Answer::Kind(kind) => text(&variants.kinds[kind]),
            Answer::Type(ty) => text(&variants.types[ty.index()]),
            Answer::CondCode(code) => text(&variants.cond_codes[code]),
            Answer::Variant(_, name) => match self.0.queries[query].question {
                Question::Extension => format!("Extension::{name}"),
                _ => format!("AtomicOrdering::{name}"),
            },
        }
    }

    fn action(&self, action: Action) -> String {
        let hooks = &self.0.hooks;
        match action {
            Action::Capture(capture, path) => {
                let path = self.path(path);
                match capture {
                    Capture::Value => format!("s.capture_value({path})"),
                    Capture::Imm => format!("s.capture_imm({path})"),
                    Capture::Inline => format!("s.capture_inline({path})"),
                }
            }
            Action::Number(number) => format!("s.number({number})"),
            Action::Hook(hook, path) => {
                let path = self.path(path);
                write_hooks::call(&hooks[hook], "s", &path, &format!("s.value({path})"))
            }
            Action::Check(hook, operand) | Action::Transform(hook, operand) => {
                write_hooks::call(&hooks[hook], "s", "", &format!("s.captured({operand})"))
            }
            Action::Same(first, second) => format!("s.are_same({first}, {second})"),
        }
    }

    fn step(&self, step: Step) -> Cell {
        let variants = &self.0.variants;
        let of = |ty, name: &str, argument: Option<Cell>| {
            let fields = argument.map(|cell| (String::new(), cell)).into_iter().collect_vec();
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
