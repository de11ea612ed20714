//! One report on several roots. Each root's report is reduced to a [`Part`], so that its records can
//! be freed, and what several roots have in common is shown once.

use std::cmp::Reverse;
use std::hash::BuildHasher;
use std::io::{self, Write};

use rustc_hash::{FxBuildHasher, FxHashMap};
use serde::Serialize;
use tdgen_views::text::{counted, printable, shortened, with_commas};

use crate::changes::Mark;
use crate::document::Document;
use crate::heading::{Heading, SourceState, listed};
use crate::json::{self, VERSION};
use crate::layout::{Block, Caps, Line, Section, WIDTH};
use crate::notes::write_verdict;
use crate::page::Page;
use crate::side::Both;

/// With more blocks than this in all, each section shows only its largest.
const MOST_BLOCKS: usize = 300;
const MOST_IN_A_SECTION: usize = 60;

/// How a report is going to be written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// As text or markdown.
    Usual,
    /// As text or markdown, among other roots, so that each has less room.
    Brief,
    /// As text that leaves nothing out.
    Full,
    /// As JSON.
    Json,
}

/// What a [`Combined`] report needs of one root's.
pub struct Part {
    heading: Heading,
    is_long: bool,
    overview: Option<Block>,
    sections: Vec<(&'static str, Vec<Block>)>,
    json: Vec<u8>,
}

impl Part {
    /// Lays `page` out.
    pub fn of(Page(document): Page<'_>, form: Form) -> io::Result<Part> {
        let (heading, is_long) = (document.heading(), document.is_long());
        let mut part =
            Part { heading, is_long, overview: None, sections: Vec::new(), json: Vec::new() };
        let caps = match form {
            Form::Json => return document.write_json(&mut part.json).map(|()| part),
            Form::Full => Caps::FULL,
            _ if is_long => Caps::CONDENSED,
            Form::Brief => Caps { lines_of_names: Caps::USUAL.brief_lines, ..Caps::USUAL },
            Form::Usual => Caps::USUAL,
        };
        if is_long {
            part.overview = document.overview();
        }
        let sections = document.sections(caps).into_iter();
        part.sections = sections.map(|section| (section.title, section.blocks.collect())).collect();
        Ok(part)
    }
}

/// A report on the roots that an edit reaches.
pub struct Combined {
    noun: &'static str,
    labels: Both<String>,
    /// Each with the path of its root.
    parts: Vec<(String, Part)>,
    failures: Vec<Failure>,
    /// Sentences for the top of the report.
    pub remarks: Vec<String>,
    /// Edited files that no root has read.
    pub edited_elsewhere: Vec<String>,
    /// The fields that were left out of every root's report.
    pub ignored_fields: Vec<String>,
}

/// A root that could not be compared.
#[derive(Serialize)]
struct Failure {
    root: String,
    reason: String,
}

#[derive(Serialize)]
struct Start<'s> {
    version: u32,
    old: &'s str,
    new: &'s str,
    roots: Vec<&'s str>,
    not_compared: &'s [Failure],
}

impl Combined {
    /// `noun` is "record" or "pattern".
    pub fn new(noun: &'static str, old_label: String, new_label: String) -> Self {
        Combined {
            noun,
            labels: Both { old: old_label, new: new_label },
            parts: Vec::new(),
            failures: Vec::new(),
            remarks: Vec::new(),
            edited_elsewhere: Vec::new(),
            ignored_fields: Vec::new(),
        }
    }

    /// Adds a root's report.
    pub fn add(&mut self, root: String, part: Part) {
        self.parts.push((root, part));
    }

    /// Adds a root whose edits cannot be judged, which makes the sides differ.
    pub fn add_failure(&mut self, root: String, reason: String) {
        self.failures.push(Failure { root, reason });
    }

    /// What to write.
    pub fn page(&self) -> Page<'_> {
        Page(self)
    }

    /// The name of each root's file, or its path if that is ambiguous.
    fn short_names(&self) -> Vec<String> {
        let file_name = |root: &'_ str| root.rsplit(['/', '\\']).next().unwrap_or(root).to_owned();
        let names: Vec<_> = self.parts.iter().map(|(root, _)| file_name(root)).collect();
        let is_unique = |name: &String| names.iter().filter(|other| *other == name).count() == 1;
        let roots = self.parts.iter().map(|(root, _)| root).zip(&names);
        roots.map(|(root, name)| printable(if is_unique(name) { name } else { root })).collect()
    }

    /// For each section, its distinct blocks with the roots that have each.
    fn gathered(&self) -> Vec<(&'static str, Vec<Vec<Member<'_>>>)> {
        let mut sections: Vec<(&str, Vec<Vec<Member>>)> = Vec::new();
        let mut positions = FxHashMap::default();
        for (root, (_, part)) in self.parts.iter().enumerate() {
            // Every part has the same sections.
            for (index, (title, blocks)) in part.sections.iter().enumerate() {
                if index == sections.len() {
                    sections.push((title, Vec::new()));
                }
                let groups = &mut sections[index].1;
                for block in blocks {
                    let whole = || FxBuildHasher.hash_one((&block.title, &block.lines));
                    let key = (index, block.edit.as_ref().map_or_else(whole, |edit| edit.key));
                    let position = *positions.entry(key).or_insert(groups.len());
                    groups.resize_with(groups.len().max(position + 1), Vec::new);
                    groups[position].push(Member { root, block });
                }
            }
        }
        sections
    }
}

/// One root's block.
#[derive(Clone, Copy)]
struct Member<'p> {
    root: usize,
    block: &'p Block,
}

impl Document for Combined {
    fn heading(&self) -> Heading {
        let mut all = Heading::new(self.noun, self.labels.clone());
        all.scope = "any root";
        all.differs = !self.failures.is_empty();
        all.not_compared = self.failures.len();
        match &self.parts[..] {
            [] => {}
            [(root, _)] => all.remarks.push(format!("Root: {root}")),
            parts => {
                let lead = format!("{}:", counted(parts.len(), "root"));
                all.remarks = wrapped(&lead, &self.short_names(), Caps::USUAL.brief_lines);
            }
        }
        let mut edited = Vec::new();
        for (_, Part { heading, .. }) in &self.parts {
            all.counts
                .iter_mut()
                .zip(&heading.counts)
                .for_each(|(sum, own)| sum.number += own.number);
            if all.counts.is_empty() {
                all.counts.clone_from(&heading.counts);
            }
            all.differs |= heading.differs;
            all.is_filtered |= heading.is_filtered;
            all.moved += heading.moved;
            all.flips += heading.flips;
            all.new_warnings += heading.new_warnings;
            add_new(&mut all.remarks, &heading.remarks);
            if let SourceState::Edited(files) = &heading.sources {
                add_new(&mut edited, files);
            }
        }
        if !edited.is_empty() || !self.failures.is_empty() {
            all.sources = SourceState::Edited(edited);
            if !self.edited_elsewhere.is_empty() {
                all.remarks.push(format!(
                    "Edited, but part of no root: {}",
                    listed(&self.edited_elsewhere)
                ));
            }
        } else if !self.edited_elsewhere.is_empty() {
            all.sources = SourceState::EditedElsewhere(self.edited_elsewhere.clone());
        }
        add_new(&mut all.remarks, &self.remarks);
        all
    }

    fn is_long(&self) -> bool {
        self.parts.iter().any(|(_, part)| part.is_long)
            || self.gathered().iter().map(|(_, groups)| groups.len()).sum::<usize>() > MOST_BLOCKS
    }

    fn overview(&self) -> Option<Block> {
        if let [(_, only)] = &self.parts[..] {
            return only.overview.clone();
        }
        let roots = self.short_names().into_iter().zip(&self.parts);
        let differing = roots.filter(|(_, (_, part))| part.heading.differs);
        let line = |(name, (_, part)): (String, &(String, Part))| {
            Line::new(Mark::Same, format!("{name}  {}", part.heading.summary()))
        };
        Some(Block::new("By root", differing.map(line).take(MOST_IN_A_SECTION).collect()))
    }

    fn sections(&self, caps: Caps) -> Vec<Section<'_>> {
        let failure = |Failure { root, reason }: &Failure| {
            let lines = reason.lines().map(|line| Line::new(Mark::Same, printable(line)));
            Block::new(format!("Not compared: {}", printable(root)), lines.collect())
        };
        let mut sections =
            vec![Section::of("Not compared", self.failures.iter().map(failure).collect())];
        let names = self.short_names();
        let is_cut = caps.groups != Caps::FULL.groups && self.parts.len() > 1;
        for (title, mut groups) in self.gathered() {
            if self.parts.len() > 1 {
                groups.sort_by_key(|members| Reverse(members.len()));
            }
            let rest = groups.split_off(if is_cut {
                groups.len().min(MOST_IN_A_SECTION)
            } else {
                groups.len()
            });
            let mut blocks: Vec<_> =
                groups.iter().map(|members| self.joined(members, &names, caps)).collect();
            if let Some(line) = Line::left_out(rest.len(), "group") {
                blocks.push(Block::new(title, vec![line]));
            }
            sections.push(Section::of(title, blocks));
        }
        sections
    }

    fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        let Both { old, new } = &self.labels;
        let roots = self.parts.iter().map(|(root, _)| root.as_str()).collect();
        let mut start = Vec::new();
        json::open_object(
            &mut start,
            &Start { version: VERSION, old, new, roots, not_compared: &self.failures },
        )?;
        out.write_all(&start)?;
        let mut reports = Vec::new();
        for (root, part) in &self.parts {
            let mut name = Vec::new();
            tdgen_views::json::write(&mut name, root)?;
            reports.push((String::from_utf8_lossy(&name).into_owned(), &part.json[..]));
        }
        json::write_merged(out, &reports)?;
        write_verdict(out, &self.heading(), &self.ignored_fields)
    }
}

impl Combined {
    fn joined(&self, members: &[Member], names: &[String], caps: Caps) -> Block {
        let first = members[0].block;
        if self.parts.len() == 1 {
            return first.clone();
        }
        let is_alike = |it: &Member| it.block.title == first.title && it.block.lines == first.lines;
        let Some(edit) = first.edit.as_ref().filter(|_| !members.iter().all(is_alike)) else {
            let roots: Vec<_> = members.iter().map(|member| names[member.root].clone()).collect();
            let lead = if roots.len() == 1 {
                "root".to_owned()
            } else {
                format!("{}:", counted(roots.len(), "root"))
            };
            let lines = wrapped(&lead, &roots, caps.lines_of_names).into_iter();
            let mut block = first.clone();
            block.lines.extend(lines.map(|text| Line::new(Mark::Same, text)));
            return block;
        };

        let (mut lines, mut total) = (Vec::new(), 0);
        // A few roots each get a line with their first defs, and many only a count.
        let (mut of_roots, mut counts) = (Vec::new(), Vec::new());
        for Member { root, block } in members {
            let Some(own) = &block.edit else { continue };
            add_new(&mut lines, &block.lines[..own.source_count]);
            total += own.def_count;
            let mut text = format!("in {}: {}", names[*root], own.names.join("  "));
            if own.def_count > own.names.len() {
                text = format!(
                    "{} and {} more",
                    shortened(text, WIDTH),
                    with_commas(own.def_count - own.names.len())
                );
            }
            of_roots.push(text);
            counts.push(format!("{} ({})", names[*root], with_commas(own.def_count)));
        }
        if members.len() > caps.brief_lines {
            of_roots = wrapped("in", &counts, caps.lines_of_names);
        }
        let more_sources = lines.split_off(lines.len().min(caps.sources));
        lines.extend(Line::left_out(more_sources.len(), "line"));
        lines.extend_from_slice(&first.lines[edit.source_count..][..edit.line_count]);
        lines.extend(of_roots.into_iter().map(|text| Line::new(Mark::Same, text)));
        let (defs, roots) = (counted(total, self.noun), counted(members.len(), "root"));
        Block::new(format!("{defs} in {roots}: {}", edit.subject), lines)
    }
}

fn add_new<T: Clone + PartialEq>(all: &mut Vec<T>, more: &[T]) {
    for item in more {
        if !all.contains(item) {
            all.push(item.clone());
        }
    }
}

/// `names` after `lead`, in at most so many lines and one that counts the rest.
fn wrapped(lead: &str, names: &[String], most_lines: usize) -> Vec<String> {
    let mut lines = vec![lead.to_owned()];
    for (index, name) in names.iter().enumerate() {
        let last = lines.len() - 1;
        if index == 0 || lines[last].len() + name.len() < WIDTH {
            lines[last] += &format!("{}{name}", if index == 0 { " " } else { "  " });
        } else if lines.len() < most_lines {
            lines.push(format!("{} {name}", " ".repeat(lead.len())));
        } else {
            lines.push(format!("  … and {} more", with_commas(names.len() - index)));
            break;
        }
    }
    lines
}
