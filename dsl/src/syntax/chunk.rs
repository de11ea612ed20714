//! Collects tokens into the text that the grammar reads, and knows where a statement ends.

use crate::source::{Span, is_word_byte};

/// Whole top-level statements, with all spacing that carries no meaning removed.
#[derive(Default)]
pub(crate) struct Chunk {
    pub(super) text: Vec<u8>,
    /// The source position of each byte, and then of whatever follows the chunk.
    positions: Vec<u32>,
}

impl Chunk {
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
    /// For each open bracket, the nesting just inside it.
    open_brackets: Vec<usize>,
    /// An upper bound on how deep the parser is at this token.
    nesting: usize,
}

impl ChunkBuilder {
    /// Small enough to stay in cache while it is parsed, large enough that handing it over is free.
    const TARGET_SIZE: usize = 16 << 10;

    pub fn nesting(&self) -> usize {
        self.nesting
    }

    /// Adds a token. `spaced` tells whether anything stood between it and the one before.
    pub fn push(&mut self, token: &[u8], position: u32, spaced: bool) {
        let Chunk { text, positions } = &mut self.chunk;
        if spaced && text.last().is_some_and(|&last| would_run_together(last, token[0])) {
            text.push(b' ');
            positions.push(position);
        }
        text.extend_from_slice(token);
        positions.extend(position..position + token.len() as u32);
    }

    pub fn push_punctuation(&mut self, byte: u8, position: u32, spaced: bool) {
        match byte {
            b'(' | b'[' | b'{' | b'<' => {
                self.nesting += 1;
                self.open_brackets.push(self.nesting);
            }
            b')' | b']' | b'}' | b'>' => {
                self.nesting = self.open_brackets.pop().map_or(0, |inside| inside - 1)
            }
            _ => {}
        }
        self.push(&[byte], position, spaced);
    }

    /// Adds a word. If it starts a top-level statement and the chunk is full, returns the chunk.
    pub fn push_word(&mut self, word: &[u8], position: u32, spaced: bool) -> Option<Chunk> {
        let mut full = None;
        if matches!(word, b"in" | b"then") {
            self.nesting += 1;
        } else if matches!(self.chunk.text.last(), Some(b';' | b'}')) && starts_statement(word) {
            self.nesting = self.open_brackets.last().copied().unwrap_or(0);
            if self.open_brackets.is_empty() && self.chunk.text.len() >= Self::TARGET_SIZE {
                full = Some(self.take(position));
            }
        }
        self.push(word, position, spaced);
        full
    }

    /// Ends the chunk. `next` is the position of what follows it.
    pub fn take(&mut self, next: u32) -> Chunk {
        let capacity = 2 * Self::TARGET_SIZE;
        let empty =
            Chunk { text: Vec::with_capacity(capacity), positions: Vec::with_capacity(capacity) };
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
