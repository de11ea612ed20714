//! Finds the source line that the defs of a group share, and at best the one that was edited.
//!
//! The `let` that sets a field mostly just passes on an argument, so each statement that made the
//! defs is searched for a line that the other side's file does not have.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock};

use rustc_hash::FxHashMap;
use tdgen::dsl::{Field, Location, Origin, Record};

use super::edited_lines::File;
use super::side::{Side, unlocked};
use crate::view::harmless;

#[derive(Clone)]
pub(super) struct SourceLine {
    /// 0 for the old side, 1 for the new.
    pub side: usize,
    pub path: PathBuf,
    pub number: usize,
    pub text: String,
    pub is_edited: bool,
}

/// What tells the line of a change from those of others.
#[derive(Clone, Copy, Default)]
pub(super) struct Clues<'c> {
    /// One that changed in all the defs.
    pub field: &'c str,
    /// The highest and the lowest of its bits that changed, if it is a wide vector.
    pub bits: Option<[usize; 2]>,
    /// What is new in the field.
    pub words: &'c [&'c str],
    /// If so, an edited line that holds none of the words is likely about another change.
    pub many_edits: bool,
}

impl Clues<'_> {
    /// Whether `line` is as `let Inst{7-4} = 1;` is for a change to `Inst{2}`.
    fn sets_other_bits(&self, line: &str) -> bool {
        let is_apart = |[high, low]: [usize; 2]| {
            let (target, _) = line.split_once('=')?;
            let (name, range) = target.split_once('{')?;
            let [first, last] = bounds(range).filter(|_| name.trim_end().ends_with(self.field))?;
            Some(first < low || last > high)
        };
        self.bits.and_then(is_apart).unwrap_or(false)
    }
}

/// The highest and the lowest number in `text`.
pub(super) fn bounds(text: &str) -> Option<[usize; 2]> {
    let numbers = text.split(|it: char| !it.is_alphanumeric()).filter(|word| !word.is_empty());
    let numbers: Vec<usize> = numbers.map(|word| word.parse().ok()).collect::<Option<_>>()?;
    Some([*numbers.iter().max()?, *numbers.iter().min()?])
}

pub(super) struct Sources<'a> {
    sides: [&'a Side; 2],
    /// The folder that holds all files of a side, if their paths are absolute.
    folders: [PathBuf; 2],
    /// By side, each file from disk, compared on first use.
    files: [FxHashMap<&'a Path, OnceLock<File>>; 2],
    all_edited: [OnceLock<Vec<SourceLine>>; 2],
    classes: Mutex<FxHashMap<Record<'a>, Edited>>,
}

/// The edited lines of one statement, with their numbers.
type Edited = Arc<[(usize, String)]>;

enum Statement<'a> {
    Setting(Field<'a>),
    Origin(Origin<'a>),
    Class(Record<'a>),
}

impl Statement<'_> {
    fn location(&self) -> Location {
        match self {
            Statement::Setting(field) => field.location(),
            Statement::Origin(origin) => origin.location(),
            Statement::Class(class) => class.location(),
        }
    }
}

impl<'a> Sources<'a> {
    pub fn new(sides: [&'a Side; 2]) -> Self {
        let folder = |side: &Side| {
            let holds_all =
                |folder: &&Path| side.records.files().iter().all(|path| path.starts_with(folder));
            let folders = side.records.input_path().ancestors().skip(1);
            let folder =
                folders.filter(|it| it.is_absolute() && it.parent().is_some()).find(holds_all);
            folder.map(Path::to_owned).unwrap_or_default()
        };
        Sources {
            sides,
            folders: sides.map(folder),
            files: sides.map(|side| {
                side.records.files().iter().map(|path| (&**path, OnceLock::new())).collect()
            }),
            all_edited: Default::default(),
            classes: Default::default(),
        }
    }

    /// `file:line`, without the folder that all files share.
    pub fn place(&self, side: usize, path: &Path, line: usize) -> String {
        let path = path.strip_prefix(&self.folders[side]).unwrap_or(path);
        harmless(format_args!("{}:{line}", path.display()))
    }

    /// With no `clues`, the `defs` were added or removed whole.
    pub fn shared_line(
        &self,
        side: usize,
        defs: impl Iterator<Item = Record<'a>> + Clone,
        clues: Option<Clues>,
    ) -> Option<SourceLine> {
        let first = defs.clone().next()?;
        let Clues { words, many_edits, .. } = clues.unwrap_or_default();
        let is_beside = |line: &str| clues.is_some_and(|clues| clues.sets_other_bits(line));
        let setting_in = |def: Record<'a>| def.field(clues?.field);
        let setting = setting_in(first).filter(|field| !is_beside(field.location().line_text()));
        let statements = (setting.map(Statement::Setting).into_iter())
            .chain(first.origins().into_iter().map(Statement::Origin))
            .chain(first.superclasses().into_iter().rev().map(Statement::Class));
        let mut ranked: Vec<_> = (statements.map(|statement| {
            let edited = match &statement {
                // An edit in a class makes no def come or go.
                Statement::Class(_) if clues.is_none() => Edited::default(),
                Statement::Class(class) => self.edited_lines_of_class(side, *class),
                _ => self.edited_lines(side, &statement.location()),
            };
            let hits = |text: &str| words.iter().filter(|word| text.contains(**word)).count();
            let lines = edited.iter().rev().filter(|(_, text)| !is_beside(text));
            let best = lines.map(|line| (hits(&line.1), line)).max_by_key(|it| it.0);
            let best = best.filter(|&(hits, _)| hits > 0 || !many_edits);
            let is_setting = matches!(statement, Statement::Setting(_));
            let rank = best.map(|(hits, _)| (is_setting, hits));
            (rank, statement, best.map(|(_, line)| line.clone()))
        }))
        .collect();
        // With nothing edited, the def's own statement says more than a `let` that all defs pass.
        ranked.sort_by_key(|(rank, statement, _)| {
            (Reverse(*rank), rank.is_none() && !matches!(statement, Statement::Origin(_)))
        });

        let (_, statement, line) = ranked.into_iter().find(|(_, statement, _)| {
            let mut others = defs.clone().skip(1);
            match statement {
                Statement::Setting(field) => {
                    let position = Some(field.position());
                    others.all(|def| setting_in(def).map(Field::position) == position)
                }
                Statement::Origin(origin) => others
                    .all(|def| def.origins().iter().any(|it| it.position() == origin.position())),
                Statement::Class(class) => others.all(|def| def.inherits_from(*class)),
            }
        })?;
        let location = statement.location();
        let (number, text) = line
            .as_ref()
            .map_or((location.line(), location.line_text()), |(number, text)| (*number, text));
        Some(SourceLine {
            side,
            path: location.path().to_owned(),
            number,
            is_edited: line.is_some(),
            text: text.trim().to_owned(),
        })
    }

    /// The one edited line of a side that holds any of `words`, wherever it is.
    pub fn only_edited_line(&self, side: usize, words: &[&str]) -> Option<SourceLine> {
        let all = self.all_edited[side].get_or_init(|| {
            let files = self.files[side].iter();
            let lines = files.flat_map(|(&path, file)| {
                let file = file.get_or_init(|| self.compare_file(side, path));
                file.edited(1..usize::MAX).map(move |(number, text)| SourceLine {
                    side,
                    path: path.to_owned(),
                    number,
                    text: text.to_owned(),
                    is_edited: true,
                })
            });
            lines.collect()
        });
        let mut found = all.iter().filter(|line| words.iter().any(|it| line.text.contains(it)));
        found.next().filter(|_| found.next().is_none()).cloned()
    }

    fn edited_lines_of_class(&self, side: usize, class: Record<'a>) -> Edited {
        let known = unlocked(&self.classes).get(&class).cloned();
        known.unwrap_or_else(|| {
            let edited = self.edited_lines(side, &class.location());
            unlocked(&self.classes).insert(class, edited.clone());
            edited
        })
    }

    fn edited_lines(&self, side: usize, start: &Location) -> Edited {
        let Some(file) = self.files[side].get(start.path()) else { return Arc::default() };
        let file = file.get_or_init(|| self.compare_file(side, start.path()));
        let first = &start.line_text()[start.marked().start..];
        let count = statement_lines([first].into_iter().chain(file.lines_after(start.line())));
        let edited = file.edited(start.line()..start.line() + count);
        edited.map(|(number, text)| (number, text.to_owned())).collect()
    }

    fn compare_file(&self, side: usize, path: &Path) -> File {
        let (own, other) = (self.sides[side], self.sides[1 - side]);
        let shared_end =
            |it: &Path| it.iter().rev().zip(path.iter().rev()).take_while(|(a, b)| a == b).count();
        let counterpart = match path == own.records.input_path() {
            true => Some(other.records.input_path()),
            false => (other.records.files().iter().map(PathBuf::as_path))
                .filter(|it| shared_end(it) > 0)
                .max_by_key(|it| shared_end(it)),
        };
        let text = own.records.text_of_file(path).unwrap_or_default().into_owned();
        let other_text = counterpart.and_then(|path| other.records.text_of_file(path));
        File::compared(text, other_text.as_deref().unwrap_or_default())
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
