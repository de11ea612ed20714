//! The calling convention: how a function is declared, and where each piece of its values lies.

use super::Nvptx;
use crate::error::Fallible;
use crate::ir::{Function, Linkage, Slot};
use crate::target::pieces;
use crate::types::{Scalar, Type};

pub(super) struct Signature {
    /// All that comes before the body.
    pub head: String,
    pub arguments: Vec<Place>,
    pub results: Vec<Place>,
}

/// Where a piece is in the parameter space.
pub(super) struct Place {
    pub address: String,
    pub bits: u32,
}

impl Signature {
    pub fn of(target: &Nvptx, function: &Function) -> Fallible<Self> {
        let Function { name, result, position, .. } = function;
        if !is_identifier(name) {
            return Err(position.error(format!("PTX does not allow the name `{name}`")));
        }
        let returns = !result.shape.fields.is_empty();
        let is_kernel = match function.convention.as_deref() {
            None | Some("fastcc" | "ptx_device") => false,
            Some("ptx_kernel") if returns => {
                return Err(result.position.error("a kernel returns `void`"));
            }
            Some("ptx_kernel") => true,
            Some(other) => {
                return Err(position.error(format!("the convention `{other}` is not supported")));
            }
        };
        let mut arguments = Vec::new();
        let mut declarations = Vec::new();
        for (index, slot) in function.parameters.iter().enumerate() {
            let name = format!("{name}_param_{index}");
            arguments.extend(places(target, slot, &name, false)?);
            declarations.push(format!("\n\t{}", declaration(slot, &name, is_kernel)));
        }
        let linkage = match function.linkage {
            Linkage::External => ".visible ",
            Linkage::Weak => ".weak ",
            Linkage::Internal => "",
        };
        let kind = match (is_kernel, returns) {
            (true, _) => ".entry".to_owned(),
            (false, true) => format!(".func ({})", declaration(result, "func_retval0", false)),
            (false, false) => ".func".to_owned(),
        };
        let head = format!("{linkage}{kind} {name}({}\n)", declarations.join(","));
        Ok(Self { head, arguments, results: places(target, result, "func_retval0", true)? })
    }
}

fn is_identifier(name: &str) -> bool {
    name.bytes().all(|b| b.is_ascii_alphanumeric() || b"_$".contains(&b))
        && !name.starts_with(|c: char| c.is_ascii_digit())
        && !matches!(name, "" | "_" | "$")
}

/// An `i1` takes a byte.
fn lane_size(ty: Type) -> usize {
    ty.lane.bits().div_ceil(8) as usize
}

/// The fields of a value, each aligned to its own size.
struct Layout {
    offsets: Vec<usize>,
    size: usize,
    alignment: usize,
}

impl Layout {
    fn of(slot: &Slot) -> Self {
        let mut layout = Self { offsets: Vec::new(), size: 0, alignment: 1 };
        for &ty in &slot.shape.fields {
            let size = (lane_size(ty) * ty.lanes).next_power_of_two();
            let alignment = if ty.lane == Scalar::I1 { 1 } else { size };
            let offset = layout.size.next_multiple_of(alignment);
            layout.offsets.push(offset);
            layout.size = offset + size;
            layout.alignment = layout.alignment.max(alignment);
        }
        Self { size: layout.size.next_multiple_of(layout.alignment), ..layout }
    }
}

fn declaration(slot: &Slot, name: &str, is_kernel: bool) -> String {
    let is_scalar = |ty: Type| !ty.is_vector() && !matches!(ty.lane, Scalar::F16 | Scalar::BF16);
    match slot.shape.fields[..] {
        [ty] if is_scalar(ty) && !slot.shape.is_struct => match (is_kernel, ty.is_float()) {
            (true, true) => format!(".param .f{} {name}", ty.bits()),
            (true, false) => format!(".param .u{} {name}", ty.bits().max(8)),
            (false, _) => format!(".param .b{} {name}", ty.bits().max(32)),
        },
        _ => {
            let Layout { size, alignment, .. } = Layout::of(slot);
            format!(".param .align {alignment} .b8 {name}[{size}]")
        }
    }
}

fn places(target: &Nvptx, slot: &Slot, name: &str, is_result: bool) -> Fallible<Vec<Place>> {
    let layout = Layout::of(slot);
    let places = pieces(target, slot, is_result)?.into_iter().map(|piece| {
        let ty = slot.shape.fields[piece.field];
        let address = match layout.offsets[piece.field] + piece.first_lane * lane_size(ty) {
            0 => format!("[{name}]"),
            offset => format!("[{name}+{offset}]"),
        };
        let is_byte = ty.lane == Scalar::I1 && piece.carrier.lane == Scalar::I16;
        Place { address, bits: if is_byte { 8 } else { piece.carrier.bits() } }
    });
    Ok(places.collect())
}
