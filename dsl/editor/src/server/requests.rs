//! Hands each request to its feature, once evaluation has got far enough for it.

use std::sync::atomic::Ordering;

use gen_lsp_types::{self as lsp, TextDocumentPositionParams, Uri};
use lsp_server::{ErrorCode, Request, Response};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::notifications::real_path;
use super::{Abilities, Server, Stage};
use crate::documents::{Document, FileId};
use crate::features::navigation::{self, Search};
use crate::features::rename::Rename;
use crate::features::{actions, completion, formatting, highlighting, hover, outline, signatures};
use crate::roots::Root;
use crate::uris;
use crate::view::{Interrupted, View};

struct Failure(ErrorCode, String);

type Answer = Result<Value, Failure>;

/// A feature's refusal.
impl From<String> for Failure {
    fn from(reason: String) -> Failure {
        Failure(ErrorCode::RequestFailed, reason)
    }
}

impl From<Interrupted> for Failure {
    fn from(interrupted: Interrupted) -> Failure {
        Failure(ErrorCode::ContentModified, interrupted.into())
    }
}

fn read<T: DeserializeOwned>(value: &Value) -> Result<T, Failure> {
    T::deserialize(value).map_err(|error| Failure(ErrorCode::InvalidParams, error.to_string()))
}

/// How far evaluation must have got.
#[derive(Clone, Copy)]
enum Reach {
    End,
    Offset(usize),
}

impl Server<'_> {
    pub(super) fn answer(&mut self, Request { id, method, params }: Request) -> Response {
        let answer = match (self.stage, method.as_str()) {
            (Stage::Starting, "initialize") => Ok(self.initialize(&params)),
            (Stage::Starting, _) => {
                Err(Failure(ErrorCode::ServerNotInitialized, "send `initialize` first".into()))
            }
            (Stage::Running, "shutdown") => {
                self.stage = Stage::ShutDown;
                Ok(Value::Null)
            }
            (Stage::Running, "workspace/symbol") => self.workspace_symbols(&params),
            (Stage::Running, "workspace/executeCommand") => self.execute(&params),
            (Stage::Running, method) => self.answer_about_document(method, &params),
            _ => Err(Failure(ErrorCode::InvalidRequest, "the server is shut down".into())),
        };
        match answer {
            Ok(result) => Response::new_ok(id, result),
            Err(Failure(code, message)) => Response::new_err(id, code as i32, message),
        }
    }

    /// Only what is needed is read, so that a client is not refused over an ability that is new or odd.
    fn initialize(&mut self, params: &Value) -> Value {
        let folders = params["workspaceFolders"]
            .as_array()
            .into_iter()
            .flatten()
            .map(|folder| &folder["uri"]);
        let uris = folders.chain([&params["rootUri"]]).filter_map(|uri| read::<Uri>(uri).ok());
        self.editor.projects.folders = uris.filter_map(|uri| real_path(&uri)).collect();
        let abilities = &params["capabilities"];
        self.client.abilities = Abilities {
            watches_files: abilities["workspace"]["didChangeWatchedFiles"]["dynamicRegistration"]
                == true,
            shows_documents: abilities["window"]["showDocument"]["support"] == true,
        };
        self.stage = Stage::Running;
        let legend =
            json!({ "tokenTypes": highlighting::TYPES, "tokenModifiers": highlighting::MODIFIERS });
        json!({
            "serverInfo": { "name": "tdgen", "version": env!("CARGO_PKG_VERSION") },
            "capabilities": {
                "textDocumentSync": { "openClose": true, "change": 2, "save": true },
                "codeActionProvider": { "codeActionKinds": ["quickfix", "source"] },
                "completionProvider": { "triggerCharacters": [".", "!", "\"", "/"] },
                "definitionProvider": true,
                "documentFormattingProvider": true,
                "documentRangeFormattingProvider": true,
                "documentSymbolProvider": true,
                "executeCommandProvider": { "commands": [actions::SHOW_CHANGES] },
                "foldingRangeProvider": true,
                "hoverProvider": true,
                "inlayHintProvider": true,
                "referencesProvider": true,
                "renameProvider": { "prepareProvider": true },
                "semanticTokensProvider": { "legend": legend, "full": true },
                "signatureHelpProvider": { "triggerCharacters": ["<", "(", ","] },
                "workspace": { "workspaceFolders": { "supported": true, "changeNotifications": true } },
                "workspaceSymbolProvider": true,
            },
        })
    }

    fn answer_about_document(&mut self, method: &str, params: &Value) -> Answer {
        let unknown =
            || Failure(ErrorCode::MethodNotFound, format!("there is no method `{method}`"));
        let feature = method.strip_prefix("textDocument/").ok_or_else(unknown)?;
        let (file, document) = self.document(&read(&params["textDocument"]["uri"])?)?;
        let text = document.text.clone();
        let offset =
            || read::<TextDocumentPositionParams>(params).map(|it| text.offset(it.position));
        let range = || read::<lsp::Range>(&params["range"]);
        Ok(match feature {
            "documentSymbol" => json!(outline::document_symbols(&text)),
            "foldingRange" => json!(outline::folds(&text)),
            "formatting" => json!(formatting::format(document, None)),
            "rangeFormatting" => json!(formatting::format(document, Some(range()?))),
            "codeAction" => {
                json!(actions::offer(&file, document, self.editor.diagnostics_of(&file), range()?))
            }
            "completion" => {
                json!(completion::complete(self.view(&file, Reach::Offset(offset()?))?, offset()?))
            }
            "signatureHelp" => {
                json!(signatures::help(self.view(&file, Reach::Offset(offset()?))?, offset()?))
            }
            "inlayHint" => {
                let bytes = text.bytes(range()?);
                json!(signatures::hints(self.view(&file, Reach::Offset(bytes.end))?, bytes))
            }
            "semanticTokens/full" => {
                json!(highlighting::tokens(self.view(&file, Reach::Offset(usize::MAX))?))
            }
            "definition" => json!(navigation::definition(self.view(&file, Reach::End)?, offset()?)),
            "hover" => json!(hover::hover(self.view(&file, Reach::End)?, offset()?)),
            "references" => {
                self.references(&file, offset()?, params["context"]["includeDeclaration"] == true)?
            }
            "prepareRename" => json!(Rename::at(self.view(&file, Reach::End)?, offset()?)?.range),
            "rename" => self.rename(&file, offset()?, &read::<String>(&params["newName"])?)?,
            _ => return Err(unknown()),
        })
    }

    fn document(&self, uri: &Uri) -> Result<(FileId, &Document), Failure> {
        let file = self.editor.documents.id(uri);
        let document = self.editor.documents.open.get(&file);
        Ok((
            file,
            document.ok_or_else(|| {
                Failure(ErrorCode::InvalidParams, format!("{} is not open", uri.0))
            })?,
        ))
    }

    /// Evaluates, and reports as it goes. It gives up if an edit is waiting, since that outdates the answer.
    fn view(&mut self, file: &FileId, reach: Reach) -> Result<View<'_>, Failure> {
        if self.editor.view(file).is_none() {
            self.editor.files_have_changed();
        }
        let is_ready = |view: View| match (reach, view.path) {
            (Reach::Offset(offset), Some(path)) => view.expansion.session.has_passed(path, offset),
            _ => view.expansion.session.is_done(),
        };
        while self.editor.is_on_trial(file) || !self.editor.view(file).is_none_or(is_ready) {
            self.editor.bring_forward(file);
            self.advance_unless_edited()?;
        }
        self.editor.view(file).ok_or_else(|| format!("{} has no root", file.name()).into())
    }

    fn advance_unless_edited(&mut self) -> Result<(), Failure> {
        if self.waiting.load(Ordering::Relaxed) > 0 {
            return Err(Interrupted.into());
        }
        self.advance();
        Ok(())
    }

    fn references(&mut self, file: &FileId, offset: usize, with_declarations: bool) -> Answer {
        let Some(search) = Search::at(self.view(file, Reach::End)?, offset) else {
            return Ok(Value::Null);
        };
        let names: Vec<_> = search.names().collect();
        let others = search
            .home()
            .map(|home| self.other_roots(file, home, Some(&names)))
            .unwrap_or_default();
        Ok(json!(search.run(self.view(file, Reach::End)?, others, with_declarations)?))
    }

    fn rename(&mut self, file: &FileId, offset: usize, new: &str) -> Answer {
        // Edits to a file that has changed unnoticed would ruin it.
        self.editor.files_have_changed();
        let rename = Rename::at(self.view(file, Reach::End)?, offset)?;
        let others = self.other_roots(file, rename.home(), None);
        Ok(json!(rename.run(self.view(file, Reach::End)?, others, new)?))
    }

    /// Those that include `home`, but for the root of `file`. With `names`, only those that bring a
    /// file in which one of them is written.
    fn other_roots(&mut self, file: &FileId, home: &FileId, names: Option<&[&str]>) -> Vec<Root> {
        let Some(own) = self.editor.view(file).map(|view| view.expansion.root.clone()) else {
            return Vec::new();
        };
        self.editor.projects.other_roots(&own, home, names, &self.editor.documents)
    }

    fn workspace_symbols(&mut self, params: &Value) -> Answer {
        let query: String = read(&params["query"])?;
        while self.editor.is_busy() {
            self.advance_unless_edited()?;
        }
        Ok(json!(outline::workspace_symbols(
            self.editor.expansions(),
            &self.editor.documents,
            &query
        )))
    }

    fn execute(&mut self, params: &Value) -> Answer {
        if params["command"] != actions::SHOW_CHANGES {
            return Err(Failure(
                ErrorCode::InvalidParams,
                format!("there is no command {}", params["command"]),
            ));
        }
        let (file, _) = self.document(&read(&params["arguments"][0])?)?;
        let report = actions::changes(self.view(&file, Reach::End)?)?;
        let needs_a_page = self.client.abilities.shows_documents && report.lines().count() > 1;
        let folder = needs_a_page.then(|| self.editor.documents.scratch()).flatten();
        // A client does not read a file again that it still has open.
        let page =
            folder.map(|folder| folder.join(format!("changes-{}.txt", self.client.requests_sent)));
        match page.filter(|page| std::fs::write(page, &report).is_ok()) {
            Some(page) => self.client.ask(
                "window/showDocument",
                json!({ "uri": uris::from_path(&page), "takeFocus": true }),
            ),
            None => {
                self.client.notify("window/showMessage", json!({ "type": 3, "message": report }))
            }
        }
        Ok(report.into())
    }
}
