//! The state of one walk, and what a name means where it is written.
//!
//! A statement is carried out many times. A [`Scope`] is one of those times: it knows the record that
//! was being made, and the use of the class or the multiclass that gave the arguments.

use std::collections::VecDeque;
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::program::{Program, StatementId};
use crate::collecting::Collect;
use crate::eval::Evaluator;
use crate::source::Span;
use crate::store::{RecordId, StepKind, Symbol, ValueId};
use crate::syntax::ast::{BodyItem, ClassUse, Declaration, Defvar, Domain, Expr, StatementKind};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct ObjectId(pub usize);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct UseId(pub usize);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct VariableId(pub usize);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Scope {
    pub statement: StatementId,
    /// `None` for a global variable.
    pub object: Option<ObjectId>,
    /// The use of the class that the statement is, or of the multiclass that it is in.
    pub template: Option<UseId>,
    /// In a record, how many of its parents have given it their fields.
    pub parents_done: usize,
    /// The innermost variable of a `!foreach` or its kin.
    pub variable: Option<VariableId>,
}

impl Scope {
    pub fn new(statement: StatementId, object: Option<ObjectId>, template: Option<UseId>) -> Scope {
        Scope { statement, object, template, parents_done: 0, variable: None }
    }

    /// The scope of a statement around this one.
    pub fn outward(self, statement: StatementId) -> Scope {
        Scope::new(statement, self.object, self.template)
    }
}

/// A finished record, with the statements that made it.
pub(super) struct Object {
    pub record: RecordId,
    /// Each `defm` from the outermost on, and last its own `def`, or for a class used as a value the
    /// class.
    pub layers: Vec<Scope>,
    /// The multiclasses that it came through, from the outermost on.
    pub expansions: Vec<UseId>,
}

/// One use of a class or a multiclass.
#[derive(Clone, Copy)]
pub(super) struct Use<'p> {
    pub template: StatementId,
    pub arguments: Arguments<'p>,
}

#[derive(Clone, Copy)]
pub(super) enum Arguments<'p> {
    Written(&'p ClassUse, Scope),
    /// Those of this class used as a value. Only their values are known.
    Of(RecordId),
}

/// A variable of an operator, in one turn.
#[derive(Clone, Copy)]
pub(super) struct Variable {
    pub name: Symbol,
    pub value: Option<ValueId>,
    pub outer: Option<VariableId>,
}

/// What a name stands for.
#[derive(Clone, Copy)]
pub(super) enum Meaning<'p> {
    Local(&'p Defvar, Scope),
    Field(ObjectId),
    Parameter(UseId, usize),
    /// `NAME`.
    Name(UseId),
    /// The scope is that of the `foreach`.
    Loop(&'p Domain, Span, Scope),
    Operator(VariableId),
    /// A def, a global variable, or in a name just text.
    Global,
}

/// Where a parameter gets its value.
pub(super) enum Argument<'p> {
    Expression(&'p Expr, Scope),
    Value(ValueId),
    Unknown,
}

/// The bits or the elements of a value that are asked about. `None` is all of it.
pub(super) type Part = Option<Rc<[usize]>>;

/// Something whose dependencies are still to be found.
pub(super) enum Need<'p> {
    Expression(&'p Expr, Scope, Part),
    Field(ObjectId, Symbol, Part),
    Existence(RecordId),
}

#[derive(PartialEq, Eq, Hash)]
enum NeedKey {
    Expression(Span, Scope, Part),
    Field(ObjectId, Symbol, Part),
    Existence(RecordId),
}

pub(super) struct Walk<'p> {
    pub program: &'p Program,
    pub evaluator: &'p mut Evaluator,
    pub objects: Vec<Object>,
    pub uses: Vec<Use<'p>>,
    pub variables: Vec<Variable>,
    pub values: FxHashMap<(Span, Scope), Option<ValueId>>,
    /// How many expressions are being evaluated, one for the other.
    pub depth: usize,
    pub needs: VecDeque<Need<'p>>,
    pub marks: Vec<Span>,
    /// The classes used as values that were reached by where they are written.
    pub class_values: FxHashMap<UseId, ObjectId>,
    object_ids: FxHashMap<RecordId, ObjectId>,
    use_ids: FxHashMap<(Span, Scope), UseId>,
    seen: FxHashSet<NeedKey>,
}

impl<'p> Walk<'p> {
    pub fn new(program: &'p Program, evaluator: &'p mut Evaluator) -> Self {
        Walk {
            program,
            evaluator,
            objects: Vec::new(),
            uses: Vec::new(),
            variables: Vec::new(),
            values: FxHashMap::default(),
            depth: 0,
            needs: VecDeque::new(),
            marks: Vec::new(),
            class_values: FxHashMap::default(),
            object_ids: FxHashMap::default(),
            use_ids: FxHashMap::default(),
            seen: FxHashSet::default(),
        }
    }

    /// Queues `need`, unless it has been queued before.
    pub fn need(&mut self, need: Need<'p>) {
        let key = match &need {
            Need::Expression(expr, scope, part) => {
                NeedKey::Expression(expr.span, *scope, part.clone())
            }
            Need::Field(object, name, part) => NeedKey::Field(*object, *name, part.clone()),
            Need::Existence(record) => NeedKey::Existence(*record),
        };
        if self.seen.insert(key) {
            self.needs.push_back(need);
        }
    }

    pub fn need_whole(&mut self, expr: &'p Expr, scope: Scope) {
        self.need(Need::Expression(expr, scope, None));
    }

    /// Retraces the `defm`s that made `record`.
    pub fn object(&mut self, record: RecordId) -> ObjectId {
        if let Some(&known) = self.object_ids.get(&record) {
            return known;
        }
        let (program, store) = (self.program, &self.evaluator.store);
        let id = ObjectId(self.objects.len());
        let mut object = Object { record, layers: Vec::new(), expansions: Vec::new() };
        let steps = store.origins.steps(store.records[record].origin).cloned().collect_vec();
        let class = store.records.parents_of(record).first().copied();
        for step in steps.iter().rev() {
            if step.kind == StepKind::Instance
                && let Some(template) = class.and_then(|class| self.statement_of(class))
            {
                self.uses.push(Use { template, arguments: Arguments::Of(record) });
                object.layers.push(Scope::new(
                    template,
                    Some(id),
                    Some(UseId(self.uses.len() - 1)),
                ));
                continue;
            }
            let Some(statement) = program.at(step.span) else { continue };
            let scope = Scope::new(statement, Some(id), object.expansions.last().copied());
            let parents = match (&program.get(statement).kind, step.kind) {
                (StatementKind::Def { .. }, StepKind::Def) => &[][..],
                (StatementKind::Defm { parents, .. }, StepKind::Defm { .. })
                | (StatementKind::Multiclass { parents, .. }, StepKind::Inherited { .. }) => {
                    parents
                }
                _ => continue,
            };
            if !matches!(step.kind, StepKind::Inherited { .. }) {
                object.layers.push(scope);
            }
            if let Some(written) = parents.iter().find(|parent| parent.name.span == step.span)
                && let Some((template, _)) = program.multiclass(self.evaluator.name(written.name))
            {
                object.expansions.push(self.use_of(template, written, scope));
            }
        }
        self.objects.push(object);
        self.object_ids.insert(record, id);
        id
    }

    pub fn use_of(&mut self, template: StatementId, written: &'p ClassUse, scope: Scope) -> UseId {
        *self.use_ids.entry((written.name.span, scope)).or_insert_with(|| {
            self.uses.push(Use { template, arguments: Arguments::Written(written, scope) });
            UseId(self.uses.len() - 1)
        })
    }

    pub fn statement_of(&self, class: RecordId) -> Option<StatementId> {
        let store = &self.evaluator.store;
        self.program.at(store.origins.span(store.records[class].origin))
    }

    pub fn class_named(&self, written: &ClassUse) -> Option<RecordId> {
        self.evaluator.store.classes.get(&self.evaluator.name(written.name)).copied()
    }

    /// Whether the class that `written` names has the field.
    pub fn gives_field(&self, written: &ClassUse, field: Symbol) -> bool {
        let class = self.class_named(written);
        class.is_some_and(|class| self.evaluator.store.slot_of(class, field).is_some())
    }

    /// `position` is where the name is written. Only what comes before it is in scope.
    pub fn meaning(&self, name: Symbol, position: u32, scope: Scope) -> Meaning<'p> {
        let mut variables = std::iter::successors(scope.variable, |id| self.variables[id.0].outer);
        if let Some(id) = variables.find(|id| self.variables[id.0].name == name) {
            return Meaning::Operator(id);
        }
        let own = self.meaning_in_record(name, position, scope);
        if let Some(meaning) =
            own.or_else(|| self.parameter_of(scope.statement, name, position, scope))
        {
            return meaning;
        }
        for (id, outer) in self.program.around(scope.statement) {
            match &outer.kind {
                StatementKind::Defvar(defvar) if self.evaluator.name(defvar.name) == name => {
                    return Meaning::Local(defvar, scope.outward(id));
                }
                StatementKind::Foreach { variable, domain, .. }
                    if self.evaluator.name(*variable) == name =>
                {
                    return Meaning::Loop(domain, variable.span, scope.outward(id));
                }
                StatementKind::Multiclass { .. } => {
                    if let Some(meaning) = self.parameter_of(id, name, u32::MAX, scope) {
                        return meaning;
                    }
                }
                _ => {}
            }
        }
        Meaning::Global
    }

    fn meaning_in_record(&self, name: Symbol, position: u32, scope: Scope) -> Option<Meaning<'p>> {
        let body = self.program.body(scope.statement)?;
        let mut is_field = false;
        for item in &body.items {
            match item {
                BodyItem::Defvar(defvar)
                    if defvar.value.span.end <= position
                        && self.evaluator.name(defvar.name) == name =>
                {
                    return Some(Meaning::Local(defvar, Scope { variable: None, ..scope }));
                }
                BodyItem::Field(field) if field.name.span.start < position => {
                    is_field |= self.evaluator.name(field.name) == name;
                }
                _ => {}
            }
        }
        let mut parents = body.parents.iter().take(scope.parents_done);
        if is_field || parents.any(|parent| self.gives_field(parent, name)) {
            return scope.object.map(Meaning::Field);
        }
        None
    }

    fn parameter_of(
        &self,
        template: StatementId,
        name: Symbol,
        position: u32,
        scope: Scope,
    ) -> Option<Meaning<'p>> {
        let used = scope.template.filter(|used| self.uses[used.0].template == template)?;
        // A parameter is not in scope in its own default.
        let is_it = |parameter: &Declaration| {
            let end = parameter.value.as_ref().map_or(parameter.name.span, |value| value.span).end;
            end <= position && self.evaluator.name(parameter.name) == name
        };
        if let Some(index) = self.program.parameters(template).iter().position(is_it) {
            return Some(Meaning::Parameter(used, index));
        }
        (self.evaluator.store.values.bytes(name.value()) == b"NAME").then_some(Meaning::Name(used))
    }

    pub fn parameter(&self, used: UseId, index: usize) -> &'p Declaration {
        &self.program.parameters(self.uses[used.0].template)[index]
    }

    /// `scope` is one inside the template.
    pub fn argument(&self, used: UseId, index: usize, scope: Scope) -> Argument<'p> {
        let (Use { template, arguments }, parameter) =
            (self.uses[used.0], self.parameter(used, index));
        let (name, store) = (self.evaluator.name(parameter.name), &self.evaluator.store);
        match arguments {
            Arguments::Written(written, caller) => {
                for (position, argument) in written.arguments.iter().enumerate() {
                    let named = argument.name.map(|written| self.evaluator.name(written));
                    if named.map_or(position == index, |named| named == name) {
                        return Argument::Expression(&argument.value, caller);
                    }
                }
            }
            Arguments::Of(record) => {
                let class = store.records.parents_of(record)[0];
                let declared = store.parameters_of(class).get(index);
                for pair in store.arguments_of(record).unwrap_or_default().chunks_exact(2) {
                    if store.values.as_int(pair[0]) == Some(index as i64)
                        || declared.is_some_and(|it| it.qualified_name.value() == pair[0])
                    {
                        return Argument::Value(pair[1]);
                    }
                }
            }
        }
        match &parameter.value {
            Some(default) => {
                Argument::Expression(default, Scope::new(template, scope.object, Some(used)))
            }
            None => Argument::Unknown,
        }
    }

    /// The top-level `defvar` called `name`.
    pub fn global_variable(&self, name: Symbol) -> Option<(&'p Defvar, Scope)> {
        let &id = self.program.globals.get(&name)?;
        match &self.program.get(id).kind {
            StatementKind::Defvar(defvar) => Some((defvar, Scope::new(id, None, None))),
            _ => None,
        }
    }
}
