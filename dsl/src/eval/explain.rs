//! Retraces one record after the run, from its outermost statement inward, to give the arguments
//! that were symbolic at the time the values that they had for this record.

use super::Evaluator;
use super::trace::{Parent, Trace, TracedStep};
use crate::explain::{Act, Entry, Retraced, Set};
use crate::source::Span;
use crate::store::{Kind, Mask, RecordId, SignatureId, StepId, StepKind, Symbol, ValueId};

/// Of two variables with one name, the later counts.
type Known = Vec<KnownVariable>;

#[derive(Clone, Copy)]
struct KnownVariable {
    name: Symbol,
    mask: Mask,
    value: ValueId,
}

/// One step of a record's origin, and the entries that show it.
struct Level {
    step: StepId,
    /// How many variables are known just outside it.
    known_around: usize,
    entries: Vec<Entry>,
    /// The depth in the tree just under its entries.
    depth: usize,
}

/// A statement whose parents are being retraced.
struct OpenBody {
    step: StepId,
    /// The statement's entry in the tree.
    owner: usize,
    known: Known,
    parents_done: usize,
}

struct Retracing<'a> {
    evaluator: &'a mut Evaluator,
    trace: &'a Trace,
    /// What `NAME` is in a class.
    name: Option<ValueId>,
    field: Option<Symbol>,
    sets: Vec<Set>,
}

impl Evaluator {
    /// `subject` is `RECORD` or `RECORD.FIELD`. A record's name may itself hold dots.
    pub(super) fn retrace(&mut self, trace: &Trace, subject: &str) -> Option<Retraced> {
        let store = &self.store;
        let symbol = |name: &str| store.values.find_symbol(name.as_bytes());
        let find = |name: &str| {
            let name = symbol(name)?;
            store.values.def_named(name).map(|(def, _)| def).or(store.classes.get(&name).copied())
        };
        let (record, field) = match find(subject) {
            Some(record) => (record, None),
            None => {
                let (record, field) = subject.rsplit_once('.')?;
                let (record, field) = (find(record)?, symbol(field)?);
                (record, Some((field, store.slot_of(record, field)?)))
            }
        };
        let data = &store.records[record];
        let name = if data.class.is_none() { Some(data.name) } else { None };

        // An argument that no field needed may make a record only now, which is not one of the input's.
        let (defs, count) = (store.defs.len(), store.numbers.count);
        let mut retracing = Retracing {
            evaluator: self,
            trace,
            name,
            field: field.map(|(name, _)| name),
            sets: Vec::new(),
        };
        let tree = retracing.record(record);
        let sets = retracing.sets;
        self.store.numbers.count = count;
        for def in self.store.defs.split_off(defs) {
            if let Some(name) = self.store.values.symbol_spelt_by(self.store.records[def].name) {
                self.store.values.set_def_named(name, None);
            }
        }
        Some(Retraced { record, slot: field.map(|(_, slot)| slot), tree, sets })
    }
}

impl Retracing<'_> {
    fn record(&mut self, record: RecordId) -> Vec<Entry> {
        let store = &self.evaluator.store;
        let steps = store.origins.step_ids(store.records[record].origin);
        let (mut known, mut levels) = (Known::new(), Vec::new());
        for &id in steps.iter().rev() {
            let step = self.evaluator.store.origins.step(id);
            let known_around = known.len();
            let entries = match step.kind {
                StepKind::WaitingLoop => take_entries_of_loop(&mut levels, step.span),
                _ => self.step(record, id, &mut known),
            };
            levels.push(Level { step: id, known_around, entries, depth: 0 });
        }

        let mut tree = Vec::new();
        for level in &mut levels {
            for entry in std::mem::take(&mut level.entries) {
                tree.push(Entry { depth: tree.len(), ..entry });
            }
            level.depth = tree.len();
        }
        // Fields are set from the inside out.
        while let Some(Level { step, known_around, mut depth, .. }) = levels.pop() {
            // A `defm`'s classes hang under the `defm`, beside its multiclass.
            if matches!(self.evaluator.store.origins.step(step).kind, StepKind::Defm { .. }) {
                depth -= 1;
            }
            let known = known[..known_around].to_vec();
            self.body(
                OpenBody { step, owner: depth - 1, known, parents_done: 0 },
                depth,
                &mut tree,
            );
        }
        tree
    }

    /// The entries for one step. Adds the variables that it binds to `known`.
    fn step(&mut self, record: RecordId, id: StepId, known: &mut Known) -> Vec<Entry> {
        let step = self.evaluator.store.origins.step(id).clone();
        let own = |act| Entry::new(act, step.span);
        match step.kind {
            StepKind::Class => vec![own(Act::Class(record))],
            StepKind::Def => vec![own(Act::Def(record))],
            StepKind::Instance => vec![own(Act::ClassValue(record))],
            StepKind::If | StepKind::WaitingLoop => vec![own(Act::If)],
            StepKind::Foreach { variable, value } => {
                let value = self.settled(value, known);
                let mask = self.evaluator.store.values.mask_of_loop(variable);
                known.push(KnownVariable { name: variable, mask, value });
                vec![own(Act::Foreach(variable, value))]
            }
            StepKind::Defm { multiclass } | StepKind::Inherited { multiclass } => {
                let template = self.evaluator.multiclass_ids[&multiclass];
                let TracedStep { arguments, name, .. } = &self.trace[&id];
                let name = self.settled(*name, known);
                let (arguments, bound) =
                    self.bind(template.signature, arguments, Some(name), known);
                known.extend(bound);
                let inner =
                    Entry { arguments, ..Entry::new(Act::Multiclass(multiclass), template.span) };
                match step.kind {
                    StepKind::Defm { .. } => vec![own(Act::Defm(name)), inner],
                    _ => vec![inner],
                }
            }
        }
    }

    /// Adds the classes that a statement inherits from, and what they and it set. A chain of classes
    /// has no limit, so this does not recurse.
    fn body(&mut self, statement: OpenBody, first_depth: usize, tree: &mut Vec<Entry>) {
        let mut open = vec![statement];
        while let Some(mut current) = open.pop() {
            let traced = self.trace.get(&current.step);
            let next_parent = traced.and_then(|traced| traced.parents.get(current.parents_done));
            let Some(Parent { class, arguments }) = next_parent else {
                self.settings(current.step, current.owner, &current.known);
                continue;
            };
            current.parents_done += 1;
            let signature = self.evaluator.class_info(*class).signature;
            let (arguments, known) = self.bind(signature, arguments, self.name, &current.known);
            let (step, span) = self.statement_of(*class);
            let depth = first_depth + open.len();
            tree.push(Entry { depth, arguments, ..Entry::new(Act::Class(*class), span) });
            open.push(current);
            open.push(OpenBody { step, owner: tree.len() - 1, known, parents_done: 0 });
        }
    }

    fn statement_of(&self, class: RecordId) -> (StepId, Span) {
        let store = &self.evaluator.store;
        let step = store.origins.expansions(store.records[class].origin)[0];
        (step, store.origins.step(step).span)
    }

    fn settings(&mut self, step: StepId, owner: usize, known: &Known) {
        let Some(traced) = self.trace.get(&step) else { return };
        for setting in &traced.settings {
            if Some(setting.field) == self.field {
                let (span, mode, bits) = (setting.span, setting.mode, setting.bits.to_vec());
                let value = self.settled(setting.value, known);
                self.sets.push(Set { owner, span, mode, bits, value });
            }
        }
    }

    /// Each parameter with its value, defaults included: by its name, and as a variable.
    fn bind(
        &mut self,
        signature: SignatureId,
        arguments: &[ValueId],
        name: Option<ValueId>,
        known: &Known,
    ) -> (Vec<(Symbol, ValueId)>, Known) {
        let mut arguments = arguments.to_vec();
        for argument in &mut arguments {
            *argument = self.settled(*argument, known);
        }
        let template = &self.evaluator.store.signatures[signature.0];
        let (parameters, name_variable) = (template.parameters.clone(), template.name_variable);
        let mut bound = Known::new();
        let mut bind_variable = |variable| {
            let value = self.evaluator.substituted_or_same(variable, |evaluator| {
                evaluator.bind_arguments(signature, &arguments, name)
            });
            let node = &self.evaluator.store.values[variable];
            if let Kind::Variable(name) = node.kind {
                bound.push(KnownVariable { name, mask: node.mask, value });
            }
            value
        };
        let mut shown = Vec::new();
        for parameter in &parameters {
            shown.push((parameter.name, bind_variable(parameter.variable)));
        }
        bind_variable(name_variable);
        (shown, bound)
    }

    fn settled(&mut self, value: ValueId, known: &Known) -> ValueId {
        self.evaluator.substituted_or_same(value, |evaluator| {
            for variable in known {
                evaluator.bind(variable.name, variable.mask, variable.value);
            }
        })
    }
}

/// A loop that had to wait was unrolled further out than it is written. This takes its entries from
/// there.
fn take_entries_of_loop(levels: &mut [Level], span: Span) -> Vec<Entry> {
    for level in levels.iter_mut().rev() {
        if level.entries.first().is_some_and(|entry| entry.span == span) {
            return std::mem::take(&mut level.entries);
        }
    }
    Vec::new()
}

impl Evaluator {
    /// A value that was overridden or never used may have no answer. It is then shown as written.
    fn substituted_or_same(&mut self, value: ValueId, bind: impl FnOnce(&mut Self)) -> ValueId {
        self.with_bindings(|this, start| {
            bind(this);
            let pass = this.pass_over_bindings(start, false);
            this.with_owner(super::Owner::Unfinished, |this| this.substitute(value, &pass))
                .unwrap_or(value)
        })
    }
}
