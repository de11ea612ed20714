//! Copies and fills memory: short lengths with one access after another, and all others with a loop.

use super::Place;
use super::memory::{Part, WIDEST, integers};
use crate::dag::{Dag, Step, Value};
use crate::types::{Extension, GENERIC, Scalar};

/// The most accesses that are written out.
const MAX_UNROLLED: u64 = 32;

/// What is written.
#[derive(Clone, Copy)]
pub(crate) enum Contents {
    /// What is at another place, which does not overlap.
    Copied(Place),
    /// The same, where it may.
    Moved(Place),
    /// The low byte of this value, again and again.
    Repeated(Value),
}

impl Contents {
    fn source(self) -> Option<Place> {
        match self {
            Self::Copied(source) | Self::Moved(source) => Some(source),
            Self::Repeated(_) => None,
        }
    }
}

impl Dag {
    /// `length` is an `i64`.
    pub fn fill_memory(&mut self, destination: Place, contents: Contents, length: Value) {
        let source_alignment = contents.source().map_or(WIDEST, |source| source.alignment);
        let alignment = destination.alignment.min(source_alignment).min(WIDEST);
        match self.constant_bits(length) {
            Some(bytes) if bytes <= MAX_UNROLLED * alignment => {
                self.fill_at_once(destination, contents, bytes);
            }
            Some(bytes) => {
                self.fill_by_loop(
                    destination,
                    contents,
                    length,
                    1 << (bytes | alignment).trailing_zeros(),
                );
            }
            None => self.fill_by_loop(destination, contents, length, 1),
        }
    }

    /// Without a branch. All is read before any is written.
    pub fn fill_at_once(&mut self, destination: Place, contents: Contents, bytes: u64) {
        let source_alignment = contents.source().map_or(WIDEST, |source| source.alignment);
        let parts = integers(bytes, destination.alignment.min(source_alignment));
        let values: Vec<_> = parts.iter().map(|part| self.contents_of(contents, part)).collect();
        for (part, value) in parts.iter().zip(values) {
            self.store_part(destination, part, value);
        }
    }

    fn contents_of(&mut self, contents: Contents, part: &Part) -> Value {
        match contents {
            Contents::Copied(source) | Contents::Moved(source) => self.load_part(source, part),
            Contents::Repeated(byte) if part.ty.lane == Scalar::I8 => byte,
            Contents::Repeated(byte) => {
                let once = self.resize(byte, 8, part.ty.lane, Extension::Zero);
                self.with_constant("mul", once, u64::MAX / 0xff)
            }
        }
    }

    /// Moves `unit` bytes at a time, which the length and the alignments are multiples of.
    fn fill_by_loop(&mut self, destination: Place, contents: Contents, length: Value, unit: u64) {
        let (counter, head, end) =
            (self.new_variable(Scalar::I64.into()), self.new_label(), self.new_label());
        let zero = self.splat(Scalar::I64.into(), 0);
        self.step(Step::Write(counter), [zero]);

        self.step(Step::Label(head), []);
        let done = self.read_variable(counter);
        let is_finished = self.compare("SETUGE", done, length);
        self.branch(Some(is_finished), end);
        let next = self.with_constant("add", done, unit);
        let mut offset = done;
        if let Contents::Moved(source) = contents {
            // A move to higher addresses starts at the end, so that it writes over nothing unread.
            let [to, from] =
                [destination, source].map(|it| self.change_space(it.address, it.space, GENERIC));
            let (is_upward, from_end) =
                (self.compare("SETUGT", to, from), self.binary("sub", length, next));
            offset = self.select(is_upward, from_end, done);
        }
        let mut current =
            |place: Place| Place { address: self.binary("add", place.address, offset), ..place };
        let contents =
            contents.source().map_or(contents, |source| Contents::Copied(current(source)));
        let destination = current(destination);
        self.fill_at_once(destination, contents, unit);
        self.step(Step::Write(counter), [next]);
        self.branch(None, head);

        self.step(Step::Label(end), []);
    }
}
