//! Matches the source of a rewrite, and builds its steps.

use smallvec::{SmallVec, smallvec};

use crate::common::legalizer::{Rewrite, Term, TypeOf};
use crate::dag::{Dag, Node, Op, Value};
use crate::error::Fallible;
use crate::flags::Flags;
use crate::types::Type;

/// What a source matched.
#[derive(Clone)]
pub(super) struct Bindings {
    rewrite: &'static Rewrite,
    values: SmallVec<[Option<Value>; 4]>,
    /// The type of the matched node, which itself is about to go.
    ty: Type,
    /// What the new nodes may assume: only what all the matched arithmetic may.
    flags: Flags,
}

/// A graph to match in.
pub(super) struct Matcher<'a> {
    pub dag: &'a Dag,
    /// Empty while the graph is still being built.
    pub use_counts: &'a [usize],
}

impl Matcher<'_> {
    pub fn find(&self, rewrite: &'static Rewrite, root: Value) -> Option<Bindings> {
        let (ty, flags) = (self.dag.ty(root), self.dag.node(root).flags);
        let mut bindings = Bindings { rewrite, values: smallvec![None; rewrite.values], ty, flags };
        self.matches(&rewrite.source, root, &mut bindings).then_some(bindings)
    }

    fn matches(&self, term: &Term, value: Value, found: &mut Bindings) -> bool {
        let (node, ty) = (self.dag.node(value), self.dag.ty(value));
        let is_splat = |bits: Option<u64>| {
            let lanes = self.dag.constant_lanes(value).unwrap_or_default();
            bits.is_some()
                && lanes.contains(&bits)
                && lanes.iter().all(|lane| lane.or(bits) == bits)
        };
        match *term {
            Term::Value(index) => *found.values[index].get_or_insert(value) == value,
            Term::Named(index, inner) => {
                found.values[index] = Some(value);
                self.matches(inner, value, found)
            }
            Term::Node(name, _, operands) | Term::Commutative(name, operands) => {
                if !node.is(name) || value.result > 0 || node.operands.len() != operands.len() {
                    return false;
                }
                // A change of sign or of width seldom has flags, and takes none away.
                if operands.len() > 1 {
                    found.flags = found.flags & node.flags;
                }
                self.all_match(operands, &node.operands, found)
                    || matches!(term, Term::Commutative(_, [_, _, ..])) && {
                        let mut swapped = node.operands.clone();
                        swapped.swap(0, 1);
                        self.all_match(operands, &swapped, found)
                    }
            }
            Term::Guarded(guard, inner) => {
                self.holds(guard, value) && self.matches(inner, value, found)
            }
            Term::Typed(name, inner) => {
                Type::from_name(name) == Some(ty) && self.matches(inner, value, found)
            }
            Term::Bits(..) | Term::Float(..) if !self.dag.is_constant(value) => false,
            Term::Bits(bits, _) => is_splat(Some(bits as u64 & ty.lane.mask())),
            Term::Float(number, _) => {
                is_splat(ty.lane.format().and_then(|f| f.encode_exactly(number)))
            }
            Term::Condition(name) => node.op == Op::Condition(name),
            _ => false,
        }
    }

    /// Leaves `found` as it was if they do not.
    fn all_match(&self, terms: &[Term], values: &[Value], found: &mut Bindings) -> bool {
        let mut attempt = found.clone();
        let matched =
            terms.iter().zip(values).all(|(term, &value)| self.matches(term, value, &mut attempt));
        if matched {
            *found = attempt;
        }
        matched
    }

    /// The guards of `defs/common/rules.td`.
    fn holds(&self, guard: &str, value: Value) -> bool {
        let lanes = self.dag.constant_lanes(value);
        let format = self.dag.ty(value).lane.format();
        let each_lane = |test: &dyn Fn(f64) -> bool| match (&lanes, format) {
            (Some(lanes), Some(format)) => {
                lanes.iter().all(|lane| test(format.decode(lane.unwrap_or(0))))
            }
            _ => false,
        };
        match guard {
            "one_use" => self.use_counts.get(value.node) == Some(&1),
            "constant" => lanes.is_some(),
            "constant_first" => {
                let operands = self.dag.node(value).operands.iter().take(2);
                operands.map(|&operand| self.dag.is_constant(operand)).eq([true, false])
            }
            "undefined" => lanes.is_some_and(|lanes| lanes.iter().all(Option::is_none)),
            "nan" => each_lane(&f64::is_nan),
            "not_nan" => each_lane(&|number| !number.is_nan()),
            "zero" => each_lane(&|number| number == 0.0),
            "nonzero" => each_lane(&|number| number != 0.0),
            "has_exact_inverse" => each_lane(&|number| {
                format.is_some_and(|f| {
                    f.is_normal_power_of_two(number) && f.is_normal_power_of_two(1.0 / number)
                })
            }),
            flag => self.dag.node(value).flags.has(flag),
        }
    }
}

impl Bindings {
    /// The same match in a graph that is being rebuilt.
    pub fn moved(mut self, to_new: &dyn Fn(Value) -> Value) -> Self {
        self.values.iter_mut().flatten().for_each(|value| *value = to_new(*value));
        self
    }

    /// Builds the steps, with `add` for each node.
    pub fn build(mut self, dag: &mut Dag, add: &mut Add) -> Fallible<Value> {
        let mut result = None;
        for step in self.rewrite.steps {
            result = Some(self.term(step, dag, add)?);
        }
        result.ok_or_else(|| broken(dag))
    }

    fn term(&mut self, term: &Term, dag: &mut Dag, add: &mut Add) -> Fallible<Value> {
        Ok(match *term {
            Term::Value(index) => self.values[index].ok_or_else(|| broken(dag))?,
            Term::Named(index, inner) => {
                let value = self.term(inner, dag, add)?;
                *self.values[index].insert(value)
            }
            Term::Node(name, types, operands) => {
                let types =
                    types.iter().map(|ty| self.resolve(ty, dag)).collect::<Fallible<_>>()?;
                let operands = operands.iter().map(|term| self.term(term, dag, add));
                let operands = operands.collect::<Fallible<_>>()?;
                add(dag, Node { op: Op::Named(name), types, operands, flags: self.flags })?
            }
            Term::Result(result, inner) => Value { result, ..self.term(inner, dag, add)? },
            Term::Bits(bits, ty) => dag.splat(self.resolve(&ty, dag)?, bits as u64),
            Term::Float(number, ty) => {
                let ty = self.resolve(&ty, dag)?;
                dag.splat(ty, ty.lane.format().ok_or_else(|| broken(dag))?.encode(number))
            }
            Term::Condition(name) => dag.condition(name),
            _ => return Err(broken(dag)),
        })
    }

    fn resolve(&self, ty: &TypeOf, dag: &Dag) -> Fallible<Type> {
        let found = match *ty {
            TypeOf::Named(name) => Type::from_name(name),
            TypeOf::Value(0) => Some(self.ty),
            TypeOf::Value(index) => self.values[index].map(|value| dag.ty(value)),
            _ => None,
        };
        found.ok_or_else(|| broken(dag))
    }
}

type Add<'a> = dyn FnMut(&mut Dag, Node) -> Fallible<Value> + 'a;

/// A fault of the description, not of the input.
pub(super) fn broken(dag: &Dag) -> crate::error::Problem {
    let rule = dag.origin.rule.map_or("", |rule| rule.name);
    dag.origin.position.error(format!("the rule `{rule}` cannot be carried out on this"))
}
