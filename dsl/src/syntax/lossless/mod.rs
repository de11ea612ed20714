//! The tokens and the syntax tree of one file, with nothing left out. For formatters and editors.
//!
//! It needs the Cargo feature `lossless`. The lexer and the grammar are those of
//! [`Loader`](crate::Loader), but no `include` is followed, both sides of an `#ifdef` are read, and
//! an error costs only the statement or the field that it is in. Positions are byte offsets into the
//! text as it was given, whatever its line ends.
//!
//! ```
//! use tdgen_dsl::lossless::{NodeKind, SyntaxTree};
//!
//! let text = "def Broken : ;\n/// A lamp.\nclass Lamp { int Watts; }\n";
//! let tree = SyntaxTree::parse(text)?;
//! assert_eq!(tree.root().tokens().map(|token| token.text()).collect::<String>(), text);
//! assert_eq!(tree.errors()[0].message(), "expected a name, found `;`");
//!
//! let class = tree.root().child(NodeKind::Class).unwrap();
//! assert_eq!(class.child(NodeKind::Identifier).unwrap().text(), "Lamp");
//! assert_eq!(class.leading_comments()[0].text(), "/// A lamp.");
//! # Ok::<(), tdgen_dsl::Error>(())
//! ```

mod handles;
mod kinds;
mod nodes;
mod recover;
mod scan;
mod tokenize;

use std::fmt;
use std::ops::Range;
use std::path::Path;

pub use super::expected::STATEMENT_KEYWORDS;
pub use handles::{Node, Token};
pub use kinds::{NodeKind, TokenKind};
pub use scan::{included_names, significant_tokens};

use crate::collecting::Collect;
use crate::diagnostic::Problem;
use crate::source::{SourceFile, SourceMap, Span};
use crate::{Diagnostic, Error, ErrorKind, Limits, memory};

/// An error can take a look at all the text after it. So after this many in the tokens, or in the
/// statements, the rest of the file is left as one piece.
const MOST_FAILURES: usize = 1_000;

/// One file as tokens, a tree over them, and its syntax errors.
pub struct SyntaxTree {
    text: String,
    tokens: Vec<TokenData>,
    /// The root is first, and each node is followed by those inside it.
    nodes: Vec<NodeData>,
    errors: Vec<SyntaxError>,
}

struct TokenData {
    kind: TokenKind,
    bytes: Range<usize>,
}

struct NodeData {
    kind: NodeKind,
    tokens: Range<usize>,
    parent: Option<usize>,
    /// The first node that is not inside this one.
    next: usize,
}

impl SyntaxTree {
    /// Reads `text`. Its mistakes become [`errors`](Self::errors), and do not make this fail.
    ///
    /// # Errors
    ///
    /// If `text` is over the default `source_length` limit, or no stack for the parser can be had.
    pub fn parse(text: impl Into<String>) -> Result<SyntaxTree, Error> {
        let (text, limits) = (text.into(), Limits::default());
        if text.len() > limits.most_source_bytes() {
            let limit = limits.most_source_bytes();
            let message = format!("the text has too many bytes: the limit is {limit}");
            return Err(Error::new(ErrorKind::Limit, message));
        }
        let mut lexed = tokenize::tokenize(&text, limits.nesting);
        let mut problems = std::mem::take(&mut lexed.problems);
        let nodes =
            memory::with_stack(limits.stack_size(), || recover::parse(&lexed, &mut problems))?;
        let mut tree = SyntaxTree { text, tokens: lexed.tokens, nodes, errors: Vec::new() };
        problems.sort_by_key(|problem| problem.span.start);
        problems.dedup_by_key(|problem| problem.span.start);
        for problem in problems {
            let start = problem.span.start as usize;
            let end = tree.token_at(start).map_or(start, |token| token.range().end);
            tree.errors.push(SyntaxError { range: start..end, problem });
        }
        Ok(tree)
    }

    /// The whole file. Its tokens, end to end, are the text.
    pub fn root(&self) -> Node<'_> {
        Node { tree: self, index: 0 }
    }

    /// The token that holds the byte at `offset`.
    pub fn token_at(&self, offset: usize) -> Option<Token<'_>> {
        let index = self.tokens.partition_point(|token| token.bytes.end <= offset);
        self.token(index)
    }

    fn token(&self, index: usize) -> Option<Token<'_>> {
        if index < self.tokens.len() { Some(Token { tree: self, index }) } else { None }
    }

    /// The mistakes in tokens, directives and grammar, in the order of the text. Loading finds others,
    /// such as an unknown operator or a keyword used as a name.
    pub fn errors(&self) -> &[SyntaxError] {
        &self.errors
    }

    /// The errors as a [`Loader`](crate::Loader) shows them, for a file called `path`.
    pub fn diagnostics(&self, path: impl AsRef<Path>) -> Vec<Diagnostic> {
        let mut sources = SourceMap::default();
        let path = path.as_ref().to_owned();
        sources.add(SourceFile::new(path, self.text.clone().into_bytes(), false), None);
        // A source file has no byte order mark, and one byte for each line end.
        let mark = self.text.len() - self.text.strip_prefix('\u{FEFF}').unwrap_or(&self.text).len();
        let dropped = self.text.match_indices("\r\n").map(|(offset, _)| offset).collect_vec();
        let moved = |offset: u32| {
            let before = mark + dropped.partition_point(|&dropped| dropped < offset as usize);
            offset.saturating_sub(before as u32)
        };
        let mut diagnostics = Vec::new();
        for error in &self.errors {
            let mut problem = error.problem.clone();
            problem.move_spans(&|span| Span { start: moved(span.start), end: moved(span.end) });
            diagnostics.push(problem.into_diagnostic(&sources));
        }
        diagnostics
    }
}

/// The tree, with a line for each node.
impl fmt::Debug for SyntaxTree {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for node in self.root().descendants() {
            let depth = std::iter::successors(node.parent(), |outer| outer.parent()).count();
            writeln!(f, "{}{node:?}", "  ".repeat(depth - 1))?;
        }
        Ok(())
    }
}

/// A mistake in the text of a [`SyntaxTree`].
#[derive(Clone, Debug)]
pub struct SyntaxError {
    range: Range<usize>,
    problem: Problem,
}

impl SyntaxError {
    /// From the mistake to the end of its token. It is empty at the end of the text.
    pub fn range(&self) -> Range<usize> {
        self.range.clone()
    }

    /// What is wrong.
    pub fn message(&self) -> &str {
        &self.problem.message
    }
}
