//! The fewest defs whose moving explains a new order.

use crate::side::Pair;

/// Those of `pairs`, which are in the new side's order, that are not in the longest run that keeps
/// the old side's.
pub(crate) fn moved<'a>(pairs: &[Pair<'a>]) -> Vec<Pair<'a>> {
    let old_place = |index: usize| pairs[index].old.sequence();
    // By length less one, the run of that length that ends earliest on the old side.
    let mut ends: Vec<usize> = Vec::new();
    let mut before = Vec::with_capacity(pairs.len());
    for index in 0..pairs.len() {
        let length = match ends.last() {
            Some(&last) if old_place(last) < old_place(index) => ends.len(),
            _ => ends.partition_point(|&end| old_place(end) < old_place(index)),
        };
        before.push(length.checked_sub(1).map(|shorter| ends[shorter]));
        if length == ends.len() {
            ends.push(index);
        }
        ends[length] = index;
    }
    let mut has_stayed = vec![false; pairs.len()];
    for index in std::iter::successors(ends.last().copied(), |&index| before[index]) {
        has_stayed[index] = true;
    }
    (0..pairs.len()).filter(|&index| !has_stayed[index]).map(|index| pairs[index]).collect()
}
