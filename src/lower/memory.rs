//! Cuts a load or a store into accesses that each move one register and are aligned to their size.

use super::bits::Run;
use crate::dag::{Access, Dag, Op, Value};
use crate::ir::{Field, Shape};
use crate::target::Fields;
use crate::types::{Scalar, Type};

/// The most bytes that one access moves.
pub(super) const WIDEST: u64 = 8;

/// Somewhere in memory.
#[derive(Clone, Copy)]
pub(crate) struct Place {
    pub address: Value,
    pub space: u32,
    pub alignment: u64,
    pub is_volatile: bool,
}

impl Place {
    pub fn new(address: Value, space: u32, alignment: u64) -> Self {
        Self { address, space, alignment, is_volatile: false }
    }
}

/// One access of those for a value.
pub(super) struct Part {
    pub offset: u64,
    pub ty: Type,
}

/// The lanes of `ty`, with halves in pairs, if each can be moved as what it is.
fn whole_lanes(ty: Type, alignment: u64) -> Option<Vec<Part>> {
    let size = u64::from(ty.lane.bits() / 8);
    if ty.is_wide()
        || ty.in_graph().bits() != ty.bits()
        || ty.lane == Scalar::I1
        || alignment < size
    {
        return None;
    }
    let width = if ty.is_float() && size == 2 && alignment >= 4 { 2 } else { 1 };
    let part = |first: usize| {
        let ty = Type { lanes: width.min(ty.lanes - first), ..ty.in_graph() };
        Part { offset: first as u64 * size, ty }
    };
    Some((0..ty.lanes).step_by(width).map(part).collect())
}

/// The widest integers that cover `size` bytes.
pub(super) fn integers(size: u64, alignment: u64) -> Vec<Part> {
    let (mut parts, mut offset) = (Vec::new(), 0);
    while offset < size {
        let bytes = 1 << (size - offset).min(alignment).min(WIDEST).ilog2();
        parts.push(Part { offset, ty: Scalar::Integer(8 * bytes).into() });
        offset += u64::from(bytes);
    }
    parts
}

impl Dag {
    /// The place so many bytes further.
    fn further(&mut self, place: Place, bytes: u64) -> Place {
        let alignment = 1 << (place.alignment | bytes).trailing_zeros();
        Place { address: self.offset(place.address, bytes), alignment, ..place }
    }

    pub fn load_fields(&mut self, place: Place, shape: &Shape) -> Fields {
        let load = |field: Field| {
            let place = self.further(place, field.offset);
            self.load(place, field.ty)
        };
        shape.fields().into_iter().map(load).collect()
    }

    pub fn store_fields(&mut self, place: Place, shape: &Shape, fields: &[Value]) {
        for (field, &value) in shape.fields().into_iter().zip(fields) {
            let place = self.further(place, field.offset);
            self.store(place, field.ty, value);
        }
    }

    /// `ty` is the type that IR has.
    fn load(&mut self, place: Place, ty: Type) -> Value {
        if let Some(parts) = whole_lanes(ty, place.alignment) {
            let mut lanes = Vec::new();
            for part in parts {
                let value = self.load_part(place, &part);
                lanes.extend(self.lanes(value));
            }
            return self.join(lanes);
        }
        let parts = integers(ty.bits().div_ceil(8).into(), place.alignment);
        let run = |part: &Part| Run { value: self.load_part(place, part), width: part.ty.bits() };
        let runs: Vec<_> = parts.iter().map(run).collect();
        self.assemble(&runs, ty)
    }

    fn store(&mut self, place: Place, ty: Type, value: Value) {
        if let Some(parts) = whole_lanes(ty, place.alignment) {
            let mut first = 0;
            for part in parts {
                let lanes = self.slice(value, first, part.ty.lanes);
                self.store_part(place, &part, lanes);
                first += part.ty.lanes;
            }
            return;
        }
        let runs = self.runs(value, ty);
        // Past the last run, the rest of a byte gets zeros.
        for part in integers(ty.bits().div_ceil(8).into(), place.alignment) {
            let bits = self.take(&runs, 8 * part.offset as u32, part.ty.bits());
            self.store_part(place, &part, bits);
        }
    }

    pub(super) fn load_part(&mut self, place: Place, part: &Part) -> Value {
        let address = self.offset(place.address, part.offset);
        self.unflagged(Op::Load(access(place, part)), &[part.ty.in_graph()], [address])
    }

    pub(super) fn store_part(&mut self, place: Place, part: &Part, value: Value) {
        if self.node(value).op != Op::Undefined || place.is_volatile {
            let address = self.offset(place.address, part.offset);
            self.unflagged(Op::Store(access(place, part)), &[], [value, address]);
        }
    }
}

fn access(place: Place, part: &Part) -> Access {
    Access {
        space: place.space,
        is_volatile: place.is_volatile,
        is_byte: part.ty.lane == Scalar::I8,
    }
}
