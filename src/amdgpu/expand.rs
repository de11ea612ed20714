//! Turns what was selected into a list of instructions.

use std::collections::HashMap;

use super::program::{Bank, Instruction, Part, Program, Source, is_mask};
use super::tables::{Gcn, Opcode, Predicates, Slot, Trait};
use super::{Amdgpu, convention};
use crate::dag::{Dag, Op, Value};
use crate::error::{Fallible, Problem};
use crate::ir::Function;
use crate::select::{Selected, Sign, Tree};
use crate::types::Scalar;

/// Takes each `fneg` and `fabs` into the operand that reads it, where that has the modifier.
pub(super) fn fold_signs(tree: &mut Tree<Opcode>, dag: &Dag) {
    let Tree::Instruction(opcode, operands) = tree else { return };
    let slots = Gcn::try_from(*opcode).map_or(&[][..], Gcn::sources);
    for (operand, slot) in operands.iter_mut().zip(slots) {
        let Tree::Value(value, sign) = operand else {
            fold_signs(operand, dag);
            continue;
        };
        loop {
            let node = dag.node(*value);
            if slot.negates() && node.is("fneg") {
                sign.negated ^= !sign.absolute;
            } else if slot.absolute() && node.is("fabs") {
                sign.absolute = true;
            } else {
                break;
            }
            *value = node.operands[0];
        }
    }
}

pub(super) fn program(
    target: &Amdgpu,
    function: &Function,
    dag: &Dag,
    selected: &[Selected<Opcode>],
    predicates: Predicates,
) -> Fallible<Program> {
    let is_shader = convention::is_shader(function)?;
    let (words, instructions, returned) = Default::default();
    let mut program = Program { predicates, is_shader, words, instructions, returned };
    let arguments = convention::arguments(target, function, &mut program)?;
    let mut expander = Expander { dag, program, arguments, values: HashMap::new() };
    for choice in selected {
        let results = expander.tree(&choice.tree).ok_or_else(|| unfit(dag, choice.node))?;
        let values = (0..).map(|result| Value { result, ..choice.node });
        expander.values.extend(values.zip(results));
    }
    let results = dag.results.iter().map(|&it| expander.parts(it).ok_or_else(|| unfit(dag, it)));
    let results: Vec<_> = results.collect::<Fallible<_>>()?;
    convention::place_results(target, function, &mut expander.program, &results)?;
    Ok(expander.program)
}

fn unfit(dag: &Dag, value: Value) -> Problem {
    dag.origin_of(value).position.error("AMDGPU has no form for what was selected for this")
}

struct Expander<'a> {
    dag: &'a Dag,
    program: Program,
    arguments: Vec<Vec<Part>>,
    values: HashMap<Value, Vec<Part>>,
}

impl Expander<'_> {
    fn parts(&self, value: Value) -> Option<Vec<Part>> {
        let ty = self.dag.ty(value);
        match (self.dag.node(value).op, self.dag.constant_bits(value)) {
            (Op::Argument(number), _) => self.arguments.get(number).cloned(),
            (_, Some(truth)) if ty.lane == Scalar::I1 => {
                Some(vec![Part::Constant((truth as u32).wrapping_neg())])
            }
            (_, Some(bits)) => {
                let words = 0..ty.bits().div_ceil(32);
                Some(words.map(|word| Part::Constant((bits >> (32 * word)) as u32)).collect())
            }
            _ => self.values.get(&value).cloned(),
        }
    }

    /// The parts of each result.
    fn tree(&mut self, tree: &Tree<Opcode>) -> Option<Vec<Vec<Part>>> {
        let (opcode, operands) = match tree {
            Tree::Instruction(opcode, operands) => (*opcode, operands),
            Tree::Value(value, _) => return Some(vec![self.parts(*value)?]),
            Tree::Immediate(number) => return Some(vec![vec![Part::Constant(*number as u32)]]),
            Tree::Step(..) | Tree::Inline(_) => return None,
        };
        let mut sources = Vec::new();
        for operand in operands {
            let sign = if let Tree::Value(_, sign) = operand { *sign } else { Sign::default() };
            sources.push(Source { sign, ..Source::new(self.tree(operand)?.into_iter().next()?) });
        }
        let gcn = Gcn::try_from(opcode).ok()?;
        let parts = || sources.iter().flat_map(|source| source.parts.iter().copied());
        let is_tied = opcode.operands().iter().any(|operand| operand.tied_to.is_some());
        let same = match gcn {
            Gcn::Same | Gcn::WordPair => parts().collect(),
            Gcn::LowWord => vec![parts().next()?],
            Gcn::HighWord => vec![parts().nth(1)?],
            Gcn::VReadfirstlaneB32 => vec![self.program.first_lane(parts().next()?)],
            _ if is_tied => {
                let same = parts().collect();
                self.program.instructions.push(Instruction::new(gcn, Vec::new(), sources));
                same
            }
            _ => return Some(self.instruction(gcn, sources)),
        };
        Some(vec![same])
    }

    fn instruction(&mut self, gcn: Gcn, mut sources: Vec<Source>) -> Vec<Vec<Part>> {
        for (source, slot) in sources.iter_mut().zip(gcn.sources()) {
            if let [Part::Constant(bits @ 1..)] = &mut source.parts[..]
                && slot.type_().is_vector()
                && *bits >> 16 == *bits & 0xffff
            {
                (*bits, source.repeats_low_half) = (*bits & 0xffff, true);
            }
        }
        let program = &mut self.program;
        // What is the same in every lane is computed once.
        let is_uniform = |source: &Source| {
            source.sign == Sign::default()
                && (source.constant().is_some() || program.is_in(Bank::Scalar, source))
        };
        let suits = sources.iter().all(is_uniform)
            && sources.iter().filter(|s| s.constant().is_some()).count() < 2;
        let gcn =
            gcn.scalar().filter(|&twin| suits && program.has_instruction(twin)).unwrap_or(gcn);

        let bank =
            if gcn.traits().contains(&Trait::OnScalarUnit) { Bank::Scalar } else { Bank::Vector };
        let words = |&slot: &Slot| match slot.type_().size() {
            _ if is_mask(slot) => vec![program.word(Bank::Mask, None)],
            64 => {
                let pair = [program.word(bank, None), program.word(bank, None)];
                program.pair_up(pair);
                pair.to_vec()
            }
            _ => vec![program.word(bank, None)],
        };
        let results: Vec<Vec<_>> = gcn.results().iter().map(words).collect();
        let parts =
            results.iter().map(|words| words.iter().copied().map(Part::Word).collect()).collect();
        program.instructions.push(Instruction::new(gcn, results, sources));
        parts
    }
}
