//! Reads messages on a thread of their own, so that an edit can interrupt evaluation.

use std::io::{self, BufRead, Read};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::Sender;

use lsp_server::Message;

use crate::editor::Checked;

pub enum Event {
    Message(Message),
    /// What could not be read as a message, and why.
    Garbage(String),
    /// `None` if the checks have failed.
    Checked(Option<Checked>),
    Closed,
}

/// Whether the work under way should make room for a message.
pub fn is_urgent(message: &Message) -> bool {
    match message {
        Message::Notification(it) => {
            matches!(&*it.method, "textDocument/didChange" | "textDocument/didClose" | "exit")
        }
        Message::Request(it) => it.method == "shutdown",
        Message::Response(_) => false,
    }
}

/// Counts each [urgent](is_urgent) message in `waiting`.
pub fn listen(mut input: impl BufRead, events: &Sender<Event>, waiting: &Arc<AtomicUsize>) {
    while let Ok(Some(body)) = next_body(&mut input) {
        let event = match serde_json::from_str(&String::from_utf8_lossy(&body)) {
            Ok(message) => {
                waiting.fetch_add(usize::from(is_urgent(&message)), Ordering::Relaxed);
                Event::Message(message)
            }
            Err(error) => Event::Garbage(error.to_string()),
        };
        if events.send(event).is_err() {
            return;
        }
    }
    // If nobody receives it, the server has ended already.
    let _ = events.send(Event::Closed);
}

/// `Message::read` would trust the length with an allocation, and lose its place after a bad header.
/// This passes over anything up to the next length.
fn next_body(input: &mut impl BufRead) -> io::Result<Option<Vec<u8>>> {
    const LONGEST: u64 = 1 << 30;
    let (mut line, mut length) = (Vec::new(), None);
    loop {
        line.clear();
        if input.read_until(b'\n', &mut line)? == 0 {
            return Ok(None);
        }
        let header = String::from_utf8_lossy(line.trim_ascii()).to_ascii_lowercase();
        if let Some((_, value)) = header.rsplit_once("content-length:") {
            length = value.trim().parse().ok().filter(|&length| length <= LONGEST);
        } else if let Some(length) = length.filter(|_| header.is_empty()) {
            let mut body = Vec::new();
            input.take(length).read_to_end(&mut body)?;
            return Ok(Some(body));
        }
    }
}
