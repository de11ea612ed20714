//! Which registers pass the arguments and the results of a function, or of a pixel shader.

use super::Amdgpu;
use super::program::{Bank, Part, Program, Returned};
use super::tables::{Predicate, RegisterClass};
use crate::dag::{Dag, Op, Value};
use crate::error::Fallible;
use crate::ir::{Function, Slot};
use crate::target::{Fields, Target};
use crate::types::{Extension, Scalar, Type};

/// The first vector arguments of a shader are inputs of the hardware, which gives only those in use.
const SHADER_INPUTS: usize = 16;

pub(super) fn is_shader(function: &Function) -> Fallible<bool> {
    match function.signature.convention.as_deref() {
        None | Some("fastcc") => Ok(false),
        Some("amdgpu_ps") => Ok(true),
        Some(other) => Err(function
            .header
            .position
            .error(format!("the convention `{other}` is not supported"))),
    }
}

/// One register's worth of a parameter or a result, or a pair's for 64 bits.
#[derive(Clone, Copy)]
struct Piece {
    field: usize,
    first_lane: usize,
    /// Some lanes of the field, or a wider integer.
    carrier: Type,
}

fn pieces(target: &Amdgpu, slot: &Slot, is_result: bool) -> Fallible<Vec<Piece>> {
    let mut pieces = Vec::new();
    for (field, ty) in slot.shape.fields().into_iter().map(|field| field.ty).enumerate() {
        let pair = Type { lanes: 2, ..ty };
        let carrier = match ty.lane {
            Scalar::F16 if ty.is_vector() && target.has_register(pair) => pair,
            Scalar::F16 | Scalar::F32 | Scalar::F64 | Scalar::I32 | Scalar::I64 => ty.lane.into(),
            Scalar::I1 if !ty.is_vector() => Scalar::I32.into(),
            Scalar::I8 | Scalar::I16 if !ty.is_vector() => {
                if is_result && slot.extension().is_some() {
                    Scalar::I32.into()
                } else {
                    ty.in_graph()
                }
            }
            _ => {
                let (ty, processor) = (ty.ir_name(), target.processor());
                return Err(slot
                    .position
                    .error(format!("passing `{ty}` is not supported on {processor}")));
            }
        };
        let starts = (0..ty.lanes).step_by(carrier.lanes);
        pieces.extend(starts.map(|first_lane| Piece { field, first_lane, carrier }));
    }
    Ok(pieces)
}

pub(super) fn enter(target: &Amdgpu, dag: &mut Dag, function: &Function) -> Fallible<Vec<Fields>> {
    is_shader(function)?;
    let (mut parameters, mut numbers) = (Vec::new(), 0..);
    for slot in &function.signature.parameters {
        dag.origin.position = slot.position;
        let fields = slot.shape.fields();
        let mut lanes = vec![Vec::new(); fields.len()];
        for (piece, number) in pieces(target, slot, false)?.into_iter().zip(&mut numbers) {
            let mut value = dag.leaf(Op::Argument(number), piece.carrier);
            if fields[piece.field].ty.lane == Scalar::I1 {
                value = dag.resize(value, 1, Scalar::I1, Extension::Any);
            }
            lanes[piece.field].extend(dag.lanes(value));
        }
        let whole = lanes
            .iter()
            .zip(fields)
            .map(|(lanes, field)| dag.join(lanes[..field.ty.lanes].to_vec()));
        parameters.push(whole.collect());
    }
    Ok(parameters)
}

pub(super) fn leave(
    target: &Amdgpu,
    dag: &mut Dag,
    function: &Function,
    result: &[Value],
) -> Fallible<()> {
    let slot = &function.signature.result;
    let fields = slot.shape.fields();
    for Piece { field, first_lane, carrier } in pieces(target, slot, true)? {
        let mut value = dag.slice(result[field], first_lane, carrier.lanes);
        if dag.ty(value) != carrier {
            let extension = slot.extension().unwrap_or(Extension::Zero);
            value = dag.resize(value, fields[field].ty.bits(), carrier.lane, extension);
        }
        dag.results.push(value);
    }
    Ok(())
}

/// The words of each piece of the parameters.
pub(super) fn arguments(
    target: &Amdgpu,
    function: &Function,
    program: &mut Program,
) -> Fallible<Vec<Vec<Part>>> {
    let scalars = match program.holds(Predicate::HasFlatScratch) {
        _ if program.is_shader => RegisterClass::ShaderScalars,
        true => RegisterClass::FlatScalarArguments,
        false => RegisterClass::ScalarArguments,
    };
    let mut scalars = scalars.members().iter().map(|&register| (Bank::Scalar, register));
    let inputs = ShaderInputs::of(function, program.is_shader);
    let vectors = RegisterClass::VectorArguments.members()[inputs.reserved..].iter();
    let mut vectors = vectors.map(|&register| (Bank::Vector, register));
    let mut arguments = Vec::new();
    for (index, slot) in function.signature.parameters.iter().enumerate() {
        let is_scalar = slot.attributes.has("inreg");
        let attributes = &function.header.attributes.0;
        if let Some(lack) = attributes.iter().find(|it| it.key.starts_with("amdgpu-no-"))
            && is_scalar
            && !program.is_shader
        {
            return Err(lack
                .position
                .error(format!("`{}` is not supported with `inreg`", lack.key)));
        }
        for piece in pieces(target, slot, false)? {
            if inputs.left_out.contains(&(index, piece.field)) {
                arguments.push(Vec::new());
                continue;
            }
            let words = (0..piece.carrier.bits().div_ceil(32)).map(|_| {
                let (bank, register) = match is_scalar {
                    true if program.is_shader => scalars.next(),
                    true => scalars.next().or_else(|| vectors.next()),
                    false => vectors.next(),
                }?;
                Some(Part::Word(program.word(bank, Some(register))))
            });
            let words = words.collect::<Option<_>>();
            arguments.push(
                words.ok_or_else(|| {
                    slot.position.error("an argument on the stack is not supported")
                })?,
            );
        }
    }
    Ok(arguments)
}

#[derive(Default)]
struct ShaderInputs {
    /// Each parameter and field of it that gets no register.
    left_out: Vec<(usize, usize)>,
    /// How many vector registers come before the first argument.
    reserved: usize,
}

impl ShaderInputs {
    fn of(function: &Function, is_shader: bool) -> Self {
        if !is_shader {
            return Self::default();
        }
        let parameters = function.signature.parameters.iter().enumerate();
        let inputs = parameters.filter(|(_, slot)| !slot.attributes.has("inreg"));
        let inputs = inputs.flat_map(|(index, slot)| {
            (0..slot.shape.field_count() as usize).map(move |it| (index, it))
        });
        let (mut left_out, mut used) = (Vec::new(), 0_u16);
        for (number, input) in inputs.take(SHADER_INPUTS).enumerate() {
            if function.use_counts[input.0] == 0 {
                left_out.push(input);
            } else {
                used |= 1 << number;
            }
        }
        // The hardware needs one of the seven ways to interpolate, and for the position's W one of
        // the four with perspective. Failing that, the first is switched on, which takes two registers.
        let needed = if used & 1 << 11 == 0 { 0x7f } else { 0xf };
        Self { left_out, reserved: if used & needed == 0 { 2 } else { 0 } }
    }
}

/// A shader gives halves and floats in vector registers, and all else in scalar ones.
pub(super) fn place_results(
    target: &Amdgpu,
    function: &Function,
    program: &mut Program,
    results: &[Vec<Part>],
) -> Fallible<()> {
    let slot = &function.signature.result;
    let mut vectors = RegisterClass::VectorResults.members().iter();
    let mut scalars = RegisterClass::ScalarResults.members().iter();
    for (piece, parts) in pieces(target, slot, true)?.into_iter().zip(results) {
        for &part in parts {
            let (bank, register, part) = match piece.carrier.lane {
                Scalar::F16 | Scalar::F32 => (Bank::Vector, vectors.next(), part),
                _ if program.is_shader => (Bank::Scalar, scalars.next(), program.first_lane(part)),
                _ => (Bank::Vector, vectors.next(), part),
            };
            let too_large =
                || slot.position.error("a result too large for the registers is not supported");
            program.returned.push(Returned {
                part,
                bank,
                register: *register.ok_or_else(too_large)?,
            });
        }
    }
    Ok(())
}
