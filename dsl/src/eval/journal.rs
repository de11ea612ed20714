//! Lets a session take evaluation back to a checkpoint between two top-level statements.
//!
//! Most of the state only grows, and is cut back. The journal has the few changes that are made in
//! place. Caches are emptied.

use std::cell::Cell;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::budget::Budget;
use super::mentions::Mentions;
use super::report::Report;
use super::type_caches::TypeCaches;
use super::{Evaluated, Evaluator};
use crate::diagnostic::{Problem, Reach};
use crate::source::Span;
use crate::store::{self, RecordId, Symbol, TypeId, ValueId};

/// Tells whether the work under way is no longer wanted.
pub type Interrupt = Arc<dyn Fn() -> bool + Send + Sync>;

pub(super) struct Journal {
    pub changes: Vec<Change>,
    /// The classes that were declared ahead and then defined. That changes their heirs too, and is not
    /// undone: a checkpoint between the two statements is of no use.
    pub reopened: Vec<RecordId>,
    pub mentions: Mentions,
    interrupt: Interrupt,
    was_interrupted: Cell<bool>,
}

pub(super) enum Change {
    /// A value had this site before.
    Site(ValueId, Span),
    FirstRead(RecordId),
    NewGlobal(Symbol),
}

pub(crate) struct Checkpoint {
    store: store::Mark,
    /// Without its problems.
    report: Report,
    pub problems: usize,
    budget: Budget,
    multiclasses: usize,
    type_aliases: FxHashMap<Symbol, TypeId>,
    texts: usize,
    faults: usize,
    plans: usize,
    has_broken_strings: bool,
    changes: usize,
    reopened: usize,
    mentions: usize,
}

impl Evaluator {
    pub fn start_journal(&mut self, interrupt: Interrupt) {
        self.journal = Some(Box::new(Journal {
            changes: Vec::new(),
            reopened: Vec::new(),
            mentions: Mentions::default(),
            interrupt,
            was_interrupted: Cell::new(false),
        }));
    }

    pub(super) fn journal(&self) -> &Journal {
        self.journal.as_deref().expect("a session has started it")
    }

    pub(super) fn journal_mut(&mut self) -> &mut Journal {
        self.journal.as_deref_mut().expect("a session has started it")
    }

    pub(super) fn log_site(&mut self, value: ValueId) {
        let site = self.store.values[value].site();
        self.journal_mut().changes.push(Change::Site(value, site));
    }

    pub(super) fn log_read(&mut self, def: RecordId) {
        if !self.store.records[def].was_read {
            self.journal_mut().changes.push(Change::FirstRead(def));
        }
    }

    pub(super) fn check_not_interrupted(&self, span: Span) -> Evaluated<()> {
        let journal = self.journal();
        if (journal.interrupt)() {
            journal.was_interrupted.set(true);
            return Err(Problem::error(span, "evaluation was interrupted").reaching(Reach::Fatal));
        }
        Ok(())
    }

    /// Since the last call.
    pub fn was_interrupted(&self) -> bool {
        self.journal().was_interrupted.take()
    }

    pub fn problems_so_far(&self) -> &[Problem] {
        &self.report.problems
    }

    /// The problems as the end of a run gives them. `last` is the one that ended it early.
    pub fn final_problems(&mut self, last: Option<Problem>) -> Vec<Problem> {
        let kept = self.report.clone();
        if let Some(problem) = last {
            self.report.add_last(problem);
        }
        let problems = self.take_problems();
        self.report = kept;
        problems
    }

    pub fn checkpoint(&mut self) -> Checkpoint {
        let problems = std::mem::take(&mut self.report.problems);
        let journal = self.journal();
        let checkpoint = Checkpoint {
            store: self.store.mark(),
            report: self.report.clone(),
            problems: problems.len(),
            budget: self.budget.clone(),
            multiclasses: self.multiclasses.len(),
            type_aliases: self.type_aliases.clone(),
            texts: self.texts.len(),
            faults: self.faults.len(),
            plans: self.recall.plan_count(),
            has_broken_strings: self.has_broken_strings,
            changes: journal.changes.len(),
            reopened: journal.reopened.len(),
            mentions: journal.mentions.list.len(),
        };
        self.report.problems = problems;
        checkpoint
    }

    pub fn can_roll_back(&self, checkpoint: &Checkpoint) -> bool {
        let reopened = &self.journal().reopened[checkpoint.reopened..];
        !reopened.iter().any(|&class| checkpoint.store.has_record(class))
    }

    pub fn roll_back(&mut self, checkpoint: &Checkpoint) {
        self.undo_changes(checkpoint);
        let mark = &checkpoint.store;
        // Every field is named, so that a new one cannot be forgotten here.
        let Evaluator {
            store,
            report,
            budget,
            multiclasses,
            multiclass_ids,
            type_aliases,
            texts,
            faults,
            instances,
            parameter_positions,
            type_caches,
            recall,
            spread_bits,
            merged_layouts,
            regexes,
            has_broken_strings,
            // These are settings, or counters that only have to go on rising.
            limits: _,
            warn_on_unused_parameters: _,
            trace: _,
            journal: _,
            epoch: _,
            cycles_met: _,
            answers_that_may_change: _,
            // These are empty between top-level statements.
            context: _,
            scopes: _,
            operator_variables: _,
            open_record: _,
            open_parameter: _,
            open_multiclass: _,
            open_loops: _,
            open_defsets: _,
            outer_lets: _,
            owner: _,
            operands: _,
            bindings: _,
            field_states: _,
            text_buffer: _,
        } = self;
        store.roll_back(mark);
        let mut problems = std::mem::take(&mut report.problems);
        problems.truncate(checkpoint.problems);
        *report = checkpoint.report.clone();
        report.problems = problems;
        *budget = checkpoint.budget.clone();
        multiclasses.truncate(checkpoint.multiclasses);
        multiclass_ids.retain(|_, multiclass| multiclass.index < checkpoint.multiclasses);
        type_aliases.clone_from(&checkpoint.type_aliases);
        texts.truncate(checkpoint.texts);
        faults.truncate(checkpoint.faults);
        instances.retain(|_, def| mark.has_value(*def));
        parameter_positions.retain(|name, _| mark.has_value(name.value()));
        *type_caches = TypeCaches::default();
        recall.roll_back(checkpoint.plans);
        spread_bits.clear();
        merged_layouts.clear();
        regexes.clear();
        *has_broken_strings = checkpoint.has_broken_strings;
    }

    fn undo_changes(&mut self, checkpoint: &Checkpoint) {
        let journal = self.journal_mut();
        journal.reopened.truncate(checkpoint.reopened);
        journal.mentions.truncate(checkpoint.mentions);
        for change in journal.changes.split_off(checkpoint.changes).into_iter().rev() {
            match change {
                Change::Site(value, site) => self.store.values.set_site(value, site),
                Change::FirstRead(def) => self.store.records[def].was_read = false,
                Change::NewGlobal(name) => drop(self.store.globals.remove(&name)),
            }
        }
    }
}
