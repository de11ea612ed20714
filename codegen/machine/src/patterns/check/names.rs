//! The names in a pattern, and what it means to use one twice.

use crate::patterns::ids::ArgumentId;
use crate::patterns::problem::Problem;
use crate::patterns::tree::{Leaf, Node, Op};
use crate::patterns::vocabulary::Vocabulary;

/// Each name must lead from the source to the result, or tie two parts of the source together.
pub(super) fn check<'a>(
    vocabulary: &Vocabulary<'a>,
    source: &Node<'a>,
    result: &Node<'a>,
) -> Result<(), Problem> {
    let (mut named, mut used) = (Vec::new(), Vec::new());
    source.visit(&mut |node| {
        if let Some(name) = node.name {
            named.push((name, node));
        }
    });
    result.visit(&mut |node| {
        if let Some(name) = node.name {
            used.push(name);
        }
    });
    if let Some(name) = used.iter().find(|&name| named.iter().all(|(other, _)| other != name)) {
        return Err(Problem::of_name(
            name,
            format!("the result uses `${name}`, which one alternative does not name"),
        ));
    }
    for &(name, node) in &named {
        let mut other_uses = Vec::new();
        for &(other_name, other) in &named {
            if !std::ptr::eq(other, node) && other_name == name {
                other_uses.push(other);
            }
        }
        if other_uses.is_empty() && !used.contains(&name) {
            return Err(Problem::of_name(
                name,
                format!("`${name}` is named, but the result does not use it"),
            )
            .with_help("to match a value and drop it, write `srcvalue` with a cast"));
        }
        if let Some(other) = other_uses.iter().find(|other| disagree(vocabulary, node, other)) {
            return Err(Problem::of_name(
                name,
                format!(
                    "`${name}` is `{}` in one place, but `{}` in another",
                    node.def_name(),
                    other.def_name()
                ),
            ));
        }
    }
    Ok(())
}

/// Whether two uses of one name leave it unclear what the result gets.
fn disagree<'a>(vocabulary: &Vocabulary<'a>, first: &Node<'a>, second: &Node<'a>) -> bool {
    if first.def == second.def || first.def.is_none() || second.def.is_none() {
        return false;
    }
    // With the prelude, a use that says no more than a type agrees with any other.
    let says_more = |node: &Node| match node.op {
        Op::Leaf(leaf) => matches!(leaf, Leaf::RegisterClass(_) | Leaf::Complex(_)),
        _ => node.children.is_empty(),
    };
    vocabulary.isa.schema.is_llvm()
        || (says_more(first) && says_more(second) && first.op != second.op)
}

/// Keeps [`Node::copy_of`] only where the selector must test that two copies are the same value.
pub(super) fn forget_needless_copies<'a>(vocabulary: &Vocabulary<'a>, source: &mut Node<'a>) {
    let mut ids: Vec<ArgumentId> = Vec::new();
    source.visit(&mut |node| ids.extend(&node.copy_of));
    if ids.is_empty() {
        return;
    }
    source.visit_mut(&mut |node| {
        if !node.copy_of.is_empty() && has_one_value(vocabulary, node) {
            node.copy_of.clear();
        }
        node.copy_of.retain(|id| ids.iter().filter(|&other| other == id).count() > 1);
    });
}

/// Whether all that `node` matches in one DAG is equal, given the values of its names. Two loads
/// from one address need not be, nor two of `srcvalue`.
fn has_one_value<'a>(vocabulary: &Vocabulary<'a>, node: &Node<'a>) -> bool {
    match node.op {
        _ if node.name.is_some() => true,
        Op::Leaf(leaf) => {
            matches!(leaf, Leaf::Int(_) | Leaf::Splat(_) | Leaf::CondCode | Leaf::ValueType)
        }
        op => {
            let properties = vocabulary.properties(op);
            !properties.has_chain
                && properties.effects.is_empty()
                && !node.children.is_empty()
                && node.children.iter().all(|child| has_one_value(vocabulary, child))
        }
    }
}
