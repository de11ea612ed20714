//! Runs the lexer over one file, keeps what the preprocessor would drop, and goes on after errors.

use std::ops::Range;

use super::{MOST_FAILURES, TokenData, TokenKind};
use crate::diagnostic::Problem;
use crate::source::Span;
use crate::syntax::ast::TextId;
use crate::syntax::chunk::{Chunk, ChunkBuilder};
use crate::syntax::cursor::{Blank, Cursor, Scanned};
use crate::syntax::directives::{Directive, Macros, Regions};
use crate::syntax::texts::Texts;
use crate::syntax::token::{Token, symbol};

/// No rule of the grammar takes it.
const INVALID_SYMBOL: u8 = b'!';

pub(super) struct Lexed {
    pub tokens: Vec<TokenData>,
    /// What the grammar reads.
    pub chunk: Chunk,
    /// For each symbol of the chunk, which of `tokens` it stands for.
    pub token_of_symbol: Vec<usize>,
    /// The tokens from where the text nests too deeply, which are not in the chunk.
    pub unparsed: Range<usize>,
    pub texts: Texts,
    pub problems: Vec<Problem>,
}

pub(super) fn tokenize(text: &str, most_nesting: usize) -> Lexed {
    lex(text, &as_the_lexer_wants(text)).finish(most_nesting)
}

/// The tokens alone, with nothing made for the grammar.
pub(super) fn tokens(text: &str) -> Vec<TokenData> {
    lex(text, &as_the_lexer_wants(text)).tokens
}

fn lex<'a>(text: &'a str, bytes: &'a [u8]) -> Lexer<'a> {
    let mut lexer = Lexer {
        text,
        cursor: Cursor::new(bytes, 0, 0),
        line: Line::Start,
        regions: Regions::default(),
        texts: Texts::default(),
        tokens: Vec::new(),
        significant: Vec::new(),
        problems: Vec::new(),
    };
    while !lexer.cursor.rest().is_empty() {
        lexer.advance();
    }
    if let Err(problem) = lexer.regions.check_all_closed() {
        lexer.problems.push(*problem);
    }
    lexer
}

/// The lexer knows no byte order mark and no `\r`. This replaces them, and moves no byte.
fn as_the_lexer_wants(text: &str) -> Vec<u8> {
    let mut bytes = text.replace('\r', "\n").into_bytes();
    if text.starts_with('\u{FEFF}') {
        bytes[..'\u{FEFF}'.len_utf8()].fill(b' ');
    }
    bytes
}

/// What the current line holds so far, blanks and comments aside.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Line {
    Start,
    Directive,
    Tokens,
}

/// A token that is not trivia.
#[derive(Clone, Copy)]
struct Significant {
    symbol: u8,
    text: TextId,
    index: usize,
}

struct Lexer<'a> {
    text: &'a str,
    cursor: Cursor<'a>,
    line: Line,
    regions: Regions,
    texts: Texts,
    tokens: Vec<TokenData>,
    significant: Vec<Significant>,
    problems: Vec<Problem>,
}

impl Lexer<'_> {
    fn advance(&mut self) {
        let start = self.cursor.offset;
        let kind = self.scan().unwrap_or_else(|problem| {
            self.problems.push(*problem);
            self.cursor.offset = start;
            self.skip_invalid_text();
            self.note_significant(INVALID_SYMBOL, TextId::NONE);
            TokenKind::Invalid
        });
        let end = self.cursor.offset;
        match self.tokens.last_mut() {
            Some(last) if kind == TokenKind::Whitespace && last.kind == kind => {
                last.bytes.end = end;
            }
            _ => self.tokens.push(TokenData { kind, bytes: start..end }),
        }
    }

    fn scan(&mut self) -> Scanned<TokenKind> {
        match self.cursor.blank()? {
            Some(Blank::Spaces) => return Ok(TokenKind::Whitespace),
            Some(Blank::LineComment) => return Ok(TokenKind::LineComment),
            Some(Blank::BlockComment) => return Ok(TokenKind::BlockComment),
            None => {}
        }
        if self.cursor.rest().starts_with(b"\n") {
            let is_pair = self.text[self.cursor.offset..].starts_with("\r\n");
            self.cursor.take(if is_pair { 2 } else { 1 });
            self.line = Line::Start;
            return Ok(TokenKind::LineEnd);
        }
        if self.line == Line::Start
            && let Some(directive) = Directive::at_start_of(self.cursor.rest())
        {
            self.directive(directive);
            return Ok(TokenKind::Directive);
        }
        let (symbol, text) = self.cursor.token(&mut self.texts)?;
        if self.line == Line::Directive {
            return Ok(TokenKind::MacroName);
        }
        self.note_significant(symbol, text);
        Ok(match symbol {
            symbol::CODE => TokenKind::Code,
            symbol::LABEL => TokenKind::Label,
            symbol::NUMBER => TokenKind::Number,
            symbol::OPERATOR => TokenKind::Operator,
            symbol::STRING => TokenKind::String,
            symbol::WORD | b'A'..=b'Z' if text.is_keyword() => TokenKind::Keyword,
            symbol::WORD | b'A'..=b'Z' => TokenKind::Identifier,
            _ => TokenKind::Punctuation,
        })
    }

    /// Takes the directive's own word. The preprocessor's code checks its line and its region.
    fn directive(&mut self, directive: Directive) {
        if self.problems.len() < MOST_FAILURES {
            let (mut ahead, mut macros) = (self.cursor.clone(), Macros::default());
            if let Err(problem) = self.regions.obey_one(directive, &mut ahead, &mut macros) {
                self.problems.push(*problem);
            }
        }
        self.cursor.take(1);
        self.cursor.word();
        self.line = Line::Directive;
    }

    /// Takes little, so that an unclosed comment or code literal does not hide the rest of the file.
    fn skip_invalid_text(&mut self) {
        let start = self.cursor.offset;
        match self.cursor.rest() {
            _ if self.problems.len() >= MOST_FAILURES => self.cursor.offset = self.text.len(),
            [b'"', ..] => self.cursor.skip_to_line_end(),
            [b'/', b'*', ..] | [b'[', b'{', ..] => self.cursor.offset += 2,
            _ => self.cursor.offset += self.text[start..].chars().next().map_or(1, char::len_utf8),
        }
    }

    fn note_significant(&mut self, symbol: u8, text: TextId) {
        self.significant.push(Significant { symbol, text, index: self.tokens.len() });
        self.line = Line::Tokens;
    }

    fn finish(mut self, most_nesting: usize) -> Lexed {
        let (mut builder, mut token_of_symbol) = (ChunkBuilder::default(), Vec::new());
        let (mut end, mut unparsed) = (self.text.len() as u32, 0..0);
        let symbols = with_stand_ins_for_includes(&self.significant);
        for &Significant { symbol, text, index } in &symbols {
            let bytes = &self.tokens[index].bytes;
            let span = Span { start: bytes.start as u32, end: bytes.end as u32 };
            if builder.nesting() > most_nesting {
                let message = format!("the text nests too deeply: the limit is {most_nesting}");
                self.problems.push(*Problem::error(span, message));
                (end, unparsed) = (span.start, index..symbols[symbols.len() - 1].index + 1);
                break;
            }
            builder.push(symbol, Token { span, text });
            token_of_symbol.push(index);
        }
        let Lexer { tokens, texts, problems, .. } = self;
        Lexed { tokens, chunk: builder.take(end), token_of_symbol, unparsed, texts, problems }
    }
}

/// The grammar knows no `include`, since loading puts the file's text in its place. So here it is
/// shown `dump "name";` where a statement can start, and two strings anywhere else.
fn with_stand_ins_for_includes(mut rest: &[Significant]) -> Vec<Significant> {
    let mut symbols = Vec::<Significant>::with_capacity(rest.len());
    while let Some((&first, later)) = rest.split_first() {
        rest = later;
        let is_include = (first.symbol, first.text) == (symbol::WORD, TextId::INCLUDE);
        let (true, [name @ Significant { symbol: symbol::STRING, .. }, later @ ..]) =
            (is_include, rest)
        else {
            symbols.push(first);
            continue;
        };
        rest = later;
        match symbols.last().map(|previous| previous.symbol) {
            None | Some(b';' | b'{' | b'}' | symbol::IN | symbol::THEN | symbol::ELSE) => {
                let dump = Significant { symbol: symbol::DUMP, ..first };
                symbols.extend([dump, *name, Significant { symbol: b';', ..*name }]);
            }
            Some(_) => symbols.extend([Significant { symbol: symbol::STRING, ..first }, *name]),
        }
    }
    symbols
}
