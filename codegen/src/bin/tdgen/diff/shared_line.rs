//! Finds the source line that the defs of a group share, and at best the one that was edited.
//!
//! The `let` that sets a field mostly just passes on an argument, so each statement that made the
//! defs is searched for a line that the other side's file does not have.

use std::cell::RefCell;
use std::cmp::Reverse;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use imara_diff::{Algorithm, Diff, InternedInput};
use rustc_hash::FxHashMap;
use tdgen::dsl::{Location, Record};

use super::side::Side;
use crate::view::harmless;

pub(super) struct SourceLine {
    /// 0 for the old side, 1 for the new.
    pub side: usize,
    pub path: PathBuf,
    pub number: usize,
    pub text: String,
    pub is_edited: bool,
}

pub(super) struct Sources<'a> {
    sides: [&'a Side; 2],
    /// The folder that holds all files of a side, if their paths are absolute.
    folders: [PathBuf; 2],
    files: RefCell<Files<'a>>,
    classes: RefCell<FxHashMap<Record<'a>, Edited<'a>>>,
}

/// By side and path. `None` for a file whose text was not kept.
type Files<'a> = FxHashMap<(usize, PathBuf), Option<Rc<File<'a>>>>;

struct File<'a> {
    lines: Vec<&'a str>,
    is_edited: Vec<bool>,
}

/// The edited lines of one statement, with their numbers.
type Edited<'a> = Rc<[(usize, &'a str)]>;

enum Statement<'a> {
    Setting(Location),
    Origin(Location),
    Class(Record<'a>),
}

impl<'a> Sources<'a> {
    pub fn new(sides: [&'a Side; 2]) -> Self {
        let folder = |side: &Side| {
            let holds_all = |folder: &&Path| side.texts.keys().all(|path| path.starts_with(folder));
            let folders = side.records.input_path().ancestors().skip(1);
            let folder =
                folders.filter(|it| it.is_absolute() && it.parent().is_some()).find(holds_all);
            folder.map(Path::to_owned).unwrap_or_default()
        };
        Sources {
            sides,
            folders: sides.map(folder),
            files: Default::default(),
            classes: Default::default(),
        }
    }

    /// `file:line`, without the folder that all files share.
    pub fn place(&self, side: usize, path: &Path, line: usize) -> String {
        let path = path.strip_prefix(&self.folders[side]).unwrap_or(path);
        harmless(format_args!("{}:{line}", path.display()))
    }

    /// `field` is one that changed in all `defs`, and `words` are what is new in them. Among
    /// `many_edits`, an edited line that holds none of the words is likely about another change.
    pub fn shared_line(
        &self,
        side: usize,
        defs: impl Iterator<Item = Record<'a>> + Clone,
        field: Option<&str>,
        words: &[&str],
        many_edits: bool,
    ) -> Option<SourceLine> {
        let first = defs.clone().next()?;
        let setting_in = |def: Record| Some(def.field(field?)?.location());
        let statements = (setting_in(first).map(Statement::Setting).into_iter())
            .chain(first.origins().into_iter().map(|origin| Statement::Origin(origin.location())))
            .chain(first.superclasses().into_iter().rev().map(Statement::Class));
        let mut ranked: Vec<_> = (statements.map(|statement| {
            let edited = match &statement {
                Statement::Setting(location) | Statement::Origin(location) => {
                    self.edited_lines(side, location)
                }
                Statement::Class(class) => (self.classes.borrow_mut().entry(*class))
                    .or_insert_with(|| self.edited_lines(side, &class.location()))
                    .clone(),
            };
            let hits = |text: &str| words.iter().filter(|word| text.contains(**word)).count();
            let best = edited.iter().rev().map(|&line| (hits(line.1), line)).max_by_key(|it| it.0);
            let best = best.filter(|&(hits, _)| hits > 0 || !many_edits);
            let is_setting = matches!(statement, Statement::Setting(_));
            let rank = best.map(|(hits, _)| (is_setting, hits));
            (rank, statement, best.map(|(_, line)| line))
        }))
        .collect();
        // With nothing edited, the def's own statement says more than a `let` that all defs pass.
        ranked.sort_by_key(|(rank, statement, _)| {
            (Reverse(*rank), rank.is_none() && !matches!(statement, Statement::Origin(_)))
        });

        let (_, statement, line) = ranked.into_iter().find(|(_, statement, _)| {
            defs.clone().skip(1).all(|def| match statement {
                Statement::Setting(location) => setting_in(def).as_ref() == Some(location),
                Statement::Origin(location) => {
                    def.origins().iter().any(|it| it.location() == *location)
                }
                Statement::Class(class) => def.inherits_from(*class),
            })
        })?;
        let location = match statement {
            Statement::Setting(location) | Statement::Origin(location) => location,
            Statement::Class(class) => class.location(),
        };
        let (number, text) = line.unwrap_or((location.line(), location.line_text()));
        Some(SourceLine {
            side,
            path: location.path().to_owned(),
            number,
            is_edited: line.is_some(),
            text: text.trim().to_owned(),
        })
    }

    fn edited_lines(&self, side: usize, start: &Location) -> Edited<'a> {
        let file = (self.files.borrow_mut().entry((side, start.path().to_owned())))
            .or_insert_with(|| self.compare_file(side, start.path()).map(Rc::new))
            .clone();
        let first = start.line() - 1;
        // The loader also reads UTF-16 and lone carriage returns, whose lines are not these.
        let Some(file) = file.filter(|file| file.lines.get(first) == Some(&start.line_text()))
        else {
            return Rc::default();
        };
        let later = file.lines[first + 1..].iter().copied();
        let count =
            statement_lines([&start.line_text()[start.marked().start..]].into_iter().chain(later));
        let edited = (first..first + count).filter(|&index| file.is_edited[index]);
        let lines = edited.map(|index| (index + 1, file.lines[index].trim()));
        lines.filter(|(_, text)| text.len() > 1 && !text.starts_with("//")).collect()
    }

    fn compare_file(&self, side: usize, path: &Path) -> Option<File<'a>> {
        let (own, other) = (self.sides[side], self.sides[1 - side]);
        let shared_end =
            |it: &Path| it.iter().rev().zip(path.iter().rev()).take_while(|(a, b)| a == b).count();
        let counterpart = match path == own.records.input_path() {
            true => Some(other.records.input_path()),
            false => (other.records.files().iter().map(PathBuf::as_path))
                .filter(|it| shared_end(it) > 0)
                .max_by_key(|it| shared_end(it)),
        };
        let lines: Vec<_> = own.texts.get(path)?.trim_start_matches('\u{FEFF}').lines().collect();
        let mut input = InternedInput::default();
        let other_text = counterpart.and_then(|path| other.texts.get(path));
        input.update_before(other_text.into_iter().flat_map(|text| text.lines()).map(str::trim));
        input.update_after(lines.iter().map(|line| line.trim()));
        let diff = Diff::compute(Algorithm::Histogram, &input);
        Some(File {
            is_edited: (0..lines.len() as u32).map(|line| diff.is_added(line)).collect(),
            lines,
        })
    }
}

/// How many of `lines` the statement at their start takes, up to a body that holds other statements.
/// A wrong guess only makes the report point at a less telling line.
fn statement_lines<'a>(lines: impl Iterator<Item = &'a str>) -> usize {
    const MOST: usize = 400;
    let (mut depth, mut count) = (0, 0);
    for line in lines.take(MOST) {
        count += 1;
        let code = line.split('"').step_by(2).collect::<String>();
        let code = code.split("//").next().unwrap_or_default().trim_end();
        if depth == 0 && code.split([' ', '{']).any(|word| word == "in" || word == "then") {
            break;
        }
        depth += code.matches('{').count() as isize - code.matches('}').count() as isize;
        if depth <= 0 && code.ends_with([';', '}']) {
            break;
        }
    }
    count
}
