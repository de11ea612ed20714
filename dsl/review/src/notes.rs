//! What a report says besides its differences: what was left out, and which warnings are new.

use std::io::{self, Write};

use rustc_hash::FxHashMap;
use serde::Serialize;
use tdgen_dsl::{Diagnostic, Severity};
use tdgen_views::text::{printable, shortened};
use tdgen_views::{Glob, Selection, json};

use crate::blame::Sources;
use crate::changes::Mark;
use crate::heading::{Heading, SourceState, listed};
use crate::layout::{Block, Caps, LONGEST_EDIT, Line, Section};

/// The caller fills in what only it knows.
#[derive(Debug, Default)]
pub struct Notes {
    /// Sentences for the top of the report.
    pub remarks: Vec<String>,
    /// Edited files that neither side has read.
    pub edited_elsewhere: Vec<String>,
    new_warnings: Vec<Diagnostic>,
    ignored_fields: Vec<String>,
    is_filtered: bool,
}

impl Notes {
    pub(crate) fn on_filters(selection: &Selection) -> Notes {
        let ignored_fields: Vec<_> =
            selection.filter().ignored_fields.iter().map(Glob::to_string).collect();
        let mut remarks = Vec::new();
        if let Some(fields) = selection.fields() {
            let fields = Vec::from_iter(fields.iter().cloned());
            remarks.push(format!("All fields are left out but these: {}", listed(&fields)));
        } else if selection.leaves_out_defs() {
            remarks.push("What does not pass the filters is left out.".to_owned());
        }
        if !ignored_fields.is_empty() {
            remarks.push(format!("These fields are left out: {}", ignored_fields.join(", ")));
        }
        Notes { is_filtered: !remarks.is_empty(), remarks, ignored_fields, ..Notes::default() }
    }

    /// Keeps those warnings of the new side that the old one does not have, wherever they have moved.
    pub fn compare_warnings(&mut self, old: &[Diagnostic], new: &[Diagnostic]) {
        let is_warning = |it: &&Diagnostic| it.severity() == Severity::Warning;
        let mut old: Vec<_> = old.iter().filter(is_warning).collect();
        let mut new: Vec<_> = new.iter().filter(is_warning).collect();
        // Of two that say the same, the one on a line that was there before is the old one.
        for with_line in [true, false] {
            let mut waiting: FxHashMap<_, Vec<_>> = FxHashMap::default();
            for warning in old {
                waiting.entry(gist(warning, with_line)).or_default().push(warning);
            }
            new.retain(|it| waiting.get_mut(&gist(it, with_line)).and_then(Vec::pop).is_none());
            old = waiting.into_values().flatten().collect();
        }
        self.new_warnings = new.into_iter().cloned().collect();
        if self.new_warnings.is_empty() {
            self.remarks.push("The lints find nothing new.".to_owned());
        }
    }

    /// What [`compare_warnings`](Self::compare_warnings) has kept.
    pub fn new_warnings(&self) -> &[Diagnostic] {
        &self.new_warnings
    }

    pub(crate) fn has_new_warnings(&self) -> bool {
        !self.new_warnings.is_empty()
    }

    pub(crate) fn complete(&self, heading: &mut Heading, sources: &Sources) {
        heading.new_warnings = self.new_warnings.len();
        heading.differs |= self.has_new_warnings();
        heading.remarks.extend_from_slice(&self.remarks);
        heading.is_filtered = self.is_filtered;
        let with_conditions =
            if heading.differs { Vec::new() } else { sources.edited_with_conditions() };
        if !with_conditions.is_empty() {
            let files = listed(&with_conditions);
            heading.remarks.push(format!("What an #ifdef turns off is not compared: {files}"));
        }
        let edited: Vec<_> =
            sources.edited_files().iter().map(|path| path.display().to_string()).collect();
        if !edited.is_empty() {
            heading.sources = SourceState::Edited(edited);
        } else if !self.edited_elsewhere.is_empty() {
            heading.sources = SourceState::EditedElsewhere(self.edited_elsewhere.clone());
        }
    }

    pub(crate) fn section(&self, caps: Caps) -> Section<'static> {
        let block = |warning: &Diagnostic| {
            let text = warning.to_string();
            let lines = text
                .lines()
                .skip(1)
                .map(|line| Line::new(Mark::Same, shortened(line, LONGEST_EDIT)));
            Block::new(format!("New warning: {}", printable(warning.message())), lines.collect())
        };
        let mut blocks: Vec<_> = self.new_warnings.iter().take(caps.classes).map(block).collect();
        if let Some(rest) = Line::left_out(self.new_warnings.len() - blocks.len(), "warning") {
            blocks.push(Block::new("More new warnings", vec![rest]));
        }
        Section::of("New warnings", blocks)
    }

    /// Writes the last members of a report's object, and closes it.
    pub(crate) fn finish_json(&self, out: &mut dyn Write, heading: &Heading) -> io::Result<()> {
        out.write_all(b",\n\"warnings\":[")?;
        for (index, warning) in self.new_warnings.iter().enumerate() {
            out.write_all(if index == 0 { b"" } else { b"," })?;
            json::write_diagnostic(&mut *out, warning)?;
        }
        out.write_all(b"]")?;
        write_verdict(out, heading, &self.ignored_fields)
    }
}

#[derive(Serialize)]
struct Verdict<'s> {
    differs: bool,
    sources: &'static str,
    ignored_fields: &'s [String],
    remarks: &'s [String],
}

/// These members close a report's object.
pub(crate) fn write_verdict(
    out: &mut dyn Write,
    heading: &Heading,
    ignored_fields: &[String],
) -> io::Result<()> {
    let sources = match heading.sources {
        SourceState::Equal => "equal",
        SourceState::Edited(_) => "edited",
        SourceState::EditedElsewhere(_) => "edited_elsewhere",
    };
    let mut object = Vec::new();
    let verdict =
        Verdict { differs: heading.differs, sources, ignored_fields, remarks: &heading.remarks };
    json::write(&mut object, &verdict)?;
    out.write_all(b",\n")?;
    out.write_all(&object[1..])?;
    out.write_all(b"\n")
}

/// What a warning says, without what an edit elsewhere can change: places, anonymous numbers, and
/// the notes that quote nothing, such as a count of further rivals.
fn gist(warning: &Diagnostic, with_line: bool) -> String {
    let mut text = warning.message().to_owned();
    for note in warning.notes().iter().filter(|note| note.location().is_none()) {
        if note.message().contains('`') {
            text += note.message();
        }
    }
    if with_line && let Some(location) = warning.location() {
        text += location.line_text().trim();
    }
    let mut pieces = text.split("anonymous_");
    let first = pieces.next().unwrap_or_default().to_owned();
    pieces
        .fold(first, |gist, piece| gist + piece.trim_start_matches(|it: char| it.is_ascii_digit()))
}
