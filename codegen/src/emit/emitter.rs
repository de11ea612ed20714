//! What an emitter tells of itself.

use std::fmt;

use tdgen_dsl::Error;

use super::input::{Input, Reads, Scope};
use crate::rust::Output;
use crate::tables::catalog::Members;

type Declare = for<'a> fn(&Input<'a>, &[String]) -> Result<Vec<Members<'a>>, Error>;

/// One kind of generated code, such as the selector. [`Generator`](crate::Generator) has a method for
/// each, and takes any of [`Emitter::ALL`].
pub struct Emitter {
    pub(super) flag: &'static str,
    pub(super) summary: &'static str,
    /// The emitter whose types its code uses.
    pub(super) needs: Option<&'static Emitter>,
    pub(super) reads: Reads,
    /// Whether the file also gets the enum of the class `ValueType`.
    pub(super) brings_value_types: bool,
    // The rest are the methods of a `Section`.
    pub(super) reserved_types: &'static [&'static str],
    pub(super) reserved_values: &'static [&'static str],
    pub(super) wanted_types: fn(&Input<'_>) -> Result<Vec<String>, Error>,
    pub(super) declare: Declare,
    pub(super) write: for<'a> fn(&Scope<'_, 'a>, &mut Output) -> Result<(), Error>,
}

impl Emitter {
    /// The defaults for an entry.
    pub(super) const PLAIN: Emitter = Emitter {
        flag: "",
        summary: "",
        needs: None,
        reads: Reads::Records,
        brings_value_types: false,
        reserved_types: &[],
        reserved_values: &[],
        wanted_types: |_| Ok(Vec::new()),
        declare: |_, _| Ok(Vec::new()),
        write: |_, _| Ok(()),
    };

    /// The command's flag for it, without dashes in front: `gen-dag-isel`.
    pub fn flag(&self) -> &'static str {
        self.flag
    }

    /// What it generates, in one line.
    pub fn summary(&self) -> &'static str {
        self.summary
    }

    /// The emitter that it brings with it.
    pub fn needs(&self) -> Option<&'static Emitter> {
        self.needs
    }
}

impl PartialEq for Emitter {
    fn eq(&self, other: &Self) -> bool {
        self.flag == other.flag
    }
}

impl fmt::Debug for Emitter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Emitter").field(&self.flag).finish()
    }
}
