//! Builds the tree of values.

use super::Operator;
use super::ast::{
    Argument, ClassUse, DagPart, Expr, ExprKind, Identifier, Operation, Range, Suffix, TextId, Type,
};
use super::grammar::Rule;
use super::operator::TypeArgument;
use super::pairs::{Children, Pair};
use super::parser::{Parsed, TreeBuilder};
use super::token::{Token, symbol};
use crate::diagnostic::{Problem, closest_name};
use crate::source::Span;

impl<'a> TreeBuilder<'a> {
    #[inline]
    pub fn value(&mut self, pair: Pair<'a>) -> Parsed<Expr> {
        match self.symbols(pair) {
            [symbol::WORD] => self.lone_word(pair),
            _ => self.pasted(&mut pair.children()),
        }
    }

    pub fn optional_value(&mut self, pair: Option<Pair<'a>>) -> Parsed<Option<Expr>> {
        match pair {
            Some(pair) => Ok(Some(self.value(pair)?)),
            None => Ok(None),
        }
    }

    fn optional_type(&self, children: &mut Children<'a>) -> Parsed<Option<Type>> {
        match children.take_if(Rule::type_name) {
            Some(pair) => Ok(Some(self.type_name(pair)?)),
            None => Ok(None),
        }
    }

    #[inline]
    fn lone_word(&self, pair: Pair) -> Parsed<Expr> {
        let Token { span, text } = self.first_token(pair);
        let kind = match text {
            TextId::TRUE => ExprKind::Int(1),
            TextId::FALSE => ExprKind::Int(0),
            _ => ExprKind::Identifier(self.identifier(pair)?.text),
        };
        Ok(Expr { kind, span })
    }

    fn pasted(&mut self, children: &mut Children<'a>) -> Parsed<Expr> {
        let first = self.operand(children)?;
        if children.is_empty() {
            return Ok(first);
        }
        let mut span = first.span;
        let mut operands = vec![first];
        let mut trailing = false;
        while !children.is_empty() {
            if children.take_if(Rule::trailing_paste).is_some() {
                trailing = true;
                break;
            }
            let operand = self.operand(children)?;
            span = span.to(operand.span);
            operands.push(operand);
        }
        Ok(Expr { kind: ExprKind::Paste { operands: operands.into(), trailing }, span })
    }

    /// A simple value with its suffixes.
    fn operand(&mut self, children: &mut Children<'a>) -> Parsed<Expr> {
        let simple = self.simple(children)?;
        let mut span = simple.span;
        let mut suffixes = Vec::new();
        while let Some(pair) =
            children.take_when(|rule| matches!(rule, Rule::field_name | Rule::slice | Rule::ranges))
        {
            let suffix_span = self.span_with_opener(pair);
            span = span.to(suffix_span);
            suffixes.push(match pair.rule() {
                Rule::field_name => Suffix::Field(self.identifier(pair)?),
                Rule::ranges => Suffix::Bits(self.ranges(pair)?, suffix_span),
                _ => Suffix::Slice {
                    trailing_comma: self.symbols(pair).ends_with(b",]"),
                    ranges: self.ranges(pair)?,
                    span: suffix_span,
                },
            });
        }
        Ok(if suffixes.is_empty() {
            simple
        } else {
            Expr { kind: ExprKind::Suffixed(Box::new(simple), suffixes.into()), span }
        })
    }

    fn simple(&mut self, children: &mut Children<'a>) -> Parsed<Expr> {
        let pair = children.required();
        let (rule, first) = (pair.rule(), self.first_token(pair));
        let mut span = match rule {
            Rule::identifier | Rule::integer | Rule::code | Rule::unset => first.span,
            Rule::strings => self.span(pair),
            _ => self.span_with_opener(pair),
        };
        let kind = match rule {
            Rule::identifier => match children.take_if(Rule::arguments) {
                Some(arguments) => {
                    span = span.to(self.span(arguments));
                    ExprKind::Instance(Box::new(self.class_use(pair, Some(arguments))?))
                }
                None => return self.lone_word(pair),
            },
            Rule::integer if self.spelling(pair).starts_with("0b") => ExprKind::Binary {
                value: self.integer(pair)?.cast_unsigned(),
                width: self.spelling(pair).len() - 2,
            },
            Rule::integer => ExprKind::Int(self.integer(pair)?),
            Rule::strings => ExprKind::String(self.strings(pair)),
            Rule::code => ExprKind::Code(first.text),
            Rule::bit_list => ExprKind::BitList(self.values(&mut pair.children())?),
            Rule::list => {
                let mut children = pair.children();
                let elements = self.values(&mut children)?;
                ExprKind::List(elements, self.optional_type(&mut children)?.map(Box::new))
            }
            Rule::dag => self.dag(pair)?,
            Rule::operation => ExprKind::Operation(Box::new(self.operation(pair, span)?)),
            _ => ExprKind::Unset,
        };
        Ok(Expr { kind, span })
    }

    /// Strings that follow one another are one.
    fn strings(&mut self, pair: Pair) -> TextId {
        match self.tokens(pair) {
            [only] => only.text,
            parts => {
                let text: String =
                    parts.iter().map(|part| self.texts.spelling(part.text)).collect();
                self.texts.id(text.as_bytes())
            }
        }
    }

    fn values(&mut self, children: &mut Children<'a>) -> Parsed<Box<[Expr]>> {
        let mut values = Vec::with_capacity(children.remaining());
        while let Some(value) = children.take_if(Rule::value) {
            values.push(self.value(value)?);
        }
        Ok(values.into())
    }

    pub fn class_use(
        &mut self,
        name: Pair<'a>,
        argument_list: Option<Pair<'a>>,
    ) -> Parsed<ClassUse> {
        let name = self.identifier(name)?;
        let mut arguments = Vec::new();
        if let Some(mut children) = argument_list.map(Pair::children) {
            arguments.reserve_exact(children.remaining());
            while let Some(first) = children.next() {
                let first = self.value(first)?;
                arguments.push(match (self.second_value(&mut children)?, &first.kind) {
                    (None, _) => Argument { name: None, value: first },
                    (Some(value), &(ExprKind::Identifier(text) | ExprKind::String(text))) => {
                        Argument { name: Some(Identifier { text, span: first.span }), value }
                    }
                    (Some(_), _) => {
                        return Err(Problem::error(
                            first.span,
                            "expected the name of an argument before `=`",
                        ));
                    }
                });
            }
        }
        Ok(ClassUse { name, arguments })
    }

    fn second_value(&mut self, children: &mut Children<'a>) -> Parsed<Option<Expr>> {
        let Some(wrapper) = children.take_if(Rule::second_value) else { return Ok(None) };
        Ok(Some(self.value(wrapper.children().required())?))
    }

    fn dag(&mut self, pair: Pair<'a>) -> Parsed<ExprKind> {
        let starts_with_operator = self.symbols(pair).starts_with(&[symbol::OPERATOR]);
        let mut children = pair.children();
        let mut parts = Vec::with_capacity(children.remaining());
        while let Some(first) = children.next() {
            let (value, label) = match first.rule() {
                Rule::lone_label => {
                    (Expr { kind: ExprKind::Unset, span: self.span(first) }, Some(first))
                }
                _ => (self.value(first)?, children.take_if(Rule::label)),
            };
            parts.push(DagPart { value, label: label.map(|label| self.first_token(label).text) });
        }
        if let Some(operator) = parts.first()
            && !can_lead_dag(&operator.value)
        {
            let problem = Problem::error(
                operator.value.span,
                "expected a record as the operator of this dag",
            );
            return Err(if starts_with_operator {
                problem.help("wrap it in `!cast<Class>(...)`")
            } else {
                problem
            });
        }
        Ok(ExprKind::Dag(parts.into()))
    }

    fn operation(&mut self, pair: Pair<'a>, span: Span) -> Parsed<Operation> {
        let name = self.texts.spelling(self.opener(pair).text);
        let mut children = pair.children();
        let error = |message: String| Problem::error(Span::token(span.start), message);
        let Some(operator) = Operator::from_name(name) else {
            let problem = error(format!("unknown operator `!{name}`"));
            return Err(match closest_name(name, Operator::NAMES.iter().copied()) {
                Some(near) => problem.help(format!("did you mean `!{near}`?")),
                None => problem,
            });
        };
        let name = operator.name();
        let ty = self.optional_type(&mut children)?;
        match (operator.type_argument(), &ty) {
            (TypeArgument::Required, None) => {
                return Err(error(format!("`!{name}` needs a type, as in `!{name}<Type>(...)`")));
            }
            (TypeArgument::Never, Some(ty)) => {
                return Err(Problem::error(ty.span, format!("`!{name}` takes no type")));
            }
            _ => {}
        }

        let mut operands = Vec::with_capacity(children.remaining());
        while let Some(first) = children.take_if(Rule::value) {
            let (first, second) = (self.value(first)?, self.second_value(&mut children)?);
            let wants_pair = match operator {
                Operator::Cond => true,
                Operator::Switch => !operands.is_empty() && !children.is_empty(),
                _ => false,
            };
            if wants_pair != second.is_some() {
                let wanted = if wants_pair { "`:` and a value" } else { "`,` or `)`" };
                return Err(Problem::error(
                    first.span,
                    format!("expected {wanted} after this operand of `!{name}`"),
                ));
            }
            operands.push(first);
            operands.extend(second);
        }
        // Only `!cond` may end in a comma.
        if operator != Operator::Cond
            && let Some(comma) = children.next()
        {
            return Err(Problem::error(self.span(comma), "expected a value, found `)`"));
        }
        if !operator.operand_count().contains(&operands.len()) {
            return Err(error(format!("`!{name}` takes {}", describe_operands(operator))));
        }
        Ok(Operation { operator, ty, operands })
    }

    pub fn ranges(&mut self, pair: Pair<'a>) -> Parsed<Vec<Range>> {
        let mut ranges = Vec::new();
        for child in pair.children() {
            if child.rule() == Rule::range {
                ranges.push(self.range(child)?);
            }
        }
        Ok(ranges)
    }

    pub fn range(&mut self, pair: Pair<'a>) -> Parsed<Range> {
        let mut children = pair.children();
        let first = self.value(children.required())?;
        let last = match children.take_if(Rule::integer) {
            Some(negated) => Some(self.end_after_minus(negated)?),
            None => self.optional_value(children.next())?,
        };
        Ok(Range { first, last })
    }

    /// The end of a range such as `1-5`, which the lexer has read as 1 and -5.
    fn end_after_minus(&self, negated: Pair) -> Parsed<Expr> {
        let span = self.span(negated);
        match self.integer(negated)?.checked_neg() {
            Some(end @ 0..) if !self.spelling(negated).starts_with("0b") => {
                Ok(Expr { kind: ExprKind::Int(end), span })
            }
            _ => Err(Problem::error(span, "expected `,` or `...` before this number")),
        }
    }
}

/// The language goes by the first token, not by the type.
fn can_lead_dag(operator: &Expr) -> bool {
    match &operator.kind {
        ExprKind::Identifier(_) | ExprKind::Instance(_) | ExprKind::Unset | ExprKind::List(..) => {
            true
        }
        ExprKind::Operation(operation) => {
            matches!(operation.operator, Operator::Cast | Operator::GetDagOp)
        }
        ExprKind::Suffixed(first, _) => can_lead_dag(first),
        ExprKind::Paste { operands, .. } => operands.first().is_some_and(can_lead_dag),
        _ => false,
    }
}

fn describe_operands(operator: Operator) -> String {
    match (operator, operator.operand_count().into_inner()) {
        (Operator::Cond, _) => "at least one `test : value`".to_owned(),
        (Operator::Switch, _) => "a key, any number of `case : value`, and a default".to_owned(),
        (_, (1, 1)) => "1 operand".to_owned(),
        (_, (least, usize::MAX)) => format!("at least {least} operands"),
        (_, (least, most)) if least == most => format!("{least} operands"),
        (_, (least, most)) => format!("{least} to {most} operands"),
    }
}
