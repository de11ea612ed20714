//! Pass 3: finds the type of every node of a pattern, in each hardware mode.
//!
//! The order in which constraints are applied is part of the result, because the solver guesses
//! where LLVM does. [`Stages`] holds that order.

mod gather;

use std::ops::Range;

use tdgen_dsl::Record;
use tdgen_dsl::collecting::Collect;

use super::ids::{Id, IdVec, Slot, Slots};
use super::pattern::Typing;
use super::problem::Problem;
use super::tree::{Annotation, Leaf, Node, Op, Replacement};
use super::types::{Cause, Constraint, Constraints, Solver, explain, list_of_types};
use super::vocabulary::Vocabulary;
use crate::isa::{ByMode, Mode, TypeSet};
use gather::Gatherer;

/// Gives the nodes their slots, and makes the result's transforms into nodes. The alternatives are
/// typed together, since they share the result.
pub(super) fn infer<'a>(
    vocabulary: &Vocabulary<'a>,
    sources: &mut [Node<'a>],
    result: &mut Node<'a>,
    replacements: &[Replacement],
) -> Result<Vec<Typing>, Problem> {
    let mut gatherer = Gatherer::new(vocabulary);
    let stages = Stages::gather(&mut gatherer, sources, result, replacements)?;
    let mut solvers = Vec::new();
    for mode in gatherer.constraints.modes() {
        solvers.push(stages.solve(&gatherer.constraints, mode));
    }
    let trees = sources.iter().chain([&*result]).collect_vec();
    check_solved(vocabulary, &solvers, &trees, stages.written_slots)?;
    Ok(solvers.iter().map(|solver| typing(solver, stages.written_slots)).collect_vec())
}

/// The constraints of a pattern in groups, each by its positions, and the slots that decide when a
/// group is applied.
struct Stages {
    source: Range<usize>,
    result: Range<usize>,
    /// Each result of the source has the type of what replaces it.
    replacements: Range<usize>,
    /// The copies of a fragment's operand follow one another.
    copies: Range<usize>,
    /// The result again, once the transforms of its fragments are nodes.
    transforms: Range<usize>,
    source_slots: Slots,
    /// All but the slots of those transforms.
    written_slots: Slots,
    /// The results of instructions, innermost first.
    instruction_slots: Vec<Slot>,
}

impl Stages {
    fn gather<'a>(
        gatherer: &mut Gatherer<'_, 'a>,
        sources: &mut [Node<'a>],
        result: &mut Node<'a>,
        replacements: &[Replacement],
    ) -> Result<Self, Problem> {
        for source in &mut *sources {
            gatherer.declare(source)?;
        }
        let source_slots = gatherer.constraints.slots();
        for source in &*sources {
            gatherer.gather(source)?;
        }
        let source_names = join_names(&mut gatherer.constraints, sources);
        let source_end = gatherer.constraints.all.len();

        gatherer.declare(result)?;
        gatherer.gather(result)?;
        let constraints = &mut gatherer.constraints;
        follow_names(constraints, result, &source_names)?;
        join_names(constraints, std::slice::from_ref(result));
        let result_end = constraints.all.len();

        for source in &*sources {
            join_replacements(constraints, source, result, replacements);
        }
        let replacements_end = constraints.all.len();

        join_copies(constraints, sources);
        let copies_end = constraints.all.len();

        let written_slots = constraints.slots();
        let mut instruction_slots = Vec::new();
        add_instruction_slots(result, &mut instruction_slots);
        // The operand that a fragment's transform fills types both the transform and what it is given.
        if result.has(&|node| node.transform.is_some()) {
            lift_transforms(result, constraints);
            gatherer.gather(result)?;
        }
        Ok(Stages {
            source: 0..source_end,
            result: source_end..result_end,
            replacements: result_end..replacements_end,
            copies: replacements_end..copies_end,
            transforms: copies_end..gatherer.constraints.all.len(),
            source_slots,
            written_slots,
            instruction_slots,
        })
    }

    fn solve<'c, 'a>(&self, constraints: &'c Constraints<'c, 'a>, mode: Mode) -> Solver<'c, 'a> {
        let mut solver = Solver::new(constraints, mode);
        loop {
            solver.propagate(self.source.clone());
            solver.propagate(self.result.clone());
            if solver.propagate(self.replacements.clone()) {
                continue;
            }
            let has_progressed = if solver.has_open(self.source_slots) {
                solver.follow_where_open(self.copies.clone())
            } else {
                choose_first_type(&mut solver, &self.instruction_slots)
            };
            if !has_progressed {
                break;
            }
        }
        solver.propagate(self.transforms.clone());
        solver
    }
}

fn typing(solver: &Solver<'_, '_>, written_slots: Slots) -> Typing {
    let (mut types, mut open) = (Vec::with_capacity(solver.types.len()), Vec::new());
    let mut is_complete = true;
    for set in solver.types.iter() {
        let slot = Slot::new(types.len());
        let first = if let Some(set) = set { set.first() } else { None };
        types.push(first);
        is_complete &= first.is_some();
        if !written_slots.contains(slot) && solver.is_open(slot) {
            open.extend(set.map(|set| (slot, set)));
        }
    }
    Typing { mode: solver.mode, types: types.into(), open, is_complete }
}

/// Gives nodes of one name one type. Returns the first slot of each name.
fn join_names<'a>(
    constraints: &mut Constraints<'_, 'a>,
    trees: &[Node<'a>],
) -> Vec<(&'a str, Slot)> {
    let mut firsts: Vec<(&str, Slot)> = Vec::new();
    for tree in trees {
        tree.visit(&mut |node| {
            let (Some(name), Some(slot)) = (node.name, node.slots.get(0)) else { return };
            match firsts.iter().find(|(other, _)| *other == name) {
                Some(&(_, first)) => {
                    constraints.add(Constraint::Same(first, slot), Cause::SameName(name));
                }
                None => firsts.push((name, slot)),
            }
        });
    }
    firsts
}

fn join_replacements<'a>(
    constraints: &mut Constraints<'_, 'a>,
    source: &Node<'a>,
    result: &Node<'a>,
    replacements: &[Replacement],
) {
    for (position, old) in source.slots.iter().enumerate() {
        let output = match replacements.get(position) {
            Some(&Replacement::Output(output)) => output,
            _ => position,
        };
        if let Some(new) = result.slots.get(output) {
            constraints.add(Constraint::Same(old, new), Cause::Replaces);
        }
    }
}

/// Lets each copy of a fragment's operand take its type from the others. That is a last resort, for an
/// alternative that leaves the type open, since alternatives may well differ in it.
fn join_copies<'a>(constraints: &mut Constraints<'_, 'a>, sources: &[Node<'a>]) {
    let mut latest: Vec<&Node> = Vec::new();
    for source in sources {
        source.visit(&mut |node| {
            if node.copy_of.is_empty() || node.slots.is_empty() {
                return;
            }
            let Some(earlier) = latest.iter_mut().find(|other| other.is_copy_like(node)) else {
                latest.push(node);
                return;
            };
            let (ours, theirs) = (node.slots.first(), earlier.slots.first());
            constraints.add(Constraint::Follows(ours, theirs), Cause::SameOperand);
            constraints.add(Constraint::Follows(theirs, ours), Cause::SameOperand);
            *earlier = node;
        });
    }
}

/// Each name in the result takes its type from the source.
fn follow_names<'a>(
    constraints: &mut Constraints<'_, 'a>,
    result: &Node<'a>,
    source_names: &[(&'a str, Slot)],
) -> Result<(), Problem> {
    // A result that is only a register may give its value another type, as a bitcast does.
    let is_retyped = matches!(result.op, Op::Leaf(Leaf::RegisterClass(_)));
    let mut named = Vec::new();
    result.visit(&mut |node| {
        if let (Some(name), Some(slot)) = (node.name, node.slots.get(0)) {
            named.push((name, slot));
        }
    });
    for (name, slot) in named {
        let Some(&(_, leader)) = source_names.iter().find(|(other, _)| *other == name) else {
            let message = format!("the result uses `${name}`, which the pattern does not name");
            let known = source_names.iter().map(|(name, _)| *name);
            return Err(Problem::of_name(name, message).suggesting(name, known));
        };
        if !is_retyped {
            constraints.add(Constraint::Follows(slot, leader), Cause::SameName(name));
        }
    }
    Ok(())
}

fn add_instruction_slots(node: &Node<'_>, slots: &mut Vec<Slot>) {
    for child in &node.children {
        add_instruction_slots(child, slots);
    }
    if matches!(node.op, Op::Instruction(_)) {
        slots.extend(node.slots.iter());
    }
}

/// Makes a node, with a slot of its own, of each transform that a fragment left in a result.
fn lift_transforms(node: &mut Node<'_>, constraints: &mut Constraints<'_, '_>) {
    for child in &mut node.children {
        lift_transforms(child, constraints);
    }
    if node.transform.is_some() {
        node.lift_transform();
        node.slots = constraints.new_slots(1);
    }
}

/// Between two instructions only the register class matters, so the first of its types will do.
/// Returns whether there was such a choice to make.
fn choose_first_type(solver: &mut Solver<'_, '_>, instruction_slots: &[Slot]) -> bool {
    let Some(&slot) = instruction_slots.iter().find(|&&slot| solver.is_open(slot)) else {
        return false;
    };
    solver.choose_first_type(slot);
    true
}

/// Fails if some node has no type in any mode, or several in a mode that has no conflict.
fn check_solved<'a>(
    vocabulary: &Vocabulary<'a>,
    solvers: &[Solver<'_, 'a>],
    trees: &[&Node<'a>],
    written_slots: Slots,
) -> Result<(), Problem> {
    let isa = &vocabulary.isa;
    let node_where = |holds: &dyn Fn(Slot) -> bool| {
        trees.iter().find_map(|tree| tree.find(&|node| node.slots.iter().any(holds)))
    };
    let is_hopeless =
        |slot: Slot| solvers.iter().all(|solver| solver.types[slot] == Some(TypeSet::EMPTY));
    if solvers.iter().all(|solver| solver.conflict.is_some()) && node_where(&is_hopeless).is_some()
    {
        let describe = |slot| node_where(&|other| other == slot).map(Node::describe);
        return Err(explain(&isa.types, &isa.modes, solvers, &describe));
    }
    for solver in solvers.iter().filter(|solver| solver.conflict.is_none()) {
        if !solver.has_open(written_slots) {
            continue;
        }
        let is_unsettled = |slot| written_slots.contains(slot) && solver.is_open(slot);
        let Some(node) = node_where(&is_unsettled) else { continue };
        let slot = node.slots.iter().find(|&slot| solver.is_open(slot));
        let choices = slot.and_then(|slot| solver.types[slot]).unwrap_or_default();
        let message = format!(
            "the type of {} is not settled: it could be {}",
            node.describe(),
            list_of_types(&isa.types, choices)
        );
        return Err(Problem::new(message).with_help("add a cast, as in `(i32 ...)`"));
    }
    Ok(())
}

/// What each slot can be in one mode, where anything is known of it.
pub(super) struct PartialTyping {
    pub mode: Mode,
    pub types: IdVec<Slot, Option<TypeSet>>,
}

/// Types `trees` as far as they go outside any pattern. The default mode comes first.
pub(super) fn infer_alone<'a>(
    vocabulary: &Vocabulary<'a>,
    trees: &mut [Node<'a>],
) -> Result<Vec<PartialTyping>, Problem> {
    let mut gatherer = Gatherer::new(vocabulary);
    for tree in &mut *trees {
        gatherer.declare(tree)?;
    }
    for tree in &*trees {
        gatherer.gather(tree)?;
    }
    join_names(&mut gatherer.constraints, trees);
    let solvers = Solver::solve_all(&gatherer.constraints).into_iter();
    Ok(solvers.map(|solver| PartialTyping { mode: solver.mode, types: solver.types }).collect_vec())
}

/// Keeps what casts on a fragment's parameters imply for its other nodes, since the parameters
/// themselves are replaced. A fragment that is wrong is left for its uses to report.
pub(super) fn annotate_fragment<'a>(
    vocabulary: &mut Vocabulary<'a>,
    def: Record<'a>,
    trees: &mut [Node<'a>],
) {
    let Ok(typings) = infer_alone(vocabulary, trees) else { return };
    let known_in_every_mode = |slot: Slot| -> Option<ByMode> {
        typings.iter().map(|typing| Some((typing.mode, typing.types[slot]?))).collect()
    };
    for tree in trees {
        tree.visit_mut(&mut |node| {
            for (result, slot) in node.slots.iter().enumerate() {
                let Some(types) = known_in_every_mode(slot) else { continue };
                let types = vocabulary.types.add(types);
                node.annotations.push(Annotation { result, types, from: def });
            }
        });
    }
}
