//! Groups of changed defs as blocks.

use std::cmp::Reverse;
use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use tdgen_dsl::Record;
use tdgen_views::text::{counted, shortened, with_commas};

use super::block::{Block, Line, SharedEdit, WIDTH};
use super::context::Context;
use super::excerpts;
use super::source_lines::source_lines;
use crate::blame::lines_of_group;
use crate::changes::{ChangeId, Mark};
use crate::report::{Edit, Group, Report};
use crate::side::{Both, Side};

/// The groups that one block shows: one in full, or several by the names of their defs.
pub(super) struct BlockPlan<'r, 'a> {
    field: &'r str,
    groups: Vec<&'r Group<'a>>,
}

/// The groups about one field stay together. Those past the cap share one block.
pub(super) fn plan<'r, 'a>(context: &Context<'r, 'a>) -> Vec<BlockPlan<'r, 'a>> {
    let report = context.report;
    let mut by_field = Vec::new();
    let mut positions = FxHashMap::default();
    for group in &report.groups {
        let field = report.changes[group.edits[report.main_edit(group)].example()].field();
        let position = *positions.entry(field).or_insert_with(|| {
            by_field.push(BlockPlan { field, groups: Vec::new() });
            by_field.len() - 1
        });
        by_field[position].groups.push(group);
    }
    let mut plans = Vec::new();
    for BlockPlan { field, mut groups } in by_field {
        let rest = groups.split_off(context.caps.groups.min(groups.len()));
        plans.extend(groups.into_iter().map(|group| BlockPlan { field, groups: vec![group] }));
        if !rest.is_empty() {
            plans.push(BlockPlan { field, groups: rest });
        }
    }
    plans
}

pub(super) fn block<'a>(context: &Context<'_, 'a>, plan: &BlockPlan<'_, 'a>) -> Block {
    if let [group] = plan.groups[..] {
        return of_group(context, group);
    }
    let defs = new_defs_of(&plan.groups);
    let title = format!(
        "{}: {}, in {} not shown",
        counted(defs.len(), "record"),
        plan.field,
        counted(plan.groups.len(), "smaller group")
    );
    Block::new(title, context.names(Mark::Same, "in ", Side::New, &defs))
}

fn of_group<'a>(context: &Context<'_, 'a>, group: &Group<'a>) -> Block {
    let Context { report, sources, caps } = *context;
    let examples = report.examples(group, caps.changes);
    let mut lines = source_lines(sources, &lines_of_group(report, sources, group, &examples), caps);
    let source_count = lines.len();
    for (example, edit) in examples.iter().zip(&group.edits) {
        excerpts::add_lines(example, values_vary(report, edit), caps, &mut lines);
    }
    lines.extend(Line::left_out(group.edits.len() - examples.len(), "change"));
    let defs: Vec<_> = group.pairs.iter().map(|pair| pair.new).collect();
    let keys: Vec<_> = group.edits.iter().map(|edit| report.changes[edit.example()].edit).collect();
    let edit = SharedEdit {
        key: FxBuildHasher.hash_one(keys),
        subject: paths_of_group(context, group),
        source_count,
        line_count: lines.len() - source_count,
        def_count: defs.len(),
        names: defs
            .iter()
            .take(caps.brief_lines)
            .map(|&def| context.name(Side::New, def))
            .collect(),
    };
    // The title already names a def that is alone.
    if defs.len() > 1 || context.is_numbered(Side::New, defs[0]) {
        lines.extend(context.names(Mark::Same, "in ", Side::New, &defs));
    }
    let title = match group.pairs[..] {
        [pair] => context.pair_name(pair),
        _ => counted(group.pairs.len(), "record"),
    };
    Block { title: format!("{title}: {}", edit.subject), lines, edit: Some(edit) }
}

fn paths_of_group<'a>(context: &Context<'_, 'a>, group: &Group<'a>) -> String {
    let mut paths = Vec::new();
    for edit in &group.edits {
        let change = &context.report.changes[edit.example()];
        paths.push(if change.path.is_empty() { change.field() } else { &change.path });
    }
    paths.dedup();
    shortened(paths.join(", "), 70)
}

/// Whether the edit was made to different values in different defs.
fn values_vary(report: &Report, edit: &Edit) -> bool {
    let values = |id: ChangeId| {
        Both::from_fn(|side| {
            let field = report.changes[id].fields[side]?;
            Some(report.views[side].stable().value_fingerprint(field.value()))
        })
    };
    let shown = values(edit.example());
    edit.changes.iter().any(|&other| values(other) != shown)
}

/// A list of contents: how many defs changed in each field. `None` if none did.
pub(crate) fn overview(report: &Report) -> Option<Block> {
    const MOST_FIELDS: usize = 30;
    if report.groups.is_empty() {
        return None;
    }
    let mut groups_by_field: FxHashMap<&str, Vec<&Group>> = FxHashMap::default();
    for group in &report.groups {
        let fields: FxHashSet<_> =
            group.edits.iter().map(|edit| report.changes[edit.example()].field()).collect();
        for field in fields {
            groups_by_field.entry(field).or_default().push(group);
        }
    }
    let mut counts: Vec<_> =
        groups_by_field.iter().map(|(field, groups)| (new_defs_of(groups).len(), field)).collect();
    counts.sort_unstable_by_key(|&(count, field)| (Reverse(count), field));
    let mut lines = Vec::new();
    for &(count, field) in counts.iter().take(MOST_FIELDS) {
        let text = format!("{:>7}  {}", with_commas(count), shortened(field, WIDTH));
        lines.push(Line::new(Mark::Same, text));
    }
    lines.extend(Line::left_out(counts.len().saturating_sub(MOST_FIELDS), "field"));
    Some(Block::new("Changed records by field", lines))
}

/// Each def once.
fn new_defs_of<'a>(groups: &[&Group<'a>]) -> Vec<Record<'a>> {
    let lasts = groups.iter().filter_map(|group| group.pairs.last());
    let mut is_seen = vec![false; lasts.map(|pair| pair.new.sequence() + 1).max().unwrap_or(0)];
    let mut defs = Vec::new();
    for pair in groups.iter().flat_map(|group| &group.pairs) {
        if !is_seen[pair.new.sequence()] {
            is_seen[pair.new.sequence()] = true;
            defs.push(pair.new);
        }
    }
    defs
}
