//! Turns a rule's result into steps, and adds the actions that make its operands.

use tdgen_dsl::Dag;

use super::actions::Actions;
use super::selection::Hook;
use crate::isa::{Mode, Operand, Vt, release};
use crate::patterns::check::numbers;
use crate::patterns::ids::{IdVec, ROOT, Slot};
use crate::patterns::infer::infer_alone;
use crate::patterns::normal_form::{Action, Answer, Capture, Question, Step};
use crate::patterns::operands::{self, Input};
use crate::patterns::pattern::{Form, Typing};
use crate::patterns::problem::{MOST_DEPTH, Problem, count_of};
use crate::patterns::read::dag;
use crate::patterns::read::inline::{Fragments, Inliner};
use crate::patterns::tree::{Leaf, Node, Op, Replacement, Side};
use crate::patterns::vocabulary::Vocabulary;

/// Where a part of a result stands.
#[derive(Clone, Copy)]
struct Context<'t> {
    types: &'t IdVec<Slot, Option<Vt>>,
    /// Whether a constant is wanted as a number, even if it is not written `imm:$x`.
    wants_number: bool,
    /// The type of the operand that it fills, for a number that has none of its own.
    operand_type: Option<Vt>,
    /// How many default operands it lies within.
    depth: usize,
}

pub(super) fn steps<'a>(
    actions: &mut Actions<'_, 'a>,
    fragments: &Fragments<'a>,
    form: &Form<'a>,
    typing: &Typing,
) -> Result<Vec<Step>, Problem> {
    let vocabulary = actions.vocabulary;
    let mut builder =
        Builder { actions, vocabulary, fragments, mode: typing.mode, steps: Vec::new() };
    let context =
        Context { types: &typing.types, wants_number: false, operand_type: None, depth: 0 };
    builder.add_steps(&form.family.result, context)?;
    let mut steps = builder.steps;
    if !matches!(steps[..], [_] | [Step::Instruction(_), ..]) {
        return Err(Problem::new("a result must be one instruction or one value"));
    }
    steps.extend(replacements(vocabulary, form)?.into_iter().map(Step::Replacement));
    steps.append(&mut actions.closing_steps);
    let is_variadic = match form.source.op {
        Op::Intrinsic(id) => vocabulary.intrinsic(id)?.takes_more,
        op => vocabulary.properties(op).is_variadic,
    };
    if is_variadic {
        steps.push(Step::VariadicFrom(form.source.children.len()));
    }
    Ok(steps)
}

/// One for each result of the source: those that `set` states, then the other outputs, and then the
/// registers that the instruction defines.
fn replacements<'a>(
    vocabulary: &Vocabulary<'a>,
    form: &Form<'a>,
) -> Result<Vec<Replacement>, Problem> {
    let (result, stated) = (&form.family.result, &form.family.replacements);
    let mut replacements = stated.clone();
    let mut add = |replacement| {
        if !stated.contains(&replacement) {
            replacements.push(replacement);
        }
    };
    if let Op::Instruction(instruction) = result.op {
        let info = vocabulary.instruction(instruction)?;
        (0..info.output_count).for_each(|output| add(Replacement::Output(output)));
        info.defined.iter().for_each(|&register| add(Replacement::Register(register)));
    } else {
        add(Replacement::Output(0));
    }
    replacements.truncate(form.source.slots.len());

    let is_unused = form.source.checks.iter().any(|check| {
        let conditions = &vocabulary.fragments[check.fragment].conditions;
        conditions.contains(&(Question::UseCount, Answer::Int(0)))
    });
    if replacements.len() < form.source.slots.len() && !is_unused {
        return Err(Problem::new(format!(
            "what is matched has {}, but `{}` gives {}",
            count_of(form.source.slots.len(), "result"),
            result.def_name(),
            replacements.len()
        )));
    }
    Ok(replacements)
}

struct Builder<'b, 'r, 'a> {
    actions: &'b mut Actions<'r, 'a>,
    vocabulary: &'r Vocabulary<'a>,
    fragments: &'b Fragments<'a>,
    mode: Mode,
    steps: Vec<Step>,
}

impl<'a> Builder<'_, '_, 'a> {
    fn add_steps(&mut self, node: &Node<'a>, context: Context<'_>) -> Result<(), Problem> {
        if node.name.is_some() {
            for position in self.named_operands(node, context.wants_number)? {
                self.steps.push(Step::Captured(position));
            }
            return Ok(());
        }
        let step = match node.op {
            Op::Instruction(instruction) => {
                return self.add_instruction(node, instruction, context);
            }
            Op::ComplexCall(_) => {
                for child in &node.children {
                    self.add_steps(child, context)?;
                }
                return Ok(());
            }
            Op::Transform => Step::Captured(self.transformed(node, context)?),
            Op::Leaf(Leaf::Int(number)) => Step::Imm(self.number(node, number, context)?),
            Op::Leaf(Leaf::Register(register)) => Step::Register(register),
            Op::Leaf(Leaf::RegisterClass(class)) => Step::RegisterClass(class),
            Op::Leaf(Leaf::SubRegIndex(index)) => Step::SubRegIndex(index),
            Op::Leaf(Leaf::NoRegister) => Step::NoRegister,
            Op::Leaf(Leaf::Undefined) => Step::Undefined,
            _ => {
                let name = node.def_name();
                return Err(Problem::new(format!(
                    "`{name}` in a result needs a name from the pattern, as in `{name}:$a`"
                )));
            }
        };
        self.steps.push(step);
        Ok(())
    }

    fn add_instruction(
        &mut self,
        node: &Node<'a>,
        instruction: usize,
        context: Context<'_>,
    ) -> Result<(), Problem> {
        let vocabulary = self.vocabulary;
        self.steps.push(Step::Instruction(instruction));
        for ty in &context.types[node.slots] {
            if let Some(ty) = *ty {
                self.steps.push(Step::Type(ty));
            }
        }
        for input in operands::inputs(vocabulary, instruction, node)? {
            match input {
                Input::Given { child, def, .. } => {
                    let wants_number = vocabulary.is_operand(def);
                    self.add_steps(child, Context { wants_number, ..context })?;
                }
                Input::Extra(child) => {
                    self.add_steps(child, Context { wants_number: false, ..context })?
                }
                Input::Default(operand) => self.add_default(operand, context.depth + 1)?,
            }
        }
        self.steps.push(Step::End);
        Ok(())
    }

    /// A number that is written in a result, as `Dag::constant` would give it.
    fn number(&self, node: &Node<'a>, number: i64, context: Context<'_>) -> Result<i64, Problem> {
        let types = &self.vocabulary.isa.types;
        let ty = context.types.get(node.slots.first()).copied().flatten().or(context.operand_type);
        numbers::check_fit(types, number, ty)?;
        Ok(numbers::extended(types, number, ty))
    }

    fn add_default(&mut self, operand: &Operand<'a>, depth: usize) -> Result<(), Problem> {
        let vocabulary = self.vocabulary;
        // An instruction in a default operand can have default operands itself.
        if depth * depth > MOST_DEPTH || self.steps.len() > MOST_DEPTH.pow(3) {
            return Err(Problem::too_large());
        }
        for (index, arg) in operand.default.into_iter().flat_map(Dag::args).enumerate() {
            let mut tree = dag::tree(vocabulary, arg.value(), Side::Result)?;
            let part = operand.parts.get(index).map_or(operand.def, |part| part.def);
            let cast = tree.annotations.first().map(|annotation| annotation.types);
            let set = cast.or(vocabulary.types.of(part));
            let operand_type = set.and_then(|set| vocabulary.types[set].get(self.mode).only());
            let mut types = IdVec::from(Vec::new());
            if !tree.is_leaf() {
                tree = Inliner::new(vocabulary, self.fragments, 0).only_form(tree)?;
                let typings = infer_alone(vocabulary, std::slice::from_mut(&mut tree))?;
                let typing = typings.iter().find(|it| it.mode == self.mode).unwrap_or(&typings[0]);
                types = typing.types.iter().map(|set| set.as_ref()?.first()).collect();
            }
            self.add_steps(
                &tree,
                Context { types: &types, wants_number: true, operand_type, depth },
            )?;
        }
        Ok(())
    }

    /// The position of the operand that a transform gives.
    fn transformed(&mut self, node: &Node<'a>, context: Context<'_>) -> Result<usize, Problem> {
        let wrong = || {
            Problem::new(format!(
                "`{}` takes one named operand, number or transform",
                node.def_name()
            ))
        };
        let (Some(def), [child]) = (node.def, &node.children[..]) else { return Err(wrong()) };
        let input = match child.op {
            _ if child.name.is_some() => {
                let operands = self.named_operands(child, true)?;
                // LLVM takes the first of several.
                let is_too_many =
                    operands.len() > 1 && !self.actions.vocabulary.isa.schema.is_llvm();
                if operands.is_empty() || is_too_many {
                    return Err(wrong());
                }
                operands.start
            }
            Op::Transform => self.transformed(child, context)?,
            Op::Leaf(Leaf::Int(number)) => {
                let number = self.number(child, number, context)?;
                self.actions.make(Action::Number(number))
            }
            _ => return Err(wrong()),
        };
        let hook = self.actions.selection.hooks.add(Hook::Transform(def));
        Ok(self.actions.make(Action::Transform(hook, input)))
    }

    /// The positions of the operands that the name of `node` stands for.
    fn named_operands(
        &mut self,
        node: &Node<'a>,
        wants_number: bool,
    ) -> Result<std::ops::Range<usize>, Problem> {
        let Some(binding) = self.actions.binding(node) else {
            return Err(Problem::new(format!("{} is not matched by anything", node.describe())));
        };
        let made = binding.operands.as_ref().map_or(1, |operands| operands.len());
        let width = operands::width(self.vocabulary, node)?;
        if width > made {
            let (name, made) = (node.describe(), count_of(made, "operand"));
            return Err(Problem::new(format!(
                "the pattern makes {made} of {name}, but the result needs {width}"
            )));
        }
        if let Some(operands) = binding.operands.clone() {
            return Ok(operands.start..operands.start + width);
        }
        let is_node = |node: &Node| matches!(node.op, Op::Node(_)) && node.children.is_empty();
        let is_kept = wants_number || is_node(node);
        let capture = match binding.node.def_name() {
            release::TARGET_CONSTANT => Capture::Imm,
            release::CONSTANT if is_kept => Capture::Imm,
            release::FLOAT_CONSTANT if is_kept => Capture::Inline,
            name if release::INLINE_NODES.contains(&name) => Capture::Inline,
            _ if binding.node.op == Op::Leaf(Leaf::CondCode) => Capture::Inline,
            _ => Capture::Value,
        };
        let path = binding.path.unwrap_or(ROOT);
        let position = self.actions.make(Action::Capture(capture, path));
        Ok(position..position + 1)
    }
}
