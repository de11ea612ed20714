//! Chooses the bits that a step of the decoder looks at.

use tdgen_dsl::collecting::Collect;

use super::encodings::FixedBits;
use super::words::{bits_of, cases, telling_bits, weight};

/// The root's bits are taken out of the word by code of their own, so they can lie apart.
const MOST_RUNS_IN_ROOT: u32 = 2;

/// An instruction is copied for each value of the tested bits that it leaves free.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Thrift {
    Free,
    FewCopies,
    NoCopies,
}

/// Of those next to one another, the ones that leave an instruction the fewest rivals. None if no bit
/// that can be afforded is 0 in one instruction and 1 in another.
pub(super) fn in_one_run(members: &[FixedBits], width: u32, thrift: Thrift) -> u128 {
    let telling = telling_bits(members.iter().copied());
    let cost = |bits: u128| {
        let mut groups = vec![(0_u32, 0.0); 1 << bits.count_ones()];
        for &fixed in members {
            let share = weight(fixed) / f64::from(1 << (bits & !fixed.mask).count_ones());
            cases(fixed, bits)
                .for_each(|case| groups[case] = (groups[case].0 + 1, groups[case].1 + share));
        }
        groups.iter().map(|&(count, share)| share * f64::from(count).sqrt().sqrt()).sum::<f64>()
    };
    let is_affordable = |&bits: &u128| {
        let copies: usize =
            members.iter().map(|fixed| 1 << (bits & !fixed.mask).count_ones()).sum();
        let spare = match thrift {
            Thrift::Free => 3 * members.len() + (4 << bits.count_ones()),
            Thrift::FewCopies => members.len() / 8,
            Thrift::NoCopies => 0,
        };
        copies <= members.len() + spare
    };
    // From each telling bit down to another, as far as can be afforded.
    let widest_from = |high: u32| {
        let lows = bits_of(telling).filter(|&low| low <= high && high - low < width);
        lows.map(|low| (u128::MAX >> (127 - high)) & u128::MAX << low).find(is_affordable)
    };
    let costs = bits_of(telling).filter_map(widest_from).map(|bits| (cost(bits), bits));
    let best =
        costs.min_by(|a, b| a.0.total_cmp(&b.0).then(a.1.count_ones().cmp(&b.1.count_ones())));
    best.map_or(0, |(_, bits)| bits)
}

/// Adds one bit after another, each the one that leaves an instruction the fewest rivals.
pub(super) fn in_several_runs(sample: &[FixedBits], width: u32) -> u128 {
    let (telling, mut chosen) = (telling_bits(sample.iter().copied()), 0);
    // A group has the instructions that agree with one value of the chosen bits, and the share of each that does.
    let mut groups = vec![sample.iter().map(|&fixed| (fixed, weight(fixed))).collect_vec()];
    let half = |group: &[(FixedBits, f64)], bit: u32, value: u128| -> Vec<_> {
        let agreeing = group
            .iter()
            .filter(|(fixed, _)| (fixed.bits ^ value << bit) & fixed.mask & 1 << bit == 0);
        agreeing
            .map(|&(fixed, share)| {
                (fixed, if fixed.mask >> bit & 1 == 1 { share } else { share / 2.0 })
            })
            .collect_vec()
    };
    for _ in 0..width {
        let is_allowed = |bit: &u32| {
            let bits: u128 = chosen | 1 << bit;
            (bits & !(bits << 1)).count_ones() <= MOST_RUNS_IN_ROOT
        };
        let costs = bits_of(telling & !chosen)
            .filter(is_allowed)
            .map(|bit| (groups.iter().map(|group| rivalry(group, bit)).sum::<f64>(), bit));
        let Some((_, bit)) = costs.min_by(|a, b| a.0.total_cmp(&b.0)) else { break };
        chosen |= 1 << bit;
        groups = groups
            .iter()
            .flat_map(|group| [half(group, bit, 0), half(group, bit, 1)])
            .filter(|it| it.len() > 1)
            .collect_vec();
    }
    chosen
}

/// How many rivals the members of `group` have once `bit` is known, on a scale that flattens out.
fn rivalry(group: &[(FixedBits, f64)], bit: u32) -> f64 {
    let (mut counts, mut shares) = ([0_u32; 3], [0.0; 3]);
    for (fixed, share) in group {
        let side = if fixed.mask >> bit & 1 == 0 { 2 } else { (fixed.bits >> bit & 1) as usize };
        counts[side] += 1;
        shares[side] += share;
    }
    let of_side = |side: usize| {
        (shares[side] + shares[2] / 2.0) * f64::from(counts[side] + counts[2]).sqrt().sqrt()
    };
    of_side(0) + of_side(1)
}
