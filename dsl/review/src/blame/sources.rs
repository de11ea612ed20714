//! The source files of both sides, and the edited lines among those that something depends on.

use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, Once, OnceLock, PoisonError};

use rustc_hash::{FxHashMap, FxHashSet};
use tdgen_dsl::dependencies::{Subject, Tracer};
use tdgen_dsl::{Location, Records, parallel};
use tdgen_views::text::printable;

use super::edits::{Edits, Touch};
use super::files::{self, FilePair};
use crate::side::{Both, Side};

#[derive(Clone, PartialEq, Eq)]
pub(crate) struct SourceLine {
    pub side: Side,
    pub path: PathBuf,
    pub number: usize,
    pub text: String,
}

impl SourceLine {
    pub fn at(side: Side, location: &Location) -> SourceLine {
        let (path, text) = (location.path().to_owned(), location.line_text().trim().to_owned());
        SourceLine { side, path, number: location.line(), text }
    }
}

/// What is in a `OnceLock` is worked out on first use.
pub(crate) struct Sources<'a> {
    records: Both<&'a Records>,
    /// The folder that holds all files, if their paths are absolute.
    folders: Both<&'a Path>,
    files: Vec<(FilePair<'a>, OnceLock<Edits>)>,
    positions: Both<FxHashMap<&'a Path, usize>>,
    tracers: Both<OnceLock<Option<Mutex<Tracer<'a>>>>>,
    only_edit: OnceLock<Option<SourceLine>>,
    prepared: Once,
    /// Files that have come or gone by an `include` alone.
    unedited: &'a [PathBuf],
    threads: NonZero<usize>,
}

/// A report with many groups settles for any edited line that a value depends on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Effort {
    Quick,
    Thorough,
}

impl Effort {
    pub fn for_report(is_long: bool) -> Effort {
        if is_long { Effort::Quick } else { Effort::Thorough }
    }
}

/// An edited line that something depends on.
#[derive(Clone, Copy)]
struct Hit {
    touch: Touch,
    side: Side,
    /// Among the files.
    file: usize,
    number: usize,
}

impl<'a> Sources<'a> {
    pub fn new(records: Both<&'a Records>, threads: NonZero<usize>) -> Self {
        let files = files::pair_up(records);
        let positions = Both::from_fn(|side| {
            files.iter().enumerate().filter_map(|(at, pair)| Some((pair[side]?, at))).collect()
        });
        Sources {
            records,
            folders: records.map(common_folder),
            files: files.into_iter().map(|pair| (pair, OnceLock::new())).collect(),
            positions,
            tracers: Both::default(),
            only_edit: OnceLock::new(),
            prepared: Once::new(),
            unedited: &[],
            threads,
        }
    }

    pub fn with_unedited(self, unedited: &'a [PathBuf]) -> Self {
        Sources { unedited, ..self }
    }

    fn is_unedited(&self, pair: FilePair<'_>) -> bool {
        match (pair.old, pair.new) {
            (Some(only), None) | (None, Some(only)) => self.unedited.iter().any(|it| it == only),
            _ => false,
        }
    }

    /// The edited lines that include an unedited file or, if none names it, any file.
    fn includes_of(&self, side: Side, path: &Path) -> Vec<Hit> {
        let name = format!("{}\"", path.file_name().unwrap_or_default().to_string_lossy());
        let (mut naming, mut others) = (Vec::new(), Vec::new());
        for file in 0..self.files.len() {
            for (&number, line) in &self.edits(file).lines[side] {
                if line.text.contains("include") && !line.is_moved {
                    let hits = if line.text.contains(&name) { &mut naming } else { &mut others };
                    hits.push(Hit { touch: Touch::Token, side, file, number });
                }
            }
        }
        if naming.is_empty() { others } else { naming }
    }

    /// The edited files that have an `#ifdef`, or an `#ifndef` that is no include guard.
    pub fn edited_with_conditions(&self) -> Vec<String> {
        let mut paths = Vec::new();
        for (pair, _) in &self.files {
            let texts = Both::from_fn(|side| files::text_of(self.records, side, pair[side]));
            if texts.differ() && (has_conditions(&texts.old) || has_conditions(&texts.new)) {
                paths.extend(
                    pair.new.map(|it| self.short_path(Side::New, it).display().to_string()),
                );
            }
        }
        paths
    }

    /// `file:line`, without the folder that all files share.
    pub fn place(&self, side: Side, path: &Path, line: usize) -> String {
        printable(format_args!("{}:{line}", self.short_path(side, path).display()))
    }

    fn short_path<'p>(&self, side: Side, path: &'p Path) -> &'p Path {
        path.strip_prefix(self.folders[side]).unwrap_or(path)
    }

    /// The files whose text is not the same on both sides.
    pub fn edited_files(&self) -> Vec<&'a Path> {
        let mut edited = Vec::new();
        for (pair, _) in &self.files {
            if !self.is_unedited(*pair)
                && Both::from_fn(|side| files::text_of(self.records, side, pair[side])).differ()
            {
                let side = if pair.new.is_some() { Side::New } else { Side::Old };
                edited.extend(pair[side].map(|path| self.short_path(side, path)));
            }
        }
        edited
    }

    /// The edited lines that `subjects` depend on, the nearest first. It is those of the new side if
    /// it has any, so a line of the old side is one that was deleted.
    pub fn lines_behind(
        &self,
        subjects: &Both<Vec<Subject<'a>>>,
        effort: Effort,
    ) -> Vec<SourceLine> {
        if let Some(only) = self.only_edit() {
            return vec![only.clone()];
        }
        if effort == Effort::Quick && self.threads.get() > 1 {
            self.prepare_for_many_traces();
        }
        let mut hits = self.hits(Side::New, &subjects.new, effort);
        if hits.is_empty() || (effort == Effort::Thorough && !has_a_token(&hits)) {
            hits.extend(self.hits(Side::Old, &subjects.old, effort));
        }
        let rank = |hit: &Hit| (hit.touch, hit.side == Side::Old);
        let best = hits.iter().map(rank).min();
        let mut lines = Vec::new();
        let mut seen = FxHashSet::default();
        for hit in hits.into_iter().filter(|hit| Some(rank(hit)) == best) {
            if seen.insert((hit.file, hit.number)) {
                lines.extend(self.line(hit.side, hit.file, hit.number));
            }
        }
        lines
    }

    /// The line of `location`, if that was edited.
    pub fn line_if_edited(&self, side: Side, location: &Location) -> Option<SourceLine> {
        let file = *self.positions[side].get(location.path())?;
        let line = self.edits(file).lines[side].get(&location.line())?;
        (!line.is_moved).then(|| SourceLine::at(side, location))
    }

    /// A long report comes to need both tracers and the edits of most files. Made as they are asked
    /// for, each would keep all other threads waiting.
    fn prepare_for_many_traces(&self) {
        self.prepared.call_once(|| {
            parallel::map_costly(self.threads, Side::BOTH.into_iter(), |side| {
                _ = self.tracer(side)
            });
            parallel::map_costly(self.threads, 0..self.files.len(), |file| _ = self.edits(file));
        });
    }

    fn hits(&self, side: Side, subjects: &[Subject<'a>], effort: Effort) -> Vec<Hit> {
        /// Most values take far fewer than the first. One that comes from a product of long lists can
        /// take more than the second.
        const STEPS: [usize; 2] = [2_000, 400_000];
        let (mut hits, mut included) = (Vec::new(), FxHashSet::default());
        for most_steps in STEPS {
            let mut is_whole = true;
            for subject in subjects {
                let Some(tracer) = self.tracer(side) else { break };
                let trace = tracer
                    .lock()
                    .unwrap_or_else(PoisonError::into_inner)
                    .trace(subject, most_steps);
                is_whole &= trace.is_whole;
                for place in trace.places {
                    let Some(&file) = self.positions[side].get(place.path) else { continue };
                    if self.is_unedited(self.files[file].0) {
                        if included.insert(file) {
                            hits.extend(self.includes_of(side, place.path));
                        }
                        continue;
                    }
                    let touched = self.edits(file).touched_by(side, place);
                    hits.extend(touched.map(|(number, touch)| Hit { touch, side, file, number }));
                }
            }
            if is_whole || has_a_token(&hits) || (effort == Effort::Quick && !hits.is_empty()) {
                break;
            }
        }
        hits
    }

    fn tracer(&self, side: Side) -> Option<&Mutex<Tracer<'a>>> {
        self.tracers[side].get_or_init(|| Tracer::new(self.records[side]).map(Mutex::new)).as_ref()
    }

    fn edits(&self, file: usize) -> &Edits {
        let (pair, edits) = &self.files[file];
        edits.get_or_init(|| {
            if self.is_unedited(*pair) {
                return Edits::default();
            }
            let texts = Both::from_fn(|side| files::text_of(self.records, side, pair[side]));
            Edits::between(texts.as_ref().map(|text| &**text))
        })
    }

    /// An edited line. For one of the old side that was only changed, it is the line that it became.
    fn line(&self, side: Side, file: usize, number: usize) -> Option<SourceLine> {
        let line = self.edits(file).lines[side].get(&number)?;
        if let (Side::Old, Some(counterpart)) = (side, line.counterpart) {
            return self.line(Side::New, file, counterpart);
        }
        let path = self.files[file].0[side]?.to_owned();
        Some(SourceLine { side, path, number, text: line.text.clone() })
    }

    /// If just one line was edited, every difference comes from it, and nothing needs tracing.
    fn only_edit(&self) -> Option<&SourceLine> {
        let find = || {
            let mut edited = (0..self.files.len()).filter(|&file| self.edits(file).hunk_count > 0);
            let file = edited.next()?;
            let Edits { lines, hunk_count } = self.edits(file);
            let side = if lines.new.is_empty() { Side::Old } else { Side::New };
            if *hunk_count > 1
                || lines.old.len() > 1
                || lines.new.len() > 1
                || edited.next().is_some()
            {
                return None;
            }
            self.line(side, file, *lines[side].keys().next()?)
        };
        self.only_edit.get_or_init(find).as_ref()
    }
}

fn has_conditions(text: &str) -> bool {
    let directives = text.lines().map(str::trim_start).filter(|line| line.starts_with('#'));
    let words: Vec<Vec<_>> =
        directives.map(|line| line.split_whitespace().take(2).collect()).collect();
    words.iter().enumerate().any(|(index, directive)| match directive[..] {
        ["#ifndef", name] => words.get(index + 1).is_none_or(|next| next[..] != ["#define", name]),
        ["#ifdef" | "#else", ..] => true,
        _ => false,
    })
}

fn has_a_token(hits: &[Hit]) -> bool {
    hits.iter().any(|hit| hit.touch == Touch::Token)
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
