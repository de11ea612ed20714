//! Writes the parts of a long output on several threads, and hands them on in order.

use std::io::{self, Write};
use std::num::NonZero;
use std::ops::Range;
use std::sync::mpsc::{self, SyncSender};
use std::thread;

const ITEMS_IN_BLOCK: usize = 256;
/// Of a writer's buffers. A thread can so finish most blocks without waiting for its turn.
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

/// Calls `write` with each block of `0..count`. Each thread has one of `states`, which gains those
/// that are missing, and on which the text must not depend. If a thread cannot start, its blocks are
/// written by the caller.
#[doc(hidden)]
pub fn write_in_blocks<State: Default + Send>(
    count: usize,
    threads: NonZero<usize>,
    states: &mut Vec<State>,
    out: &mut dyn Write,
    write: impl Fn(Range<usize>, &mut State, &mut dyn Write) -> io::Result<()> + Sync,
) -> io::Result<()> {
    let blocks = (0..count).step_by(ITEMS_IN_BLOCK).map(|at| at..count.min(at + ITEMS_IN_BLOCK));
    let threads = threads.get().min(MOST_THREADS).min(blocks.len()).max(1);
    states.resize_with(states.len().max(threads), State::default);
    if threads == 1 {
        return write(0..count, &mut states[0], out);
    }
    let write = &write;
    thread::scope(|scope| {
        let mut receivers = Vec::new();
        for (first, kept) in states[..threads].iter_mut().enumerate() {
            let (sender, receiver) = mpsc::sync_channel(BUFFERS_AHEAD);
            let mut own_blocks = blocks.clone().skip(first).step_by(threads);
            let started = thread::Builder::new().spawn_scoped(scope, move || {
                // Side by side in `states`, two would share a cache line.
                let (mut pipe, mut state) = (Pipe(sender), std::mem::take(kept));
                // It fails only once the receiver has given up.
                own_blocks.all(|block| {
                    write(block, &mut state, &mut pipe).is_ok() && pipe.0.send(None).is_ok()
                });
                *kept = state;
            });
            receivers.push(started.is_ok().then_some(receiver));
        }
        let mut own_state = State::default();
        for (block, receiver) in blocks.clone().zip(receivers.iter().cycle()) {
            let Some(receiver) = receiver else {
                write(block, &mut own_state, out)?;
                continue;
            };
            while let Some(bytes) = receiver.recv().map_err(io::Error::other)? {
                out.write_all(&bytes)?;
            }
        }
        Ok(())
    })
}
