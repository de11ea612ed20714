//! Pass 5: makes a rule of each form in each mode, and puts them in the order in which they are tried.

use std::cmp::Reverse;

use tdgen_dsl::collecting::Collect;
use tdgen_dsl::sorting::Order;
use tdgen_dsl::{Error, Record};

use super::pattern::{Form, Typing};
use super::tree::{Leaf, Node, Op};
use super::vocabulary::Vocabulary;
use crate::isa::release::{self, complexity};
use crate::isa::{Mode, is_set, optional};

/// One form in one hardware mode, or in all if its types are alike in them.
pub struct Rule {
    /// An index into the forms.
    pub form: usize,
    /// An index into the typings of the form's pattern.
    pub typing: usize,
    /// Modes, and whether each must hold or must not.
    pub modes: Vec<(Mode, bool)>,
    pub rank: Rank,
}

/// The smaller is tried first. Between equals, [`TieBreak`] decides.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rank {
    pub complexity: Reverse<i64>,
    /// About how many instructions the result has.
    pub cost: i64,
    pub code_size: i64,
}

/// The order in which LLVM comes to know its patterns, which decides between equal ranks.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum TieBreak {
    /// By the place of its def in the source.
    Written(usize),
    /// By its place among the forms.
    Variant(usize),
    /// A form whose types depend on the mode is replaced, last of all, by a copy for each mode.
    ForMode { form: usize, is_default_mode: bool },
}

impl TieBreak {
    fn of(rule: &Rule, forms: &[Form<'_>], written_count: usize) -> Self {
        let family = &forms[rule.form].family;
        if family.typings.len() > 1 {
            let is_default_mode = family.typings[rule.typing].mode == Mode::DEFAULT;
            TieBreak::ForMode { form: rule.form, is_default_mode }
        } else if rule.form >= written_count {
            TieBreak::Variant(rule.form)
        } else {
            TieBreak::Written(family.def.sequence())
        }
    }
}

/// `forms` has the written ones first, `written_count` of them, and then their variants.
pub(super) fn rules<'a>(
    vocabulary: &Vocabulary<'a>,
    forms: &[Form<'a>],
    written_count: usize,
) -> Result<Vec<Rule>, Error> {
    let mut rules = Vec::new();
    let mut costs = vec![None; vocabulary.isa.instructions.all.len()];
    for (index, form) in forms.iter().enumerate() {
        let (cost, code_size) = cost(&form.family.result, &mut costs)?;
        let all = &form.family.typings;
        let is_alike_in_all_modes = all.iter().all(|typing| typing.types == all[0].types);
        let rule_count = if is_alike_in_all_modes { 1 } else { all.len() };
        for (typing_index, typing) in form.typings().take(rule_count) {
            let modes = match typing.mode {
                _ if is_alike_in_all_modes => Vec::new(),
                Mode::DEFAULT => all[1..].iter().map(|other| (other.mode, false)).collect_vec(),
                mode => vec![(mode, true)],
            };
            let complexity = form.family.added_complexity + size(vocabulary, &form.source, typing);
            let rank = Rank { complexity: Reverse(complexity), cost, code_size };
            rules.push(Rule { form: index, typing: typing_index, modes, rank });
        }
    }
    rules.order_by_cached_key(|rule| (rule.rank, TieBreak::of(rule, forms, written_count)));
    Ok(rules)
}

/// How much of a DAG the tree covers.
fn size<'a>(vocabulary: &Vocabulary<'a>, node: &Node<'a>, typing: &Typing) -> i64 {
    if let Some(complex) = node.complex() {
        return complexity::NODE + vocabulary.complexes[complex].complexity;
    }
    let own = match node.op {
        Op::Leaf(Leaf::Int(_)) => complexity::NUMBER,
        // In LLVM's DAG its number is an operand.
        Op::Intrinsic(_) => complexity::NODE + complexity::NUMBER,
        _ => complexity::NODE,
    };
    let checks = |node: &Node| if node.checks.is_empty() { 0 } else { complexity::PREDICATES };
    let operand = |child: &Node<'a>| match child.op {
        Op::Leaf(Leaf::Int(_)) => complexity::NUMBER,
        Op::Leaf(Leaf::Splat(_)) => complexity::SPLAT,
        Op::Leaf(Leaf::Complex(_)) => size(vocabulary, child, typing),
        Op::Leaf(_) => checks(child),
        _ if typing.types[child.slots.first()] == Some(vocabulary.isa.types.other) => 0,
        _ => size(vocabulary, child, typing),
    };
    own + checks(node) + node.children.iter().map(operand).sum::<i64>()
}

/// The cost and the code size of a result, as [`Rank`] has them. `known` has those of each
/// instruction that has been read.
fn cost(node: &Node<'_>, known: &mut [Option<(i64, i64)>]) -> Result<(i64, i64), Error> {
    let mut sum = (0, 0);
    if let (Op::Instruction(index), Some(def)) = (node.op, node.def) {
        sum = match known[index] {
            Some(own) => own,
            None => *known[index].insert(cost_of_instruction(def)?),
        };
    }
    for child in &node.children {
        let (cost, code_size) = cost(child, known)?;
        sum = (sum.0 + cost, sum.1 + code_size);
    }
    Ok(sum)
}

fn cost_of_instruction(def: Record<'_>) -> Result<(i64, i64), Error> {
    let extra = if is_set(def, "usesCustomInserter")? { release::CUSTOM_INSERTER_COST } else { 0 };
    Ok((1 + extra, optional::<i32>(def, "CodeSize")?.unwrap_or(0).into()))
}
