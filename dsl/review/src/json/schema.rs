//! The objects of the JSON report. `docs/review.md` describes them: within one version, members may
//! be added but never changed.
//!
//! Where a comment names further members, those are lists that can be very long, and are streamed.

use std::borrow::Cow;

use serde::Serialize;

use crate::blame::SourceLine;
use crate::changes::{self, Kind, Mark};
use crate::report::Counts;

pub(crate) const VERSION: u32 = 1;

/// Then come `groups`, `renamed`, `following`, `added`, `removed`, `moved`, `flips` and `anonymous`.
#[derive(Serialize)]
pub(super) struct Document<'s> {
    pub version: u32,
    pub old: &'s str,
    pub new: &'s str,
    pub counts: Counts,
}

/// Then come `records`.
#[derive(Serialize)]
pub(super) struct Group<'s> {
    pub source: Option<Source<'s>>,
    pub sources: Vec<Source<'s>>,
    pub changes: Vec<Change<'s>>,
}

#[derive(Serialize)]
pub(super) struct Source<'s> {
    side: &'static str,
    file: Cow<'s, str>,
    line: usize,
    text: &'s str,
}

impl<'s> Source<'s> {
    pub fn new(line: &'s SourceLine) -> Self {
        let side = line.side.name();
        Source { side, file: line.path.to_string_lossy(), line: line.number, text: &line.text }
    }
}

#[derive(Serialize)]
pub(super) struct Change<'s> {
    kind: &'static str,
    path: &'s str,
    removed: Vec<&'s str>,
    added: Vec<&'s str>,
}

impl<'s> Change<'s> {
    pub fn new(change: &'s changes::Change) -> Self {
        let kind = match change.kind {
            Kind::Value => "value",
            Kind::Type => "type",
            Kind::FieldAdded => "field_added",
            Kind::FieldRemoved => "field_removed",
            Kind::Classes => "classes",
        };
        Change {
            kind,
            path: &change.path,
            removed: change.texts_marked(Mark::Removed).collect(),
            added: change.texts_marked(Mark::Added).collect(),
        }
    }
}

/// In a group, `values` follow. For an added or removed def, `classes` and `fields` do.
#[derive(Serialize)]
pub(super) struct Def<'s> {
    pub name: &'s str,
    pub anonymous: bool,
    pub file: Cow<'s, str>,
    pub line: usize,
    /// Only a pair has one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub old_name: Option<&'s str>,
}

#[derive(Serialize)]
pub(super) struct Values<'s> {
    pub path: &'s str,
    pub old: Option<&'s str>,
    pub new: Option<&'s str>,
}

#[derive(Serialize)]
pub(super) struct Field<'s> {
    pub name: &'s str,
    #[serde(rename = "type")]
    pub ty: &'s str,
    pub value: &'s str,
}
