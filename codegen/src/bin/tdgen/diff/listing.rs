//! Lists of defs as lines: those that share a change, and those that came or went.

use rustc_hash::{FxHashMap, FxHashSet};
use tdgen::dsl::{Field, Record};

use super::changes::Mark;
use super::layout::{Block, LONGEST_EDIT, Line, Room, WIDTH, left_out};
use super::pairing::Pair;
use super::report::Report;
use crate::view::{cut_display, harmless, main_class, with_commas};

impl<'a> Report<'_, 'a> {
    /// Added or removed defs of one class. A few added ones show the fields that they set.
    pub fn whole_defs(&self, side: usize, defs: &[Record<'a>], room: Room) -> Block {
        const FEW: usize = 3;
        let (view, mark) = (self.views[side], [Mark::Removed, Mark::Added][side]);
        let title = of_class(defs.len(), ["removed", "added"][side], defs[0]);
        let source = self.sources.shared_line(side, defs.iter().copied(), None);
        let mut lines = Vec::from_iter(source.map(|line| self.source_line(&line)));
        if mark == Mark::Removed || room.fields == 0 || defs.len() > FEW && room.fields < usize::MAX
        {
            lines.extend(self.names(mark, "", side, defs, room));
            return Block { title, lines };
        }
        for &def in defs {
            lines.push(Line::new(mark, self.name(side, def)));
            let fields: Vec<_> = match self.choice.fields {
                Some(_) => def.fields().filter(|it| self.choice.has_field(it.name())).collect(),
                None => view.own_fields(def).collect(),
            };
            for field in fields.iter().take(room.fields) {
                let value = view.text(field.value(), LONGEST_EDIT);
                lines.push(Line::new(mark, format!("  {} = {value}", field.name())));
            }
            lines.extend(left_out(fields.len().saturating_sub(room.fields), "field"));
        }
        Block { title, lines }
    }

    /// The added or removed defs of the classes that get no block of their own.
    pub fn other_classes(&self, side: usize, classes: &[Vec<Record<'a>>], room: Room) -> Block {
        let (defs, mark) = (classes.concat(), [Mark::Removed, Mark::Added][side]);
        let title = of_other_classes(defs.len(), ["removed", "added"][side], classes.len());
        Block { title, lines: self.names(mark, "", side, &defs, room) }
    }

    pub fn pair_name(&self, pair: Pair<'a>) -> String {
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

    /// Names fill their lines, the first of which starts with `lead`. A numbered def takes a whole one.
    pub fn names(
        &self,
        mark: Mark,
        lead: &str,
        side: usize,
        defs: &[Record<'a>],
        room: Room,
    ) -> Vec<Line> {
        let (mut texts, mut is_open, mut rest) = (Vec::<String>::new(), false, defs.len());
        let mut variety = None;
        for &def in defs {
            let (is_named, name) =
                (!self.views[side].stable.is_numbered(def), self.name(side, def));
            let is_full = texts.len() == room.lines_of_names;
            let fits = |last: &&mut String| is_open && is_named && last.len() + name.len() < WIDTH;
            match texts.last_mut().filter(fits) {
                Some(last) => *last += &format!("  {name}"),
                None if is_full => break,
                None if is_named => texts.push(name),
                None => {
                    let variety = variety.get_or_insert_with(|| self.variety(side, defs));
                    texts.push(name + &self.telling_value_and_place(side, def, variety));
                }
            }
            (is_open, rest) = (is_named, rest - 1);
        }
        let indent = " ".repeat(lead.len());
        let leads = [lead].into_iter().chain(std::iter::repeat(&*indent));
        let lines = leads.zip(texts).map(|(lead, text)| Line::new(mark, format!("{lead}{text}")));
        lines.chain(left_out(rest, "record")).collect()
    }

    /// The values that each field has in the first numbered `defs`.
    fn variety(&self, side: usize, defs: &[Record<'a>]) -> FxHashMap<&'a str, FxHashSet<u64>> {
        const ENOUGH: usize = 16;
        let (view, mut variety) = (self.views[side], FxHashMap::<_, FxHashSet<_>>::default());
        let numbered = defs.iter().filter(|&&def| view.stable.is_numbered(def)).take(ENOUGH);
        for (field, fingerprint) in numbered.flat_map(|&def| view.stable.own_fields(def)) {
            variety.entry(field.name()).or_default().insert(fingerprint);
        }
        variety
    }

    /// The value is that of the field which best tells the def from the others.
    fn telling_value_and_place(
        &self,
        side: usize,
        def: Record<'a>,
        variety: &FxHashMap<&str, FxHashSet<u64>>,
    ) -> String {
        let (view, location) = (self.views[side], def.location());
        let worth = |field: &Field| variety.get(field.name()).map_or(0, FxHashSet::len);
        let field = view.own_fields(def).min_by_key(|field| std::cmp::Reverse(worth(field)));
        let value = field.map(|field| format!(" {}", view.text(field.value(), 90)));
        let place = self.sources.place(side, location.path(), location.line());
        format!("{}  {place}", value.unwrap_or_default())
    }
}

pub(super) fn of_class(count: usize, verb: &str, def: Record) -> String {
    match main_class(def) {
        "" => format!("{} {verb}, of no class", with_commas(count)),
        class => format!("{} {verb}: {}", with_commas(count), harmless(class)),
    }
}

pub(super) fn of_other_classes(count: usize, verb: &str, classes: usize) -> String {
    let ending = if classes == 1 { "" } else { "es" };
    format!("{} {verb}, of {} more class{ending}", with_commas(count), with_commas(classes))
}
