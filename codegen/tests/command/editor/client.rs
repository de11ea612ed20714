//! An editor, as far as the tests need one.

use std::collections::BTreeMap;
use std::io::{BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::process::Child;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use serde_json::{Value, json};

use crate::{Project, command};

pub struct Client {
    pub server: Child,
    pub project: Project,
    top: PathBuf,
    inbox: Receiver<Value>,
    /// The document that requests are about, and its text.
    name: String,
    pub text: String,
    count: i64,
    /// The latest for each file, by its name.
    reports: BTreeMap<String, Value>,
    /// Whatever else the server has sent unasked.
    pub notices: Vec<Value>,
}

impl Client {
    pub fn start(project: Project) -> Client {
        let top = project.path().canonicalize().unwrap();
        Client::start_in(project, &top)
    }

    pub fn start_in(project: Project, top: &Path) -> Client {
        let mut server = command(project.path())
            .arg("--lsp")
            .env("TMPDIR", project.path().join(".tmp"))
            .spawn()
            .unwrap();
        std::fs::create_dir(project.path().join(".tmp")).unwrap();
        let (sender, inbox) = mpsc::channel();
        let mut output = BufReader::new(server.stdout.take().unwrap());
        std::thread::spawn(move || {
            let mut header = String::new();
            while output.read_line(&mut header).unwrap() > 0 {
                let mut body =
                    vec![0; header["Content-Length:".len()..].trim().parse::<usize>().unwrap() + 2];
                output.read_exact(&mut body).unwrap();
                let _ = sender.send(serde_json::from_slice(&body).unwrap());
                header.clear();
            }
        });
        let (name, text, reports, notices) = Default::default();
        let mut client = Client {
            server,
            project,
            top: top.to_owned(),
            inbox,
            name,
            text,
            count: 0,
            reports,
            notices,
        };
        client.ask("initialize", json!({ "rootUri": client.uri(""), "capabilities": {} })).unwrap();
        client.tell("initialized", json!({}));
        client
    }

    /// A name with a `:` is a URI already.
    pub fn uri(&self, name: &str) -> String {
        if name.contains(':') {
            return name.to_owned();
        }
        let path =
            self.top.join(name).display().to_string().replace(r"\\?\", "/").replace('\\', "/");
        format!("file://{}", path.replace(' ', "%20").replace('é', "%C3%A9"))
    }

    fn name_of(&self, uri: &Value) -> String {
        let uri = uri.as_str().unwrap();
        uri.strip_prefix(&self.uri("")).unwrap_or(uri).replace("%20", " ").replace("%C3%A9", "é")
    }

    pub fn send_bytes(&mut self, bytes: &[u8]) {
        self.server.stdin.as_ref().unwrap().write_all(bytes).unwrap();
    }

    pub fn send(&mut self, body: &str) {
        self.send_bytes(format!("Content-Length: {}\r\n\r\n{body}", body.len()).as_bytes());
    }

    pub fn tell(&mut self, method: &str, params: Value) {
        self.send(&json!({ "jsonrpc": "2.0", "method": method, "params": params }).to_string());
    }

    fn receive(&mut self) -> Value {
        let message =
            self.inbox.recv_timeout(Duration::from_secs(300)).expect("the server is silent");
        if message["method"] == "textDocument/publishDiagnostics" {
            self.reports.insert(self.name_of(&message["params"]["uri"]), message["params"].clone());
        } else if message["method"].is_string() {
            self.notices.push(message.clone());
        }
        message
    }

    /// The result, or the message of the error.
    pub fn ask(&mut self, method: &str, params: Value) -> Result<Value, String> {
        self.count += 1;
        self.send(
            &json!({ "jsonrpc": "2.0", "id": self.count, "method": method, "params": params })
                .to_string(),
        );
        loop {
            let message = self.receive();
            if message["id"] == self.count && message["method"].is_null() {
                return message["error"]["message"]
                    .as_str()
                    .map_or(Ok(message["result"].clone()), |it| Err(it.into()));
            }
        }
    }

    pub fn open(&mut self, name: &str) {
        self.open_with(
            name,
            &String::from_utf8_lossy(&std::fs::read(self.top.join(name)).unwrap()),
        );
    }

    pub fn open_with(&mut self, name: &str, text: &str) {
        (self.name, self.text) = (name.to_owned(), text.to_owned());
        let item =
            json!({ "uri": self.uri(name), "languageId": "tablegen", "version": 0, "text": text });
        self.tell("textDocument/didOpen", json!({ "textDocument": item }));
    }

    pub fn close(&mut self) {
        self.tell(
            "textDocument/didClose",
            json!({ "textDocument": { "uri": self.uri(&self.name) } }),
        );
    }

    /// Replaces some bytes of the document.
    pub fn edit(&mut self, bytes: std::ops::Range<usize>, text: &str) {
        let range = json!({ "start": position(&self.text, bytes.start), "end": position(&self.text, bytes.end) });
        self.text.replace_range(bytes, text);
        self.count += 1;
        let document = json!({ "uri": self.uri(&self.name), "version": self.count });
        let changes = json!([{ "range": range, "text": text }]);
        self.tell(
            "textDocument/didChange",
            json!({ "textDocument": document, "contentChanges": changes }),
        );
    }

    pub fn replace(&mut self, old: &str, new: &str) {
        let start = self.text.find(old).expect(old);
        self.edit(start..start + old.len(), new);
    }

    pub fn append(&mut self, text: &str) {
        self.edit(self.text.len()..self.text.len(), &text.replace('¦', ""));
    }

    pub fn about_document(&mut self, feature: &str, mut params: Value) -> Result<Value, String> {
        params["textDocument"] = json!({ "uri": self.uri(&self.name) });
        self.ask(&format!("textDocument/{feature}"), params)
    }

    /// `place` is the last such piece of the document.
    pub fn at(&mut self, feature: &str, place: &str, mut params: Value) -> Result<Value, String> {
        let start = self.text.rfind(&place.replace('¦', "")).expect(place);
        params["position"] = position(&self.text, start + place.find('¦').unwrap());
        self.about_document(feature, params)
    }

    /// Waits until every root is expanded.
    pub fn settle(&mut self) {
        self.ask("workspace/symbol", json!({ "query": "no such name" })).unwrap();
    }

    /// Those of a file as they stand once all is expanded.
    pub fn diagnostics(&mut self, name: &str) -> Vec<Value> {
        self.settle();
        self.reports
            .get(name)
            .map_or(Vec::new(), |report| report["diagnostics"].as_array().unwrap().clone())
    }

    /// Every error as `file:line:column: message`, with lines and columns from 0.
    pub fn errors(&mut self) -> Vec<String> {
        self.settle();
        let mut errors = Vec::new();
        for (name, report) in &self.reports {
            for error in
                report["diagnostics"].as_array().unwrap().iter().filter(|it| it["severity"] == 1)
            {
                let (start, message) =
                    (&error["range"]["start"], error["message"].as_str().unwrap());
                errors.push(format!(
                    "{name}:{}:{}: {}",
                    start["line"],
                    start["character"],
                    message.lines().next().unwrap()
                ));
            }
        }
        errors
    }

    /// For what comes only after a pause.
    pub fn wait_for_report(&mut self, name: &str, words: &str) {
        while !self.reports.get(name).is_some_and(|report| report.to_string().contains(words)) {
            self.receive();
        }
    }

    pub fn text_of(&self, name: &str) -> String {
        match name.strip_prefix("file://") {
            _ if name == self.name => self.text.clone(),
            Some(path) => std::fs::read_to_string(path).unwrap(),
            None => std::fs::read_to_string(self.top.join(name)).unwrap(),
        }
    }

    /// As `file:line: text`, with the line from 1.
    pub fn show(&self, location: &Value) -> String {
        let (name, range) = (self.name_of(&location["uri"]), &location["range"]);
        let text = self.text_of(&name);
        let marked = &text[offset(&text, &range["start"])..offset(&text, &range["end"])];
        format!(
            "{}:{}: {marked}",
            name.rsplit('/').next().unwrap(),
            range["start"]["line"].as_u64().unwrap() + 1
        )
    }

    /// The new text of each file that a workspace edit changes, by its name.
    pub fn edited(&self, edit: &Value) -> BTreeMap<String, String> {
        let changes = edit["changes"].as_object().unwrap().iter();
        let named = changes.map(|(uri, edits)| (self.name_of(&json!(uri)), edits));
        named.map(|(name, edits)| (name.clone(), apply(self.text_of(&name), edits))).collect()
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        let _ = self.server.kill();
        let _ = self.server.wait();
    }
}

pub fn position(text: &str, offset: usize) -> Value {
    let line = text[..offset].rsplit('\n').next().unwrap();
    json!({ "line": text[..offset].matches('\n').count(), "character": line.encode_utf16().count() })
}

pub fn offset(text: &str, position: &Value) -> usize {
    let [line, character] =
        ["line", "character"].map(|key| position[key].as_u64().unwrap() as usize);
    let start: usize = text.split_inclusive('\n').take(line).map(str::len).sum();
    let units: Vec<_> = text[start..].encode_utf16().take(character).collect();
    start + String::from_utf16(&units).unwrap().len()
}

pub fn apply(mut text: String, edits: &Value) -> String {
    for edit in edits.as_array().unwrap().iter().rev() {
        let bytes = offset(&text, &edit["range"]["start"])..offset(&text, &edit["range"]["end"]);
        text.replace_range(bytes, edit["newText"].as_str().unwrap());
    }
    text
}
