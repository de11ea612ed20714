//! What an identifier means at the place where it is written.

use rustc_hash::FxHashMap;

use super::{Evaluated, Evaluator};
use crate::diagnostic::Problem;
use crate::source::Span;
use crate::store::{Kind, Parameter, RecordId, SignatureId, Symbol, TypeId, ValueId};
use crate::syntax::Operator;
use crate::syntax::ast::{Defvar, Identifier, Type, TypeKind};

/// What a scope offers besides its `defvar`s.
#[derive(Clone, Copy)]
pub(super) enum ScopeKind {
    Block,
    /// Its fields, and for a class its parameters.
    Record(RecordId),
    Multiclass(SignatureId),
    Loop(Symbol, ValueId),
}

/// What gives a local name its meaning.
#[derive(Clone, Copy)]
#[cfg_attr(not(feature = "session"), expect(dead_code, reason = "only a session asks"))]
pub(super) enum Binder {
    /// A `!foreach` or its kin.
    Operator,
    /// A `defvar` or a loop, by the index of its scope.
    Scope(usize),
    Field(RecordId),
    Parameter(SignatureId),
}

pub(super) struct Scope {
    kind: ScopeKind,
    variables: FxHashMap<Symbol, ValueId>,
}

impl Evaluator {
    pub(super) fn in_scope<T>(&mut self, kind: ScopeKind, work: impl FnOnce(&mut Self) -> T) -> T {
        self.scopes.push(Scope { kind, variables: FxHashMap::default() });
        let result = work(self);
        self.scopes.pop();
        result
    }

    pub(super) fn defvar(&mut self, defvar: &Defvar) -> Evaluated<()> {
        let name = self.name(defvar.name);
        self.check_not_local(defvar.name)?;
        self.check_not_a_field(defvar.name)?;
        if self.scopes.is_empty() {
            self.check_not_global(defvar.name)?;
        }
        let value = self.lower(&defvar.value, None).inspect_err(|_| self.report.lose_name(name))?;
        let variables = match self.scopes.last_mut() {
            Some(scope) => &mut scope.variables,
            None => &mut self.store.globals,
        };
        variables.insert(name, value);
        observe!(self.declare_variable(defvar.name, value));
        Ok(())
    }

    pub(super) fn check_not_local(&self, name: Identifier) -> Evaluated<()> {
        let is_taken =
            self.scopes.last().is_some_and(|scope| scope.variables.contains_key(&self.name(name)));
        self.check_name_free(name, is_taken, "a variable in this scope")
    }

    pub(super) fn check_not_a_field(&self, name: Identifier) -> Evaluated<()> {
        let is_taken = self
            .open_record
            .is_some_and(|record| self.store.slot_of(record, self.name(name)).is_some());
        self.check_name_free(name, is_taken, "a field of this record")
    }

    pub(super) fn check_not_global(&self, name: Identifier) -> Evaluated<()> {
        self.check_name_free(
            name,
            self.global(self.name(name)).is_some(),
            "a def or a global variable",
        )
    }

    pub(super) fn check_name_free(
        &self,
        name: Identifier,
        is_taken: bool,
        by: &str,
    ) -> Evaluated<()> {
        if is_taken {
            return Err(Problem::error(
                name.span,
                format!("`{}` is already the name of {by}", self.spell(self.name(name))),
            ));
        }
        Ok(())
    }

    /// The value of an identifier in an expression.
    pub(super) fn value_named(&mut self, name: Symbol, span: Span) -> Evaluated<ValueId> {
        if let Some(value) = self.local(name).or_else(|| self.global(name)) {
            return Ok(value);
        }
        // A def may name itself. The lookup waits until the def exists.
        if self.open_record == Some(RecordId::WORKBENCH)
            && self.open_multiclass.is_none()
            && self.store.records[RecordId::WORKBENCH].name == name.value()
        {
            let ty = self.store.records.type_of(RecordId::WORKBENCH);
            return Ok(self.store.values.compound(
                Kind::Operation(Operator::Cast),
                ty,
                &[name.value()],
                span,
            ));
        }
        let problem =
            self.unknown_def("unknown name", name, span, &mut self.visible_names().into_iter());
        Err(match self.store.classes.contains_key(&name) {
            true => problem
                .help(format!("`{0}` is a class: `{0}<>` makes a record of it", self.spell(name))),
            false => problem,
        })
    }

    pub(super) fn global(&self, name: Symbol) -> Option<ValueId> {
        match self.store.values.def_named(name) {
            Some((_, def)) => Some(def),
            None => self.store.globals.get(&name).copied(),
        }
    }

    /// Anything but a def or a global variable.
    pub(super) fn local(&mut self, name: Symbol) -> Option<ValueId> {
        self.bound(name).map(|(value, _)| value)
    }

    #[inline]
    pub(super) fn bound(&mut self, name: Symbol) -> Option<(ValueId, Binder)> {
        if !self.operator_variables.is_empty() {
            // Inside `!foreach` and its kin, fields and parameters win over a `defvar` of the same name.
            let variable = self
                .operator_variables
                .iter()
                .rfind(|(bound, _)| *bound == name)
                .map(|&(_, variable)| (variable, Binder::Operator));
            if let Some(found) = variable.or_else(|| self.member(self.open_record?, name)) {
                return Some(found);
            }
        }
        for index in (0..self.scopes.len()).rev() {
            let scope = &self.scopes[index];
            if let Some(&value) = scope.variables.get(&name) {
                return Some((value, Binder::Scope(index)));
            }
            let offered = match scope.kind {
                ScopeKind::Record(record) => self.member(record, name),
                ScopeKind::Multiclass(signature) => self.parameter(signature, name),
                ScopeKind::Loop(bound, variable) if bound == name => {
                    Some((variable, Binder::Scope(index)))
                }
                ScopeKind::Loop(..) | ScopeKind::Block => None,
            };
            if offered.is_some() {
                return offered;
            }
        }
        None
    }

    fn member(&mut self, record: RecordId, name: Symbol) -> Option<(ValueId, Binder)> {
        let Some(slot) = self.store.slot_of(record, name) else {
            return self.parameter(self.store.records[record].class.as_ref()?.signature, name);
        };
        let ty = self.store.fields_of(record)[slot].ty;
        let variable = self.store.values.field_variable(name, ty);
        Some((variable, Binder::Field(record)))
    }

    fn parameter(&mut self, signature: SignatureId, name: Symbol) -> Option<(ValueId, Binder)> {
        let binder = Binder::Parameter(signature);
        let signature = &mut self.store.signatures[signature.0];
        if let Some(index) = signature.position_of(name) {
            let parameter = &mut signature.parameters[index];
            parameter.is_used = true;
            return Some((parameter.variable, binder));
        }
        if self.store.values.bytes(name.value()) == b"NAME" {
            Some((signature.name_variable, binder))
        } else {
            None
        }
    }

    fn visible_names(&self) -> Vec<Symbol> {
        let (store, mut names) = (&self.store, Vec::new());
        for &(name, _) in &self.operator_variables {
            names.push(name);
        }
        names.extend(store.globals.keys());
        for scope in &self.scopes {
            names.extend(scope.variables.keys());
            let parameters: &[Parameter] = match scope.kind {
                ScopeKind::Block => &[],
                ScopeKind::Record(record) => {
                    for field in store.fields_of(record) {
                        names.push(field.name);
                    }
                    store.parameters_of(record)
                }
                ScopeKind::Multiclass(signature) => &store.signatures[signature.0].parameters,
                ScopeKind::Loop(name, _) => {
                    names.push(name);
                    &[]
                }
            };
            for parameter in parameters {
                names.push(parameter.name);
            }
        }
        names
    }

    pub(super) fn class_named(&mut self, identifier: Identifier) -> Evaluated<RecordId> {
        observe!(self.mention_class(identifier));
        let name = self.name(identifier);
        self.check_not_lost(name, identifier.span)?;
        let class = self.store.classes.get(&name).copied().ok_or_else(|| {
            let problem = self.unknown(
                "unknown class",
                name,
                identifier.span,
                &mut self.store.classes.keys().copied(),
            );
            match self.multiclass_ids.contains_key(&name) {
                true => problem
                    .help(format!("`{}` is a multiclass: expand it with `defm`", self.spell(name))),
                false => problem,
            }
        })?;
        if let Some(info) = &mut self.store.records[class].class {
            info.is_used = true;
        }
        Ok(class)
    }

    pub(super) fn lower_type(&mut self, ty: &Type) -> Evaluated<TypeId> {
        match &ty.kind {
            TypeKind::Bit => Ok(TypeId::BIT),
            TypeKind::Int => Ok(TypeId::INT),
            TypeKind::String | TypeKind::Code => Ok(TypeId::STRING),
            TypeKind::Dag => Ok(TypeId::DAG),
            TypeKind::Bits(width) => {
                let width = usize::try_from(*width).map_err(|_| {
                    Problem::error(ty.span, "the width of `bits` cannot be negative")
                })?;
                self.bits_type(width, ty.span)
            }
            TypeKind::List(element) => {
                let element = self.lower_type(element)?;
                self.list_type(element, ty.span)
            }
            TypeKind::Named(name) => match self.type_aliases.get(&self.name(*name)) {
                Some(&aliased) => {
                    observe!(self.mention_type(*name));
                    Ok(aliased)
                }
                None => self.class_named(*name).map(|class| self.class_info(class).ty),
            },
        }
    }
}
