//! Bounds on what an input may ask for, so that a runaway description ends in an error.

use std::io::{self, Read};

use crate::memory::has_room;
use crate::source::SourceFile;

/// The bytes of stack that one level of each kind takes at most, in an unoptimised build.
const STACK_FOR_NESTING: usize = 24 << 10;
const STACK_FOR_RECURSION: usize = 6 << 10;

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

    /// Reads a source file to its end, or until it is too long even as UTF-16. A pipe, or a device
    /// such as /dev/zero, may have no end.
    #[doc(hidden)]
    pub fn read_source(&self, source: impl Read, likely_length: u64) -> io::Result<Vec<u8>> {
        let most_bytes = 2 * (self.most_source_bytes() as u64 + 2);
        let mut bytes = Vec::new();
        bytes.try_reserve_exact(likely_length.min(most_bytes) as usize)?;
        source.take(most_bytes).read_to_end(&mut bytes)?;
        SourceFile::check_room(&bytes)?;
        Ok(bytes)
    }

    /// A stack that holds the deepest input these limits allow, in an unoptimised build too.
    /// Only the pages that are used take memory.
    pub(crate) fn stack_size(&self) -> usize {
        const BASE: usize = 1 << 20;
        BASE.saturating_add(self.stack_for_syntax()).saturating_add(self.stack_for_evaluation())
    }

    fn stack_for_syntax(&self) -> usize {
        self.nesting.saturating_mul(STACK_FOR_NESTING)
    }

    fn stack_for_evaluation(&self) -> usize {
        self.recursion.saturating_mul(STACK_FOR_RECURSION)
    }

    /// These limits, with `nesting` and `recursion` lowered to what any caller's stack should hold.
    pub(crate) fn fitted_to_ordinary_stack(mut self) -> Limits {
        // That of Windows' main thread, and elsewhere that of a thread which Rust starts.
        const STACK: usize = if cfg!(windows) { 1 << 20 } else { 2 << 20 };
        // Three sixteenths are left for the caller.
        self.nesting = self.nesting.min(STACK / 16 * 6 / STACK_FOR_NESTING);
        self.recursion = self.recursion.min(STACK / 16 * 7 / STACK_FOR_RECURSION);
        self
    }

    /// These limits, with `nesting` and `recursion` lowered until the system has room for their stack
    /// and as much again.
    pub(crate) fn fitted_to_memory(mut self) -> Limits {
        const SMALL_STACK: usize = 8 << 20;
        while self.stack_size() > SMALL_STACK && !has_room(self.stack_size().saturating_mul(2)) {
            if self.stack_for_syntax() > self.stack_for_evaluation() {
                self.nesting /= 2;
            } else {
                self.recursion /= 2;
            }
        }
        self
    }
}
