//! Where each line starts. That follows from its first word, and from where those above it have come.
//!
//! The indent that a line has counts in only two places, where LLVM's files have two styles side by
//! side: arguments may hang instead of being aligned, and a comment may go on with one above it.

use std::collections::HashMap;

use tdgen_dsl::lossless::NodeKind::{
    Arguments, BitList, Block, Body, Class, Dag, Def, Defm, Defset, File, Foreach, Identifier, If,
    Let, List, Literal, Multiclass, Operation, Parameters, Parents, Ranges, Slice, Type, Value,
};
use tdgen_dsl::lossless::{Node, NodeKind, TokenKind};

use crate::lines::{Line, Word};

const STEP: usize = 2;
const LONG_STEP: usize = 4;
/// After a longer start, such as `def SOME_LONG_NAME : `, further parents are not aligned.
const MOST_BEFORE_PARENTS: usize = 16;
/// A `let` around more lines than this is around most of a file.
const LONGEST_GROUP: usize = 1000;

/// No two nodes that hold a line break have the same start and kind.
type NodeKey = (usize, NodeKind);

pub(crate) struct Indenter<'l, 'a> {
    lines: &'l [Line<'a>],
    words: &'l [Word<'a>],
    /// For each word so far.
    places: Vec<Place>,
    /// For each word, the first from there on that the grammar reads.
    next_code: Vec<usize>,
    /// For each node, the indent of the last of its items that started a line.
    item_indents: HashMap<NodeKey, usize>,
}

#[derive(Clone, Copy, Default)]
struct Place {
    line: usize,
    /// That of its line.
    indent: usize,
    column: usize,
    is_in_trailing_comment: bool,
}

impl<'l, 'a> Indenter<'l, 'a> {
    /// The gaps of `words` are settled.
    pub fn new(lines: &'l [Line<'a>], words: &'l [Word<'a>]) -> Self {
        let mut next_code = vec![words.len(); words.len() + 1];
        for (index, word) in words.iter().enumerate().rev() {
            next_code[index] = if word.kind.is_trivia() { next_code[index + 1] } else { index };
        }
        Indenter { lines, words, places: Vec::new(), next_code, item_indents: HashMap::new() }
    }

    /// The indent of the next line. Unless it `is_formatted`, that is the one that it has.
    pub fn place(&mut self, index: usize, is_formatted: bool) -> usize {
        let line = &self.lines[index];
        let words = &self.words[line.words.clone()];
        if words.is_empty() {
            return 0;
        }
        let trailing = self.trailing_comment_above(index);
        let indent =
            if is_formatted { trailing.unwrap_or_else(|| self.indent(line)) } else { line.indent };
        if let Some(first) = words.iter().find(|word| !word.kind.is_trivia())
            && starts_item(first)
        {
            self.item_indents.insert(key(outer_node(first)), indent);
        }
        let mut column = indent;
        for (position, word) in words.iter().enumerate() {
            column += if position == 0 { 0 } else { word.gap };
            let is_in_trailing_comment =
                word.kind == TokenKind::LineComment && (position > 0 || trailing.is_some());
            self.places.push(Place { line: index, indent, column, is_in_trailing_comment });
            column = word.end_from(column);
        }
        indent
    }

    /// The column of a comment at the end of the line above, if this line is written to go on with it.
    fn trailing_comment_above(&self, index: usize) -> Option<usize> {
        let (above, first) = (self.places.last()?, self.lines[index].words.start);
        let goes_on = above.is_in_trailing_comment
            && above.line + 1 == index
            && self.words[first].kind == TokenKind::LineComment
            && self.words[first].written_column == self.words[first - 1].written_column;
        goes_on.then_some(above.column)
    }

    /// A comment is indented like an item in the place of the code below it.
    fn indent(&self, line: &Line<'a>) -> usize {
        let code = self.next_code[line.words.start];
        let Some(word) = self.words.get(code) else { return 0 };
        if self.words[line.words.start].kind == TokenKind::Directive {
            return 0;
        }
        let node = outer_node(word);
        if line.words.contains(&code) && is_closing(word) {
            return self.opening_of(node).indent;
        }
        if (starts_item(word) || is_closing(word))
            && let Some(&indent) = self.item_indents.get(&key(node))
        {
            return indent;
        }
        let written = self.lines[self.lines.partition_point(|it| it.words.end <= code)].indent;
        self.first_indent_in(node, word, written)
    }

    /// For a `word` that has no earlier item of `node` to follow. `written` is the indent of its line.
    fn first_indent_in(&self, node: Node<'a>, word: &Word<'a>, written: usize) -> usize {
        let opening = self.opening_of(node);
        let first_item =
            node.children().find(|child| child.kind() != Type).and_then(|it| self.place_of(it));
        let under_first_item =
            |step| first_item.map_or(opening.indent + step, |place| place.column);
        match node.kind() {
            File => 0,
            Block if self.is_section(node) => opening.indent,
            Block | Body => opening.indent + STEP,
            _ if word.is("{") && word.is_in(&[Block, Body]) || word.text == "else" => {
                opening.indent
            }
            Let if starts_item(word) => under_first_item(LONG_STEP),
            Let => opening.indent,
            Def | Defm => opening.indent + LONG_STEP,
            Parents => match first_item {
                Some(first)
                    if first.line != opening.line
                        || first.column - first.indent <= MOST_BEFORE_PARENTS =>
                {
                    first.column
                }
                _ => opening.indent + STEP,
            },
            Value | Literal => opening.column,
            Dag => match node.children().nth(1).and_then(|argument| self.place_of(argument)) {
                Some(argument) => argument.column,
                None => opening.indent + STEP,
            },
            Arguments => match written.checked_sub(self.lines[opening.line].indent) {
                Some(step @ (STEP | LONG_STEP)) => opening.indent + step,
                _ => under_first_item(STEP),
            },
            Parameters | List | BitList | Operation | Slice | Ranges => under_first_item(STEP),
            _ => opening.indent + STEP,
        }
    }

    /// Whether `block` is a part of the file rather than a few statements. LLVM does not indent those.
    fn is_section(&self, block: Node<'a>) -> bool {
        let mut around = std::iter::successors(block.parent(), |node| node.parent());
        if !around.all(|node| matches!(node.kind(), Let | Defset | Block | File)) {
            return false;
        }
        let line_of = |offset: usize| self.lines.partition_point(|line| line.bytes.end <= offset);
        let (first, last) = (line_of(block.range().start), line_of(block.range().end - 1));
        let ends_with_comment = self.words[self.lines[last].words.end - 1].is_comment();
        ends_with_comment
            || self.lines[first + 1].words.is_empty()
            || self.lines[last - 1].words.is_empty()
            || last - first > LONGEST_GROUP
    }

    /// Where `node` starts, or the statement whose braces or parents it is.
    fn opening_of(&self, node: Node<'a>) -> Place {
        let is_of_statement = matches!(node.kind(), Block | Body | Parents);
        let opener = if is_of_statement { node.parent().unwrap_or(node) } else { node };
        self.place_of(opener).unwrap_or_default()
    }

    /// Of its first word, if that has come already.
    fn place_of(&self, node: Node<'a>) -> Option<Place> {
        let start = node.range().start;
        self.places.get(self.words.partition_point(|word| word.start < start)).copied()
    }
}

fn key(node: Node<'_>) -> NodeKey {
    (node.range().start, node.kind())
}

/// The innermost node that has started before `word`.
fn outer_node<'a>(word: &Word<'a>) -> Node<'a> {
    let mut node = word.parent;
    while node.range().start == word.start
        && let Some(outer) = node.parent()
    {
        node = outer;
    }
    node
}

fn is_closing(word: &Word<'_>) -> bool {
    [")", "]", "}", ">"].iter().any(|bracket| word.is(bracket))
}

/// Whether `word` starts one of several that are alike: a statement, an argument, a parent and so on.
fn starts_item(word: &Word<'_>) -> bool {
    match outer_node(word).kind() {
        Let => word.parent.kind() == Identifier,
        If | Foreach | Class | Multiclass | Def | Defm => false,
        _ => word.parent.range().start == word.start,
    }
}
