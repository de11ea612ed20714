//! Collects tokens for the grammar to read, and knows where a statement ends.

use std::ops::Range;

use super::ast::TextId;
use super::token::{Token, symbol};
use crate::source::Span;

/// The tokens of whole top-level statements.
#[derive(Default)]
#[cfg_attr(feature = "session", derive(Clone))]
pub(crate) struct Chunk {
    /// What the grammar reads: an ASCII character for each token.
    pub(super) symbols: Vec<u8>,
    /// One for each symbol, and then one for the place of whatever follows the chunk.
    pub(super) tokens: Vec<Token>,
    /// At which token each statement but the first starts, as far as brackets tell.
    statement_starts: Vec<usize>,
    /// At which tokens a `}` closes nothing.
    pub(super) stray_braces: Vec<usize>,
}

impl Chunk {
    /// Each statement's range of the tokens.
    pub(super) fn statements(&self) -> Vec<Range<usize>> {
        let (mut ranges, mut start) = (Vec::new(), 0);
        for &next in &self.statement_starts {
            ranges.push(start..next);
            start = next;
        }
        ranges.push(start..self.symbols.len());
        ranges
    }

    pub(super) fn part(&self, range: Range<usize>) -> Chunk {
        let tokens = self.tokens[range.start..=range.end].to_vec();
        Chunk { symbols: self.symbols[range].to_vec(), tokens, ..Chunk::default() }
    }

    /// The source of a range of the tokens.
    #[inline]
    pub(super) fn span(&self, start: usize, end: usize) -> Span {
        let first = self.tokens[start].span;
        if end > start { first.to(self.tokens[end - 1].span) } else { Span::token(first.start) }
    }
}

#[cfg_attr(feature = "session", derive(Clone))]
struct OpenBracket {
    closer: u8,
    nesting_inside: usize,
}

#[derive(Default)]
#[cfg_attr(feature = "session", derive(Clone))]
pub(super) struct ChunkBuilder {
    chunk: Chunk,
    open_brackets: Vec<OpenBracket>,
    /// An upper bound on how deep the parser is at this token.
    nesting: usize,
}

impl ChunkBuilder {
    /// Few enough to stay in cache while they are parsed, many enough that handing them over is free.
    const TARGET_TOKENS: usize = 3 << 10;
    /// Parsing takes about 128 bytes for each token.
    const TOKENS_IN_MEGABYTE: usize = (1 << 20) / 128;

    pub fn nesting(&self) -> usize {
        self.nesting
    }

    /// About what parsing the chunk will take.
    pub fn megabytes(&self) -> usize {
        self.chunk.symbols.len() / Self::TOKENS_IN_MEGABYTE
    }

    /// Whether the latest token has raised [`megabytes`](Self::megabytes).
    #[inline]
    pub fn has_reached_a_megabyte(&self) -> bool {
        self.chunk.symbols.len().is_multiple_of(Self::TOKENS_IN_MEGABYTE)
    }

    /// Whether the chunk is full, and the token `next` starts a top-level statement.
    #[inline]
    pub fn should_end_before(&self, next: u8) -> bool {
        self.chunk.symbols.len() >= Self::TARGET_TOKENS
            && symbol::STATEMENT_KEYWORDS.contains(&next)
            && self.may_end_statement()
            && self.open_brackets.is_empty()
    }

    #[inline(always)]
    pub fn push(&mut self, symbol: u8, token: Token) {
        match symbol {
            b'(' => self.open(b')'),
            b'[' => self.open(b']'),
            b'{' => self.open(b'}'),
            b'<' => self.open(b'>'),
            b')' | b']' | b'>' => self.close(symbol),
            b';' | b'}' => self.end_statement(symbol),
            symbol::IN | symbol::THEN => self.nesting += 1,
            symbol::ELSE => {}
            symbol::WORD | b'A'..=b'Z' if self.may_end_statement() => self.start_statement(symbol),
            _ => {}
        }
        self.chunk.symbols.push(symbol);
        self.chunk.tokens.push(token);
    }

    fn open(&mut self, closer: u8) {
        self.nesting += 1;
        self.open_brackets.push(OpenBracket { closer, nesting_inside: self.nesting });
    }

    /// Closes the innermost bracket, if `closer` is what closes it.
    fn close(&mut self, closer: u8) {
        if let Some(bracket) = self.open_brackets.pop_if(|open| open.closer == closer) {
            self.nesting = bracket.nesting_inside - 1;
        }
    }

    fn end_statement(&mut self, symbol: u8) {
        // Only a mistake leaves another bracket open here. It must not hide later statements.
        while let Some(&OpenBracket { closer, .. }) = self.open_brackets.last()
            && closer != b'}'
        {
            self.close(closer);
        }
        if symbol == b'}' && self.open_brackets.is_empty() {
            self.chunk.stray_braces.push(self.chunk.symbols.len());
        }
        self.close(symbol);
    }

    /// At the top level, any other word here is most likely a misspelt keyword.
    fn start_statement(&mut self, word: u8) {
        if symbol::STATEMENT_KEYWORDS.contains(&word) {
            self.nesting = self.open_brackets.last().map_or(0, |open| open.nesting_inside);
        }
        if self.open_brackets.is_empty() {
            self.chunk.statement_starts.push(self.chunk.symbols.len());
        }
    }

    fn may_end_statement(&self) -> bool {
        matches!(self.chunk.symbols.last(), Some(b';' | b'}'))
    }

    /// The statements that were whole when reading failed.
    pub fn take_whole_statements(&mut self) -> Chunk {
        let is_whole = self.may_end_statement() && self.open_brackets.is_empty();
        let mut chunk = self.take(self.chunk.tokens.last().map_or(0, |last| last.span.start));
        if !is_whole {
            let end = chunk.statement_starts.pop().unwrap_or(0);
            chunk.symbols.truncate(end);
            chunk.stray_braces.retain(|&at| at < end);
        }
        chunk
    }

    /// Ends the chunk. `next` is the position of what follows it.
    pub fn take(&mut self, next: u32) -> Chunk {
        let capacity = 2 * Self::TARGET_TOKENS;
        let empty = Chunk {
            symbols: Vec::with_capacity(capacity),
            tokens: Vec::with_capacity(capacity),
            ..Chunk::default()
        };
        self.nesting = 0;
        self.chunk.tokens.push(Token { span: Span::token(next), text: TextId::NONE });
        std::mem::replace(&mut self.chunk, empty)
    }
}
