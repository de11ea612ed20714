//! Retraces one record after the run, from its outermost statement inward, to give the arguments
//! that were symbolic at the time the values that they had for this record.

use super::Evaluator;
use super::trace::{Parent, Trace};
use crate::explain::{Act, Entry, Retraced, Set};
use crate::source::Span;
use crate::store::{Kind, Mask, RecordId, SignatureId, StepId, StepKind, Symbol, ValueId};

/// Variables and their values. Of two with one name, the later counts.
type Known = Vec<(Symbol, Mask, ValueId)>;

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
        let name = store.records[record].class.is_none().then_some(store.records[record].name);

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
            let name = self.store.values.symbol_spelt_by(self.store.records[def].name);
            name.into_iter().for_each(|name| self.store.values.set_def_named(name, None));
        }
        Some(Retraced { record, slot: field.map(|(_, slot)| slot), tree, sets })
    }
}

impl Retracing<'_> {
    fn record(&mut self, record: RecordId) -> Vec<Entry> {
        let store = &self.evaluator.store;
        let steps = store.origins.step_ids(store.records[record].origin);
        let mut known = Known::new();
        // Each step, how many variables are known around it, and what it shows as.
        let mut levels: Vec<(StepId, usize, Vec<Entry>)> = Vec::new();
        for &id in steps.iter().rev() {
            let step = self.evaluator.store.origins.step(id).clone();
            let around = known.len();
            let entries = match step.kind {
                // A loop that had to wait was unrolled further out than it is written.
                StepKind::WaitingLoop => {
                    let is_it = |entries: &Vec<Entry>| {
                        entries.first().is_some_and(|entry| entry.span == step.span)
                    };
                    let unrolled = levels.iter_mut().rev().find(|(.., entries)| is_it(entries));
                    unrolled.map(|(.., entries)| std::mem::take(entries)).unwrap_or_default()
                }
                _ => self.step(record, id, &mut known),
            };
            levels.push((id, around, entries));
        }

        let (mut tree, mut depths) = (Vec::new(), Vec::new());
        for (.., entries) in &mut levels {
            for entry in entries.drain(..) {
                tree.push(Entry { depth: tree.len(), ..entry });
            }
            depths.push(tree.len());
        }
        // Fields are set from the inside out.
        for (&(id, around, _), depth) in levels.iter().zip(depths).rev() {
            let is_defm =
                matches!(self.evaluator.store.origins.step(id).kind, StepKind::Defm { .. });
            let depth = depth - usize::from(is_defm);
            self.body(id, depth - 1, &known[..around].to_vec(), depth, &mut tree);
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
                known.push((variable, Mask::of_plain(variable), value));
                vec![own(Act::Foreach(variable, value))]
            }
            StepKind::Defm { multiclass } | StepKind::Inherited { multiclass } => {
                let template = self.evaluator.multiclass_ids[&multiclass];
                let (arguments, name) = &self.trace.expansions[&id];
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

    /// Adds the classes that the statement of `step` inherits from, and what they and it set.
    /// `owner` is the statement's entry. A chain of classes has no limit, so this does not recurse.
    fn body(
        &mut self,
        step: StepId,
        owner: usize,
        known: &Known,
        depth: usize,
        tree: &mut Vec<Entry>,
    ) {
        let mut open = vec![(step, owner, known.clone(), 0)];
        loop {
            let depth = depth + open.len().saturating_sub(1);
            let Some((step, owner, known, parents_done)) = open.last_mut() else { return };
            let parent =
                self.trace.parents.get(step).and_then(|parents| parents.get(*parents_done));
            *parents_done += 1;
            let Some(Parent { class, arguments }) = parent else {
                self.settings(*step, *owner, known);
                open.pop();
                continue;
            };
            let signature = self.evaluator.class_info(*class).signature;
            let (arguments, bound) = self.bind(signature, arguments, self.name, known);
            let (class_step, span) = self.statement_of(*class);
            tree.push(Entry { depth, arguments, ..Entry::new(Act::Class(*class), span) });
            open.push((class_step, tree.len() - 1, bound, 0));
        }
    }

    fn statement_of(&self, class: RecordId) -> (StepId, Span) {
        let store = &self.evaluator.store;
        let step = store.origins.expansions(store.records[class].origin)[0];
        (step, store.origins.step(step).span)
    }

    fn settings(&mut self, step: StepId, owner: usize, known: &Known) {
        for setting in self.trace.settings.get(&step).into_iter().flatten() {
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
        let arguments: Vec<_> = arguments.iter().map(|&value| self.settled(value, known)).collect();
        let template = &self.evaluator.store.signatures[signature.0];
        let (parameters, name_variable) = (template.parameters.clone(), template.name_variable);
        let mut bound = Known::new();
        for variable in parameters.iter().map(|it| it.variable).chain([name_variable]) {
            let value = self.evaluator.substituted_or_same(variable, |evaluator| {
                evaluator.bind_arguments(signature, &arguments, name)
            });
            let node = &self.evaluator.store.values[variable];
            if let Kind::Variable(symbol) = node.kind {
                bound.push((symbol, node.mask, value));
            }
        }
        let shown = parameters.iter().zip(&bound).map(|(it, &(.., value))| (it.name, value));
        (shown.collect(), bound)
    }

    fn settled(&mut self, value: ValueId, known: &Known) -> ValueId {
        self.evaluator.substituted_or_same(value, |evaluator| {
            known.iter().for_each(|&(name, mask, value)| evaluator.bind(name, mask, value))
        })
    }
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
