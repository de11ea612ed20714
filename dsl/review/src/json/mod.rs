//! The complete report, for programs.
//!
//! It can be hundreds of megabytes long, so it is never held whole. serde writes each small object,
//! and the long lists around those are streamed, in blocks that several threads make.

mod merge;
mod schema;
mod writer;

use std::cmp::Reverse;
use std::io::{self, Write};

use rustc_hash::FxHashSet;
use tdgen_dsl::parallel::write_in_blocks;

pub(crate) use self::merge::write_merged;
pub(crate) use self::schema::VERSION;
pub(crate) use self::writer::open_object;
use self::writer::{Anonymous, ThreadState, Writer};
use crate::blame::Sources;
use crate::report::Report;
use crate::side::Side;

/// The object is left open, for the members that every kind of report has.
pub(crate) fn write<'a>(
    out: &mut dyn Write,
    report: &Report<'a>,
    sources: &Sources<'a>,
) -> io::Result<()> {
    let start = schema::Document {
        version: schema::VERSION,
        old: &report.labels.old,
        new: &report.labels.new,
        counts: report.counts(),
    };
    let mut buffer = Vec::new();
    open_object(&mut buffer, &start)?;
    out.write_all(&buffer)?;

    let mut members = Vec::new();
    for group in &report.groups {
        members.extend((0..group.pairs.len()).map(|index| (group, index)));
    }
    let mut lists = Lists { out, report, sources, states: Vec::new() };
    lists.list("groups", &members, |writer, &(group, index)| writer.group_member(group, index))?;
    lists.list("renamed", &report.renamed, |writer, &pair| writer.renamed(pair))?;
    lists.list("following", &report.following, |writer, &pair| writer.pair(pair))?;
    for (key, side) in [("added", Side::New), ("removed", Side::Old)] {
        let defs = report.unpaired[side].concat();
        lists.list(key, &defs, |writer, &def| writer.unpaired_def(side, def))?;
    }
    lists.list("moved", &report.moved, |writer, &pair| writer.pair(pair))?;
    lists.list("flips", &report.flips, |writer, flip| writer.flip(flip.winners))?;
    lists.anonymous_defs()
}

struct Lists<'w, 'a> {
    out: &'w mut dyn Write,
    report: &'w Report<'a>,
    sources: &'w Sources<'a>,
    states: Vec<ThreadState<'a>>,
}

impl<'a> Lists<'_, 'a> {
    fn list<T: Sync>(
        &mut self,
        key: &str,
        items: &[T],
        write: impl Fn(&mut Writer<'_, 'a>, &T) -> io::Result<()> + Sync,
    ) -> io::Result<()> {
        write!(self.out, ",\n\"{key}\":[")?;
        self.items(items, write)?;
        self.out.write_all(b"]")
    }

    /// Those that were referred to so far, then those that these refer to, and so on.
    fn anonymous_defs(&mut self) -> io::Result<()> {
        self.out.write_all(b",\n\"anonymous\":{")?;
        let mut written = FxHashSet::default();
        loop {
            let is_first_round = written.is_empty();
            let mut found = self.take_found();
            found.retain(|anonymous| written.insert(anonymous.label.clone()));
            if found.is_empty() {
                return self.out.write_all(b"}");
            }
            if !is_first_round {
                self.out.write_all(b",")?;
            }
            self.items(&found, |writer, anonymous| writer.anonymous_def(anonymous))?;
        }
    }

    /// By label. The order of the defs with one label does not depend on which thread found which.
    fn take_found(&mut self) -> Vec<Anonymous<'a>> {
        let mut found = Vec::new();
        for state in &mut self.states {
            found.append(&mut state.found);
        }
        let preference = |found: &Anonymous| (Reverse(found.side), found.def.sequence());
        found.sort_unstable_by(|a, b| (&a.label, preference(a)).cmp(&(&b.label, preference(b))));
        found
    }

    /// With commas between them.
    fn items<T: Sync>(
        &mut self,
        items: &[T],
        write: impl Fn(&mut Writer<'_, 'a>, &T) -> io::Result<()> + Sync,
    ) -> io::Result<()> {
        let Lists { out, report, sources, states } = self;
        write_in_blocks(report.threads, items.len(), states, out, |block, state, sink| {
            if block.start > 0 {
                sink.write_all(b",")?;
            }
            Writer { sink, report, sources, state }.write_all(&items[block], &write)
        })
    }
}
