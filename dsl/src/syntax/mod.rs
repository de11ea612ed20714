//! From text to a typed syntax tree. pest's types do not leave this module.
//!
//! The preprocessor splices includes, drops comments and cuts the result into chunks of whole
//! statements. Each chunk is parsed alone, so evaluation starts before parsing has ended and only a
//! few trees are alive at once.

pub(crate) mod ast;
mod chunk;
mod cursor;
mod directives;
mod expected;
mod operator;
mod parser;
mod preprocessor;
mod recovery;
mod statements;
mod values;

pub(crate) use directives::is_macro_name;
pub(crate) use operator::Operator;
pub(crate) use preprocessor::Preprocessor;
pub(crate) use recovery::Piece;

/// Parses the files that are open in `preprocessor`, for as long as `deliver` wants more.
pub(crate) fn parse_all(preprocessor: &mut Preprocessor, mut deliver: impl FnMut(Piece) -> bool) {
    let mut deliver_all = |pieces: Vec<Piece>| pieces.into_iter().all(&mut deliver);
    while let Some(chunk) = preprocessor.next_chunk().transpose() {
        match chunk {
            Ok(chunk) if deliver_all(recovery::pieces_of(&chunk)) => {}
            Ok(_) => return,
            Err(problem) => {
                let mut pieces = recovery::pieces_of(&preprocessor.take_whole_statements());
                pieces.push(Piece::fatal(problem));
                deliver_all(pieces);
                return;
            }
        }
    }
}
