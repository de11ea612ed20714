//! Pass 3: finds the type of every node of a pattern, in each hardware mode.

use tdgen_dsl::Record;

use super::constraints::{Cause, Constraints, Demand, Slot};
use super::contradiction::{explain, list_of_types};
use super::flaw::Flaw;
use super::inline::with_own_transform;
use super::read::Replacement;
use super::solve::{Solver, modes_in};
use super::tree::{Hint, Leaf, Node, Op};
use super::vocabulary::Vocabulary;
use crate::isa::{Mode, TypeSet, Vt};

/// The type of each slot in one mode. A slot has none if its tree is impossible in that mode.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Typing {
    pub mode: Mode,
    pub types: Vec<Option<Vt>>,
    /// The slots that could be several types. Only a fragment's transform may be, since it needs none.
    pub open: Vec<(Slot, TypeSet)>,
}

impl Typing {
    pub fn set_at(&self, slot: Slot) -> Option<TypeSet> {
        let open = self.open.iter().find(|(other, _)| *other == slot);
        open.map(|(_, set)| *set).or(self.types[slot].map(TypeSet::of))
    }

    pub fn allows(&self, tree: &Node<'_>) -> bool {
        tree.find(&|node| node.slots.clone().any(|slot| self.types[slot].is_none())).is_none()
    }
}

/// Gives the nodes their slots, and makes the result's transforms into nodes. The alternatives are
/// typed together, since they share the result.
pub(super) fn infer<'a>(
    vocabulary: &Vocabulary<'a>,
    sources: &mut [Node<'a>],
    result: &mut Node<'a>,
    replacements: &[Replacement],
) -> Result<Vec<Typing>, Flaw> {
    let mut constraints = Constraints::new(vocabulary);
    sources.iter_mut().try_for_each(|source| constraints.declare(source))?;
    let source_slots = 0..constraints.slot_count;
    sources.iter().try_for_each(|source| constraints.gather(source))?;
    let source_names = join_names(&mut constraints, sources);
    let source_end = constraints.all.len();

    constraints.declare(result)?;
    constraints.gather(result)?;
    follow_names(&mut constraints, result, &source_names)?;
    join_names(&mut constraints, std::slice::from_ref(result));
    let result_end = constraints.all.len();
    for source in &*sources {
        for (index, slot) in source.slots.clone().enumerate() {
            let output = match replacements.get(index) {
                Some(&Replacement::Output(output)) => output,
                _ => index,
            };
            let links = result
                .slots
                .clone()
                .nth(output)
                .map(|new| (Demand::Same(slot, new), Cause::Replaces));
            constraints.all.extend(links);
        }
    }
    let links_end = constraints.all.len();
    join_copies(&mut constraints, sources);
    let (copies_end, lifted_start) = (constraints.all.len(), constraints.slot_count);

    // The operand that a fragment's transform fills types both the transform and what it is given.
    let mut instruction_slots = Vec::new();
    add_instruction_slots(result, &mut instruction_slots);
    if result.find(&|node| node.transform.is_some()).is_some() {
        lift_transforms(result, &mut constraints.slot_count);
        constraints.gather(result)?;
    }

    let solve = |mode| {
        let mut solver = Solver::new(vocabulary, &constraints.all, constraints.slot_count, mode);
        loop {
            solver.settle(0..source_end);
            solver.settle(source_end..result_end);
            if solver.settle(result_end..links_end) {
                continue;
            }
            let has_progressed = if source_slots.clone().any(|slot| solver.is_open(slot)) {
                solver.settle_open(links_end..copies_end)
            } else {
                choose_freely(&mut solver, &instruction_slots)
            };
            if !has_progressed {
                break;
            }
        }
        solver.settle(copies_end..constraints.all.len());
        solver
    };
    let solvers: Vec<_> = modes_in(vocabulary, &constraints.all).into_iter().map(solve).collect();
    let trees: Vec<_> = sources.iter().chain([&*result]).collect();
    check_solved(vocabulary, &constraints, &solvers, &trees, lifted_start)?;
    let typing = |solver: Solver| Typing {
        mode: solver.mode,
        types: solver.types.iter().map(|types| types.as_ref()?.iter().next()).collect(),
        open: (lifted_start..solver.types.len())
            .filter(|&slot| solver.is_open(slot))
            .filter_map(|slot| Some((slot, solver.types[slot]?)))
            .collect(),
    };
    Ok(solvers.into_iter().map(typing).collect())
}

/// Gives nodes of one name one type. Returns the first slot of each name.
fn join_names<'a>(
    constraints: &mut Constraints<'_, 'a>,
    trees: &[Node<'a>],
) -> Vec<(&'a str, Slot)> {
    let mut firsts: Vec<(&str, Slot)> = Vec::new();
    for tree in trees {
        tree.visit(&mut |node| {
            let (Some(name), Some(slot)) = (node.name, node.slots.clone().next()) else { return };
            match firsts.iter().find(|(other, _)| *other == name) {
                Some(&(_, first)) => {
                    constraints.add(Demand::Same(first, slot), Cause::SameName(name))
                }
                None => firsts.push((name, slot)),
            }
        });
    }
    firsts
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
                return latest.push(node);
            };
            let (ours, theirs) = (node.slots.start, earlier.slots.start);
            constraints.add(Demand::Follows(ours, theirs), Cause::SameOperand);
            constraints.add(Demand::Follows(theirs, ours), Cause::SameOperand);
            *earlier = node;
        });
    }
}

fn follow_names<'a>(
    constraints: &mut Constraints<'_, 'a>,
    result: &Node<'a>,
    source_names: &[(&'a str, Slot)],
) -> Result<(), Flaw> {
    // A result that is only a register may give its value another type, as a bitcast does.
    let is_retyped = matches!(result.op, Op::Leaf(Leaf::RegisterClass(_)));
    let mut named = Vec::new();
    result.visit(&mut |node| named.extend(node.name.zip(node.slots.clone().next())));
    for (name, slot) in named {
        let Some(&(_, leader)) = source_names.iter().find(|(other, _)| *other == name) else {
            let flaw = Flaw::of_name(
                name,
                format!("the result uses `${name}`, which the pattern does not name"),
            );
            return Err(flaw.suggesting(name, source_names.iter().map(|(name, _)| *name)));
        };
        if !is_retyped {
            constraints.add(Demand::Follows(slot, leader), Cause::SameName(name));
        }
    }
    Ok(())
}

/// The results of instructions, innermost first.
fn add_instruction_slots(node: &Node<'_>, slots: &mut Vec<Slot>) {
    node.children.iter().for_each(|child| add_instruction_slots(child, slots));
    slots.extend(node.slots.clone().filter(|_| matches!(node.op, Op::Instruction(_))));
}

fn lift_transforms(node: &mut Node<'_>, slot_count: &mut usize) {
    node.children.iter_mut().for_each(|child| lift_transforms(child, slot_count));
    if node.transform.is_some() {
        let inner = std::mem::replace(node, Node::new(Op::Transform, None, Vec::new()));
        *node = Node { slots: *slot_count..*slot_count + 1, ..with_own_transform(inner) };
        *slot_count += 1;
    }
}

/// Between two instructions only the register class matters, so the first of its types will do.
fn choose_freely(solver: &mut Solver<'_, '_>, instruction_slots: &[Slot]) -> bool {
    let open = instruction_slots.iter().find(|&&slot| solver.is_open(slot));
    open.map(|&slot| {
        solver.types[slot] = solver.types[slot].and_then(|set| set.iter().next()).map(TypeSet::of)
    })
    .is_some()
}

fn check_solved<'a>(
    vocabulary: &Vocabulary<'a>,
    constraints: &Constraints<'_, 'a>,
    solvers: &[Solver<'_, 'a>],
    trees: &[&Node<'a>],
    lifted_start: Slot,
) -> Result<(), Flaw> {
    let node_where = |holds: &dyn Fn(Slot) -> bool| {
        trees.iter().find_map(|tree| tree.find(&|node| node.slots.clone().any(holds)))
    };
    let is_hopeless =
        |slot| solvers.iter().all(|solver| solver.types[slot] == Some(TypeSet::EMPTY));
    if solvers.iter().all(|solver| solver.conflict.is_some()) && node_where(&is_hopeless).is_some()
    {
        return Err(explain(vocabulary, constraints, solvers, trees));
    }
    for solver in solvers.iter().filter(|solver| solver.conflict.is_none()) {
        if let Some(node) = node_where(&|slot| slot < lifted_start && solver.is_open(slot)) {
            let open = node
                .slots
                .clone()
                .filter(|&slot| solver.is_open(slot))
                .find_map(|slot| solver.types[slot]);
            let choices = list_of_types(&vocabulary.isa.types, open.unwrap_or_default());
            return Err(Flaw::new(format!(
                "the type of {} is not settled: it could be {choices}",
                node.describe()
            ))
            .with_help("add a cast, as in `(i32 ...)`"));
        }
    }
    Ok(())
}

/// What each slot can be, if anything is known of it.
type Narrowed = Vec<Option<TypeSet>>;

/// Types `trees` as far as they go alone, in each mode.
pub(super) fn infer_alone<'a>(
    vocabulary: &Vocabulary<'a>,
    trees: &mut [Node<'a>],
) -> Result<Vec<(Mode, Narrowed)>, Flaw> {
    let mut constraints = Constraints::new(vocabulary);
    trees.iter_mut().try_for_each(|tree| constraints.declare(tree))?;
    trees.iter().try_for_each(|tree| constraints.gather(tree))?;
    join_names(&mut constraints, trees);
    let solve = |mode| {
        let mut solver = Solver::new(vocabulary, &constraints.all, constraints.slot_count, mode);
        solver.settle(0..constraints.all.len());
        (mode, solver.types)
    };
    Ok(modes_in(vocabulary, &constraints.all).into_iter().map(solve).collect())
}

/// Keeps what casts on a fragment's parameters imply for its other nodes, since the parameters
/// themselves are replaced. A fragment that is wrong is left for its uses to report.
pub(super) fn settle_fragment<'a>(
    vocabulary: &mut Vocabulary<'a>,
    def: Record<'a>,
    trees: &mut [Node<'a>],
) {
    let Ok(solved) = infer_alone(vocabulary, trees) else { return };
    for tree in trees {
        tree.visit_mut(&mut |node| {
            for (result, slot) in node.slots.clone().enumerate() {
                let by_mode = solved
                    .iter()
                    .map(|(mode, types)| Some((*mode, types[slot]?)))
                    .collect::<Option<_>>();
                let hint =
                    |by_mode| Hint { result, types: vocabulary.sets.add(by_mode), from: def };
                node.hints.extend(by_mode.map(hint));
            }
        });
    }
}
