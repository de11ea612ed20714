//! Finds out whether memory can be had, before work that would abort without it.
//!
//! Rust ends the process when an allocation fails, as one does under `ulimit -v` long before the
//! default limits are reached. So whatever grows with the input first asks for the room that it may
//! need, and gives it straight back. The pages are never touched, so asking is cheap.

use std::hint::black_box;
use std::num::NonZero;
use std::{io, panic, thread};

/// For what nothing counts: caches, temporary values, and the error message itself.
const SPARE_BYTES: usize = 64 << 20;

/// Whether `bytes` more can be allocated, with some to spare.
pub(crate) fn has_room(bytes: usize) -> bool {
    reserve(bytes.saturating_add(SPARE_BYTES)).is_some()
}

fn reserve(bytes: usize) -> Option<Vec<u8>> {
    let mut block = Vec::new();
    block.try_reserve_exact(bytes).ok()?;
    // The compiler may otherwise leave out an allocation that is not used.
    Some(black_box(block))
}

/// `wanted`, or one thread if address space is short. glibc sets aside 64 MB of it for each thread's
/// allocations, and one thread could take the room that another has just found.
#[doc(hidden)]
pub fn threads_that_fit(wanted: NonZero<usize>) -> NonZero<usize> {
    if wanted.get() > 1 && has_room_for_threads() { wanted } else { NonZero::<usize>::MIN }
}

fn has_room_for_threads() -> bool {
    // In two blocks, since Linux refuses any one that is larger than the machine's memory.
    const BLOCK: usize = 1 << 30;
    let blocks = [reserve(BLOCK), reserve(BLOCK)];
    blocks.iter().all(Option::is_some)
}

/// Runs `work` on a stack of `bytes`: a new thread's or, if none can start, one that the calling
/// thread switches to.
///
/// # Errors
///
/// If there is no memory for the stack.
#[doc(hidden)]
pub fn with_stack<T: Send>(bytes: usize, work: impl FnOnce() -> T + Send) -> io::Result<T> {
    let mut work = Some(work);
    let mut run = || work.take().expect("the work runs only once")();
    if has_room_for_threads() {
        let builder = thread::Builder::new().stack_size(bytes);
        if let Ok(result) = thread::scope(|scope| builder.spawn_scoped(scope, &mut run).map(join)) {
            return Ok(result);
        }
    }
    if reserve(bytes.saturating_add(bytes / 8)).is_none() {
        let message = format!("there is no memory for a stack of {} MB", bytes >> 20);
        return Err(io::Error::new(io::ErrorKind::OutOfMemory, message));
    }
    Ok(stacker::grow(bytes, run))
}

pub(crate) fn join<T>(thread: thread::ScopedJoinHandle<T>) -> T {
    thread.join().unwrap_or_else(|payload| panic::resume_unwind(payload))
}
