//! The source files of both sides, and the edited lines of their statements.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use rustc_hash::FxHashMap;
use tdgen_dsl::{Location, Record, Records};
use tdgen_views::text::printable;

use super::compared_file::{ComparedFile, EditedLine};
use crate::side::{Both, Side};

#[derive(Clone)]
pub(crate) struct SourceLine {
    pub side: Side,
    pub path: PathBuf,
    pub number: usize,
    pub text: String,
    pub is_edited: bool,
}

impl SourceLine {
    pub(super) fn edited(side: Side, path: &Path, line: EditedLine) -> SourceLine {
        let EditedLine { number, text } = line;
        SourceLine { side, path: path.to_owned(), number, text, is_edited: true }
    }
}

pub(crate) struct Sources<'a>(Both<Files<'a>>);

/// Those of one side. What is in a `OnceLock` is worked out on first use.
struct Files<'a> {
    records: &'a Records,
    /// The folder that holds them all, if their paths are absolute.
    folder: &'a Path,
    /// Each file from disk.
    compared: FxHashMap<&'a Path, OnceLock<ComparedFile<'a>>>,
    edited_by_class: FxHashMap<Record<'a>, OnceLock<Vec<EditedLine>>>,
    all_edited: OnceLock<Vec<SourceLine>>,
}

impl<'a> Sources<'a> {
    pub fn new(records: Both<&'a Records>) -> Self {
        Sources(records.map(|records| Files {
            records,
            folder: common_folder(records),
            compared: records.files().iter().map(|path| (&**path, OnceLock::new())).collect(),
            edited_by_class: records.classes().map(|class| (class, OnceLock::new())).collect(),
            all_edited: OnceLock::new(),
        }))
    }

    /// `file:line`, without the folder that all files share.
    pub fn place(&self, side: Side, path: &Path, line: usize) -> String {
        let path = path.strip_prefix(self.0[side].folder).unwrap_or(path);
        printable(format_args!("{}:{line}", path.display()))
    }

    pub(super) fn all_edited_lines(&self, side: Side) -> &[SourceLine] {
        self.0[side].all_edited.get_or_init(|| {
            let mut all = Vec::new();
            for path in self.0[side].records.files() {
                let Some(file) = self.file(side, path) else { continue };
                let lines = file.edited_lines(1..usize::MAX).into_iter();
                all.extend(lines.map(|line| SourceLine::edited(side, path, line)));
            }
            all
        })
    }

    pub(super) fn edited_lines_of_class(&self, side: Side, class: Record<'a>) -> &[EditedLine] {
        self.0[side].edited_by_class[&class]
            .get_or_init(|| self.edited_lines_of_statement(side, &class.location()))
    }

    pub(super) fn edited_lines_of_statement(
        &self,
        side: Side,
        start: &Location,
    ) -> Vec<EditedLine> {
        let Some(file) = self.file(side, start.path()) else { return Vec::new() };
        let first_line = &start.line_text()[start.marked().start..];
        let count =
            statement_length([first_line].into_iter().chain(file.lines_after(start.line())));
        file.edited_lines(start.line()..start.line() + count)
    }

    /// `None` for text that did not come from a file.
    fn file(&self, side: Side, path: &Path) -> Option<&ComparedFile<'a>> {
        let (own, other) = (self.0[side].records, self.0[side.other()].records);
        Some(self.0[side].compared.get(path)?.get_or_init(|| {
            let other_text = other_version(path, own, other).and_then(|at| other.text_of_file(at));
            let text = own.text_of_file(path).unwrap_or_default();
            ComparedFile::new(text, other_text.as_deref().unwrap_or_default())
        }))
    }
}

fn common_folder(records: &Records) -> &Path {
    for folder in records.input_path().ancestors().skip(1) {
        let is_below_the_top = folder.is_absolute() && folder.parent().is_some();
        if is_below_the_top && records.files().iter().all(|path| path.starts_with(folder)) {
            return folder;
        }
    }
    Path::new("")
}

/// The file of `other` that stands for `path` of `own`: the root for the root, and otherwise the one
/// whose path ends most like it.
fn other_version<'a>(path: &Path, own: &Records, other: &'a Records) -> Option<&'a Path> {
    if path == own.input_path() {
        return Some(other.input_path());
    }
    let shared_end = |candidate: &&Path| {
        candidate.iter().rev().zip(path.iter().rev()).take_while(|(a, b)| a == b).count()
    };
    let candidates = other.files().iter().map(PathBuf::as_path);
    candidates.filter(|candidate| shared_end(candidate) > 0).max_by_key(shared_end)
}

/// How many of `lines` the statement at their start takes, up to a body that holds other statements.
/// A wrong guess only makes the report point at a less telling line.
fn statement_length<'a>(lines: impl Iterator<Item = &'a str>) -> usize {
    const MOST: usize = 400;
    let mut depth = 0;
    let mut count = 0;
    for line in lines.take(MOST) {
        count += 1;
        let without_strings: String = line.split('"').step_by(2).collect();
        let code = without_strings.split("//").next().unwrap_or_default().trim_end();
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
