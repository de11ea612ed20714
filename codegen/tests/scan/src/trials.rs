//! Puts the same questions to a selector and to the scan.

use std::collections::{HashMap, HashSet};

use tdgen::dsl::{Record, Records};

use crate::graph::{Emitted, Graph};
use crate::plain::{Scan, predicates_of};
use crate::{listing, samples};

/// A generated selector. Predicates go by their positions in source order.
pub trait Selector {
    fn predicates_of_random_features(&self, random: &mut fastrand::Rng) -> Vec<bool>;
    fn select(&self, graph: &Graph, root: usize, holding: &[bool])
    -> Option<(usize, Vec<Emitted>)>;
}

/// Tries a DAG made from each pattern, and then `mutations` changed ones.
pub fn run(records: &Records, selector: &impl Selector, mutations: usize) {
    let (rules, mut random) = (listing::rules(records), fastrand::Rng::with_seed(0x5EED));
    let mut predicates = records.derived_from("Predicate").unwrap();
    predicates.sort_by_key(|def| def.sequence());
    let (mut winners, mut refusals, mut unmatched) = (HashSet::new(), 0, 0);
    for (index, rule) in rules.iter().enumerate() {
        for trial in 0..=mutations {
            let mut graph = Graph { nodes: Vec::new(), salt: trial % 3 * random.usize(..1 << 20) };
            let root = samples::add_instance(records, &rule.source, &mut graph, &mut random);
            if trial > 0 {
                // Neighbours in the order are much alike, so their parts make near misses.
                let near = (index + random.usize(..9)).saturating_sub(4).min(rules.len() - 1);
                samples::add_instance(records, &rules[near].source, &mut graph, &mut random);
                (0..random.usize(..5)).for_each(|_| samples::mutate(&mut graph, &mut random));
            }

            let mut holds = selector.predicates_of_random_features(&mut random);
            if trial % 3 == 1 {
                holds.iter_mut().for_each(|holds| *holds |= random.usize(..4) > 0);
            }
            for &(def, wanted) in rule.conditions.iter().filter(|_| trial % 2 == 0) {
                for predicate in predicates_of(def) {
                    holds[predicates.iter().position(|&def| def == predicate).unwrap()] = wanted;
                }
            }
            let holding = predicates.iter().zip(&holds).filter(|(_, holds)| **holds);
            let holding: HashSet<Record> = holding.map(|(def, _)| *def).collect();

            let mut scan =
                Scan { records, graph: &graph, holding: &holding, names: HashMap::new() };
            let (expected, actual) =
                (scan.first(&rules, root), selector.select(&graph, root, &holds));
            let agree = match (&expected, &actual) {
                (Some(expected), Some(actual)) => {
                    expected.0 == actual.0 && is_within(&graph, &expected.1, &actual.1)
                }
                _ => expected.is_none() && actual.is_none(),
            };
            assert!(agree, "pattern {index}, at {root} of {graph:?}: {expected:?}, but {actual:?}");
            refusals += usize::from(actual.is_none());
            unmatched += usize::from(trial == 0 && actual.is_none());
            winners.extend(actual.map(|(winner, _)| winner));
        }
    }
    let (count, trials) = (rules.len(), rules.len() * (mutations + 1));
    println!("{trials} DAGs: {} of {count} patterns won, {refusals} matched none", winners.len());
    // Otherwise the two could agree by both doing nothing.
    assert!(
        unmatched * 100 <= count,
        "{unmatched} DAGs match not even the patterns that made them"
    );
    assert!(winners.len() * 3 > count && refusals * 50 > trials);
}

/// The selector also gives default operands, and the parts of operands, which the listing does not show.
fn is_within(graph: &Graph, expected: &[Emitted], actual: &[Emitted]) -> bool {
    let mut rest = actual.iter();
    let means = |wanted: &Emitted, given: &Emitted| match (wanted, given) {
        (Emitted::Node(id), Emitted::Number(number)) => graph.nodes[*id].constant == Some(*number),
        _ => wanted == given,
    };
    expected.iter().all(|wanted| rest.any(|given| means(wanted, given)))
}
