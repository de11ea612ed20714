//! Finds a source line that some defs all come through, and at best one that was edited.
//!
//! The `let` that sets a field mostly just passes on an argument. So each statement that made the
//! defs is searched for an edited line.

use std::cmp::Reverse;

use tdgen_dsl::{Field, Location, Origin, Record};

use super::clues::Clues;
use super::compared_file::EditedLine;
use super::sources::{SourceLine, Sources};
use crate::side::Side;

/// The line behind `defs` that were added or removed whole.
pub(crate) fn line_of_unpaired<'a>(
    sources: &Sources<'a>,
    side: Side,
    defs: &[Record<'a>],
) -> Option<SourceLine> {
    shared_line(sources, side, defs.iter().copied(), None)
}

/// `clues` are about a change that all the `defs` have.
pub(super) fn shared_line<'a>(
    sources: &Sources<'a>,
    side: Side,
    mut defs: impl Iterator<Item = Record<'a>> + Clone,
    clues: Option<&Clues>,
) -> Option<SourceLine> {
    let mut candidates = Vec::new();
    for statement in statements_behind(defs.next()?, clues) {
        let edited = match (statement, clues) {
            // An edit in a class makes no def come or go.
            (Statement::Class(_), None) => None,
            (Statement::Class(class), _) => {
                most_telling(sources.edited_lines_of_class(side, class), clues)
            }
            _ => {
                most_telling(&sources.edited_lines_of_statement(side, &statement.location()), clues)
            }
        };
        candidates.push(Candidate { statement, edited });
    }
    candidates.sort_by_key(|candidate| Reverse(candidate.rank()));

    let is_shared =
        |candidate: &Candidate<'a>| defs.clone().all(|def| candidate.statement.is_behind(def));
    let best = candidates.into_iter().find(is_shared)?;
    let location = best.statement.location();
    Some(match best.edited {
        Some(edited) => SourceLine::edited(side, location.path(), edited.line),
        None => SourceLine {
            side,
            path: location.path().to_owned(),
            number: location.line(),
            text: location.line_text().trim().to_owned(),
            is_edited: false,
        },
    })
}

#[derive(Clone, Copy)]
enum Statement<'a> {
    /// The declaration or the `let` that last set the changed field.
    Setting {
        field: Field<'a>,
        name: &'a str,
    },
    /// The def's own statement, or a `defm`, `foreach` or `if` around it.
    Origin(Origin<'a>),
    Class(Record<'a>),
}

impl<'a> Statement<'a> {
    fn location(self) -> Location {
        match self {
            Statement::Setting { field, .. } => field.location(),
            Statement::Origin(origin) => origin.location(),
            Statement::Class(class) => class.location(),
        }
    }

    fn is_behind(self, def: Record<'a>) -> bool {
        match self {
            Statement::Setting { field, name } => {
                def.field(name).is_some_and(|own| own.position() == field.position())
            }
            Statement::Origin(origin) => {
                def.origins().iter().any(|own| own.position() == origin.position())
            }
            Statement::Class(class) => def.inherits_from(class),
        }
    }
}

/// The nearest to the change first.
fn statements_behind<'a>(def: Record<'a>, clues: Option<&Clues>) -> Vec<Statement<'a>> {
    let mut statements = Vec::new();
    if let Some(clues) = clues
        && let Some(field) = def.field(clues.field)
        && !clues.rule_out(field.location().line_text())
    {
        statements.push(Statement::Setting { field, name: field.name() });
    }
    statements.extend(def.origins().into_iter().map(Statement::Origin));
    statements.extend(def.superclasses().into_iter().rev().map(Statement::Class));
    statements
}

struct Candidate<'a> {
    statement: Statement<'a>,
    edited: Option<TellingLine>,
}

struct TellingLine {
    line: EditedLine,
    /// How many words of the clues it holds.
    word_count: usize,
}

/// The greater, the likelier.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    NotEdited,
    /// With nothing edited, the def's own statement says more than a `let` that all defs pass.
    OriginNotEdited,
    Edited {
        word_count: usize,
    },
    SettingEdited,
}

impl Candidate<'_> {
    fn rank(&self) -> Rank {
        match (&self.edited, self.statement) {
            (Some(_), Statement::Setting { .. }) => Rank::SettingEdited,
            (Some(edited), _) => Rank::Edited { word_count: edited.word_count },
            (None, Statement::Origin(_)) => Rank::OriginNotEdited,
            (None, _) => Rank::NotEdited,
        }
    }
}

/// The first of the lines that hold the most words of the clues.
fn most_telling(lines: &[EditedLine], clues: Option<&Clues>) -> Option<TellingLine> {
    let Some(clues) = clues else {
        return Some(TellingLine { line: lines.first()?.clone(), word_count: 0 });
    };
    let possible = lines.iter().filter(|line| !clues.rule_out(&line.text));
    let counted = possible.map(|line| (line, clues.words_in(&line.text)));
    let (line, word_count) = counted.min_by_key(|&(_, word_count)| Reverse(word_count))?;
    if word_count == 0 && clues.among_many_edits {
        return None;
    }
    Some(TellingLine { line: line.clone(), word_count })
}
