//! The differences between two selectors as blocks.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;
use tdgen_dsl::Field;
use tdgen_dsl::dependencies::Subject;
use tdgen_views::text::{counted, shortened};

use super::pairs::{Group, Pairs};
use super::rule::Rule;
use crate::blame::{Effort, Sources};
use crate::changes::Mark;
use crate::layout::{self, Block, Caps, LONGEST_EDIT, Line, Section, SharedEdit};
use crate::side::{Both, Side};

pub(super) fn sections<'a>(
    pairs: &Pairs<'a>,
    sources: &Sources<'a>,
    caps: Caps,
) -> Vec<Section<'static>> {
    let layout = Layout { pairs, sources, caps };
    let (shown, rest) = pairs.groups.split_at(pairs.groups.len().min(caps.changes));
    let mut changed: Vec<_> = shown.iter().map(|group| layout.changed(group)).collect();
    if let Some(line) = Line::left_out(rest.len(), "group") {
        let count = rest.iter().map(|group| group.pairs.len()).sum();
        changed.push(Block::new(
            format!("{} changed in other ways", counted(count, "pattern")),
            vec![line],
        ));
    }
    vec![
        Section::of("New winners", layout.flips()),
        Section::of("Changed", changed),
        Section::of("The same assembly", Vec::from_iter(layout.same_assembly())),
        Section::of("Added", layout.unpaired(Side::New)),
        Section::of("Removed", layout.unpaired(Side::Old)),
    ]
}

struct Layout<'l, 'a> {
    pairs: &'l Pairs<'a>,
    sources: &'l Sources<'a>,
    caps: Caps,
}

impl<'a> Layout<'_, 'a> {
    fn rule(&self, side: Side, position: usize) -> &Rule<'a> {
        &self.pairs.rules[side][position]
    }

    /// What a rule matches, what it gives, and where it is written.
    fn described(&self, side: Side, position: usize, outcome: &str) -> String {
        let (rule, cut) = (self.rule(side, position), |text| shortened(text, LONGEST_EDIT));
        let mut text = format!("{} -> {}", cut(&*rule.source.text), cut(outcome));
        if !rule.predicates.text.is_empty() {
            text += &format!(" if {}", cut(&rule.predicates.text));
        }
        let location = rule.def.location();
        format!("{text}  {}", self.sources.place(side, location.path(), location.line()))
    }

    fn flips(&self) -> Vec<Block> {
        let described =
            |side, position| self.described(side, position, &self.rule(side, position).result.text);
        let block = |flips: &[Both<usize>]| {
            let losers = flips.iter().map(|flip| described(Side::Old, flip.old));
            let source = &self.rule(Side::New, flips[0].new).source.text;
            layout::flip_block(source, losers, described(Side::New, flips[0].new), self.caps)
        };
        self.pairs.flips.chunk_by(|a, b| a.new == b.new).map(block).collect()
    }

    fn changed(&self, group: &Group) -> Block {
        let names: Vec<_> = group.changes.iter().map(|change| change.path.as_str()).collect();
        let subjects = Both::from_fn(|side| {
            let aspects = self.rule(side, group.pairs[0][side]).aspects().into_iter();
            let fields =
                aspects.filter(|(name, _)| names.contains(name)).flat_map(|(_, it)| &it.fields);
            fields.map(|&field| Subject::Value(field, Vec::new())).collect()
        });
        let mut lines = layout::source_lines(
            self.sources,
            &self.sources.lines_behind(&subjects, Effort::Thorough),
            self.caps,
        );
        let source_count = lines.len();
        for change in &group.changes {
            layout::add_lines(change, group.pairs.len() > 1, self.caps, &mut lines);
        }
        let source = |pair: &Both<usize>| {
            shortened(&self.rule(Side::New, pair.new).source.text, LONGEST_EDIT)
        };
        let edit = SharedEdit {
            key: FxBuildHasher.hash_one(Vec::from_iter(group.changes.iter().map(|it| it.edit))),
            subject: names.join(", "),
            source_count,
            line_count: lines.len() - source_count,
            def_count: group.pairs.len(),
            names: group.pairs.iter().take(self.caps.brief_lines).map(source).collect(),
        };
        for (index, name) in edit.names.iter().enumerate() {
            lines.push(Line::new(
                Mark::Same,
                format!("{}{name}", if index == 0 { "in " } else { "   " }),
            ));
        }
        lines.extend(Line::left_out(edit.def_count - edit.names.len(), "pattern"));
        let title = format!("{}: {}", counted(edit.def_count, "pattern"), edit.subject);
        Block { title, lines, edit: Some(edit) }
    }

    fn same_assembly(&self) -> Option<Block> {
        let pairs = &self.pairs.same_assembly;
        let line = |pair: &Both<usize>| {
            let results = Both::from_fn(|side| {
                shortened(&self.rule(side, pair[side]).result.text, LONGEST_EDIT)
            });
            Line::new(Mark::Same, format!("{} -> {}", results.old, results.new))
        };
        let mut lines: Vec<_> = pairs.iter().take(self.caps.brief_lines).map(line).collect();
        lines.extend(Line::left_out(pairs.len() - lines.len(), "pattern"));
        let title = format!(
            "{}: other instructions, but the same assembly",
            counted(pairs.len(), "pattern")
        );
        (!pairs.is_empty()).then(|| Block::new(title, lines))
    }

    /// Those whose instructions the other side has too, and prints alike, are set apart.
    fn unpaired(&self, side: Side) -> Vec<Block> {
        /// More than this many are only sampled.
        const MANY: usize = 40;
        let is_on_both = |field: &Field<'a>| {
            let other = self.pairs.records[side.other()].def(field.record().name());
            let other = other.and_then(|def| def.field(field.name()));
            other.is_some_and(|other| other.value().to::<&str>() == field.value().to::<&str>())
        };
        let (known, new): (Vec<usize>, Vec<usize>) =
            self.pairs.unpaired[side].iter().partition(|&&position| {
                self.rule(side, position).assembly.fields.iter().all(is_on_both)
            });
        let verb = if side == Side::New { "added" } else { "removed" };
        let mut blocks = Vec::new();
        for (positions, remark) in
            [(new, ""), (known, ", for instructions that both sides print alike")]
        {
            let most = if positions.len() > MANY { self.caps.brief_lines } else { MANY };
            let line = |&position: &usize| {
                let Rule { result, assembly, .. } = self.rule(side, position);
                let outcome = format!("{} \"{}\"", result.text, assembly.text);
                Line::new(Mark::only_in(side), self.described(side, position, &outcome))
            };
            let mut lines: Vec<_> = positions.iter().take(most).map(line).collect();
            lines.extend(Line::left_out(positions.len() - lines.len(), "pattern"));
            if !positions.is_empty() {
                blocks.push(Block::new(
                    format!("{} {verb}{remark}", counted(positions.len(), "pattern")),
                    lines,
                ));
            }
        }
        blocks
    }
}
