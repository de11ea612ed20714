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

    pub const ASSERT: u8 = b'A';
    pub const CLASS: u8 = b'B';
    pub const DEF: u8 = b'C';
    pub const DEFM: u8 = b'D';
    pub const DEFSET: u8 = b'E';
    pub const DEFTYPE: u8 = b'F';
    pub const DEFVAR: u8 = b'G';
    pub const DUMP: u8 = b'H';
    pub const FOREACH: u8 = b'I';
    pub const IF: u8 = b'J';
    pub const LET: u8 = b'K';
    pub const MULTICLASS: u8 = b'L';
    pub const ELSE: u8 = b'M';
    pub const FIELD: u8 = b'N';
    pub const IN: u8 = b'O';
    pub const THEN: u8 = b'P';
    /// `append` or `prepend`.
    pub const LET_MODE: u8 = b'Q';

    /// These stand in for a part that has been read alone. The lexer gives neither.
    pub const KNOWN_DEF: u8 = b'd';
    pub const KNOWN_LET: u8 = b'k';

    pub const STATEMENT_KEYWORDS: std::ops::RangeInclusive<u8> = ASSERT..=MULTICLASS;
}

/// These are the first texts, so the id of a word tells whether it is one of them.
pub(super) const KNOWN_WORDS: [(&str, u8); 28] = [
    ("include", symbol::WORD),
    ("false", symbol::WORD),
    ("true", symbol::WORD),
    ("assert", symbol::ASSERT),
    ("class", symbol::CLASS),
    ("def", symbol::DEF),
    ("defm", symbol::DEFM),
    ("defset", symbol::DEFSET),
    ("deftype", symbol::DEFTYPE),
    ("defvar", symbol::DEFVAR),
    ("dump", symbol::DUMP),
    ("foreach", symbol::FOREACH),
    ("if", symbol::IF),
    ("let", symbol::LET),
    ("multiclass", symbol::MULTICLASS),
    ("else", symbol::ELSE),
    ("field", symbol::FIELD),
    ("in", symbol::IN),
    ("then", symbol::THEN),
    ("bit", symbol::WORD),
    ("bits", symbol::WORD),
    ("code", symbol::WORD),
    ("dag", symbol::WORD),
    ("int", symbol::WORD),
    ("list", symbol::WORD),
    ("string", symbol::WORD),
    ("append", symbol::LET_MODE),
    ("prepend", symbol::LET_MODE),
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
