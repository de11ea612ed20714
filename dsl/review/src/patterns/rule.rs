//! One rule of a selector, as it is compared.

use tdgen_dsl::{Field, Record};

/// One form of a pattern in one hardware mode. Its operands are numbered in the order of the source.
#[derive(Debug)]
pub struct Rule<'a> {
    /// The `Pattern`, or the instruction.
    pub def: Record<'a>,
    /// Whether it passes the filters.
    pub is_selected: bool,
    /// The tree that it matches, with its types.
    pub source: Aspect<'a>,
    /// Its predicates and modes.
    pub predicates: Aspect<'a>,
    /// The instructions that it gives.
    pub result: Aspect<'a>,
    /// Those as they are printed. The fields are their `AsmString`s.
    pub assembly: Aspect<'a>,
    /// What places it among the others.
    pub rank: Aspect<'a>,
    /// What its predicates, fragments, complex patterns and transforms do.
    pub code: Aspect<'a>,
}

/// One side of a rule.
#[derive(Debug, Default)]
pub struct Aspect<'a> {
    /// On one line, and printable.
    pub text: String,
    /// The fields that it was made from.
    pub fields: Vec<Field<'a>>,
}

impl<'a> Rule<'a> {
    pub(super) fn aspects(&self) -> [(&'static str, &Aspect<'a>); 6] {
        [
            ("source", &self.source),
            ("predicates", &self.predicates),
            ("result", &self.result),
            ("assembly", &self.assembly),
            ("rank", &self.rank),
            ("code", &self.code),
        ]
    }
}
