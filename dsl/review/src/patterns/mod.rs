//! Compares the final selection patterns, wherever and however each is written.
//!
//! The caller compiles both sides, and gives each rule as a few texts in which nothing is numbered.

mod blocks;
mod pairs;
mod rule;

use std::io::{self, Write};

use serde::Serialize;
use tdgen_dsl::Records;
use tdgen_views::Selection;

use self::pairs::Pairs;
pub use self::rule::{Aspect, Rule};
use crate::blame::Sources;
use crate::document::Document;
use crate::heading::{Count, Heading};
use crate::json::{self, VERSION};
use crate::layout::{Caps, Section};
use crate::notes::Notes;
use crate::page::Page;
use crate::side::{Both, Side};

/// How the rules of two selectors differ.
pub struct PatternDiff<'a> {
    labels: Both<String>,
    pairs: Pairs<'a>,
    sources: Sources<'a>,
    /// What else its reports say.
    pub notes: Notes,
}

impl<'a> PatternDiff<'a> {
    /// Each array has the old side first. The rules are in the order in which they are tried.
    pub fn new(
        records: [&'a Records; 2],
        labels: [String; 2],
        rules: [Vec<Rule<'a>>; 2],
        selection: &Selection,
    ) -> Self {
        fn both<T>([old, new]: [T; 2]) -> Both<T> {
            Both { old, new }
        }
        PatternDiff {
            labels: both(labels),
            pairs: Pairs::new(both(records), both(rules)),
            sources: Sources::new(both(records), records[1].threads()),
            notes: Notes::on_filters(selection),
        }
    }

    /// For each new rule, the position of the old rule that it is. `None` if no two have changed places.
    pub fn old_positions(&self) -> Option<&[Option<usize>]> {
        let positions = &self.pairs.old_positions;
        (!positions.iter().flatten().is_sorted()).then_some(positions)
    }

    /// Each has the old winner and the new one, by their positions among the new rules.
    pub fn set_flips(&mut self, flips: Vec<[usize; 2]>) {
        self.pairs.set_flips(flips);
    }

    /// What to write.
    pub fn page(&self) -> Page<'_> {
        Page(self)
    }
}

impl Document for PatternDiff<'_> {
    fn heading(&self) -> Heading {
        let Pairs { changed, same_assembly, unpaired, flips, same_count, .. } = &self.pairs;
        let mut heading = Heading::new("pattern", self.labels.clone());
        heading.counts = vec![
            Count::always(changed.len(), "changed"),
            Count::always(unpaired.new.len(), "added"),
            Count::always(unpaired.old.len(), "removed"),
            Count::if_any(same_assembly.len(), "with the same assembly"),
            Count::always(*same_count, "the same"),
        ];
        heading.flips = flips.len();
        heading.differs = self.pairs.differences() + flips.len() > 0;
        self.notes.complete(&mut heading, &self.sources);
        heading
    }

    fn is_long(&self) -> bool {
        self.pairs.groups.len() > 300
    }

    fn sections(&self, caps: Caps) -> Vec<Section<'_>> {
        let mut sections = vec![self.notes.section(caps)];
        sections.extend(blocks::sections(&self.pairs, &self.sources, caps));
        sections
    }

    fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        let Pairs { rules, changed, same_assembly, unpaired, flips, same_count, .. } = &self.pairs;
        let shown = |side: Side, position: usize| Some(RuleObject::new(&rules[side][position]));
        let mut patterns = Vec::new();
        for (kind, pairs) in [("changed", changed), ("same_assembly", same_assembly)] {
            let item = |it: &Both<usize>| Item {
                kind,
                old: shown(Side::Old, it.old),
                new: shown(Side::New, it.new),
            };
            patterns.extend(pairs.iter().map(item));
        }
        patterns.extend(unpaired.new.iter().map(|&at| Item {
            kind: "added",
            old: None,
            new: shown(Side::New, at),
        }));
        patterns.extend(unpaired.old.iter().map(|&at| Item {
            kind: "removed",
            old: shown(Side::Old, at),
            new: None,
        }));
        let flip = |it: &Both<usize>| Item {
            kind: "flip",
            old: shown(Side::Old, it.old),
            new: shown(Side::New, it.new),
        };
        patterns.extend(flips.iter().map(flip));
        let counts = Counts {
            changed: changed.len(),
            added: unpaired.new.len(),
            removed: unpaired.old.len(),
            same_assembly: same_assembly.len(),
            same: *same_count,
        };
        let (mut start, Both { old, new }) = (Vec::new(), &self.labels);
        json::open_object(&mut start, &Start { version: VERSION, old, new, counts, patterns })?;
        out.write_all(&start)?;
        self.notes.finish_json(out, &self.heading())
    }
}

#[derive(Serialize)]
struct Start<'s> {
    version: u32,
    old: &'s str,
    new: &'s str,
    counts: Counts,
    patterns: Vec<Item<'s>>,
}

#[derive(Serialize)]
struct Counts {
    changed: usize,
    added: usize,
    removed: usize,
    same_assembly: usize,
    same: usize,
}

#[derive(Serialize)]
struct Item<'s> {
    kind: &'static str,
    old: Option<RuleObject<'s>>,
    new: Option<RuleObject<'s>>,
}

#[derive(Serialize)]
struct RuleObject<'s> {
    name: &'s str,
    file: String,
    line: usize,
    #[serde(flatten)]
    aspects: std::collections::BTreeMap<&'static str, &'s str>,
}

impl<'s> RuleObject<'s> {
    fn new(rule: &'s Rule<'s>) -> Self {
        let location = rule.def.location();
        RuleObject {
            name: rule.def.name(),
            file: location.path().display().to_string(),
            line: location.line(),
            aspects: rule.aspects().map(|(name, aspect)| (name, aspect.text.as_str())).into(),
        }
    }
}
