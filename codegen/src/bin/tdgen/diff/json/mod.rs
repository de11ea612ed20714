//! The complete report, for programs. `docs/review.md` describes it: within one version, members may
//! be added but never changed.

mod items;

use std::cmp::Reverse;
use std::io::{self, Write};

use rustc_hash::FxHashSet;
use tdgen::dsl::parallel::write_in_blocks;

use super::report::Report;
use crate::json_string::Quoted;
use items::{Anonymous, Memory, Writer};

const VERSION: u32 = 1;

struct Document<'w, 'r, 'a> {
    out: &'w mut dyn Write,
    report: &'w Report<'r, 'a>,
    /// One for each thread.
    memories: Vec<Memory<'a>>,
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

    let mut document = Document { out, report, memories: Vec::new() };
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
            self.memories.iter_mut().for_each(|memory| found.append(&mut memory.found));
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
        let Document { out, report, memories } = self;
        write_in_blocks(report.threads(), items.len(), memories, out, |block, memory, sink| {
            if block.start > 0 {
                sink.write_all(b",")?;
            }
            Writer::new(sink, report, memory).write_all(&items[block], &write)
        })
    }
}
