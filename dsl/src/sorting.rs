//! Stable sorts that share one compiled copy of the standard library's.
//!
//! That one is compiled anew for each element type and comparison, and those copies would be a
//! tenth of what a build script has to compile.

use std::cmp::Ordering;

use crate::collecting::Collect;

/// The methods of a slice that have `sort` for `order` in their names.
pub trait Order<T> {
    /// Sorts by `compare`.
    fn order_by(&mut self, compare: impl Fn(&T, &T) -> Ordering);

    /// Sorts by `key`, which is called once for each element.
    fn order_by_cached_key<K: Ord>(&mut self, key: impl FnMut(&T) -> K);

    /// Sorts by `key`.
    fn order_by_key<K: Ord>(&mut self, key: impl Fn(&T) -> K) {
        self.order_by(|a, b| key(a).cmp(&key(b)));
    }

    /// Sorts by the elements themselves.
    fn order(&mut self)
    where
        T: Ord,
    {
        self.order_by(T::cmp);
    }
}

impl<T> Order<T> for [T] {
    fn order_by(&mut self, compare: impl Fn(&T, &T) -> Ordering) {
        if self.len() > 1 {
            let partners = swaps(self.len(), &|a, b| compare(&self[a], &self[b]));
            swap_all(self, partners);
        }
    }

    fn order_by_cached_key<K: Ord>(&mut self, mut key: impl FnMut(&T) -> K) {
        if self.len() > 1 {
            let mut keys = Vec::with_capacity(self.len());
            for item in &*self {
                keys.push(key(item));
            }
            swap_all(self, swaps(keys.len(), &|a, b| keys[a].cmp(&keys[b])));
        }
    }
}

/// The items of each key, in their own order, and the keys in theirs. A `BTreeMap` would do the same,
/// but is slow to compile, and slow to run unoptimised.
pub fn grouped<K: Ord, T>(mut keyed: Vec<(K, T)>) -> Vec<(K, Vec<T>)> {
    keyed.order_by(|a, b| a.0.cmp(&b.0));
    let mut groups: Vec<(K, Vec<T>)> = Vec::new();
    for (key, item) in keyed {
        match groups.last_mut() {
            Some((last, items)) if *last == key => items.push(item),
            _ => groups.push((key, vec![item])),
        }
    }
    groups
}

fn swap_all<T>(items: &mut [T], partners: Vec<usize>) {
    for (place, partner) in partners.into_iter().enumerate() {
        items.swap(place, partner);
    }
}

/// For each of `count` places in turn, the place to swap it with so that all end up in order.
fn swaps(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut partners: Vec<usize> = (0..count).collect_vec();
    partners.sort_by(|&a, &b| compare(a, b));
    for place in 0..count {
        // What stood at an earlier place has been swapped away to that place's partner.
        while partners[place] < place {
            partners[place] = partners[partners[place]];
        }
    }
    partners
}

#[cfg(test)]
mod tests {
    use super::Order;

    #[test]
    fn the_order_is_that_of_the_standard_stable_sort() {
        let mut random = fastrand::Rng::with_seed(1);
        for count in 0..200 {
            let items: Vec<_> = (0..count).map(|place| (random.u8(..20), place)).collect();
            let [mut expected, mut keyed, mut cached, mut plain] = [(); 4].map(|()| items.clone());
            expected.sort_by_key(|item| item.0);
            keyed.order_by_key(|item| item.0);
            cached.order_by_cached_key(|item| item.0);
            plain.order();
            assert_eq!([&keyed, &cached, &plain], [&expected; 3]);
        }
    }
}
