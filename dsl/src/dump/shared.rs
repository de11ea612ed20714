//! The parts of a def's JSON that many defs have in common, each worked out once.

use rustc_hash::FxHashMap;

use crate::source::Span;
use crate::store::{LayoutId, ParentsId, Printer};

const MOST_BYTES_KEPT: usize = 1 << 19;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Part {
    MarkedFields(LayoutId),
    Location(Span),
    Superclasses(ParentsId),
}

#[derive(Default)]
pub(super) struct Shared {
    texts: FxHashMap<Part, Box<[u8]>>,
    bytes_kept: usize,
}

impl Shared {
    /// Runs `write`, or repeats what it wrote for `part` before.
    pub fn write(&mut self, out: &mut Printer, part: Part, write: impl FnOnce(&mut Printer)) {
        if let Some(text) = self.texts.get(&part) {
            return out.text(text);
        }
        if self.bytes_kept > MOST_BYTES_KEPT {
            *self = Shared::default();
        }
        let start = out.position();
        write(out);
        if let Some(text) = out.unflushed_since(start) {
            self.bytes_kept += text.len();
            self.texts.insert(part, text.into());
        }
    }
}
