//! What emitters are given: the request, and the models that several of them read.

use std::sync::Arc;

use tdgen_dsl::{Error, Records};
use tdgen_tables::emit::{ClassEnums, Names};
use tdgen_tables::options::Options;

use super::{Emitter, VALUE_TYPE, plain_tables};
use crate::isa::Isa;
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
    pub tables: Options,
}

impl Request {
    pub fn choose(&mut self, emitter: &'static Emitter) {
        self.emitters.push(emitter);
        if emitter.brings_value_types {
            self.emitters.push(&plain_tables::RECORDS);
        }
        if let Some(needed) = emitter.needs {
            self.choose(needed);
        }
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
    pub class_enums: ClassEnums<'a>,
    request: Request,
    isa: Option<Arc<Isa<'a>>>,
    flags: Vec<Flags>,
    patterns: Option<Compiled<'a>>,
}

impl<'a> Input<'a> {
    pub fn read(records: &'a Records, request: &Request) -> Result<Self, Error> {
        let mut emitters = Emitter::ALL.to_vec();
        emitters.retain(|emitter| request.emitters.contains(emitter));
        let reads = emitters.iter().map(|emitter| emitter.reads).max().unwrap_or(Reads::Records);
        let mut classes = request.classes.clone();
        // If it is missing, that emitter says which file to include.
        if emitters.iter().any(|it| it.brings_value_types) && records.class(VALUE_TYPE).is_some() {
            classes.push(VALUE_TYPE.to_owned());
        }
        let mut class_enums = ClassEnums::new(records, &classes)?;
        class_enums.is_value_type_reserved = reads > Reads::Records;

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
        Ok(Input { records, emitters, class_enums, request, isa, flags, patterns })
    }

    pub fn isa(&self) -> &Isa<'a> {
        self.isa.as_ref().expect("the emitter's entry says that it reads a machine")
    }
}

/// What one emitter sees while it writes.
pub(super) struct Scope<'s, 'a> {
    pub input: &'s Input<'a>,
    pub names: &'s Names<'s, 'a>,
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
        self.input.request.tables.packing
    }

    /// An enum with a reserved name.
    pub fn members(&self, type_name: &str) -> &'s Members<'a> {
        self.catalog()
            .named(type_name)
            .expect("this emitter or one that it needs declares the enum")
    }

    pub fn catalog(&self) -> &'s Catalog<'s, 'a> {
        self.names.catalog
    }
}
