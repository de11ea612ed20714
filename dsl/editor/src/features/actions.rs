//! Quick fixes, and the command that shows what unsaved edits do to the records.

use std::collections::HashMap;

use gen_lsp_types::{self as lsp, CodeAction, CodeActionKind, Command, WorkspaceEdit};
use serde_json::json;
use tdgen_dsl::{Error, session};
use tdgen_review::{Comparison, TextOptions};

use crate::diagnostics::fix_of;
use crate::documents::{Buffers, Document, FileId};
use crate::expansion;
use crate::view::View;

/// Its argument is the URI of an open document.
pub const SHOW_CHANGES: &str = "tdgen.showChanges";

pub fn offer(
    file: &FileId,
    document: &Document,
    diagnostics: &[lsp::Diagnostic],
    range: lsp::Range,
) -> Vec<CodeAction> {
    let mut actions = Vec::new();
    for diagnostic in diagnostics {
        let is_near = diagnostic.range.start.line <= range.end.line
            && range.start.line <= diagnostic.range.end.line;
        let Some(edit) = fix_of(diagnostic).filter(|_| is_near) else { continue };
        actions.push(CodeAction {
            title: format!("Change to `{}`", edit.new_text),
            kind: Some(CodeActionKind::QuickFix),
            diagnostics: Some(vec![diagnostic.clone()]),
            is_preferred: Some(true),
            edit: Some(WorkspaceEdit {
                changes: Some(HashMap::from([(document.uri.clone(), vec![edit])])),
                ..WorkspaceEdit::default()
            }),
            ..CodeAction::default()
        });
    }
    if let FileId::Disk(path) = file
        && std::fs::read(path).is_ok_and(|saved| session::decode(saved) != document.text.as_str())
    {
        let title = "Show what the unsaved edits do to the records".to_owned();
        let arguments = Some(vec![json!(document.uri)]);
        let command = Command {
            title: title.clone(),
            tooltip: None,
            command: SHOW_CHANGES.to_owned(),
            arguments,
        };
        actions.push(CodeAction {
            title,
            kind: Some(CodeActionKind::Source),
            command: Some(command),
            ..CodeAction::default()
        });
    }
    actions
}

/// The report of a diff, from the root as it is saved to the root with every unsaved edit.
pub fn changes(view: View<'_>) -> Result<String, String> {
    if let Some(error) = view.expansion.errors().next() {
        return Err(format!("The edited version does not expand: {}", error.to_short_string()));
    }
    let root = &view.expansion.root;
    let load = |buffers, version: &str| {
        let records = expansion::loader(view.host, root, buffers).load_file(root.file.path());
        records.map_err(|error| {
            format!("The {version} version does not expand: {}", first_line(&error))
        })
    };
    let (old, new) =
        (load(Buffers::default(), "saved")?, load(view.documents.buffers.clone(), "edited")?);
    let diff = Comparison::new(&old, &new).run().map_err(|error| first_line(&error))?;
    let mut text = Vec::new();
    diff.write_text(&mut text, &TextOptions::default()).map_err(|error| error.to_string())?;
    if text.is_empty() {
        return Ok("The unsaved edits change no record.".to_owned());
    }
    Ok(String::from_utf8_lossy(&text).into_owned())
}

fn first_line(error: &Error) -> String {
    let first = error.diagnostics().iter().find(|it| it.severity() == tdgen_dsl::Severity::Error);
    first.map(|diagnostic| diagnostic.to_short_string()).unwrap_or_default()
}
