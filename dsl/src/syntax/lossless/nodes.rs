//! Turns the grammar's matches into nodes.
//!
//! For speed, the grammar leaves some brackets outside their rules, and gives some parts no rule at
//! all. The nodes do not show that.

use std::ops::Range;

use super::tokenize::Lexed;
use super::{NodeData, NodeKind, TokenKind};
use crate::syntax::grammar::Rule;
use crate::syntax::pairs::{Children, Pair};

/// Positions here count the symbols of the chunk.
pub(super) struct NodeBuilder<'a> {
    lexed: &'a Lexed,
    nodes: Vec<NodeData>,
    /// The innermost node that is not closed yet.
    open: usize,
}

impl<'a> NodeBuilder<'a> {
    pub fn new(lexed: &'a Lexed) -> Self {
        let tokens = 0..lexed.tokens.len();
        let root = NodeData { kind: NodeKind::File, tokens, parent: None, next: 0 };
        NodeBuilder { lexed, nodes: vec![root], open: 0 }
    }

    pub fn finish(mut self) -> Vec<NodeData> {
        // The symbols that stand in for an `include` share tokens, and the cut may fall among them.
        let parsed = self.lexed.token_of_symbol.last().map_or(0, |last| last + 1);
        let tokens = self.lexed.unparsed.start.max(parsed)..self.lexed.unparsed.end;
        let tokens = match tokens.clone().find(|&it| !self.lexed.tokens[it].kind.is_trivia()) {
            Some(first) => first..tokens.end,
            None => 0..0,
        };
        if !tokens.is_empty() {
            let next = self.nodes.len() + 1;
            self.nodes.push(NodeData { kind: NodeKind::Error, tokens, parent: Some(0), next });
        }
        self.nodes[0].next = self.nodes.len();
        self.nodes
    }

    pub fn open(&mut self, kind: NodeKind, start: usize) {
        let first = self.lexed.token_of_symbol[start];
        self.nodes.push(NodeData { kind, tokens: first..first, parent: Some(self.open), next: 0 });
        self.open = self.nodes.len() - 1;
    }

    pub fn close(&mut self, end: usize) {
        let next = self.nodes.len();
        let node = &mut self.nodes[self.open];
        (node.tokens.end, node.next) = (self.lexed.token_of_symbol[end - 1] + 1, next);
        self.open = node.parent.unwrap_or(0);
    }

    pub fn leaf(&mut self, kind: NodeKind, range: Range<usize>) {
        self.open(kind, range.start);
        self.close(range.end);
    }

    /// Adds a statement or an item of a body, and tells where it ends.
    pub fn item(&mut self, pair: Pair) -> usize {
        let Range { start, end } = pair.range();
        match pair.rule() {
            Rule::declaration => {
                self.node(NodeKind::Field, start..end + 1, pair.children());
                end + 1
            }
            Rule::binding => {
                self.open(NodeKind::Let, start - 1);
                self.add(pair);
                self.close(end + 1);
                end + 1
            }
            _ => {
                self.add(pair);
                end
            }
        }
    }

    /// Adds those of `children` that start before `end`.
    pub fn add_all(&mut self, mut children: Children, end: usize) {
        let is_among_parents = self.nodes[self.open].kind == NodeKind::Parents;
        while let Some(child) = children.next()
            && child.range().start < end
        {
            let arguments = children.take_if(Rule::arguments);
            if is_among_parents || arguments.is_some() {
                self.class_use(child, arguments);
            } else {
                self.add(child);
            }
        }
    }

    fn add(&mut self, pair: Pair) {
        let Range { start, end } = pair.range();
        let kind = match pair.rule() {
            Rule::second_value => return self.add_all(pair.children(), end),
            Rule::dump | Rule::strings if self.is_include(start) => {
                return self.leaf(NodeKind::Include, start..end);
            }
            rule => kind_of(rule),
        };
        match kind {
            None => {}
            Some(kind @ (NodeKind::Class | NodeKind::Def)) => self.record(kind, pair),
            Some(NodeKind::Value) if pair.children().is_empty() => {
                self.open(NodeKind::Value, start);
                self.leaf(NodeKind::Identifier, start..end);
                self.close(end);
            }
            Some(NodeKind::Ranges) => {
                self.node(NodeKind::Ranges, start - 1..end + 1, pair.children());
            }
            Some(kind) if follows_its_opener(kind) => {
                self.node(kind, start - 1..end, pair.children());
            }
            Some(kind) => self.node(kind, start..end, pair.children()),
        }
    }

    fn node(&mut self, kind: NodeKind, range: Range<usize>, children: Children) {
        self.open(kind, range.start);
        self.add_all(children, range.end);
        self.close(range.end);
    }

    fn record(&mut self, kind: NodeKind, pair: Pair) {
        let Range { start, end } = pair.range();
        let (mut children, mut body_start) = (pair.children(), start + 1);
        self.open(kind, start);
        while let Some(part) = children.take_when(|rule| {
            matches!(rule, Rule::identifier | Rule::name | Rule::parameters | Rule::parents)
        }) {
            self.add(part);
            body_start = part.range().end;
        }
        self.open(NodeKind::Body, body_start);
        for item in children {
            self.item(item);
        }
        self.close(end);
        self.close(end);
    }

    fn class_use(&mut self, name: Pair, arguments: Option<Pair>) {
        self.open(NodeKind::ClassUse, name.range().start);
        self.add(name);
        if let Some(arguments) = arguments {
            self.add(arguments);
        }
        self.close(arguments.unwrap_or(name).range().end);
    }

    /// For a symbol that reads as `dump` or as a string.
    fn is_include(&self, position: usize) -> bool {
        self.lexed.tokens[self.lexed.token_of_symbol[position]].kind == TokenKind::Keyword
            && self.lexed.texts.spelling(self.lexed.chunk.tokens[position].text) == "include"
    }
}

fn follows_its_opener(kind: NodeKind) -> bool {
    use NodeKind::{
        Arguments, BitList, Dag, FieldAccess, List, Operation, Parameters, Parents, Slice,
    };
    matches!(
        kind,
        Arguments | BitList | Dag | FieldAccess | List | Operation | Parameters | Parents | Slice
    )
}

fn kind_of(rule: Rule) -> Option<NodeKind> {
    Some(match rule {
        Rule::arguments => NodeKind::Arguments,
        Rule::assert => NodeKind::Assert,
        Rule::binding => NodeKind::Binding,
        Rule::bit_list => NodeKind::BitList,
        Rule::block => NodeKind::Block,
        Rule::class => NodeKind::Class,
        Rule::code | Rule::integer | Rule::strings | Rule::unset => NodeKind::Literal,
        Rule::dag => NodeKind::Dag,
        Rule::declaration => NodeKind::Parameter,
        Rule::def => NodeKind::Def,
        Rule::defm => NodeKind::Defm,
        Rule::defset => NodeKind::Defset,
        Rule::deftype => NodeKind::Deftype,
        Rule::defvar => NodeKind::Defvar,
        Rule::dump => NodeKind::Dump,
        Rule::field_name => NodeKind::FieldAccess,
        Rule::foreach => NodeKind::Foreach,
        Rule::identifier => NodeKind::Identifier,
        Rule::if_then => NodeKind::If,
        Rule::label | Rule::lone_label => NodeKind::Label,
        Rule::let_in => NodeKind::Let,
        Rule::list => NodeKind::List,
        Rule::multiclass => NodeKind::Multiclass,
        Rule::name | Rule::value => NodeKind::Value,
        Rule::operation => NodeKind::Operation,
        Rule::parameters => NodeKind::Parameters,
        Rule::parents => NodeKind::Parents,
        Rule::range => NodeKind::Range,
        Rule::ranges => NodeKind::Ranges,
        Rule::slice => NodeKind::Slice,
        Rule::type_name => NodeKind::Type,
        _ => return None,
    })
}
