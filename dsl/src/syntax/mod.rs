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
mod statements;
mod values;

pub(crate) use directives::is_macro_name;
pub(crate) use operator::Operator;
pub(crate) use parser::parse;
pub(crate) use preprocessor::Preprocessor;
