//! Fast-math flags.

use std::fmt;
use std::ops::{BitAnd, BitOr};

const NAMES: [&str; 7] = ["reassoc", "nnan", "ninf", "nsz", "arcp", "contract", "afn"];

/// A set of fast-math flags.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Flags(u8);

impl Flags {
    /// No flag of IR. It marks an operation on halves in a function that flushes only floats, and so
    /// each operation on floats that the rules make of it.
    pub const KEEPS_DENORMALS: Self = Self(1 << NAMES.len());

    pub fn contains(self, wanted: Self) -> bool {
        self & wanted == wanted
    }

    /// One flag by its name in IR, or all of them for `fast`.
    pub fn from_name(name: &str) -> Option<Self> {
        if name == "fast" {
            return Some(Self((1 << NAMES.len()) - 1));
        }
        NAMES.iter().position(|&flag| flag == name).map(|index| Self(1 << index))
    }

    pub fn has(self, name: &str) -> bool {
        Self::from_name(name).is_some_and(|wanted| self.contains(wanted))
    }
}

impl BitOr for Flags {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitAnd for Flags {
    type Output = Self;
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

/// Each flag with a space before it.
impl fmt::Display for Flags {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        NAMES.iter().filter(|name| self.has(name)).try_for_each(|name| write!(f, " {name}"))
    }
}
