//! What an instruction does to memory, where its def leaves that for its patterns to tell.

use super::Compiled;
use super::operators::Effects;
use super::tree::{Node, Op};

/// For each instruction, the effects of the first pattern that has it as its only instruction.
pub(crate) fn inferred_effects(compiled: &Compiled<'_>) -> Vec<Option<Effects>> {
    let mut inferred = vec![None; compiled.vocabulary.target.instructions.all.len()];
    for form in &compiled.forms {
        let mut instructions = Vec::new();
        form.family.result.visit(&mut |node| {
            if let Op::Instruction(instruction) = node.op {
                instructions.push(instruction);
            }
        });
        if let [only] = instructions[..] {
            inferred[only].get_or_insert_with(|| effects_of(compiled, &form.source));
        }
    }
    inferred
}

fn effects_of<'a>(compiled: &Compiled<'a>, source: &Node<'a>) -> Effects {
    let mut effects = Effects::default();
    source.visit(&mut |node| effects |= compiled.vocabulary.properties(node.op).effects);
    effects
}
