//! Goes on after a syntax error, with the next top-level statement.

use super::ast::{TextId, Tree};
use super::chunk::Chunk;
use super::parser::{parse, parse_if_sound};
use super::shapes::Shapes;
use super::texts::Texts;
use super::token::Token;
use crate::diagnostic::{Problem, Reach};
use crate::source::is_word_byte;

/// What the parser hands to the evaluator, in source order.
pub(crate) enum Piece {
    Tree(Tree),
    /// Text that cannot be read, with its words: any of them may be a name that it was to define.
    Broken {
        problem: Box<Problem>,
        words: Vec<Vec<u8>>,
    },
}

impl Piece {
    pub fn fatal(problem: Box<Problem>) -> Piece {
        Piece::Broken { problem: problem.reaching(Reach::Fatal), words: Vec::new() }
    }
}

/// One tree or, if the chunk has a mistake, a piece for each of its statements.
pub(super) fn pieces_of(chunk: &Chunk, texts: &mut Texts, shapes: &mut Shapes) -> Vec<Piece> {
    if let Some(tree) = parse_if_sound(chunk, texts, shapes) {
        return vec![Piece::Tree(tree)];
    }
    let mut pieces = Vec::new();
    let mut statements = chunk.statements().into_iter();
    while let Some(mut range) = statements.next() {
        let problem = match parse(&chunk.part(range.clone()), texts, shapes) {
            Ok(tree) => {
                pieces.push(Piece::Tree(tree));
                continue;
            }
            Err(problem) => problem,
        };
        // If a `{` is missing, what was to be its body reads as statements up to the stray `}`.
        if let Some(&brace) = chunk.stray_braces.iter().find(|&&brace| brace >= range.start)
            && chunk.symbols[range.clone()].ends_with(b";")
        {
            while range.end <= brace
                && let Some(next) = statements.next()
            {
                range.end = next.end;
            }
        }
        pieces.push(Piece::Broken { problem, words: words_in(&chunk.tokens[range], texts) });
    }
    pieces
}

/// With the words in strings, since a string can name a def too.
fn words_in(tokens: &[Token], texts: &Texts) -> Vec<Vec<u8>> {
    let mut words = Vec::new();
    for token in tokens {
        if token.text == TextId::NONE {
            continue;
        }
        for word in texts.spelling(token.text).as_bytes().split(|&byte| !is_word_byte(byte)) {
            if !word.is_empty() {
                words.push(word.to_vec());
            }
        }
    }
    words
}
