//! Where each string and each open expression is written.
//!
//! Equal values are stored once, so a value cannot know its own place. An *occurrence* is one place
//! at which a value is written. Only errors read them: of the occurrences of a value, they take one
//! in the statements that made the record.

use super::{Kind, RecordId, Store, Symbol, ValueId};
use crate::collecting::Collect;
use crate::source::Span;

#[derive(Clone, Copy)]
pub(crate) struct Occurrence {
    /// As it is written, before any substitution.
    pub value: ValueId,
    pub position: u32,
    pub context: Context,
}

/// What an expression is a part of.
#[derive(Clone, Copy, Default)]
pub(crate) struct Context {
    /// The text that can use the expression: its statement or, for a `defvar`, the statement around
    /// that. It is empty for a global `defvar`.
    pub statement: Span,
    /// The position of the name of the field that it sets, or of the check that it is in.
    /// No such thing can be at 0, which stands for none.
    pub setting: u32,
}

/// The places in the source that had a part in one value of a record.
pub(crate) struct Provenance {
    /// The declaration, `let` or check that gives the value.
    setting: Span,
    /// One in each statement that made the record, the record's own first and its classes last.
    statements: Vec<Span>,
}

impl Provenance {
    /// The lower it is, the likelier that the value comes from `occurrence`. `None` if that is in
    /// no statement of the record.
    pub fn rank(&self, occurrence: &Occurrence) -> Option<usize> {
        let Context { statement, setting } = occurrence.context;
        if setting == self.setting.start && setting != 0 {
            return Some(0);
        }
        for (index, place) in self.statements.iter().enumerate() {
            if (statement.start..statement.end).contains(&place.start) {
                return Some(index + 1);
            }
        }
        if statement == Span::default() { Some(self.statements.len() + 1) } else { None }
    }
}

/// An occurrence that a value may come from. The least is the likeliest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Candidate {
    /// It is not the value itself, but a piece of it or something that may become it.
    differs: bool,
    rank: usize,
    pub position: u32,
    /// Of the byte that was asked for, in what a literal stands for.
    pub offset: usize,
}

impl Candidate {
    fn or_better(self, other: Option<Candidate>) -> Candidate {
        other.map_or(self, |other| self.min(other))
    }
}

impl Store {
    /// `coming_parent` is a class that `record` is just now inheriting from.
    pub fn provenance(
        &self,
        record: RecordId,
        coming_parent: Option<RecordId>,
        setting: Span,
    ) -> Provenance {
        let mut statements = Vec::new();
        for step in self.origins.steps(self.records[record].origin) {
            statements.push(step.span);
        }
        let mut classes = self.records.superclasses(record).collect_vec();
        if let Some(parent) = coming_parent {
            classes.extend_from_slice(self.records.ancestors_of_class(parent));
            classes.push(parent);
        }
        while let Some(class) = classes.pop() {
            statements.push(self.origins.span(self.records[class].origin));
        }
        Provenance { setting, statements }
    }

    /// Where the record of `provenance` has the expression that is also written at `site`.
    pub fn place_of_expression(&self, site: u32, provenance: &Provenance) -> Option<u32> {
        // An operator's inner steps have its position too, and come before it.
        let known =
            self.occurrences.iter().rfind(|it| it.position == site && it.value.is_open())?;
        let mut best = None;
        for other in &self.occurrences {
            if self.values[other.value].kind == self.values[known.value].kind
                && self.may_become_equal(known.value, other.value, 0)
                && let Some(rank) = provenance.rank(other)
            {
                let candidate = Candidate {
                    differs: other.value != known.value,
                    rank,
                    position: other.position,
                    offset: 0,
                };
                best = Some(candidate.or_better(best));
            }
        }
        Some(best?.position)
    }

    /// Whether some substitution may make one value of the two. It says yes where it cannot tell.
    fn may_become_equal(&self, first: ValueId, second: ValueId, depth: usize) -> bool {
        const DEEPEST: usize = 3;
        if first == second || !(first.is_open() || second.is_open()) {
            return first == second;
        }
        let (kind, other_kind) = (self.values[first].kind, self.values[second].kind);
        if kind != other_kind || depth == DEEPEST || matches!(kind, Kind::Variable(_)) {
            return true;
        }
        let (operands, others) = (self.values.operands(first), self.values.operands(second));
        let may_match = |index| self.may_become_equal(operands[index], others[index], depth + 1);
        operands.len() == others.len() && (0..operands.len()).all(may_match)
    }

    /// The literal that wrote the byte at `offset` of a field's string. If the string was
    /// pasted together, the literal must hold that byte's whole line.
    pub fn literal_behind(
        &self,
        record: RecordId,
        field: Symbol,
        text: &str,
        offset: usize,
    ) -> Option<Candidate> {
        let (text, offset) = (text.as_bytes(), offset.min(text.len()));
        let line_start = memchr::memrchr(b'\n', &text[..offset]).map_or(0, |end| end + 1);
        let line_end =
            offset + memchr::memchr(b'\n', &text[offset..]).unwrap_or(text.len() - offset);
        let provenance = self.provenance(record, None, self.field_span(record, field));
        let mut best = None;
        for occurrence in &self.occurrences {
            let Some(literal) = self.values.as_bytes(occurrence.value) else { continue };
            let differs = literal != text;
            // The whole string may also have been read from a field of another record.
            let rank = match provenance.rank(occurrence) {
                Some(rank) => rank,
                None if differs => continue,
                None => usize::MAX,
            };
            let mut starts = line_end.saturating_sub(literal.len())..line_start + 1;
            if let Some(start) = starts.find(|&start| text[start..].starts_with(literal)) {
                let position = occurrence.position;
                let candidate = Candidate { differs, rank, position, offset: offset - start };
                best = Some(candidate.or_better(best));
            }
        }
        best
    }
}
