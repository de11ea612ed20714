//! Cheap handles to the tokens and the nodes of a tree.

use std::fmt;
use std::iter::successors;
use std::ops::Range;

use super::{NodeData, NodeKind, SyntaxTree, TokenKind};

/// A piece of the text. Each byte is in exactly one token.
#[derive(Clone, Copy)]
pub struct Token<'a> {
    pub(super) tree: &'a SyntaxTree,
    pub(super) index: usize,
}

impl<'a> Token<'a> {
    /// What kind of token it is.
    pub fn kind(self) -> TokenKind {
        self.tree.tokens[self.index].kind
    }

    /// Its bytes in the text.
    pub fn range(self) -> Range<usize> {
        self.tree.tokens[self.index].bytes.clone()
    }

    /// The token as it is written.
    pub fn text(self) -> &'a str {
        &self.tree.text[self.range()]
    }

    /// The token just before it, of any kind.
    pub fn previous(self) -> Option<Token<'a>> {
        self.tree.token(self.index.checked_sub(1)?)
    }

    /// The token just after it, of any kind.
    pub fn next(self) -> Option<Token<'a>> {
        self.tree.token(self.index + 1)
    }

    /// The innermost node that holds it.
    pub fn parent(self) -> Node<'a> {
        let started = self.tree.nodes.partition_point(|node| node.tokens.start <= self.index);
        let mut node = Node { tree: self.tree, index: started - 1 };
        while node.data().tokens.end <= self.index
            && let Some(outer) = node.parent()
        {
            node = outer;
        }
        node
    }

    fn previous_but_whitespace(self) -> Option<Token<'a>> {
        successors(self.previous(), |token| token.previous())
            .find(|token| token.kind() != TokenKind::Whitespace)
    }
}

impl fmt::Debug for Token<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?} {:?}", self.kind(), self.text())
    }
}

/// A statement, a value or a part of one. Only the root starts or ends with
/// [trivia](TokenKind::is_trivia).
#[derive(Clone, Copy)]
pub struct Node<'a> {
    pub(super) tree: &'a SyntaxTree,
    pub(super) index: usize,
}

impl<'a> Node<'a> {
    fn data(self) -> &'a NodeData {
        &self.tree.nodes[self.index]
    }

    /// What kind of node it is.
    pub fn kind(self) -> NodeKind {
        self.data().kind
    }

    /// Its bytes in the text.
    pub fn range(self) -> Range<usize> {
        match &self.tree.tokens[self.data().tokens.clone()] {
            [] => 0..0,
            [only] => only.bytes.clone(),
            [first, .., last] => first.bytes.start..last.bytes.end,
        }
    }

    /// The node as it is written.
    pub fn text(self) -> &'a str {
        &self.tree.text[self.range()]
    }

    /// All its tokens, at any depth.
    pub fn tokens(self) -> impl DoubleEndedIterator<Item = Token<'a>> {
        self.data().tokens.clone().map(move |index| Token { tree: self.tree, index })
    }

    /// The node around it. The root has none.
    pub fn parent(self) -> Option<Node<'a>> {
        Some(Node { tree: self.tree, index: self.data().parent? })
    }

    /// The nodes directly inside it, in the order of the text.
    pub fn children(self) -> impl Iterator<Item = Node<'a>> {
        let inside = move |index| {
            if index < self.data().next { Some(Node { tree: self.tree, index }) } else { None }
        };
        successors(inside(self.index + 1), move |child| inside(child.data().next))
    }

    /// The first of its children that is of this kind.
    pub fn child(self, kind: NodeKind) -> Option<Node<'a>> {
        self.children().find(|child| child.kind() == kind)
    }

    /// The nodes inside it at any depth, each before its own children.
    pub fn descendants(self) -> impl Iterator<Item = Node<'a>> {
        (self.index + 1..self.data().next).map(move |index| Node { tree: self.tree, index })
    }

    /// The comments just before it that start their lines, back to a blank line or any other token.
    pub fn leading_comments(self) -> Vec<Token<'a>> {
        let mut comments = Vec::new();
        let mut before = self.tokens().next().and_then(Token::previous_but_whitespace);
        while let Some(mut token) = before {
            if token.kind() == TokenKind::LineEnd {
                let Some(last_on_line) = token.previous_but_whitespace() else { break };
                token = last_on_line;
            }
            before = token.previous_but_whitespace();
            let is_comment =
                matches!(token.kind(), TokenKind::LineComment | TokenKind::BlockComment);
            if !is_comment || before.is_some_and(|other| other.kind() != TokenKind::LineEnd) {
                break;
            }
            comments.push(token);
        }
        comments.reverse();
        comments
    }
}

impl fmt::Debug for Node<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?} {:?}", self.kind(), self.text())
    }
}
