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
mod statements;
mod texts;
mod token;
mod values;

pub(crate) use cursor::offset_in_literal;
pub(crate) use directives::is_macro_name;
pub(crate) use operator::Operator;
pub(crate) use preprocessor::Preprocessor;
pub(crate) use recovery::Piece;

/// Parses the files that are open in `preprocessor`, one chunk at a time.
pub(crate) fn pieces<'a, 'b>(preprocessor: &'a mut Preprocessor<'b>) -> Pieces<'a, 'b> {
    Pieces { preprocessor, parsed: Vec::new().into_iter(), has_failed: false }
}

pub(crate) struct Pieces<'a, 'b> {
    preprocessor: &'a mut Preprocessor<'b>,
    /// What is left of the latest chunk.
    parsed: std::vec::IntoIter<Piece>,
    has_failed: bool,
}

impl Iterator for Pieces<'_, '_> {
    type Item = Piece;

    fn next(&mut self) -> Option<Piece> {
        loop {
            if let Some(piece) = self.parsed.next() {
                return Some(piece);
            }
            if self.has_failed {
                return None;
            }
            let pieces = match self.preprocessor.next_chunk() {
                Ok(None) => return None,
                Ok(Some(chunk)) => recovery::pieces_of(&chunk, &mut self.preprocessor.texts),
                Err(problem) => {
                    self.has_failed = true;
                    let chunk = self.preprocessor.take_whole_statements();
                    let mut pieces = recovery::pieces_of(&chunk, &mut self.preprocessor.texts);
                    pieces.push(Piece::fatal(problem));
                    pieces
                }
            };
            self.parsed = pieces.into_iter();
        }
    }
}
