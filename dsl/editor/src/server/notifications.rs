//! What the client tells the server.

use std::sync::Arc;

use gen_lsp_types::{
    DidChangeTextDocumentParams, DidChangeWorkspaceFoldersParams, DidCloseTextDocumentParams,
    DidOpenTextDocumentParams, TextDocumentContentChangeEvent as Change, Uri,
};
use lsp_server::Notification;
use serde_json::{from_value, json};

use super::{Server, Stage};
use crate::documents::Document;
use crate::text::Text;
use crate::uris;

impl Server<'_> {
    pub(super) fn take_notice(&mut self, Notification { method, params }: Notification) {
        let outcome = match method.as_str() {
            "exit" => return self.end(),
            _ if self.stage != Stage::Running => return,
            "initialized" => return self.watch_files(),
            "textDocument/didSave" | "workspace/didChangeWatchedFiles" => {
                self.editor.check_again();
                return self.editor.files_have_changed();
            }
            "textDocument/didOpen" => from_value(params).map(|params| self.open(params)),
            "textDocument/didChange" => from_value(params).map(|params| self.change(params)),
            "textDocument/didClose" => from_value(params).map(|params| self.close(&params)),
            "workspace/didChangeWorkspaceFolders" => {
                from_value(params).map(|params| self.change_folders(params))
            }
            _ => return,
        };
        if let Err(error) = outcome {
            self.client.complain_of_garbage(&format!("{method}: {error}"));
        }
    }

    fn watch_files(&mut self) {
        if self.client.abilities.watches_files {
            let patterns = ["**/*.td", "**/tdgen.toml", "**/tablegen_compile_commands.yml"];
            let watchers = patterns.map(|pattern| json!({ "globPattern": pattern }));
            let registration = json!({
                "id": "files",
                "method": "workspace/didChangeWatchedFiles",
                "registerOptions": { "watchers": watchers },
            });
            self.client
                .ask("client/registerCapability", json!({ "registrations": [registration] }));
        }
    }

    fn open(
        &mut self,
        DidOpenTextDocumentParams { text_document: item }: DidOpenTextDocumentParams,
    ) {
        let line_end = if item.text.contains("\r\n") { "\r\n" } else { "\n" };
        let (file, text) = (self.editor.documents.id(&item.uri), Arc::new(Text::new(item.text)));
        self.editor.open(file, Document { uri: item.uri, version: item.version, text, line_end });
    }

    fn change(&mut self, params: DidChangeTextDocumentParams) {
        let (version, uri) =
            (params.text_document.version, params.text_document.text_document_identifier.uri);
        let file = self.editor.documents.id(&uri);
        let Some(old) = self.editor.documents.open.get(&file) else { return };
        let mut text = old.text.clone();
        for change in params.content_changes {
            text = Arc::new(match change {
                Change::TextDocumentContentChangePartial(it) => {
                    text.with(text.bytes(it.range), &it.text)
                }
                Change::TextDocumentContentChangeWholeDocument(it) => Text::new(it.text),
            });
        }
        let line_end = old.line_end;
        self.editor.change(file, Document { uri, version, text, line_end });
    }

    fn close(&mut self, params: &DidCloseTextDocumentParams) {
        let file = self.editor.documents.id(&params.text_document.uri);
        self.editor.close(&file);
    }

    fn change_folders(
        &mut self,
        DidChangeWorkspaceFoldersParams { event }: DidChangeWorkspaceFoldersParams,
    ) {
        let removed: Vec<_> =
            event.removed.iter().filter_map(|folder| real_path(&folder.uri)).collect();
        let folders = &mut self.editor.projects.folders;
        folders.retain(|folder| !removed.contains(folder));
        folders.extend(event.added.iter().filter_map(|folder| real_path(&folder.uri)));
        self.editor.reset();
        self.editor.files_have_changed();
    }
}

pub(super) fn real_path(uri: &Uri) -> Option<std::path::PathBuf> {
    uris::to_path(uri).map(|path| uris::real(&path))
}
