//! What a call may name: an intrinsic of the target, or a function that libdevice has.

use super::{Intrinsic, IntrinsicType, MathOp, value_type};
use crate::common::{Spelling, is_spelt};
use crate::dag::Op;
use crate::error::Fallible;
use crate::ir::{Instruction, Operation};
use crate::lower::{check_signature, float_result};
use crate::types::{Scalar, Type};

/// Which math operations become calls of libdevice.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Libdevice {
    Never,
    WhereNoInstruction,
    Always,
}

pub(super) fn operation(
    name: &str,
    call: &Instruction,
    libdevice: Libdevice,
) -> Fallible<Option<Op>> {
    let is_call = matches!(call.operation, Operation::Call(_));
    if !is_call && call.shape.ty().is_some_and(|ty| !ty.is_float()) {
        return Ok(None);
    }
    if let Some(intrinsic) = Intrinsic::from_name(name) {
        check_signature(name, call, &types(intrinsic.results()), &types(intrinsic.params()))?;
        return Ok(Some(Op::Effect(intrinsic.name())));
    }
    let is_function = is_call && !name.starts_with("llvm.");
    let found = MathOp::ALL.iter().find_map(|&op| match name.strip_prefix(op.c_name()) {
        Some("") if is_function => Some((op, Some(Scalar::F64))),
        Some("f") if is_function => Some((op, Some(Scalar::F32))),
        _ => (!is_function && is_spelt(name, op.ir_name())).then_some((op, None)),
    });
    let Some((op, named_type)) = found else { return Ok(None) };
    let has_instruction = Spelling::ALL.iter().any(|spelling| is_spelt(name, spelling.text()));
    match libdevice {
        Libdevice::Never | Libdevice::WhereNoInstruction if has_instruction => return Ok(None),
        // A function of C's may yet be linked from elsewhere.
        Libdevice::Never if is_function => return Ok(None),
        Libdevice::Never => {
            return Err(call
                .position
                .error(format!("`{name}` needs libdevice: add `--libdevice`")));
        }
        Libdevice::WhereNoInstruction | Libdevice::Always => {}
    }
    let ty = named_type.map_or_else(|| float_result(name, call), |lane| Ok(lane.into()))?;
    let mut parameters = vec![ty; op.operands() as usize];
    if op.takes_integer() {
        parameters[1] = Scalar::I32.into();
    }
    check_signature(name, call, &[ty], &parameters)?;
    Ok(Some(Op::Named(op.opcode())))
}

fn types(types: &[IntrinsicType]) -> Vec<Type> {
    use Scalar as S;
    let scalars = [S::I1, S::I16, S::I32, S::I64, S::F16, S::BF16, S::F32, S::F64].map(Type::from);
    let scalar = |ty: &IntrinsicType| {
        scalars.into_iter().find(|&it| value_type(it).map(IntrinsicType::Value) == Some(*ty))
    };
    types.iter().filter_map(scalar).collect()
}
