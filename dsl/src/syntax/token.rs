//! Tokens, and the one character by which the grammar knows each.

use super::ast::TextId;
use crate::source::Span;

#[derive(Clone, Copy)]
pub(super) struct Token {
    pub span: Span,
    /// Of a word or a number as written, and of anything else without its quotes or its sigil.
    /// Punctuation has none.
    pub text: TextId,
}

/// The characters for what is not punctuation. They must agree with `grammar.pest`.
pub(super) mod symbol {
    pub const CODE: u8 = b'c';
    pub const ELLIPSIS: u8 = b'e';
    pub const LABEL: u8 = b'l';
    pub const NUMBER: u8 = b'n';
    pub const OPERATOR: u8 = b'o';
    pub const STRING: u8 = b's';
    pub const WORD: u8 = b'w';

    pub const STATEMENT_KEYWORDS: std::ops::RangeInclusive<u8> = b'A'..=b'L';
    pub const ELSE: u8 = b'M';
    pub const IN: u8 = b'O';
    pub const THEN: u8 = b'P';
}

/// These are the first texts, so the id of a word tells whether it is one of them.
pub(super) const KNOWN_WORDS: [(&str, u8); 28] = [
    ("include", symbol::WORD),
    ("false", symbol::WORD),
    ("true", symbol::WORD),
    ("assert", b'A'),
    ("class", b'B'),
    ("def", b'C'),
    ("defm", b'D'),
    ("defset", b'E'),
    ("deftype", b'F'),
    ("defvar", b'G'),
    ("dump", b'H'),
    ("foreach", b'I'),
    ("if", b'J'),
    ("let", b'K'),
    ("multiclass", b'L'),
    ("else", symbol::ELSE),
    ("field", b'N'),
    ("in", symbol::IN),
    ("then", symbol::THEN),
    ("bit", symbol::WORD),
    ("bits", symbol::WORD),
    ("code", symbol::WORD),
    ("dag", symbol::WORD),
    ("int", symbol::WORD),
    ("list", symbol::WORD),
    ("string", symbol::WORD),
    ("append", b'Q'),
    ("prepend", b'Q'),
];

impl TextId {
    pub(super) const NONE: TextId = TextId(0);
    pub(super) const INCLUDE: TextId = TextId(0);
    pub(super) const FALSE: TextId = TextId(1);
    pub(super) const TRUE: TextId = TextId(2);

    /// The last two known words mean something only after `let`.
    pub(super) fn is_keyword(self) -> bool {
        (self.0 as usize) < KNOWN_WORDS.len() - 2
    }

    pub(super) fn symbol_of_word(self) -> u8 {
        KNOWN_WORDS.get(self.0 as usize).map_or(symbol::WORD, |&(_, symbol)| symbol)
    }
}
