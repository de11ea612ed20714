//! Divides two lists of cases into parts, so that no case can hold with one of another part.

use tdgen_dsl::sorting::{Order, grouped};

use super::cases::{Bounds, Case};
use crate::interner::Interner;

/// Cases are compared pair by pair once there are no more pairs than this for each.
const FEW_PAIRS: usize = 4;

#[derive(Clone, Copy)]
pub(super) enum Cut {
    /// A part for each value of this key.
    Key(usize),
    /// One part for the cases that allow only numbers below `number`, and one for those that allow none.
    Threshold { expression: usize, number: i64 },
}

#[derive(Default)]
pub(super) struct Split<'c> {
    /// Sorted by the part's number.
    pub parts: Vec<(usize, Vec<&'c Case>)>,
    /// The cases of all parts.
    pub placed: Vec<&'c Case>,
    /// These may hold with those of any part.
    pub unplaced: Vec<&'c Case>,
}

impl Cut {
    /// A cut that spares a tenth of the pairs, if there are many. A key comes first, since it makes
    /// more parts.
    pub fn choose(earlier: &[&Case], later: &[&Case]) -> Option<Cut> {
        let pair_count = earlier.len() * later.len();
        if pair_count <= FEW_PAIRS * (earlier.len() + later.len()) {
            return None;
        }
        let least_spared = pair_count / 10;
        best_key(earlier, later, least_spared)
            .or_else(|| best_threshold(earlier, later, least_spared))
    }

    /// Each list keeps the order of `cases`.
    pub fn split<'c>(self, cases: &[&'c Case]) -> Split<'c> {
        let (mut split, mut keyed) = (Split::default(), Vec::new());
        for &case in cases {
            match self.part_of(case) {
                Some(part) => {
                    keyed.push((part, case));
                    split.placed.push(case);
                }
                None => split.unplaced.push(case),
            }
        }
        Split { parts: grouped(keyed), ..split }
    }

    fn part_of(self, case: &Case) -> Option<usize> {
        match self {
            Cut::Key(key) => case.value(key),
            Cut::Threshold { expression, number } => match case.bounds_of(expression)? {
                Bounds { high, .. } if high < number => Some(0),
                Bounds { low, .. } if low >= number => Some(1),
                _ => None,
            },
        }
    }
}

fn best_key(earlier: &[&Case], later: &[&Case], least_spared: usize) -> Option<Cut> {
    let (mut keys, mut values) = (Tally::default(), Tally::default());
    for case in earlier {
        for wish in &case.wishes {
            keys.add(wish.key, 1);
            values.add(wish.value, 1);
        }
    }
    let mut spared = Tally::default();
    for case in later {
        for wish in &case.wishes {
            spared.add(wish.key, keys.of(wish.key) - values.of(wish.value));
        }
    }
    let (&count, &key) = spared.counts.iter().zip(&spared.things.items).max()?;
    (count > least_spared).then_some(Cut::Key(key))
}

fn best_threshold(earlier: &[&Case], later: &[&Case], least_spared: usize) -> Option<Cut> {
    let (mut best, mut most_spared) = (None, least_spared);
    let of_later = Ends::by_expression(later);
    for ours in Ends::by_expression(earlier) {
        let expression = ours.expression;
        let Ok(index) = of_later.binary_search_by_key(&expression, |ends| ends.expression) else {
            continue;
        };
        let theirs = &of_later[index];
        for &number in ours.lows.iter().chain(&theirs.lows) {
            let spared = ours.below(number) * theirs.at_least(number)
                + ours.at_least(number) * theirs.below(number);
            if spared > most_spared {
                (best, most_spared) = (Some(Cut::Threshold { expression, number }), spared);
            }
        }
    }
    best
}

/// The ends of some cases' bounds on one expression, each sorted.
struct Ends {
    expression: usize,
    lows: Vec<i64>,
    highs: Vec<i64>,
}

impl Ends {
    /// Sorted by expression.
    fn by_expression(cases: &[&Case]) -> Vec<Ends> {
        let mut keyed = Vec::new();
        for case in cases {
            for bounds in &case.bounds {
                keyed.push((bounds.expression, bounds));
            }
        }
        let mut all = Vec::new();
        for (expression, group) in grouped(keyed) {
            let (mut lows, mut highs) = (Vec::new(), Vec::new());
            for bounds in group {
                lows.push(bounds.low);
                highs.push(bounds.high);
            }
            lows.order();
            highs.order();
            all.push(Ends { expression, lows, highs });
        }
        all
    }

    /// How many of the cases allow only numbers below `number`.
    fn below(&self, number: i64) -> usize {
        self.highs.partition_point(|&high| high < number)
    }

    /// How many allow none below it.
    fn at_least(&self, number: i64) -> usize {
        self.lows.len() - self.lows.partition_point(|&low| low < number)
    }
}

/// A sum for each of some numbers.
#[derive(Default)]
struct Tally {
    things: Interner<usize>,
    counts: Vec<usize>,
}

impl Tally {
    fn add(&mut self, thing: usize, count: usize) {
        let index = self.things.add(thing);
        self.counts.resize(self.things.items.len(), 0);
        self.counts[index] += count;
    }

    fn of(&self, thing: usize) -> usize {
        self.things.index_of(&thing).map_or(0, |index| self.counts[index])
    }
}
