//! Checks the Rust that a description holds, so that a mistake is shown in the `.td` file.

use std::panic::{AssertUnwindSafe, catch_unwind};

use proc_macro2::{Span, TokenStream, TokenTree};
use syn::parse::Parser;
use tdgen_dsl::collecting::Collect;
use tdgen_dsl::{Error, ErrorKind};

use crate::isa::Code;
use crate::tables::markdown::without_indent;

const MOST_BLOCK_TOKENS: usize = 10_000;
/// A path is parsed again as part of the generated file, on a stack that is not sized for it.
const MOST_PATH_TOKENS: usize = 32;
/// `syn` recurses, and any token can nest. Stack that is not used is not paid for.
const STACK_FOR_TOKEN: usize = 64 << 10;
const LEAST_STACK: usize = 2 << 20;

#[derive(Clone, Copy)]
pub(crate) enum Syntax {
    Block,
    Bound,
    ModulePath,
}

/// Each code as lines, without its indent where that is safe to change.
pub(crate) fn check(codes: &[Code<'_>], syntax: Syntax) -> Result<Vec<Vec<String>>, Error> {
    let Some(longest) = codes.iter().max_by_key(|code| most_tokens(code.text)) else {
        return Ok(Vec::new());
    };
    let tokens = most_tokens(longest.text);
    let (what, most, help) = match syntax {
        Syntax::Block => ("code", MOST_BLOCK_TOKENS, "move it into a function of your crate"),
        Syntax::Bound | Syntax::ModulePath => {
            ("a path", MOST_PATH_TOKENS, "give it a shorter name in your crate")
        }
    };
    if tokens > most {
        let error = longest.def.error(format!("{what} can have at most {most} tokens"));
        return Err(error.with_help(help));
    }
    let texts = codes.iter().map(|code| code.text).collect_vec();
    // A thread also takes with it the copy of each text that `proc-macro2` keeps for spans.
    let parse_all = || texts.iter().map(|text| parse(text, syntax)).collect_vec();
    let parsed: Vec<_> = with_stack_for(tokens, parse_all).map_err(|error| {
        let reason = error.diagnostics()[0].message();
        longest
            .def
            .error(format!("cannot check {what} of {tokens} tokens: {reason}"))
            .with_help(help)
    })?;
    let located = |(code, parsed): (&Code, Result<_, (usize, String)>)| {
        parsed.or_else(|(offset, message)| {
            let field = code.def.require_field(code.field)?;
            Err(field.error_in_text(offset, format!("this is not valid Rust: {message}")))
        })
    };
    codes.iter().zip(parsed).map(located).try_collect_vec()
}

/// Ends each of `lines`, which [`check`] gave for `code`, with a comment that tells its place.
/// rustc quotes the line of an error, and so leads the reader there.
pub(crate) fn with_places(code: &Code<'_>, lines: Vec<String>, has_numbers: bool) -> Vec<String> {
    let written = code.def.field(code.field).and_then(|field| field.location_of_text());
    let location = written.clone().unwrap_or_else(|| code.def.location());
    let file = location.path().file_name().unwrap_or_default().to_string_lossy();
    let leading = &code.text[..code.text.len() - code.text.trim_start().len()];
    let mut marked = Vec::new();
    for (index, line) in lines.into_iter().enumerate() {
        let offset = if written.is_some() { leading.matches('\n').count() + index } else { 0 };
        let number =
            if has_numbers { format!(":{}", location.line() + offset) } else { String::new() };
        let comment = format!("// {}{number}", file.escape_debug());
        if line.contains('\n') {
            // A comment could land inside a string.
            marked.extend([comment, line]);
        } else if line.is_empty() {
            marked.push(line);
        } else {
            marked.push(format!("{line} {comment}"));
        }
    }
    marked
}

/// Runs `work` on a stack that lets `syn` nest this many tokens.
pub(crate) fn with_stack_for<T: Send>(
    tokens: usize,
    work: impl FnOnce() -> T + Send,
) -> Result<T, Error> {
    let outcome = tdgen_dsl::with_stack(LEAST_STACK + tokens * STACK_FOR_TOKEN, || {
        catch_unwind(AssertUnwindSafe(work))
    })?;
    outcome.map_err(|_| Error::new(ErrorKind::Invalid, "the Rust parser failed"))
}

fn most_tokens(text: &str) -> usize {
    text.split_whitespace().count() + text.bytes().filter(u8::is_ascii_punctuation).count()
}

/// An error is a byte offset and a message.
fn parse(text: &str, syntax: Syntax) -> Result<Vec<String>, (usize, String)> {
    // A span that is in no text means that the tokens ran out.
    let offset = |span: Span| match span.source_text() {
        Some(_) => span.byte_range().start,
        None => text.trim_end().len(),
    };
    let tokens: TokenStream = text.parse().map_err(|error: proc_macro2::LexError| {
        (
            offset(error.span()),
            "a bracket, a literal or a comment is not closed, or not opened".to_owned(),
        )
    })?;
    let is_indentable = !has_literal_over_lines(tokens.clone());
    let parsed = match syntax {
        Syntax::Block => syn::Block::parse_within.parse2(tokens).map(drop),
        Syntax::Bound => syn::parse2::<syn::TraitBound>(tokens).map(drop),
        Syntax::ModulePath => syn::Path::parse_mod_style.parse2(tokens).map(drop),
    };
    parsed.map_err(|error| (offset(error.span()), error.to_string()))?;
    Ok(if is_indentable { without_indent(text) } else { vec![text.trim().to_owned()] })
}

fn has_literal_over_lines(tokens: TokenStream) -> bool {
    tokens.into_iter().any(|token| match token {
        TokenTree::Group(group) => has_literal_over_lines(group.stream()),
        TokenTree::Literal(literal) => literal.to_string().contains('\n'),
        _ => false,
    })
}
