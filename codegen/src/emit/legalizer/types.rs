//! The types of a rewrite's values. The patterns' solver checks them against every profile.
//!
//! Unlike a pattern, a rewrite may serve many types. So the tables give a type by name only where a
//! cast or an `SDTCisVT` names it, and otherwise as that of some matched value.

use tdgen_dsl::{Error, Record, Records, Value};

use crate::blame::{abridged, error_in_field};
use crate::isa::{Modes, Schema, ValueTypes};
use crate::patterns::NodeInfo;
use crate::patterns::ids::{IdVec, Slot};
use crate::patterns::types::{
    Cause, Constraint, Constraints, Requirement, Solver, TypeRules, TypeSets, explain, numbers,
    share_among_equals,
};

/// How much of a dag a message about its type shows.
const MOST_BYTES_SHOWN: usize = 200;

/// A type as the tables give it.
#[derive(Clone, Copy)]
pub(super) enum TypeOf<'a> {
    Named(Record<'a>),
    /// That of the value with this number, which is known only at run time.
    Value(usize),
}

/// What all the rewrites of a description are typed against.
pub(super) struct TypeContext<'a> {
    pub schema: Schema,
    modes: Modes<'a>,
    types: ValueTypes<'a>,
    sets: TypeSets,
}

impl<'a> TypeContext<'a> {
    pub fn read(records: &'a Records) -> Result<Self, Error> {
        let schema = Schema::detect(records)?;
        let modes = Modes::read(records)?;
        let types = ValueTypes::read(records, schema, &modes)?;
        let sets = TypeSets::new(records, &types, TypeRules::exact(&types));
        Ok(TypeContext { schema, modes, types, sets })
    }
}

/// The field in which a tree is written, for errors to point at.
#[derive(Clone, Copy)]
pub(super) struct Origin<'a> {
    pub def: Record<'a>,
    pub field: &'static str,
}

impl Origin<'_> {
    pub fn error(self, message: impl Into<String>) -> Error {
        error_in_field(self.def, self.field, message.into())
    }
}

/// What a slot is the type of.
#[derive(Clone, Copy)]
pub(super) enum Subject<'a> {
    Name(&'a str),
    Tree(Value<'a>),
}

/// A number in a tree, which has to fit its type.
struct Number<'a> {
    bits: i64,
    slot: Slot,
    origin: Origin<'a>,
}

/// Collects what one rewrite says of its types, while it is read.
pub(super) struct Inference<'c, 'a> {
    context: &'c TypeContext<'a>,
    /// Where the tree that is being read is written.
    pub origin: Origin<'a>,
    constraints: Constraints<'c, 'a>,
    /// One for each constraint.
    origins: Vec<Origin<'a>>,
    known: Vec<(Slot, TypeOf<'a>)>,
    subjects: Vec<(Slot, Subject<'a>)>,
    /// What the steps build. Each must end with a type.
    built: Vec<(Slot, Value<'a>)>,
    numbers: Vec<Number<'a>>,
}

impl<'c, 'a> Inference<'c, 'a> {
    pub fn new(context: &'c TypeContext<'a>, origin: Origin<'a>) -> Self {
        Inference {
            context,
            origin,
            constraints: Constraints::new(&context.sets),
            origins: Vec::new(),
            known: Vec::new(),
            subjects: Vec::new(),
            built: Vec::new(),
            numbers: Vec::new(),
        }
    }

    pub fn new_slot(&mut self, subject: Subject<'a>) -> Slot {
        let slot = self.constraints.new_slots(1).first();
        self.subjects.push((slot, subject));
        slot
    }

    /// A slot for the matched value with the number `value`.
    pub fn matched_slot(&mut self, value: usize, subject: Subject<'a>) -> Slot {
        let slot = self.new_slot(subject);
        self.known.push((slot, TypeOf::Value(value)));
        slot
    }

    /// A slot for something that a step builds.
    pub fn built_slot(&mut self, tree: Value<'a>) -> Slot {
        let slot = self.new_slot(Subject::Tree(tree));
        self.built.push((slot, tree));
        slot
    }

    pub fn add_number(&mut self, bits: i64, slot: Slot) {
        self.numbers.push(Number { bits, slot, origin: self.origin });
    }

    /// If both are of matched values, the tables refer to that of `first`.
    pub fn add_same(&mut self, first: Slot, second: Slot, cause: Cause<'a>) {
        self.constraints.add(Constraint::Same(first, second), cause);
        self.note_origins();
    }

    pub fn add_cast(&mut self, slot: Slot, ty: Record<'a>) {
        self.constraints.add_type_of(slot, ty, Cause::Written(ty));
        let named = self.named_slot(ty);
        self.add_same(named, slot, Cause::Written(ty));
    }

    /// `slots` has the results of a use of `node`, and then its operands.
    pub fn add_profile(&mut self, node: &NodeInfo<'a>, slots: &[Slot]) {
        for constraint in &node.profile.constraints {
            // One on an operand that a variadic node lacks cannot be broken. One on a type operand
            // cannot be checked, since a rewrite only passes those on.
            if self.constraints.add_from_profile(node.def, constraint, slots, &|_| None).is_err() {
                continue;
            }
            if let Requirement::Is(ty) = constraint.requirement {
                let named = self.named_slot(ty);
                let cause = Cause::Profile { node: node.def, constraint: constraint.def };
                self.add_same(slots[constraint.subject], named, cause);
            }
        }
        self.note_origins();
    }

    fn named_slot(&mut self, ty: Record<'a>) -> Slot {
        let slot = self.constraints.new_slots(1).first();
        self.known.push((slot, TypeOf::Named(ty)));
        slot
    }

    fn note_origins(&mut self) {
        self.origins.resize(self.constraints.all.len(), self.origin);
    }

    /// The type of each slot. Only one of the source may lack it.
    pub fn finish(self) -> Result<IdVec<Slot, Option<TypeOf<'a>>>, Error> {
        let types = self.types_for_tables()?;
        if let Some((_, tree)) = self.built.iter().find(|&&(slot, _)| types[slot].is_none()) {
            let error = self.origin.error(format!("the type of `{tree}` is not known"));
            return Err(error.with_help(format!("give it one, as in `(i32 {tree})`")));
        }
        for number in &self.numbers {
            let Some(TypeOf::Named(ty)) = types[number.slot] else { continue };
            let lane = ty.get::<Option<Record>>("ElementType")?.unwrap_or(ty);
            if !numbers::fits(number.bits, lane.get("Size")?) {
                let message = format!("{} does not fit `{}`", number.bits, lane.name());
                return Err(number.origin.error(message));
            }
        }
        self.check_profiles()?;
        Ok(types)
    }

    fn types_for_tables(&self) -> Result<IdVec<Slot, Option<TypeOf<'a>>>, Error> {
        let mut known = IdVec::from(vec![None; self.constraints.slot_count]);
        for &(slot, ty) in &self.known {
            known[slot] = Some(ty);
        }
        share_among_equals(&self.constraints, known, |position, first, second| {
            match (first, second) {
                (TypeOf::Named(a), TypeOf::Named(b)) if a != b => {
                    let message =
                        format!("a value would be both `{}` and `{}`", a.name(), b.name());
                    Err(self.origins[position].error(message))
                }
                (_, TypeOf::Named(_)) => Ok(second),
                _ => Ok(first),
            }
        })
    }

    /// Fails if no choice of types meets the constraints in any hardware mode.
    fn check_profiles(&self) -> Result<(), Error> {
        let solvers = Solver::solve_all(&self.constraints);
        let mut origin = self.origin;
        for solver in solvers.iter().rev() {
            let Some(conflict) = solver.conflict else { return Ok(()) };
            origin = self.origins[conflict.constraint];
        }
        let name_of = |slot| match self.subjects.iter().find(|(other, _)| *other == slot)?.1 {
            Subject::Name(name) => Some(format!("`${name}`")),
            Subject::Tree(tree) => Some(format!("`{}`", abridged(tree, MOST_BYTES_SHOWN))),
        };
        let problem = explain(&self.context.types, &self.context.modes, &solvers, &name_of);
        Err(problem.into_error(|message| origin.error(message)))
    }
}
