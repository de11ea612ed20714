//! Reads the parts of statements from a syntax tree.

use std::iter::successors;
use std::ops::Range;

use tdgen_dsl::lossless::{Node, NodeKind, Token, TokenKind};

use crate::expansion::Span;

/// From the innermost node around `token` outward.
pub fn ancestors(token: Token<'_>) -> impl Iterator<Item = Node<'_>> {
    successors(Some(token.parent()), |node| node.parent())
}

/// The innermost node of one of the `kinds` around the start of `span`.
pub fn around<'t>(span: &'t Span, kinds: &[NodeKind]) -> Option<Node<'t>> {
    ancestors(span.text.tree()?.token_at(span.bytes.start)?)
        .find(|node| kinds.contains(&node.kind()))
}

/// The name that a statement, a field or a parameter declares. A def's can be any expression.
pub fn name(node: Node<'_>) -> Option<Node<'_>> {
    match node.kind() {
        NodeKind::Def | NodeKind::Defm => node.child(NodeKind::Value),
        _ => node.child(NodeKind::Identifier),
    }
}

/// Its [`name`], or else its keyword.
pub fn name_bytes(node: Node<'_>) -> Range<usize> {
    let keyword = || node.tokens().next().map_or(node.range(), Token::range);
    name(node).map_or_else(keyword, Node::range)
}

/// A statement up to its body, or up to the statement that it governs.
pub fn header(node: Node<'_>) -> Range<usize> {
    let is_inner = |child: &Node| {
        matches!(child.kind(), NodeKind::Body | NodeKind::Block) || is_statement(*child)
    };
    node.range().start
        ..node.children().find(is_inner).map_or(node.range().end, |it| it.range().start)
}

fn is_statement(node: Node<'_>) -> bool {
    use NodeKind::{
        Assert, Class, Def, Defm, Defset, Deftype, Defvar, Dump, Foreach, If, Let, Multiclass,
    };
    matches!(
        node.kind(),
        Assert
            | Class
            | Def
            | Defm
            | Defset
            | Deftype
            | Defvar
            | Dump
            | Foreach
            | If
            | Let
            | Multiclass
    )
}

/// The `def`, `defm` or `foreach` that `token` is the keyword of, or in the name of.
pub fn maker_named_by(token: Token<'_>) -> Option<Node<'_>> {
    let node = ancestors(token).find(|node| is_statement(*node))?;
    let is_maker = matches!(node.kind(), NodeKind::Def | NodeKind::Defm | NodeKind::Foreach);
    (is_maker && token.range().end <= name_bytes(node).end).then_some(node)
}

pub fn parameters(template: Node<'_>) -> Vec<Node<'_>> {
    template.child(NodeKind::Parameters).map(|list| list.children().collect()).unwrap_or_default()
}

/// Without comments, and with one space wherever there are blanks.
pub fn on_one_line(node: Node<'_>) -> String {
    let mut line = String::new();
    for token in node.tokens() {
        if !token.kind().is_trivia() {
            line += token.text();
        } else if !line.ends_with(' ') {
            line.push(' ');
        }
    }
    line
}

/// The comment above a declaration or else after it on its line, without the marks.
pub fn comment(node: Node<'_>) -> String {
    let mut comments = node.leading_comments();
    if comments.is_empty() {
        let after =
            successors(node.tokens().next_back().and_then(Token::next), |token| token.next());
        let mut after =
            after.filter(|token| token.kind() != TokenKind::Whitespace && token.text() != ",");
        comments.extend(after.next().filter(|token| token.kind() == TokenKind::LineComment));
    }
    let mut lines = Vec::new();
    for comment in comments {
        let text = comment.text();
        let words = text
            .strip_prefix("/*")
            .map_or(text.trim_start_matches('/'), |it| it.trim_end_matches("*/"));
        // A rule across the page says nothing.
        if !words.starts_with("===") {
            lines.push(words.strip_prefix(' ').unwrap_or(words).trim_end());
        }
    }
    lines.join("\n").trim().to_owned()
}

/// The text between the quotes of a string.
pub fn unquoted(token: Token<'_>) -> Option<&str> {
    token.text().strip_prefix('"')?.strip_suffix('"')
}

pub fn token_before(token: Token<'_>) -> Option<Token<'_>> {
    successors(token.previous(), |token| token.previous()).find(|token| !token.kind().is_trivia())
}
