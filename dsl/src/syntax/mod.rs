//! From text to a typed syntax tree. pest's types do not leave this module.
//!
//! The preprocessor splices includes, reads tokens and cuts them into chunks of whole
//! statements. Each chunk is parsed alone, so evaluation starts before parsing has ended and only a
//! few trees are alive at once.
//!
//! `lossless` runs the same lexer (`cursor`) and the same grammar on one file, and keeps everything.

pub(crate) mod ast;
mod chunk;
mod cursor;
mod directives;
mod expected;
#[rustfmt::skip]
#[allow(dead_code, reason = "generated")]
mod grammar;
#[cfg(feature = "lossless")]
pub mod lossless;
mod operator;
mod pairs;
mod parser;
mod preprocessor;
mod recovery;
mod shapes;
mod statements;
mod texts;
mod token;
mod values;

pub(crate) use cursor::offset_in_literal;
pub(crate) use directives::is_macro_name;
pub(crate) use operator::Operator;
#[cfg(feature = "session")]
pub(crate) use preprocessor::Checkpoint;
pub(crate) use preprocessor::Preprocessor;
pub(crate) use recovery::Piece;

/// Parses the files that are open in `preprocessor`, one chunk at a time.
pub(crate) fn pieces(preprocessor: &mut Preprocessor) -> impl Iterator<Item = Piece> {
    std::iter::from_fn(|| preprocessor.next_pieces()).flatten()
}
