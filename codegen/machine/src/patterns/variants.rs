//! Pass 4: adds the forms in which commutative operands are swapped and associative ones regrouped.

use std::hash::{Hash, Hasher};

use rustc_hash::{FxHashMap, FxHasher};
use tdgen_dsl::collecting::Collect;
use tdgen_dsl::{Error, Severity};

use super::pattern::{Form, Typing};
use super::problem::{MOST_FORMS, Problem};
use super::tree::{Leaf, Node, Op, combination_count, combinations};
use super::vocabulary::Vocabulary;
use crate::isa::release;

/// The variants of `forms`, without any that some form with the same predicates already matches.
pub(super) fn of_all<'a>(
    vocabulary: &Vocabulary<'a>,
    forms: &[Form<'a>],
) -> Result<Vec<Form<'a>>, Error> {
    let mut variants: Vec<Form> = Vec::new();
    // By the hash of their shape: positions in `forms`, which go on in `variants`.
    let mut known: FxHashMap<u64, Vec<usize>> = FxHashMap::default();
    for (index, form) in forms.iter().enumerate() {
        known.entry(shape_hash(form)).or_default().push(index);
    }
    for form in forms {
        let can_move = |node: &Node| {
            let properties = vocabulary.properties(node.op);
            properties.is_commutative || properties.is_associative
        };
        if !form.source.has(&can_move) {
            continue;
        }
        let permuter = Permuter::new(vocabulary, form);
        let sources = permuter
            .permutations(&form.source)
            .map_err(|problem| problem.in_def(form.family.def, Severity::Error))?;
        for source in sources {
            let variant = Form { family: form.family.clone(), source };
            let alike = known.entry(shape_hash(&variant)).or_default();
            let covers = |&index: &usize| {
                let other = forms.get(index).unwrap_or_else(|| &variants[index - forms.len()]);
                permuter.is_covered(&variant, other)
            };
            if !alike.iter().any(covers) {
                alike.push(forms.len() + variants.len());
                variants.push(variant);
            }
        }
    }
    Ok(variants)
}

/// Equal for forms that match the same trees.
fn shape_hash(form: &Form<'_>) -> u64 {
    let (mut hasher, typing) = (FxHasher::default(), form.typings().next());
    form.family.predicates.hash(&mut hasher);
    form.source.visit(&mut |node| {
        (node.op, &node.checks, typing.map(|(_, typing)| &typing.types[node.slots]))
            .hash(&mut hasher);
    });
    hasher.finish()
}

/// Whether `node` has a constant where none can be: LLVM's DAG moves it to the end.
pub(super) fn has_misplaced_constant<'a>(vocabulary: &Vocabulary<'a>, node: &Node<'a>) -> bool {
    let is_constant = |node: &Node| match node.op {
        Op::Node(_) => node.def_name() == release::CONSTANT,
        op => matches!(op, Op::Leaf(Leaf::Int(_) | Leaf::Splat(_))),
    };
    let Some((last, others)) = node.children.split_last() else { return false };
    others.iter().any(is_constant)
        && !is_constant(last)
        && vocabulary.properties(node.op).is_commutative
}

/// Makes the variants of one form.
struct Permuter<'f, 'a> {
    vocabulary: &'f Vocabulary<'a>,
    typings: Vec<&'f Typing>,
    /// Names that are used twice. Only for those does it matter where they stand.
    repeated: Vec<&'a str>,
}

impl<'f, 'a> Permuter<'f, 'a> {
    fn new(vocabulary: &'f Vocabulary<'a>, form: &'f Form<'a>) -> Self {
        Permuter {
            vocabulary,
            typings: form.typings().map(|(_, typing)| typing).collect_vec(),
            repeated: form.source.repeated_names(),
        }
    }

    /// Whether `other` already matches all that `variant` does, under the same predicates.
    fn is_covered(&self, variant: &Form<'a>, other: &Form<'a>) -> bool {
        if other.family.predicates != variant.family.predicates {
            return false;
        }
        // A form that repeats a name matches less than it looks. LLVM's list overlooks that.
        if !self.vocabulary.isa.schema.is_llvm()
            && other.family.def != variant.family.def
            && other.source.repeated_names().iter().any(|name| !self.repeated.contains(name))
        {
            return false;
        }
        let typings = other.typings().map(|(_, typing)| typing).collect_vec();
        let has_same_modes =
            typings.iter().map(|it| it.mode).eq(self.typings.iter().map(|it| it.mode));
        has_same_modes && self.match_alike(&variant.source, &other.source, &typings)
    }

    /// Whether `ours` matches just what `theirs` does, which has the types `their_typings`.
    fn match_alike(&self, ours: &Node<'a>, theirs: &Node<'a>, their_typings: &[&Typing]) -> bool {
        let is_same_node = ours.op == theirs.op
            && ours.def == theirs.def
            && ours.checks == theirs.checks
            && ours.transform == theirs.transform
            && ours.children.len() == theirs.children.len();
        if !is_same_node {
            return false;
        }
        if ours.name != theirs.name && ours.name.is_some_and(|name| self.repeated.contains(&name)) {
            return false;
        }
        for (our_typing, their_typing) in self.typings.iter().zip(their_typings) {
            if our_typing.types[ours.slots] != their_typing.types[theirs.slots] {
                return false;
            }
        }
        let mut pairs = ours.children.iter().zip(&theirs.children);
        pairs.all(|(ours, theirs)| self.match_alike(ours, theirs, their_typings))
    }

    /// The distinct ways to write `node`.
    fn permutations(&self, node: &Node<'a>) -> Result<Vec<Node<'a>>, Problem> {
        if !matches!(node.op, Op::Node(_) | Op::Intrinsic(_)) {
            return Ok(vec![node.clone()]);
        }
        let properties = self.vocabulary.properties(node.op);
        if properties.is_associative {
            let mut operands = Vec::new();
            add_chain_operands(node, node.op, &mut operands);
            if operands.len() == release::REGROUPED_OPERANDS {
                return self.regroupings(node, &operands, properties.is_commutative);
            }
        }

        let (mut choices, mut found) = (Vec::new(), Vec::new());
        for child in &node.children {
            choices.push(self.permutations(child)?);
        }
        let is_fixed_register = |child: &Node| matches!(child.op, Op::Leaf(Leaf::Register(_)));
        if properties.is_commutative
            && node.children.get(..2).is_some_and(|pair| !pair.iter().any(is_fixed_register))
        {
            self.add_combinations(node, choices.clone(), &mut found)?;
            choices.swap(0, 1);
        }
        self.add_combinations(node, choices, &mut found)?;
        Ok(found)
    }

    /// The distinct ways to join three `operands` with two uses of the associative `node`.
    fn regroupings(
        &self,
        node: &Node<'a>,
        operands: &[&Node<'a>],
        is_commutative: bool,
    ) -> Result<Vec<Node<'a>>, Problem> {
        let (mut choices, mut found) = (Vec::new(), Vec::new());
        for operand in operands {
            choices.push(self.permutations(operand)?);
        }
        for is_pair_first in [true, false] {
            // Each order gives the operands of the pair, and then the single one.
            let orders: &[[usize; 3]] = match (is_commutative, is_pair_first) {
                (true, _) => &[[0, 1, 2], [1, 0, 2], [0, 2, 1], [2, 0, 1], [1, 2, 0], [2, 1, 0]],
                (false, true) => &[[0, 1, 2]],
                (false, false) => &[[1, 2, 0]],
            };
            for &[a, b, single] in orders {
                let mut pairs = Vec::new();
                let pair = vec![choices[a].clone(), choices[b].clone()];
                self.add_combinations(node, pair, &mut pairs)?;
                let single = choices[single].clone();
                let sides = if is_pair_first { vec![pairs, single] } else { vec![single, pairs] };
                self.add_combinations(node, sides, &mut found)?;
            }
        }
        Ok(found)
    }

    /// Adds to `found` what it lacks of `node` with one of the `choices` for each child.
    fn add_combinations(
        &self,
        node: &Node<'a>,
        choices: Vec<Vec<Node<'a>>>,
        found: &mut Vec<Node<'a>>,
    ) -> Result<(), Problem> {
        if combination_count(&choices).saturating_add(found.len()) > MOST_FORMS {
            return Err(Problem::too_many_forms());
        }
        for children in combinations(choices) {
            let new = node.with_children(children);
            let is_known = |old: &Node<'a>| self.match_alike(&new, old, &self.typings);
            if !has_misplaced_constant(self.vocabulary, &new) && !found.iter().any(is_known) {
                found.push(new);
            }
        }
        Ok(())
    }
}

/// The operands of nested uses of `op`. A use that is named or checked stays whole.
fn add_chain_operands<'n, 'a>(node: &'n Node<'a>, op: Op, operands: &mut Vec<&'n Node<'a>>) {
    let is_plain = node.name.is_none()
        && node.checks.is_empty()
        && node.check_operands.is_empty()
        && node.copy_of.is_empty()
        && node.transform.is_none();
    if node.op == op && is_plain && node.children.len() == 2 {
        for child in &node.children {
            add_chain_operands(child, op, operands);
        }
    } else {
        operands.push(node);
    }
}
