//! Turns a rule's result into steps, and adds the actions that make its operands.

use tdgen_dsl::{Dag, Record};

use super::family::Form;
use super::flaw::{Flaw, MOST_DEPTH, count_of};
use super::infer::infer_alone;
use super::inline::Inliner;
use super::matching::Matching;
use super::normal_form::{Action, Answer, Capture, Question, Step};
use super::numbers;
use super::operands::{self, Filling};
use super::read::{self, Replacement, Side};
use super::selection::Hook;
use super::tree::{Leaf, Node, Op};
use crate::isa::{Operand, Vt, release};

/// Where a part of a result stands.
#[derive(Clone, Copy)]
struct Place<'t> {
    types: &'t [Option<Vt>],
    /// Whether a constant is wanted as a number, even if it is not written `imm:$x`.
    wants_number: bool,
    /// The type of the operand that it fills, for a number that has none of its own.
    operand_type: Option<Vt>,
    depth: usize,
}

impl<'a> Matching<'_, 'a> {
    pub fn outcome(&mut self, form: &Form<'a>) -> Result<Vec<Step>, Flaw> {
        let (vocabulary, result) = (&self.compiled.vocabulary, &form.family.result);
        let mut steps = Vec::new();
        self.add_steps(
            result,
            Place { types: &self.typing.types, wants_number: false, operand_type: None, depth: 0 },
            &mut steps,
        )?;
        if !matches!(steps[..], [_] | [Step::Instruction(_), ..]) {
            return Err(Flaw::new("a result must be one instruction or one value"));
        }

        let (mut output_count, mut implicit) = (1, Vec::new());
        if let (Op::Instruction(instruction), Some(def)) = (result.op, result.def) {
            output_count = vocabulary.isa.instructions.signature(instruction).results().count();
            implicit = def.get::<Vec<Record>>("Defs")?;
        }
        let registers =
            implicit.into_iter().filter_map(|def| vocabulary.isa.registers.index_of(def));
        let by_position =
            (0..output_count).map(Replacement::Output).chain(registers.map(Replacement::Register));
        let stated = &form.family.replacements;
        let replacements =
            stated.iter().copied().chain(by_position.filter(|other| !stated.contains(other)));
        let replacements: Vec<_> = replacements.take(form.source.slots.len()).collect();
        let is_unused = form.source.checks.iter().any(|check| {
            let conditions = &vocabulary.fragments[check.fragment].conditions;
            conditions.contains(&(Question::UseCount, Answer::Int(0)))
        });
        if replacements.len() < form.source.slots.len() && !is_unused {
            return Err(Flaw::new(format!(
                "what is matched has {}, but `{}` gives {}",
                count_of(form.source.slots.len(), "result"),
                result.def_name(),
                replacements.len()
            )));
        }
        steps.extend(replacements.into_iter().map(Step::Replacement));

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
            Op::Transform => Step::Captured(self.transformed(node, place)?),
            Op::Leaf(Leaf::Int(number)) => Step::Imm(self.number(node, number, place)?),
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
                Filling::Default(operand) => self.add_default(operand, place.depth + 1, steps)?,
            }
        }
        steps.push(Step::End);
        Ok(())
    }

    /// A number that is written in a result, as `Dag::constant` would give it.
    fn number(&self, node: &Node<'a>, number: i64, place: Place<'_>) -> Result<i64, Flaw> {
        let types = &self.compiled.vocabulary.isa.types;
        let ty = place.types.get(node.slots.start).copied().flatten().or(place.operand_type);
        numbers::check_fit(types, number, ty)?;
        Ok(numbers::extended(types, number, ty))
    }

    fn add_default(
        &mut self,
        operand: &Operand<'a>,
        depth: usize,
        steps: &mut Vec<Step>,
    ) -> Result<(), Flaw> {
        let vocabulary = &self.compiled.vocabulary;
        // An instruction in a default operand can have default operands itself.
        if depth * depth > MOST_DEPTH || steps.len() > MOST_DEPTH.pow(3) {
            return Err(Flaw::too_large());
        }
        let only_type = |set| vocabulary.sets[set].get(self.typing.mode).only();
        for (index, arg) in operand.default.into_iter().flat_map(Dag::args).enumerate() {
            let tree = read::tree(vocabulary, arg.value(), Side::Result)?;
            let part = operand.parts.get(index).map_or(operand.def, |part| part.def);
            let cast = tree.hints.first().map(|hint| hint.types);
            let operand_type = cast.or(vocabulary.types_of(part)).and_then(only_type);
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
            let place = Place { types: &types, wants_number: true, operand_type, depth };
            self.add_steps(&trees[0], place, steps)?;
        }
        Ok(())
    }

    /// The position of the operand that a transform gives.
    fn transformed(&mut self, node: &Node<'a>, place: Place<'_>) -> Result<usize, Flaw> {
        let wrong = || {
            Flaw::new(format!("`{}` takes one named operand, number or transform", node.def_name()))
        };
        let (Some(def), [child]) = (node.def, &node.children[..]) else { return Err(wrong()) };
        let input = match child.op {
            _ if child.name.is_some() => {
                self.named_operands(child, true)?.next().ok_or_else(wrong)?
            }
            Op::Transform => self.transformed(child, place)?,
            Op::Leaf(Leaf::Int(number)) => {
                let number = self.number(child, number, place)?;
                self.make(Action::Number(number))
            }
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
        let made = binding.operands.as_ref().map_or(1, |operands| operands.len());
        let width = operands::width(&self.compiled.vocabulary, node)?;
        if width > made {
            let (name, made) = (node.describe(), count_of(made, "operand"));
            return Err(Flaw::new(format!(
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
        let position = self.make(Action::Capture(capture, binding.path.unwrap_or_default()));
        Ok(position..position + 1)
    }
}
