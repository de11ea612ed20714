//! Work on several threads, whose results do not depend on how many there are.
//!
//! Each function takes the most threads to use, which for a backend is
//! [`Records::threads`](crate::Records::threads). If a thread cannot start, its share is done on the
//! caller's thread. A panic in the work is passed on to the caller.
//!
//! ```
//! use tdgen_dsl::{Loader, parallel};
//!
//! let records = Loader::new().load_str("a.td", "foreach n = 0...2 in def R # n;")?;
//! let defs: Vec<_> = records.defs().collect();
//! let names = parallel::map(records.threads(), &defs, |def| def.name().to_lowercase());
//! assert_eq!(names, ["r0", "r1", "r2"]);
//! # Ok::<(), tdgen_dsl::Error>(())
//! ```

use std::io::{self, Write};
use std::num::NonZero;
use std::ops::Range;
use std::sync::mpsc::{self, SyncSender};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread::{self, Scope, ScopedJoinHandle};

use crate::collecting::Collect;
use crate::memory::threads_that_fit;

const MOST_THREADS: usize = 8;

/// How many threads to use: `wanted`, or else one for each processor. Where address space is short,
/// as under `ulimit -v`, it is one.
pub fn thread_count(wanted: Option<NonZero<usize>>) -> NonZero<usize> {
    let wanted = wanted.or_else(|| thread::available_parallelism().ok());
    threads_that_fit(wanted.unwrap_or(NonZero::<usize>::MIN))
}

/// The result of `work` for each item, in order. A thread takes many items at a time.
pub fn map<T: Sync, R: Send>(
    threads: NonZero<usize>,
    items: &[T],
    work: impl Fn(&T) -> R + Sync,
) -> Vec<R> {
    const ITEMS_IN_BLOCK: usize = 128;
    let of_block = |block: &[T]| block.iter().map(&work).collect_vec();
    map_costly(threads, items.chunks(ITEMS_IN_BLOCK), of_block).into_iter().flatten().collect_vec()
}

/// Like [`map`], for items that each take long. A thread takes one at a time.
pub fn map_costly<T, R: Send>(
    threads: NonZero<usize>,
    items: impl ExactSizeIterator<Item = T> + Send,
    work: impl Fn(T) -> R + Sync,
) -> Vec<R> {
    let helper_count = threads.get().min(MOST_THREADS).min(items.len()).saturating_sub(1);
    let mut results = Vec::new();
    results.resize_with(items.len(), || None);
    let waiting = Mutex::new(items.zip(&mut results));
    let next_item = || locked(&waiting).next();
    let take_turns = || {
        while let Some((item, result)) = next_item() {
            *result = Some(work(item));
        }
    };
    with_helpers(helper_count, &take_turns, &mut || take_turns());
    drop(waiting);
    results.into_iter().map(|result| result.expect("each item has had its turn")).collect_vec()
}

/// Runs two functions at once, and gives both results. Only `aside` leaves the caller's thread.
pub fn join<A: Send, B>(
    threads: NonZero<usize>,
    aside: impl FnOnce() -> A + Send,
    here: impl FnOnce() -> B,
) -> (A, B) {
    let (aside, aside_result) = (Mutex::new(Some(aside)), Mutex::new(None));
    let run_aside = || {
        let work = locked(&aside).take();
        if let Some(work) = work {
            let result = work();
            *locked(&aside_result) = Some(result);
        }
    };
    let (mut here, mut own_result) = (Some(here), None);
    let helper_count = usize::from(threads.get() > 1);
    with_helpers(helper_count, &run_aside, &mut || own_result = here.take().map(|work| work()));
    // It is still waiting if no helper has started.
    run_aside();
    let aside_result = locked(&aside_result).take();
    aside_result.zip(own_result).expect("both have run")
}

/// Streams a long output to `out` in order, while its blocks are made on several threads.
///
/// `write` is called with each block of `0..count`. Each thread has one of `states`, such as a
/// cache, on which the text must not depend. States that are missing are added.
///
/// # Errors
///
/// If `write` or `out` fails.
pub fn write_in_blocks<State: Default + Send>(
    threads: NonZero<usize>,
    count: usize,
    states: &mut Vec<State>,
    out: &mut dyn Write,
    write: impl Fn(Range<usize>, &mut State, &mut dyn Write) -> io::Result<()> + Sync,
) -> io::Result<()> {
    const ITEMS_IN_BLOCK: usize = 256;
    /// With this many writes waiting, a thread can finish most blocks before its turn comes.
    const WRITES_AHEAD: usize = 32;

    let blocks = (0..count).step_by(ITEMS_IN_BLOCK).map(|at| at..count.min(at + ITEMS_IN_BLOCK));
    let threads = threads.get().min(MOST_THREADS).min(blocks.len()).max(1);
    // The caller's thread needs a state too, for the blocks of a thread that cannot start.
    states.resize_with(states.len().max(threads + 1), State::default);
    if threads == 1 {
        return write(0..count, &mut states[0], out);
    }
    let (helper_states, other_states) = states.split_at_mut(threads);
    let write = &write;
    thread::scope(|scope| {
        let mut receivers = Vec::new();
        for (first, kept) in helper_states.iter_mut().enumerate() {
            let (sender, receiver) = mpsc::sync_channel(WRITES_AHEAD);
            let own_blocks = blocks.clone().skip(first).step_by(threads);
            let write_own_blocks = move || {
                // Side by side in `states`, two would share a cache line.
                let mut state = std::mem::take(kept);
                let mut pipe = Pipe(sender);
                for block in own_blocks {
                    let written = write(block, &mut state, &mut pipe);
                    if pipe.0.send(Message::EndOfBlock(written)).is_err() {
                        break;
                    }
                }
                *kept = state;
            };
            let helper = start(scope, Box::new(write_own_blocks));
            receivers.push(helper.map(|_| receiver));
        }
        for (block, receiver) in blocks.clone().zip(receivers.iter().cycle()) {
            match receiver {
                Some(receiver) => copy_block(receiver, out)?,
                None => write(block, &mut other_states[0], out)?,
            }
        }
        Ok(())
    })
}

enum Message {
    Bytes(Vec<u8>),
    EndOfBlock(io::Result<()>),
}

/// Sends what a thread writes to the caller's thread.
struct Pipe(SyncSender<Message>);

impl Write for Pipe {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.send(Message::Bytes(bytes.to_vec())).map_err(|_| io::ErrorKind::BrokenPipe)?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn copy_block(receiver: &mpsc::Receiver<Message>, out: &mut dyn Write) -> io::Result<()> {
    loop {
        match receiver.recv().map_err(io::Error::other)? {
            Message::Bytes(bytes) => out.write_all(&bytes)?,
            Message::EndOfBlock(written) => return written,
        }
    }
}

/// Runs `helper` on each of `count` new threads that the system allows, and `here` on this one.
fn with_helpers(count: usize, helper: &(dyn Fn() + Sync), here: &mut dyn FnMut()) {
    thread::scope(|scope| {
        let helpers = (0..count).filter_map(|_| start(scope, Box::new(helper))).collect_vec();
        here();
        for helper in helpers {
            helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        }
    });
}

/// `None` if the system refuses another thread. It takes `dyn`, so that the long code which starts a
/// thread is compiled only once.
fn start<'scope>(
    scope: &'scope Scope<'scope, '_>,
    work: Box<dyn FnOnce() + Send + 'scope>,
) -> Option<ScopedJoinHandle<'scope, ()>> {
    thread::Builder::new().spawn_scoped(scope, work).ok()
}

/// A panic reaches the caller when its thread is joined, so the others need not notice it.
fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
