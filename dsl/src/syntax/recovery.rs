//! Goes on after a syntax error, with the next top-level statement.

use super::ast::{TextId, Tree};
use super::chunk::Chunk;
use super::parser::parse;
use super::texts::Texts;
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
pub(super) fn pieces_of(chunk: &Chunk, texts: &mut Texts) -> Vec<Piece> {
    if let Ok(tree) = parse(chunk, texts) {
        return vec![Piece::Tree(tree)];
    }
    let (mut pieces, mut statements) = (Vec::new(), chunk.statements());
    while let Some(mut range) = statements.next() {
        let problem = match parse(&chunk.part(range.clone()), texts) {
            Ok(tree) => {
                pieces.push(Piece::Tree(tree));
                continue;
            }
            Err(problem) => problem,
        };
        // If a `{` is missing, what was to be its body reads as statements up to the stray `}`.
        if let Some(&brace) = chunk.stray_braces.iter().find(|&&brace| brace >= range.start)
            && brace >= range.end
            && chunk.symbols[range.clone()].ends_with(b";")
        {
            range.end = statements.find(|it| it.contains(&brace)).map_or(range.end, |it| it.end);
        }
        let spellings = chunk.tokens[range]
            .iter()
            .filter(|token| token.text != TextId::NONE)
            .map(|token| texts.spelling(token.text));
        let words = spellings.flat_map(|text| text.as_bytes().split(|&byte| !is_word_byte(byte)));
        let words = words.filter(|word| !word.is_empty()).map(<[u8]>::to_vec).collect();
        pieces.push(Piece::Broken { problem, words });
    }
    pieces
}
