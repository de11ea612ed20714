//! Shows a diagnostic in rustc's style.

use annotate_snippets::{Annotation, AnnotationKind, Group, Level, Renderer, Snippet};

use super::{Diagnostic, Location, Severity};

pub(super) fn render(diagnostic: &Diagnostic, colored: bool) -> String {
    let mut first = Group::with_title(level(diagnostic).primary_title(&diagnostic.message));
    first = first.elements(diagnostic.location.as_ref().map(excerpt));
    let mut placed = Vec::new();
    for note in &diagnostic.notes {
        // Titles are the only text that the renderer clears of control characters.
        let message = without_escapes(&note.message);
        match &note.location {
            Some(location) => {
                placed.push(level(note).secondary_title(message).element(excerpt(location)))
            }
            None => first = first.element(level(note).message(message)),
        }
    }
    placed.insert(0, first);
    let renderer = if colored { Renderer::styled() } else { Renderer::plain() };
    with_true_columns(&renderer.render(&placed), diagnostic)
}

pub(super) fn render_short(diagnostic: &Diagnostic) -> String {
    let place = diagnostic.location.as_ref().map(|location| format!("{location}: "));
    let helps = diagnostic.notes.iter().filter(|note| note.severity == Severity::Help);
    let parts = [diagnostic].into_iter().chain(helps);
    let parts: Vec<_> = parts.map(|it| format!("{}: {}", it.severity, it.message)).collect();
    without_escapes(&(place.unwrap_or_default() + &parts.join("; ")).replace('\n', "\\n"))
}

fn level(diagnostic: &Diagnostic) -> Level<'static> {
    match diagnostic.severity {
        Severity::Error => Level::ERROR,
        Severity::Warning => Level::WARNING,
        Severity::Note => Level::NOTE,
        Severity::Help => Level::HELP,
    }
}

fn excerpt(location: &Location) -> Snippet<'_, Annotation<'_>> {
    Snippet::source(location.line_text())
        .line_start(location.line())
        .path(without_escapes(&location.path().to_string_lossy()))
        .annotation(AnnotationKind::Primary.span(location.marked()))
}

/// The renderer counts a column from the start of the excerpt, which in a very long line is not
/// the start of the line.
fn with_true_columns(mut text: &str, diagnostic: &Diagnostic) -> String {
    let mut mended = String::with_capacity(text.len());
    let all = [diagnostic].into_iter().chain(&diagnostic.notes);
    for location in all.filter_map(Diagnostic::location).filter(|it| it.skipped_columns() > 0) {
        let (line, column) = (location.line(), location.column());
        let shown = format!(":{line}:{}\n", column - location.skipped_columns());
        if let Some((before, after)) = text.split_once(&shown) {
            mended += &format!("{before}:{line}:{column}\n");
            text = after;
        }
    }
    mended + text
}

fn without_escapes(text: &str) -> String {
    text.replace(|character: char| character.is_control() && character != '\n', "\u{FFFD}")
}
