//! Errors and warnings as a client shows them.

use std::collections::BTreeMap;

use gen_lsp_types::{self as lsp, DiagnosticRelatedInformation, DiagnosticSeverity};
use serde_json::{Value, json};
use tdgen_dsl::{Diagnostic, Severity};

use crate::documents::{Documents, FileId};
use crate::expansion::{Expansion, Span};

pub type ByFile = BTreeMap<FileId, Vec<lsp::Diagnostic>>;

/// One that has no place is shown at the start of the root.
pub fn by_file(
    diagnostics: impl Iterator<Item = Diagnostic>,
    expansion: &Expansion,
    documents: &Documents,
) -> ByFile {
    let mut by_file = ByFile::new();
    for diagnostic in diagnostics {
        let span = diagnostic.location().map(|location| expansion.span_of(location));
        let shown = convert(&diagnostic, span.as_ref(), expansion, documents);
        if let Some(span) = &span
            && let Some(cause) = outermost_cause(&diagnostic, expansion)
            && cause.file != span.file
        {
            // Whoever edits a `defm` must see that it breaks something in another file.
            let related = related_place(span, "the error is here", documents);
            let echo = lsp::Diagnostic {
                range: cause.range(),
                related_information: Some(related.into_iter().collect()),
                data: None,
                ..shown.clone()
            };
            by_file.entry(cause.file).or_default().push(echo);
        }
        by_file
            .entry(span.map_or(expansion.root.file.clone(), |span| span.file))
            .or_default()
            .push(shown);
    }
    by_file
}

/// A statement that is unfinished at the end of its file runs on into the next, and so its error is
/// there. This shows it in the open document too.
pub fn add_unfinished_statements(found: &mut ByFile, expansion: &Expansion, documents: &Documents) {
    let has_error = |diagnostics: &Vec<lsp::Diagnostic>| {
        diagnostics.iter().any(|it| it.severity == Some(DiagnosticSeverity::Error))
    };
    if !found.values().any(has_error) {
        return;
    }
    for (file, document) in &documents.open {
        let (text, path) = (&document.text, expansion.path_of(file));
        if !path.is_some_and(|path| expansion.session.has_passed(path, usize::MAX)) {
            continue;
        }
        let end = text.as_str().trim_end().len();
        let last = text.tree().and_then(|tree| tree.errors().last());
        let Some(error) = last.filter(|error| error.range().end >= end) else { continue };
        let own = found.entry(file.clone()).or_default();
        if !own.iter().any(|it| it.range.end.line as usize == text.line_of(end)) {
            let diagnostic = Diagnostic::new(Severity::Error, error.message());
            let span = Span { file: file.clone(), text: text.clone(), bytes: end..end };
            own.push(convert(&diagnostic, Some(&span), expansion, documents));
        }
    }
}

/// For an open document that an error has kept evaluation from. It must not look clean.
pub fn of_unreached(
    file: &FileId,
    expansion: &Expansion,
    documents: &Documents,
) -> Vec<lsp::Diagnostic> {
    if !expansion.session.is_done() || expansion.path_of(file).is_some() {
        return Vec::new();
    }
    let (Some(last), Some(document)) = (expansion.errors().last(), documents.open.get(file)) else {
        return Vec::new();
    };
    let mut note = Diagnostic::new(
        Severity::Note,
        "this file is not evaluated, since its root stops at an error",
    );
    if let Some(location) = last.location() {
        note = note.with_note(Diagnostic::new(Severity::Note, last.message()).at(location.clone()));
    }
    let mut diagnostics = vec![convert(&note, None, expansion, documents)];
    for error in document.text.tree().into_iter().flat_map(|tree| tree.errors()) {
        let span = Span { file: file.clone(), text: document.text.clone(), bytes: error.range() };
        diagnostics.push(convert(
            &Diagnostic::new(Severity::Error, error.message()),
            Some(&span),
            expansion,
            documents,
        ));
    }
    diagnostics
}

/// The last of the steps by which the record of an error came to be.
fn outermost_cause(diagnostic: &Diagnostic, expansion: &Expansion) -> Option<Span> {
    if diagnostic.severity() != Severity::Error {
        return None;
    }
    let mut steps = diagnostic.notes().iter().filter(|note| note.message().starts_with("in "));
    Some(expansion.span_of(steps.next_back()?.location()?))
}

fn convert(
    diagnostic: &Diagnostic,
    span: Option<&Span>,
    expansion: &Expansion,
    documents: &Documents,
) -> lsp::Diagnostic {
    let (mut message, mut related) = (diagnostic.message().to_owned(), Vec::new());
    for note in diagnostic.notes() {
        match note.location() {
            Some(at) => {
                related.extend(related_place(&expansion.span_of(at), note.message(), documents))
            }
            None if note.message().starts_with("included from ") => {}
            None => message += &format!("\n{}: {}", note.severity(), note.message()),
        }
    }
    lsp::Diagnostic {
        range: span.map(Span::range).unwrap_or_default(),
        severity: Some(match diagnostic.severity() {
            Severity::Error => DiagnosticSeverity::Error,
            Severity::Warning => DiagnosticSeverity::Warning,
            _ => DiagnosticSeverity::Information,
        }),
        source: Some("tdgen".to_owned()),
        message: message.into(),
        related_information: if related.is_empty() { None } else { Some(related) },
        data: span.and_then(|span| fix(diagnostic, span)).map(|fix| json!(fix)),
        ..lsp::Diagnostic::default()
    }
}

fn related_place(
    span: &Span,
    message: &str,
    documents: &Documents,
) -> Option<DiagnosticRelatedInformation> {
    Some(DiagnosticRelatedInformation {
        location: span.location(documents)?,
        message: message.to_owned(),
    })
}

/// A suggestion is a fix only if the misspelt name is what is marked, and not computed elsewhere.
fn fix(diagnostic: &Diagnostic, span: &Span) -> Option<lsp::TextEdit> {
    let suggestion = |note: &'_ Diagnostic| {
        Some(note.message().strip_prefix("did you mean `")?.strip_suffix("`?")?.to_owned())
    };
    let new_text = diagnostic.notes().iter().find_map(suggestion)?;
    let marked = span.text.as_str().get(span.bytes.clone())?;
    let sigils: &[char] = if new_text.starts_with(['!', '$']) { &['"'] } else { &['"', '!', '$'] };
    let start = span.bytes.end - marked.trim_start_matches(sigils).len();
    let name = marked.trim_start_matches(sigils).trim_end_matches('"');
    let is_named = ["`", "`!", "`$"]
        .iter()
        .any(|open| diagnostic.message().contains(&format!("{open}{name}`")));
    is_named.then(|| lsp::TextEdit { range: span.text.range(start..start + name.len()), new_text })
}

/// The edit that would mend a diagnostic, if one is known.
pub fn fix_of(diagnostic: &lsp::Diagnostic) -> Option<lsp::TextEdit> {
    serde_json::from_value(diagnostic.data.clone().unwrap_or(Value::Null)).ok()
}
