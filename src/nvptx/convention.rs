//! The calling convention. Each parameter and result is a variable in the parameter space, so passing
//! one is loads and stores like any other.

use smallvec::smallvec;

use super::Nvptx;
use super::memory::{from_local, new_object};
use super::tables::{Predicate, Space};
use crate::dag::{CallSite, Dag, Op, Passing, Prototype, Step, Symbol, Value};
use crate::denormals::Denormals;
use crate::error::{Fallible, Position};
use crate::ir::{Attributes, Call, Callee, Entity, Function, Module, Shape, Signature, Slot};
use crate::lower::{Contents, Place};
use crate::target::{Fields, Memory};
use crate::types::{Extension, GENERIC, Layout, Scalar, Type};

/// The limits of PTX for a parameter, in bytes.
const MAX_SIZE: u64 = 32764;
const MAX_ALIGNMENT: u64 = 128;

pub(super) fn is_kernel(signature: &Signature, position: Position) -> Fallible<bool> {
    match signature.convention.as_deref() {
        None | Some("fastcc" | "coldcc" | "ptx_device") => Ok(false),
        Some("ptx_kernel") if signature.result.shape == Shape::Void => Ok(true),
        Some("ptx_kernel") => Err(signature.result.position.error("a kernel returns `void`")),
        Some(other) => Err(position.error(format!("the convention `{other}` is not supported"))),
    }
}

pub(super) fn prototype(signature: &Signature, is_kernel: bool) -> Fallible<Prototype> {
    let parameters = signature.parameters.iter().map(|slot| passing(slot, is_kernel));
    let returns = signature.result.shape != Shape::Void;
    let result = if returns { Some(passing(&signature.result, false)?) } else { None };
    Ok(Prototype { parameters: parameters.collect::<Fallible<_>>()?, result })
}

fn passing(slot: &Slot, is_kernel: bool) -> Fallible<Passing> {
    let layout = match (slot.by_value(), slot.shape.ty()) {
        (Some(shape), _) => {
            let Layout { size, alignment } = shape.layout();
            Layout { size, alignment: alignment.max(slot.attributes.number("align").unwrap_or(1)) }
        }
        (_, Some(Type { lane: lane @ (Scalar::F32 | Scalar::F64), lanes: 1 })) => {
            return Ok(Passing::Scalar(lane));
        }
        (_, Some(ty)) if !ty.is_vector() && !ty.is_float() && !ty.is_wide() => {
            let bits = ty.bits().next_power_of_two().max(if is_kernel { 8 } else { 32 });
            return Ok(Passing::Scalar(Scalar::Integer(bits)));
        }
        (_, Some(ty)) if ty.lane == Scalar::I1 => {
            Layout { alignment: 1, ..stored(&slot.shape).layout() }
        }
        _ => stored(&slot.shape).layout(),
    };
    let alignment = slot.attributes.number("alignstack").unwrap_or(layout.alignment);
    if layout.size > MAX_SIZE || alignment > MAX_ALIGNMENT {
        let message =
            format!("a parameter can have {MAX_SIZE} bytes, aligned to {MAX_ALIGNMENT} at most");
        return Err(slot.position.error(message));
    }
    Ok(Passing::Bytes(Layout { size: layout.size.max(1), alignment }))
}

/// Unlike in other memory, each `i1` takes a byte.
fn stored(shape: &Shape) -> Shape {
    shape.with_fields(&|ty| if ty.lane == Scalar::I1 { ty.with_lane(Scalar::I8) } else { ty })
}

fn place(dag: &mut Dag, symbol: Symbol, passing: Passing) -> Place {
    let alignment = match passing {
        Passing::Scalar(lane) => u64::from(lane.bits() / 8),
        Passing::Bytes(layout) => layout.alignment,
    };
    let space = Space::Param.number();
    Place::new(dag.symbol(symbol, Some(space)), space, alignment)
}

fn receive(dag: &mut Dag, symbol: Symbol, passing: Passing, shape: &Shape) -> Fields {
    let place = place(dag, symbol, passing);
    let in_memory = match (passing, shape.ty()) {
        (Passing::Scalar(_), Some(ty)) if ty.is_integer() => {
            Scalar::Integer(ty.bits().next_power_of_two().max(8)).into()
        }
        _ => stored(shape),
    };
    let mut fields = dag.load_fields(place, &in_memory);
    for (value, field) in fields.iter_mut().zip(shape.fields()) {
        if field.ty.lane == Scalar::I1 {
            *value = dag.resize(*value, 8, Scalar::I1, Extension::Any);
        }
    }
    fields
}

/// Where the IR does not say how to extend an integer, `true` is -1 and the rest get zeros.
fn send(dag: &mut Dag, place: Place, passing: Passing, slot: &Slot, fields: &[Value]) {
    let extension = |ty: Type| {
        let usual = if ty.lane == Scalar::I1 { Extension::Sign } else { Extension::Zero };
        slot.extension().unwrap_or(usual)
    };
    let in_memory = match passing {
        Passing::Scalar(lane) => lane.into(),
        Passing::Bytes(_) => stored(&slot.shape),
    };
    let mut fields = fields.to_vec();
    for (value, (from, to)) in
        fields.iter_mut().zip(slot.shape.fields().iter().zip(in_memory.fields()))
    {
        if from.ty != to.ty && dag.node(*value).op != Op::Undefined {
            *value = dag.convert(*value, from.ty, to.ty, extension(from.ty));
        }
    }
    dag.store_fields(place, &in_memory, &fields);
}

pub(super) fn enter(target: &Nvptx, dag: &mut Dag, function: &Function) -> Fallible<Vec<Fields>> {
    let is_kernel = is_kernel(&function.signature, function.header.position)?;
    let passings = prototype(&function.signature, is_kernel)?.parameters;
    let mut parameters = Vec::new();
    for (index, (slot, passing)) in function.signature.parameters.iter().zip(passings).enumerate() {
        dag.origin.position = slot.position;
        let symbol = Symbol::Parameter(index);
        let (Some(shape), Passing::Bytes(layout)) = (slot.by_value(), passing) else {
            parameters.push(receive(dag, symbol, passing, &slot.shape));
            continue;
        };
        let space = slot.shape.ty().and_then(Type::space).unwrap_or(GENERIC);
        let source = place(dag, symbol, passing);
        let pointer = if !is_kernel {
            // Taking the address of a function's parameter makes ptxas copy it to the stack.
            let address = dag.symbol(symbol, None);
            from_local(dag, address, space)?
        } else if let Some(constant) = slot.attributes.get("nvvm.grid_constant") {
            if !target.predicates(Denormals::default()).contains(Predicate::HasParameterAddresses) {
                return Err(constant
                    .position
                    .error("`nvvm.grid_constant` needs sm_70 and `+ptx77`"));
            }
            dag.change_space(source.address, source.space, space)
        } else {
            // All threads share a kernel's parameters, so each needs a copy to change.
            let alignment = layout.alignment.max(slot.attributes.number("align").unwrap_or(1));
            let copy = Place::new(
                new_object(dag, Layout { alignment, ..layout }),
                Space::Local.number(),
                alignment,
            );
            let size = dag.splat(Scalar::I64.into(), shape.layout().size);
            dag.fill_memory(copy, Contents::Copied(source), size);
            from_local(dag, copy.address, space)?
        };
        parameters.push(smallvec![pointer]);
    }
    Ok(parameters)
}

pub(super) fn leave(dag: &mut Dag, function: &Function, result: &[Value]) -> Fallible<()> {
    let slot = &function.signature.result;
    if !result.is_empty() {
        let passing = passing(slot, false)?;
        let place = place(dag, Symbol::Result, passing);
        send(dag, place, passing, slot, result);
    }
    dag.unflagged(Op::Effect("ret"), &[], []);
    Ok(())
}

/// `pointer` is the callee, if the call does not name it.
pub(super) fn call(
    target: &Nvptx,
    dag: &mut Dag,
    module: &Module,
    call: &Call,
    pointer: Option<Value>,
    arguments: &[Fields],
) -> Fallible<Fields> {
    let position = dag.origin.position;
    let (mut callee, mut declared) = (pointer, &call.signature);
    if let Callee::Named(id) = call.callee {
        declared = declared_signature(module.entity(id, position)?, &call.signature, position)?;
        callee = Some(target.address_of(dag, module, id)?);
    }
    if is_kernel(declared, position)? {
        return Err(position.error("a kernel cannot be called"));
    }
    for slot in call.signature.parameters.iter().filter(|slot| slot.by_value().is_some()) {
        let space = slot.shape.ty().and_then(Type::space).unwrap_or(GENERIC);
        if !target.can_access(space, false) {
            return Err(slot.position.error(format!("`byval` cannot use address space {space}")));
        }
    }
    let site = CallSite { prototype: prototype(declared, false)?, is_indirect: pointer.is_some() };
    Ok(sequence(dag, site, callee, [declared, &call.signature], arguments))
}

/// The callee's own signature, which the call must agree with.
fn declared_signature<'a>(
    callee: Entity<'a>,
    used: &Signature,
    position: Position,
) -> Fallible<&'a Signature> {
    let name = &callee.header().name;
    let Entity::Function(Function { signature, .. }) = callee else {
        return Err(position.error(format!("`@{name}` is no function")));
    };
    let agree = |(own, given): (&Slot, &Slot)| {
        own.shape == given.shape
            && given.by_value().is_none_or(|shape| own.by_value() == Some(shape))
    };
    let mut slots = signature
        .parameters
        .iter()
        .zip(&used.parameters)
        .chain([(&signature.result, &used.result)]);
    if signature.parameters.len() != used.parameters.len() || !slots.all(agree) {
        return Err(position.error(format!("this call has other types than `@{name}`")));
    }
    Ok(signature)
}

/// The callee and the call may each have attributes that the other lacks.
fn sequence(
    dag: &mut Dag,
    site: CallSite,
    callee: Option<Value>,
    [declared, used]: [&Signature; 2],
    arguments: &[Fields],
) -> Fields {
    let number = dag.frame.calls.len();
    dag.step(Step::OpenCall(number), []);
    for (index, (fields, &passing)) in arguments.iter().zip(&site.prototype.parameters).enumerate()
    {
        let (own, given) = (&declared.parameters[index], &used.parameters[index]);
        let destination = place(dag, Symbol::Argument(index), passing);
        let Some(shape) = own.by_value() else {
            let slot = if own.extension().is_some() { own } else { given };
            send(dag, destination, passing, slot, fields);
            continue;
        };
        let space = own.shape.ty().and_then(Type::space).unwrap_or(GENERIC);
        let source = Place::new(fields[0], space, given.attributes.number("align").unwrap_or(1));
        // No branch may come between the arguments and their call.
        dag.fill_at_once(destination, Contents::Copied(source), shape.layout().size);
    }
    dag.step(Step::Call(number), callee);
    let result = site.prototype.result;
    let result =
        result.map(|passing| receive(dag, Symbol::Returned, passing, &declared.result.shape));
    dag.step(Step::CloseCall, []);
    dag.frame.calls.push(site);
    result.unwrap_or_default()
}

/// Turns the calls that rules have made into calls like any other.
pub(super) fn expand_libcalls(module: &Module, dag: Dag) -> Fallible<Dag> {
    if !(0..dag.len()).any(|index| matches!(dag.node(Value::of(index)).op, Op::Libcall(_))) {
        return Ok(dag);
    }
    dag.rebuild(|dag, _, node, _| {
        let Op::Libcall(name) = node.op else { return Ok(dag.add(node)) };
        let position = dag.origin.position;
        let slot =
            |ty: Type| Slot { shape: ty.into(), position, attributes: Attributes::default() };
        let parameters = node.operands.iter().map(|&operand| slot(dag.ty(operand))).collect();
        let signature = Signature { convention: None, parameters, result: slot(node.types[0]) };
        // The module may have been linked with libdevice.
        let symbol = match module.contents.global_ids.get(name) {
            Some(&id) => {
                declared_signature(module.entity(id, position)?, &signature, position)?;
                Symbol::Global(id)
            }
            None => Symbol::Library(name),
        };
        let callee = dag.symbol(symbol, None);
        let site = CallSite { prototype: prototype(&signature, false)?, is_indirect: false };
        let arguments: Vec<_> = node.operands.iter().map(|&operand| smallvec![operand]).collect();
        Ok(sequence(dag, site, Some(callee), [&signature; 2], &arguments)[0])
    })
}
