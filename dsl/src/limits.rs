//! Bounds on what an input may ask for, so that a runaway description ends in an error.

/// Bounds on evaluation. An input that passes one gets a located error.
///
/// The defaults are far above what LLVM's own descriptions need.
///
/// ```
/// let mut limits = tdgen_dsl::Limits::default();
/// limits.list_length = 10;
/// let loader = tdgen_dsl::Loader::new().limits(limits);
/// assert!(loader.load_str("big.td", "defvar big = !range(11);").is_err());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// How deep brackets and statements may nest in the source text.
    pub nesting: usize,
    /// How deep evaluation may go: one level for each nested value and class instance. Also the
    /// most superclasses of one record.
    pub recursion: usize,
    /// How deep files may include one another.
    pub include_depth: usize,
    /// The most elements in one list, or arguments in one dag.
    pub list_length: usize,
    /// The most bytes in one string.
    pub string_length: usize,
    /// The widest `bits<n>`.
    pub bits_width: usize,
    /// The most passes through loop bodies in one run: `foreach`, `!foreach` and their kin.
    pub iterations: usize,
    /// The most records in one run, counting each copy that a multiclass holds.
    pub records: usize,
    /// The most megabytes that values and fields may take, or the syntax of one statement.
    pub megabytes: usize,
    /// The most work in one run: a step is about one element read or written.
    pub steps: usize,
    /// The most bytes of source text, counting a file each time that it is included.
    pub source_length: usize,
    /// The most bytes that one value may take in a dump.
    pub printed_length: usize,
}

impl Default for Limits {
    fn default() -> Self {
        Limits {
            nesting: 2_000,
            recursion: 30_000,
            include_depth: 200,
            list_length: 1 << 22,
            string_length: 1 << 26,
            bits_width: 1 << 20,
            iterations: 10_000_000,
            records: 2_000_000,
            megabytes: 1_200,
            steps: 2_000_000_000,
            source_length: 1 << 28,
            printed_length: 1 << 28,
        }
    }
}

impl Limits {
    /// Positions in the source are 32 bits wide.
    pub(crate) fn most_source_bytes(&self) -> usize {
        self.source_length.min(1 << 30)
    }

    /// A thread stack that holds the deepest input these limits allow, in an unoptimised build too.
    /// Only the pages that are used take memory.
    pub(crate) fn stack_size(&self) -> usize {
        const BASE: usize = 1 << 20;
        const PER_SYNTAX_LEVEL: usize = 24 << 10;
        const PER_EVALUATION_LEVEL: usize = 6 << 10;
        let syntax = self.nesting.saturating_mul(PER_SYNTAX_LEVEL);
        let evaluation = self.recursion.saturating_mul(PER_EVALUATION_LEVEL);
        BASE.saturating_add(syntax).saturating_add(evaluation)
    }
}
