//! Takes each form apart into *cases*, which have no "or" left in them.
//!
//! Whenever a form matches, one of its cases holds. A case may ask for less than its form does.

use super::exclusion::{Demand, Exclusions, MOST_ALTERNATIVES, Unknown};
use super::facts::Facts;
use crate::interner::Interner;
use crate::patterns::ids::{PathId, QueryId};
use crate::patterns::normal_form::Answer;

#[derive(Clone)]
pub(super) struct Case {
    pub form: usize,
    /// With no key twice.
    pub wishes: Vec<Wish>,
    /// With no expression twice.
    pub bounds: Vec<Bounds>,
}

/// The value that a case wants of a key.
#[derive(Clone, Copy)]
pub(super) struct Wish {
    pub key: usize,
    /// Different keys have different values.
    pub value: usize,
}

/// The numbers that a case allows for an expression in its predicates, with both ends.
#[derive(Clone, Copy)]
pub(super) struct Bounds {
    pub expression: usize,
    pub low: i64,
    pub high: i64,
}

/// Something that has one value when a node is selected.
#[derive(PartialEq, Eq, Hash)]
enum Key {
    Query(QueryId),
    AddressSpace(PathId),
    Subtarget(Unknown),
    Expression(usize),
}

/// The cases of all forms, in the order of the forms. One whose bounds allow no number has none.
pub(super) fn of_all_forms<'a>(
    facts: &Facts<'_, 'a>,
    exclusions: &mut Exclusions<'_, 'a>,
) -> Vec<Case> {
    let (mut numbering, mut all) = (Numbering::default(), Vec::new());
    for form in 0..facts.of_form.len() {
        let mut cases = Vec::new();
        for demands in exclusions.alternatives(facts.predicates(form)) {
            cases.extend(numbering.case_for(form, &demands));
        }
        for &(query, answer) in &facts.of_form[form] {
            match facts.address_spaces(query) {
                Some((path, spaces))
                    if (1..=MOST_ALTERNATIVES).contains(&(cases.len() * spaces.len())) =>
                {
                    cases = numbering.in_each_space(&cases, path, spaces);
                }
                _ => {
                    let wish = numbering.wish(Key::Query(query), answer);
                    cases.iter_mut().for_each(|case| case.add(wish));
                }
            }
        }
        all.append(&mut cases);
    }
    all
}

impl Case {
    pub fn value(&self, key: usize) -> Option<usize> {
        self.wishes.iter().find(|wish| wish.key == key).map(|wish| wish.value)
    }

    pub fn bounds_of(&self, expression: usize) -> Option<Bounds> {
        self.bounds.iter().find(|bounds| bounds.expression == expression).copied()
    }

    pub fn can_hold_with(&self, other: &Case) -> bool {
        let is_denied = |wish: &Wish| other.value(wish.key).is_some_and(|it| it != wish.value);
        let is_missed = |ours: &Bounds| {
            let theirs = other.bounds_of(ours.expression);
            theirs.is_some_and(|theirs| theirs.high < ours.low || ours.high < theirs.low)
        };
        !self.wishes.iter().any(is_denied) && !self.bounds.iter().any(is_missed)
    }

    fn add(&mut self, wish: Wish) {
        if self.value(wish.key).is_none() {
            self.wishes.push(wish);
        }
    }

    fn narrow(&mut self, new: Bounds) {
        match self.bounds.iter_mut().find(|known| known.expression == new.expression) {
            Some(known) => {
                known.low = known.low.max(new.low);
                known.high = known.high.min(new.high);
            }
            None => self.bounds.push(new),
        }
    }
}

#[derive(Default)]
struct Numbering {
    keys: Interner<Key>,
    values: Interner<(usize, Answer)>,
}

impl Numbering {
    fn wish(&mut self, key: Key, answer: Answer) -> Wish {
        let key = self.keys.add(key);
        Wish { key, value: self.values.add((key, answer)) }
    }

    fn case_for(&mut self, form: usize, demands: &[Demand]) -> Option<Case> {
        let mut case = Case { form, wishes: Vec::new(), bounds: Vec::new() };
        for &demand in demands {
            match demand {
                Demand::Is(unknown, value) => {
                    case.add(self.wish(Key::Subtarget(unknown), Answer::Int(value)));
                }
                Demand::AtLeast { expression, number } => {
                    case.narrow(Bounds { expression, low: number, high: i64::MAX });
                }
                Demand::Below { expression, number } => {
                    case.narrow(Bounds { expression, low: i64::MIN, high: number - 1 });
                }
            }
        }
        for Bounds { expression, low, high } in case.bounds.clone() {
            if low > high {
                return None;
            }
            if low == high {
                case.add(self.wish(Key::Expression(expression), Answer::Int(low)));
            }
        }
        Some(case)
    }

    fn in_each_space(&mut self, cases: &[Case], path: PathId, spaces: &[u32]) -> Vec<Case> {
        let mut product = Vec::new();
        for &space in spaces {
            let wish = self.wish(Key::AddressSpace(path), Answer::Int(space.into()));
            for case in cases {
                let mut case = case.clone();
                case.add(wish);
                product.push(case);
            }
        }
        product
    }
}
