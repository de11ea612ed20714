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
    renderer.render(&placed)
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

fn without_escapes(text: &str) -> String {
    text.replace(|character: char| character.is_control() && character != '\n', "\u{FFFD}")
}
