//! Finds the runs that differ between two sequences of tokens.

use std::ops::Range;

use imara_diff::{Algorithm, Diff, InternedInput, Token};
use rustc_hash::FxHashMap;

use crate::side::Both;

/// A run of old tokens, and the run of new ones that replaced it. One may be empty.
pub(super) type Hunk = Both<Range<usize>>;

/// The values of related defs differ in their tokens, but seldom in which of those are equal. So this
/// numbers the distinct tokens from 0, and remembers its answers by those numbers.
#[derive(Default)]
pub(super) struct Aligner {
    input: InternedInput<u64>,
    known: FxHashMap<Vec<Token>, Vec<Hunk>>,
}

impl Aligner {
    /// Takes a hash of each token.
    pub fn hunks(&mut self, hashes: Both<impl Iterator<Item = u64>>) -> Vec<Hunk> {
        const LONGEST_REMEMBERED: usize = 512;
        const SEPARATOR: Token = Token(u32::MAX);
        let input = &mut self.input;
        input.clear();
        input.update_before(hashes.old);
        input.update_after(hashes.new);
        if input.before.len() + input.after.len() > LONGEST_REMEMBERED {
            // Clearing a table that has grown this large would slow every later call.
            return align(&std::mem::take(input));
        }
        let numbers = [&input.before[..], &[SEPARATOR], &input.after].concat();
        self.known.entry(numbers).or_insert_with(|| align(input)).clone()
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
fn hunks_of_a_long_edit(old: &[Token], new: &[Token]) -> Option<Vec<Hunk>> {
    const MOST_ALIGNED: usize = 10_000;
    let is_same = |(old, new): &(&Token, &Token)| old == new;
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
