//! Finds out what a call is: an operation of the target, an intrinsic that all targets share, or a call.

use super::Lowering;
use crate::attributes;
use crate::common::is_marker;
use crate::dag::Value;
use crate::error::Fallible;
use crate::ir::{Call, Callee, Entity, GlobalId, Instruction, Linkage};
use crate::target::Fields;
use crate::types::Type;

impl Lowering<'_> {
    pub(super) fn call(&mut self, call: &Call, instruction: &Instruction) -> Fallible<Fields> {
        attributes::check(self.target, &call.attributes)?;
        attributes::check_slots(self.target, &call.signature)?;
        let mut pointer = None;
        match &call.callee {
            Callee::Named(id) => {
                if let Some(fields) = self.built_in(*id, call, instruction)? {
                    return Ok(fields);
                }
            }
            Callee::Pointer(operand) => pointer = Some(self.value(operand)?),
            Callee::Assembly { .. } => {}
        }
        let memory = self.memory("call")?;
        let arguments = instruction.operands.iter().map(|operand| self.fields(operand));
        let arguments: Vec<_> = arguments.collect::<Fallible<_>>()?;
        memory.call(&mut self.dag, self.module, call, pointer, &arguments)
    }

    /// The result, if the callee is known by its name.
    fn built_in(
        &mut self,
        id: GlobalId,
        call: &Call,
        instruction: &Instruction,
    ) -> Fallible<Option<Fields>> {
        let name = &self.module.global(id).name;
        let is_intrinsic = name.starts_with("llvm.");
        let is_own = match self.module.entity(id, instruction.position) {
            Ok(Entity::Function(callee)) => {
                callee.header.linkage != Linkage::Elsewhere
                    || callee.header.attributes.has("nobuiltin")
            }
            _ => false,
        };
        if !is_intrinsic && (is_own || call.attributes.has("nobuiltin")) {
            return Ok(None);
        }
        if is_marker(name) {
            let types = instruction.shape.fields().into_iter().map(|field| field.ty.in_graph());
            return Ok(Some(types.map(|ty| self.dag.splat(ty, 0)).collect()));
        }
        if let Some(op) = self.target.own_operation(name, instruction)? {
            let operands = self.values(&instruction.operands)?;
            let first = self.node(op, operands, instruction);
            let result = |result| if result == 0 { first } else { Value { result, ..first } };
            return Ok(Some((0..instruction.shape.field_count() as usize).map(result).collect()));
        }
        if !is_intrinsic {
            return Ok(None);
        }
        self.intrinsic(name, call, instruction).map(Some)
    }
}

/// The one result of a call, which decides the types of its operands.
pub(crate) fn float_result(name: &str, call: &Instruction) -> Fallible<Type> {
    let ty = call.shape.ty().filter(|ty| ty.is_float());
    ty.ok_or_else(|| call.position.error(format!("`{name}` returns a float or a vector of floats")))
}

pub(crate) fn check_signature(
    name: &str,
    call: &Instruction,
    results: &[Type],
    parameters: &[Type],
) -> Fallible<()> {
    let given = call.operands.iter().map(|operand| operand.shape.ty());
    if call.shape.fields().iter().map(|field| &field.ty).eq(results)
        && given.eq(parameters.iter().copied().map(Some))
    {
        return Ok(());
    }
    let list = |types: &[Type]| crate::text::joined(types.iter().map(|ty| ty.ir_name()));
    let (parameters, results) = (list(parameters), list(results));
    Err(call.position.error(format!("`{name}` takes ({parameters}) and returns ({results})")))
}
