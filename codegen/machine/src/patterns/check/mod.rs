//! Takes one written pattern through inlining and inference, and checks what comes out.

mod names;
pub(super) mod numbers;
mod results;

use std::sync::Arc;

use tdgen_dsl::Record;

use super::infer;
use super::pattern::{Form, TypedPattern, Typing};
use super::problem::Problem;
use super::read::dag::WrittenPattern;
use super::read::inline::Inliner;
use super::tree::{Leaf, Node, Op, Side};
use super::variants;
use super::vocabulary::Vocabulary;
use crate::isa::release;

/// What comes of one written pattern.
#[derive(Default)]
pub(super) struct Checked<'a> {
    pub forms: Vec<Form<'a>>,
    /// Why an alternative was left out, if one was.
    pub omission: Option<Problem>,
}

pub(super) fn forms<'a>(
    vocabulary: &Vocabulary<'a>,
    inliner: &mut Inliner<'_, 'a>,
    def: Record<'a>,
    written: WrittenPattern<'a>,
) -> Result<Checked<'a>, Problem> {
    let WrittenPattern { source, result, replacements } = written;
    let mut sources = inliner.forms(source)?;
    let mut result = inliner.only_form(result)?;
    if sources.is_empty() {
        return Ok(Checked::default());
    }
    let typings = infer::infer(vocabulary, &mut sources, &mut result, &replacements)?;
    for tree in sources.iter_mut().chain([&mut result]) {
        drop_idle_bitcasts(tree, &typings);
        tree.visit_mut(&mut |node| node.annotations = Vec::new());
    }
    for source in &mut sources {
        numbers::check(vocabulary, source, Side::Source, &typings)?;
        names::forget_needless_copies(vocabulary, source);
    }
    numbers::check(vocabulary, &result, Side::Result, &typings)?;
    let mut predicates = def.get("Predicates")?;
    if !vocabulary.isa.schema.is_llvm() {
        results::add_predicates(vocabulary, &result, &mut predicates)?;
    }
    let family = Arc::new(TypedPattern {
        def,
        predicates,
        added_complexity: def.get::<i32>("AddedComplexity")?.into(),
        result,
        replacements,
        typings,
    });

    let (mut forms, mut omission) = (Vec::new(), None);
    for source in sources {
        let form = Form { family: family.clone(), source };
        if form.typings().next().is_none() {
            omission = Some(untyped(&form));
        } else if let Some(node) =
            form.source.find(&|node| variants::has_misplaced_constant(vocabulary, node))
        {
            omission = Some(Problem::new(format!(
                "this pattern can never match: a constant must be the last operand of `{}`, which is commutative",
                node.def_name()
            )));
        } else {
            names::check(vocabulary, &form.source, &family.result)?;
            check_source(vocabulary, &form.source)?;
            results::check(vocabulary, &form)?;
            forms.push(form);
        }
    }
    Ok(Checked { forms, omission })
}

/// Why `form` is possible in no mode.
fn untyped(form: &Form<'_>) -> Problem {
    let has_no_type = |node: &Node| {
        let typings = &form.family.typings;
        node.slots.iter().any(|slot| typings.iter().all(|typing| typing.types[slot].is_none()))
    };
    match form.source.find(&has_no_type).or_else(|| form.family.result.find(&has_no_type)) {
        Some(node) => Problem::new(format!(
            "this pattern can never match: nothing gives {} a type",
            node.describe()
        ))
        .with_help("add a cast, as in `(i32 ...)`"),
        None => Problem::new("this pattern can never match: its types fit no hardware mode"),
    }
}

/// Removes each `bitconvert` from a type to itself.
fn drop_idle_bitcasts(node: &mut Node<'_>, typings: &[Typing]) {
    for child in &mut node.children {
        drop_idle_bitcasts(child, typings);
    }
    let is_plain = node.name.is_none() && node.checks.is_empty() && node.slots.len() == 1;
    if let [child] = &node.children[..]
        && is_plain
        && node.def_name() == release::BITCAST
        && typings
            .iter()
            .all(|typing| typing.types[node.slots.first()] == typing.types[child.slots.first()])
    {
        let check_operands = std::mem::take(&mut node.check_operands);
        let copy_of = std::mem::take(&mut node.copy_of);
        *node = node.children.remove(0);
        node.copy_of.extend(copy_of);
        node.check_operands.extend(check_operands);
    }
}

fn check_source<'a>(vocabulary: &Vocabulary<'a>, source: &Node<'a>) -> Result<(), Problem> {
    let mut mistake = None;
    source.visit(&mut |node| {
        for check in &node.checks {
            mistake = mistake.or(vocabulary.fragments[check.fragment].mistake.as_ref());
        }
    });
    if let Some(mistake) = mistake {
        return Err(mistake.clone().into());
    }
    let is_nameless_class =
        |node: &Node| matches!(node.op, Op::Leaf(Leaf::RegisterClass(_))) && node.name.is_none();
    if let Some(class) = source.find(&is_nameless_class).map(Node::def_name) {
        return Err(Problem::new(format!("this `{class}` needs a name, as in `{class}:$a`")));
    }
    let is_miscalled = |node: &Node| match node.op {
        Op::ComplexCall(complex) => {
            node.children.len() > vocabulary.complexes[complex].operand_count
                || node.children.iter().any(|child| child.name.is_none())
        }
        _ => false,
    };
    if let Some(call) = source.find(&is_miscalled) {
        return Err(Problem::new(format!(
            "`{}` takes one name for each of its operands",
            call.def_name()
        )));
    }
    match (source.op, source.complex()) {
        (_, Some(complex)) if vocabulary.complexes[complex].roots.is_empty() => Err(Problem::new(
            format!("`{}` must list its `RootNodes` to be a whole pattern", source.def_name()),
        )),
        (Op::Leaf(Leaf::Int(_) | Leaf::Splat(_) | Leaf::Complex(_)), _) => Ok(()),
        (Op::Leaf(_), _) => Err(Problem::new("a pattern must match some node, not any value")),
        _ => Ok(()),
    }
}
