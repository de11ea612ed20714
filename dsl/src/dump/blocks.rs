//! Prints the parts of a dump on several threads.

use std::io::{self, Write};
use std::num::NonZero;

use crate::parallel::write_in_blocks;
use crate::store::{Printer, Store};

/// Each thread calls `write` with a `State` of its own, on which the text must not depend.
pub(super) fn write_all<T: Sync, State: Default + Send>(
    store: &Store,
    items: &[T],
    threads: NonZero<usize>,
    out: &mut dyn Write,
    write: impl Fn(&mut Printer, &mut State, &T) -> io::Result<()> + Sync,
) -> io::Result<()> {
    write_in_blocks(threads, items.len(), &mut Vec::new(), out, |block, state, out| {
        let mut printer = Printer::new(store, out);
        items[block].iter().try_for_each(|item| write(&mut printer, state, item))?;
        printer.flush()
    })
}
