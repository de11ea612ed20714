//! Judges one program by what the two compilers make of it.

use std::fmt;

use tdgen_dsl::{Diagnostic, Error};

use crate::common::{Answer, Dump, INPUT_NAME, ask_reference};

#[derive(PartialEq, Eq)]
pub enum Verdict {
    BothAccept,
    BothReject,
    /// One of the differences that `docs/language.md` lists.
    Deliberate,
    NoAnswer,
    /// With the details.
    Differs(Difference, String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Difference {
    OnlyWeAccept,
    OnlyWeReject,
    Dump(Dump),
}

pub fn compare(program: &str) -> Verdict {
    match (super::load(program), ask_reference(program, Dump::Text)) {
        (_, Answer::None) => Verdict::NoAnswer,
        (Err(_), Answer::Rejected(_)) => Verdict::BothReject,
        (Ok(_), Answer::Rejected(messages)) if we_accept_on_purpose(program, &messages) => {
            Verdict::Deliberate
        }
        (Ok(_), Answer::Rejected(messages)) => Verdict::Differs(Difference::OnlyWeAccept, messages),
        (Err(error), Answer::Accepted(theirs))
            if we_reject_on_purpose(program, &error, &theirs) =>
        {
            Verdict::Deliberate
        }
        (Err(error), Answer::Accepted(_)) => {
            Verdict::Differs(Difference::OnlyWeReject, error.to_string())
        }
        (Ok(records), text) => {
            [(Dump::Text, text), (Dump::Json, ask_reference(program, Dump::Json))]
                .into_iter()
                .find_map(|(dump, answer)| {
                    let Answer::Accepted(theirs) = answer else { return Some(Verdict::NoAnswer) };
                    let ours = dump.of(&records);
                    if may_lack_a_value(program) && leaves_field_unset(&ours, &theirs) {
                        return Some(Verdict::Deliberate);
                    }
                    let details = first_difference(&ours, &theirs)?;
                    Some(Verdict::Differs(Difference::Dump(dump), details))
                })
                .unwrap_or(Verdict::BothAccept)
        }
    }
}

/// Spares the reference the programs that our own answer rules out.
pub fn differs_by(program: &str, wanted: Difference) -> bool {
    let may_differ = match super::load(program) {
        Ok(_) => wanted != Difference::OnlyWeReject,
        Err(error) => wanted == Difference::OnlyWeReject && !error.to_string().contains("unknown "),
    };
    may_differ && matches!(compare(program), Verdict::Differs(found, _) if found == wanted)
}

/// Whether a difference comes from an operator that the reference computes too early, from open bits
/// that a field chooses, from a code literal that it reads past the end of, or from a dag's first
/// argument that it takes for a slice.
///
/// The program must be shrunk, so that all of it is needed.
pub fn is_misread_by_the_reference(shrunk: &str) -> bool {
    let text: String = shrunk.split_whitespace().collect();
    let is_in_a_name = |it: char| it.is_alphanumeric() || it == '_';
    let is_name = |operand: &str| operand.chars().all(is_in_a_name);
    let substitutes_variables = text.split("!subst(").skip(1).any(|rest| {
        rest.split_once(')').is_some_and(|(operands, _)| operands.split(',').all(is_name))
    });
    let early = ["!setdagname", "!listremove", "!getdagarg", "!getdagop<", "!isa<list"];
    // The reference is right where every operand is known at once.
    let has_late_values =
        text.contains("foreach") || text.matches(';').count() > 1 || text.contains("class");
    let chooses_open_bits = text.contains("bits<")
        && (text.contains("!if") || text.contains("!cond"))
        && matches!(ask_reference(shrunk, Dump::Text), Answer::Rejected(messages) if messages.contains("fully resolved"));
    let starts_a_dag_with_empty_brackets = text.split('(').skip(1).any(|dag| {
        let arguments = dag.trim_start_matches(is_in_a_name);
        arguments.len() < dag.len() && (arguments.starts_with("{}") || arguments.starts_with("[]<"))
    });
    shrunk.contains("}}]")
        || starts_a_dag_with_empty_brackets
        || chooses_open_bits
        || waits_to_map_a_dag(shrunk)
        || has_late_values && (substitutes_variables || early.iter().any(|it| text.contains(it)))
}

/// Whether our dump has a `!foreach` over a dag that is written out. It can only be waiting for a dag
/// inside that one, which the reference takes for a leaf.
fn waits_to_map_a_dag(program: &str) -> bool {
    let Ok(records) = super::load(program) else { return false };
    Dump::Text.of(&records).split("!foreach(").skip(1).any(|operands| {
        operands.split_once(", ").is_some_and(|(_, sequence)| sequence.starts_with('('))
    })
}

/// Pairs of what the program holds and what the reference then says.
fn we_accept_on_purpose(program: &str, messages: &str) -> bool {
    const EXCUSES: &[(&str, &str)] = &[
        ("!exists", "assert condition must"),
        ("!instances", "assert condition must"),
        ("[--", "invalid regex"),
        // In an arm that is not taken.
        ("!cond", "out of range"),
        ("!cond", "Illegal operation"),
        ("!cond", "is not found"),
        ("!cond", "is negative"),
        ("!cond", "Expected type"),
        ("!cond", "nonnegative"),
        ("!cond", "Step of"),
        ("!cond", "any true condition"),
        ("!cond", "Undefined reference"),
        ("!cond", "Concatenated Dag"),
        ("!cond", "dump value is not"),
        // In a default, from an arm that needs a late cast.
        ("!cond", "value not specified"),
    ];
    let error = messages.lines().find(|line| line.contains("error:")).unwrap_or_default();
    let has_no_reason = error.is_empty() || error.contains("error: expected");
    let is_about_a_value = ["assert", "empty list"].iter().any(|it| error.contains(it));
    (may_lack_a_value(program) && has_no_reason)
        || (is_about_a_value
            && messages.lines().any(|line| points_into_a_cond(program, line) == Some(true)))
        || EXCUSES
            .iter()
            .any(|(construct, message)| program.contains(construct) && error.contains(message))
}

/// `None` if `message` does not start with a place.
fn points_into_a_cond(program: &str, message: &str) -> Option<bool> {
    let mut numbers = message.strip_prefix(INPUT_NAME)?.split(':').skip(1).map(str::parse::<usize>);
    let (line, column) = (numbers.next()?.ok()?, numbers.next()?.ok()?);
    let line_start: usize = program.split_inclusive('\n').take(line - 1).map(str::len).sum();
    let (before, mut open) = (program.get(..line_start + column - 1)?, Vec::new());
    for (at, bracket) in before.match_indices(['(', ')']) {
        match bracket {
            "(" => open.push(before[..at].trim_end().ends_with("!cond")),
            _ => drop(open.pop()),
        }
    }
    Some(open.contains(&true))
}

/// The reference gets no value from a `!cond` arm that needs a late cast, or from `!getdagopname`
/// where there is no name. It then fails with no reason given, or leaves the field unset.
fn may_lack_a_value(program: &str) -> bool {
    program.contains("!cond") || program.contains("!getdagopname")
}

fn leaves_field_unset(ours: &str, theirs: &str) -> bool {
    let first = ours.lines().zip(theirs.lines()).find(|(ours, theirs)| ours != theirs);
    first.is_some_and(|(_, line)| {
        let value = line.split_once(" = ").map_or("", |(_, value)| value);
        line.ends_with(';') && value.chars().all(|character| "{?, };".contains(character))
    })
}

fn we_reject_on_purpose(program: &str, error: &Error, theirs: &str) -> bool {
    let message = error.diagnostics().last().map_or("", Diagnostic::message);
    let misfit =
        message.strip_prefix("cannot work out the field `").filter(|it| it.contains("fit"));
    let is_left_unset = |(field, _)| theirs.contains(&format!(" {field} = ?;"));
    let place = error.diagnostics().last().and_then(Diagnostic::location);
    let is_in_a_multiclass_header =
        place.is_some_and(|it| it.line_text().starts_with("multiclass"));
    message.contains("the limit")
        // The reference drops the second def, if its name is worked out late.
        || error.to_string().contains("a `defm` without a name has the same `NAME`")
        || is_in_a_multiclass_header
            && message.starts_with("expected `bits<")
            && message.contains("of type `bits<")
        || program.contains("!cond")
            && misfit.and_then(|it| it.split_once('`')).is_some_and(is_left_unset)
}

fn first_difference(ours: &str, theirs: &str) -> Option<String> {
    let same = ours.chars().zip(theirs.chars()).take_while(|(a, b)| a == b).count();
    let excerpt =
        |text: &str| text.chars().skip(same.saturating_sub(100)).take(200).collect::<String>();
    (ours != theirs).then(|| format!("ours: {:?}\ntheirs: {:?}", excerpt(ours), excerpt(theirs)))
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Verdict::Differs(kind, details) => write!(f, "{kind:?}: {details}"),
            _ => f.write_str("the reference gave another answer this time"),
        }
    }
}
