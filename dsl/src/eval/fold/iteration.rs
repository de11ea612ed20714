//! The operators that evaluate a body once for each element.

use std::cmp::Ordering;

use super::{Folded, known};
use crate::collecting::Collect;
use crate::eval::{Evaluated, Evaluator};
use crate::sorting::Order;
use crate::source::Span;
use crate::store::{Kind, Node, TypeId, ValueId};

impl Evaluator {
    fn list_node(&self, value: ValueId) -> Option<Node> {
        Some(self.store.values[value]).filter(|node| node.kind == Kind::List)
    }

    /// `body` with each name standing for its value.
    fn evaluate_with(
        &mut self,
        body: ValueId,
        bound: &[(ValueId, ValueId)],
        span: Span,
    ) -> Evaluated<ValueId> {
        self.count_iteration(span)?;
        self.with_bindings(|this, start| {
            for &(name, value) in bound {
                if let Some(name) = this.store.values.symbol_spelt_by(name) {
                    this.bind_loop_variable(name, value);
                }
            }
            let pass = this.pass_over_bindings(start, false);
            this.substitute(body, &pass)
        })
    }

    /// `body` with `name` standing for `element`. Doing it again would make no new record, so a known
    /// result can be given at once.
    #[inline]
    fn evaluate_for(
        &mut self,
        body: ValueId,
        name: ValueId,
        element: ValueId,
        span: Span,
    ) -> Evaluated<ValueId> {
        if let Some(result) = self.type_caches.body_results.get([body, name, element]) {
            self.count_iteration(span)?;
            return Ok(result);
        }
        let answers_before = self.answers_that_may_change;
        let result = self.evaluate_with(body, &[(name, element)], span)?;
        if self.answers_that_may_change == answers_before && result.is_concrete() {
            self.type_caches.body_results.insert([body, name, element], result);
        }
        Ok(result)
    }

    pub(super) fn fold_foreach(
        &mut self,
        name: ValueId,
        sequence: ValueId,
        body: ValueId,
        ty: TypeId,
        span: Span,
    ) -> Folded {
        if self.store.values[sequence].kind == Kind::Dag {
            return self.map_dag(name, sequence, body, span);
        }
        let sequence = known!(self.list_node(sequence));
        self.with_operands(|this, start| {
            for index in 0..sequence.operand_count() {
                let element = this.store.values.operand(&sequence, index);
                let result = this.evaluate_for(body, name, element, span)?;
                this.operands.push(result);
            }
            this.list_on_stack(ty, start, span).map(Some)
        })
    }

    /// Maps the operator and every leaf, in nested dags too.
    fn map_dag(&mut self, name: ValueId, dag: ValueId, body: ValueId, span: Span) -> Folded {
        let mut parts = self.store.values.operands(dag).to_vec();
        for (index, part) in parts.iter_mut().step_by(2).enumerate() {
            *part = match self.store.values[*part].kind {
                Kind::Dag if index > 0 => {
                    known!(self.deeper(span, |this| this.map_dag(name, *part, body, span))?)
                }
                // A dag that is not known yet is no leaf.
                _ if index > 0 && self.type_of(*part) == TypeId::DAG => return Ok(None),
                _ => self.evaluate_for(body, name, *part, span)?,
            };
        }
        self.dag(&parts, span).map(Some)
    }

    pub(super) fn fold_filter(
        &mut self,
        name: ValueId,
        list: ValueId,
        body: ValueId,
        ty: TypeId,
        span: Span,
    ) -> Folded {
        let list = known!(self.list_node(list));
        self.with_operands(|this, start| {
            for index in 0..list.operand_count() {
                let element = this.store.values.operand(&list, index);
                let verdict = this.evaluate_for(body, name, element, span)?;
                this.count_steps(this.store.values.extent(verdict));
                if known!(this.store.values.to_int(verdict)) != 0 {
                    this.operands.push(element);
                }
            }
            this.list_on_stack(ty, start, span).map(Some)
        })
    }

    pub(super) fn fold_sort(
        &mut self,
        name: ValueId,
        list: ValueId,
        body: ValueId,
        ty: TypeId,
        span: Span,
    ) -> Folded {
        let mut keyed: Vec<(ValueId, ValueId)> = Vec::new();
        for element in known!(self.elements_of(list)) {
            let key = self.evaluate_for(body, name, element, span)?;
            known!(self.order(key, keyed.first().map_or(key, |&(first, _)| first)));
            keyed.push((key, element));
        }
        let extent: usize = keyed.iter().map(|&(key, _)| self.store.values[key].extent() + 1).sum();
        self.spend(extent.saturating_mul(keyed.len().max(1).ilog2() as usize), span)?;
        keyed.order_by(|&(a, _), &(b, _)| self.order(a, b).unwrap_or(Ordering::Equal));
        let sorted = keyed.into_iter().map(|(_, element)| element).collect_vec();
        self.list(ty, &sorted, span).map(Some)
    }

    pub(super) fn fold_foldl(
        &mut self,
        [start, list, total_name, item_name, body]: [ValueId; 5],
        span: Span,
    ) -> Folded {
        let list = known!(self.list_node(list));
        let mut total = start;
        for index in 0..list.operand_count() {
            let item = self.store.values.operand(&list, index);
            total = self.evaluate_with(body, &[(total_name, total), (item_name, item)], span)?;
        }
        Ok(Some(total))
    }
}
