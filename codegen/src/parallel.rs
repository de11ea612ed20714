//! Work on several threads, whose results do not depend on how many there are.
//!
//! If a thread cannot be started, its share is done by the caller.

use std::num::NonZero;
use std::sync::Mutex;
use std::thread::{self, Scope, ScopedJoinHandle};

const MOST_THREADS: usize = 8;

/// `work` of each item, in order.
pub(crate) fn map<T: Sync, R: Send>(
    threads: NonZero<usize>,
    items: &[T],
    work: impl Fn(&T) -> R + Sync,
) -> Vec<R> {
    const ITEMS_IN_BLOCK: usize = 128;
    let of_block = |block: &[T]| block.iter().map(&work).collect::<Vec<_>>();
    map_costly(threads, items.chunks(ITEMS_IN_BLOCK), of_block).into_iter().flatten().collect()
}

/// Like [`map`], for items that are each worth taking a lock for.
pub(crate) fn map_costly<T, R: Send>(
    threads: NonZero<usize>,
    items: impl ExactSizeIterator<Item = T> + Send,
    work: impl Fn(T) -> R + Sync,
) -> Vec<R> {
    let helpers = threads.get().min(MOST_THREADS).min(items.len()).saturating_sub(1);
    let waiting = Mutex::new(items.enumerate());
    let take_turns = || -> Vec<(usize, R)> {
        let items = std::iter::from_fn(|| waiting.lock().ok()?.next());
        items.map(|(index, item)| (index, work(item))).collect()
    };
    let mut done = thread::scope(|scope| {
        let helpers: Vec<_> = (0..helpers).filter_map(|_| start(scope, take_turns)).collect();
        let mut done = take_turns();
        done.extend(helpers.into_iter().flat_map(finish));
        done
    });
    done.sort_by_key(|(index, _)| *index);
    done.into_iter().map(|(_, result)| result).collect()
}

/// Both results. Only `aside` leaves the calling thread.
pub(crate) fn join<A: Send, B>(
    threads: NonZero<usize>,
    aside: impl FnOnce() -> A + Send,
    here: impl FnOnce() -> B,
) -> (A, B) {
    let aside = Mutex::new(Some(aside));
    let run_aside = || aside.lock().ok()?.take().map(|work| work());
    thread::scope(|scope| {
        let helper = (threads.get() > 1).then(|| start(scope, run_aside)).flatten();
        let own = here();
        (helper.map_or_else(run_aside, finish).expect("the work is taken just once"), own)
    })
}

fn start<'scope, T: Send + 'scope>(
    scope: &'scope Scope<'scope, '_>,
    work: impl FnOnce() -> T + Send + 'scope,
) -> Option<ScopedJoinHandle<'scope, T>> {
    thread::Builder::new().spawn_scoped(scope, work).ok()
}

fn finish<T>(helper: ScopedJoinHandle<'_, T>) -> T {
    helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}
