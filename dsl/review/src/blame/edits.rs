//! Compares two versions of a file by their tokens, so that comments and layout are no edits.

use std::collections::BTreeMap;
use std::hash::BuildHasher;
use std::ops::Range;

use imara_diff::{Algorithm, Diff, InternedInput};
use rustc_hash::{FxBuildHasher, FxHashSet};
use tdgen_dsl::dependencies::Place;
use tdgen_dsl::lossless::significant_tokens;

use crate::side::{Both, Side};

/// Past this many tokens, a run of edited lines counts as edited all through.
const MOST_ALIGNED: usize = 4_000;

/// How some text meets an edit. The lesser is the surer.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Touch {
    /// It has an edited token.
    Token,
    /// Another part of its line was edited, or a token was deleted there.
    Line,
    /// Its line has only moved.
    Moved,
}

pub(super) struct EditedLine {
    /// Trimmed.
    pub text: String,
    /// The line that took its place, if as many lines came as went.
    pub counterpart: Option<usize>,
    /// The bytes of its edited tokens.
    tokens: Vec<Range<usize>>,
    pub is_moved: bool,
}

/// The edited lines of both versions, by their numbers.
#[derive(Default)]
pub(super) struct Edits {
    pub lines: Both<BTreeMap<usize, EditedLine>>,
    /// How many runs of edited lines there are.
    pub hunk_count: usize,
}

/// A line that has tokens. A code literal is a token on each of its lines.
struct Line<'t> {
    number: usize,
    text: &'t str,
    tokens: Vec<Range<usize>>,
    hash: u64,
}

impl Edits {
    pub fn between(texts: Both<&str>) -> Edits {
        if !texts.differ() {
            return Edits::default();
        }
        let lines = texts.map(lines_of);
        let hunks = align(lines.as_ref().map(|lines| lines.iter().map(|line| line.hash)));
        let edited: Both<FxHashSet<u64>> = Both::from_fn(|side| {
            let edited = hunks.iter().flat_map(|hunk| &lines[side][hunk[side].clone()]);
            edited.map(|line| line.hash).collect()
        });
        let mut edits = Edits { hunk_count: hunks.len(), ..Edits::default() };
        for hunk in &hunks {
            let runs = Both::from_fn(|side| &lines[side][hunk[side].clone()]);
            let mut tokens = edited_tokens(runs);
            for side in Side::BOTH {
                for (index, line) in runs[side].iter().enumerate() {
                    let is_one_for_one = runs.old.len() == runs.new.len();
                    let edited = EditedLine {
                        text: line.text.trim().to_owned(),
                        counterpart: is_one_for_one.then(|| runs[side.other()][index].number),
                        tokens: std::mem::take(&mut tokens[side][index]),
                        is_moved: edited[side.other()].contains(&line.hash),
                    };
                    edits.lines[side].insert(line.number, edited);
                }
            }
        }
        edits
    }

    /// Each edited line that `place` is on, with its number.
    pub fn touched_by(&self, side: Side, place: Place<'_>) -> impl Iterator<Item = (usize, Touch)> {
        let Place { start, end, .. } = place;
        // A statement that an `include` runs through ends in another file.
        self.lines[side].range(start.0..=end.0.max(start.0)).map(move |(&number, line)| {
            let overlaps =
                |token: &Range<usize>| (number, token.start) < end && start < (number, token.end);
            let touch = if line.is_moved {
                Touch::Moved
            } else if line.tokens.iter().any(overlaps) {
                Touch::Token
            } else {
                Touch::Line
            };
            (number, touch)
        })
    }
}

fn lines_of(text: &str) -> Vec<Line<'_>> {
    let mut tokens = significant_tokens(text).into_iter().map(|(_, bytes)| bytes).peekable();
    let (mut lines, mut start) = (Vec::new(), 0);
    for (index, line) in text.split('\n').enumerate() {
        let end = start + line.len();
        let (mut own, mut hash) = (Vec::new(), 0);
        while let Some(token) = tokens.peek().filter(|token| token.start <= end) {
            let bytes = token.start.max(start) - start..token.end.min(end) - start;
            hash = FxBuildHasher.hash_one((hash, &line[bytes.clone()]));
            own.push(bytes);
            if token.end > end {
                break;
            }
            tokens.next();
        }
        if !own.is_empty() {
            lines.push(Line { number: index + 1, text: line, tokens: own, hash });
        }
        start = end + 1;
    }
    lines
}

/// For each line of a hunk, the tokens that the hunk's other side does not have.
fn edited_tokens(runs: Both<&[Line<'_>]>) -> Both<Vec<Vec<Range<usize>>>> {
    let all: Both<Vec<(usize, &Range<usize>)>> = runs.map(|lines| {
        let lines = lines.iter().enumerate();
        lines
            .flat_map(|(index, line)| line.tokens.iter().map(move |token| (index, token)))
            .collect()
    });
    let hunks = if all.old.len() + all.new.len() > MOST_ALIGNED {
        vec![all.as_ref().map(|tokens| 0..tokens.len())]
    } else {
        align(Both::from_fn(|side| {
            let text = move |&(line, token): &(usize, &Range<usize>)| {
                &runs[side][line].text[token.clone()]
            };
            all[side].iter().map(move |token| FxBuildHasher.hash_one(text(token)))
        }))
    };
    Both::from_fn(|side| {
        let mut edited = vec![Vec::new(); runs[side].len()];
        for &(line, token) in hunks.iter().flat_map(|hunk| &all[side][hunk[side].clone()]) {
            edited[line].push(token.clone());
        }
        edited
    })
}

fn align(hashes: Both<impl Iterator<Item = u64>>) -> Vec<Both<Range<usize>>> {
    let mut input = InternedInput::default();
    input.update_before(hashes.old);
    input.update_after(hashes.new);
    let mut diff = Diff::compute(Algorithm::Myers, &input);
    diff.postprocess_no_heuristic(&input);
    let range = |range: Range<u32>| range.start as usize..range.end as usize;
    diff.hunks().map(|hunk| Both { old: range(hunk.before), new: range(hunk.after) }).collect()
}
