//! POSIX extended regular expressions with back-references, as `!match` and `!instances` take them.
//!
//! Matching is on bytes. All ways through the pattern advance together, so without a
//! back-reference the time is linear in the text.

mod brackets;
mod compile;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::source::is_word_byte;

pub(super) struct Regex {
    steps: Vec<Step>,
    /// The highest group that a back-reference names.
    groups_needed: usize,
}

/// Why a pattern was refused.
type Refusal = &'static str;

/// Jumps are relative, so a run of steps can be copied to repeat it.
#[derive(Clone, Copy)]
enum Step {
    Byte(ByteSet),
    TextStart,
    TextEnd,
    WordStart,
    WordEnd,
    Jump(isize),
    /// Goes on to the next step, and also jumps.
    Fork(isize),
    /// Notes the position: mark `2n` where group `n + 1` starts, and `2n + 1` where it ends.
    Mark(usize),
    /// What group `n + 1` matched.
    Again(usize),
}

#[derive(Clone, Copy)]
struct ByteSet([u64; 4]);

impl ByteSet {
    fn of(is_member: impl Fn(u8) -> bool) -> ByteSet {
        let mut words = [0; 4];
        for byte in (0..=u8::MAX).filter(|&byte| is_member(byte)) {
            words[usize::from(byte / 64)] |= 1 << (byte % 64);
        }
        ByteSet(words)
    }

    fn contains(&self, byte: u8) -> bool {
        self.0[usize::from(byte / 64)] >> (byte % 64) & 1 == 1
    }
}

/// One way through the pattern.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Path {
    step: usize,
    marks: Vec<Option<usize>>,
}

impl Path {
    fn moved(self, distance: isize) -> Path {
        Path { step: self.step.wrapping_add_signed(distance), ..self }
    }
}

impl Regex {
    pub fn new(pattern: &[u8]) -> Result<Regex, Refusal> {
        compile::compile(pattern)
    }

    /// Tries only the steps before the first choice. That is enough to turn down most of the
    /// thousands of names that one `!instances` asks about.
    fn can_start(&self, text: &[u8], mut at: usize) -> bool {
        const MOST_TRIED: usize = 16;
        for step in self.steps.iter().take(MOST_TRIED) {
            at += match step {
                Step::Byte(set) if at < text.len() && set.contains(text[at]) => 1,
                Step::Byte(_) => return false,
                Step::Jump(_) | Step::Fork(_) | Step::Again(_) => break,
                _ if step.length_matched(text, at, &[]).is_some() => 0,
                _ => return false,
            };
        }
        true
    }

    pub fn size(&self) -> usize {
        self.steps.len()
    }

    /// Whether any part of `text` matches. `None` if that takes over `most_moves`, or back-references
    /// make it too costly to tell. The work is added to `moves`.
    pub fn is_match(&self, text: &[u8], most_moves: usize, moves: &mut usize) -> Option<bool> {
        const MOST_STEPS_WITH_MARKS: usize = 1 << 20;
        let last_start =
            if matches!(self.steps.first(), Some(Step::TextStart)) { 0 } else { text.len() };
        *moves += 1 + last_start / 4;
        let Some(first_start) = (0..=last_start).find(|&at| self.can_start(text, at)) else {
            return Some(false);
        };
        // The paths that have got past the current position, by the position where they go on.
        let mut ahead = FxHashMap::<usize, Vec<Path>>::default();
        let mut seen = FxHashSet::default();
        let mut steps_with_marks = 0;
        for at in first_start..=text.len() {
            let mut paths = ahead.remove(&at).unwrap_or_default();
            paths.push(Path { step: 0, marks: vec![None; 2 * self.groups_needed] });
            seen.clear();
            while let Some(mut path) = paths.pop() {
                let Some(&step) = self.steps.get(path.step) else { return Some(true) };
                if !seen.insert(path.clone()) {
                    continue;
                }
                steps_with_marks += usize::from(self.groups_needed > 0);
                *moves += 1;
                if steps_with_marks > MOST_STEPS_WITH_MARKS || *moves > most_moves {
                    return None;
                }
                match step {
                    Step::Jump(distance) | Step::Fork(distance) => {
                        paths.push(path.clone().moved(distance))
                    }
                    Step::Mark(mark) if mark < path.marks.len() => path.marks[mark] = Some(at),
                    _ => {}
                }
                match step.length_matched(text, at, &path.marks) {
                    None => {}
                    Some(0) => paths.push(path.moved(1)),
                    Some(length) => ahead.entry(at + length).or_default().push(path.moved(1)),
                }
            }
        }
        Some(false)
    }
}

impl Step {
    /// How many bytes the step takes at `at`, if the path goes on to the step after it.
    fn length_matched(&self, text: &[u8], at: usize, marks: &[Option<usize>]) -> Option<usize> {
        let (before, rest) = text.split_at(at);
        let in_word =
            || [before.last(), rest.first()].map(|it| it.is_some_and(|&it| is_word_byte(it)));
        match *self {
            Step::Byte(set) => set.contains(*rest.first()?).then_some(1),
            Step::TextStart => before.is_empty().then_some(0),
            Step::TextEnd => rest.is_empty().then_some(0),
            Step::WordStart => (in_word() == [false, true]).then_some(0),
            Step::WordEnd => (in_word() == [true, false]).then_some(0),
            Step::Jump(_) => None,
            Step::Fork(_) | Step::Mark(_) => Some(0),
            Step::Again(group) => {
                let earlier = text.get(marks[2 * group]?..marks[2 * group + 1]?)?;
                rest.starts_with(earlier).then_some(earlier.len())
            }
        }
    }
}
