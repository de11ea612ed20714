//! The report as blocks of lines, which the text and the markdown both show.
//!
//! All text in here is harmless already, and on one line.

use tdgen::dsl::Record;

use super::changes::{Change, Kind, Mark};
use super::pairing::Pair;
use super::report::{Group, Report};
use super::shared_line::SourceLine;
use crate::view::{counted, cut_display, harmless, main_class, with_commas};

const WIDTH: usize = 110;
/// Characters of unchanged text on each side of an edit.
const CONTEXT: usize = 36;
const LONGEST_EDIT: usize = 300;

/// How much of a block is shown. It says what it leaves out.
#[derive(Clone, Copy)]
pub(super) struct Room {
    pub changes: usize,
    pub lines_of_names: usize,
}

pub(super) struct Block {
    pub title: String,
    pub lines: Vec<Line>,
    pub record_count: usize,
}

pub(super) struct Line {
    pub mark: Mark,
    pub pieces: Vec<(Mark, String)>,
}

pub(super) struct Section<'r> {
    pub title: &'static str,
    pub blocks: Box<dyn ExactSizeIterator<Item = Block> + 'r>,
}

impl Line {
    fn new(mark: Mark, text: impl Into<String>) -> Line {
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

    /// Those that are not empty. A block is laid out only when it is asked for.
    pub fn sections(&self, room: Room) -> Vec<Section<'_>> {
        let whole = move |side| move |defs: &Vec<Record<'a>>| self.whole_defs(side, defs, room);
        let mut renames = self.renamed.clone();
        renames.sort_by_key(|pair| main_class(pair.new));
        let classes = renames.chunk_by(|a, b| main_class(a.new) == main_class(b.new));
        let mut renames: Vec<_> = classes.map(|pairs| self.renames(pairs, room)).collect();
        renames.sort_by_key(|block| std::cmp::Reverse(block.record_count));
        if !self.following.is_empty() {
            let title = format!(
                "{} with no change but a new name in a field",
                counted(self.following.len(), "record")
            );
            let lines = self.names(Mark::Same, 1, self.following.iter().map(|pair| pair.new), room);
            renames.push(Block { title, lines, record_count: self.following.len() });
        }
        let mut sections = vec![
            Section {
                title: "Changed",
                blocks: Box::new(self.groups.iter().map(move |it| self.changed(it, room))),
            },
            Section { title: "Renamed", blocks: Box::new(renames.into_iter()) },
            Section { title: "Added", blocks: Box::new(self.added.iter().map(whole(1))) },
            Section { title: "Removed", blocks: Box::new(self.removed.iter().map(whole(0))) },
        ];
        sections.retain(|section| section.blocks.len() > 0);
        sections
    }

    pub fn source_of(&self, group: &Group<'a>) -> Option<SourceLine> {
        let changes = || group.changes.iter().map(|versions| &self.changes[versions[0]]);
        let (side, mark) = match changes().all(|change| change.kind == Kind::FieldRemoved) {
            true => (0, Mark::Removed),
            false => (1, Mark::Added),
        };
        let main = changes().find(|it| it.kind == Kind::Value).or_else(|| changes().last())?;
        let field = main.path.split(['.', '[', '{']).next();
        let edits = main.pieces.iter().filter(|piece| piece.0 == mark);
        let words =
            edits.flat_map(|piece| piece.1.split(|it: char| !it.is_alphanumeric() && it != '_'));
        let words: Vec<_> = words.filter(|word| !word.is_empty()).take(8).collect();
        let defs = group.pairs.iter().map(|pair| [pair.old, pair.new][side]);
        self.sources.shared_line(side, defs, field, &words)
    }

    fn changed(&self, group: &Group<'a>, room: Room) -> Block {
        let changes = || group.changes.iter().map(|versions| &self.changes[versions[0]]);
        let mut paths: Vec<_> =
            changes().map(|it| if it.path.is_empty() { "classes" } else { &it.path }).collect();
        paths.dedup();
        let subject = match group.pairs[..] {
            [pair] => self.pair_name(pair),
            _ => counted(group.pairs.len(), "record"),
        };
        let title = format!("{subject}: {}", cut_display(paths.join(", "), 70));

        let mut lines = Vec::from_iter(self.source_of(group).map(|line| self.source_line(&line)));
        for versions in group.changes.iter().take(room.changes) {
            let change = &self.changes[versions[0]];
            let varies = versions.iter().any(|&other| self.changes[other].pieces != change.pieces);
            change_lines(change, varies, &mut lines);
        }
        lines.extend(left_out(group.changes.len().saturating_sub(room.changes), "change"));
        if group.pairs.len() > 1 || self.views[1].stable.is_numbered(group.pairs[0].new) {
            lines.push(Line::new(Mark::Same, "in"));
            lines.extend(self.names(Mark::Same, 1, group.pairs.iter().map(|pair| pair.new), room));
        }
        Block { title, lines, record_count: group.pairs.len() }
    }

    fn renames(&self, pairs: &[Pair<'a>], room: Room) -> Block {
        let shown = pairs.iter().take(room.lines_of_names);
        let mut lines: Vec<_> =
            shown.map(|&pair| Line::new(Mark::Same, self.pair_name(pair))).collect();
        lines.extend(left_out(pairs.len() - lines.len(), "record"));
        Block {
            title: of_class(pairs.len(), "renamed", pairs[0].new),
            lines,
            record_count: pairs.len(),
        }
    }

    /// Added or removed defs of one class. A few added ones show the fields that they set.
    fn whole_defs(&self, side: usize, defs: &[Record<'a>], room: Room) -> Block {
        const FEW: usize = 3;
        let (view, mark, verb) =
            (self.views[side], [Mark::Removed, Mark::Added][side], ["removed", "added"][side]);
        let source = self.sources.shared_line(side, defs.iter().copied(), None, &[]);
        let mut lines = Vec::from_iter(source.map(|line| self.source_line(&line)));
        if defs.len() > FEW || mark == Mark::Removed {
            lines.extend(self.names(mark, side, defs.iter().copied(), room));
        }
        for &def in defs.iter().filter(|_| defs.len() <= FEW && mark == Mark::Added) {
            lines.push(Line::new(mark, self.name(side, def)));
            let fields: Vec<_> = match self.choice.fields {
                Some(_) => def.fields().filter(|it| self.choice.has_field(it.name())).collect(),
                None => view.own_fields_in_order(def).collect(),
            };
            let most = room.changes.min(12);
            for field in fields.iter().take(most) {
                let value = view.text(field.value(), LONGEST_EDIT);
                lines.push(Line::new(mark, format!("    {} = {value}", field.name())));
            }
            lines.extend(left_out(fields.len().saturating_sub(most), "field"));
        }
        Block { title: of_class(defs.len(), verb, defs[0]), lines, record_count: defs.len() }
    }

    fn source_line(&self, line: &SourceLine) -> Line {
        let place = self.sources.place(line.side, &line.path, line.number);
        let text = cut_display(line.text.replace('\t', " "), WIDTH);
        Line::new(Mark::Same, format!("{} {place}: {text}", ["was at", "at"][line.side]))
    }

    fn pair_name(&self, pair: Pair<'a>) -> String {
        match self.is_renamed(pair) {
            true => format!("{} -> {}", self.name(0, pair.old), self.name(1, pair.new)),
            false => self.name(1, pair.new),
        }
    }

    fn name(&self, side: usize, def: Record<'a>) -> String {
        match self.views[side].stable.is_numbered(def) {
            true => format!("anonymous {}", main_class(def)).trim_end().to_owned(),
            false => cut_display(def.name(), LONGEST_EDIT),
        }
    }

    /// Names fill their lines. A numbered def takes one, for its place and its first value.
    fn names(
        &self,
        mark: Mark,
        side: usize,
        defs: impl ExactSizeIterator<Item = Record<'a>>,
        room: Room,
    ) -> Vec<Line> {
        let (view, mut rest) = (self.views[side], defs.len());
        let (mut texts, mut is_open) = (Vec::<String>::new(), false);
        for def in defs {
            let (is_named, mut name) = (!view.stable.is_numbered(def), self.name(side, def));
            let is_full = texts.len() == room.lines_of_names;
            match texts
                .last_mut()
                .filter(|last| is_open && is_named && last.len() + name.len() < WIDTH)
            {
                Some(last) => *last += &format!("  {name}"),
                None if is_full => break,
                None if is_named => texts.push(format!("  {name}")),
                None => {
                    let location = def.location();
                    let place = self.sources.place(side, location.path(), location.line());
                    let value =
                        view.own_fields_in_order(def).next().map(|it| view.text(it.value(), 80));
                    name = format!("  {name} {}  {place}", value.unwrap_or_default());
                    texts.push(name);
                }
            }
            (is_open, rest) = (is_named, rest - 1);
        }
        texts
            .into_iter()
            .map(|text| Line::new(mark, text))
            .chain(left_out(rest, "record"))
            .collect()
    }
}

fn of_class(count: usize, verb: &str, def: Record) -> String {
    match main_class(def) {
        "" => format!("{} {verb}, of no class", with_commas(count)),
        class => format!("{} {verb}: {}", with_commas(count), harmless(class)),
    }
}

fn left_out(count: usize, noun: &str) -> Option<Line> {
    (count > 0).then(|| {
        Line::new(Mark::Same, format!("  … and {}", counted(count, &format!("more {noun}"))))
    })
}

fn change_lines(change: &Change, varies: bool, lines: &mut Vec<Line>) {
    /// Edits that are far apart in one value each get a pair of lines, up to this many.
    const MOST_PAIRS: usize = 8;
    let path = &change.path;
    let label = match change.kind {
        Kind::FieldAdded | Kind::FieldRemoved => {
            let text =
                |piece: &(Mark, String)| Line::new(piece.0, cut_display(&piece.1, LONGEST_EDIT));
            return lines.extend(change.pieces.iter().map(text));
        }
        Kind::Classes if path.is_empty() => "classes".to_owned(),
        Kind::Classes => format!("classes of {path}"),
        Kind::Type => format!("type of {path}"),
        Kind::Value => path.clone(),
    };
    if let [old @ (Mark::Removed, _), new @ (Mark::Added, _)] = &change.pieces[..]
        && label.len() + old.1.len() + new.1.len() < WIDTH
    {
        let pieces = vec![
            (Mark::Same, format!("{label}: ")),
            old.clone(),
            (Mark::Same, " -> ".into()),
            new.clone(),
        ];
        return lines.push(Line { mark: Mark::Same, pieces });
    }
    lines.push(Line::new(
        Mark::Same,
        label + if varies { ", as in the first record:" } else { ":" },
    ));
    let excerpts = excerpts(&change.pieces);
    for excerpt in excerpts.iter().take(MOST_PAIRS) {
        for mark in [Mark::Removed, Mark::Added] {
            let kept = excerpt.iter().filter(|piece| piece.0 == mark || piece.0 == Mark::Same);
            let pieces: Vec<_> =
                [(Mark::Same, "  ".to_owned())].into_iter().chain(kept.cloned()).collect();
            lines.extend((pieces.len() > 1).then_some(Line { mark, pieces }));
        }
    }
    lines.extend(left_out(excerpts.len().saturating_sub(MOST_PAIRS), "edit"));
}

/// Cuts the unchanged text down to what is near an edit.
fn excerpts(pieces: &[(Mark, String)]) -> Vec<Vec<(Mark, String)>> {
    let mut excerpts = vec![Vec::<(Mark, String)>::new()];
    for (index, (mark, text)) in pieces.iter().enumerate() {
        let (is_first, is_last) = (index == 0, index + 1 == pieces.len());
        let Some(excerpt) = excerpts.last_mut() else { break };
        let is_full = excerpt.iter().map(|piece| piece.1.len()).sum::<usize>() > 2 * LONGEST_EDIT;
        let length = text.chars().count();
        if *mark != Mark::Same {
            excerpt.push((*mark, cut_display(text, LONGEST_EDIT)));
        } else if length <= CONTEXT * if is_first || is_last { 3 } else { 4 } / 2 && !is_full {
            excerpt.push((*mark, text.clone()));
        } else {
            let end: String = text.chars().skip(length.saturating_sub(CONTEXT)).collect();
            let end = (*mark, format!("…{end}"));
            match is_first {
                true => excerpt.push(end),
                false => {
                    excerpt.push((*mark, text.chars().take(CONTEXT).chain(['…']).collect()));
                    excerpts.extend((!is_last).then(|| vec![end]));
                }
            }
        }
    }
    excerpts
}
