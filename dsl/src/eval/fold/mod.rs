//! Computes operators. Each gives `None` while an operand that it needs is not known yet.

mod dags;
mod iteration;
mod lists;
mod numbers;
mod records;
mod strings;

use super::budget::cost;
use super::{Evaluated, Evaluator};
use crate::diagnostic::Problem;
use crate::source::Span;
use crate::store::{Kind, TypeId, ValueId};
use crate::syntax::Operator;

pub(super) type Folded = Evaluated<Option<ValueId>>;

/// Gives up folding if the value is `None`.
macro_rules! known {
    ($value:expr) => {
        match $value {
            Some(value) => value,
            None => return Ok(None),
        }
    };
}
use known;

impl Evaluator {
    /// The value of `kind` applied to `operands`, as written at `span`: computed if possible, and
    /// symbolic if not.
    pub(super) fn apply(
        &mut self,
        kind: Kind,
        ty: TypeId,
        operands: &[ValueId],
        span: Span,
    ) -> Evaluated<ValueId> {
        let start = self.operands.len();
        self.operands.extend_from_slice(operands);
        let result = self.apply_to_stack(kind, ty, start, span);
        self.operands.truncate(start);
        let value = result.map_err(Problem::of_a_value)?;
        // It may fail later, unless it has been computed or has given way to an operand.
        if value.is_open() && self.store.values[value].kind == kind {
            self.note_occurrence(value, span);
        }
        Ok(value)
    }

    /// Like [`apply`](Self::apply), for the operands on the stack from `start` on.
    #[inline]
    pub(super) fn apply_to_stack(
        &mut self,
        kind: Kind,
        ty: TypeId,
        start: usize,
        span: Span,
    ) -> Evaluated<ValueId> {
        let operand = |index| self.operands.get(start + index).copied().unwrap_or_default();
        let folded = match kind {
            Kind::Bits | Kind::List | Kind::Dag => {
                return Ok(self.store.values.compound(kind, ty, &self.operands[start..], span));
            }
            Kind::Operation(Operator::Cond) => self.fold_cond(ty, start, span)?,
            Kind::Operation(Operator::Foldl) => {
                self.fold_foldl(std::array::from_fn(operand), span)?
            }
            _ => self.fold(kind, ty, [operand(0), operand(1), operand(2)], span, false)?,
        };
        Ok(match folded {
            Some(value) => value,
            None => self.store.values.compound(kind, ty, &self.operands[start..], span),
        })
    }

    /// For all but `!cond` and `!foldl`, which have more operands. Those not given are `?`.
    #[inline(always)]
    pub(super) fn fold(
        &mut self,
        kind: Kind,
        ty: TypeId,
        [a, b, c]: [ValueId; 3],
        span: Span,
        is_last: bool,
    ) -> Folded {
        use Operator::*;
        let (operator, asked) = match kind {
            Kind::FieldOf(field) => return self.fold_field(a, field, span),
            Kind::Element => return Ok(self.fold_element(a, b)),
            Kind::Slice => return self.fold_slice(a, b, span),
            Kind::Interval => return self.fold_interval(a, b, span),
            Kind::Operation(operator) => (operator, ty),
            Kind::TypeQuery(operator, asked) => (operator, asked),
            _ => return Ok(None),
        };
        let values = &self.store.values;
        if values.extent(a) + values.extent(b) + values.extent(c) > cost::VALUE {
            self.spend(self.cost_of_reading(operator, [a, b, c]), span)?;
        }
        match operator {
            If => Ok(self.store.values.to_int(a).map(|test| if test != 0 { b } else { c })),
            Add | Sub | Mul | Div | And | Or | Xor | Shl | Sra | Srl => {
                self.fold_arithmetic(operator, a, b, span)
            }
            Not | LogTwo | Size | Empty | Initialized => self.fold_measure(operator, a, span),
            Eq | Ne | Lt | Le | Gt | Ge => Ok(self.compare(operator, a, b).map(ValueId::bit)),

            StrConcat => self.fold_strconcat(a, b, span),
            Interleave => self.fold_interleave(a, b, span),
            Substr => self.fold_substr(a, b, c, span),
            Find => self.fold_find(a, b, c, span),
            Subst => self.fold_subst(a, b, c, ty, span),
            ToLower | ToUpper => self.fold_case(operator, a, span),
            Match => self.fold_match(a, b, span),
            Repr => self.fold_repr(a, span),

            Head | Tail => self.fold_head_or_tail(operator, a, span),
            ListConcat => self.fold_listconcat(a, b, span),
            ListFlatten => self.fold_listflatten(a, span),
            ListRemove => self.fold_listremove(a, b, span),
            ListSplat => self.fold_listsplat(a, b, span),
            Range => self.fold_range(a, b, c, span),

            Foreach => self.fold_foreach(a, b, c, ty, span),
            Filter => self.fold_filter(a, b, c, ty, span),
            Sort => self.fold_sort(a, b, c, ty, span),

            Con => self.fold_con(a, b, span),
            Dag => self.fold_dag(a, b, c, span),
            GetDagOp | GetDagOpName | GetDagArg | GetDagName => {
                self.fold_dag_getter(operator, a, b, ty, span)
            }
            SetDagOp | SetDagOpName | SetDagArg | SetDagName => {
                self.fold_dag_setter(operator, a, b, c, span)
            }

            Cast => self.fold_cast(a, asked, span, is_last),
            Isa => Ok(self.fold_isa(a, asked)),
            Exists => Ok(self.fold_exists(a, asked, is_last)),
            Instances => self.fold_instances(a, asked, span, is_last),

            // `!switch` is lowered to `!cond`.
            Cond | Foldl | Switch => Ok(None),
        }
    }

    /// For short operands it is left out. Building the result is counted where that happens.
    #[inline(never)]
    fn cost_of_reading(&self, operator: Operator, operands: [ValueId; 3]) -> usize {
        use Operator::*;
        let values = &self.store.values;
        let [a, b, c] = operands.map(|operand| values.extent(operand));
        match operator {
            Size | Empty | Head | Initialized | Isa | Substr | GetDagOp | GetDagOpName => 0,
            // These read only what they build.
            Con | ListConcat | StrConcat => 0,
            GetDagArg | GetDagName if values.as_int(operands[1]).is_some() => 0,
            If => a,
            ListRemove | Interleave | Sort => (a + b + c) * cost::LOOKUP,
            _ => a + b + c,
        }
    }

    /// Joins the known strings, lists or dags at the end of `operands` into one. Taking them in
    /// pairs from the right gives the same, but builds each longer and longer tail.
    pub(super) fn join_known_tail(
        &mut self,
        operator: Operator,
        ty: TypeId,
        operands: &mut Vec<ValueId>,
        span: Span,
    ) -> Evaluated<()> {
        const FEW: usize = 8;
        let values = &self.store.values;
        let is_known = |&&operand: &&ValueId| match (operator, values[operand].kind) {
            (Operator::StrConcat, Kind::String | Kind::Code) => true,
            (Operator::ListConcat, Kind::List) => true,
            (Operator::Con, Kind::Dag) => {
                matches!(values[values.operands(operand)[0]].kind, Kind::Def(_) | Kind::Unset)
            }
            _ => false,
        };
        let start = operands.len() - operands.iter().rev().take_while(is_known).count();
        while operands.len() - start > FEW {
            for pair in operands.split_off(start).chunks(2) {
                operands.push(match pair {
                    [only] => *only,
                    _ => self.apply(Kind::Operation(operator), ty, pair, span)?,
                });
            }
        }
        Ok(())
    }

    fn fold_cond(&mut self, ty: TypeId, start: usize, span: Span) -> Folded {
        for index in (start..self.operands.len()).step_by(2) {
            let test = self.raise_if_fault(self.operands[index])?;
            self.count_steps(self.store.values.extent(test));
            if known!(self.store.values.to_int(test)) != 0 {
                let arm = self.raise_if_fault(self.operands[index + 1])?;
                return self.convert_arm(arm, ty, span).map(Some).ok_or_else(|| {
                    self.expected(&format!("`{}`", self.store.type_name(ty)), arm, span)
                });
            }
        }
        Err(Problem::error(span, "no test of this `!cond` is true"))
    }

    /// The errors in a `!cond` count if it can never choose an arm.
    pub(super) fn raise_faults_if_undecided(&self, clauses: &[ValueId]) -> Evaluated<()> {
        for clause in clauses.chunks(2) {
            match self.store.values.to_int(clause[0]) {
                Some(0) => {}
                Some(_) => break,
                None => {
                    for &operand in clauses {
                        self.raise_if_fault(operand)?;
                    }
                    break;
                }
            }
        }
        Ok(())
    }

    pub(super) fn raise_if_fault(&self, value: ValueId) -> Evaluated<ValueId> {
        match self.store.values[value].kind {
            Kind::Fault(index) => Err(Box::new(self.faults[index as usize].clone())),
            _ => Ok(value),
        }
    }

    /// A copy of the elements, if `value` is a known list.
    fn elements_of(&self, value: ValueId) -> Option<Vec<ValueId>> {
        self.store.values.operands_if(Kind::List, value).map(<[_]>::to_vec)
    }
}
