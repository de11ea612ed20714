//! Finds the forms that an earlier one hides.
//!
//! One form hides another if all that it needs is among what the other needs. So the earlier ones are
//! kept in a trie by their sorted needs, and a form follows only the edges for needs of its own.

use tdgen_dsl::sorting::Order;

use super::facts::Facts;
use crate::interner::Interner;
use crate::patterns::normal_form::{Action, Test};

#[derive(PartialEq, Eq, Hash)]
enum Need<'f> {
    Test(Test),
    Hook(Action),
    /// An action on an operand means the same only after the same actions.
    AllActions(&'f [Action]),
}

#[derive(Default)]
struct Node {
    /// Sorted: a need, and the position of the node that it leads to.
    edges: Vec<(usize, usize)>,
    /// The first form with just these needs, and the first that is of another def than that.
    forms: [Option<usize>; 2],
}

/// For each form, the first earlier one of another def that matches whatever it does.
pub(super) fn find(facts: &Facts<'_, '_>) -> Vec<Option<usize>> {
    let (mut needs, mut trie) = (Interner::default(), vec![Node::default()]);
    let mut hidden_by = Vec::new();
    for (position, form) in facts.selection.forms.iter().enumerate() {
        let (mut own, mut met) = (Vec::new(), Vec::new());
        for &test in &facts.of_form[position] {
            let need = needs.add(Need::Test(test));
            if form.tests.contains(&test) {
                own.push(need);
            } else {
                met.push(need);
            }
        }
        for &action in &form.actions {
            match action {
                Action::Hook(..) => own.push(needs.add(Need::Hook(action))),
                Action::Same(..) | Action::Check(..) => {
                    own.push(needs.add(Need::AllActions(&form.actions)));
                }
                _ => {}
            }
        }
        met.extend_from_slice(&own);
        let hides = |&earlier: &usize| {
            facts.def(earlier) != facts.def(position)
                && !facts.exclude_one_another(earlier, position)
        };
        hidden_by.push(satisfied_by(&trie, &sorted(met)).into_iter().filter(hides).min());

        let end = add_path(&mut trie, &sorted(own));
        match &mut trie[end].forms {
            [first @ None, _] => *first = Some(position),
            [Some(first), second @ None] if facts.def(*first) != facts.def(position) => {
                *second = Some(position);
            }
            _ => {}
        }
    }
    hidden_by
}

fn sorted(mut needs: Vec<usize>) -> Vec<usize> {
    needs.order();
    needs.dedup();
    needs
}

/// The forms in `trie` whose needs are all among `met`.
fn satisfied_by(trie: &[Node], met: &[usize]) -> Vec<usize> {
    let (mut found, mut waiting) = (Vec::new(), vec![(0, met)]);
    while let Some((node, met)) = waiting.pop() {
        let Node { edges, forms } = &trie[node];
        found.extend(forms.iter().flatten());
        for (position, need) in met.iter().enumerate() {
            if let Ok(edge) = edge_for(edges, *need) {
                waiting.push((edges[edge].1, &met[position + 1..]));
            }
        }
    }
    found
}

/// Returns the node that `needs` lead to.
fn add_path(trie: &mut Vec<Node>, needs: &[usize]) -> usize {
    let mut node = 0;
    for &need in needs {
        node = match edge_for(&trie[node].edges, need) {
            Ok(edge) => trie[node].edges[edge].1,
            Err(place) => {
                let new = trie.len();
                trie[node].edges.insert(place, (need, new));
                trie.push(Node::default());
                new
            }
        };
    }
    node
}

fn edge_for(edges: &[(usize, usize)], need: usize) -> Result<usize, usize> {
    edges.binary_search_by_key(&need, |&(need, _)| need)
}
