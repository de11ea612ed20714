//! The report as blocks of lines, which the text and the markdown both show.
//!
//! All text in here is harmless already, and on one line.

use std::cmp::Reverse;

use rustc_hash::{FxHashMap, FxHashSet};
use tdgen::dsl::Record;

use super::changes::{Change, Kind, Mark};
use super::excerpts;
use super::report::{Group, Report};
use super::shared_line::SourceLine;
use crate::view::{counted, cut_display, with_commas};
use tdgen::dsl::parallel;

pub(super) const WIDTH: usize = 110;
pub(super) const LONGEST_EDIT: usize = 300;

/// How many of each thing are shown. The report says what it leaves out.
#[derive(Clone, Copy)]
pub(super) struct Room {
    /// Of the groups that are about one field.
    pub groups: usize,
    /// Of the classes of added, of removed and of renamed defs.
    pub classes: usize,
    pub changes: usize,
    /// Of those that are far apart in one value.
    pub edits: usize,
    /// Of an added def.
    pub fields: usize,
    pub lines_of_names: usize,
}

impl Room {
    const ALL: usize = usize::MAX;
    pub const FULL: Room = Room {
        groups: Self::ALL,
        classes: Self::ALL,
        changes: Self::ALL,
        edits: Self::ALL,
        fields: Self::ALL,
        lines_of_names: Self::ALL,
    };
    pub const USUAL: Room = Room {
        groups: Self::ALL,
        classes: Self::ALL,
        changes: 60,
        edits: 8,
        fields: 12,
        lines_of_names: 100,
    };
    pub const CONDENSED: Room =
        Room { groups: 5, classes: 15, changes: 12, edits: 3, fields: 0, lines_of_names: 3 };
}

pub(super) struct Block {
    pub title: String,
    pub lines: Vec<Line>,
}

pub(super) struct Line {
    pub mark: Mark,
    pub pieces: Vec<(Mark, String)>,
}

pub(super) struct Section<'r> {
    pub title: &'static str,
    pub block_count: usize,
    pub blocks: Box<dyn Iterator<Item = Block> + 'r>,
}

impl Line {
    pub fn new(mark: Mark, text: impl Into<String>) -> Line {
        Line { mark, pieces: vec![(Mark::Same, text.into())] }
    }

    pub fn sign(&self) -> char {
        match self.mark {
            Mark::Same => ' ',
            Mark::Removed => '-',
            Mark::Added => '+',
        }
    }
}

impl<'a> Report<'_, 'a> {
    pub fn summary(&self) -> String {
        let total = |classes: &[Vec<Record>]| classes.iter().map(Vec::len).sum();
        let counts = [
            (self.changed_count, "changed"),
            (self.renamed.len(), "renamed"),
            (total(&self.added), "added"),
            (total(&self.removed), "removed"),
        ];
        let following =
            (!self.following.is_empty()).then_some((self.following.len(), "following a rename"));
        let counts = counts.into_iter().chain(following).chain([(self.same_count, "the same")]);
        let counts: Vec<_> =
            counts.map(|(count, what)| format!("{} {what}", with_commas(count))).collect();
        format!("Records: {}", counts.join(", "))
    }

    /// Whether there are more groups than anyone would read one by one.
    pub fn is_long(&self) -> bool {
        self.groups.len() + self.added.len() + self.removed.len() > 300
    }

    /// Those that are not empty.
    pub fn sections(&self, room: Room) -> Vec<Section<'_>> {
        let whole =
            |title, side: usize| {
                let classes = [&self.removed, &self.added][side];
                let shown = classes.len().min(room.classes);
                self.section(title, shown + usize::from(shown < classes.len()), move |index| {
                    match index < shown {
                        true => self.whole_defs(side, &classes[index], room),
                        false => self.other_classes(side, &classes[shown..], room),
                    }
                })
            };
        let (renames, arranged) = (self.renames(room), self.arranged(room));
        let mut sections = vec![
            Section {
                title: "Renamed",
                block_count: renames.len(),
                blocks: Box::new(renames.into_iter()),
            },
            self.section("Changed", arranged.len(), move |index| match &arranged[index] {
                (_, groups) if groups.len() == 1 => self.changed(groups[0], room),
                (field, groups) => self.folded(field, groups, room),
            }),
            whole("Added", 1),
            whole("Removed", 0),
        ];
        sections.retain(|section| section.block_count > 0);
        sections
    }

    /// Blocks are laid out a few at a time, as they are asked for.
    fn section<'s>(
        &'s self,
        title: &'static str,
        block_count: usize,
        block: impl Fn(usize) -> Block + Sync + 's,
    ) -> Section<'s> {
        const AT_A_TIME: usize = 64;
        let batch = move |start: usize| {
            parallel::map_costly(self.threads(), start..block_count.min(start + AT_A_TIME), &block)
        };
        Section {
            title,
            block_count,
            blocks: Box::new((0..block_count).step_by(AT_A_TIME).flat_map(batch)),
        }
    }

    /// A list of contents: how many defs changed in each field.
    pub fn overview(&self) -> Block {
        const MOST: usize = 30;
        let mut groups = FxHashMap::<_, Vec<_>>::default();
        for group in &self.groups {
            let fields: FxHashSet<_> =
                group.changes.iter().map(|it| self.changes[it[0]].field()).collect();
            fields.into_iter().for_each(|field| groups.entry(field).or_default().push(group));
        }
        let mut counts: Vec<_> =
            groups.iter().map(|(field, groups)| (Reverse(defs_of(groups).len()), field)).collect();
        counts.sort_unstable();
        let line = |(Reverse(count), field): &(_, &&str)| {
            Line::new(
                Mark::Same,
                format!("{:>7}  {}", with_commas(*count), cut_display(field, WIDTH)),
            )
        };
        let lines = counts
            .iter()
            .take(MOST)
            .map(line)
            .chain(left_out(counts.len().saturating_sub(MOST), "field"));
        Block { title: "Changed records by field".to_owned(), lines: lines.collect() }
    }

    /// The groups of each block. Those about one field stay together, the last few in one block.
    fn arranged(&self, room: Room) -> Vec<(&str, Vec<&Group<'a>>)> {
        let (mut fields, mut positions) = (Vec::<(_, Vec<_>)>::new(), FxHashMap::default());
        for group in &self.groups {
            let field = self.changes[group.changes[self.main_change(group)][0]].field();
            let position = *positions.entry(field).or_insert_with(|| {
                fields.push((field, Vec::new()));
                fields.len() - 1
            });
            fields[position].1.push(group);
        }
        let mut blocks = Vec::new();
        for (field, groups) in fields {
            let (shown, rest) = groups.split_at(room.groups.min(groups.len()));
            blocks.extend(shown.iter().map(|&group| (field, vec![group])));
            blocks.extend((!rest.is_empty()).then(|| (field, rest.to_vec())));
        }
        blocks
    }

    /// The position of the change that a group is most about.
    pub fn main_change(&self, group: &Group) -> usize {
        let position = |wanted: fn(Kind) -> bool| {
            group.changes.iter().position(|it| wanted(self.changes[it[0]].kind))
        };
        position(|kind| kind == Kind::Value).or(position(|kind| kind != Kind::Classes)).unwrap_or(0)
    }

    /// The first def's version of the first changes of a group.
    pub fn edits_of(&self, group: &Group, most: usize) -> Vec<Change<'a>> {
        group
            .changes
            .iter()
            .take(most)
            .map(|versions| self.change_with_pieces(versions[0]))
            .collect()
    }

    fn changed(&self, group: &Group<'a>, room: Room) -> Block {
        let paths = group.changes.iter().map(|versions| &self.changes[versions[0]]);
        let mut paths: Vec<_> =
            paths.map(|it| if it.path.is_empty() { it.field() } else { &it.path }).collect();
        paths.dedup();
        let subject = match group.pairs[..] {
            [pair] => self.pair_name(pair),
            _ => counted(group.pairs.len(), "record"),
        };
        let title = format!("{subject}: {}", cut_display(paths.join(", "), 70));

        let edits = self.edits_of(group, room.changes);
        let mut lines =
            Vec::from_iter(self.source_of(group, &edits).map(|line| self.source_line(&line)));
        for (change, versions) in edits.iter().zip(&group.changes) {
            let values = |change: &Change<'a>| {
                [0, 1].map(|side| {
                    Some(self.views[side].stable.value_fingerprint(change.fields[side]?.value()))
                })
            };
            let shown = values(change);
            let varies = versions.iter().any(|&other| values(&self.changes[other]) != shown);
            excerpts::add_lines(change, varies, room, &mut lines);
        }
        lines.extend(left_out(group.changes.len() - edits.len(), "change"));
        let defs: Vec<_> = group.pairs.iter().map(|pair| pair.new).collect();
        if defs.len() > 1 || self.views[1].stable.is_numbered(defs[0]) {
            lines.extend(self.names(Mark::Same, "in ", 1, &defs, room));
        }
        Block { title, lines }
    }

    fn folded(&self, field: &str, groups: &[&Group<'a>], room: Room) -> Block {
        let defs = defs_of(groups);
        let title = format!(
            "{}: {field}, in {} not shown",
            counted(defs.len(), "record"),
            counted(groups.len(), "smaller group")
        );
        Block { title, lines: self.names(Mark::Same, "in ", 1, &defs, room) }
    }

    pub fn source_line(&self, line: &SourceLine) -> Line {
        let place = self.sources.place(line.side, &line.path, line.number);
        let text = cut_display(line.text.replace('\t', " "), WIDTH);
        Line::new(Mark::Same, format!("{} {place}  {text}", ["was at", "at"][line.side]))
    }
}

/// The new defs of `groups`, each once.
fn defs_of<'a>(groups: &[&Group<'a>]) -> Vec<Record<'a>> {
    let lasts = groups.iter().filter_map(|group| group.pairs.last());
    let mut is_seen = vec![false; lasts.map(|pair| pair.new.sequence() + 1).max().unwrap_or(0)];
    let defs = groups.iter().flat_map(|group| &group.pairs).map(|pair| pair.new);
    defs.filter(|def| !std::mem::replace(&mut is_seen[def.sequence()], true)).collect()
}

pub(super) fn left_out(count: usize, noun: &str) -> Option<Line> {
    (count > 0).then(|| {
        Line::new(Mark::Same, format!("  … and {}", counted(count, &format!("more {noun}"))))
    })
}
