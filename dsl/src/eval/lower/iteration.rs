//! The typing rules of the operators that bind a variable: `!foreach`, `!filter`, `!sort`, `!foldl`.

use super::operations::Call;
use crate::diagnostic::Problem;
use crate::eval::{Evaluated, Evaluator, Owner};
use crate::store::{Symbol, TypeId, ValueId};
use crate::syntax::Operator;
use crate::syntax::ast::{Expr, ExprKind, Identifier};

impl Evaluator {
    pub(super) fn lower_mapping(&mut self, call: Call) -> Evaluated<ValueId> {
        let name = self.new_variable_name(&call.operands[0])?;
        let (sequence, ty) = self.lower_typed(&call.operands[1], None)?;
        let (written_body, is_foreach) = (&call.operands[2], call.operator == Operator::Foreach);

        if ty == TypeId::DAG && is_foreach {
            self.check_hint(call, ty)?;
            let body = self.lower_with(&[(name, TypeId::DAG)], written_body, None)?;
            return self.apply_call(call, ty, vec![name.value(), sequence, body]);
        }
        let wanted = if is_foreach { "a list or a dag" } else { "a list" };
        let element = self
            .store
            .types
            .element(ty)
            .ok_or_else(|| self.expected(wanted, sequence, call.operands[1].span))?;
        let hinted = call.hint.and_then(|hint| self.store.types.element(hint));
        if let (Some(hint), None) = (call.hint, hinted) {
            return Err(self.unsuited(call, hint, "a list"));
        }
        let body_hint = match call.operator {
            Operator::Foreach => hinted,
            Operator::Filter => hinted.map(|_| TypeId::INT),
            _ => None,
        };
        let body = self.lower_with(&[(name, element)], written_body, body_hint)?;
        if call.operator == Operator::Sort {
            self.check_comparable(Operator::Lt, body, written_body.span)?;
        }
        let result = if is_foreach {
            self.list_type(self.known_type(body, written_body.span)?, call.span)?
        } else {
            ty
        };
        self.apply_call(call, result, vec![name.value(), sequence, body])
    }

    pub(super) fn lower_foldl(&mut self, call: Call) -> Evaluated<ValueId> {
        let (start, result) = self.lower_typed(&call.operands[0], None)?;
        let (list, ty) = self.lower_typed(&call.operands[1], None)?;
        let element = self
            .store
            .types
            .element(ty)
            .ok_or_else(|| self.expected("a list", list, call.operands[1].span))?;
        let (total, item) = (
            self.new_variable_name(&call.operands[2])?,
            self.new_variable_name(&call.operands[3])?,
        );
        // Two variables of one name stand for the item, but have the type of the total.
        let variables = [(total, result), (item, element)];
        let variables = if total == item { &variables[..1] } else { &variables };
        let body = self.lower_with(variables, &call.operands[4], None)?;
        if self.type_of(body) != result {
            return Err(self.expected(
                &format!("{}, like the first operand", self.describe_type(result)),
                body,
                call.operands[4].span,
            ));
        }
        self.apply_call(call, result, vec![start, list, total.value(), item.value(), body])
    }

    fn new_variable_name(&mut self, operand: &Expr) -> Evaluated<Symbol> {
        let ExprKind::Identifier(text) = operand.kind else {
            return Err(Problem::error(operand.span, "expected the name of a new variable"));
        };
        let (written, name) = (Identifier { text, span: operand.span }, self.text(text));
        self.check_not_a_field(written)?;
        self.check_name_free(
            written,
            self.operator_variables.iter().any(|&(bound, _)| bound == name),
            "a variable of an enclosing operator",
        )?;
        observe!(self.declare_operator_variable(written));
        Ok(name)
    }

    fn lower_with(
        &mut self,
        variables: &[(Symbol, TypeId)],
        body: &Expr,
        hint: Option<TypeId>,
    ) -> Evaluated<ValueId> {
        let outer_count = self.operator_variables.len();
        for &(name, ty) in variables {
            let variable = self.store.values.loop_variable(name, ty);
            self.operator_variables.push((name, variable));
        }
        // Even outside a record, `!instances` in the body waits as it would in one.
        let result = self.with_owner(Owner::Unfinished, |this| this.lower(body, hint));
        self.operator_variables.truncate(outer_count);
        result
    }
}
