//! One version of a file, and the ways to count a place in it.
//!
//! Line ends are always `\n` here. That moves no line or column, so positions are the client's too.

use std::ops::Range;
use std::sync::OnceLock;

use gen_lsp_types::{self as lsp, Position};
use tdgen_dsl::Location;
use tdgen_dsl::lossless::{SyntaxTree, Token, TokenKind};

const BYTE_ORDER_MARK: &str = "\u{FEFF}";

pub struct Text {
    string: String,
    line_starts: Vec<usize>,
    /// The end of each character outside ASCII, and how many more bytes than UTF-16 units precede that.
    surplus: Vec<(usize, usize)>,
    tree: OnceLock<Option<SyntaxTree>>,
}

impl Text {
    pub fn new(mut string: String) -> Text {
        if string.contains('\r') {
            string = string.replace("\r\n", "\n").replace('\r', "\n");
        }
        let mut line_starts = vec![0];
        line_starts.extend(string.match_indices('\n').map(|(at, _)| at + 1));
        let (mut surplus, mut total) = (Vec::new(), 0);
        if !string.is_ascii() {
            for (at, character) in string.char_indices().filter(|(_, it)| !it.is_ascii()) {
                total += character.len_utf8() - character.len_utf16();
                surplus.push((at + character.len_utf8(), total));
            }
        }
        Text { string, line_starts, surplus, tree: OnceLock::new() }
    }

    pub fn as_str(&self) -> &str {
        &self.string
    }

    /// For the loader, which would drop a byte order mark and so move every offset.
    pub fn to_source(&self) -> Vec<u8> {
        let mut bytes = self.string.clone().into_bytes();
        if self.string.starts_with(BYTE_ORDER_MARK) {
            bytes[..BYTE_ORDER_MARK.len()].fill(b' ');
        }
        bytes
    }

    /// `None` if the text is too long to parse.
    pub fn tree(&self) -> Option<&SyntaxTree> {
        self.tree.get_or_init(|| SyntaxTree::parse(self.string.as_str()).ok()).as_ref()
    }

    /// The token under a cursor. One just after a word is still on that word.
    pub fn token_at(&self, offset: usize) -> Option<Token<'_>> {
        let tree = self.tree()?;
        let is_word =
            |token: &Token| matches!(token.kind(), TokenKind::Identifier | TokenKind::Keyword);
        let (here, before) = (tree.token_at(offset), tree.token_at(offset.saturating_sub(1)));
        here.filter(is_word).or(before.filter(is_word)).or(here)
    }

    /// Counted from 0.
    pub fn line_of(&self, offset: usize) -> usize {
        self.line_starts.partition_point(|&start| start <= offset) - 1
    }

    /// Without its line end. Past the last line, it is the empty end of the text.
    pub fn line(&self, index: usize) -> Range<usize> {
        let start = self.line_starts.get(index).copied().unwrap_or(self.string.len());
        start..self.line_starts.get(index + 1).map_or(self.string.len(), |next| next - 1)
    }

    fn units_before(&self, offset: usize) -> usize {
        let count = self.surplus.partition_point(|&(end, _)| end <= offset);
        offset - count.checked_sub(1).map_or(0, |last| self.surplus[last].1)
    }

    pub fn position(&self, offset: usize) -> Position {
        let offset = offset.min(self.string.len());
        let line = self.line_of(offset);
        let character = self.units_before(offset) - self.units_before(self.line_starts[line]);
        Position { line: line as u32, character: character as u32 }
    }

    pub fn range(&self, bytes: Range<usize>) -> lsp::Range {
        lsp::Range { start: self.position(bytes.start), end: self.position(bytes.end) }
    }

    /// A position past the end of its line stands for that end.
    pub fn offset(&self, position: Position) -> usize {
        let (line, mut units) = (self.line(position.line as usize), 0);
        for (at, character) in self.string[line.clone()].char_indices() {
            units += character.len_utf16();
            if units > position.character as usize {
                return line.start + at;
            }
        }
        line.end
    }

    pub fn bytes(&self, range: lsp::Range) -> Range<usize> {
        let (start, end) = (self.offset(range.start), self.offset(range.end));
        start.min(end)..start.max(end)
    }

    /// What a loader has marked in the [source](Self::to_source) of this text.
    pub fn bytes_of(&self, location: &Location) -> Range<usize> {
        let (mut line, mut column) = (self.line(location.line() - 1), location.column() - 1);
        if line.start == 0 && self.string.starts_with(BYTE_ORDER_MARK) {
            line.start = BYTE_ORDER_MARK.len();
            column = column.saturating_sub(BYTE_ORDER_MARK.len());
        }
        let rest = self.string[line.clone()].char_indices().map(|(at, _)| line.start + at);
        let mut starts = rest.chain([line.end]).skip(column).peekable();
        let start = starts.peek().copied().unwrap_or(line.end);
        start..starts.find(|&end| end >= start + location.marked().len()).unwrap_or(line.end)
    }

    /// The text with other text in place of some bytes.
    pub fn with(&self, bytes: Range<usize>, replacement: &str) -> Text {
        Text::new([&self.string[..bytes.start], replacement, &self.string[bytes.end..]].concat())
    }
}
