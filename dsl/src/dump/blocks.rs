//! Writes the parts of a dump on several threads, and hands them on in order.

use std::io::{self, Write};
use std::num::NonZero;
use std::sync::mpsc::{self, SyncSender};
use std::thread;

use crate::store::{Printer, Store};

const ITEMS_IN_BLOCK: usize = 256;
/// Of a printer's buffers. A thread can so finish most blocks without waiting for its turn.
const BUFFERS_AHEAD: usize = 32;
const MOST_THREADS: usize = 8;

/// `None` ends a block.
struct Pipe(SyncSender<Option<Vec<u8>>>);

impl Write for Pipe {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.send(Some(bytes.to_vec())).map_err(|_| io::ErrorKind::BrokenPipe)?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Each thread calls `write` with a `State` of its own, on which the text must not depend.
pub(super) fn write_all<T: Sync, State: Default>(
    store: &Store,
    items: &[T],
    threads: NonZero<usize>,
    out: &mut dyn Write,
    write: impl Fn(&mut Printer, &mut State, &T) -> io::Result<()> + Sync,
) -> io::Result<()> {
    let write_block = |block: &[T], state: &mut State, out: &mut dyn Write| {
        let mut printer = Printer::new(store, out);
        block.iter().try_for_each(|item| write(&mut printer, state, item))?;
        printer.flush()
    };
    let blocks = items.chunks(ITEMS_IN_BLOCK);
    let threads = threads.get().min(MOST_THREADS).min(blocks.len());
    if threads < 2 {
        return write_block(items, &mut State::default(), out);
    }
    thread::scope(|scope| {
        let start = |first: usize| {
            let (sender, receiver) = mpsc::sync_channel(BUFFERS_AHEAD);
            let mut own_blocks = blocks.clone().skip(first).step_by(threads);
            // It fails only once the receiver has given up.
            let work = move || {
                let (mut pipe, mut state) = (Pipe(sender), State::default());
                own_blocks.all(|block| {
                    write_block(block, &mut state, &mut pipe).is_ok() && pipe.0.send(None).is_ok()
                })
            };
            thread::Builder::new().spawn_scoped(scope, work).map(|_| receiver)
        };
        let receivers = (0..threads).map(start).collect::<io::Result<Vec<_>>>()?;
        for receiver in receivers.iter().cycle().take(blocks.len()) {
            while let Some(bytes) = receiver.recv().map_err(io::Error::other)? {
                out.write_all(&bytes)?;
            }
        }
        Ok(())
    })
}
