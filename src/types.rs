//! The types of values: a scalar, or a short vector of one.

use std::fmt;

use crate::float::Format;

/// The type of one lane. A graph has no pointers, and only integers of 1, 16, 32 and 64 bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Scalar {
    Integer(u32),
    F16,
    BF16,
    F32,
    F64,
    /// Into the address space with this number.
    Pointer(u32),
}

/// The address space that the others can be reached through.
pub(crate) const GENERIC: u32 = 0;

/// Each float with its name in a description, and its name in IR.
const FLOATS: [(Scalar, &str, &str); 4] = [
    (Scalar::F16, "f16", "half"),
    (Scalar::BF16, "bf16", "bfloat"),
    (Scalar::F32, "f32", "float"),
    (Scalar::F64, "f64", "double"),
];

impl Scalar {
    pub const I1: Self = Self::Integer(1);
    pub const I8: Self = Self::Integer(8);
    pub const I16: Self = Self::Integer(16);
    pub const I32: Self = Self::Integer(32);
    pub const I64: Self = Self::Integer(64);

    /// An integer of up to 128 bits, or a float.
    pub fn from_ir_name(name: &str) -> Option<Self> {
        FLOATS.iter().find(|row| row.2 == name).map(|row| row.0).or_else(|| Self::integer(name))
    }

    fn integer(name: &str) -> Option<Self> {
        let bits = name.strip_prefix('i')?.parse().ok()?;
        (1..=128).contains(&bits).then_some(Self::Integer(bits))
    }

    /// The narrowest integer that a graph computes with and that has `bits`, which are at most 64.
    pub fn holding(bits: u32) -> Self {
        Self::Integer(bits.next_power_of_two().max(16))
    }

    pub fn bits(self) -> u32 {
        match self {
            Self::Integer(bits) => bits,
            Self::F16 | Self::BF16 => 16,
            Self::F32 => 32,
            Self::F64 | Self::Pointer(_) => 64,
        }
    }

    /// All of the type's bits set, up to 64.
    pub fn mask(self) -> u64 {
        u64::MAX >> 64_u32.saturating_sub(self.bits())
    }

    /// `None` for an integer or a pointer.
    pub fn format(self) -> Option<Format> {
        match self {
            Self::F16 => Some(Format::HALF),
            Self::BF16 => Some(Format::BFLOAT),
            Self::F32 => Some(Format::SINGLE),
            Self::F64 => Some(Format::DOUBLE),
            _ => None,
        }
    }

    fn ir_name(self) -> String {
        match (self, FLOATS.iter().find(|row| row.0 == self)) {
            (_, Some(row)) => row.2.to_owned(),
            (Self::Pointer(GENERIC), _) => "ptr".to_owned(),
            (Self::Pointer(space), _) => format!("ptr addrspace({space})"),
            _ => format!("i{}", self.bits()),
        }
    }
}

/// A scalar is a vector of one lane.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Type {
    pub lane: Scalar,
    pub lanes: usize,
}

impl Type {
    /// Reads a name that a description gives, such as `v2f16`.
    pub fn from_name(name: &str) -> Option<Self> {
        let (lanes, lane) = match name.strip_prefix('v') {
            Some(rest) => rest.split_at(rest.find(|c: char| !c.is_ascii_digit())?),
            None => ("1", name),
        };
        let float = FLOATS.iter().find(|row| row.1 == lane).map(|row| row.0);
        Some(Self { lane: float.or_else(|| Scalar::integer(lane))?, lanes: lanes.parse().ok()? })
    }

    pub fn is_vector(self) -> bool {
        self.lanes > 1
    }

    pub fn is_float(self) -> bool {
        self.lane.format().is_some()
    }

    pub fn is_integer(self) -> bool {
        matches!(self.lane, Scalar::Integer(_))
    }

    /// Whether it is an integer of over 64 bits. No vector has those.
    pub fn is_wide(self) -> bool {
        self.lane.bits() > 64
    }

    /// The address space, if it is a pointer or a vector of them.
    pub fn space(self) -> Option<u32> {
        if let Scalar::Pointer(space) = self.lane { Some(space) } else { None }
    }

    pub fn bits(self) -> u32 {
        self.lane.bits() * self.lanes as u32
    }

    pub fn with_lane(self, lane: Scalar) -> Self {
        Self { lane, ..self }
    }

    /// The type that holds a value of this one in a graph. An integer is in its low bits, and the
    /// others may be anything. A wide integer is two lanes, the low one first.
    pub fn in_graph(self) -> Self {
        match self.lane {
            _ if self.is_wide() => Self { lane: Scalar::I64, lanes: 2 },
            Scalar::Integer(2..) | Scalar::Pointer(_) => {
                self.with_lane(Scalar::holding(self.lane.bits()))
            }
            _ => self,
        }
    }

    /// The type as IR spells it, for messages.
    pub fn ir_name(self) -> String {
        let lane = self.lane.ir_name();
        if self.is_vector() { format!("<{} x {lane}>", self.lanes) } else { lane }
    }
}

impl From<Scalar> for Type {
    fn from(lane: Scalar) -> Self {
        Self { lane, lanes: 1 }
    }
}

/// The name that a description gives the type, such as `v2f16`.
impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_vector() {
            write!(f, "v{}", self.lanes)?;
        }
        match FLOATS.iter().find(|row| row.0 == self.lane) {
            Some(row) => f.write_str(row.1),
            None => write!(f, "i{}", self.lane.bits()),
        }
    }
}

/// The room that something takes in memory, in bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Layout {
    pub size: u64,
    pub alignment: u64,
}

/// What a wider integer gets above the bits of a narrower one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Extension {
    Any,
    Zero,
    Sign,
}
