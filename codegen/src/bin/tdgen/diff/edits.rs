//! Cuts two strings, lists or dags into tokens, and finds the runs of tokens that differ.

use std::hash::BuildHasher;
use std::ops::Range;

use imara_diff::{Algorithm, Diff, InternedInput};
use rustc_hash::{FxBuildHasher, FxHashMap};
use tdgen::dsl::{Value, ValueKind};

use crate::view::{View, cut_display, main_class};

/// A value that shares its parts can have more tokens than fit in memory. Past this many, the parts
/// that remain are compared whole.
const MOST_TOKENS: usize = 100_000;
const LONGEST_TOKEN: usize = 160;
const LONGEST_CONTEXT: usize = 30;

#[derive(Clone, Copy)]
pub(super) enum Token<'t, 'a> {
    Text(&'t str),
    /// The name of a dag's argument.
    Label(&'a str),
    /// With the position of the outermost element or argument that it is in.
    Leaf(Value<'a>, usize),
}

/// A run that was replaced.
#[derive(Clone)]
pub(super) struct Hunk {
    pub old: Range<usize>,
    pub new: Range<usize>,
}

impl<'a> Token<'_, 'a> {
    pub fn key(self, view: &View<'a>) -> u64 {
        match self {
            Token::Text(text) => FxBuildHasher.hash_one((0_u8, text)),
            Token::Label(name) => FxBuildHasher.hash_one((1_u8, name)),
            Token::Leaf(value, _) => view.stable.value_fingerprint(value),
        }
    }

    fn is_separator(self) -> bool {
        matches!(self, Token::Text(", " | " "))
    }

    /// An anonymous record that is only context must not crowd out the edit.
    pub fn write(self, view: &View<'a>, is_context: bool, out: &mut String) {
        match self {
            Token::Text(text) => *out += text,
            Token::Label(name) => *out += &cut_display(format_args!(":${name}"), LONGEST_TOKEN),
            Token::Leaf(value, _) => {
                match (view.text(value, LONGEST_TOKEN), view.numbered_def(value)) {
                    (text, Some(def)) if is_context && text.len() > LONGEST_CONTEXT => {
                        *out += &format!("{}{{…}}", main_class(def))
                    }
                    (text, _) => *out += &text,
                }
            }
        }
    }
}

/// Words and escapes, and every other character by itself.
pub(super) fn tokens_of_text<'a>(mut text: &str) -> Vec<Token<'_, 'a>> {
    let mut tokens = Vec::new();
    while let Some(first) = text.chars().next() {
        let length = match text.find(|character: char| !character.is_alphanumeric()) {
            Some(0) if first == '\\' => text.chars().take(2).map(char::len_utf8).sum(),
            Some(0) => first.len_utf8(),
            length => length.unwrap_or(text.len()),
        };
        tokens.push(Token::Text(&text[..length]));
        text = &text[length..];
    }
    tokens
}

pub(super) fn tokens_of_value(value: Value<'_>) -> Vec<Token<'_, '_>> {
    let (mut tokens, mut pending) = (Vec::with_capacity(32), Vec::with_capacity(32));
    pending.push(Token::Leaf(value, 0));
    while let Some(token) = pending.pop() {
        let (first, is_outermost) = (pending.len(), tokens.is_empty());
        let Token::Leaf(value, position) = token else {
            tokens.push(token);
            continue;
        };
        let leaf = |value, index| Token::Leaf(value, if is_outermost { index } else { position });
        match value.kind() {
            _ if tokens.len() + first > MOST_TOKENS => tokens.push(token),
            ValueKind::List(list) => {
                tokens.push(Token::Text("["));
                for (index, element) in list.iter().enumerate() {
                    pending.extend((index > 0).then_some(Token::Text(", ")));
                    pending.push(leaf(element, index));
                }
                pending.push(Token::Text("]"));
            }
            ValueKind::Dag(dag) => {
                tokens.push(Token::Text("("));
                pending.push(leaf(dag.operator(), OPERATOR));
                pending.extend(dag.name().map(Token::Label));
                for (index, arg) in dag.args().enumerate() {
                    pending.push(Token::Text(if index == 0 { " " } else { ", " }));
                    pending.push(leaf(arg.value(), index));
                    pending.extend(arg.name().map(Token::Label));
                }
                pending.push(Token::Text(")"));
            }
            _ => tokens.push(token),
        }
        pending[first..].reverse();
    }
    tokens
}

/// What makes replacing one run by the other the same edit as in another value. Where in its list an
/// element stood does not count, nor do the letters that an edited word keeps at its start or end.
pub(super) fn essence<'t, 'a>(runs: [&[Token<'t, 'a>]; 2]) -> [Vec<Token<'t, 'a>>; 2] {
    let [mut old, mut new] = runs.map(|run| {
        let is_only_spacing = run.iter().all(|token| token.is_separator());
        Vec::from_iter(run.iter().copied().filter(|it| is_only_spacing || !it.is_separator()))
    });
    let is_kept = |(old, new): &(u8, u8)| old == new && old.is_ascii_alphabetic();
    if let (Some(Token::Text(old)), Some(Token::Text(new))) = (old.first_mut(), new.first_mut()) {
        let kept = old.bytes().zip(new.bytes()).take_while(is_kept).count();
        (*old, *new) = (&old[kept..], &new[kept..]);
    }
    if let (Some(Token::Text(old)), Some(Token::Text(new))) = (old.last_mut(), new.last_mut()) {
        let kept = old.bytes().rev().zip(new.bytes().rev()).take_while(is_kept).count();
        (*old, *new) = (&old[..old.len() - kept], &new[..new.len() - kept]);
    }
    [old, new]
}

/// The position of a dag's operator.
pub(super) const OPERATOR: usize = usize::MAX;

/// Finds hunks. The values of a family differ in their tokens, but seldom in which of those are equal,
/// so it remembers its answers by that.
#[derive(Default)]
pub(super) struct Aligner {
    input: InternedInput<u64>,
    known: FxHashMap<Vec<imara_diff::Token>, Vec<Hunk>>,
}

impl Aligner {
    pub fn hunks(
        &mut self,
        old: impl Iterator<Item = u64>,
        new: impl Iterator<Item = u64>,
    ) -> Vec<Hunk> {
        const LONGEST_REMEMBERED: usize = 512;
        let input = &mut self.input;
        input.clear();
        input.update_before(old);
        input.update_after(new);
        if input.before.len() + input.after.len() > LONGEST_REMEMBERED {
            // Clearing a table that has grown this large would slow every later call.
            return align(&std::mem::take(input));
        }
        let shape = [&input.before[..], &[imara_diff::Token(u32::MAX)], &input.after].concat();
        self.known.entry(shape).or_insert_with(|| align(input)).clone()
    }
}

fn align(input: &InternedInput<u64>) -> Vec<Hunk> {
    if let Some(hunks) = hunks_of_a_long_edit(&input.before, &input.after) {
        return hunks;
    }
    let mut diff = Diff::compute(Algorithm::Myers, input);
    diff.postprocess_no_heuristic(input);
    let range = |range: Range<u32>| range.start as usize..range.end as usize;
    diff.hunks().map(|hunk| Hunk { old: range(hunk.before), new: range(hunk.after) }).collect()
}

/// Aligning takes quadratic time on tokens that repeat. So where the first and last difference are
/// far apart, tokens are compared in place if they are as many, and otherwise make one run.
fn hunks_of_a_long_edit<T: PartialEq>(old: &[T], new: &[T]) -> Option<Vec<Hunk>> {
    const MOST_ALIGNED: usize = 10_000;
    let is_same = |(old, new): &(&T, &T)| old == new;
    let start = old.iter().zip(new).take_while(is_same).count();
    let ends = old[start..].iter().rev().zip(new[start..].iter().rev());
    let shared_end = ends.take_while(is_same).count();
    let whole = Hunk { old: start..old.len() - shared_end, new: start..new.len() - shared_end };
    if whole.old.len().min(whole.new.len()) <= MOST_ALIGNED {
        return None;
    }
    if old.len() != new.len() {
        return Some(vec![whole]);
    }
    let differing: Vec<_> = whole.old.filter(|&index| old[index] != new[index]).collect();
    let runs = differing.chunk_by(|a, b| a + 1 == *b).map(|run| run[0]..run[0] + run.len());
    Some(runs.map(|run| Hunk { old: run.clone(), new: run }).collect())
}
