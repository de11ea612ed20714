//! Runs the grammar on a chunk, and holds what building its tree needs.

use pest::Parser;

use super::ast::{Identifier, Tree, Type, TypeKind};
use super::chunk::Chunk;
use super::expected::syntax_error;
use super::texts::Texts;
use super::token::Token;
use crate::diagnostic::Problem;
use crate::source::Span;

#[derive(pest_derive::Parser)]
#[grammar = "syntax/grammar.pest"]
struct Grammar;

pub(super) type Pair<'a> = pest::iterators::Pair<'a, Rule>;
pub(super) type Parsed<T> = Result<T, Box<Problem>>;

pub(super) fn parse(chunk: &Chunk, texts: &mut Texts) -> Parsed<Tree> {
    let symbols = String::from_utf8_lossy(&chunk.symbols);
    let pairs = Grammar::parse(Rule::chunk, &symbols)
        .map_err(|error| syntax_error(chunk, texts, &error))?;
    let mut builder = TreeBuilder { chunk, texts };
    let statements =
        pairs.filter(|pair| pair.as_rule() != Rule::EOI).map(|pair| builder.statement(pair));
    let statements = statements.collect::<Parsed<_>>()?;
    Ok(Tree { statements, new_texts: texts.take_new() })
}

pub(super) struct TreeBuilder<'a> {
    chunk: &'a Chunk,
    pub texts: &'a mut Texts,
}

/// The children of a pair, taken in the order that the grammar gives them.
pub(super) struct Children<'a> {
    next: Option<Pair<'a>>,
    rest: pest::iterators::Pairs<'a, Rule>,
}

impl<'a> Children<'a> {
    pub fn of(pair: Pair<'a>) -> Self {
        let mut rest = pair.into_inner();
        Children { next: rest.next(), rest }
    }

    pub fn take_if(&mut self, rule: Rule) -> Option<Pair<'a>> {
        self.take_when(|next| next == rule)
    }

    pub fn take_when(&mut self, wanted: impl FnOnce(Rule) -> bool) -> Option<Pair<'a>> {
        if wanted(self.next.as_ref()?.as_rule()) { self.next() } else { None }
    }

    /// A child that the grammar guarantees.
    pub fn required(&mut self) -> Pair<'a> {
        self.next().expect("the grammar requires this child")
    }

    pub fn remaining(&self) -> usize {
        usize::from(self.next.is_some()) + self.rest.len()
    }
}

impl<'a> Iterator for Children<'a> {
    type Item = Pair<'a>;

    fn next(&mut self) -> Option<Pair<'a>> {
        std::mem::replace(&mut self.next, self.rest.next())
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.remaining(), Some(self.remaining()))
    }
}

impl<'a> TreeBuilder<'a> {
    pub fn span(&self, pair: &Pair) -> Span {
        let span = pair.as_span();
        self.chunk.span(span.start(), span.end())
    }

    /// The span of a rule whose opening token was matched before it.
    pub fn span_with_opener(&self, pair: &Pair) -> Span {
        let span = pair.as_span();
        self.chunk.span(span.start() - 1, span.end())
    }

    pub fn tokens(&self, pair: &Pair) -> &'a [Token] {
        let span = pair.as_span();
        &self.chunk.tokens[span.start()..span.end()]
    }

    pub fn first_token(&self, pair: &Pair) -> Token {
        self.chunk.tokens[pair.as_span().start()]
    }

    /// The token that was matched just before a rule.
    pub fn opener(&self, pair: &Pair) -> Token {
        self.chunk.tokens[pair.as_span().start() - 1]
    }

    pub fn spelling(&self, pair: &Pair) -> &str {
        self.texts.spelling(self.first_token(pair).text)
    }

    pub fn identifier(&self, pair: &Pair) -> Parsed<Identifier> {
        let Token { text, span } = self.first_token(pair);
        if text.is_keyword() {
            return Err(Problem::error(
                span,
                format!("expected a name, found the keyword `{}`", self.spelling(pair)),
            ));
        }
        Ok(Identifier { text, span })
    }

    pub fn type_name(&self, pair: Pair<'a>) -> Parsed<Type> {
        let span = self.span(&pair);
        let mut children = Children::of(pair);
        let name = children.required();
        let kind = match (self.spelling(&name), children.next()) {
            ("bits", Some(width))
                if width.as_rule() == Rule::integer && !self.spelling(&width).starts_with("0b") =>
            {
                TypeKind::Bits(self.integer(&width)?)
            }
            ("list", Some(element)) if element.as_rule() == Rule::type_name => {
                TypeKind::List(Box::new(self.type_name(element)?))
            }
            ("bits", _) => {
                return Err(Problem::error(span, "`bits` needs a width, as in `bits<8>`"));
            }
            ("list", _) => {
                return Err(Problem::error(
                    span,
                    "`list` needs an element type, as in `list<int>`",
                ));
            }
            (name, Some(_)) => {
                return Err(Problem::error(span, format!("the type `{name}` takes no arguments")));
            }
            ("bit", None) => TypeKind::Bit,
            ("code", None) => TypeKind::Code,
            ("dag", None) => TypeKind::Dag,
            ("int", None) => TypeKind::Int,
            ("string", None) => TypeKind::String,
            (keyword, None) => TypeKind::Named(self.identifier(&name).map_err(|_| {
                Problem::error(span, format!("expected a type, found the keyword `{keyword}`"))
            })?),
        };
        Ok(Type { kind, span })
    }

    /// Numbers up to 2^64 - 1 are accepted, and wrap to negative ones.
    pub fn integer(&self, pair: &Pair) -> Parsed<i64> {
        let text = self.spelling(pair);
        let value = match text.as_bytes() {
            [b'0', b'x', ..] => u64::from_str_radix(&text[2..], 16).map(u64::cast_signed),
            [b'0', b'b', ..] => u64::from_str_radix(&text[2..], 2).map(u64::cast_signed),
            [b'-', ..] => text.parse(),
            _ => text.parse().map(u64::cast_signed),
        };
        value.map_err(|_| Problem::error(self.span(pair), "this number does not fit in 64 bits"))
    }
}
