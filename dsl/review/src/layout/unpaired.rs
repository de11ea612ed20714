//! Added and removed defs as blocks, one for each class.

use tdgen_dsl::{Field, Record};

use super::block::{Block, LONGEST_EDIT, Line};
use super::context::{Context, title_of_class, title_of_other_classes};
use crate::blame::line_of_unpaired;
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
    Block {
        title: title_of_other_classes(defs.len(), verb(side), classes.len() - index),
        lines: context.names(Mark::only_in(side), "", side, &defs),
    }
}

fn verb(side: Side) -> &'static str {
    match side {
        Side::Old => "removed",
        Side::New => "added",
    }
}

fn of_class<'a>(context: &Context<'_, 'a>, side: Side, defs: &[Record<'a>]) -> Block {
    let mut lines = Vec::new();
    if let Some(line) = line_of_unpaired(context.sources, side, defs) {
        lines.push(context.source_line(&line));
    }
    if side == Side::New && defs.len() <= context.caps.defs_with_fields {
        for &def in defs {
            add_def_with_fields(context, def, &mut lines);
        }
    } else {
        lines.extend(context.names(Mark::only_in(side), "", side, defs));
    }
    Block { title: title_of_class(defs.len(), verb(side), defs[0]), lines }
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
