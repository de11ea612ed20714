//! Runs the grammar on a chunk, and holds what building its tree needs.

use pest::Parser;

use super::ast::{Identifier, Tree, Type, TypeKind};
use super::chunk::Chunk;
use super::expected::syntax_error;
use super::grammar::{Grammar, Rule};
use super::pairs::{self, Children, Match, Pair};
use super::shapes::Shapes;
use super::texts::Texts;
use super::token::Token;
use crate::diagnostic::Problem;
use crate::source::Span;

pub(super) type Parsed<T> = Result<T, Box<Problem>>;

/// `None` if the chunk has a mistake. Unlike [`parse`], it spends nothing on naming that.
pub(super) fn parse_if_sound(
    chunk: &Chunk,
    texts: &mut Texts,
    shapes: &mut Shapes,
) -> Option<Tree> {
    build(chunk, texts, &shapes.matches_in(&chunk.symbols)?).ok()
}

pub(super) fn parse(chunk: &Chunk, texts: &mut Texts, shapes: &mut Shapes) -> Parsed<Tree> {
    if let Some(matches) = shapes.matches_in(&chunk.symbols) {
        return build(chunk, texts, &matches);
    }
    // A mistake is named by what the grammar wanted in the whole text.
    match Grammar::parse(Rule::chunk, &String::from_utf8_lossy(&chunk.symbols)) {
        Ok(pairs) => build(chunk, texts, &pairs::flatten(pairs, 0)),
        Err(error) => Err(syntax_error(chunk, texts, &error, 0)),
    }
}

fn build(chunk: &Chunk, texts: &mut Texts, matches: &[Match]) -> Parsed<Tree> {
    let mut builder = TreeBuilder { chunk, texts };
    let mut statements = Vec::new();
    for pair in Children(matches) {
        if pair.rule() != Rule::EOI {
            statements.push(builder.statement(pair)?);
        }
    }
    Ok(Tree { statements, new_texts: texts.take_new() })
}

pub(super) struct TreeBuilder<'a> {
    chunk: &'a Chunk,
    pub texts: &'a mut Texts,
}

impl<'a> TreeBuilder<'a> {
    pub fn span(&self, pair: Pair) -> Span {
        let range = pair.range();
        self.chunk.span(range.start, range.end)
    }

    /// The span of a rule whose opening token was matched before it.
    pub fn span_with_opener(&self, pair: Pair) -> Span {
        let range = pair.range();
        self.chunk.span(range.start - 1, range.end)
    }

    pub fn tokens(&self, pair: Pair) -> &'a [Token] {
        &self.chunk.tokens[pair.range()]
    }

    pub fn symbols(&self, pair: Pair) -> &'a [u8] {
        &self.chunk.symbols[pair.range()]
    }

    pub fn first_token(&self, pair: Pair) -> Token {
        self.chunk.tokens[pair.range().start]
    }

    /// The token that was matched just before a rule.
    pub fn opener(&self, pair: Pair) -> Token {
        self.chunk.tokens[pair.range().start - 1]
    }

    pub fn spelling(&self, pair: Pair) -> &str {
        self.texts.spelling(self.first_token(pair).text)
    }

    #[inline]
    pub fn identifier(&self, pair: Pair) -> Parsed<Identifier> {
        let Token { text, span } = self.first_token(pair);
        if text.is_keyword() {
            return Err(self.keyword_as_name(pair));
        }
        Ok(Identifier { text, span })
    }

    #[cold]
    fn keyword_as_name(&self, pair: Pair) -> Box<Problem> {
        let message = format!("expected a name, found the keyword `{}`", self.spelling(pair));
        Problem::error(self.span(pair), message)
    }

    pub fn type_name(&self, pair: Pair<'a>) -> Parsed<Type> {
        let span = self.span(pair);
        let mut children = pair.children();
        let name = children.required();
        let kind = match (self.spelling(name), children.next()) {
            ("bits", Some(width))
                if width.rule() == Rule::integer && !self.spelling(width).starts_with("0b") =>
            {
                TypeKind::Bits(self.integer(width)?)
            }
            ("list", Some(element)) if element.rule() == Rule::type_name => {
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
            (keyword, None) => TypeKind::Named(self.identifier(name).map_err(|_| {
                Problem::error(span, format!("expected a type, found the keyword `{keyword}`"))
            })?),
        };
        Ok(Type { kind, span })
    }

    /// Numbers up to 2^64 - 1 are accepted, and wrap to negative ones.
    pub fn integer(&self, pair: Pair) -> Parsed<i64> {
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
