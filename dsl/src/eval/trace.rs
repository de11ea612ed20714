//! What `--explain` needs and no record keeps: the arguments of each use of a template, and the value
//! of each declaration and `let`. Other runs note nothing.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::Evaluator;
use crate::source::Span;
use crate::store::{RecordId, StepId, Symbol, ValueId};
use crate::syntax::ast::LetMode;

#[derive(Default)]
pub(super) struct Trace {
    /// The arguments that a `defm` or a multiclass gives to a multiclass, and its `NAME`.
    pub expansions: FxHashMap<StepId, (Vec<ValueId>, ValueId)>,
    pub parents: FxHashMap<StepId, Vec<Parent>>,
    pub settings: FxHashMap<StepId, Vec<Setting>>,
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
            trace.expansions.insert(step, (arguments.to_vec(), name));
        }
    }

    #[inline]
    pub(super) fn trace_parent(&mut self, step: StepId, class: RecordId, arguments: &[ValueId]) {
        if let Some(trace) = &mut self.trace {
            let parent = Parent { class, arguments: arguments.to_vec() };
            trace.parents.entry(step).or_default().push(parent);
        }
    }

    #[inline]
    pub(super) fn trace_setting(&mut self, step: StepId, setting: impl FnOnce(&Self) -> Setting) {
        if self.trace.is_some() {
            let setting = setting(self);
            self.trace.get_or_insert_default().settings.entry(step).or_default().push(setting);
        }
    }
}
