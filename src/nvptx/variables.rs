//! Defines global variables, with their initialisers as bytes and addresses.

use super::tables::Space;
use super::{Nvptx, declarations, names};
use crate::attributes;
use crate::dag::evaluate::signed;
use crate::error::{Fallible, Problem};
use crate::ir::{
    Definition, Entity, GlobalId, Linkage, Module, Operand, Operation, Source, Variable,
};
use crate::target::Output;
use crate::text::joined;
use crate::types::{GENERIC, Scalar, Type};

/// How far into a variable a byte that is not zero may be. PTX spells out all those before it.
const MAX_INITIALISED: u64 = 64 << 20;

const POINTER_SIZE: usize = 8;

/// The first bytes of a variable. The rest are zero.
#[derive(Default)]
struct Image {
    bytes: Vec<u8>,
    /// By their offsets, in order.
    addresses: Vec<(usize, Address)>,
}

#[derive(Clone, Copy)]
struct Address {
    of: GlobalId,
    offset: u64,
    is_generic: bool,
}

/// What a scalar of an initialiser comes to.
enum Known {
    Number(u128),
    Address(Address),
}

/// Each comes after those whose addresses it holds, as PTX needs.
pub(super) fn define_all(target: &Nvptx, module: &Module) -> Fallible<Output> {
    let variables = &module.contents.variables;
    let mut images = Vec::new();
    for variable in variables {
        let mut image = Image::default();
        if let (Some(initializer), true) =
            (&variable.initializer, variable.header.linkage != Linkage::Elsewhere)
        {
            attributes::check(target, &variable.header.attributes)?;
            image.write(module, initializer, 0)?;
        }
        images.push(image);
    }
    let mut output = Output::default();
    for index in in_order_of_need(module, &images)? {
        if variables[index].header.linkage == Linkage::Elsewhere {
            continue;
        }
        for (_, address) in &images[index].addresses {
            let entity = module.entity(address.of, variables[index].header.position)?;
            attributes::check(target, &entity.header().attributes)?;
            output.declarations.extend(declarations::of_global(module, entity)?);
        }
        output.text.flush_left(format_args!(
            "\n{};",
            definition(module, &variables[index], &images[index])?
        ));
    }
    Ok(output)
}

fn in_order_of_need(module: &Module, images: &[Image]) -> Fallible<Vec<usize>> {
    let mut users = vec![Vec::new(); images.len()];
    let mut waits_for = vec![0; images.len()];
    for (user, image) in images.iter().enumerate() {
        for (_, address) in &image.addresses {
            if let Definition::Variable(used) = module.global(address.of).definition {
                users[used].push(user);
                waits_for[user] += 1;
            }
        }
    }
    let mut order: Vec<_> = (0..images.len()).filter(|&index| waits_for[index] == 0).collect();
    let mut done = 0;
    while let Some(&used) = order.get(done) {
        for &user in &users[used] {
            waits_for[user] -= 1;
            if waits_for[user] == 0 {
                order.push(user);
            }
        }
        done += 1;
    }
    let Some(stuck) = waits_for.iter().position(|&count| count > 0) else { return Ok(order) };
    let message = "the addresses in this initialiser lead in a circle, which PTX does not allow";
    Err(module.contents.variables[stuck].header.position.error(message))
}

/// All of a declaration up to the number of its elements.
fn start(module: &Module, variable: &Variable, element_size: usize) -> Fallible<String> {
    let (linkage, space) =
        (declarations::linkage(&variable.header), Space::holding(variable)?.suffix());
    let alignment = variable.layout.alignment.max(element_size as u64);
    let element = if element_size == 1 { ".b8" } else { ".u64" };
    Ok(format!(
        "{linkage}{space} .align {alignment} {element} {}",
        names::global(module, &variable.header)?
    ))
}

/// One with no size is as large as the launch or its definition says.
pub(super) fn extern_declaration(module: &Module, variable: &Variable) -> Fallible<String> {
    let size =
        if variable.layout.size == 0 { String::new() } else { variable.layout.size.to_string() };
    Ok(format!("{}[{size}]", start(module, variable, 1)?))
}

fn definition(module: &Module, variable: &Variable, image: &Image) -> Fallible<String> {
    if let Some(initializer) = &variable.initializer
        && !Space::holding(variable)?.is_initialised()
        && !matches!(initializer.source, Source::Undefined)
    {
        return Err(initializer
            .position
            .error("shared memory cannot be initialised: write `undef`"));
    }
    let element_size = if image.addresses.is_empty() { 1 } else { POINTER_SIZE };
    let count = variable.layout.size.div_ceil(element_size as u64).max(1);
    let declaration = format!("{}[{count}]", start(module, variable, element_size)?);
    if image.bytes.is_empty() {
        return Ok(declaration);
    }
    let number = |bytes: &[u8]| bytes.iter().rfold(0, |high, &byte| high << 8 | u64::from(byte));
    let mut elements: Vec<_> =
        image.bytes.chunks(element_size).map(|it| number(it).to_string()).collect();
    for &(offset, address) in &image.addresses {
        let name =
            names::global(module, module.entity(address.of, variable.header.position)?.header())?;
        let base = if address.is_generic { format!("generic({name})") } else { name };
        elements[offset / POINTER_SIZE] = match address.offset as i64 {
            0 => base,
            distance => format!("{base}+{distance}"),
        };
    }
    Ok(format!("{declaration} = {{{}}}", joined(elements)))
}

impl Image {
    fn write(&mut self, module: &Module, constant: &Operand, offset: u64) -> Fallible<()> {
        match (&constant.source, constant.shape.ty()) {
            (Source::Undefined | Source::Zero, _) => Ok(()),
            (Source::Bytes(bytes), _) => {
                let mut bytes = bytes.iter().zip(offset..);
                bytes.try_for_each(|(&byte, at)| self.set(constant, at, byte.into()))
            }
            (Source::Elements(elements), None) => {
                let members = (0..).map_while(|index| constant.shape.member(index));
                let mut elements = elements.iter().zip(members);
                elements.try_for_each(|(element, member)| {
                    self.write(module, element, offset + member.offset)
                })
            }
            (Source::Elements(lanes), _) => self.write_lanes(module, lanes.iter(), offset),
            (Source::Splat(lane), _) => {
                self.write_lanes(module, std::iter::repeat_n(&**lane, constant.ty().lanes), offset)
            }
            _ => self.write_lanes(module, [constant].into_iter(), offset),
        }
    }

    /// Lanes follow one another with no gap, even within a byte.
    fn write_lanes<'a>(
        &mut self,
        module: &Module,
        lanes: impl Iterator<Item = &'a Operand>,
        offset: u64,
    ) -> Fallible<()> {
        for (lane, index) in lanes.zip(0..) {
            let first_bit = index * lane.ty().bits();
            let at = offset + u64::from(first_bit / 8);
            match evaluate(module, lane)? {
                Known::Number(bits) => self.set(lane, at, bits << (first_bit % 8))?,
                Known::Address(_) if !at.is_multiple_of(POINTER_SIZE as u64) => {
                    return Err(lane
                        .position
                        .error("an address in an initialiser must be aligned"));
                }
                Known::Address(address) => {
                    self.extend_to(lane, at + 1)?;
                    self.addresses.push((at as usize, address));
                }
            }
        }
        Ok(())
    }

    /// Sets those bits from the byte `at` on.
    fn set(&mut self, constant: &Operand, at: u64, bits: u128) -> Fallible<()> {
        for (byte, at) in bits.to_le_bytes().into_iter().zip(at..).filter(|&(byte, _)| byte != 0) {
            self.extend_to(constant, at + 1)?;
            self.bytes[at as usize] |= byte;
        }
        Ok(())
    }

    fn extend_to(&mut self, constant: &Operand, size: u64) -> Fallible<()> {
        if size > MAX_INITIALISED {
            let message = format!("an initialiser can set only the first {MAX_INITIALISED} bytes");
            return Err(constant.position.error(message));
        }
        self.bytes.resize(self.bytes.len().max(size as usize), 0);
        Ok(())
    }
}

fn evaluate(module: &Module, constant: &Operand) -> Fallible<Known> {
    let expression = match &constant.source {
        Source::Global(id) => return address_of(module, *id, constant).map(Known::Address),
        Source::Undefined | Source::Zero | Source::Bits(_) => {
            return Ok(Known::Number(constant.number().unwrap_or(0)));
        }
        Source::Expression(expression) if !constant.ty().is_vector() => expression,
        _ => return Err(too_complex(constant)),
    };
    let mut distance = 0_u64;
    match (&expression.operation, expression.opcode) {
        (Operation::Address { offset, strides }, _) => {
            distance = *offset;
            for (index, stride) in expression.operands[1..].iter().zip(strides) {
                let number = index.number().ok_or_else(|| too_complex(index))? as u64;
                let steps = signed(number, Scalar::Integer(index.ty().bits().min(64))) as u64;
                distance = distance.wrapping_add(steps.wrapping_mul(*stride));
            }
        }
        (_, "addrspacecast" | "bitcast" | "inttoptr" | "ptrtoint")
            if constant.ty().bits() == 64 => {}
        _ => return Err(too_complex(constant)),
    }
    let is_cast = expression.opcode == "addrspacecast";
    match evaluate(module, &expression.operands[0])? {
        Known::Number(1..) if is_cast => Err(too_complex(constant)),
        Known::Number(bits) => Ok(Known::Number((bits as u64).wrapping_add(distance).into())),
        Known::Address(address) => {
            let is_generic = if is_cast { is_generic(constant.ty()) } else { address.is_generic };
            let offset = address.offset.wrapping_add(distance);
            Ok(Known::Address(Address { offset, is_generic, ..address }))
        }
    }
}

fn is_generic(pointer: Type) -> bool {
    pointer.space() == Some(GENERIC)
}

fn address_of(module: &Module, id: GlobalId, constant: &Operand) -> Fallible<Address> {
    let is_generic = match module.entity(id, constant.position)? {
        Entity::Function(_) => false,
        Entity::Variable(variable) if constant.ty().space() != Some(variable.space) => {
            let message =
                format!("`@{}` is in address space {}", variable.header.name, variable.space);
            return Err(constant.position.error(message));
        }
        Entity::Variable(variable) if Space::holding(variable)?.is_initialised() => {
            is_generic(constant.ty())
        }
        Entity::Variable(_) => {
            return Err(constant
                .position
                .error("an initialiser cannot hold an address in shared memory"));
        }
    };
    Ok(Address { of: id, offset: 0, is_generic })
}

fn too_complex(constant: &Operand) -> Problem {
    constant.position.error("an initialiser can hold only numbers, and addresses with an offset")
}
