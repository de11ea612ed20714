//! Decides what to trace for a group of changes, and for a def that came or went.

use std::cmp::Reverse;

use tdgen_dsl::dependencies::Subject;
use tdgen_dsl::{Field, Location, OriginKind, Record};
use tdgen_views::defs_in;

use super::sources::{Effort, SourceLine, Sources};
use crate::changes::{Change, Kind, Mark};
use crate::report::{Group, Report};
use crate::side::{Both, Pair, Side};

/// About how many changes are traced for one report, beyond one for each edit.
const SAMPLES: usize = 1_000;

/// The edited lines behind a group, those of its main edit first. `examples` are the changes of its
/// first edits, with their pieces.
pub(crate) fn lines_of_group<'a>(
    report: &Report<'a>,
    sources: &Sources<'a>,
    group: &Group<'a>,
    examples: &[Change<'a>],
) -> Vec<SourceLine> {
    // The defs of a group mostly share their lines, so a sample finds them.
    let most_edits = if report.is_long() { 1 } else { examples.len().min(12) };
    let most_pairs = (SAMPLES / (report.groups.len() * most_edits)).clamp(1, 24);
    let main = report.main_edit(group).min(examples.len() - 1);
    let others = (0..examples.len()).filter(|&position| position != main);
    let mut lines = Vec::new();
    for position in [main].into_iter().chain(others).take(most_edits) {
        for index in (0..group.pairs.len()).step_by(group.pairs.len().div_ceil(most_pairs)) {
            let change = &report.changes[group.edits[position].changes[index]];
            let mut found = lines_of_change(report, sources, group.pairs[index], change);
            found.sort_by_cached_key(|line| Reverse(shared_words(&examples[position], line)));
            for line in found {
                if !lines.contains(&line) {
                    lines.push(line);
                }
            }
        }
    }
    lines
}

fn lines_of_change<'a>(
    report: &Report<'a>,
    sources: &Sources<'a>,
    pair: Pair<'a>,
    change: &Change<'a>,
) -> Vec<SourceLine> {
    let value = |side: Side| {
        let mut fields = fields_along(report, side, pair[side], change);
        let last = fields
            .pop_if(|last| change.kind != Kind::Classes && last.name() == change.last_field());
        let last = last.map(|field| Subject::Value(field, change.bits()));
        last.into_iter()
            .chain(fields.into_iter().map(|it| Subject::Value(it, Vec::new())))
            .collect()
    };
    let declaration = |side: Side| match change.kind {
        Kind::Classes => vec![Subject::Classes(pair[side])],
        _ => {
            let field = fields_along(report, side, pair[side], change).pop();
            Vec::from_iter(
                field.filter(|_| change.fields[side].is_some()).map(Subject::Declaration),
            )
        }
    };
    let effort = Effort::for_report(report.is_long());
    let existence = |side: Side| vec![Subject::Existence(pair[side])];
    let attempts: [&dyn Fn(Side) -> Vec<Subject<'a>>; 3] = match change.kind {
        Kind::Value => [&value, &declaration, &existence],
        _ => [&declaration, &value, &existence],
    };
    let mut found =
        attempts.into_iter().map(|subjects| sources.lines_behind(&Both::from_fn(subjects), effort));
    found.find(|lines| !lines.is_empty()).unwrap_or_default()
}

/// The field of `def` that the change is in, and then those of the anonymous defs that lead on to it.
fn fields_along<'a>(
    report: &Report<'a>,
    side: Side,
    def: Record<'a>,
    change: &Change<'a>,
) -> Vec<Field<'a>> {
    let mut fields = Vec::from_iter(def.field(change.field()).filter(|_| !change.path.is_empty()));
    let (Some(&own), Some(last)) = (fields.first(), change.fields[side]) else { return fields };
    if !change.path.contains('.') {
        return fields;
    }
    // Equal changes are kept once, so `last` may belong to another def with the same content.
    let stable = report.views[side].stable();
    let is_numbered = |def| stable.is_numbered(def);
    let wanted = stable.record_fingerprint(last.record());
    let is_wanted =
        |def: &Record<'a>| is_numbered(*def) && stable.record_fingerprint(*def) == wanted;
    let names: Vec<_> = change.field_names().collect();
    let mut field = own;
    for name in &names[1..names.len() - 1] {
        let inner = defs_in([field.value()], |_| false).into_iter().filter(|&def| is_numbered(def));
        let mut next = inner.filter_map(|def| def.field(name));
        let Some(next) = next.find(|it| defs_in([it.value()], is_numbered).iter().any(is_wanted))
        else {
            break;
        };
        fields.push(next);
        field = next;
    }
    let holder = defs_in([field.value()], is_numbered).into_iter().find(is_wanted);
    fields.push(holder.and_then(|def| def.field(last.name())).unwrap_or(last));
    fields
}

/// Where several edited lines went into a value, the one that holds its new words is shown first.
fn shared_words(change: &Change, line: &SourceLine) -> usize {
    const MOST_WORDS: usize = 8;
    let is_separator = |character: char| !character.is_alphanumeric() && character != '_';
    let texts = change.texts_marked(Mark::only_in(line.side));
    let words = texts.flat_map(|text| text.split(is_separator)).filter(|word| !word.is_empty());
    words.take(MOST_WORDS).filter(|word| line.text.contains(word)).count()
}

/// The edited lines that made `def` come or go. Its own `defm` or `def` is first, if that is one.
pub(crate) fn lines_of_unpaired<'a>(
    report: &Report<'a>,
    sources: &Sources<'a>,
    side: Side,
    def: Record<'a>,
) -> Vec<SourceLine> {
    const MOST_FIELDS: usize = 12;
    if let Some(own) = own_statements(def).iter().find_map(|it| sources.line_if_edited(side, it)) {
        return vec![own];
    }
    let effort = Effort::for_report(report.is_long());
    let mut subjects: Both<Vec<_>> = Both::default();
    subjects[side].push(Subject::Existence(def));
    let lines = sources.lines_behind(&subjects, effort);
    if !lines.is_empty() || !report.views[side].stable().is_numbered(def) {
        return lines;
    }
    // An anonymous def is known by its content, so an edit to that makes it another.
    let fields = report.views[side].own_fields(def).take(MOST_FIELDS);
    subjects[side] = fields.map(|own| Subject::Value(own.field, Vec::new())).collect();
    sources.lines_behind(&subjects, effort)
}

/// Each `defm` that made `def`, from the outermost on, and last its own statement.
pub(crate) fn own_statements(def: Record<'_>) -> Vec<Location> {
    let mut origins = def.origins();
    origins.retain(|it| !matches!(it.kind(), OriginKind::Foreach { .. } | OriginKind::If));
    origins.iter().rev().map(|origin| origin.location()).collect()
}
