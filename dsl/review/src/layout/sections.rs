//! The parts of a report, in their order.

use std::num::NonZero;

use tdgen_dsl::parallel;
use tdgen_views::text::with_commas;

use super::block::Block;
use super::context::Context;
use super::{changed, renamed, unpaired};
use crate::report::Counts;
use crate::side::Side;

pub(crate) struct Section<'r> {
    pub title: &'static str,
    pub block_count: usize,
    pub blocks: Box<dyn Iterator<Item = Block> + 'r>,
}

pub(crate) fn summary(counts: Counts) -> String {
    let mut text = format!(
        "Records: {} changed, {} renamed, {} added, {} removed, ",
        with_commas(counts.changed),
        with_commas(counts.renamed),
        with_commas(counts.added),
        with_commas(counts.removed)
    );
    if counts.following > 0 {
        text += &format!("{} following a rename, ", with_commas(counts.following));
    }
    text + &format!("{} the same", with_commas(counts.same))
}

/// Those that are not empty.
pub(crate) fn sections<'r>(context: Context<'r, '_>) -> Vec<Section<'r>> {
    let threads = context.report.threads;
    let renamed = renamed::blocks(&context);
    let plans = changed::plan(&context);
    let mut sections = vec![
        Section {
            title: "Renamed",
            block_count: renamed.len(),
            blocks: Box::new(renamed.into_iter()),
        },
        lazy_section("Changed", plans.len(), threads, move |index| {
            changed::block(&context, &plans[index])
        }),
    ];
    for (title, side) in [("Added", Side::New), ("Removed", Side::Old)] {
        let block = move |index| unpaired::block(&context, side, index);
        sections.push(lazy_section(title, unpaired::block_count(&context, side), threads, block));
    }
    sections.retain(|section| section.block_count > 0);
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
