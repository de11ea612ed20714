//! Pass 4: adds the forms in which commutative operands are swapped and associative ones regrouped.

use std::hash::{Hash, Hasher};

use rustc_hash::{FxHashMap, FxHasher};
use tdgen_dsl::{Error, Severity};

use super::family::Form;
use super::flaw::{Flaw, MOST_FORMS};
use super::infer::Typing;
use super::names;
use super::tree::{Leaf, Node, Op, combinations};
use super::vocabulary::Vocabulary;
use crate::isa::release;

/// The variants of `forms`, without any that some form with the same predicates already matches.
pub(super) fn of_all<'a>(
    vocabulary: &Vocabulary<'a>,
    forms: &[Form<'a>],
) -> Result<Vec<Form<'a>>, Error> {
    let mut variants: Vec<Form> = Vec::new();
    let mut known: FxHashMap<u64, Vec<usize>> = FxHashMap::default();
    for (index, form) in forms.iter().enumerate() {
        known.entry(shape_hash(form)).or_default().push(index);
    }
    for form in forms {
        let can_move = |node: &Node| {
            let properties = vocabulary.properties(node.op);
            properties.is_commutative || properties.is_associative
        };
        if form.source.find(&can_move).is_none() {
            continue;
        }
        let arranger = Arranger::new(vocabulary, form);
        let sources = arranger
            .arrangements(&form.source)
            .map_err(|flaw| flaw.in_def(form.family.def, Severity::Error))?;
        for source in sources {
            let variant = Form { family: form.family.clone(), source };
            let alike = known.entry(shape_hash(&variant)).or_default();
            let covers = |&index: &usize| {
                let other = forms.get(index).unwrap_or_else(|| &variants[index - forms.len()]);
                let typings: Vec<_> = other.typings().map(|(_, typing)| typing).collect();
                // A form that repeats a name matches less than it looks. LLVM's list overlooks that.
                let is_narrower = !vocabulary.isa.schema.is_llvm()
                    && other.family.def != form.family.def
                    && names::repeated(&other.source)
                        .iter()
                        .any(|name| !arranger.repeated.contains(name));
                other.family.predicates == form.family.predicates
                    && !is_narrower
                    && typings
                        .iter()
                        .map(|it| it.mode)
                        .eq(arranger.typings.iter().map(|it| it.mode))
                    && arranger.match_alike(&variant.source, &other.source, &typings)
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
        (node.op, &node.checks, typing.map(|(_, typing)| &typing.types[node.slots.clone()]))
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
    node.children.split_last().is_some_and(|(last, others)| {
        others.iter().any(is_constant)
            && !is_constant(last)
            && vocabulary.properties(node.op).is_commutative
    })
}

struct Arranger<'f, 'a> {
    vocabulary: &'f Vocabulary<'a>,
    typings: Vec<&'f Typing>,
    /// Names that are used twice. Only for those does it matter where they stand.
    repeated: Vec<&'a str>,
}

impl<'f, 'a> Arranger<'f, 'a> {
    fn new(vocabulary: &'f Vocabulary<'a>, form: &'f Form<'a>) -> Self {
        Arranger {
            vocabulary,
            typings: form.typings().map(|(_, typing)| typing).collect(),
            repeated: names::repeated(&form.source),
        }
    }

    /// Whether `ours` matches just what `theirs` does, which has the types `their_typings`.
    fn match_alike(&self, ours: &Node<'a>, theirs: &Node<'a>, their_typings: &[&Typing]) -> bool {
        let have_one_type = |(a, b): (&&Typing, &&Typing)| {
            a.types[ours.slots.clone()] == b.types[theirs.slots.clone()]
        };
        (ours.op, ours.def, &ours.checks, ours.transform)
            == (theirs.op, theirs.def, &theirs.checks, theirs.transform)
            && ours.children.len() == theirs.children.len()
            && (ours.name == theirs.name
                || !ours.name.is_some_and(|name| self.repeated.contains(&name)))
            && self.typings.iter().zip(their_typings).all(have_one_type)
            && ours
                .children
                .iter()
                .zip(&theirs.children)
                .all(|(a, b)| self.match_alike(a, b, their_typings))
    }

    /// The distinct ways to write `node`.
    fn arrangements(&self, node: &Node<'a>) -> Result<Vec<Node<'a>>, Flaw> {
        if !matches!(node.op, Op::Node(_) | Op::Intrinsic(_)) {
            return Ok(vec![node.clone()]);
        }
        let (properties, mut found) = (self.vocabulary.properties(node.op), Vec::new());
        let mut chain = Vec::new();
        if properties.is_associative {
            add_chain_operands(node, node.op, &mut chain);
        }
        if chain.len() == release::REGROUPED_OPERANDS {
            let operands = chain
                .into_iter()
                .map(|operand| self.arrangements(operand))
                .collect::<Result<Vec<_>, _>>()?;
            for is_pair_first in [true, false] {
                // Each order gives the operands of the pair, and then the single one.
                let orders: &[[usize; 3]] = match (properties.is_commutative, is_pair_first) {
                    (true, _) => {
                        &[[0, 1, 2], [1, 0, 2], [0, 2, 1], [2, 0, 1], [1, 2, 0], [2, 1, 0]]
                    }
                    (false, true) => &[[0, 1, 2]],
                    (false, false) => &[[1, 2, 0]],
                };
                for order in orders {
                    let [a, b, single] = order.map(|index| operands[index].clone());
                    let mut pairs = Vec::new();
                    self.add_combinations(node, vec![a, b], &mut pairs)?;
                    let sides =
                        if is_pair_first { vec![pairs, single] } else { vec![single, pairs] };
                    self.add_combinations(node, sides, &mut found)?;
                }
            }
            return Ok(found);
        }

        let mut choices = node
            .children
            .iter()
            .map(|child| self.arrangements(child))
            .collect::<Result<Vec<_>, _>>()?;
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

    fn add_combinations(
        &self,
        node: &Node<'a>,
        choices: Vec<Vec<Node<'a>>>,
        found: &mut Vec<Node<'a>>,
    ) -> Result<(), Flaw> {
        let count =
            choices.iter().fold(1, |count: usize, choice| count.saturating_mul(choice.len()));
        if count.saturating_add(found.len()) > MOST_FORMS {
            return Err(Flaw::too_many_forms());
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
        node.children.iter().for_each(|child| add_chain_operands(child, op, operands));
    } else {
        operands.push(node);
    }
}
