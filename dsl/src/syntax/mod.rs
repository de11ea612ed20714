//! From text to a typed syntax tree. pest's types do not leave this module.
//!
//! The preprocessor splices includes, reads tokens and cuts them into chunks of whole
//! statements. Each chunk is parsed alone, so evaluation starts before parsing has ended and only a
//! few trees are alive at once.

pub(crate) mod ast;
mod chunk;
mod cursor;
mod directives;
mod expected;
#[rustfmt::skip]
#[allow(dead_code, reason = "generated")]
mod grammar;
mod operator;
mod pairs;
mod parser;
mod preprocessor;
mod recovery;
mod statements;
mod texts;
mod token;
mod values;

pub(crate) use directives::is_macro_name;
pub(crate) use operator::Operator;
pub(crate) use preprocessor::Preprocessor;
pub(crate) use recovery::Piece;

/// Parses the files that are open in `preprocessor`, one chunk at a time.
pub(crate) fn pieces(preprocessor: &mut Preprocessor) -> impl Iterator<Item = Piece> {
    let mut has_failed = false;
    let next_pieces =
        move || match (!has_failed).then(|| preprocessor.next_chunk().transpose())?? {
            Ok(chunk) => Some(recovery::pieces_of(&chunk, &mut preprocessor.texts)),
            Err(problem) => {
                has_failed = true;
                let chunk = preprocessor.take_whole_statements();
                let mut pieces = recovery::pieces_of(&chunk, &mut preprocessor.texts);
                pieces.push(Piece::fatal(problem));
                Some(pieces)
            }
        };
    std::iter::from_fn(next_pieces).flatten()
}
