//! `defm` and loops: copies the defs that a multiclass or a loop holds, with its variables filled in.

use std::rc::Rc;

use super::arguments::Conversion;
use super::substitute::Pass;
use super::templates::Multiclass;
use super::{Evaluated, Evaluator, Owner};
use crate::diagnostic::Problem;
use crate::source::Span;
use crate::store::{Check, Kind, RecordData, RecordId, StepId, StepKind, Symbol, ValueId};
use crate::syntax::Operator;
use crate::syntax::ast::{ClassUse, Expr};

/// What a multiclass or a loop holds.
#[derive(Clone)]
pub(super) enum Entry {
    Def(RecordData),
    Check(Check),
    Loop(Loop),
}

#[derive(Clone)]
pub(super) struct Loop {
    /// `None` for a branch of an `if`.
    pub variable: Option<Symbol>,
    pub list: ValueId,
    pub span: Span,
    pub body: Vec<Entry>,
}

/// One expansion under way.
#[derive(Clone, Copy)]
struct Expansion {
    /// Where its variables start in the stack of bindings.
    bindings: usize,
    /// Nothing around it has variables, so each loop must be unrolled now.
    is_outermost: bool,
    step: Option<StepId>,
}

/// Where copies go. With no list, defs are finished and checks are run at once.
type Output<'a> = Option<&'a mut Vec<Entry>>;

impl Evaluator {
    /// Hands an entry to the enclosing loop or multiclass, or at the top level carries it out.
    pub(super) fn add_entry(&mut self, entry: Entry) -> Evaluated<()> {
        if let Some(enclosing) = self.open_loops.last_mut() {
            enclosing.body.push(entry);
            return Ok(());
        }
        if let Entry::Loop(looped) = &entry {
            self.check_loop_ahead(looped)?;
        }
        let expansion = Expansion {
            bindings: self.bindings.len(),
            is_outermost: self.open_multiclass.is_none(),
            step: None,
        };
        match (self.open_multiclass, entry) {
            (Some(multiclass), Entry::Loop(looped)) => {
                let mut unrolled = Vec::new();
                self.expand_loop(&looped, expansion, Some(&mut unrolled))?;
                self.entries_of(multiclass).append(&mut unrolled);
                Ok(())
            }
            (Some(multiclass), entry) => {
                self.entries_of(multiclass).push(entry);
                Ok(())
            }
            (None, Entry::Loop(looped)) => self
                .expand_loop(&looped, expansion, None)
                .inspect_err(|_| self.lose_defs(ValueId::UNSET)),
            (None, Entry::Def(record)) => self.finish_def(record),
            (None, Entry::Check(check)) => self.run_top_level_check(check),
        }
    }

    fn entries_of(&mut self, multiclass: Multiclass) -> &mut Vec<Entry> {
        Rc::make_mut(&mut self.multiclasses[multiclass.index])
    }

    pub(super) fn defm(
        &mut self,
        name: Option<&Expr>,
        parents: &[ClassUse],
        span: Span,
    ) -> Evaluated<()> {
        let name = match self.record_name(name)? {
            Some(name) => name,
            None => {
                let anonymous = self.next_anonymous_name();
                match self.multiclass_name_variable() {
                    Some(prefix) => self.paste_strings(prefix, anonymous, span)?,
                    None => anonymous,
                }
            }
        };
        let entries = self.defm_entries(name, parents).inspect_err(|_| self.lose_defs(name))?;
        for mut entry in entries {
            let mut result = Ok(());
            if !self.outer_lets.is_empty() {
                result = self
                    .for_each_def(&mut entry, &mut |this| {
                        this.apply_outer_lets(RecordId::WORKBENCH)
                    })
                    .inspect_err(|_| self.lose_defs(name));
            }
            let result = result.and_then(|()| self.add_entry(entry));
            self.recover(result)?;
        }
        Ok(())
    }

    /// Expands the multiclasses among `parents`, then has each def inherit from the classes after them.
    fn defm_entries(&mut self, name: ValueId, parents: &[ClassUse]) -> Evaluated<Vec<Entry>> {
        let is_class = |parent: &ClassUse| self.store.classes.contains_key(&self.name(parent.name));
        let first_class =
            parents.iter().skip(1).position(is_class).map_or(parents.len(), |index| index + 1);
        let (mut entries, mut steps) = (Vec::new(), Vec::new());
        for parent in &parents[..first_class] {
            let multiclass = self.multiclass_named(parent.name)?;
            let arguments =
                self.lower_arguments(multiclass.signature, parent, Conversion::Convert)?;
            let step = self.store.origins.add_step(
                StepKind::Defm { multiclass: self.name(parent.name) },
                parent.name.span,
                None,
            );
            self.note_outer_lets(step);
            if self.trace.is_some() {
                steps.push(step);
            }
            self.expand_multiclass(multiclass, &arguments, name, step, &mut entries)?;
        }
        for parent in &parents[first_class..] {
            let class = self.class_named(parent.name)?;
            let arguments = self.lower_arguments(
                self.class_info(class).signature,
                parent,
                Conversion::Convert,
            )?;
            for &step in &steps {
                self.trace_parent(step, class, &arguments);
            }
            for entry in &mut entries {
                self.for_each_def(entry, &mut |this| {
                    this.count_bytes(this.store.records[class].bytes_used(), parent.name.span)?;
                    this.inherit(RecordId::WORKBENCH, class, &arguments, parent.name.span)
                })?;
            }
        }
        Ok(entries)
    }

    pub(super) fn inherit_multiclass(
        &mut self,
        heir: Multiclass,
        parent: &ClassUse,
    ) -> Evaluated<()> {
        let multiclass = self.multiclass_named(parent.name)?;
        let arguments = self.with_owner(Owner::Unfinished, |this| {
            this.lower_arguments(multiclass.signature, parent, Conversion::AsGiven)
        })?;
        let step = self.store.origins.add_step(
            StepKind::Inherited { multiclass: self.name(parent.name) },
            parent.name.span,
            None,
        );
        let mut entries = Vec::new();
        self.expand_multiclass(
            multiclass,
            &arguments,
            self.store.signatures[heir.signature.0].name_variable,
            step,
            &mut entries,
        )?;
        self.entries_of(heir).append(&mut entries);
        Ok(())
    }

    /// Runs `work` on each def in `entry`, while that def is on the workbench.
    fn for_each_def(
        &mut self,
        entry: &mut Entry,
        work: &mut dyn FnMut(&mut Self) -> Evaluated<()>,
    ) -> Evaluated<()> {
        match entry {
            Entry::Def(record) => {
                std::mem::swap(record, &mut self.store.records[RecordId::WORKBENCH]);
                let result = work(self);
                std::mem::swap(record, &mut self.store.records[RecordId::WORKBENCH]);
                result
            }
            Entry::Loop(looped) => self.deeper(looped.span, |this| {
                looped.body.iter_mut().try_for_each(|entry| this.for_each_def(entry, work))
            }),
            Entry::Check(_) => Ok(()),
        }
    }

    fn expand_multiclass(
        &mut self,
        multiclass: Multiclass,
        arguments: &[ValueId],
        name: ValueId,
        step: StepId,
        output: &mut Vec<Entry>,
    ) -> Evaluated<()> {
        self.trace_multiclass(step, arguments, name);
        let entries = self.multiclasses[multiclass.index].clone();
        let is_outermost = self.open_multiclass.is_none() && self.open_loops.is_empty();
        self.with_bindings(|this, bindings| {
            this.bind_arguments(multiclass.signature, arguments, Some(name));
            this.expand(
                &entries,
                Expansion { bindings, is_outermost, step: Some(step) },
                Some(output),
            )
        })
    }

    fn expand(
        &mut self,
        entries: &[Entry],
        expansion: Expansion,
        mut output: Output,
    ) -> Evaluated<()> {
        // The entries share one pass and so its memos, unless those may have gone stale.
        let mut pass = self.pass_over_bindings(expansion.bindings, false);
        for entry in entries {
            let answers_before = self.answers_that_may_change;
            match entry {
                Entry::Def(record) => {
                    self.expand_def(record, &pass, expansion, output.as_deref_mut())?
                }
                Entry::Loop(looped) => self.deeper(looped.span, |this| {
                    this.expand_loop(looped, expansion, output.as_deref_mut())
                })?,
                Entry::Check(check) => {
                    self.expand_check(*check, &pass, expansion, output.as_deref_mut())?
                }
            }
            if self.answers_that_may_change != answers_before {
                pass = self.pass_over_bindings(expansion.bindings, false);
            }
        }
        Ok(())
    }

    fn expand_def(
        &mut self,
        template: &RecordData,
        pass: &Pass,
        expansion: Expansion,
        output: Output,
    ) -> Evaluated<()> {
        let origin = expansion
            .step
            .map_or(template.origin, |step| self.store.origins.add(step, Some(template.origin)));
        let mut copy = RecordData { origin, ..template.clone() };
        // `llvm-tblgen` copies no `dump`, and evaluating one could make a numbered record.
        copy.checks.drop_dumps();
        self.store.records[RecordId::WORKBENCH] = copy;
        let result = self.substitute_record(RecordId::WORKBENCH, None, pass);
        let record = std::mem::take(&mut self.store.records[RecordId::WORKBENCH]);
        let span =
            expansion.step.map(|step| self.store.origins.step(step).span).unwrap_or_default();
        result
            .and_then(|()| self.count_record(&record, span))
            .map_err(|problem| self.trace_origin(problem, origin))?;
        match output {
            Some(entries) => entries.push(Entry::Def(record)),
            None => {
                let result = self.finish_def(record);
                self.recover(result)?;
            }
        }
        Ok(())
    }

    fn expand_check(
        &mut self,
        check: Check,
        pass: &Pass,
        expansion: Expansion,
        output: Output,
    ) -> Evaluated<()> {
        let check = self
            .substitute_check(check, pass)
            .map_err(|problem| self.trace_expansion(problem, expansion))?;
        self.count_bytes(size_of::<Entry>(), check.span)?;
        match output {
            Some(entries) => entries.push(Entry::Check(check)),
            None => {
                let result = self
                    .run_top_level_check(check)
                    .map_err(|problem| self.trace_expansion(problem, expansion));
                self.recover(result)?;
            }
        }
        Ok(())
    }

    fn expand_loop(
        &mut self,
        looped: &Loop,
        expansion: Expansion,
        mut output: Output,
    ) -> Evaluated<()> {
        let list = self
            .loop_list(looped, expansion)
            .map_err(|problem| self.trace_expansion(problem, expansion))?;
        let Some(elements) = self.store.values.operands_if(Kind::List, list).map(<[_]>::to_vec)
        else {
            // The loop waits for a later expansion, if there can be one.
            let (Some(entries), false) = (output, expansion.is_outermost) else {
                let problem = Problem::error(
                    looped.span,
                    format!(
                        "cannot loop over `{}`: it is not a known list",
                        self.store.describe(list)
                    ),
                );
                return Err(self.trace_expansion(problem, expansion));
            };
            let mut body = Vec::new();
            self.count_bytes(size_of::<Entry>(), looped.span)?;
            let step = Some(self.store.origins.add_step(
                StepKind::WaitingLoop,
                looped.span,
                expansion.step,
            ));
            self.expand(&looped.body, Expansion { step, ..expansion }, Some(&mut body))?;
            entries.push(Entry::Loop(Loop { list, body, ..*looped }));
            return Ok(());
        };
        for value in elements {
            self.count_iteration(looped.span)?;
            let kind = looped
                .variable
                .map_or(StepKind::If, |variable| StepKind::Foreach { variable, value });
            let step = Some(self.store.origins.add_step(kind, looped.span, expansion.step));
            self.with_bindings(|this, _| {
                if let Some(variable) = looped.variable {
                    this.bind_loop_variable(variable, value);
                }
                this.expand(&looped.body, Expansion { step, ..expansion }, output.as_deref_mut())
            })?;
        }
        Ok(())
    }

    /// The list to loop over. At the top level an `!if` must choose now, but its arms may still wait.
    fn loop_list(&mut self, looped: &Loop, expansion: Expansion) -> Evaluated<ValueId> {
        let pass = self.pass_over_bindings(expansion.bindings, false);
        let list = self.substitute(looped.list, &pass)?;
        if !expansion.is_outermost {
            return Ok(list);
        }
        let Some(&[test, if_true, if_false]) =
            self.store.values.operands_if(Kind::Operation(Operator::If), list)
        else {
            return Ok(list);
        };
        let pass = self.pass_over_bindings(expansion.bindings, true);
        let test = self.substitute(test, &pass)?;
        match self.store.values.to_int(test) {
            Some(test) => Ok(if test != 0 { if_true } else { if_false }),
            None => Err(self.expected("a known number as the condition", test, looped.span)),
        }
    }

    fn trace_expansion(&self, problem: Box<Problem>, expansion: Expansion) -> Box<Problem> {
        match expansion.step {
            Some(step) => self.trace_steps(problem, self.store.origins.outward_from(step)),
            None => problem,
        }
    }
}
