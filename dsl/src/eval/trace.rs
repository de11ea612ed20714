//! What `--explain` needs and no record keeps: the arguments of each use of a template, and the value
//! of each declaration and `let`. Other runs note nothing.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::Evaluator;
use crate::source::Span;
use crate::store::{RecordId, StepId, Symbol, ValueId};
use crate::syntax::ast::LetMode;

pub(super) type Trace = FxHashMap<StepId, TracedStep>;

/// What the statement of one step does.
#[derive(Default)]
pub(super) struct TracedStep {
    /// What a `defm` or a multiclass gives to a multiclass.
    pub arguments: Vec<ValueId>,
    /// That multiclass's `NAME`.
    pub name: ValueId,
    pub parents: Vec<Parent>,
    pub settings: Vec<Setting>,
}

pub(super) struct Parent {
    pub class: RecordId,
    pub arguments: Vec<ValueId>,
}

/// One declaration or `let`.
#[derive(Clone)]
pub(super) struct Setting {
    pub field: Symbol,
    pub span: Span,
    /// `None` for a declaration.
    pub mode: Option<LetMode>,
    /// Empty for all.
    pub bits: Rc<[usize]>,
    pub value: ValueId,
}

impl Evaluator {
    #[inline]
    pub(super) fn trace_multiclass(&mut self, step: StepId, arguments: &[ValueId], name: ValueId) {
        if let Some(trace) = &mut self.trace {
            let traced = trace.entry(step).or_default();
            traced.arguments = arguments.to_vec();
            traced.name = name;
        }
    }

    #[inline]
    pub(super) fn trace_parent(&mut self, step: StepId, class: RecordId, arguments: &[ValueId]) {
        if let Some(trace) = &mut self.trace {
            let parent = Parent { class, arguments: arguments.to_vec() };
            trace.entry(step).or_default().parents.push(parent);
        }
    }

    #[inline]
    pub(super) fn trace_setting(&mut self, step: StepId, setting: impl FnOnce(&Self) -> Setting) {
        if self.trace.is_some() {
            let setting = setting(self);
            self.trace.get_or_insert_default().entry(step).or_default().settings.push(setting);
        }
    }
}
