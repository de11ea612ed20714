//! Shows a diagnostic in rustc's style.
//!
//! A location is one range of one line, so this needs little of what a crate for such reports does,
//! and every build script would have to compile that crate.

use super::excerpt::{Excerpt, visible};
use super::{Diagnostic, Location, Severity};

const SCREEN_WIDTH: usize = 140;

const PLAIN: &str = "";
const BOLD: &str = "\u{1B}[1m";
const BLUE: &str = "\u{1B}[1m\u{1B}[94m";

fn color_of(severity: Severity) -> &'static str {
    match severity {
        Severity::Error => "\u{1B}[1m\u{1B}[91m",
        Severity::Warning => "\u{1B}[1m\u{1B}[33m",
        Severity::Note => "\u{1B}[1m\u{1B}[92m",
        Severity::Help => "\u{1B}[1m\u{1B}[96m",
    }
}

/// The message and its excerpt, then the notes that have no place, then those that have one.
pub(super) fn render(diagnostic: &Diagnostic, is_colored: bool) -> String {
    let mut last_line = diagnostic.location().map(Location::line);
    for note in &diagnostic.notes {
        last_line = last_line.max(note.location().map(Location::line));
    }
    let margin = " ".repeat(last_line.map_or(0, |line| line.to_string().len()));
    let mut page = Page { text: String::new(), margin, is_colored };

    page.paint(color_of(diagnostic.severity), &diagnostic.severity.to_string());
    page.message(BOLD, &visible(&diagnostic.message), diagnostic.severity, 0);
    if let Some(location) = &diagnostic.location {
        page.excerpt(location, diagnostic.severity);
    }
    if !diagnostic.notes.is_empty() {
        page.start_line(" |");
    }
    for note in &diagnostic.notes {
        if note.location.is_none() {
            page.start_line(" = ");
            page.paint(BOLD, &note.severity.to_string());
            let indent = page.margin.len() + " = ".len();
            page.message(PLAIN, &without_escapes(&note.message), note.severity, indent);
        }
    }
    for note in &diagnostic.notes {
        if let Some(location) = &note.location {
            page.text.push('\n');
            page.paint(color_of(note.severity), &note.severity.to_string());
            page.message(PLAIN, &without_escapes(&note.message), note.severity, 0);
            page.excerpt(location, note.severity);
        }
    }
    page.text
}

pub(super) fn render_short(diagnostic: &Diagnostic) -> String {
    let mut line = match &diagnostic.location {
        Some(location) => format!("{location}: "),
        None => String::new(),
    };
    line += &format!("{}: {}", diagnostic.severity, diagnostic.message);
    for note in &diagnostic.notes {
        if note.severity == Severity::Help {
            line += &format!("; help: {}", note.message);
        }
    }
    without_escapes(&line.replace('\n', "\\n"))
}

struct Page {
    text: String,
    /// As many spaces as the longest line number has digits.
    margin: String,
    is_colored: bool,
}

impl Page {
    fn paint(&mut self, style: &str, text: &str) {
        if self.is_colored && style != PLAIN {
            self.text += &format!("{style}{text}\u{1B}[0m");
        } else {
            self.text += text;
        }
    }

    fn start_line(&mut self, sign: &str) {
        self.text += &format!("\n{}", self.margin);
        self.paint(BLUE, sign);
    }

    /// Follows the name of the severity, which starts at `indent`. Later lines start under the first.
    fn message(&mut self, style: &str, message: &str, severity: Severity, indent: usize) {
        let line_break = format!("\n{}", " ".repeat(indent + format!("{severity}: ").len()));
        self.paint(style, &format!(": {}", message.replace('\n', &line_break)));
    }

    fn excerpt(&mut self, location: &Location, severity: Severity) {
        let digits = self.margin.len();
        let excerpt = Excerpt::new(location, SCREEN_WIDTH - digits - " | ".len());
        self.start_line("--> ");
        self.text += &without_escapes(&location.to_string());
        self.start_line(" |");
        self.text.push('\n');
        self.paint(BLUE, &format!("{:>digits$} |", location.line()));
        if !excerpt.text.is_empty() {
            self.text += &format!(" {}", excerpt.text);
        }
        self.start_line(" |");
        self.text += &" ".repeat(1 + excerpt.marked.start);
        self.paint(color_of(severity), &"^".repeat(excerpt.marked.len().max(1)));
    }
}

fn without_escapes(text: &str) -> String {
    text.replace(|character: char| character.is_control() && character != '\n', "\u{FFFD}")
}
