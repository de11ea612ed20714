//! Collects tokens into the text that the grammar reads, and knows where a statement ends.

use std::ops::Range;

use crate::source::{Span, is_word_byte};

/// Whole top-level statements, with all spacing that carries no meaning removed.
#[derive(Default)]
pub(crate) struct Chunk {
    pub(super) text: Vec<u8>,
    /// The source position of each byte, and then of whatever follows the chunk.
    positions: Vec<u32>,
    /// Where in the text each statement but the first starts, as far as brackets tell.
    statement_starts: Vec<usize>,
    /// Where in the text a `}` closes nothing.
    pub(super) stray_braces: Vec<usize>,
}

impl Chunk {
    /// Each statement's range of the text.
    pub(super) fn statements(&self) -> impl Iterator<Item = Range<usize>> {
        let ends = self.statement_starts.iter().copied().chain([self.text.len()]);
        ends.scan(0, |start, end| Some(std::mem::replace(start, end)..end))
    }

    pub(super) fn part(&self, range: Range<usize>) -> Chunk {
        let positions = self.positions[range.start..=range.end].to_vec();
        Chunk { text: self.text[range].to_vec(), positions, ..Chunk::default() }
    }

    /// The source of a range of the chunk's text.
    pub(super) fn span(&self, start: usize, end: usize) -> Span {
        let first = self.positions[start];
        if end > start {
            Span { start: first, end: self.positions[end - 1] + 1 }
        } else {
            Span::token(first)
        }
    }
}

#[derive(Default)]
pub(super) struct ChunkBuilder {
    chunk: Chunk,
    /// What closes each open bracket, and the nesting just inside it.
    open_brackets: Vec<(u8, usize)>,
    token_count: usize,
    /// An upper bound on how deep the parser is at this token.
    nesting: usize,
}

impl ChunkBuilder {
    /// Small enough to stay in cache while it is parsed, large enough that handing it over is free.
    const TARGET_SIZE: usize = 16 << 10;

    pub fn nesting(&self) -> usize {
        self.nesting
    }

    /// About what parsing the chunk will take.
    pub fn megabytes(&self) -> usize {
        const BYTES_PER_TOKEN: usize = 128;
        const BYTES_PER_BYTE: usize = 8;
        (self.token_count * BYTES_PER_TOKEN + self.chunk.text.len() * BYTES_PER_BYTE) >> 20
    }

    /// Adds a token. `spaced` tells whether anything stood between it and the one before.
    #[inline]
    pub fn push(&mut self, token: &[u8], position: u32, spaced: bool) {
        let Chunk { text, positions, .. } = &mut self.chunk;
        self.token_count += 1;
        if spaced && text.last().is_some_and(|&last| would_run_together(last, token[0])) {
            text.push(b' ');
            positions.push(position);
        }
        if let [only] = token {
            text.push(*only);
            positions.push(position);
        } else {
            text.extend_from_slice(token);
            positions.extend((0..token.len() as u32).map(|offset| position + offset));
        }
    }

    pub fn push_punctuation(&mut self, byte: u8, position: u32, spaced: bool) {
        match byte {
            b'(' => self.open(b')'),
            b'[' => self.open(b']'),
            b'{' => self.open(b'}'),
            b'<' => self.open(b'>'),
            b')' | b']' | b'>' => self.close_if(|closer| closer == byte),
            b';' | b'}' => {
                // Only a mistake leaves another bracket open here. It must not hide later statements.
                while self.open_brackets.last().is_some_and(|&(closer, _)| closer != b'}') {
                    self.close_if(|_| true);
                }
                if byte == b'}' && self.open_brackets.is_empty() {
                    self.chunk.stray_braces.push(self.chunk.text.len());
                }
                self.close_if(|closer| closer == byte);
            }
            _ => {}
        }
        self.push(&[byte], position, spaced);
    }

    fn open(&mut self, closer: u8) {
        self.nesting += 1;
        self.open_brackets.push((closer, self.nesting));
    }

    fn close_if(&mut self, matches: impl FnOnce(u8) -> bool) {
        if let Some((_, inside)) = self.open_brackets.pop_if(|&mut (closer, _)| matches(closer)) {
            self.nesting = inside - 1;
        }
    }

    /// Adds a word. If it starts a top-level statement and the chunk is full, returns the chunk.
    pub fn push_word(&mut self, word: &[u8], position: u32, spaced: bool) -> Option<Chunk> {
        let mut full = None;
        if matches!(word, b"in" | b"then") {
            self.nesting += 1;
        } else if self.may_end_statement() && starts_statement(word) {
            self.nesting = self.open_brackets.last().map_or(0, |&(_, inside)| inside);
            match self.chunk.text.len() {
                _ if !self.open_brackets.is_empty() => {}
                Self::TARGET_SIZE.. => full = Some(self.take(position)),
                start => self.chunk.statement_starts.push(start),
            }
        } else if self.open_brackets.is_empty()
            && self.may_end_statement()
            && word != b"else"
            && !word[0].is_ascii_digit()
        {
            // Most likely a misspelt keyword.
            self.chunk.statement_starts.push(self.chunk.text.len());
        }
        self.push(word, position, spaced);
        full
    }

    fn may_end_statement(&self) -> bool {
        matches!(self.chunk.text.last(), Some(b';' | b'}'))
    }

    /// The statements that were whole when reading failed.
    pub fn take_whole_statements(&mut self) -> Chunk {
        let is_whole = self.may_end_statement() && self.open_brackets.is_empty();
        let mut chunk = self.take(self.chunk.positions.last().copied().unwrap_or_default());
        if !is_whole {
            let end = chunk.statement_starts.pop().unwrap_or(0);
            chunk.text.truncate(end);
            chunk.stray_braces.retain(|&at| at < end);
        }
        chunk
    }

    /// Ends the chunk. `next` is the position of what follows it.
    pub fn take(&mut self, next: u32) -> Chunk {
        let capacity = 2 * Self::TARGET_SIZE;
        let empty = Chunk {
            text: Vec::with_capacity(capacity),
            positions: Vec::with_capacity(capacity),
            ..Chunk::default()
        };
        self.token_count = 0;
        self.chunk.positions.push(next);
        std::mem::replace(&mut self.chunk, empty)
    }
}

fn would_run_together(last: u8, next: u8) -> bool {
    match last {
        b'[' => next == b'{',
        b'.' => next == b'.',
        b'!' | b'$' | b'-' | b'+' => is_word_byte(next),
        _ => is_word_byte(last) && is_word_byte(next),
    }
}

fn starts_statement(word: &[u8]) -> bool {
    matches!(
        word,
        b"assert"
            | b"class"
            | b"def"
            | b"defm"
            | b"defset"
            | b"deftype"
            | b"defvar"
            | b"dump"
            | b"foreach"
            | b"if"
            | b"let"
            | b"multiclass"
    )
}
