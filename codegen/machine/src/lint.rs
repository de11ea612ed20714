//! The lints, by name.

/// One kind of warning that `--lint` gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Lint {
    /// Two patterns of equal rank can both match, so that only their order decides.
    PatternOrder,
    /// A pattern can never match, or can never be chosen because another always wins.
    DeadPattern,
    /// LLVM ignores the conditions on memory of a fragment.
    IgnoredCondition,
    /// Two instructions have one encoding.
    SharedEncoding,
    /// No lookup can find a row of a searchable table.
    DeadRow,
    /// Two defs, fields or keys differ only in case.
    AlikeNames,
    /// Nothing uses a class, a multiclass or a fragment. Only the command checks this.
    Unused,
}

impl Lint {
    /// Every lint.
    pub const ALL: &[Lint] = &[
        Lint::PatternOrder,
        Lint::DeadPattern,
        Lint::IgnoredCondition,
        Lint::SharedEncoding,
        Lint::DeadRow,
        Lint::AlikeNames,
        Lint::Unused,
    ];

    /// What `--lint=NAME` and `--allow NAME` call it.
    pub fn name(self) -> &'static str {
        match self {
            Lint::PatternOrder => "pattern-order",
            Lint::DeadPattern => "dead-pattern",
            Lint::IgnoredCondition => "ignored-condition",
            Lint::SharedEncoding => "shared-encoding",
            Lint::DeadRow => "dead-row",
            Lint::AlikeNames => "alike-names",
            Lint::Unused => "unused",
        }
    }

    /// Whether [`Patterns::lint_with`](crate::Patterns::lint_with) checks it.
    pub fn is_on_patterns(self) -> bool {
        !matches!(self, Lint::DeadRow | Lint::AlikeNames | Lint::Unused)
    }
}
