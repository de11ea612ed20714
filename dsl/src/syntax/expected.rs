//! Says in the language's terms what the parser wanted, and what it found.

use pest::error::{Error, ErrorVariant, InputLocation};

use super::chunk::Chunk;
use super::grammar::Rule;
use super::texts::Texts;
use super::token::symbol;
use crate::diagnostic::Problem;

/// Of the rules that failed furthest into the text, the first one listed here is reported.
const WANTED: &[(Rule, &str)] = &[
    (Rule::want_close_paren, "`,` or `)`"),
    (Rule::want_close_bracket, "`,` or `]`"),
    (Rule::want_close_angle, "`,` or `>`"),
    (Rule::want_close_brace, "`,` or `}`"),
    (Rule::want_semicolon, "`;`"),
    (Rule::want_equals, "`=`"),
    (Rule::want_in, "`in`"),
    (Rule::want_then, "`then`"),
    (Rule::want_colon, "`:`"),
    (Rule::want_comma, "`,`"),
    (Rule::want_open_brace, "`{`"),
    (Rule::want_open_paren, "`(`"),
    (Rule::want_body, "`:`, `{` or `;`"),
    (Rule::want_item_or_brace, "a field, `let`, `defvar`, `assert`, `dump` or `}`"),
    (Rule::want_statement_or_brace, "a statement or `}`"),
    (Rule::want_statement, "a statement, such as `class`, `def` or `let`"),
    (Rule::want_value, "a value"),
    (Rule::value, "a value"),
    (Rule::arguments, "a value or `>`"),
    (Rule::bit_list, "a value or `}`"),
    (Rule::type_name, "a type"),
    (Rule::declaration, "a type"),
    (Rule::label, "a `$name`"),
    (Rule::field_name, "a field name"),
    (Rule::identifier, "a name"),
    (Rule::binding, "a field name"),
];

/// The words that can start a statement.
pub const STATEMENT_KEYWORDS: [&str; 13] = [
    "assert",
    "class",
    "def",
    "defm",
    "defset",
    "deftype",
    "defvar",
    "dump",
    "foreach",
    "if",
    "include",
    "let",
    "multiclass",
];

/// At which of the symbols that it was given the grammar failed.
pub(super) fn failed_at(error: &Error<Rule>) -> usize {
    let (InputLocation::Pos(at) | InputLocation::Span((at, _))) = error.location;
    at
}

/// `offset` is where in the chunk the grammar started.
pub(super) fn syntax_error(
    chunk: &Chunk,
    texts: &Texts,
    error: &Error<Rule>,
    offset: usize,
) -> Box<Problem> {
    let at = offset + failed_at(error);
    let failed = match &error.variant {
        ErrorVariant::ParsingError { positives, .. } => positives.as_slice(),
        ErrorVariant::CustomError { message } => {
            return Problem::error(chunk.span(at, at), message);
        }
    };
    let (rule, wanted) =
        WANTED.iter().find(|(rule, _)| failed.contains(rule)).unwrap_or(&(Rule::value, "a value"));

    let (next, spelling) = (chunk.symbols.get(at).copied(), texts.spelling(chunk.tokens[at].text));
    let word = if matches!(next, Some(symbol::WORD | b'A'..=b'Z')) { spelling } else { "" };
    let found = match next {
        None => "the end of the input".to_owned(),
        Some(symbol::STRING) => "a string".to_owned(),
        Some(symbol::CODE) => "a code literal".to_owned(),
        Some(symbol::LABEL) => format!("`${spelling}`"),
        Some(symbol::OPERATOR) => format!("`!{spelling}`"),
        Some(symbol::ASSERT..=symbol::THEN) => format!("the keyword `{spelling}`"),
        Some(other) if other.is_ascii_alphabetic() => format!("`{spelling}`"),
        Some(punctuation) => format!("`{}`", char::from(punctuation)),
    };
    let problem = Problem::error(chunk.span(at, at), format!("expected {wanted}, found {found}"));
    if !matches!(rule, Rule::want_statement | Rule::want_statement_or_brace) {
        return problem;
    }
    match next {
        Some(b';') if chunk.symbols[..at].ends_with(b"}") => {
            problem.help("no `;` follows a closing brace")
        }
        Some(b'#') => problem.help(
            "the directives are `#define`, `#ifdef`, `#ifndef`, `#else` and `#endif`, each first on its line",
        ),
        _ => problem.suggest(word, STATEMENT_KEYWORDS),
    }
}
