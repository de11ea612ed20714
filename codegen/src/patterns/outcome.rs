//! Turns a rule's result into steps, and adds the actions that make its operands.

use tdgen_dsl::{Dag, Record};

use super::family::Form;
use super::flaw::{Flaw, MOST_DEPTH, count_of};
use super::infer::infer_alone;
use super::inline::Inliner;
use super::matching::Matching;
use super::normal_form::{Action, Capture, Step};
use super::operands::{self, Filling};
use super::read::{self, Replacement, Side};
use super::selection::Hook;
use super::tree::{Leaf, Node, Op};
use crate::target::{Vt, release};

/// Where a part of a result stands.
#[derive(Clone, Copy)]
struct Place<'t> {
    types: &'t [Option<Vt>],
    /// Whether a constant is wanted as a number, even if it is not written `imm:$x`.
    wants_number: bool,
    depth: usize,
}

impl<'a> Matching<'_, 'a> {
    pub fn outcome(&mut self, form: &Form<'a>) -> Result<Vec<Step>, Flaw> {
        let (vocabulary, result) = (&self.compiled.vocabulary, &form.family.result);
        let mut steps = Vec::new();
        self.add_steps(
            result,
            Place { types: &self.typing.types, wants_number: false, depth: 0 },
            &mut steps,
        )?;
        if !matches!(steps[..], [_] | [Step::Instruction(_), ..]) {
            return Err(Flaw::new("a result must be one instruction or one value"));
        }

        let (mut output_count, mut implicit) = (1, Vec::new());
        if let (Op::Instruction(instruction), Some(def)) = (result.op, result.def) {
            output_count = vocabulary.target.instructions.signature(instruction).results().count();
            implicit = def.get::<Vec<Record>>("Defs")?;
        }
        let registers =
            implicit.into_iter().filter_map(|def| vocabulary.target.registers.index_of(def));
        let by_position =
            (0..output_count).map(Replacement::Output).chain(registers.map(Replacement::Register));
        let stated = &form.family.replacements;
        let replacements =
            stated.iter().copied().chain(by_position.filter(|other| !stated.contains(other)));
        steps.extend(replacements.take(form.source.slots.len()).map(Step::Replacement));

        let takes_more = match form.source.op {
            Op::Intrinsic(index) => vocabulary.intrinsic(index)?.takes_more,
            op => vocabulary.properties(op).is_variadic,
        };
        steps.append(&mut self.notes);
        steps.extend(takes_more.then_some(Step::VariadicFrom(form.source.children.len())));
        Ok(steps)
    }

    fn add_steps(
        &mut self,
        node: &Node<'a>,
        place: Place<'_>,
        steps: &mut Vec<Step>,
    ) -> Result<(), Flaw> {
        if node.name.is_some() {
            steps.extend(self.named_operands(node, place.wants_number)?.map(Step::Captured));
            return Ok(());
        }
        let step = match node.op {
            Op::Instruction(instruction) => {
                return self.add_instruction(node, instruction, place, steps);
            }
            Op::ComplexCall(_) => {
                return node
                    .children
                    .iter()
                    .try_for_each(|child| self.add_steps(child, place, steps));
            }
            Op::Transform => Step::Captured(self.transformed(node)?),
            Op::Leaf(Leaf::Int(number)) => Step::Imm(number),
            Op::Leaf(Leaf::Register(register)) => Step::Register(register),
            Op::Leaf(Leaf::RegisterClass(class)) => Step::RegisterClass(class),
            Op::Leaf(Leaf::SubRegIndex(index)) => Step::SubRegIndex(index),
            Op::Leaf(Leaf::NoRegister) => Step::NoRegister,
            Op::Leaf(Leaf::Undefined) => Step::Undefined,
            _ => {
                let name = node.def_name();
                return Err(Flaw::new(format!(
                    "`{name}` in a result needs a name from the pattern, as in `{name}:$a`"
                )));
            }
        };
        steps.push(step);
        Ok(())
    }

    fn add_instruction(
        &mut self,
        node: &Node<'a>,
        instruction: usize,
        place: Place<'_>,
        steps: &mut Vec<Step>,
    ) -> Result<(), Flaw> {
        let vocabulary = &self.compiled.vocabulary;
        steps.push(Step::Instruction(instruction));
        steps.extend(place.types[node.slots.clone()].iter().flatten().copied().map(Step::Type));
        for filling in operands::fillings(vocabulary, instruction, node)? {
            match filling {
                Filling::Given { child, def, .. } => {
                    let wants_number = def.is_subclass_of("Operand");
                    self.add_steps(child, Place { wants_number, ..place }, steps)?;
                }
                Filling::Extra(child) => {
                    self.add_steps(child, Place { wants_number: false, ..place }, steps)?
                }
                Filling::Default(dag) => self.add_default(dag, place.depth + 1, steps)?,
            }
        }
        steps.push(Step::End);
        Ok(())
    }

    fn add_default(
        &mut self,
        dag: Dag<'a>,
        depth: usize,
        steps: &mut Vec<Step>,
    ) -> Result<(), Flaw> {
        let vocabulary = &self.compiled.vocabulary;
        // An instruction in a default operand can have default operands itself.
        if depth * depth > MOST_DEPTH || steps.len() > MOST_DEPTH.pow(3) {
            return Err(Flaw::too_large());
        }
        for arg in dag.args() {
            let tree = read::tree(vocabulary, arg.value(), Side::Result)?;
            let (mut trees, mut types) = ([tree], Vec::new());
            if !trees[0].is_leaf() {
                let [tree] = trees;
                trees = [Inliner::new(vocabulary, &self.compiled.fragments, 0).only_form(tree)?];
                let solved = infer_alone(vocabulary, &mut trees)?;
                let own =
                    solved.iter().rfind(|(mode, _)| *mode == self.typing.mode).or(solved.first());
                types.extend(
                    own.into_iter()
                        .flat_map(|(_, sets)| sets)
                        .map(|set| set.as_ref()?.iter().next()),
                );
            }
            self.add_steps(&trees[0], Place { types: &types, wants_number: true, depth }, steps)?;
        }
        Ok(())
    }

    /// The position of the operand that a transform gives.
    fn transformed(&mut self, node: &Node<'a>) -> Result<usize, Flaw> {
        let wrong = || {
            Flaw::new(format!("`{}` takes one named operand, number or transform", node.def_name()))
        };
        let (Some(def), [child]) = (node.def, &node.children[..]) else { return Err(wrong()) };
        let input = match child.op {
            _ if child.name.is_some() => {
                self.named_operands(child, true)?.next().ok_or_else(wrong)?
            }
            Op::Transform => self.transformed(child)?,
            Op::Leaf(Leaf::Int(number)) => self.make(Action::Number(number)),
            _ => return Err(wrong()),
        };
        let hook = self.selection.hooks.add(Hook::Transform(def));
        Ok(self.make(Action::Transform(hook, input)))
    }

    fn named_operands(
        &mut self,
        node: &Node<'a>,
        wants_number: bool,
    ) -> Result<std::ops::Range<usize>, Flaw> {
        let binding = self.bindings.iter().find(|binding| Some(binding.name) == node.name);
        let binding = binding
            .ok_or_else(|| Flaw::new(format!("{} is not matched by anything", node.describe())))?;
        if let Some(operands) = binding.operands.clone() {
            let width = operands::width(&self.compiled.vocabulary, node)?;
            if width > operands.len() {
                let (name, made) = (node.describe(), count_of(operands.len(), "operand"));
                return Err(Flaw::new(format!(
                    "the pattern makes {made} of {name}, but the result needs {width}"
                )));
            }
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
        let position = self.make(Action::Capture(capture, binding.path.unwrap_or_default()));
        Ok(position..position + 1)
    }
}
