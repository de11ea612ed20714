//! The value that an expression had in one scope. `None` stands for one that cannot be worked out.

use std::mem::take;

use rustc_hash::{FxHashMap, FxHashSet};

use super::scopes::{Argument, Arguments, Meaning, Scope, Use, UseId, Walk};
use crate::Limits;
use crate::collecting::Collect;
use crate::eval::{Evaluated, Evaluator};
use crate::source::Span;
use crate::store::{Kind, Mask, RecordId, StepKind, Store, Symbol, TypeId, ValueId};
use crate::syntax::ast::{Domain, Expr, ExprKind, Range, StatementKind, Suffix};

/// The most variables and arguments that are followed, one to the next, for one value.
const DEEPEST: usize = 200;

/// What is kept of an evaluator from one walk to the next. Its caches cannot leave their thread.
pub(super) struct State {
    store: Store,
    texts: Vec<Symbol>,
    type_aliases: FxHashMap<Symbol, TypeId>,
    instances: FxHashMap<ValueId, ValueId>,
    epoch: u32,
}

impl State {
    pub fn of(evaluator: Evaluator) -> State {
        let Evaluator { store, texts, type_aliases, epoch, .. } = evaluator;
        let def_of =
            |&(def, instance): &(RecordId, ValueId)| (instance, store.records[def].as_value);
        let instances = store.instances.iter().map(def_of).collect();
        State { store, texts, type_aliases, instances, epoch }
    }

    pub fn symbol(&self, name: &str) -> Option<Symbol> {
        self.store.values.find_symbol(name.as_bytes())
    }

    pub fn lend<T>(&mut self, limits: Limits, work: impl FnOnce(&mut Evaluator) -> T) -> T {
        let mut evaluator = Evaluator {
            store: take(&mut self.store),
            texts: take(&mut self.texts),
            type_aliases: take(&mut self.type_aliases),
            instances: take(&mut self.instances),
            epoch: self.epoch,
            ..Evaluator::new(limits, false)
        };
        let result = work(&mut evaluator);
        let Evaluator { store, texts, type_aliases, instances, epoch, .. } = evaluator;
        *self = State { store, texts, type_aliases, instances, epoch };
        result
    }
}

/// A name that an expression uses, and its value.
struct Bound {
    name: Symbol,
    value: ValueId,
    /// Whether the first evaluation saw a variable here, so that an `!if` on it spared one arm.
    is_substituted: bool,
}

/// How an expression is read.
#[derive(Clone, Copy)]
enum Role {
    Value(Option<TypeId>),
    RecordName,
}

impl<'p> Walk<'p> {
    pub fn value(&mut self, expr: &'p Expr, scope: Scope) -> Option<ValueId> {
        self.evaluate(expr, scope, Role::Value(None))
    }

    pub fn int(&mut self, expr: &'p Expr, scope: Scope) -> Option<i64> {
        let value = self.value(expr, scope)?;
        self.evaluator.store.values.to_int(value)
    }

    /// The numbers that `ranges` list, in the order written.
    pub fn numbers(&mut self, ranges: &'p [Range], scope: Scope) -> Option<Vec<usize>> {
        let mut numbers = Vec::new();
        for range in ranges {
            let first = usize::try_from(self.int(&range.first, scope)?).ok()?;
            let last = match &range.last {
                Some(last) => usize::try_from(self.int(last, scope)?).ok()?,
                None => first,
            };
            if first.abs_diff(last) > self.evaluator.limits.list_length {
                return None;
            }
            if first <= last {
                numbers.extend(first..=last)
            } else {
                numbers.extend((last..=first).rev())
            }
        }
        Some(numbers)
    }

    pub fn elements(&self, list: Option<ValueId>) -> Option<Vec<ValueId>> {
        self.evaluator.store.values.operands_if(Kind::List, list?).map(<[_]>::to_vec)
    }

    pub fn def(&self, value: Option<ValueId>) -> Option<RecordId> {
        match self.evaluator.store.values[value?].kind {
            Kind::Def(def) => Some(def),
            _ => None,
        }
    }

    pub fn field_value(&self, record: RecordId, name: Symbol) -> Option<ValueId> {
        let store = &self.evaluator.store;
        Some(store.records[record].values[store.slot_of(record, name)?])
    }

    fn evaluate(&mut self, expr: &'p Expr, scope: Scope, role: Role) -> Option<ValueId> {
        if let Some(&known) = self.values.get(&(expr.span, scope)) {
            return known;
        }
        if self.depth == DEEPEST {
            return None;
        }
        self.depth += 1;
        let bound = self.bind_names(expr, scope);
        let value = bound.and_then(|bound| self.evaluator.lower_among(&bound, expr, role).ok());
        self.depth -= 1;
        self.values.insert((expr.span, scope), value);
        value
    }

    fn bind_names(&mut self, expr: &'p Expr, scope: Scope) -> Option<Vec<Bound>> {
        let mut bound: Vec<Bound> = Vec::new();
        for (name, position) in self.free_names(expr) {
            let meaning = self.meaning(name, position, scope);
            if !matches!(meaning, Meaning::Global) {
                let value = self.value_meant(name, meaning, scope)?;
                bound.push(Bound {
                    name,
                    value,
                    is_substituted: !matches!(meaning, Meaning::Local(..)),
                });
            }
        }
        Some(bound)
    }

    /// Each name that no operator in `expr` binds, once, with the position of a use.
    fn free_names(&self, expr: &Expr) -> Vec<(Symbol, u32)> {
        let (mut names, mut seen) = (Vec::new(), FxHashSet::default());
        let mut pending = vec![expr];
        while let Some(expr) = pending.pop() {
            match &expr.kind {
                ExprKind::Identifier(text) if seen.insert(self.evaluator.text(*text)) => {
                    names.push((self.evaluator.text(*text), expr.span.start));
                }
                ExprKind::Operation(operation) => {
                    for variable in &operation.operands[operation.operator.bound_variables()] {
                        if let ExprKind::Identifier(text) = variable.kind {
                            seen.insert(self.evaluator.text(text));
                        }
                    }
                }
                _ => {}
            }
            pending.extend(operands(expr));
        }
        names
    }

    fn value_meant(&mut self, name: Symbol, meaning: Meaning<'p>, scope: Scope) -> Option<ValueId> {
        match meaning {
            Meaning::Local(defvar, scope) => self.value(&defvar.value, scope),
            Meaning::Field(object) => self.field_value(self.objects[object.0].record, name),
            Meaning::Parameter(used, index) => self.parameter_value(used, index, scope),
            Meaning::Name(used) => self.name_value(used, scope),
            Meaning::Loop(_, variable, scope) => self.loop_value(variable, scope),
            Meaning::Operator(id) => self.variables[id.0].value,
            Meaning::Global => None,
        }
    }

    pub fn parameter_value(&mut self, used: UseId, index: usize, scope: Scope) -> Option<ValueId> {
        let (expr, scope) = match self.argument(used, index, scope) {
            Argument::Expression(expr, scope) => (expr, scope),
            Argument::Value(value) => return Some(value),
            Argument::Unknown => return None,
        };
        let ty = self.evaluator.lower_type(&self.parameter(used, index).ty).ok()?;
        let value = self.evaluate(expr, scope, Role::Value(Some(ty)))?;
        self.evaluator.coerce(value, ty, expr.span)
    }

    /// What `NAME` is in a class or a multiclass.
    pub fn name_value(&mut self, used: UseId, scope: Scope) -> Option<ValueId> {
        let Use { template, arguments } = self.uses[used.0];
        if matches!(self.program.get(template).kind, StatementKind::Class { .. }) {
            return Some(self.evaluator.store.records[self.objects[scope.object?.0].record].name);
        }
        let Arguments::Written(_, caller) = arguments else { return None };
        let StatementKind::Defm { name, .. } = &self.program.get(caller.statement).kind else {
            // A multiclass hands its own name on to its parents.
            return self.name_value(caller.template?, caller);
        };
        let written = name.as_ref()?;
        let name = self.evaluate(written, caller, Role::RecordName)?;
        match caller.template {
            Some(outer) if !self.uses_name(written, caller, 0) => {
                let prefix = self.name_value(outer, caller)?;
                self.evaluator.paste_strings(prefix, name, written.span).ok()
            }
            _ => Some(name),
        }
    }

    fn uses_name(&self, expr: &Expr, scope: Scope, depth: usize) -> bool {
        let mut names = self.free_names(expr).into_iter();
        names.any(|(name, position)| match self.meaning(name, position, scope) {
            Meaning::Name(_) => true,
            Meaning::Local(defvar, scope) => {
                // Variables can share one another, so that following all takes exponential time.
                const DEEPEST: usize = 8;
                depth < DEEPEST && self.uses_name(&defvar.value, scope, depth + 1)
            }
            _ => false,
        })
    }

    /// `variable` is the place of the loop's variable.
    pub fn loop_value(&mut self, variable: Span, scope: Scope) -> Option<ValueId> {
        self.turn_where(scope, &|_, span| span == variable)
    }

    /// The value of the variable of one of the loops that made the record.
    fn turn_where(
        &mut self,
        scope: Scope,
        is_it: &dyn Fn(Symbol, Span) -> bool,
    ) -> Option<ValueId> {
        let store = &self.evaluator.store;
        let record = self.objects[scope.object?.0].record;
        let value = store.origins.steps(store.records[record].origin).find_map(|step| {
            let StepKind::Foreach { variable, value } = step.kind else { return None };
            is_it(variable, step.span).then_some(value)
        })?;
        if !value.is_open() {
            return Some(value);
        }
        if self.depth == DEEPEST {
            return None;
        }
        // A loop in a multiclass is unrolled while its elements still hold parameters.
        self.depth += 1;
        let variables = variables_in(&self.evaluator.store, value).into_iter();
        let known = |(variable, name)| Some((variable, self.variable_value(name, scope)?));
        let known = variables.filter_map(known).collect_vec();
        self.depth -= 1;
        self.evaluator.substitute_all(value, &known).ok()
    }

    /// `name` is that of a loop's variable, or the qualified name of a multiclass's parameter.
    fn variable_value(&mut self, name: Symbol, scope: Scope) -> Option<ValueId> {
        let spelling = self.evaluator.spell(name).into_owned();
        let Some((owner, parameter)) = spelling.split_once("::") else {
            return self.turn_where(scope, &|variable, _| variable == name);
        };
        let owner = self.evaluator.store.values.find_symbol(owner.as_bytes())?;
        let (template, _) = self.program.multiclass(owner)?;
        let expansions = &self.objects[scope.object?.0].expansions;
        let &used = expansions.iter().find(|used| self.uses[used.0].template == template)?;
        let inside = Scope::new(template, scope.object, Some(used));
        let parameter = self.evaluator.store.values.symbol(parameter.as_bytes());
        self.value_meant(parameter, self.meaning(parameter, u32::MAX, inside), inside)
    }

    /// Which element of its list the turn of a loop had.
    pub fn turn_of(&mut self, domain: &'p Domain, variable: Span, scope: Scope) -> Option<usize> {
        let Domain::Bare(Range { first, last: None }) = domain else { return None };
        let (list, value) = (self.value(first, scope), self.loop_value(variable, scope)?);
        let elements = self.elements(list)?;
        let mut turns = (0..elements.len()).filter(|&index| elements[index] == value);
        turns.next().filter(|_| turns.next().is_none())
    }
}

impl Evaluator {
    fn lower_among(&mut self, bound: &[Bound], expr: &Expr, role: Role) -> Evaluated<ValueId> {
        let mut substituted = Vec::new();
        for &Bound { name, value, is_substituted } in bound {
            let mut meaning = value;
            if is_substituted && self.type_of(value) != TypeId::UNTYPED {
                let ty = self.type_of(value);
                meaning = self.store.values.loop_variable(name, ty);
                substituted.push((meaning, value));
            }
            self.operator_variables.push((name, meaning));
        }
        let lowered = match role {
            Role::Value(hint) => self.lower(expr, hint),
            Role::RecordName => self.lower_record_name(expr),
        };
        self.operator_variables.clear();
        self.substitute_all(lowered?, &substituted)
    }

    /// `known` has variables, and their values.
    fn substitute_all(
        &mut self,
        value: ValueId,
        known: &[(ValueId, ValueId)],
    ) -> Evaluated<ValueId> {
        self.with_bindings(|this, start| {
            for &(variable, value) in known {
                // It goes by name, whichever kind of variable has that name in `value`.
                if let Kind::Variable(name) = this.store.values[variable].kind {
                    this.bind(name, Mask::ALL, value);
                }
            }
            let pass = this.pass_over_bindings(start, true);
            this.substitute(value, &pass)
        })
    }
}

fn variables_in(store: &Store, value: ValueId) -> Vec<(ValueId, Symbol)> {
    let (mut variables, mut seen, mut pending) = (Vec::new(), FxHashSet::default(), vec![value]);
    while let Some(value) = pending.pop() {
        if value.is_open() && seen.insert(value) {
            match store.values[value].kind {
                Kind::Variable(name) => variables.push((value, name)),
                _ => pending.extend(store.values.operands(value)),
            }
        }
    }
    variables
}

/// The expressions directly inside `expr`, in the order written.
pub(super) fn operands(expr: &Expr) -> Vec<&Expr> {
    match &expr.kind {
        ExprKind::Instance(written) => written.arguments.iter().map(|it| &it.value).collect_vec(),
        ExprKind::BitList(operands)
        | ExprKind::List(operands, _)
        | ExprKind::Paste { operands, .. } => operands.iter().collect_vec(),
        ExprKind::Dag(parts) => parts.iter().map(|part| &part.value).collect_vec(),
        ExprKind::Operation(operation) => operation.operands.iter().collect_vec(),
        ExprKind::Suffixed(first, suffixes) => {
            let mut operands = vec![&**first];
            for suffix in suffixes {
                if let Suffix::Bits(ranges, _) | Suffix::Slice { ranges, .. } = suffix {
                    operands.extend(ends_of(ranges));
                }
            }
            operands
        }
        _ => Vec::new(),
    }
}

pub(super) fn ends_of(ranges: &[Range]) -> impl Iterator<Item = &Expr> {
    ranges.iter().flat_map(|range| [Some(&range.first), range.last.as_ref()]).flatten()
}
