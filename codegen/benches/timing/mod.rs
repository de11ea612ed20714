//! What the benchmarks of growth share.

use std::time::Instant;

const ROUNDS: usize = 3;

/// The sizes on the command line, if there are any.
pub fn counts_or(usual: &[usize]) -> Vec<usize> {
    // Cargo adds `--bench`.
    let given = std::env::args().skip(1).filter(|arg| !arg.starts_with("--"));
    let given: Vec<_> = given.map(|arg| arg.parse().expect("a count")).collect();
    if given.is_empty() { usual.to_vec() } else { given }
}

/// What `work` gives, and its shortest time in seconds.
pub fn best_of<T>(mut work: impl FnMut() -> T) -> (T, f64) {
    let timed = |_| {
        let started = Instant::now();
        (work(), started.elapsed().as_secs_f64())
    };
    (0..ROUNDS).map(timed).min_by(|a, b| a.1.total_cmp(&b.1)).expect("a round")
}
