//! A diagnostic that still points at spans. Locations are looked up once loading has ended.

use super::{Diagnostic, ErrorKind, Severity, closest_name};
use crate::source::{SourceMap, Span};

/// What a problem means for the rest of the run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Reach {
    /// The statement is lost, and the next one can be tried.
    Statement,
    /// Computing a value failed. The statement is lost, unless that is in a `!cond` arm that is not
    /// taken.
    Value,
    /// An earlier error caused this one, so it is not shown.
    Echo,
    /// Evaluation cannot go on.
    Fatal,
}

#[derive(Clone, Debug)]
pub(crate) struct Problem {
    pub severity: Severity,
    pub kind: ErrorKind,
    pub reach: Reach,
    pub span: Span,
    /// Whether `span` is settled among the places where its expression is written.
    pub is_placed: bool,
    pub message: String,
    /// The def that was wanted, and may yet come.
    pub missing_def: Option<Vec<u8>>,
    remarks: Vec<Remark>,
    remarks_left_out: usize,
}

/// A note or a help under a problem.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Remark {
    severity: Severity,
    span: Option<Span>,
    message: String,
}

impl Problem {
    pub fn new(severity: Severity, span: Span, message: impl Into<String>) -> Box<Problem> {
        /// A message quotes the input, in which a name or a string can be of any length.
        const LONGEST: usize = 2_000;
        let mut message = message.into();
        if severity != Severity::Note && message.len() > LONGEST {
            let end = (0..=LONGEST).rfind(|&end| message.is_char_boundary(end));
            message = format!("{}...", &message[..end.unwrap_or(0)]);
        }
        Box::new(Problem {
            severity,
            kind: ErrorKind::Invalid,
            reach: Reach::Statement,
            span,
            is_placed: false,
            message,
            missing_def: None,
            remarks: Vec::new(),
            remarks_left_out: 0,
        })
    }

    pub fn error(span: Span, message: impl Into<String>) -> Box<Problem> {
        Problem::new(Severity::Error, span, message)
    }

    /// `what` passed the limit whose field in [`crate::Limits`] is `name`.
    #[cold]
    pub fn over_limit(span: Span, what: &str, name: &str, limit: usize) -> Box<Problem> {
        let mut problem = Problem::error(span, format!("{what}: the limit is {limit}"));
        problem.kind = ErrorKind::Limit;
        problem.help(format!("if this is meant, raise the `{name}` limit")).reaching(Reach::Fatal)
    }

    /// The system has no more memory for what has grown to `megabytes`.
    #[cold]
    pub fn out_of_memory(span: Span, what_needs: &str, megabytes: usize) -> Box<Problem> {
        let message = format!("out of memory: {what_needs} {megabytes} MB so far");
        let mut problem = Problem::error(span, message);
        problem.kind = ErrorKind::Limit;
        problem.help("if this is meant, give the process more memory").reaching(Reach::Fatal)
    }

    pub fn reaching(mut self: Box<Self>, reach: Reach) -> Box<Self> {
        self.reach = reach;
        self
    }

    /// Marks an error as one of computing, not of names or types.
    pub fn of_a_value(self: Box<Self>) -> Box<Self> {
        if self.reach == Reach::Statement { self.reaching(Reach::Value) } else { self }
    }

    pub fn note(mut self: Box<Self>, message: impl Into<String>) -> Box<Self> {
        self.remarks.push(Remark { severity: Severity::Note, span: None, message: message.into() });
        self
    }

    /// Adds a note about a place. A runaway recursion would add thousands, so only some are kept.
    pub fn note_at(mut self: Box<Self>, span: Span, message: impl Into<String>) -> Box<Self> {
        const MOST_REMARKS: usize = 12;
        let remark = Remark { severity: Severity::Note, span: Some(span), message: message.into() };
        if self.remarks.contains(&remark) {
            return self;
        }
        if self.remarks.len() >= MOST_REMARKS {
            // The outermost step is the one that the user wrote last, so it is always kept.
            self.remarks.pop();
            self.remarks_left_out += 1;
        }
        self.remarks.push(remark);
        self
    }

    pub fn help(mut self: Box<Self>, message: impl Into<String>) -> Box<Self> {
        self.remarks.push(Remark { severity: Severity::Help, span: None, message: message.into() });
        self
    }

    /// Offers the candidate that `written` is most likely a misspelling of.
    pub fn suggest<'a>(
        self: Box<Self>,
        written: &str,
        candidates: impl IntoIterator<Item = &'a str>,
    ) -> Box<Self> {
        match closest_name(written, candidates) {
            Some(name) => self.help(format!("did you mean `{name}`?")),
            None => self,
        }
    }

    /// Takes back a suggestion that has turned out to be wrong.
    pub fn without_help(mut self: Box<Self>) -> Box<Self> {
        self.remarks.retain(|remark| remark.severity != Severity::Help);
        self
    }

    /// Replaces its span, and those of its remarks.
    #[cfg(feature = "lossless")]
    pub fn move_spans(&mut self, moved: &dyn Fn(Span) -> Span) {
        self.span = moved(self.span);
        for remark in &mut self.remarks {
            remark.span = remark.span.map(moved);
        }
    }

    pub fn into_diagnostic(self, sources: &SourceMap) -> Diagnostic {
        let note = |message| Diagnostic::new(Severity::Note, message);
        let mut diagnostic =
            Diagnostic::new(self.severity, self.message).at(sources.locate(self.span));
        for Remark { severity, span, message } in self.remarks {
            let location = span.map(|span| sources.locate(span));
            diagnostic.notes.push(Diagnostic { location, ..Diagnostic::new(severity, message) });
        }
        if self.remarks_left_out > 0 {
            diagnostic
                .notes
                .push(note(format!("{} more steps are not shown", self.remarks_left_out)));
        }
        if self.severity == Severity::Error {
            let mut previous = None;
            for span in sources.include_chain(self.span) {
                let location = sources.locate(span);
                // A file that includes itself would repeat the note.
                if previous.as_ref() != Some(&location) {
                    diagnostic.notes.push(note(format!("included from {location}")));
                }
                previous = Some(location);
            }
        }
        diagnostic
    }
}
