//! Builds the tree of statements and record bodies.

use super::ast::{
    Binding, BodyItem, Check, ClassUse, Declaration, Defvar, Domain, Expr, LetMode, RecordBody,
    Statement, StatementKind,
};
use super::grammar::Rule;
use super::pairs::{Children, Pair};
use super::parser::{Parsed, TreeBuilder};
use crate::diagnostic::Problem;

impl<'a> TreeBuilder<'a> {
    pub fn statement(&mut self, pair: Pair<'a>) -> Parsed<Statement> {
        let rule = pair.rule();
        let children = &mut pair.children();
        let kind = match rule {
            Rule::class => StatementKind::Class {
                name: self.identifier(children.required())?,
                parameters: self.parameters(children)?,
                body: self.record_body(children)?,
            },
            Rule::def => StatementKind::Def {
                name: self.record_name(children)?,
                body: self.record_body(children)?,
            },
            Rule::defm => StatementKind::Defm {
                name: self.record_name(children)?,
                parents: self.parents(children)?,
            },
            Rule::multiclass => self.multiclass(children)?,
            Rule::defvar => StatementKind::Defvar(self.defvar(children)?),
            Rule::defset => StatementKind::Defset {
                ty: self.type_name(children.required())?,
                name: self.identifier(children.required())?,
                body: self.block(children.required())?,
            },
            Rule::deftype => StatementKind::Deftype {
                name: self.identifier(children.required())?,
                ty: self.type_name(children.required())?,
            },
            Rule::let_in => {
                let mut bindings = Vec::new();
                while let Some(binding) = children.take_if(Rule::binding) {
                    bindings.push(self.binding(binding)?);
                }
                let body = children.required();
                StatementKind::Let {
                    bindings,
                    braced: body.rule() == Rule::block,
                    body: self.block(body)?,
                }
            }
            Rule::foreach => StatementKind::Foreach {
                variable: self.identifier(children.required())?,
                domain: match children.take_if(Rule::ranges) {
                    Some(ranges) => Domain::Braced(self.ranges(ranges)?),
                    None => Domain::Bare(self.range(children.required())?),
                },
                body: self.block(children.required())?,
            },
            Rule::if_then => StatementKind::If {
                condition: self.value(children.required())?,
                then: self.block(children.required())?,
                otherwise: self.optional_block(children)?,
            },
            _ => StatementKind::Check(self.check(rule, children)?),
        };
        Ok(Statement { kind, extent: self.span(pair) })
    }

    /// The statements of a block, or the single statement that stands in its place.
    fn block(&mut self, pair: Pair<'a>) -> Parsed<Vec<Statement>> {
        if pair.rule() != Rule::block {
            return Ok(vec![self.statement(pair)?]);
        }
        let mut statements = Vec::new();
        for child in pair.children() {
            statements.push(self.statement(child)?);
        }
        Ok(statements)
    }

    fn optional_block(&mut self, children: &mut Children<'a>) -> Parsed<Option<Vec<Statement>>> {
        match children.next() {
            Some(pair) => Ok(Some(self.block(pair)?)),
            None => Ok(None),
        }
    }

    fn multiclass(&mut self, children: &mut Children<'a>) -> Parsed<StatementKind> {
        let name = self.identifier(children.required())?;
        let (parameters, parents) = (self.parameters(children)?, self.parents(children)?);
        let body = self.optional_block(children)?;
        let is_empty = match &body {
            Some(statements) => statements.is_empty(),
            None => parents.is_empty(),
        };
        if is_empty {
            return Err(Problem::error(name.span, "this multiclass has no statements")
                .help("one that only inherits ends in `;`, with no braces"));
        }
        Ok(StatementKind::Multiclass { name, parameters, parents, body: body.unwrap_or_default() })
    }

    fn record_name(&mut self, children: &mut Children<'a>) -> Parsed<Option<Expr>> {
        self.optional_value(children.take_if(Rule::name))
    }

    fn parameters(&mut self, children: &mut Children<'a>) -> Parsed<Vec<Declaration>> {
        let mut parameters = Vec::new();
        if let Some(list) = children.take_if(Rule::parameters) {
            for pair in list.children() {
                parameters.push(self.declaration(pair)?);
            }
        }
        Ok(parameters)
    }

    fn parents(&mut self, children: &mut Children<'a>) -> Parsed<Vec<ClassUse>> {
        let mut parents = Vec::new();
        if let Some(mut list) = children.take_if(Rule::parents).map(Pair::children) {
            while let Some(name) = list.next() {
                parents.push(self.class_use(name, list.take_if(Rule::arguments))?);
            }
        }
        Ok(parents)
    }

    fn record_body(&mut self, children: &mut Children<'a>) -> Parsed<RecordBody> {
        let parents = self.parents(children)?;
        let mut items = Vec::with_capacity(children.remaining());
        for item in children {
            items.push(match item.rule() {
                Rule::binding => BodyItem::Let(self.body_binding(item)?),
                Rule::declaration => BodyItem::Field(self.declaration(item)?),
                Rule::defvar => BodyItem::Defvar(self.defvar(&mut item.children())?),
                rule => BodyItem::Check(self.check(rule, &mut item.children())?),
            });
        }
        Ok(RecordBody { parents, items })
    }

    fn declaration(&mut self, pair: Pair<'a>) -> Parsed<Declaration> {
        let mut children = pair.children();
        Ok(Declaration {
            may_stay_unresolved: children.take_if(Rule::keyword_field).is_some(),
            ty: self.type_name(children.required())?,
            name: self.identifier(children.required())?,
            value: self.optional_value(children.next())?,
        })
    }

    fn body_binding(&mut self, pair: Pair<'a>) -> Parsed<Binding> {
        let target = self.symbols(pair).split(|&symbol| symbol == b'=').next();
        let angled = target.is_some_and(|target| target.ends_with(b">"));
        let binding = self.binding(pair)?;
        match binding.bits.first() {
            Some(range) if angled => Err(Problem::error(
                range.span(),
                "in a record's body, a bit range goes between `{` and `}`",
            )),
            _ => Ok(binding),
        }
    }

    fn binding(&mut self, pair: Pair<'a>) -> Parsed<Binding> {
        let mut children = pair.children();
        Ok(Binding {
            mode: match children.take_if(Rule::let_mode) {
                None => LetMode::Replace,
                Some(mode) if self.spelling(mode) == "append" => LetMode::Append,
                Some(_) => LetMode::Prepend,
            },
            name: self.identifier(children.required())?,
            bits: match children.take_if(Rule::ranges) {
                Some(ranges) => self.ranges(ranges)?,
                None => Vec::new(),
            },
            value: self.value(children.required())?,
        })
    }

    fn defvar(&mut self, children: &mut Children<'a>) -> Parsed<Defvar> {
        Ok(Defvar {
            name: self.identifier(children.required())?,
            value: self.value(children.required())?,
        })
    }

    fn check(&mut self, rule: Rule, children: &mut Children<'a>) -> Parsed<Check> {
        let condition = match rule {
            Rule::assert => Some(self.value(children.required())?),
            _ => None,
        };
        Ok(Check { condition, message: self.value(children.required())? })
    }
}
