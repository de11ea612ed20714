//! Runs the grammar on a chunk, and holds what building its tree needs.

use std::borrow::Cow;

use pest::Parser;
use rustc_hash::FxHashMap;

use super::ast::{Identifier, TextId, Tree, Type, TypeKind};
use super::chunk::Chunk;
use super::expected::syntax_error;
use crate::diagnostic::Problem;
use crate::source::Span;

#[derive(pest_derive::Parser)]
#[grammar = "syntax/grammar.pest"]
struct Grammar;

pub(super) type Pair<'a> = pest::iterators::Pair<'a, Rule>;
pub(super) type Parsed<T> = Result<T, Box<Problem>>;

const KEYWORDS: [&str; 26] = [
    "assert",
    "bit",
    "bits",
    "class",
    "code",
    "dag",
    "def",
    "defm",
    "defset",
    "deftype",
    "defvar",
    "dump",
    "else",
    "false",
    "field",
    "foreach",
    "if",
    "in",
    "include",
    "int",
    "let",
    "list",
    "multiclass",
    "string",
    "then",
    "true",
];

pub(super) fn parse(chunk: &Chunk) -> Parsed<Tree> {
    let text = std::str::from_utf8(&chunk.text)
        .map_err(|error| Problem::error(chunk.span(error.valid_up_to(), 0), "invalid UTF-8"))?;
    let pairs =
        Grammar::parse(Rule::chunk, text).map_err(|error| syntax_error(chunk, text, &error))?;
    let mut builder = TreeBuilder { chunk, texts: Vec::new(), text_ids: FxHashMap::default() };
    builder.text_ids.reserve(text.len() / 16);
    // Keywords take the first ids, which makes them free to recognise.
    for keyword in KEYWORDS {
        builder.text_id(keyword.into());
    }
    let statements =
        pairs.filter(|pair| pair.as_rule() != Rule::EOI).map(|pair| builder.statement(pair));
    let statements = statements.collect::<Parsed<_>>()?;
    Ok(Tree { statements, texts: builder.texts })
}

pub(super) struct TreeBuilder<'a> {
    chunk: &'a Chunk,
    texts: Vec<Box<str>>,
    text_ids: FxHashMap<Cow<'a, str>, TextId>,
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

    /// The span of a rule whose opening character was matched before it.
    pub fn span_with_opener(&self, pair: &Pair) -> Span {
        let span = pair.as_span();
        self.chunk.span(span.start() - 1, span.end())
    }

    pub fn text_id(&mut self, text: Cow<'a, str>) -> TextId {
        *self.text_ids.entry(text).or_insert_with_key(|text| {
            self.texts.push(Box::from(&**text));
            TextId(self.texts.len() as u32 - 1)
        })
    }

    pub fn identifier(&mut self, pair: &Pair<'a>) -> Parsed<Identifier> {
        let (text, span) = (self.text_id(pair.as_str().into()), self.span(pair));
        if (text.0 as usize) < KEYWORDS.len() {
            return Err(Problem::error(
                span,
                format!("expected a name, found the keyword `{}`", pair.as_str()),
            ));
        }
        Ok(Identifier { text, span })
    }

    pub fn type_name(&mut self, pair: Pair<'a>) -> Parsed<Type> {
        let span = self.span(&pair);
        let mut children = Children::of(pair);
        let name = children.required();
        let kind = match (name.as_str(), children.next()) {
            ("bits", Some(width))
                if width.as_rule() == Rule::integer && !width.as_str().starts_with("0b") =>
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
        let text = pair.as_str();
        let value = match text.as_bytes() {
            [b'0', b'x', ..] => u64::from_str_radix(&text[2..], 16).map(u64::cast_signed),
            [b'0', b'b', ..] => u64::from_str_radix(&text[2..], 2).map(u64::cast_signed),
            [b'-', ..] => text.parse(),
            _ => text.parse().map(u64::cast_signed),
        };
        value.map_err(|_| Problem::error(self.span(pair), "this number does not fit in 64 bits"))
    }
}
