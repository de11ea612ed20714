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
pub(crate) fn threads_that_fit(wanted: NonZero<usize>) -> NonZero<usize> {
    if wanted.get() > 1 && has_room_for_threads() { wanted } else { NonZero::<usize>::MIN }
}

pub(crate) fn has_room_for_threads() -> bool {
    // In two blocks, since Linux refuses any one that is larger than the machine's memory.
    const BLOCK: usize = 1 << 30;
    let blocks = [reserve(BLOCK), reserve(BLOCK)];
    blocks.iter().all(Option::is_some)
}

/// Runs `work` on a stack of `bytes`: a new thread's or, with the feature `switch-stacks`, one that
/// the calling thread switches to.
///
/// # Errors
///
/// If no such stack can be had.
#[doc(hidden)]
pub fn with_stack<T: Send>(bytes: usize, work: impl FnOnce() -> T + Send) -> io::Result<T> {
    let (mut work, mut result) = (Some(work), None);
    run_with_stack(bytes, &mut || result = work.take().map(|work| work()))?;
    Ok(result.expect("the work has run"))
}

/// Like [`with_stack`], but on the calling thread if it can switch stacks. A program's first thread gets
/// its memory from the system in larger steps than others do.
pub(crate) fn here_with_stack<T: Send>(
    bytes: usize,
    work: impl FnOnce() -> T + Send,
) -> io::Result<T> {
    #[cfg(feature = "switch-stacks")]
    if reserve(bytes.saturating_add(bytes / 8)).is_some() {
        return Ok(stacker::grow(bytes, work));
    }
    with_stack(bytes, work)
}

/// Whether [`with_stack`] can do without a thread, and so is safe where address space is short.
pub(crate) const CAN_SWITCH_STACKS: bool = cfg!(feature = "switch-stacks");

#[cfg(not(feature = "switch-stacks"))]
fn run_with_stack(bytes: usize, work: &mut (dyn FnMut() + Send)) -> io::Result<()> {
    run_beside(bytes, work, &mut || {})
}

#[cfg(feature = "switch-stacks")]
fn run_with_stack(bytes: usize, work: &mut (dyn FnMut() + Send)) -> io::Result<()> {
    if has_room_for_threads() && run_beside(bytes, work, &mut || {}).is_ok() {
        return Ok(());
    }
    if reserve(bytes.saturating_add(bytes / 8)).is_none() {
        let message = format!("there is no memory for a stack of {} MB", bytes >> 20);
        return Err(io::Error::new(io::ErrorKind::OutOfMemory, message));
    }
    stacker::grow(bytes, work);
    Ok(())
}

/// Runs `work` on a new thread with a stack of `bytes`, and `meanwhile` on this one. If the thread
/// cannot start, neither runs.
pub(crate) fn join<A: Send, B>(
    bytes: usize,
    work: impl FnOnce() -> A + Send,
    meanwhile: impl FnOnce() -> B,
) -> io::Result<(A, B)> {
    let (mut work, mut meanwhile) = (Some(work), Some(meanwhile));
    let (mut first, mut second) = (None, None);
    let mut run_work = || first = work.take().map(|work| work());
    let mut run_meanwhile = || second = meanwhile.take().map(|meanwhile| meanwhile());
    run_beside(bytes, &mut run_work, &mut run_meanwhile)?;
    Ok(first.zip(second).expect("both have run"))
}

/// Takes `dyn`, so that the long code which starts a thread is compiled only once.
fn run_beside(
    bytes: usize,
    work: &mut (dyn FnMut() + Send),
    meanwhile: &mut dyn FnMut(),
) -> io::Result<()> {
    thread::scope(|scope| {
        let thread = thread::Builder::new().stack_size(bytes).spawn_scoped(scope, work)?;
        meanwhile();
        thread.join().unwrap_or_else(|payload| panic::resume_unwind(payload));
        Ok(())
    })
}
