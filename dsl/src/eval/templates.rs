//! `class` and `multiclass`: the statements that take template parameters.

use super::budget::cost;
use super::scope::ScopeKind;
use super::{Evaluated, Evaluator};
use crate::diagnostic::Problem;
use crate::source::Span;
use crate::store::{
    ClassInfo, FieldDecl, Mask, Parameter, RecordData, RecordId, Signature, SignatureId, StepKind,
    Symbol, TypeId, ValueId,
};
use crate::syntax::ast::{ClassUse, Declaration, Identifier, RecordBody, Statement, StatementKind};

#[derive(Clone, Copy)]
pub(super) struct Multiclass {
    /// Where its entries are.
    pub index: usize,
    pub signature: SignatureId,
    pub span: Span,
}

/// What stands between a template's name and a parameter's, as dumps show it.
const CLASS_SEPARATOR: &str = ":";
const MULTICLASS_SEPARATOR: &str = "::";

impl Evaluator {
    pub(super) fn class(
        &mut self,
        name: Identifier,
        parameters: &[Declaration],
        body: &RecordBody,
    ) -> Evaluated<()> {
        let symbol = self.name(name);
        self.check_name_free(name, self.type_aliases.contains_key(&symbol), "a type")?;
        let declared_ahead = self.store.classes.get(&symbol).copied();
        let class = declared_ahead.unwrap_or_else(|| self.declare_class(symbol));
        let (record, store) = (&self.store.records[class], &self.store);
        if !(record.values.is_empty()
            && store.parameters_of(class).is_empty()
            && store.records.parents_of(class).is_empty())
        {
            let problem = Problem::error(
                name.span,
                format!("the class `{}` is already defined", self.spell(symbol)),
            );
            return Err(problem.note_at(store.origins.span(record.origin), "first defined here"));
        }

        observe!(self.declare_class_name(name, declared_ahead));
        let step = self.store.origins.add_step(StepKind::Class, name.span, None);
        self.store.records[class].origin = self.store.origins.add(step, None);
        let signature = self.class_info(class).signature;
        let result = self.in_record(class, |this| {
            this.declare_parameters(signature, CLASS_SEPARATOR, parameters)?;
            this.record_body(class, step, body)
        });
        if declared_ahead.is_some() && !body.parents.is_empty() && self.class_info(class).has_heirs
        {
            self.count_steps(self.store.classes.len() * cost::LOOKUP);
            self.store.update_heirs_of(class);
            self.forget_answers_about_types();
        }
        result.inspect_err(|_| self.report.lose_name(symbol))?;
        self.warn_of_unused_parameters(signature);
        self.count_bytes(self.store.records[class].bytes_used(), name.span)
    }

    fn declare_class(&mut self, name: Symbol) -> RecordId {
        let class =
            self.store.records.push(RecordData { name: name.value(), ..RecordData::default() });
        let (signature, ty) =
            (self.new_signature(name, CLASS_SEPARATOR), self.store.record_type(vec![class]));
        self.store.records[class].class = Some(Box::new(ClassInfo {
            signature,
            ty,
            ancestors: Vec::new(),
            has_heirs: false,
            is_used: false,
            parent_arguments: Vec::new(),
        }));
        self.store.classes.insert(name, class);
        class
    }

    pub(super) fn class_info(&self, class: RecordId) -> &ClassInfo {
        self.store.records[class].class.as_ref().expect("only classes are looked up by class name")
    }

    pub(super) fn multiclass(
        &mut self,
        name: Identifier,
        parameters: &[Declaration],
        parents: &[ClassUse],
        body: &[Statement],
    ) -> Evaluated<()> {
        let symbol = self.name(name);
        if let Some(first) = self.multiclass_ids.get(&symbol) {
            let problem = Problem::error(
                name.span,
                format!("the multiclass `{}` is already defined", self.spell(symbol)),
            );
            return Err(problem.note_at(first.span, "first defined here"));
        }
        let signature = self.new_signature(symbol, MULTICLASS_SEPARATOR);
        let multiclass = Multiclass { index: self.multiclasses.len(), signature, span: name.span };
        self.multiclasses.push(Default::default());
        self.multiclass_ids.insert(symbol, multiclass);
        observe!(self.declare_multiclass(name));

        self.open_multiclass = Some(multiclass);
        let errors_before = self.report.failures();
        let result = self.in_scope(ScopeKind::Multiclass(signature), |this| {
            this.declare_parameters(signature, MULTICLASS_SEPARATOR, parameters)?;
            for parent in parents {
                this.inherit_multiclass(multiclass, parent)?;
            }
            if let Some(deftype) = body
                .iter()
                .find(|statement| matches!(statement.kind, StatementKind::Deftype { .. }))
            {
                return Err(Problem::error(
                    deftype.keyword(),
                    "a `deftype` cannot stand inside a multiclass",
                ));
            }
            this.statements(body)
        });
        self.open_multiclass = None;
        if result.is_err() || self.report.failures() > errors_before {
            self.report.lose_name(symbol);
        } else {
            self.warn_of_unused_parameters(signature);
        }
        result
    }

    pub(super) fn multiclass_named(&mut self, identifier: Identifier) -> Evaluated<Multiclass> {
        observe!(self.mention_multiclass(identifier));
        let name = self.name(identifier);
        self.check_not_lost(name, identifier.span)?;
        self.multiclass_ids.get(&name).copied().ok_or_else(|| {
            let problem = self.unknown(
                "unknown multiclass",
                name,
                identifier.span,
                &mut self.multiclass_ids.keys().copied(),
            );
            match self.store.classes.contains_key(&name) {
                true => problem
                    .help(format!("`{}` is a class: `def` makes a record of it", self.spell(name))),
                false => problem,
            }
        })
    }

    /// `NAME`, if a multiclass is being defined.
    pub(super) fn multiclass_name_variable(&self) -> Option<ValueId> {
        Some(self.store.signatures[self.open_multiclass?.signature.0].name_variable)
    }

    fn new_signature(&mut self, owner: Symbol, separator: &str) -> SignatureId {
        let (_, name_variable) = self.parameter_variable(owner, separator, "NAME", TypeId::STRING);
        self.store.signatures.push(Signature::new(owner, name_variable));
        SignatureId(self.store.signatures.len() - 1)
    }

    fn parameter_variable(
        &mut self,
        owner: Symbol,
        separator: &str,
        name: &str,
        ty: TypeId,
    ) -> (Symbol, ValueId) {
        let qualified = format!("{}{separator}{name}", self.spell(owner));
        let qualified = self.store.values.symbol(qualified.as_bytes());
        (qualified, self.store.values.variable(qualified, ty, Mask::of_parameters(owner)))
    }

    fn declare_parameters(
        &mut self,
        signature: SignatureId,
        separator: &str,
        declarations: &[Declaration],
    ) -> Evaluated<()> {
        let owner = self.store.signatures[signature.0].owner;
        for declaration in declarations {
            let (name, span) = (self.name(declaration.name), declaration.name.span);
            let ty = self.declared_type(declaration)?;
            let is_taken = self.store.signatures[signature.0].position_of(name).is_some();
            self.check_name_free(declaration.name, is_taken, "a template argument")?;
            let spelling = self.spell(name).into_owned();
            let (qualified_name, variable) =
                self.parameter_variable(owner, separator, &spelling, ty);
            // The parameter is not in scope yet, so its default may name a def that is called the same.
            let written = declaration.value.as_ref();
            let field = FieldDecl { name, ty, may_stay_unresolved: false };
            self.open_parameter = Some((signature, FieldDecl { name: qualified_name, ..field }));
            let value = written.map_or(Ok(ValueId::UNSET), |written| self.lower(written, Some(ty)));
            self.open_parameter = None;
            let value = value?;
            let value_span = written.map_or(span, |written| written.span);
            let default = self
                .as_field_value(value, ty, value_span)
                .ok_or_else(|| self.misfit(field, value, value_span))?;
            let parameter =
                Parameter { name, qualified_name, variable, ty, default, span, is_used: false };
            let position = self.store.signatures[signature.0].add(parameter);
            self.parameter_positions.insert(qualified_name, position);
            observe!(self.mention_parameter(declaration.name, signature));
        }
        Ok(())
    }

    fn warn_of_unused_parameters(&mut self, signature: SignatureId) {
        if !self.warn_on_unused_parameters {
            return;
        }
        for index in 0..self.store.signatures[signature.0].parameters.len() {
            let Parameter { name, span, is_used, .. } =
                self.store.signatures[signature.0].parameters[index];
            if !is_used {
                self.warn(span, format!("unused template argument `{}`", self.spell(name)));
            }
        }
    }
}
