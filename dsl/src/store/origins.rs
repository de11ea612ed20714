//! Where each record came from: its statement, then each `foreach`, `if` and `defm` around it.
//!
//! Expanding a multiclass adds one small node to each record, whatever the depth.

use std::ops::Range;

use super::{Symbol, ValueId};
use crate::collecting::Collect;
use crate::source::Span;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct OriginId(u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct StepId(u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum StepKind {
    Class,
    Def,
    /// A class used as a value.
    Instance,
    Defm {
        multiclass: Symbol,
    },
    /// A multiclass inherited from this one.
    Inherited {
        multiclass: Symbol,
    },
    Foreach {
        variable: Symbol,
        value: ValueId,
    },
    If,
    /// A loop that could not be unrolled yet. It only tells that the def stood inside one.
    WaitingLoop,
}

#[derive(Clone, Debug)]
pub(crate) struct Step {
    pub kind: StepKind,
    pub span: Span,
    /// The step around this one in the same expansion.
    outer: Option<StepId>,
    /// The fields that the statement declares or sets.
    settings: Range<u32>,
}

#[cfg_attr(feature = "dependencies", derive(Clone))]
struct Origin {
    /// The innermost step of one expansion.
    step: StepId,
    /// What the record was before that expansion.
    earlier: Option<OriginId>,
}

#[cfg_attr(feature = "dependencies", derive(Clone))]
struct Setting {
    field: Symbol,
    span: Span,
}

#[derive(Default)]
#[cfg_attr(feature = "dependencies", derive(Clone))]
pub(crate) struct Origins {
    origins: Vec<Origin>,
    steps: Vec<Step>,
    settings: Vec<Setting>,
}

impl Origins {
    pub fn add_step(&mut self, kind: StepKind, span: Span, outer: Option<StepId>) -> StepId {
        self.steps.push(Step { kind, span, outer, settings: 0..0 });
        StepId(self.steps.len() as u32 - 1)
    }

    pub fn add(&mut self, step: StepId, earlier: Option<OriginId>) -> OriginId {
        self.origins.push(Origin { step, earlier });
        OriginId(self.origins.len() as u32 - 1)
    }

    /// Notes that the statement of `step` sets `field`. A step's settings must come in one run.
    pub fn add_setting(&mut self, step: StepId, field: Symbol, span: Span) {
        let (next, settings) =
            (self.settings.len() as u32, &mut self.steps[step.0 as usize].settings);
        *settings = if Range::is_empty(settings) { next } else { settings.start }..next + 1;
        self.settings.push(Setting { field, span });
    }

    /// The last place at which the statement of `step` sets `field`.
    pub fn setting(&self, step: &Step, field: Symbol) -> Option<Span> {
        self.settings_of(step)
            .iter()
            .rfind(|setting| setting.field == field)
            .map(|setting| setting.span)
    }

    fn settings_of(&self, step: &Step) -> &[Setting] {
        &self.settings[step.settings.start as usize..step.settings.end as usize]
    }

    pub fn step(&self, step: StepId) -> &Step {
        &self.steps[step.0 as usize]
    }

    /// `step` and the steps around it in its expansion.
    pub fn outward_from(&self, step: StepId) -> impl Iterator<Item = &Step> {
        std::iter::successors(Some(self.step(step)), |step| {
            step.outer.map(|outer| self.step(outer))
        })
        .filter(|step| step.kind != StepKind::WaitingLoop)
    }

    /// The innermost step of each expansion, ending with the record's own statement.
    fn inward_from(&self, origin: OriginId) -> impl Iterator<Item = StepId> {
        let at = |origin: OriginId| &self.origins[origin.0 as usize];
        std::iter::successors(Some(at(origin)), move |origin| origin.earlier.map(at))
            .map(|origin| origin.step)
    }

    /// The innermost step of each expansion, starting with the record's own statement.
    pub fn expansions(&self, origin: OriginId) -> Vec<StepId> {
        let mut steps = self.inward_from(origin).collect_vec();
        steps.reverse();
        steps
    }

    /// The record's own statement.
    pub fn own_step(&self, origin: OriginId) -> &Step {
        let outermost = self.origins[origin.0 as usize].step;
        self.step(self.inward_from(origin).last().unwrap_or(outermost))
    }

    /// Where the outermost statement that sets `field` does so.
    pub fn last_setting(&self, origin: OriginId, field: Symbol) -> Option<Span> {
        self.inward_from(origin).find_map(|step| {
            self.outward_from(step).filter_map(|step| self.setting(step, field)).last()
        })
    }

    /// Every step, starting with the record's own statement.
    pub fn steps(&self, origin: OriginId) -> impl Iterator<Item = &Step> {
        self.expansions(origin).into_iter().flat_map(|step| self.outward_from(step))
    }

    /// Like [`steps`](Self::steps), and with the loops that waited.
    pub fn step_ids(&self, origin: OriginId) -> Vec<StepId> {
        let outward = |step| std::iter::successors(Some(step), |&step| self.step(step).outer);
        self.expansions(origin).into_iter().flat_map(outward).collect_vec()
    }

    pub fn span(&self, origin: OriginId) -> Span {
        self.own_step(origin).span
    }

    pub fn bytes_used(&self) -> usize {
        size_of_val(&*self.origins) + size_of_val(&*self.steps) + size_of_val(&*self.settings)
    }
}

#[cfg(feature = "session")]
#[derive(Clone, Copy)]
pub(super) struct Mark {
    origins: usize,
    steps: usize,
    settings: usize,
}

#[cfg(feature = "session")]
impl Origins {
    pub(super) fn mark(&self) -> Mark {
        Mark { origins: self.origins.len(), steps: self.steps.len(), settings: self.settings.len() }
    }

    pub(super) fn roll_back(&mut self, mark: Mark) {
        self.origins.truncate(mark.origins);
        self.steps.truncate(mark.steps);
        self.settings.truncate(mark.settings);
    }

    /// The first place at which the record's own statement declares or sets `field`.
    pub fn first_setting(&self, origin: OriginId, field: Symbol) -> Option<Span> {
        let settings = self.settings_of(self.own_step(origin));
        settings.iter().find(|setting| setting.field == field).map(|setting| setting.span)
    }

    /// Like [`steps`](Self::steps) in no set order, and quicker.
    pub fn unordered_steps(&self, origin: OriginId) -> impl Iterator<Item = &Step> {
        self.inward_from(origin).flat_map(|step| self.outward_from(step))
    }
}

impl super::Store {
    /// How a step reads in a note under an error.
    pub fn describe_step(&self, step: &Step) -> String {
        match step.kind {
            StepKind::Class => "in this class".to_owned(),
            StepKind::Def => "in this def".to_owned(),
            StepKind::Instance => "in the record that this makes".to_owned(),
            StepKind::Defm { multiclass } => {
                format!("in multiclass `{}`, expanded here", self.values.spelling(multiclass))
            }
            StepKind::Inherited { multiclass } => {
                format!("in multiclass `{}`, inherited here", self.values.spelling(multiclass))
            }
            StepKind::Foreach { variable, value } => {
                format!("with `{}` = `{}`", self.values.spelling(variable), self.describe(value))
            }
            StepKind::If => "under this `if`".to_owned(),
            StepKind::WaitingLoop => "in this loop".to_owned(),
        }
    }
}
