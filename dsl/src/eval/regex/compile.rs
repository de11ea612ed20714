//! Turns a pattern into steps. To POSIX `\d` is a `d`, and an empty alternative is an error.

use super::brackets::brackets;
use super::{ByteSet, Refusal, Regex, Step};

const MOST_REPEATS: usize = 255;
const MOST_STEPS: usize = 1 << 16;
const TOO_LARGE: Refusal = "it is too large";
const EMPTY_ALTERNATIVE: Refusal = "it, or one of its alternatives, is empty";

/// A group that is still open. The whole pattern is the outermost.
#[derive(Default)]
struct Group {
    /// Counted from 0.
    index: usize,
    /// Where its steps start, and those of its latest alternative.
    start: usize,
    branch_start: usize,
    /// The jumps from the ends of its earlier alternatives, which wait for its end.
    exits: Vec<usize>,
}

impl Group {
    fn next_branch(&mut self, steps: &mut Vec<Step>) -> Result<(), Refusal> {
        let length = steps.len() - self.branch_start;
        if length == 0 {
            return Err(EMPTY_ALTERNATIVE);
        }
        steps.insert(self.branch_start, Step::Fork(length as isize + 2));
        self.exits.push(steps.len());
        steps.push(Step::Jump(1));
        self.branch_start = steps.len();
        Ok(())
    }

    fn close(&self, steps: &mut [Step]) -> Result<(), Refusal> {
        if steps.len() == self.branch_start {
            return Err(EMPTY_ALTERNATIVE);
        }
        for &exit in &self.exits {
            steps[exit] = Step::Jump((steps.len() - exit) as isize);
        }
        Ok(())
    }
}

pub(super) fn compile(mut rest: &[u8]) -> Result<Regex, Refusal> {
    let (mut steps, mut group, mut outer) = (Vec::new(), Group::default(), Vec::<Group>::new());
    let (mut group_count, mut groups_needed, mut previous_byte) = (0, 0, 0);
    // Where the steps start that a repetition would now apply to.
    let mut repeatable = None;
    while let Some(&byte) = rest.split_off_first() {
        let (previous, start) = (repeatable.take(), steps.len());
        match (repetition(byte, &mut rest)?, byte) {
            (Some(counts), _) => {
                repeat(&mut steps, previous.ok_or("a repetition has nothing to repeat")?, counts)?
            }
            (None, b'|') => group.next_branch(&mut steps)?,
            (None, b'^') => steps.push(Step::TextStart),
            (None, b'(') => {
                steps.push(Step::Mark(2 * group_count));
                let inner =
                    Group { index: group_count, start, branch_start: start + 1, exits: Vec::new() };
                outer.push(std::mem::replace(&mut group, inner));
                group_count += 1;
            }
            (None, b')') => {
                let closed = std::mem::replace(&mut group, outer.pop().ok_or("a `)` has no `(`")?);
                // `()` is allowed, though `(a{0})` is not.
                if previous_byte != b'(' || steps.len() > closed.branch_start {
                    closed.close(&mut steps)?;
                }
                steps.push(Step::Mark(2 * closed.index + 1));
                repeatable = Some(closed.start);
            }
            (None, _) => {
                let step = single_step(byte, &mut rest)?;
                if let Step::Again(index) = step {
                    let mut open_groups = outer.iter().chain([&group]).skip(1);
                    if index >= group_count || open_groups.any(|open| open.index == index) {
                        return Err("a back-reference names no group that ends before it");
                    }
                    groups_needed = groups_needed.max(index + 1);
                }
                steps.push(step);
                repeatable = Some(start);
            }
        }
        previous_byte = byte;
        if steps.len() > MOST_STEPS {
            return Err(TOO_LARGE);
        }
    }
    if !outer.is_empty() {
        return Err("a `(` has no `)`");
    }
    group.close(&mut steps)?;
    Ok(Regex { steps, groups_needed })
}

fn single_step(byte: u8, rest: &mut &[u8]) -> Result<Step, Refusal> {
    let literal = |wanted| Step::Byte(ByteSet::of(|byte| byte == wanted));
    Ok(match byte {
        b'$' => Step::TextEnd,
        b'.' => Step::Byte(ByteSet::of(|_| true)),
        b'[' => brackets(rest)?,
        b'\\' => match *rest.split_off_first().ok_or("it ends in a backslash")? {
            digit @ b'1'..=b'9' => Step::Again(usize::from(digit - b'1')),
            escaped => literal(escaped),
        },
        _ => literal(byte),
    })
}

/// The least and the most times.
type Counts = (usize, Option<usize>);

/// The counts, if `byte` starts a repetition.
fn repetition(byte: u8, rest: &mut &[u8]) -> Result<Option<Counts>, Refusal> {
    Ok(match byte {
        b'*' => Some((0, None)),
        b'+' => Some((1, None)),
        b'?' => Some((0, Some(1))),
        b'{' if rest.first().is_some_and(u8::is_ascii_digit) => Some(bound(rest)?),
        _ => None,
    })
}

/// `{n}`, `{n,}` or `{n,m}`, after its brace.
fn bound(rest: &mut &[u8]) -> Result<Counts, Refusal> {
    let length = rest.iter().position(|&byte| byte == b'}').ok_or("a `{` has no `}`")?;
    let inside = String::from_utf8_lossy(&rest[..length]);
    *rest = &rest[length + 1..];
    let count = |text: &str| {
        let count =
            text.parse().ok().filter(|&count| count <= MOST_REPEATS && !text.starts_with('+'));
        count.ok_or("a repetition count is malformed, or above 255")
    };
    let (least, most) = inside.split_once(',').unwrap_or((&inside, &inside));
    let (least, most) = (count(least)?, (!most.is_empty()).then(|| count(most)).transpose()?);
    if most.is_some_and(|most| most < least) {
        return Err("a repetition's counts run backwards");
    }
    Ok((least, most))
}

fn repeat(steps: &mut Vec<Step>, start: usize, (least, most): Counts) -> Result<(), Refusal> {
    let once = steps.split_off(start);
    let (copies, length) = (most.unwrap_or(least + 1), once.len() as isize);
    if copies * once.len() > MOST_STEPS {
        return Err(TOO_LARGE);
    }
    for copy in 0..copies {
        if copy >= least {
            steps.push(Step::Fork(length + if most.is_none() { 2 } else { 1 }));
        }
        steps.extend(&once);
    }
    steps.extend(most.is_none().then_some(Step::Jump(-length - 1)));
    Ok(())
}
