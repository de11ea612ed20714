//! What every kind of block needs: the report, and ways to name its defs and source lines.

use std::cell::LazyCell;
use std::cmp::Reverse;

use rustc_hash::{FxHashMap, FxHashSet};
use tdgen_dsl::{Field, Record};
use tdgen_views::main_class;
use tdgen_views::text::{printable, shortened, with_commas};

use super::block::{Caps, LONGEST_EDIT, Line, WIDTH};
use crate::blame::Sources;
use crate::changes::Mark;
use crate::report::Report;
use crate::side::{Pair, Side};

#[derive(Clone, Copy)]
pub(crate) struct Context<'r, 'a> {
    pub report: &'r Report<'a>,
    pub sources: &'r Sources<'a>,
    pub caps: Caps,
}

/// By the name of a field, the fingerprints that it has in some defs.
type ValuesByField<'a> = FxHashMap<&'a str, FxHashSet<u64>>;

impl<'a> Context<'_, 'a> {
    pub(super) fn is_numbered(&self, side: Side, def: Record<'a>) -> bool {
        self.report.views[side].stable().is_numbered(def)
    }

    pub(super) fn name(&self, side: Side, def: Record<'a>) -> String {
        if self.is_numbered(side, def) {
            return format!("anonymous {}", main_class(def)).trim_end().to_owned();
        }
        shortened(def.name(), LONGEST_EDIT)
    }

    pub(super) fn place(&self, side: Side, def: Record<'a>) -> String {
        let location = def.location();
        self.sources.place(side, location.path(), location.line())
    }

    pub(super) fn pair_name(&self, pair: Pair<'a>) -> String {
        let new_name = self.name(Side::New, pair.new);
        if self.report.is_renamed(pair) {
            return format!("{} -> {new_name}", self.name(Side::Old, pair.old));
        }
        new_name
    }

    /// Names fill their lines, the first of which starts with `lead`. A numbered def takes a whole one.
    pub(super) fn names(
        &self,
        mark: Mark,
        lead: &str,
        side: Side,
        defs: &[Record<'a>],
    ) -> Vec<Line> {
        let values = LazyCell::new(|| self.values_by_field(side, defs));
        let mut texts: Vec<String> = Vec::new();
        let mut last_is_named = false;
        let mut shown = 0;
        for &def in defs {
            let name = self.name(side, def);
            let is_named = !self.is_numbered(side, def);
            if is_named
                && last_is_named
                && let Some(last) = texts.last_mut()
                && last.len() + name.len() < WIDTH
            {
                *last += "  ";
                *last += &name;
            } else if texts.len() == self.caps.lines_of_names {
                break;
            } else if is_named {
                texts.push(name);
            } else {
                texts.push(name + &self.telling_value_and_place(side, def, &values));
            }
            last_is_named = is_named;
            shown += 1;
        }
        let indent = " ".repeat(lead.len());
        let mut lines = Vec::new();
        for text in texts {
            let start = if lines.is_empty() { lead } else { &indent };
            lines.push(Line::new(mark, format!("{start}{text}")));
        }
        lines.extend(Line::left_out(defs.len() - shown, "record"));
        lines
    }

    /// Of the first numbered `defs`.
    fn values_by_field(&self, side: Side, defs: &[Record<'a>]) -> ValuesByField<'a> {
        const ENOUGH: usize = 16;
        let mut values = ValuesByField::default();
        for &def in defs.iter().filter(|&&def| self.is_numbered(side, def)).take(ENOUGH) {
            for own in self.report.views[side].own_fields(def) {
                values.entry(own.field.name()).or_default().insert(own.fingerprint);
            }
        }
        values
    }

    /// The value is that of the field which best tells the def from the others.
    fn telling_value_and_place(
        &self,
        side: Side,
        def: Record<'a>,
        values: &ValuesByField,
    ) -> String {
        let view = &self.report.views[side];
        let place = self.place(side, def);
        let value_count = |field: &Field| values.get(field.name()).map_or(0, FxHashSet::len);
        let fields = view.own_fields(def).map(|own| own.field);
        match fields.min_by_key(|field| Reverse(value_count(field))) {
            Some(field) => format!(" {}  {place}", view.text(field.value(), 90)),
            None => format!("  {place}"),
        }
    }
}

/// As in "3 added: Inst", where `def` is one of the three.
pub(super) fn title_of_class(count: usize, verb: &str, def: Record) -> String {
    match main_class(def) {
        "" => format!("{} {verb}, of no class", with_commas(count)),
        class => format!("{} {verb}: {}", with_commas(count), printable(class)),
    }
}

/// As in "9 added, of 4 more classes".
pub(super) fn title_of_other_classes(count: usize, verb: &str, class_count: usize) -> String {
    let noun = if class_count == 1 { "class" } else { "classes" };
    format!("{} {verb}, of {} more {noun}", with_commas(count), with_commas(class_count))
}
