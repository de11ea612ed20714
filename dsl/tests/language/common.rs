//! What the tests that compare with `llvm-tblgen-22` share: the case files, both compilers, and
//! random choices.

use std::io::{Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::mpsc;
use std::time::Duration;
use std::{fs, thread};

use fastrand::Rng;
use tdgen_dsl::Records;

/// What the reference calls its input. JSON dumps show it.
pub const INPUT_NAME: &str = "<stdin>";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dump {
    Text,
    Json,
}

impl Dump {
    pub fn of(self, records: &Records) -> String {
        let mut bytes = Vec::new();
        match self {
            Dump::Text => records.write_text(&mut bytes).unwrap(),
            Dump::Json => records.write_json(&mut bytes).unwrap(),
        }
        readable(bytes)
    }
}

/// Escapes bytes that are not UTF-8, so that two dumps are equal only if their bytes are.
fn readable(bytes: Vec<u8>) -> String {
    let runs = bytes.utf8_chunks();
    runs.map(|run| format!("{}{}", run.valid(), run.invalid().escape_ascii())).collect()
}

#[derive(Debug, PartialEq, Eq)]
pub enum Answer {
    /// With the dump.
    Accepted(String),
    /// With the messages.
    Rejected(String),
    /// It crashed or hung.
    None,
}

pub fn ask_reference(program: &str, dump: Dump) -> Answer {
    /// Short, since some of its endless loops allocate as they go.
    const PATIENCE: Duration = Duration::from_secs(2);
    let mut child = Command::new("llvm-tblgen-22")
        .arg(if dump == Dump::Text { "--print-records" } else { "--dump-json" })
        .arg("--no-warn-on-unused-template-args")
        .env("LLVM_DISABLE_SYMBOLIZATION", "1")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .expect("llvm-tblgen-22 must be installed");
    child.stdin.take().unwrap().write_all(program.as_bytes()).unwrap();
    let (output, messages) = (read_all(child.stdout.take()), read_all(child.stderr.take()));
    let output = output.recv_timeout(PATIENCE).inspect_err(|_| child.kill().unwrap());
    match (child.wait().unwrap().code(), output) {
        (Some(0), Ok(output)) => Answer::Accepted(output),
        (Some(1), Ok(_)) => Answer::Rejected(messages.recv().unwrap()),
        _ => Answer::None,
    }
}

fn read_all(pipe: Option<impl Read + Send + 'static>) -> mpsc::Receiver<String> {
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || {
        let mut bytes = Vec::new();
        pipe.unwrap().read_to_end(&mut bytes).unwrap();
        sender.send(readable(bytes)).ok();
    });
    receiver
}

/// The path and the text of each `.td` file in one folder of `tests/cases`.
pub fn cases(folder: &str) -> Vec<(PathBuf, String)> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases").join(folder);
    let mut cases: Vec<_> = fs::read_dir(&folder)
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.extension().is_some_and(|extension| extension == "td"))
        .map(|path| (path.clone(), fs::read_to_string(path).unwrap()))
        .collect();
    assert!(!cases.is_empty(), "no cases in {}", folder.display());
    cases.sort();
    cases
}

/// The choices that generating a program takes.
pub trait Choose {
    fn percent(&mut self, chance: usize) -> bool;

    fn pick<T: Clone>(&mut self, choices: &[T]) -> Option<T>;

    fn word(&mut self, choices: &[&'static str]) -> &'static str {
        self.pick(choices).unwrap()
    }

    /// One of the words that whitespace separates in `text`.
    fn word_of(&mut self, text: &'static str) -> &'static str {
        self.word(&Vec::from_iter(text.split_whitespace()))
    }
}

impl Choose for Rng {
    fn percent(&mut self, chance: usize) -> bool {
        self.usize(..100) < chance
    }

    fn pick<T: Clone>(&mut self, choices: &[T]) -> Option<T> {
        self.choice(choices).cloned()
    }
}
