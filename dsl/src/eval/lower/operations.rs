//! The typing rules of the bang operators.

use crate::diagnostic::{Problem, Reach};
use crate::eval::{Evaluated, Evaluator};
use crate::source::Span;
use crate::store::{Kind, TypeId, ValueId};
use crate::syntax::Operator;
use crate::syntax::ast::{Expr, Operation, TypeKind};

/// An operator at one place in the source.
#[derive(Clone, Copy)]
pub(super) struct Call<'a> {
    pub operator: Operator,
    pub operands: &'a [Expr],
    pub hint: Option<TypeId>,
    pub span: Span,
}

/// What an operand's type is held to.
#[derive(Clone, Copy)]
enum Wanted {
    Anything,
    NumberOrString,
    /// A type that has a common type with this one, which is also the operand's hint.
    Like(TypeId),
    /// One of these, in which `UNTYPED` allows `?`.
    OneOf(&'static [TypeId]),
}

const INT_OR_UNSET: Wanted = Wanted::OneOf(&[TypeId::INT, TypeId::UNTYPED]);
const STRING_OR_UNSET: Wanted = Wanted::OneOf(&[TypeId::STRING, TypeId::UNTYPED]);
const DAG_KEY: Wanted = Wanted::OneOf(&[TypeId::INT, TypeId::STRING, TypeId::UNTYPED]);
const A_DAG: Wanted = Wanted::Like(TypeId::DAG);

impl Evaluator {
    pub(super) fn lower_operation(
        &mut self,
        operation: &Operation,
        hint: Option<TypeId>,
        span: Span,
    ) -> Evaluated<ValueId> {
        use Operator::*;
        use Wanted::{Anything, Like, NumberOrString, OneOf};
        let call = Call { operator: operation.operator, operands: &operation.operands, hint, span };
        let ty = self.type_argument(operation)?;
        let (int, string, dag) = (TypeId::INT, TypeId::STRING, TypeId::DAG);
        match call.operator {
            Cast | GetDagOp => self.lower_plain(call, &[Anything], ty),
            Not | LogTwo | Initialized => self.lower_plain(call, &[Anything], int),
            Repr | ToLower | ToUpper | GetDagOpName => self.lower_plain(call, &[Anything], string),
            SetDagArg => self.lower_plain(call, &[Anything, DAG_KEY, Anything], dag),
            SetDagName => self.lower_plain(call, &[Anything, DAG_KEY, STRING_OR_UNSET], dag),

            Add | Sub | Mul | Div | And | Or | Xor | Shl | Sra | Srl => {
                self.lower_hinted(call, &[Like(int)], int)
            }
            StrConcat => self.lower_hinted(call, &[Like(string)], string),
            Match => self.lower_hinted(call, &[Like(string)], TypeId::BIT),
            Substr => self.lower_hinted(call, &[STRING_OR_UNSET, INT_OR_UNSET], string),
            Find => self.lower_hinted(call, &[STRING_OR_UNSET, STRING_OR_UNSET, INT_OR_UNSET], int),
            Con => self.lower_hinted(call, &[A_DAG], dag),
            SetDagOp => self.lower_hinted(call, &[A_DAG, Like(TypeId::ANY_RECORD)], dag),
            SetDagOpName => self.lower_hinted(call, &[A_DAG, Like(string)], dag),
            GetDagArg => self.lower_hinted(call, &[A_DAG, NumberOrString], ty),
            GetDagName => self.lower_hinted(call, &[A_DAG, Like(int)], string),

            Isa => self.lower_type_query(call, Anything, ty),
            Exists | Instances => self.lower_type_query(call, OneOf(&[TypeId::STRING]), ty),
            Eq | Ne | Lt | Le | Gt | Ge => self.lower_comparison(call),
            Size | Empty | Head | Tail | ListFlatten => self.lower_sequence_query(call),
            ListConcat | ListRemove => self.lower_list_join(call),
            ListSplat => self.lower_list_splat(call),
            Interleave => self.lower_interleave(call),
            Range => self.lower_range(call),
            Dag => self.lower_dag_builder(call),
            If | Subst => self.lower_ternary(call),
            Cond | Switch => self.lower_choice(call),
            Foreach | Filter | Sort => self.lower_mapping(call),
            Foldl => self.lower_foldl(call),
        }
    }

    /// The `<type>` of an operator. Without one, `!getdagop` gives any record.
    fn type_argument(&mut self, operation: &Operation) -> Evaluated<TypeId> {
        let Some(written) = &operation.ty else { return Ok(TypeId::ANY_RECORD) };
        if matches!(written.kind, TypeKind::Code) {
            return Err(Problem::error(written.span, "an operator cannot take the type `code`")
                .help("use `string`"));
        }
        let ty = self.lower_type(written)?;
        if operation.operator == Operator::GetDagOp && self.store.types.classes(ty).is_none() {
            return Err(Problem::error(written.span, "`!getdagop` needs a class as its type"));
        }
        Ok(ty)
    }

    fn lower_operand(&mut self, operand: &Expr, wanted: Wanted) -> Evaluated<ValueId> {
        match wanted {
            Wanted::Anything => self.lower(operand, None),
            Wanted::NumberOrString => {
                let (value, _) = self.lower_typed(operand, None)?;
                self.check_comparable(Operator::Lt, value, operand.span)?;
                Ok(value)
            }
            Wanted::Like(ty) => {
                let (value, _) = self.lower_typed(operand, Some(ty))?;
                self.shared_type(ty, value, operand.span)?;
                Ok(value)
            }
            Wanted::OneOf(types) => {
                let value = self.lower(operand, None)?;
                if types.contains(&self.type_of(value)) {
                    return Ok(value);
                }
                let mut names = Vec::new();
                for &ty in types {
                    if ty != TypeId::UNTYPED {
                        names.push(self.describe_type(ty));
                    }
                }
                Err(self.expected(&names.join(" or "), value, operand.span))
            }
        }
    }

    /// An operator whose result has a fixed type. The last of `wanted` holds for any further operands.
    fn lower_plain(&mut self, call: Call, wanted: &[Wanted], result: TypeId) -> Evaluated<ValueId> {
        let mut operands = Vec::with_capacity(call.operands.len() + 1);
        for (index, operand) in call.operands.iter().enumerate() {
            operands.push(self.lower_operand(operand, wanted[index.min(wanted.len() - 1)])?);
        }
        match (call.operator, operands.len()) {
            (Operator::Substr, 2) => operands.push(self.store.values.int(i64::MAX)),
            (Operator::Find, 2) => operands.push(self.store.values.int(0)),
            _ => {}
        }
        self.apply_call(call, result, operands)
    }

    /// Like [`lower_plain`](Self::lower_plain), for the operators whose result must suit the hint.
    fn lower_hinted(
        &mut self,
        call: Call,
        wanted: &[Wanted],
        result: TypeId,
    ) -> Evaluated<ValueId> {
        self.check_hint(call, result)?;
        self.lower_plain(call, wanted, result)
    }

    pub(super) fn check_hint(&self, call: Call, result: TypeId) -> Evaluated<()> {
        match call.hint {
            Some(hint) if !self.store.may_convert(result, hint) => {
                Err(self.unsuited(call, hint, &self.describe_type(result)))
            }
            _ => Ok(()),
        }
    }

    pub(super) fn unsuited(&self, call: Call, hint: TypeId, result: &str) -> Box<Problem> {
        Problem::error(
            call.span,
            format!(
                "expected {}, but this `!{}` gives {result}",
                self.describe_type(hint),
                call.operator.name()
            ),
        )
    }

    /// Applies the operator. One that takes any number of operands is applied in pairs from the right.
    pub(super) fn apply_call(
        &mut self,
        call: Call,
        result: TypeId,
        mut operands: Vec<ValueId>,
    ) -> Evaluated<ValueId> {
        let kind = Kind::Operation(call.operator);
        self.join_known_tail(call.operator, result, &mut operands, call.span)?;
        while call.operator.is_variadic() && operands.len() > 2 {
            let pair = operands.len() - 2;
            operands[pair] = self.apply(kind, result, &operands[pair..], call.span)?;
            operands.pop();
        }
        let value = self.apply(kind, result, &operands, call.span)?;
        // The same expression may have been written before, but this place is the one in use now.
        if self.store.values[value].kind == kind {
            observe!(self.log_site(value));
            self.store.values.set_site(value, call.span);
        }
        Ok(value)
    }

    fn lower_type_query(
        &mut self,
        call: Call,
        wanted: Wanted,
        asked: TypeId,
    ) -> Evaluated<ValueId> {
        let operand = match call.operands.first() {
            Some(operand) => self.lower_operand(operand, wanted)?,
            None => self.store.values.string(b".*", false),
        };
        let result = if call.operator == Operator::Instances {
            self.store.types.list_of(asked)
        } else {
            TypeId::INT
        };
        self.apply(Kind::TypeQuery(call.operator, asked), result, &[operand], call.span)
    }

    fn lower_comparison(&mut self, call: Call) -> Evaluated<ValueId> {
        self.check_hint(call, TypeId::BIT)?;
        let (left, ty) = self.lower_typed(&call.operands[0], None)?;
        self.check_comparable(call.operator, left, call.operands[0].span)?;
        let right = self.lower_operand(&call.operands[1], Wanted::Like(ty))?;
        self.apply_call(call, TypeId::BIT, vec![left, right])
    }

    pub(super) fn check_comparable(
        &self,
        operator: Operator,
        value: ValueId,
        span: Span,
    ) -> Evaluated<()> {
        let (ty, is_equality) =
            (self.type_of(value), matches!(operator, Operator::Eq | Operator::Ne));
        if ty == TypeId::STRING
            || self.store.may_convert(ty, TypeId::INT)
            || (is_equality && self.store.types.classes(ty).is_some())
        {
            return Ok(());
        }
        Err(self.expected(
            if is_equality { "a number, a string or a record" } else { "a number or a string" },
            value,
            span,
        ))
    }

    fn lower_sequence_query(&mut self, call: Call) -> Evaluated<ValueId> {
        let operand = &call.operands[0];
        let (value, ty) = self.lower_typed(operand, None)?;
        let result = match (call.operator, self.store.types.element(ty)) {
            (Operator::Size | Operator::Empty, element)
                if element.is_some() || matches!(ty, TypeId::STRING | TypeId::DAG) =>
            {
                TypeId::INT
            }
            (Operator::Size | Operator::Empty, _) => {
                return Err(self.expected("a list, a string or a dag", value, operand.span));
            }
            (_, None) => return Err(self.expected("a list", value, operand.span)),
            (operator, Some(element)) => {
                // Of a known list, the first element gives the type.
                let element = match self.store.values.operands_if(Kind::List, value) {
                    Some([]) => return Err(Self::empty_list_given(operator, call.span)),
                    Some(&[first, ..]) => self.known_type(first, operand.span)?,
                    None => element,
                };
                match (operator, self.store.types.element(element)) {
                    (Operator::Head, _) | (Operator::ListFlatten, Some(_)) => element,
                    _ => self.store.types.list_of(element),
                }
            }
        };
        self.apply_call(call, result, vec![value])
    }

    fn lower_list_join(&mut self, call: Call) -> Evaluated<ValueId> {
        let mut shared = call.hint;
        let mut operands = Vec::with_capacity(call.operands.len());
        for operand in call.operands {
            let (value, ty) = self.lower_typed(operand, shared)?;
            if self.store.types.element(ty).is_none() {
                return Err(self.expected("a list", value, operand.span));
            }
            shared = self.widen(shared, value, operand.span)?;
            operands.push(value);
        }
        self.apply_call(call, shared.unwrap_or(TypeId::UNTYPED), operands)
    }

    fn lower_list_splat(&mut self, call: Call) -> Evaluated<ValueId> {
        let (value, element) = self.lower_typed(&call.operands[0], None)?;
        let result = self.list_type(element, call.span)?;
        self.check_hint(call, result)?;
        let count = self.lower_operand(&call.operands[1], Wanted::OneOf(&[TypeId::INT]))?;
        self.apply_call(call, result, vec![value, count])
    }

    fn lower_interleave(&mut self, call: Call) -> Evaluated<ValueId> {
        self.check_hint(call, TypeId::STRING)?;
        let (list, ty) = self.lower_typed(&call.operands[0], None)?;
        if ty != TypeId::STRING_LIST && !self.store.may_convert(ty, TypeId::INT_LIST) {
            return Err(self.expected(
                "a list of strings or of numbers",
                list,
                call.operands[0].span,
            ));
        }
        let separator = self.lower_operand(&call.operands[1], Wanted::OneOf(&[TypeId::STRING]))?;
        self.apply_call(call, TypeId::STRING, vec![list, separator])
    }

    /// Every form becomes `!range(start, end, step)`.
    fn lower_range(&mut self, call: Call) -> Evaluated<ValueId> {
        let mut operands = self.lower_all(call.operands, None)?;
        if let [only] = operands.as_mut_slice()
            && self.store.types.element(self.type_of(*only)).is_some()
        {
            *only =
                self.apply(Kind::Operation(Operator::Size), TypeId::INT, &[*only], call.span)?;
        }
        for (&value, operand) in operands.iter().zip(call.operands) {
            if self.type_of(value) != TypeId::INT {
                let wanted = if operands.len() == 1 { "`int` or a list" } else { "`int`" };
                return Err(self.expected(wanted, value, operand.span));
            }
        }
        if operands.len() == 1 {
            operands.insert(0, self.store.values.int(0));
        }
        operands.resize(3, self.store.values.int(1));
        self.apply_call(call, TypeId::INT_LIST, operands)
    }

    fn lower_dag_builder(&mut self, call: Call) -> Evaluated<ValueId> {
        let (operator, arguments) =
            (self.lower(&call.operands[0], None)?, self.lower(&call.operands[1], None)?);
        let labels = self.lower_operand(
            &call.operands[2],
            Wanted::OneOf(&[TypeId::STRING_LIST, TypeId::UNTYPED]),
        )?;
        if arguments == ValueId::UNSET && labels == ValueId::UNSET {
            return Err(Problem::error(
                call.span,
                "`!dag` needs arguments or names: they cannot both be `?`",
            ));
        }
        if arguments != ValueId::UNSET
            && self.store.types.element(self.type_of(arguments)).is_none()
        {
            return Err(self.expected("a list", arguments, call.operands[1].span));
        }
        self.apply_call(call, TypeId::DAG, vec![operator, arguments, labels])
    }

    /// `!if` and `!subst`, whose last two operands are of the result's type.
    fn lower_ternary(&mut self, call: Call) -> Evaluated<ValueId> {
        let first = self.lower(&call.operands[0], None)?;
        let (second, third) =
            (self.lower(&call.operands[1], call.hint)?, self.lower(&call.operands[2], call.hint)?);
        let last_span = call.operands[2].span;
        let result = match call.operator {
            Operator::If if second != ValueId::UNSET => {
                self.widen(Some(self.type_of(second)), third, last_span)?
            }
            _ => None,
        };
        let result = match result {
            Some(shared) => shared,
            None => self.known_type(third, last_span)?,
        };
        self.apply_call(call, result, vec![first, second, third])
    }

    /// `!cond`, and `!switch`, which is a `!cond` of comparisons.
    fn lower_choice(&mut self, call: Call) -> Evaluated<ValueId> {
        let (mut key, mut clauses) = (None, call.operands);
        if call.operator == Operator::Switch {
            let (value, _) = self.lower_typed(&clauses[0], None)?;
            self.check_comparable(Operator::Eq, value, clauses[0].span)?;
            (key, clauses) = (Some(value), &clauses[1..]);
        }
        let (mut operands, mut result) = (Vec::with_capacity(clauses.len() + 1), None);
        for clause in clauses.chunks(2) {
            let test = match (clause, key) {
                ([case, _], Some(key)) => {
                    let case_value = self.lower_operand(case, Wanted::Like(self.type_of(key)))?;
                    self.apply(
                        Kind::Operation(Operator::Eq),
                        TypeId::BIT,
                        &[key, case_value],
                        case.span,
                    )?
                }
                ([test, _], None) => self.lower_if_needed(test, None)?,
                _ => self.store.values.int(1),
            };
            let arm = &clause[clause.len() - 1];
            let value = self.lower_if_needed(arm, call.hint)?;
            result = self.widen(result, value, arm.span)?;
            operands.extend([test, value]);
        }
        let Some(result) = result else {
            for &operand in &operands {
                self.raise_if_fault(operand)?;
            }
            let message = "cannot tell the type of this choice, since every arm is `?`";
            return Err(Problem::error(call.span, message));
        };
        self.apply_call(Call { operator: Operator::Cond, ..call }, result, operands)
    }

    /// A part of a `!cond`. If it cannot be computed, that counts only once it is needed.
    fn lower_if_needed(&mut self, part: &Expr, hint: Option<TypeId>) -> Evaluated<ValueId> {
        match self.lower(part, hint) {
            Err(problem) if problem.reach == Reach::Value => {
                self.postpone(*problem, TypeId::UNTYPED)
            }
            result => result,
        }
    }
}
