//! Operators on dags. A dag's parts are its operator and arguments, each followed by its label.

use super::{Folded, known};
use crate::diagnostic::Problem;
use crate::eval::{Evaluated, Evaluator};
use crate::source::Span;
use crate::store::{End, Kind, LONG_OPERANDS, TypeId, ValueId};
use crate::syntax::Operator;

impl Evaluator {
    fn parts_of(&self, dag: ValueId) -> Option<&[ValueId]> {
        self.store.values.operands_if(Kind::Dag, dag)
    }

    pub(super) fn fold_con(&mut self, first: ValueId, second: ValueId, span: Span) -> Folded {
        let (head, values) = (first, &self.store.values);
        let first = known!(values.operands_if(Kind::Dag, first));
        let second = known!(values.operands_if(Kind::Dag, second));
        let is_settled =
            |operator| matches!(self.store.values[operator].kind, Kind::Def(_) | Kind::Unset);
        if !is_settled(first[0]) || !is_settled(second[0]) {
            return Ok(None);
        }
        if first[0] != second[0] && first[0] != ValueId::UNSET && second[0] != ValueId::UNSET {
            let (first, second) = (self.store.describe(first[0]), self.store.describe(second[0]));
            return Err(Problem::error(
                span,
                format!("`!con` needs dags with one operator, not `{first}` and `{second}`"),
            ));
        }
        let either = |index: usize| {
            if first[index] != ValueId::UNSET { first[index] } else { second[index] }
        };
        let operator = [either(0), either(1)];
        if first.len() >= LONG_OPERANDS && first[..2] == operator && values.is_growing(head) {
            let added = second[2..].to_vec();
            self.check_list_length((first.len() + added.len()) / 2 - 1, span)?;
            return Ok(Some(self.store.values.extended(
                head,
                &added,
                End::Back,
                TypeId::DAG,
                span,
            )));
        }
        let parts = [&operator, &first[2..], &second[2..]].concat();
        let dag = self.dag(&parts, span)?;
        if parts.len() >= LONG_OPERANDS {
            self.store.values.start_growing(dag);
        }
        Ok(Some(dag))
    }

    pub(super) fn fold_dag(
        &mut self,
        operator: ValueId,
        arguments: ValueId,
        labels: ValueId,
        span: Span,
    ) -> Folded {
        let unset_like = |list: &[ValueId]| vec![ValueId::UNSET; list.len()];
        let (arguments, labels) = match (self.elements_of(arguments), self.elements_of(labels)) {
            (Some(arguments), Some(labels)) if arguments.len() == labels.len() => {
                (arguments, labels)
            }
            (Some(arguments), None) if labels == ValueId::UNSET => {
                (arguments.clone(), unset_like(&arguments))
            }
            (None, Some(labels)) if arguments == ValueId::UNSET => (unset_like(&labels), labels),
            _ => return Ok(None),
        };
        let mut parts = vec![operator, ValueId::UNSET];
        for (argument, label) in arguments.into_iter().zip(labels) {
            if label != ValueId::UNSET && !self.is_string(label) {
                return Ok(None);
            }
            parts.extend([argument, label]);
        }
        self.dag(&parts, span).map(Some)
    }

    fn is_string(&self, value: ValueId) -> bool {
        self.store.values.as_bytes(value).is_some()
    }

    pub(super) fn fold_dag_getter(
        &mut self,
        operator: Operator,
        dag: ValueId,
        key: ValueId,
        ty: TypeId,
        span: Span,
    ) -> Folded {
        let parts = known!(self.parts_of(dag));
        Ok(Some(match operator {
            Operator::GetDagOp if self.store.is_subtype(self.type_of(parts[0]), ty) => parts[0],
            Operator::GetDagOp if self.may_gain_classes(parts[0], ty) => return Ok(None),
            Operator::GetDagOp => {
                let wanted = if ty == TypeId::ANY_RECORD {
                    "a record".to_owned()
                } else {
                    format!("`{}`", self.store.type_name(ty))
                };
                return Err(self.expected(
                    &format!("{wanted} as the operator of the dag"),
                    parts[0],
                    span,
                ));
            }
            Operator::GetDagOpName => parts[1],
            Operator::GetDagName => parts[known!(self.argument_place(dag, key, span)?) + 1],
            _ => {
                let argument = parts[known!(self.argument_place(dag, key, span)?)];
                if self.store.may_convert(self.type_of(argument), ty) {
                    argument
                } else if self.may_gain_classes(argument, ty) {
                    return Ok(None);
                } else {
                    ValueId::UNSET
                }
            }
        }))
    }

    pub(super) fn fold_dag_setter(
        &mut self,
        operator: Operator,
        dag: ValueId,
        second: ValueId,
        third: ValueId,
        span: Span,
    ) -> Folded {
        let mut parts = known!(self.parts_of(dag)).to_vec();
        match operator {
            // The old operator's label goes with it.
            Operator::SetDagOp if matches!(self.store.values[second].kind, Kind::Def(_)) => {
                (parts[0], parts[1]) = (second, ValueId::UNSET)
            }
            Operator::SetDagOpName if self.is_string(second) => parts[1] = second,
            Operator::SetDagArg => parts[known!(self.argument_place(dag, second, span)?)] = third,
            Operator::SetDagName if third == ValueId::UNSET || self.is_string(third) => {
                parts[known!(self.argument_place(dag, second, span)?) + 1] = third
            }
            _ => return Ok(None),
        }
        self.dag(&parts, span).map(Some)
    }

    /// Where among the parts the argument is that `key` gives by index or by label.
    fn argument_place(&self, dag: ValueId, key: ValueId, span: Span) -> Evaluated<Option<usize>> {
        let values = &self.store.values;
        let mut arguments = values.operands(dag)[2..].chunks_exact(2);
        let index = match values.as_int(key) {
            Some(index) => usize::try_from(index).ok().filter(|&index| index < arguments.len()),
            None => {
                let label = known!(values.as_bytes(key));
                arguments.position(|argument| values.as_bytes(argument[1]) == Some(label))
            }
        };
        let missing = || {
            Problem::error(
                span,
                format!(
                    "there is no argument {} in `{}`",
                    self.store.describe(key),
                    self.store.describe(dag)
                ),
            )
        };
        index.map(|index| Some(2 * index + 2)).ok_or_else(missing)
    }
}
