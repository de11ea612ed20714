//! Chooses records and fields.

mod condition;
mod glob;
mod line;
mod suggest;

use std::collections::BTreeSet;

use rustc_hash::FxHashSet;
use tdgen_dsl::{Dump, Error, Field, Record, Records, closest_name};

pub use self::condition::Condition;
pub use self::glob::Glob;
pub use self::line::SourceLine;
use self::suggest::absent;
use crate::uses::Users;

/// Which defs and fields to show. A def must pass each list that is not empty.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Filter {
    /// Its name matches one of these. A class is chosen only by its exact name.
    pub names: Vec<Glob>,
    /// It inherits from one of these.
    pub classes: Vec<String>,
    /// It has a field that matches one of these, and no other field is shown.
    pub fields: Vec<Glob>,
    /// It meets all of these.
    pub conditions: Vec<Condition>,
    /// It refers to a def of one of these names: at any depth in lists, dags and anonymous defs.
    pub uses: Vec<Glob>,
    /// One of these lines made it.
    pub lines: Vec<SourceLine>,
    /// Fields that match one of these are not shown. It is no error if none does.
    pub ignored_fields: Vec<Glob>,
}

/// Some defs of several inputs, by [`Records::identity`] and [`Record::sequence`].
#[derive(Clone, Debug, Default)]
struct DefSet(FxHashSet<(usize, usize)>);

impl DefSet {
    fn of<'a>(defs: impl IntoIterator<Item = Record<'a>>) -> DefSet {
        DefSet(defs.into_iter().map(|def| (def.records().identity(), def.sequence())).collect())
    }

    fn has(&self, def: Record) -> bool {
        self.0.contains(&(def.records().identity(), def.sequence()))
    }
}

/// A [`Filter`] that is known to match something. The default selects every def and field.
#[derive(Clone, Debug, Default)]
pub struct Selection {
    filter: Filter,
    /// The names that the filter's globs match, or `None` if it has none.
    fields: Option<BTreeSet<String>>,
    /// The defs that pass `uses`, and those that pass `lines`, if the filter has any.
    found: Vec<DefSet>,
    left_out: DefSet,
}

impl Filter {
    /// Whether it lets everything pass.
    pub fn is_empty(&self) -> bool {
        !self.chooses_defs() && self.fields.is_empty() && self.ignored_fields.is_empty()
    }

    /// Whether it asks anything of a def but that it has some fields.
    pub fn chooses_defs(&self) -> bool {
        let Filter { names, classes, conditions, uses, lines, .. } = self;
        names.len() + classes.len() + conditions.len() + uses.len() + lines.len() > 0
    }

    /// Checks the filter against the defs of `inputs`, so that a misspelling is not taken for an
    /// empty result.
    ///
    /// # Errors
    ///
    /// Unless each part matches in one of the inputs, and some def passes all parts. The error
    /// suggests near names.
    pub fn select(&self, inputs: &[&Records]) -> Result<Selection, Error> {
        self.select_among(inputs, Wanted::Defs)
    }

    /// Like [`select`](Self::select), for an output that shows classes too.
    ///
    /// # Errors
    ///
    /// As for `select`, but it is enough that a class passes.
    pub fn select_with_classes(&self, inputs: &[&Records]) -> Result<Selection, Error> {
        self.select_among(inputs, Wanted::DefsOrClasses)
    }

    fn select_among(&self, inputs: &[&Records], wanted: Wanted) -> Result<Selection, Error> {
        if !self.chooses_defs() && self.fields.is_empty() {
            return Ok(Selection { filter: self.clone(), ..Selection::default() });
        }
        let defs: Vec<_> = inputs.iter().flat_map(|records| records.defs()).collect();
        let classes: Vec<_> = inputs.iter().flat_map(|records| records.classes()).collect();
        self.check_names(&defs, &classes)?;
        self.check_classes(&defs, &classes)?;
        let fields = self.matching_fields(&defs)?;
        self.check_conditions(&defs)?;
        let mut found = Vec::new();
        if !self.uses.is_empty() {
            found.push(self.users(&defs)?);
        }
        if !self.lines.is_empty() {
            let made = self.lines.iter().map(|line| line.defs_made(inputs));
            found.push(DefSet::of(made.collect::<Result<Vec<_>, _>>()?.concat()));
        }
        let selection = Selection { filter: self.clone(), fields, found, ..Selection::default() };

        let has_any = |records: &[Record]| records.iter().any(|&record| selection.has(record));
        if has_any(&defs) || (wanted == Wanted::DefsOrClasses && has_any(&classes)) {
            return Ok(selection);
        }
        let help = match classes.iter().find(|&&class| self.has_name_of(class)) {
            Some(class) => {
                format!("`{0}` is a class: `--class {0}` chooses its defs", class.name())
            }
            None => "each of them matches some def by itself".to_owned(),
        };
        Err(absent("no def matches all the filters".to_owned(), &[]).with_help(help))
    }

    fn check_names(&self, defs: &[Record], classes: &[Record]) -> Result<(), Error> {
        for glob in &self.names {
            let mut records = defs.iter().chain(classes);
            let names = records.clone().map(|record| record.name());
            if !records.any(|&record| glob.matches_record(record)) {
                return Err(glob.unmatched("no def's name matches", names.collect()));
            }
        }
        Ok(())
    }

    fn check_classes(&self, defs: &[Record], classes: &[Record]) -> Result<(), Error> {
        for name in &self.classes {
            if !classes.iter().any(|class| class.name() == name) {
                let near = closest_name(name, classes.iter().map(|class| class.name()));
                return Err(absent(format!("there is no class `{name}`"), near.as_slice()));
            }
            if !defs.iter().any(|def| def.is_subclass_of(name)) {
                return Err(absent(format!("no def inherits from `{name}`"), &[]));
            }
        }
        Ok(())
    }

    fn matching_fields(&self, defs: &[Record]) -> Result<Option<BTreeSet<String>>, Error> {
        if self.fields.is_empty() {
            return Ok(None);
        }
        let known = field_names(defs);
        let mut fields = BTreeSet::new();
        for glob in &self.fields {
            let matching: Vec<_> = known.iter().filter(|name| glob.matches(name)).collect();
            if matching.is_empty() {
                return Err(glob.unmatched("no def has a field", known.into_iter().collect()));
            }
            fields.extend(matching.into_iter().map(|name| name.to_string()));
        }
        Ok(Some(fields))
    }

    fn check_conditions(&self, defs: &[Record]) -> Result<(), Error> {
        for condition in &self.conditions {
            let field = condition.field();
            if !defs.iter().any(|def| def.field(field).is_some()) {
                let near = closest_name(field, field_names(defs));
                return Err(absent(format!("no def has a field `{field}`"), near.as_slice()));
            }
            if !defs.iter().any(|&def| condition.holds(def)) {
                return Err(condition.unmatched(defs));
            }
        }
        Ok(())
    }

    fn users(&self, defs: &[Record]) -> Result<DefSet, Error> {
        for glob in &self.uses {
            if !defs.iter().any(|def| glob.matches(def.name())) {
                let names = defs.iter().map(|def| def.name()).collect();
                return Err(glob.unmatched("no def's name matches", names));
            }
        }
        let mut users = Users::of(&self.uses);
        let found =
            DefSet::of(defs.iter().copied().filter(|&def| users.fields_of(def).next().is_some()));
        if found.0.is_empty() {
            let names: Vec<_> = self.uses.iter().map(Glob::to_string).collect();
            return Err(absent(format!("no def refers to `{}`", names.join("` or `")), &[]));
        }
        Ok(found)
    }

    fn has_name_of(&self, record: Record) -> bool {
        self.names.iter().any(|glob| glob.matches_record(record))
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Wanted {
    Defs,
    DefsOrClasses,
}

impl Selection {
    /// The same, but that `defs` do not pass [`has`](Self::has). The caller tells the user why.
    #[must_use]
    pub fn without<'a>(self, defs: impl IntoIterator<Item = Record<'a>>) -> Selection {
        Selection { left_out: DefSet::of(defs), ..self }
    }

    /// Whether the filter was empty.
    pub fn is_everything(&self) -> bool {
        self.filter.is_empty()
    }

    /// Whether some defs do not pass.
    pub fn leaves_out_defs(&self) -> bool {
        self.filter.chooses_defs() || self.fields.is_some()
    }

    /// The filter that it was made from.
    pub fn filter(&self) -> &Filter {
        &self.filter
    }

    /// Whether `record` passes the filter.
    pub fn has(&self, record: Record) -> bool {
        let Filter { names, classes, conditions, .. } = &self.filter;
        let passes_names =
            if names.is_empty() { !record.is_class() } else { self.filter.has_name_of(record) };
        let has_one_of =
            |fields: &BTreeSet<String>| fields.iter().any(|name| record.field(name).is_some());
        passes_names
            && (classes.is_empty() || classes.iter().any(|class| record.is_subclass_of(class)))
            && conditions.iter().all(|condition| condition.holds(record))
            && self.fields.as_ref().is_none_or(has_one_of)
            && self.found.iter().all(|found| found.has(record))
            && !self.left_out.has(record)
    }

    /// The names of the fields to show, or `None` for all.
    pub fn fields(&self) -> Option<&BTreeSet<String>> {
        self.fields.as_ref()
    }

    /// Whether `field` is to be shown.
    #[inline]
    pub fn has_field(&self, field: Field) -> bool {
        self.fields.as_ref().is_none_or(|names| names.contains(field.name()))
            && !self.ignores(field.name())
    }

    /// Whether the field `name` is one of the [`ignored_fields`](Filter::ignored_fields).
    pub fn ignores(&self, name: &str) -> bool {
        self.filter.ignored_fields.iter().any(|glob| glob.matches(name))
    }

    /// A dump of what is selected in `records`.
    pub fn dump<'a>(&self, records: &'a Records) -> Dump<'a> {
        let mut dump = records.dump();
        if self.leaves_out_defs() {
            let all = records.classes().chain(records.defs());
            dump = dump.only(all.filter(|&record| self.has(record)));
        }
        if !self.filter.ignored_fields.is_empty() {
            let all: Vec<_> = records.classes().chain(records.defs()).collect();
            let is_shown = |name: &&str| {
                !self.ignores(name) && self.fields.as_ref().is_none_or(|only| only.contains(*name))
            };
            dump = dump.only_fields(field_names(&all).into_iter().filter(is_shown));
        } else if let Some(fields) = &self.fields {
            dump = dump.only_fields(fields);
        }
        dump
    }
}

fn field_names<'a>(defs: &[Record<'a>]) -> FxHashSet<&'a str> {
    defs.iter().flat_map(|def| def.fields()).map(Field::name).collect()
}
