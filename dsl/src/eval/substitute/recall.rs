//! Recalls what an expression gave when its variables last stood for the same values.
//!
//! A memo lasts for one pass, and so for one record. But thousands of records inherit the same
//! expressions, and mostly fill them in alike. So an expression that is often substituted gets a *plan*,
//! which lists its variables, and its results are then looked up by the values of those. A plan that
//! costs more than it saves takes a rest, each twice as long as the last.
//!
//! Recalling a result changes no anonymous number: the records that it took were made the first time.

use rustc_hash::FxHashSet;

use super::Pass;
use super::variables::Settled;
use crate::eval::budget::cost;
use crate::eval::{Evaluated, Evaluator};
use crate::hash_index::WordHash;
use crate::store::{Habit, Kind, Mask, Symbol, ValueId};

const MOST_VARIABLES: usize = 64;
/// Bounds the search for an expression's variables, in operands.
const MOST_SEARCHED: usize = 512;
/// Few enough to stay in the processor's cache.
const SLOTS: usize = 1 << 13;
const MOST_INPUTS_KEPT: usize = 1 << 16;

/// What a lookup costs in steps, and how much more for each variable.
const LOOKUP_COST: usize = 16;
const VARIABLE_COST: usize = 4;
/// The first results are all new, so a plan must be able to miss for a while.
const FIRST_MISSES: usize = 24;
const MOST_MISSES: usize = 512;
const FIRST_REST: u32 = 64;
/// An expression takes far longer the first time that it makes a record, which no recall saves.
const MOST_SAVED: usize = 32 * cost::VALUE;

#[derive(Default)]
pub(crate) struct Recall {
    plans: Vec<Plan>,
    results: Vec<Option<Recalled>>,
    /// Those of all results, end to end.
    inputs: Vec<ValueId>,
}

struct Plan {
    expression: ValueId,
    /// Each with its name.
    variables: Box<[(ValueId, Symbol)]>,
    /// The steps that it has saved, less those that it has cost.
    credit: usize,
    /// How many more substitutions it sits out, and how many it will when its credit next runs out.
    rest: u32,
    next_rest: u32,
}

/// With the *inputs*, which tell what each variable stands for, this is all that a kept result depends on.
/// One that hangs on an answer that may change is not kept, and all are forgotten when types change.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Key {
    expression: ValueId,
    mask: Mask,
    is_last: bool,
    keeps_bit_references: bool,
    is_in_operator: bool,
}

#[derive(Clone, Copy)]
struct Recalled {
    key: Key,
    first_input: u32,
    result: ValueId,
    met_free_variable: bool,
    steps: u16,
}

impl Recall {
    pub fn forget_results(&mut self) {
        self.results.fill(None);
        self.inputs.clear();
    }

    #[inline(always)]
    fn find(&self, slot: usize, key: Key, inputs: &[ValueId]) -> Option<Recalled> {
        let known = self.results.as_slice()[slot]?;
        let first = known.first_input as usize;
        let is_it = known.key == key
            && ValueId::are_equal(&self.inputs.as_slice()[first..first + inputs.len()], inputs);
        if is_it { Some(known) } else { None }
    }

    /// Gives the index of the first.
    fn keep_inputs(&mut self, inputs: &[ValueId]) -> u32 {
        if self.inputs.len() > MOST_INPUTS_KEPT {
            self.forget_results();
        }
        self.inputs.extend_from_slice(inputs);
        (self.inputs.len() - inputs.len()) as u32
    }
}

#[cfg(feature = "session")]
impl Recall {
    pub fn plan_count(&self) -> usize {
        self.plans.len()
    }

    /// Keeps the first `count` plans.
    pub fn roll_back(&mut self, count: usize) {
        self.plans.truncate(count);
        self.forget_results();
    }
}

#[inline(always)]
fn lookup_cost(variable_count: usize) -> usize {
    LOOKUP_COST + VARIABLE_COST * variable_count
}

impl Plan {
    /// Takes the cost of a lookup from the credit, and adds what it saved.
    #[inline(always)]
    fn book_lookup(&mut self, steps_saved: usize) {
        let cost = lookup_cost(self.variables.len());
        if self.credit + steps_saved >= cost {
            self.credit = (self.credit + steps_saved - cost).min(MOST_MISSES * cost);
        } else {
            self.credit = FIRST_MISSES * cost;
            (self.rest, self.next_rest) = (self.next_rest, self.next_rest.saturating_mul(2));
        }
    }
}

impl Evaluator {
    /// As [`rebuild_by_kind`](Self::rebuild_by_kind), for a value that has a plan or is due for one.
    #[inline(always)]
    pub(super) fn recall_or_rebuild(&mut self, value: ValueId, pass: &Pass) -> Evaluated<ValueId> {
        // A habit outlives its plan when a session goes back, or another evaluator takes over the store.
        let plans = self.recall.plans.as_mut_slice();
        let plan = match self.store.values[value].habit.plan() {
            Some(plan) if plan < plans.len() && plans[plan].expression == value => plan,
            _ => return self.plan_and_rebuild(value, pass),
        };
        let rest = &mut plans[plan].rest;
        if *rest > 0 {
            *rest -= 1;
            return self.rebuild_by_kind(value, pass);
        }
        self.recall(value, plan, pass)
    }

    #[inline(never)]
    fn recall(&mut self, value: ValueId, plan: usize, pass: &Pass) -> Evaluated<ValueId> {
        let start = self.operands.len();
        let Some(slot) = self.push_inputs(value, plan, pass) else {
            self.operands.truncate(start);
            self.recall.plans.as_mut_slice()[plan].book_lookup(0);
            return self.rebuild_by_kind(value, pass);
        };
        let key = Key {
            expression: value,
            mask: pass.mode.mask,
            is_last: pass.mode.is_last,
            keeps_bit_references: pass.mode.keeps_bit_references,
            is_in_operator: pass.hidden.is_some(),
        };
        let result = match self.recall.find(slot, key, &self.operands.as_slice()[start..]) {
            Some(known) => {
                self.count_steps(cost::VALUE + self.operands.len() - start);
                self.recall.plans.as_mut_slice()[plan].book_lookup(known.steps as usize);
                Ok(self.remember(value, known.result, known.met_free_variable, pass))
            }
            None => {
                self.recall.plans.as_mut_slice()[plan].book_lookup(0);
                self.rebuild_and_keep(key, slot, start, pass)
            }
        };
        self.operands.truncate(start);
        result
    }

    /// Gives the slot of the result. `None` if a variable stands for a value that is not settled.
    #[inline(always)]
    fn push_inputs(&mut self, expression: ValueId, plan: usize, pass: &Pass) -> Option<usize> {
        let mut hash = WordHash::of(expression.index() as u64).and(pass.mode.is_last as u64);
        let mut rest = &*self.recall.plans.as_slice()[plan].variables;
        while let [(variable, name), later @ ..] = rest {
            // A free and a hidden variable are marked by open values, which no settled one is.
            let input = match self.look_up_settled(*name, pass) {
                Settled::Value(value) => value,
                Settled::Free => *variable,
                Settled::Hidden => expression,
                Settled::NotYet => return None,
            };
            self.operands.push(input);
            hash = hash.and(input.index() as u64);
            rest = later;
        }
        Some(hash.finish() as usize % SLOTS)
    }

    /// The inputs are on the stack from `start` on.
    #[inline(never)]
    fn rebuild_and_keep(
        &mut self,
        key: Key,
        slot: usize,
        start: usize,
        pass: &Pass,
    ) -> Evaluated<ValueId> {
        let (met_before, steps_before) =
            (pass.met_free_variable.replace(false), self.steps_taken());
        let result = self.rebuild_by_kind(key.expression, pass)?;
        // From the start of the pass, since a memo does not tell what its result hung on.
        if self.answers_that_may_change == pass.answers_before {
            let first_input = self.recall.keep_inputs(&self.operands[start..]);
            let met_free_variable = pass.met_free_variable.get();
            let steps = (self.steps_taken() - steps_before).min(MOST_SAVED) as u16;
            self.recall.results[slot] =
                Some(Recalled { key, first_input, result, met_free_variable, steps });
        }
        pass.note_free_variable(met_before);
        Ok(result)
    }

    #[cold]
    #[inline(never)]
    fn plan_and_rebuild(&mut self, value: ValueId, pass: &Pass) -> Evaluated<ValueId> {
        let mut habit = Habit::UNPLANNED;
        if let Some(planned) = Habit::with_plan(self.recall.plans.len())
            && let Some(variables) = self.variables_to_plan_for(value)
        {
            self.recall.plans.push(Plan {
                expression: value,
                credit: FIRST_MISSES * lookup_cost(variables.len()),
                variables: variables.into(),
                rest: 0,
                next_rest: FIRST_REST,
            });
            self.recall.results.resize(SLOTS, None);
            habit = planned;
        }
        self.store.values.set_habit(value, habit);
        self.rebuild_by_kind(value, pass)
    }

    /// All variables in `value`. `None` if it is too small for a plan to pay, or too large.
    fn variables_to_plan_for(&self, value: ValueId) -> Option<Vec<(ValueId, Symbol)>> {
        const USUAL_PARTS: usize = 24;
        let values = &self.store.values;
        let (mut pending, mut seen) = (vec![value], FxHashSet::default());
        seen.reserve(USUAL_PARTS);
        let (mut variables, mut searched) = (Vec::new(), 0);
        while let Some(part) = pending.pop() {
            match values[part].kind {
                Kind::Variable(name) => variables.push((part, name)),
                // What it becomes depends on the record.
                Kind::AnonymousName(_) => return None,
                _ => searched += values[part].operand_count(),
            }
            if variables.len() > MOST_VARIABLES || searched > MOST_SEARCHED {
                return None;
            }
            for &operand in values.operands(part) {
                let operand = values.source_of_bit(operand).map_or(operand, |(whole, _)| whole);
                if operand.is_open() && seen.insert(operand) {
                    pending.push(operand);
                }
            }
        }
        let is_costly = match values[value].kind {
            Kind::Operation(operator) => !operator.bound_variables().is_empty(),
            kind => kind == Kind::Bits,
        };
        (is_costly || seen.len() > variables.len()).then_some(variables)
    }
}
