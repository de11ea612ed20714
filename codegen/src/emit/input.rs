//! What emitters are given: the request, and the models that several of them read.

use std::sync::Arc;

use tdgen_dsl::{Error, Record, Records};

use super::{Emitter, VALUE_TYPE, records};
use crate::isa::Isa;
use crate::naming;
use crate::patterns::{Compiled, Flags, instruction_flags};
use crate::rust::packed::Packing;
use crate::tables::catalog::{Catalog, Members};

#[derive(Clone, Debug, Default)]
pub(crate) struct Request {
    emitters: Vec<&'static Emitter>,
    /// For the emitter of records.
    pub classes: Vec<String>,
    pub allows_unwritten_hooks: bool,
    pub omits_line_numbers: bool,
    pub packing: Packing,
}

impl Request {
    pub fn choose(&mut self, emitter: &'static Emitter) {
        self.emitters.push(emitter);
        if emitter.brings_value_types {
            self.emitters.push(&records::EMITTER);
        }
        if let Some(needed) = emitter.needs {
            self.choose(needed);
        }
    }

    pub fn is_empty(&self) -> bool {
        self.emitters.is_empty()
    }
}

/// How much of a machine an emitter reads. Each takes in those before it, and costs more.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Reads {
    Records,
    Registers,
    Instructions,
    Patterns,
}

pub(super) struct Input<'a> {
    pub records: &'a Records,
    /// Those that were chosen, in the order of [`Emitter::ALL`].
    pub emitters: Vec<&'static Emitter>,
    /// The classes that become enums, by name.
    pub classes: Vec<Record<'a>>,
    request: Request,
    isa: Option<Arc<Isa<'a>>>,
    flags: Vec<Flags>,
    patterns: Option<Compiled<'a>>,
}

impl<'a> Input<'a> {
    pub fn read(records: &'a Records, request: &Request) -> Result<Self, Error> {
        let mut emitters = Emitter::ALL.to_vec();
        emitters.retain(|emitter| request.emitters.contains(emitter));
        let classes = request.classes.iter().map(|class| records.require_class(class));
        let mut classes = classes.collect::<Result<Vec<_>, _>>()?;
        if emitters.iter().any(|emitter| emitter.brings_value_types) {
            // If it is missing, that emitter says which file to include.
            classes.extend(records.class(VALUE_TYPE));
        }
        classes.sort_by_key(|class| class.name());
        classes.dedup();

        let reads = emitters.iter().map(|emitter| emitter.reads).max().unwrap_or(Reads::Records);
        let isa = match reads {
            Reads::Records => None,
            Reads::Registers => Some(Arc::new(Isa::without_instructions(records)?)),
            Reads::Instructions | Reads::Patterns => Some(Arc::new(Isa::read(records)?)),
        };
        let (flags, patterns) = match (reads, isa.clone()) {
            (Reads::Instructions, Some(isa)) => (instruction_flags(isa)?, None),
            (Reads::Patterns, Some(isa)) => {
                let patterns = Compiled::new(isa)?;
                (patterns.flags.clone(), Some(patterns))
            }
            _ => (Vec::new(), None),
        };
        let request = request.clone();
        Ok(Input { records, emitters, classes, request, isa, flags, patterns })
    }

    pub fn has_machine(&self) -> bool {
        self.isa.is_some()
    }

    pub fn isa(&self) -> &Isa<'a> {
        self.isa.as_ref().expect("the emitter's entry says that it reads a machine")
    }
}

/// What one emitter sees while it writes.
pub(super) struct Scope<'s, 'a> {
    pub input: &'s Input<'a>,
    pub catalog: &'s Catalog<'s, 'a>,
    /// The spellings of the types that it wanted.
    pub type_names: &'s [String],
    /// The enums that it declared.
    pub own_enums: &'s [Members<'a>],
}

impl<'s, 'a> Scope<'s, 'a> {
    pub fn records(&self) -> &'a Records {
        self.input.records
    }

    pub fn isa(&self) -> &'s Isa<'a> {
        self.input.isa()
    }

    /// For each instruction.
    pub fn flags(&self) -> &'s [Flags] {
        &self.input.flags
    }

    pub fn patterns(&self) -> &'s Compiled<'a> {
        self.input.patterns.as_ref().expect("the emitter's entry says that it reads patterns")
    }

    pub fn allows_unwritten_hooks(&self) -> bool {
        self.input.request.allows_unwritten_hooks
    }

    pub fn has_line_numbers(&self) -> bool {
        !self.input.request.omits_line_numbers
    }

    pub fn packing(&self) -> Packing {
        self.input.request.packing
    }

    /// An enum with a reserved name.
    pub fn members(&self, type_name: &str) -> &'s Members<'a> {
        self.catalog.named(type_name).expect("this emitter or one that it needs declares the enum")
    }

    /// The names that no function of the description can have.
    pub fn reserved_values(&self) -> Vec<&'static str> {
        let own = self.input.emitters.iter().flat_map(|emitter| emitter.reserved_values);
        naming::STANDARD_NAMES.iter().chain(own).copied().collect()
    }
}
