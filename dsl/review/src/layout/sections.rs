//! The parts of a report, in their order.

use std::num::NonZero;

use tdgen_dsl::parallel;

use super::block::{Block, Section};
use super::context::Context;
use super::{changed, order, renamed, unpaired};
use crate::heading::{Count, Heading};
use crate::report::Report;
use crate::side::Side;

pub(crate) fn heading(report: &Report) -> Heading {
    let counts = report.counts();
    let mut heading = Heading::new("record", report.labels.clone());
    heading.counts = vec![
        Count::always(counts.changed, "changed"),
        Count::always(counts.renamed, "renamed"),
        Count::always(counts.added, "added"),
        Count::always(counts.removed, "removed"),
        Count::if_any(counts.following, "following a rename"),
        Count::always(counts.same, "the same"),
    ];
    heading.differs = report.differs();
    heading.moved = report.moved.len();
    heading.flips = report.flips.len();
    if report.has_unjudged_moves {
        let remark =
            "Patterns have moved. In a report this long, only --full finds their new winners.";
        heading.remarks.push(remark.to_owned());
    }
    heading
}

pub(crate) fn sections<'r>(context: Context<'r, '_>) -> Vec<Section<'r>> {
    let threads = context.report.threads;
    let plans = changed::plan(&context);
    let mut sections = vec![
        Section::of("New winners", order::flips(&context)),
        Section::of("Renamed", renamed::blocks(&context)),
        lazy_section("Changed", plans.len(), threads, move |index| {
            changed::block(&context, &plans[index])
        }),
    ];
    for (title, side) in [("Added", Side::New), ("Removed", Side::Old)] {
        let block = move |index| unpaired::block(&context, side, index);
        sections.push(lazy_section(title, unpaired::block_count(&context, side), threads, block));
    }
    sections.push(Section::of("Moved", Vec::from_iter(order::moved(&context))));
    sections
}

/// Blocks are laid out a few at a time, as they are asked for. A comment may need only the first.
fn lazy_section<'r>(
    title: &'static str,
    block_count: usize,
    threads: NonZero<usize>,
    block: impl Fn(usize) -> Block + Sync + 'r,
) -> Section<'r> {
    const AT_A_TIME: usize = 64;
    let batch = move |start: usize| {
        parallel::map_costly(threads, start..block_count.min(start + AT_A_TIME), &block)
    };
    let blocks = (0..block_count).step_by(AT_A_TIME).flat_map(batch);
    Section { title, block_count, blocks: Box::new(blocks) }
}
