//! The loop that takes turns between messages, evaluation and the work for a pause.

mod notifications;
mod requests;
mod transport;

use std::io::{self, BufRead, Write};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::Duration;

use lsp_server::{ErrorCode, Message, Notification, Request, Response};
use serde::Serialize;
use serde_json::json;
use tdgen_dsl::session;

use crate::Host;
use crate::editor::Editor;
use transport::Event;

/// How long nothing must be typed before the slower work starts.
const PAUSE: Duration = Duration::from_millis(400);

/// How a client has left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// It asked for `shutdown` first.
    Orderly,
    /// It did not.
    Abrupt,
}

/// Answers a client until it leaves.
///
/// # Errors
///
/// If a thread cannot start, or `output` fails.
pub fn serve(
    host: Arc<dyn Host>,
    input: impl BufRead + Send + 'static,
    output: &mut (dyn Write + Send),
) -> io::Result<Ending> {
    let (sender, events) = mpsc::channel();
    let waiting = Arc::new(AtomicUsize::new(0));
    let (listener, counter) = (sender.clone(), waiting.clone());
    thread::Builder::new().spawn(move || transport::listen(input, &listener, &counter))?;
    session::with_stack_for(&host.loader(), move || {
        let counter = waiting.clone();
        let editor = Editor::new(host, Arc::new(move || counter.load(Ordering::Relaxed) > 0));
        let client =
            Client { output, failure: None, requests_sent: 0, abilities: Abilities::default() };
        let mut server = Server {
            editor,
            client,
            stage: Stage::Starting,
            sender,
            waiting,
            chores: Chores::None,
        };
        server.run(&events)
    })?
}

struct Server<'o> {
    editor: Editor,
    client: Client<'o>,
    stage: Stage,
    sender: Sender<Event>,
    /// How many urgent messages are in the queue.
    waiting: Arc<AtomicUsize>,
    chores: Chores,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Starting,
    Running,
    ShutDown,
    Ended(Ending),
}

/// The work for a pause.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Chores {
    None,
    Due,
    /// Checks are running. There is one such thread at a time.
    UnderWay,
}

impl Server<'_> {
    fn run(&mut self, events: &Receiver<Event>) -> io::Result<Ending> {
        loop {
            if let Some(error) = self.client.failure.take() {
                return Err(error);
            }
            let event = match (self.stage, self.chores) {
                (Stage::Ended(ending), _) => return Ok(ending),
                (Stage::Running, _) if self.editor.is_busy() => events.try_recv().ok(),
                (Stage::Running, Chores::Due) => events.recv_timeout(PAUSE).ok(),
                _ => events.recv().ok(),
            };
            let request = match &event {
                Some(Event::Message(Message::Request(request))) => Some(request.id.clone()),
                _ => None,
            };
            // A fault in one feature must not cost the user the others.
            if catch_unwind(AssertUnwindSafe(|| self.take_turn(event))).is_err() {
                self.editor.reset();
                let message = "tdgen has failed at this, and starts over".to_owned();
                if let Some(id) = request {
                    self.client.send(Response::new_err(
                        id,
                        ErrorCode::InternalError as i32,
                        message,
                    ));
                }
            }
        }
    }

    fn take_turn(&mut self, event: Option<Event>) {
        let Some(event) = event else {
            return if self.editor.is_busy() { self.advance() } else { self.do_chores() };
        };
        match event {
            Event::Message(message) => self.receive(message),
            Event::Garbage(why) => self.client.complain_of_garbage(&why),
            Event::Checked(checked) => {
                checked.into_iter().for_each(|checked| self.editor.accept(checked));
                self.chores = Chores::Due;
            }
            Event::Closed => self.end(),
        }
        self.editor.has_news = true;
        self.report();
    }

    fn receive(&mut self, message: Message) {
        self.waiting.fetch_sub(usize::from(transport::is_urgent(&message)), Ordering::Relaxed);
        match message {
            Message::Request(request) => {
                let response = self.answer(request);
                self.client.send(response);
            }
            Message::Notification(notification) => {
                if self.chores == Chores::None {
                    self.chores = Chores::Due;
                }
                self.take_notice(notification);
            }
            Message::Response(_) => {}
        }
    }

    fn end(&mut self) {
        self.stage = Stage::Ended(if self.stage == Stage::ShutDown {
            Ending::Orderly
        } else {
            Ending::Abrupt
        });
    }

    fn advance(&mut self) {
        self.editor.advance();
        self.report();
    }

    fn report(&mut self) {
        if self.stage != Stage::Running {
            return;
        }
        for report in self.editor.take_reports() {
            self.client.notify("textDocument/publishDiagnostics", report);
        }
        for complaint in self.editor.projects.take_complaints() {
            self.client.notify("window/showMessage", json!({ "type": 2, "message": complaint }));
        }
    }

    fn do_chores(&mut self) {
        self.chores = Chores::None;
        if self.editor.roots_may_be_stale() {
            self.editor.files_have_changed();
        } else {
            // Not every client watches the files.
            self.editor.refresh(None);
        }
        self.editor.has_news = true;
        self.report();
        if self.editor.is_busy() {
            self.chores = Chores::Due;
            return;
        }
        let Some(check) = self.editor.next_check() else { return };
        let sender = self.sender.clone();
        let run = move || {
            let checked = catch_unwind(AssertUnwindSafe(|| check.run())).ok();
            // If nobody receives it, the server has ended.
            let _ = sender.send(Event::Checked(checked));
        };
        // As much as a command's main thread has.
        const STACK: usize = 8 << 20;
        if thread::Builder::new().stack_size(STACK).spawn(run).is_ok() {
            self.chores = Chores::UnderWay;
        }
    }
}

struct Client<'o> {
    output: &'o mut (dyn Write + Send),
    failure: Option<io::Error>,
    requests_sent: i32,
    abilities: Abilities,
}

#[derive(Default)]
struct Abilities {
    watches_files: bool,
    shows_documents: bool,
}

impl Client<'_> {
    fn send(&mut self, message: impl Into<Message>) {
        if let Err(error) = message.into().write(&mut self.output) {
            self.failure = Some(error);
        }
    }

    fn notify(&mut self, method: &str, params: impl Serialize) {
        self.send(Notification::new(method.to_owned(), params));
    }

    /// No answer is waited for.
    fn ask(&mut self, method: &str, params: impl Serialize) {
        self.requests_sent += 1;
        self.send(Request::new(self.requests_sent.into(), method.to_owned(), params));
    }

    /// There is no id to answer to.
    fn complain_of_garbage(&mut self, why: &str) {
        self.notify(
            "window/logMessage",
            json!({ "type": 1, "message": format!("cannot read a message: {why}") }),
        );
    }
}
