//! A file as lines of words, with the blanks between them as numbers.

use std::ops::Range;

use tdgen_dsl::lossless::{Node, NodeKind, SyntaxTree, TokenKind};

const TAB_WIDTH: usize = 8;

pub(crate) struct Lines<'a> {
    /// The byte order mark, or nothing.
    pub mark: &'a str,
    pub lines: Vec<Line<'a>>,
    pub words: Vec<Word<'a>>,
}

/// What lies between two line ends that are outside code and comments.
pub(crate) struct Line<'a> {
    pub numbers: Range<usize>,
    /// Without its end.
    pub bytes: Range<usize>,
    pub words: Range<usize>,
    /// As it is written.
    pub indent: usize,
    /// Empty for the last line.
    pub end: &'a str,
}

/// Any token but blanks and line ends.
pub(crate) struct Word<'a> {
    pub text: &'a str,
    pub kind: TokenKind,
    pub start: usize,
    pub parent: Node<'a>,
    /// The spaces between it and the word before it on its line.
    pub gap: usize,
    /// Where it starts in the text as it was.
    pub written_column: usize,
}

impl<'a> Lines<'a> {
    pub fn of(tree: &'a SyntaxTree) -> Self {
        let text = tree.root().text();
        let mark = &text[..text.len() - text.strip_prefix('\u{FEFF}').unwrap_or(text).len()];
        let (mut lines, mut words) = (Vec::new(), Vec::new());
        let mut line = Line::starting(1, mark.len(), 0);
        let (mut column, mut gap) = (0, 0);
        for token in tree.root().tokens() {
            let (kind, text, bytes) = (token.kind(), token.text(), token.range());
            match kind {
                TokenKind::Whitespace => {
                    gap += after_blanks(text, column + gap) - (column + gap);
                }
                TokenKind::LineEnd => {
                    let next = Line::starting(line.numbers.end, bytes.end, words.len());
                    lines.push(Line { end: text, ..std::mem::replace(&mut line, next) });
                    (column, gap) = (0, 0);
                    continue;
                }
                _ => {
                    let word = Word {
                        text,
                        kind,
                        start: bytes.start,
                        parent: token.parent(),
                        gap,
                        written_column: column + gap,
                    };
                    column = word.end_from(column + gap);
                    if line.words.is_empty() {
                        line.indent = gap;
                    }
                    line.numbers.end += text.matches('\n').count() + text.matches('\r').count()
                        - text.matches("\r\n").count();
                    line.words.end += 1;
                    words.push(word);
                    gap = 0;
                }
            }
            line.bytes.end = bytes.end;
        }
        lines.push(line);
        Lines { mark, lines, words }
    }
}

impl Line<'_> {
    fn starting(number: usize, byte: usize, word: usize) -> Self {
        Line {
            numbers: number..number + 1,
            bytes: byte..byte,
            words: word..word,
            indent: 0,
            end: "",
        }
    }
}

impl Word<'_> {
    /// The column after it, if it starts at `column`.
    pub fn end_from(&self, column: usize) -> usize {
        match self.text.rfind(['\n', '\r']) {
            Some(last) => self.text[last + 1..].chars().count(),
            None => column + self.text.chars().count(),
        }
    }

    pub fn is(&self, punctuation: &str) -> bool {
        self.kind == TokenKind::Punctuation && self.text == punctuation
    }

    pub fn is_comment(&self) -> bool {
        matches!(self.kind, TokenKind::LineComment | TokenKind::BlockComment)
    }

    pub fn is_in(&self, kinds: &[NodeKind]) -> bool {
        kinds.contains(&self.parent.kind())
    }
}

fn after_blanks(blanks: &str, mut column: usize) -> usize {
    for blank in blanks.chars() {
        column = match blank {
            '\t' => (column + 1).next_multiple_of(TAB_WIDTH),
            '\u{FEFF}' => column,
            _ => column + 1,
        };
    }
    column
}
