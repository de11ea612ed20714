//! Picks the few new defs that are worth comparing in full with an old one, so that the work does
//! not grow with the product of the sides' sizes.

/// How many new defs are looked at, through the rarest features of an old one.
const MOST_LOOKED_AT: usize = 200;
const MOST_CANDIDATES: usize = 6;

/// A feature of the old def that new defs have too.
pub(super) struct SharedFeature<'i> {
    /// In order.
    pub new_defs: &'i [u32],
    pub weight: f32,
}

/// Holds only buffers. Between searches, every weight is zero and `seen` is empty.
pub(super) struct CandidateSearch {
    /// By new def, the weight that it is known to share with the old one.
    shared_weights: Vec<f32>,
    seen: Vec<u32>,
}

/// The greater, the better: by weight, then by nearness, then the earlier def. The first two are
/// packed into one number, since this is compared very often.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    weight_and_nearness: u64,
    inverted_def: u32,
}

impl Rank {
    fn new(def: u32, weight: f32, expected_position: usize) -> Rank {
        // The bits of positive floats are in the same order as their values.
        let weight = u64::from(weight.to_bits());
        let nearness = u64::from(!def.abs_diff(expected_position as u32));
        Rank { weight_and_nearness: weight << 32 | nearness, inverted_def: !def }
    }
}

impl CandidateSearch {
    pub fn new(new_def_count: usize) -> Self {
        CandidateSearch { shared_weights: vec![0.0; new_def_count], seen: Vec::new() }
    }

    /// The new defs that share the most weight in the first of `rarest_first`. Of very many that have
    /// a feature, those near `expected_position` are taken.
    pub fn find<'i, F: Iterator<Item = SharedFeature<'i>>>(
        &mut self,
        rarest_first: F,
        expected_position: usize,
    ) -> impl Iterator<Item = u32> + use<F> {
        self.add_up_weights(rarest_first, expected_position);
        // The worst comes first.
        let mut best = [None; MOST_CANDIDATES];
        for def in self.seen.drain(..) {
            let weight = std::mem::take(&mut self.shared_weights[def as usize]);
            let rank = Some(Rank::new(def, weight, expected_position));
            if rank > best[0] {
                let worse_count = best.iter().filter(|&&other| other < rank).count();
                best.copy_within(1..worse_count, 0);
                best[worse_count - 1] = rank;
            }
        }
        best.into_iter().flatten().map(|rank| !rank.inverted_def)
    }

    fn add_up_weights<'i>(
        &mut self,
        rarest_first: impl Iterator<Item = SharedFeature<'i>>,
        expected_position: usize,
    ) {
        let mut room = MOST_LOOKED_AT;
        for SharedFeature { mut new_defs, weight } in rarest_first {
            if new_defs.len() > room {
                if !self.seen.is_empty() {
                    return;
                }
                let middle = new_defs.partition_point(|&def| (def as usize) < expected_position);
                let start = middle.saturating_sub(room / 2).min(new_defs.len() - room);
                new_defs = &new_defs[start..start + room];
            }
            for &def in new_defs {
                if self.shared_weights[def as usize] == 0.0 {
                    self.seen.push(def);
                }
                self.shared_weights[def as usize] += weight;
            }
            room -= new_defs.len();
        }
    }
}
