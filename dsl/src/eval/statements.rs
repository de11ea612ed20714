//! Carries out statements.

use super::expand::{Entry, Loop};
use super::finish::Defset;
use super::scope::ScopeKind;
use super::{Evaluated, Evaluator};
use crate::collecting::Collect;
use crate::diagnostic::Problem;
use crate::source::Span;
use crate::store::{Kind, RecordData, RecordId, StepKind, TypeId, ValueId};
use crate::syntax::Operator;
use crate::syntax::ast::{
    Binding, Domain, Expr, ExprKind, Identifier, RecordBody, Statement, StatementKind, Type,
};

impl Evaluator {
    /// An error in one statement does not stop the next.
    pub(super) fn statements(&mut self, statements: &[Statement]) -> Evaluated<()> {
        let outer = self.context;
        for statement in statements {
            // What a `defvar` holds is used by the statements beside it.
            if !matches!(statement.kind, StatementKind::Defvar(_)) {
                self.context.statement = statement.extent;
            }
            let result = self.statement(statement);
            self.context = outer;
            self.recover(result)?;
            self.check_memory(0, statement.keyword())?;
        }
        Ok(())
    }

    fn statement(&mut self, statement: &Statement) -> Evaluated<()> {
        let span = statement.keyword();
        self.check_placement(statement)?;
        match &statement.kind {
            StatementKind::Class { name, parameters, body } => self.class(*name, parameters, body),
            StatementKind::Def { name, body } => self.def(name.as_ref(), body, span),
            StatementKind::Multiclass { name, parameters, parents, body } => {
                self.multiclass(*name, parameters, parents, body)
            }
            StatementKind::Defm { name, parents } => self.defm(name.as_ref(), parents, span),
            StatementKind::Defvar(defvar) => self.defvar(defvar),
            StatementKind::Defset { ty, name, body } => self.defset(ty, *name, body),
            StatementKind::Deftype { name, ty } => self.deftype(*name, ty),
            StatementKind::Let { bindings, body, braced } => self.let_in(bindings, body, *braced),
            StatementKind::Foreach { variable, domain, body } => {
                self.foreach(*variable, domain, body)
            }
            StatementKind::If { condition, then, otherwise } => {
                self.if_then(condition, then, otherwise.as_deref())
            }
            StatementKind::Check(check) => {
                let mut check = self.lower_check(check)?;
                // Even inside a loop or a multiclass, a `dump` looks up defs where it is written.
                if check.condition.is_none() {
                    let pass = self.pass_over_bindings(self.bindings.len(), true);
                    check.message = self.substitute(check.message, &pass)?;
                }
                self.add_entry(Entry::Check(check))
            }
        }
    }

    fn check_placement(&self, statement: &Statement) -> Evaluated<()> {
        let in_multiclass = self.open_multiclass.map(|_| "a multiclass");
        let in_loop = self
            .open_loops
            .last()
            .map(|open| if open.variable.is_some() { "a `foreach`" } else { "an `if`" });
        let (keyword, barred_by) = match statement.kind {
            StatementKind::Class { .. } => ("class", in_multiclass.or(in_loop)),
            StatementKind::Multiclass { .. } => ("multiclass", in_multiclass.or(in_loop)),
            StatementKind::Defset { .. } => ("defset", in_multiclass),
            _ => return Ok(()),
        };
        let Some(place) = barred_by else { return Ok(()) };
        Err(Problem::error(
            statement.keyword(),
            format!("a `{keyword}` cannot stand inside {place}"),
        ))
    }

    fn def(&mut self, name: Option<&Expr>, body: &RecordBody, keyword: Span) -> Evaluated<()> {
        let given_name = self.record_name(name)?;
        let span = match name {
            Some(name) if given_name.is_some() && starts_with_identifier(name) => name.span,
            _ => keyword,
        };
        let name = given_name.unwrap_or_else(|| self.next_anonymous_name());
        let step = self.store.origins.add_step(StepKind::Def, span, None);
        let origin = self.store.origins.add(step, None);
        self.store.records[RecordId::WORKBENCH] = RecordData {
            name,
            origin,
            is_anonymous: given_name.is_none(),
            ..RecordData::default()
        };
        let result = self.in_record(RecordId::WORKBENCH, |this| {
            this.record_body(RecordId::WORKBENCH, step, body)
        });
        let record = std::mem::take(&mut self.store.records[RecordId::WORKBENCH]);
        if let Err(problem) = result {
            self.lose_def(name);
            return Err(problem);
        }
        self.count_record(&record, span)?;
        self.add_entry(Entry::Def(record))
    }

    /// The name of a `def` or `defm`, or `None` for an anonymous one.
    /// Inside a multiclass, a name that does not use `NAME` starts with it.
    pub(super) fn record_name(&mut self, name: Option<&Expr>) -> Evaluated<Option<ValueId>> {
        let Some(written) = name else { return Ok(None) };
        let name = self.lower_record_name(written)?;
        // In a multiclass, `?` is pasted to `NAME` like any other name, and so is never worked out.
        if name == ValueId::UNSET && self.open_multiclass.is_none() {
            return Ok(None);
        }
        if !matches!(self.type_of(name), TypeId::STRING | TypeId::UNTYPED) {
            return Err(self.expected("a string as the name", name, written.span));
        }
        match self.multiclass_name_variable() {
            Some(prefix) if !self.store.values.is_free_in(prefix, name) => {
                self.paste_strings(prefix, name, written.span).map(Some)
            }
            _ => Ok(Some(name)),
        }
    }

    pub(super) fn deftype(&mut self, name: Identifier, ty: &Type) -> Evaluated<()> {
        let symbol = self.name(name);
        self.check_name_free(
            name,
            self.type_aliases.contains_key(&symbol) || self.store.classes.contains_key(&symbol),
            "a type",
        )?;
        let aliased = self.lower_type(ty).inspect_err(|_| self.report.lose_name(symbol))?;
        if self.store.types.classes(aliased).is_some() {
            return Err(Problem::error(ty.span, "`deftype` cannot give another name to a class"));
        }
        self.type_aliases.insert(symbol, aliased);
        observe!(self.declare_type(name));
        Ok(())
    }

    fn defset(&mut self, ty: &Type, name: Identifier, body: &[Statement]) -> Evaluated<()> {
        let list_type = self.lower_type(ty)?;
        let element = self.store.types.element(list_type).ok_or_else(|| {
            Problem::error(ty.span, "a `defset` needs a list type, as in `list<Class>`")
        })?;
        self.check_not_global(name)?;
        self.open_defsets.push(Defset { element, span: ty.span, members: Vec::new() });
        let result = self.statements(body);
        let members = self.open_defsets.pop().map(|defset| defset.members).unwrap_or_default();
        result?;
        let (symbol, list) = (self.name(name), self.list(list_type, &members, name.span)?);
        observe!(self.declare_defset(name, list));
        self.store.globals.entry(symbol).or_insert(list);
        Ok(())
    }

    fn let_in(&mut self, bindings: &[Binding], body: &[Statement], braced: bool) -> Evaluated<()> {
        let outer_count = self.outer_lets.len();
        let result = match self.open_lets(bindings) {
            Ok(()) if braced => self.in_scope(ScopeKind::Block, |this| this.statements(body)),
            Ok(()) => self.statements(body),
            Err(problem) => Err(problem),
        };
        self.outer_lets.truncate(outer_count);
        result
    }

    /// A binding that is wrong is reported and left out, so that the body can still be checked.
    fn open_lets(&mut self, bindings: &[Binding]) -> Evaluated<()> {
        for binding in bindings {
            match self.lower_assignment(binding, None) {
                Ok(assignment) => self.outer_lets.push(assignment),
                Err(problem) => self.recover(Err(problem))?,
            }
        }
        Ok(())
    }

    fn foreach(
        &mut self,
        variable: Identifier,
        domain: &Domain,
        body: &[Statement],
    ) -> Evaluated<()> {
        let list = self
            .loop_domain(domain, variable.span)
            .inspect_err(|_| self.lose_defs(ValueId::UNSET))?;
        let name = self.name(variable);
        let element = self.store.types.element(self.type_of(list)).unwrap_or(TypeId::INT);
        let value = self.store.values.loop_variable(name, element);
        observe!(self.declare_loop_variable(variable, value));
        let scope = ScopeKind::Loop(name, value);
        self.loop_over(
            Loop { variable: Some(name), list, span: variable.span, body: Vec::new() },
            scope,
            body,
        )
    }

    fn loop_domain(&mut self, domain: &Domain, span: Span) -> Evaluated<ValueId> {
        let mut numbers = Vec::new();
        match domain {
            Domain::Braced(ranges) => numbers = self.constant_ranges(ranges)?,
            Domain::Bare(range) => {
                let first = self.lower(&range.first, None)?;
                if range.last.is_none() && self.store.types.element(self.type_of(first)).is_some() {
                    return Ok(first);
                }
                if range.last.is_none() && self.type_of(first) != TypeId::INT {
                    return Err(self.expected("a list or a range", first, range.first.span));
                }
                self.extend_with_range(&mut numbers, first, range)?;
            }
        }
        self.check_range_length(numbers.len(), span)?;
        let elements =
            numbers.into_iter().map(|number| self.store.values.int(number as i64)).collect_vec();
        self.list(TypeId::INT_LIST, &elements, span)
    }

    /// Each branch is a loop that runs once or not at all. So both are lowered, whatever the condition.
    fn if_then(
        &mut self,
        condition: &Expr,
        then: &[Statement],
        otherwise: Option<&[Statement]>,
    ) -> Evaluated<()> {
        let span = condition.span;
        let condition =
            self.lower(condition, None).inspect_err(|_| self.lose_defs(ValueId::UNSET))?;
        let once = self.list(TypeId::BIT_LIST, &[ValueId::ONE_BIT], span)?;
        let never = self.list(TypeId::BIT_LIST, &[], span)?;
        for (body, if_true, if_false) in [(Some(then), once, never), (otherwise, never, once)] {
            if let Some(body) = body {
                let list = self.apply(
                    Kind::Operation(Operator::If),
                    TypeId::BIT_LIST,
                    &[condition, if_true, if_false],
                    span,
                )?;
                self.loop_over(
                    Loop { variable: None, list, span, body: Vec::new() },
                    ScopeKind::Block,
                    body,
                )?;
            }
        }
        Ok(())
    }

    fn loop_over(&mut self, header: Loop, scope: ScopeKind, body: &[Statement]) -> Evaluated<()> {
        self.open_loops.push(header);
        let result = self.in_scope(scope, |this| this.statements(body));
        let filled = self.open_loops.pop();
        result?;
        match filled {
            Some(filled) => self.add_entry(Entry::Loop(filled)),
            None => Ok(()),
        }
    }
}

fn starts_with_identifier(name: &Expr) -> bool {
    match &name.kind {
        ExprKind::Identifier(_) | ExprKind::Instance(_) => true,
        ExprKind::Suffixed(first, _) => starts_with_identifier(first),
        ExprKind::Paste { operands, .. } => operands.first().is_some_and(starts_with_identifier),
        _ => false,
    }
}
