//! Times generated code: lookups beside a `HashMap`, and the selector beside a scan of its patterns.
//!
//!     LLVM_19_TREE=path cargo bench-generated

#[cfg(has_llvm19_tree)]
mod back_end;

use std::collections::HashMap;
use std::hash::Hash;
use std::hint::black_box;
use std::time::Instant;

use tdgen_compiled_tests::{packed, small};

fn main() {
    println!("| work | generated | instead | faster |\n|---|---|---|---|");
    let octets = small::EveryByte::ALL.iter().map(|&it| (it.name(), it));
    compare_with_map("`from_name`, 256 variants", octets, small::EveryByte::from_name);
    let rows = packed::CsrTable::rows().map(|row| (row.name, row));
    compare_with_map("a row of 8 columns by name, of 704", rows, packed::lookup_csr_by_name);
    #[cfg(has_llvm19_tree)]
    back_end::compare();
    #[cfg(not(has_llvm19_tree))]
    eprintln!("the selector was not timed: LLVM_19_TREE must name an LLVM 19 source tree");
}

fn compare_with_map<K: Copy + Eq + Hash, V: Copy>(
    work: &str,
    entries: impl Iterator<Item = (K, V)>,
    find: impl Fn(K) -> Option<V>,
) {
    let map: HashMap<K, V> = entries.collect();
    let mut keys: Vec<_> = map.keys().copied().collect();
    // Not the order of either table.
    let scatter = std::hash::RandomState::new();
    keys.sort_by_cached_key(|key| std::hash::BuildHasher::hash_one(&scatter, key));
    assert!(keys.iter().all(|&key| find(key).is_some()));
    let ours = nanoseconds(&keys, |&key| find(key));
    show(work, ours, "`HashMap`", nanoseconds(&keys, |key| map.get(key).copied()));
}

fn show(work: &str, ours: f64, rival: &str, theirs: f64) {
    println!("| {work} | {ours:.0} ns | {rival}, {theirs:.0} ns | {:.1}x |", theirs / ours);
}

/// For one input, in the best of many rounds through all.
fn nanoseconds<T, R>(inputs: &[T], work: impl Fn(&T) -> R) -> f64 {
    let (started, mut best) = (Instant::now(), f64::INFINITY);
    while started.elapsed().as_millis() < 500 {
        let round = Instant::now();
        inputs.iter().for_each(|input| _ = black_box(work(black_box(input))));
        best = best.min(round.elapsed().as_secs_f64());
    }
    best * 1e9 / inputs.len() as f64
}
