//! Finishes a def: settles its name and its fields, runs its checks, and makes it known.

use super::{Evaluated, Evaluator};
use crate::Severity;
use crate::diagnostic::Problem;
use crate::source::Span;
use crate::store::{Check, Kind, RecordData, RecordId, Symbol, TypeId, ValueId};

/// A `defset` whose body is being read.
pub(super) struct Defset {
    pub element: TypeId,
    pub span: Span,
    pub members: Vec<ValueId>,
}

impl Evaluator {
    pub(super) fn next_anonymous_name(&mut self) -> ValueId {
        self.store.numbers.count += 1;
        self.store.values.anonymous_name(self.store.numbers.count - 1)
    }

    pub(super) fn next_anonymous_string(&mut self) -> ValueId {
        self.store.numbers.count += 1;
        self.store.values.anonymous_string(self.store.numbers.count - 1)
    }

    /// An anonymous name as a string. Any other value stays as it is.
    pub(super) fn spell_anonymous(&mut self, name: ValueId) -> ValueId {
        match self.store.values[name].kind {
            Kind::AnonymousName(number) => self.store.values.anonymous_string(number),
            _ => name,
        }
    }

    pub(super) fn finish_def(&mut self, data: RecordData) -> Evaluated<()> {
        let (name, origin) = (data.name, data.origin);
        let record = self.store.records.push(data);
        self.settle_def(record).map_err(|problem| {
            self.lose_def(name);
            self.trace_origin(problem, origin)
        })?;
        for &check in std::mem::take(&mut self.store.records[record].checks).all() {
            let result =
                self.run_check(check).map_err(|problem| self.trace_origin(problem, origin));
            self.recover(result)?;
        }
        Ok(())
    }

    fn settle_def(&mut self, record: RecordId) -> Evaluated<()> {
        let RecordData { name, is_anonymous, .. } = self.store.records[record];
        let spelt = self.spell_anonymous(name);
        let namesake = self
            .store
            .values
            .symbol_spelt_by(spelt)
            .and_then(|name| self.store.values.def_named(name));
        let renamed = match namesake {
            None => None,
            // A multiclass or a loop has made this anonymous def before.
            Some(_) if is_anonymous => Some((name, self.next_anonymous_string())),
            Some((first, _)) => return Err(self.defined_twice(Severity::Error, record, first)),
        };
        let (name, value) = self.settle_fields(record, renamed)?;
        if self.check_resolved(record).is_err() {
            self.substitute_keeping_open_bits(record)?;
            self.check_resolved(record)?;
        }
        // `llvm-tblgen` lets a clash this late pass, and drops the second def.
        if let Err(first) = self.publish(name, record) {
            let problem = self.defined_twice(Severity::Error, record, first);
            return Err(problem.help(
                "a `defm` without a name has the same `NAME` in each turn of a loop: name it after the loop's variable",
            ));
        }

        let ty = self.type_of(value);
        if let Some(defset) =
            self.open_defsets.iter().find(|defset| !self.store.is_subtype(ty, defset.element))
        {
            let message = format!(
                "`{}` is not a `{}`, so it cannot join the `defset`",
                self.spell(name),
                self.store.type_name(defset.element)
            );
            return Err(Problem::error(self.span_of(record), message)
                .note_at(defset.span, "the set's type is given here"));
        }
        for defset in &mut self.open_defsets {
            defset.members.push(value);
        }
        Ok(())
    }

    /// Unlike a `def`, a class used as a value may keep unresolved fields, and joins no `defset`.
    pub(super) fn finish_instance(&mut self, record: RecordId) -> Evaluated<ValueId> {
        let (name, value) = self.settle_fields(record, None)?;
        if let Err(first) = self.publish(name, record) {
            let warning =
                self.defined_twice(Severity::Warning, record, first).note("this one is left out");
            self.report.add(*self.trace_origin(warning, self.store.records[record].origin));
        }
        for &check in std::mem::take(&mut self.store.records[record].checks).all() {
            self.run_check(check)?;
        }
        Ok(value)
    }

    /// Makes a def known. If its name is taken, gives the def that has it.
    fn publish(&mut self, name: Symbol, record: RecordId) -> Result<(), RecordId> {
        self.store.records[record].is_finished = true;
        if let Some((first, _)) = self.store.values.def_named(name) {
            return Err(first);
        }
        self.store.values.set_def_named(name, Some((record, self.store.records[record].as_value)));
        self.store.defs.push(record);
        Ok(())
    }

    /// Returns the record's name and the value that stands for it.
    fn settle_fields(
        &mut self,
        record: RecordId,
        renamed: Option<(ValueId, ValueId)>,
    ) -> Evaluated<(Symbol, ValueId)> {
        let value = self.store.values.def(record, self.store.records.type_of(record));
        self.store.records[record].as_value = value;
        self.substitute_own_fields(record, renamed)?;
        let name = self.store.records[record].name;
        let Some(symbol) = self.store.values.symbol_spelt_by(name) else {
            let message = format!("cannot work out the name `{}`", self.store.describe(name));
            return Err(Problem::error(self.span_of(record), message));
        };
        Ok((symbol, value))
    }

    fn span_of(&self, record: RecordId) -> Span {
        self.store.origins.span(self.store.records[record].origin)
    }

    fn defined_twice(
        &mut self,
        severity: Severity,
        record: RecordId,
        first: RecordId,
    ) -> Box<Problem> {
        let problem = Problem::new(
            severity,
            self.span_of(record),
            format!("the def `{}` is already defined", self.store.describe_name(first)),
        );
        // For two defs from one multiclass, the `defm` is what tells them apart.
        let outermost = self.store.origins.steps(self.store.records[first].origin).last();
        problem.note_at(outermost.map(|step| step.span).unwrap_or_default(), "first defined here")
    }

    /// No record's last pass settles `!exists` here, so the check gets one of its own.
    pub(super) fn run_top_level_check(&mut self, mut check: Check) -> Evaluated<()> {
        // That pass would also spell out the `NAME` of an anonymous `defm`, which is not settled.
        let is_last =
            !self.store.values[check.condition.unwrap_or(check.message)].has_free_variable();
        let pass = self.pass_over_bindings(self.bindings.len(), is_last);
        if let Some(condition) = check.condition {
            check.condition = Some(self.substitute(condition, &pass)?);
        }
        if check.condition.is_none_or(|condition| self.store.values.to_int(condition) == Some(0)) {
            check.message = self.substitute(check.message, &pass)?;
        }
        self.run_check(check)
    }

    fn run_check(&mut self, Check { condition, message, span }: Check) -> Evaluated<()> {
        let text = self.store.values.as_bytes(message).map(String::from_utf8_lossy);
        let Some(condition) = condition else {
            let text = text
                .ok_or_else(|| self.expected("a known string to dump", message, span))?
                .into_owned();
            // As a diagnostic it will also hold its path and its line.
            const BYTES_OF_A_NOTE: usize = 2 << 10;
            self.count_bytes(BYTES_OF_A_NOTE + text.len(), span)?;
            self.report.add(*Problem::new(Severity::Note, span, text));
            return Ok(());
        };
        match self.store.values.to_int(condition) {
            Some(0) => Err(Problem::error(
                span,
                format!(
                    "assertion failed: {}",
                    text.unwrap_or_else(|| self.store.describe(message).into())
                ),
            )),
            Some(_) => Ok(()),
            None => Err(self.expected("a known number as the condition", condition, span)),
        }
    }
}
