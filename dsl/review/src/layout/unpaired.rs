//! Added and removed defs as blocks, one for each class.

use tdgen_dsl::{Field, Record};

use super::block::{Block, LONGEST_EDIT, Line};
use super::context::{Context, title_of_class, title_of_other_classes};
use super::source_lines::{source_line, source_lines};
use crate::blame::{SourceLine, lines_of_unpaired, own_statements};
use crate::changes::Mark;
use crate::side::Side;

/// The classes past the cap share one block.
pub(super) fn block_count(context: &Context, side: Side) -> usize {
    context.report.unpaired[side].len().min(context.caps.classes.saturating_add(1))
}

pub(super) fn block(context: &Context, side: Side, index: usize) -> Block {
    let classes = &context.report.unpaired[side];
    if index < context.caps.classes {
        return of_class(context, side, &classes[index]);
    }
    let defs = classes[index..].concat();
    let title = title_of_other_classes(defs.len(), verb(side), classes.len() - index);
    Block::new(title, context.names(Mark::only_in(side), "", side, &defs))
}

fn verb(side: Side) -> &'static str {
    match side {
        Side::Old => "removed",
        Side::New => "added",
    }
}

fn of_class<'a>(context: &Context<'_, 'a>, side: Side, defs: &[Record<'a>]) -> Block {
    let mut lines = Vec::new();
    if side == Side::New && defs.len() <= context.caps.defs_with_fields {
        let mut previous = Vec::new();
        for &def in defs {
            let own = places(context, side, &[def]);
            if own != previous {
                lines.extend_from_slice(&own);
            }
            previous = own;
            add_def_with_fields(context, def, &mut lines);
        }
    } else {
        lines.extend(places(context, side, defs));
        lines.extend(context.names(Mark::only_in(side), "", side, defs));
    }
    Block::new(title_of_class(defs.len(), verb(side), defs[0]), lines)
}

/// The edited line that made each def come or go. If that is not the def's own `defm` or `def`, as
/// when a loop has gained a turn, then that statement too.
fn places<'a>(context: &Context<'_, 'a>, side: Side, defs: &[Record<'a>]) -> Vec<Line> {
    let Context { report, sources, caps } = *context;
    let most_traced = if report.is_long() { 1 } else { 100 };
    let mut edited = Vec::new();
    for &def in defs.iter().step_by(defs.len().div_ceil(most_traced)) {
        let first = lines_of_unpaired(report, sources, side, def).into_iter().next();
        edited.extend(first.filter(|line| !edited.contains(line)));
    }
    let mut lines = source_lines(sources, &edited, caps);
    let own: Vec<_> = own_statements(defs[0]).iter().map(|it| SourceLine::at(side, it)).collect();
    if let Some(outermost) = own.first()
        && !own.iter().any(|line| edited.contains(line))
    {
        lines.push(source_line("from", sources, outermost));
    }
    lines
}

/// Shows the selected fields of an added def, or else those that it sets.
fn add_def_with_fields<'a>(context: &Context<'_, 'a>, def: Record<'a>, lines: &mut Vec<Line>) {
    let (view, selection) = (&context.report.views.new, &context.report.selection);
    let fields: Vec<Field> = match selection.fields() {
        Some(_) => def.fields().filter(|&field| selection.has_field(field)).collect(),
        None => view.own_fields(def).map(|own| own.field).collect(),
    };
    lines.push(Line::new(Mark::Added, context.name(Side::New, def)));
    for field in fields.iter().take(context.caps.fields) {
        let value = view.text(field.value(), LONGEST_EDIT);
        lines.push(Line::new(Mark::Added, format!("  {} = {value}", field.name())));
    }
    lines.extend(Line::left_out(fields.len().saturating_sub(context.caps.fields), "field"));
}
