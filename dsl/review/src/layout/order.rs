//! Flips and moved defs as blocks.

use tdgen_dsl::{List, Record};
use tdgen_views::text::{shortened, with_commas};

use super::block::{Block, Caps, LONGEST_EDIT, Line, WIDTH};
use super::context::Context;
use crate::changes::Mark;
use crate::order::trees_of;
use crate::side::Side;

/// A block for each new winner.
pub(super) fn flips(context: &Context) -> Vec<Block> {
    let Context { report, caps, .. } = *context;
    let mut blocks = Vec::new();
    for flips in report.flips.chunk_by(|a, b| a.winners.new == b.winners.new) {
        let winner = flips[0].winners.new.new;
        let source = trees_of(winner).map(|(source, _)| report.views.new.text(source, WIDTH));
        let losers = flips.iter().map(|flip| rewrite(context, Side::Old, flip.winners.old.old));
        blocks.push(flip_block(
            &source.unwrap_or_default(),
            losers,
            rewrite(context, Side::New, winner),
            caps,
        ));
    }
    blocks
}

/// The winners are described already. `source` is what the new one matches.
pub(crate) fn flip_block(
    source: &str,
    old_winners: impl ExactSizeIterator<Item = String>,
    new_winner: String,
    caps: Caps,
) -> Block {
    let count = old_winners.len();
    let old_line = |text| Line::new(Mark::Removed, format!("won:  {text}"));
    let mut lines: Vec<_> = old_winners.take(caps.brief_lines).map(old_line).collect();
    lines.extend(Line::left_out(count - lines.len(), "rival"));
    lines.push(Line::new(Mark::Added, format!("wins: {new_winner}")));
    Block::new(format!("A new winner, by order alone: {}", shortened(source, WIDTH)), lines)
}

fn rewrite<'a>(context: &Context<'_, 'a>, side: Side, def: Record<'a>) -> String {
    let mut text = context.name(side, def);
    if let Some((source, result)) = trees_of(def) {
        let view = &context.report.views[side];
        text += &format!(" {}", view.text(source, LONGEST_EDIT));
        if let Some(result) = result {
            let only =
                result.to::<List>().filter(|list| list.len() == 1).and_then(|list| list.get(0));
            text += &format!(" -> {}", view.text(only.unwrap_or(result), LONGEST_EDIT));
        }
    }
    format!("{text}  {}", context.place(side, def))
}

pub(super) fn moved(context: &Context) -> Option<Block> {
    let Context { report, caps, .. } = *context;
    let defs: Vec<_> = report.moved.iter().map(|pair| pair.new).collect();
    if defs.is_empty() {
        return None;
    }
    let mut title = format!("{} moved", with_commas(defs.len()));
    let mut context = *context;
    if !report.moves_differ() {
        title += ", which only --order counts as a difference";
        context.caps.lines_of_names = caps.brief_lines;
    }
    Some(Block::new(title, context.names(Mark::Same, "", Side::New, &defs)))
}
