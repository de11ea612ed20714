//! The flags that choose records and fields.

use std::collections::BTreeSet;

use clap::Args;
use glob::Pattern;
use tdgen::dsl::{
    Bit, Dump, Error, ErrorKind, Field, Record, Records, Value, ValueKind, closest_name,
};

use crate::view::cut_display;

#[derive(Args)]
#[command(next_help_heading = "Choose records")]
pub(crate) struct Filters {
    /// Only defs with such a name; * ? and [a-z] are wildcards
    #[arg(long = "name", value_name = "GLOB", value_parser = Glob::parse)]
    names: Vec<Glob>,
    /// Only defs of this class, or a class for --gen-records; list several with commas
    #[arg(long = "class", value_name = "CLASS", value_delimiter = ',')]
    pub classes: Vec<String>,
    /// Only this field, and defs that have it; list several with commas
    #[arg(long = "field", value_name = "GLOB", value_delimiter = ',', value_parser = Glob::parse)]
    fields: Vec<Glob>,
    /// Only defs whose field has this value
    #[arg(long = "where", value_name = "FIELD=VALUE", value_parser = Condition::parse)]
    conditions: Vec<Condition>,
}

/// The filters, checked against some inputs.
pub(crate) struct Choice<'f> {
    filters: &'f Filters,
    /// `None` for all.
    pub fields: Option<BTreeSet<String>>,
}

impl Filters {
    pub fn is_empty(&self) -> bool {
        self.classes.is_empty() && !self.has_more_than_classes()
    }

    pub fn has_more_than_classes(&self) -> bool {
        !(self.names.is_empty() && self.fields.is_empty() && self.conditions.is_empty())
    }

    /// Fails unless each filter matches in one of the `inputs`, and all of them together do.
    pub fn check(&self, inputs: &[&Records], shows_classes: bool) -> Result<Choice<'_>, Error> {
        let mut choice = Choice { filters: self, fields: None };
        if self.is_empty() {
            return Ok(choice);
        }
        let defs: Vec<_> = inputs.iter().flat_map(|records| records.defs()).collect();
        let classes: Vec<_> = inputs.iter().flat_map(|records| records.classes()).collect();
        let field_names = || -> rustc_hash::FxHashSet<_> {
            defs.iter().flat_map(|def| def.fields()).map(Field::name).collect()
        };

        for glob in &self.names {
            if !defs.iter().any(|def| glob.matches(def.name()))
                && !classes.iter().any(|class| glob.text == class.name())
            {
                let names = defs.iter().chain(&classes).map(|record| record.name());
                return Err(glob.unmatched("no def's name matches", names.collect()));
            }
        }
        for name in &self.classes {
            if !classes.iter().any(|class| class.name() == name) {
                let near = closest_name(name, classes.iter().map(|class| class.name()));
                return Err(absent(format!("there is no class `{name}`"), near.as_slice()));
            }
            if !defs.iter().any(|def| def.is_subclass_of(name)) {
                return Err(absent(format!("no def inherits from `{name}`"), &[]));
            }
        }
        let known = if self.fields.is_empty() { Default::default() } else { field_names() };
        for glob in &self.fields {
            let mut matching = known.iter().filter(|name| glob.matches(name)).peekable();
            if matching.peek().is_none() {
                return Err(glob.unmatched("no def has a field", known.into_iter().collect()));
            }
            choice.fields.get_or_insert_default().extend(matching.map(|name| name.to_string()));
        }
        for condition in &self.conditions {
            if !defs.iter().any(|def| def.field(&condition.field).is_some()) {
                let near = closest_name(&condition.field, field_names());
                let message = format!("no def has a field `{}`", condition.field);
                return Err(absent(message, near.as_slice()));
            }
            if !defs.iter().any(|&def| condition.holds(def)) {
                return Err(condition.unmatched(&defs));
            }
        }
        let shown_classes = classes.iter().filter(|_| shows_classes);
        if !defs.iter().chain(shown_classes).any(|&record| choice.has(record)) {
            let error = absent("no def matches all the filters".to_owned(), &[]);
            return Err(match classes.iter().find(|class| choice.is_named(**class)) {
                Some(class) => error.with_help(format!(
                    "`{0}` is a class: `--class {0}` chooses its defs",
                    class.name()
                )),
                None => error.with_help("each of them matches some def by itself"),
            });
        }
        Ok(choice)
    }
}

impl Choice<'_> {
    /// A class is chosen only by its exact name.
    pub fn has(&self, record: Record) -> bool {
        let Filters { names, classes, conditions, .. } = self.filters;
        (self.is_named(record) || names.is_empty() && !record.is_class())
            && (classes.is_empty() || classes.iter().any(|class| record.is_subclass_of(class)))
            && conditions.iter().all(|condition| condition.holds(record))
            && (self.fields.as_ref())
                .is_none_or(|names| names.iter().any(|name| record.field(name).is_some()))
    }

    pub fn dump<'a>(&self, records: &'a Records) -> Dump<'a> {
        let mut dump = records.dump();
        if !self.filters.is_empty() {
            dump = dump.only(records.classes().chain(records.defs()).filter(|&it| self.has(it)));
        }
        self.fields.iter().fold(dump, Dump::only_fields)
    }

    pub fn has_field(&self, name: &str) -> bool {
        self.fields.as_ref().is_none_or(|names| names.contains(name))
    }

    fn is_named(&self, record: Record) -> bool {
        self.filters.names.iter().any(|glob| match record.is_class() {
            true => glob.text == record.name(),
            false => glob.matches(record.name()),
        })
    }
}

#[derive(Clone)]
struct Glob {
    text: String,
    pattern: Pattern,
}

impl Glob {
    fn parse(text: &str) -> Result<Glob, &'static str> {
        // To the crate, `**` is about folders.
        let mut characters: Vec<_> = text.chars().collect();
        characters.dedup_by(|a, b| (*a, *b) == ('*', '*'));
        let pattern = Pattern::new(&String::from_iter(characters));
        Ok(Glob { text: text.to_owned(), pattern: pattern.map_err(|error| error.msg)? })
    }

    fn matches(&self, name: &str) -> bool {
        name == self.text || self.pattern.matches(name)
    }

    /// Suggests a near spelling, or else names that hold the text or start nearly like it.
    fn unmatched(&self, complaint: &str, mut names: Vec<&str>) -> Error {
        const MOST: usize = 5;
        names.sort_unstable();
        names.dedup();
        let pieces = self.text.split(['*', '?', '[', ']']);
        let longest = pieces.max_by_key(|piece| piece.len()).unwrap_or_default();
        let lower = longest.to_lowercase();
        let mut near: Vec<_> = closest_name(longest, names.iter().copied()).into_iter().collect();
        if near.is_empty() {
            near.extend(
                names.iter().filter(|name| name.to_lowercase().contains(&lower)).take(MOST),
            );
        }
        let starts = names.iter().filter_map(|name| name.get(..longest.len()));
        if let Some(start) = closest_name(longest, starts).filter(|_| near.is_empty()) {
            near.extend(names.iter().filter(|name| name.starts_with(start)).take(MOST));
        }
        absent(format!("{complaint} `{}`", self.text), &near)
    }
}

#[derive(Clone)]
struct Condition {
    field: String,
    value: String,
}

impl Condition {
    fn parse(text: &str) -> Result<Condition, &'static str> {
        let (field, value) = text.split_once('=').ok_or("write it as FIELD=VALUE")?;
        Ok(Condition { field: field.trim().to_owned(), value: value.to_owned() })
    }

    fn holds(&self, record: Record) -> bool {
        record.field(&self.field).is_some_and(|field| self.is(field.value()))
    }

    fn is(&self, value: Value) -> bool {
        let wanted = self.value.trim();
        let has_number = |number: i128| parse_number(wanted) == Some(number);
        let is_same = match value.kind() {
            ValueKind::String(text) | ValueKind::Code(text) => {
                let between = |start, end| wanted.strip_prefix(start)?.strip_suffix(end);
                let inside = between("\"", "\"").or(between("[{", "}]"));
                let is_text =
                    |written: &str| written == text || unescaped(written).eq(text.chars());
                return is_text(&self.value) || inside.is_some_and(is_text);
            }
            ValueKind::Bit(set) => has_number(set.into()),
            ValueKind::Int(number) => has_number(number.into()),
            ValueKind::Bits(bits) => {
                let digit = |index| match bits.get(index) {
                    Some(Bit::Zero) => '0',
                    Some(Bit::One) => '1',
                    Some(Bit::Unset) => '?',
                    _ => ' ',
                };
                let digits = (0..bits.width()).rev().map(digit);
                bits.to_u128().and_then(|number| number.try_into().ok()).is_some_and(has_number)
                    || wanted.strip_prefix("0b").is_some_and(|it| it.chars().eq(digits))
            }
            _ => false,
        };
        is_same
            || wanted == "?" && value.is_unset()
            || without_spacing(&cut_display(value, 4 * wanted.len() + 8)) == without_spacing(wanted)
    }

    fn unmatched(&self, defs: &[Record]) -> Error {
        const MOST: usize = 5;
        let values: rustc_hash::FxHashSet<_> =
            defs.iter().filter_map(|def| Some(def.field(&self.field)?.value())).collect();
        let text = |value: Value| match value.kind() {
            ValueKind::String(text) | ValueKind::Code(text) => cut_display(text, 80),
            _ => cut_display(value, 80),
        };
        let texts: BTreeSet<_> = values.into_iter().map(text).collect();
        let texts = texts.iter().map(String::as_str);
        let message = format!("no def has `{}` = `{}`", self.field, self.value);
        match closest_name(self.value.trim_matches('"'), texts.clone()) {
            Some(near) => absent(message, &[near]),
            None => {
                let some: Vec<_> = texts.take(MOST).collect();
                absent(message, &[])
                    .with_help(format!("its values include `{}`", some.join("`, `")))
            }
        }
    }
}

fn unescaped(text: &str) -> impl Iterator<Item = char> {
    let mut characters = text.chars();
    std::iter::from_fn(move || match characters.next()? {
        '\\' => Some(match characters.next().unwrap_or('\\') {
            'n' => '\n',
            't' => '\t',
            other => other,
        }),
        other => Some(other),
    })
}

/// Spacing inside quotes stays.
fn without_spacing(text: &str) -> String {
    let mut is_quoted = false;
    let is_kept = |&character: &char| {
        is_quoted ^= character == '"';
        is_quoted || !character.is_whitespace()
    };
    text.chars().filter(is_kept).collect()
}

fn parse_number(text: &str) -> Option<i128> {
    match (text, text.split_at_checked(2)) {
        ("true", _) => Some(1),
        ("false", _) => Some(0),
        (_, Some(("0x", digits))) => i128::from_str_radix(digits, 16).ok(),
        (_, Some(("0b", digits))) => i128::from_str_radix(digits, 2).ok(),
        _ => text.parse().ok(),
    }
}

fn absent(message: String, near: &[&str]) -> Error {
    let error = Error::new(ErrorKind::Absent, message);
    match near {
        [] => error,
        _ => error.with_help(format!("did you mean `{}`?", near.join("`, `"))),
    }
}
