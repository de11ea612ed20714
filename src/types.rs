//! The types of values: a scalar, or a short vector of one.

use std::fmt;

use crate::float::Format;

/// The type of one lane.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Scalar {
    I1,
    I8,
    I16,
    I32,
    I64,
    F16,
    BF16,
    F32,
    F64,
}

/// Each scalar with its name in a description, its name in IR, and its width.
const SCALARS: [(Scalar, &str, &str, u32); 9] = [
    (Scalar::I1, "i1", "i1", 1),
    (Scalar::I8, "i8", "i8", 8),
    (Scalar::I16, "i16", "i16", 16),
    (Scalar::I32, "i32", "i32", 32),
    (Scalar::I64, "i64", "i64", 64),
    (Scalar::F16, "f16", "half", 16),
    (Scalar::BF16, "bf16", "bfloat", 16),
    (Scalar::F32, "f32", "float", 32),
    (Scalar::F64, "f64", "double", 64),
];

impl Scalar {
    pub fn from_ir_name(name: &str) -> Option<Self> {
        SCALARS.iter().find(|row| row.2 == name).map(|row| row.0)
    }

    pub fn bits(self) -> u32 {
        SCALARS[self as usize].3
    }

    /// All of the type's bits set.
    pub fn mask(self) -> u64 {
        u64::MAX >> (64 - self.bits())
    }

    /// `None` for an integer.
    pub fn format(self) -> Option<Format> {
        match self {
            Self::F16 => Some(Format::HALF),
            Self::BF16 => Some(Format::BFLOAT),
            Self::F32 => Some(Format::SINGLE),
            Self::F64 => Some(Format::DOUBLE),
            _ => None,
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
        Some(Self { lane: SCALARS.iter().find(|row| row.1 == lane)?.0, lanes: lanes.parse().ok()? })
    }

    pub fn is_vector(self) -> bool {
        self.lanes > 1
    }

    pub fn is_float(self) -> bool {
        self.lane.format().is_some()
    }

    pub fn bits(self) -> u32 {
        self.lane.bits() * self.lanes as u32
    }

    pub fn with_lane(self, lane: Scalar) -> Self {
        Self { lane, ..self }
    }

    /// The type as IR spells it, for messages.
    pub fn ir_name(self) -> String {
        let lane = SCALARS[self.lane as usize].2;
        if self.is_vector() { format!("<{} x {lane}>", self.lanes) } else { lane.to_owned() }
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
        f.write_str(SCALARS[self.lane as usize].1)
    }
}
