//! The complete report, for programs. `docs/review.md` describes it: within one version, members may
//! be added but never changed.

mod items;
mod pool;

use std::cmp::Reverse;
use std::io::{self, Write};

use rustc_hash::FxHashSet;

use super::report::Report;
use crate::json_string::Quoted;
use crate::parallel;
use items::{Anonymous, Memory, Writer};
use pool::Pool;

const VERSION: u32 = 1;
const ITEMS_IN_BLOCK: usize = 128;
const BLOCKS_AT_A_TIME: usize = 32;
/// A longer block is not held in memory, but written again straight to the output.
const LONGEST_HELD: usize = 2 << 20;

struct Document<'w, 'r, 'a> {
    out: &'w mut dyn Write,
    report: &'w Report<'r, 'a>,
    memories: Pool<Memory<'a>>,
    buffers: Pool<Vec<u8>>,
}

pub(super) fn write(out: &mut impl Write, report: &Report) -> io::Result<()> {
    let [old, new] = report.labels.map(Quoted);
    let (added, removed) = (report.added.concat(), report.removed.concat());
    write!(out, r#"{{"version":{VERSION},"old":{old},"new":{new},"counts":"#)?;
    write!(
        out,
        r#"{{"changed":{},"renamed":{},"added":{},"removed":{},"following":{},"same":{}}}"#,
        report.changed_count,
        report.renamed.len(),
        added.len(),
        removed.len(),
        report.following.len(),
        report.same_count
    )?;

    let mut document =
        Document { out, report, memories: Pool::default(), buffers: Pool::default() };
    let members =
        report.groups.iter().flat_map(|group| (0..group.pairs.len()).map(move |at| (group, at)));
    document.list("groups", &Vec::from_iter(members), |to, &(group, at)| to.member(group, at))?;
    for (key, pairs) in [("renamed", &report.renamed), ("following", &report.following)] {
        document.list(key, pairs, |to, &pair| to.bare_pair(pair))?;
    }
    document.list("added", &added, |to, &def| to.whole_def(1, def))?;
    document.list("removed", &removed, |to, &def| to.whole_def(0, def))?;
    document.anonymous_defs()?;
    document.out.write_all(b"}\n")
}

impl<'a> Document<'_, '_, 'a> {
    /// Those that were referred to so far, then those that these refer to, and so on.
    fn anonymous_defs(&mut self) -> io::Result<()> {
        self.out.write_all(b",\n\"anonymous\":{")?;
        let mut written = FxHashSet::default();
        loop {
            let (is_first, mut found) = (written.is_empty(), Vec::new());
            self.memories.for_each(|memory| found.append(&mut memory.found));
            // Which of the defs with one label is written must not depend on who found it first.
            let preference = |it: &Anonymous| (Reverse(it.side), it.def.sequence());
            found
                .sort_unstable_by(|a, b| (&a.label, preference(a)).cmp(&(&b.label, preference(b))));
            found.retain(|it| written.insert(it.label.clone()));
            if found.is_empty() {
                return self.out.write_all(b"}");
            }
            self.out.write_all(if is_first { b"" } else { b"," })?;
            self.items(&found, |to, def| to.anonymous_def(def))?;
        }
    }

    fn list<T: Sync>(
        &mut self,
        key: &str,
        items: &[T],
        write: impl Fn(&mut Writer<'_, '_, 'a>, &T) -> io::Result<()> + Sync,
    ) -> io::Result<()> {
        write!(self.out, ",\n\"{key}\":[")?;
        self.items(items, write)?;
        self.out.write_all(b"]")
    }

    /// With commas between them. Blocks of them are made on several threads.
    fn items<T: Sync>(
        &mut self,
        items: &[T],
        write: impl Fn(&mut Writer<'_, '_, 'a>, &T) -> io::Result<()> + Sync,
    ) -> io::Result<()> {
        let Document { out, report, memories, buffers } = self;
        let write_block = |sink: &mut dyn Write, block: &[T]| {
            memories.with(|memory| Writer::new(sink, report, memory).write_all(block, &write))
        };
        let hold_block = |block| {
            let mut held = Held(buffers.take());
            (block, write_block(&mut held, block).ok().map(|()| held.0))
        };
        let mut separator = "";
        for batch in items.chunks(ITEMS_IN_BLOCK * BLOCKS_AT_A_TIME) {
            let blocks = batch.chunks(ITEMS_IN_BLOCK);
            for (block, held) in parallel::map_costly(report.threads(), blocks, hold_block) {
                out.write_all(std::mem::replace(&mut separator, ",").as_bytes())?;
                let Some(mut text) = held else {
                    write_block(out, block)?;
                    continue;
                };
                out.write_all(&text)?;
                text.clear();
                buffers.give_back(text);
            }
        }
        Ok(())
    }
}

/// Refuses to grow past [`LONGEST_HELD`].
struct Held(Vec<u8>);

impl Write for Held {
    fn write(&mut self, text: &[u8]) -> io::Result<usize> {
        match self.0.len() + text.len() {
            ..=LONGEST_HELD => self.0.write(text),
            _ => Err(io::ErrorKind::StorageFull.into()),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
