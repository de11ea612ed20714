//! One step in how a record came to be.

use std::fmt;

use super::{Records, Value, debug_as_display};
use crate::Location;
use crate::store::{Step, StepKind};

/// One step in how a record came to be. `Display` words it as the notes under an error do.
#[derive(Clone, Copy)]
pub struct Origin<'a> {
    pub(super) records: &'a Records,
    pub(super) step: &'a Step,
}

/// What an [`Origin`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum OriginKind<'a> {
    /// The record's own `class` statement.
    Class,
    /// The record's own `def` statement.
    Def,
    /// A class used as a value, as in `Pair<1, 2>`.
    ClassValue,
    /// A `defm`.
    #[non_exhaustive]
    Defm {
        /// The multiclass that it expanded.
        multiclass: &'a str,
    },
    /// A multiclass that inherits from another.
    #[non_exhaustive]
    Inheritance {
        /// The parent.
        multiclass: &'a str,
    },
    /// One turn of a `foreach`.
    #[non_exhaustive]
    Foreach {
        /// The loop variable.
        variable: &'a str,
        /// Its value. Inside a multiclass, that may be an expression of the template arguments.
        value: Value<'a>,
    },
    /// A branch of an `if`.
    If,
}

impl<'a> Origin<'a> {
    /// What the step is.
    pub fn kind(self) -> OriginKind<'a> {
        let records = self.records;
        match self.step.kind {
            StepKind::Class => OriginKind::Class,
            StepKind::Def => OriginKind::Def,
            StepKind::Instance => OriginKind::ClassValue,
            StepKind::Defm { multiclass } => {
                OriginKind::Defm { multiclass: records.text(multiclass.value()) }
            }
            StepKind::Inherited { multiclass } => {
                OriginKind::Inheritance { multiclass: records.text(multiclass.value()) }
            }
            StepKind::Foreach { variable, value } => OriginKind::Foreach {
                variable: records.text(variable.value()),
                value: records.value(value),
            },
            // A waiting loop is never among the steps of a record.
            StepKind::If | StepKind::WaitingLoop => OriginKind::If,
        }
    }

    /// Where it is written.
    pub fn location(self) -> Location {
        self.records.sources.locate(self.step.span)
    }

    /// A number that is equal for equal [locations](Self::location) in one [`Records`], and far
    /// quicker to get.
    pub fn position(self) -> u32 {
        self.step.span.start
    }
}

impl fmt::Display for Origin<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.records.store.describe_step(self.step))
    }
}

debug_as_display!(Origin);
