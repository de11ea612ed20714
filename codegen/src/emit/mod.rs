//! The emitters. Each has a folder with its model, its writer and its templates, and an entry in
//! [`Emitter::ALL`], from which the command's flags come too.

pub(crate) mod asm_writer;
#[cfg(feature = "compiler")]
pub(crate) mod calling_conv;
pub(crate) mod dag_isel;
mod emitter;
mod input;
pub(crate) mod instr_info;
pub(crate) mod intrinsics;
pub(crate) mod legalizer;
mod machine;
#[cfg(feature = "compiler")]
pub(crate) mod mappings;
#[cfg(feature = "assembler")]
pub(crate) mod mc;
pub(crate) mod plain_tables;
pub(crate) mod register_info;
#[cfg(feature = "compiler")]
pub(crate) mod sched;

use tdgen_dsl::collecting::Collect;
use tdgen_dsl::{Error, Records};
use tdgen_tables::emit::{Names, Section, VALUE_TYPE, write_file};

use crate::rust::Output;
use crate::tables::catalog::Members;
pub use emitter::Emitter;
pub(crate) use input::Request;
use input::{Input, Reads, Scope};

impl Emitter {
    /// Every emitter, in the order in which they write. Where two have a type of one name or for one
    /// class, the later keeps the name and is the one that fields refer to.
    pub const ALL: &'static [&'static Emitter] = &[
        &plain_tables::RECORDS,
        &intrinsics::EMITTER,
        &plain_tables::SEARCHABLE_TABLES,
        &register_info::EMITTER,
        &instr_info::EMITTER,
        &asm_writer::EMITTER,
        &dag_isel::EMITTER,
        &dag_isel::WHY_NOT,
        &legalizer::EMITTER,
        #[cfg(feature = "compiler")]
        &calling_conv::EMITTER,
        #[cfg(feature = "compiler")]
        &mappings::EMITTER,
        #[cfg(feature = "compiler")]
        &sched::EMITTER,
        #[cfg(feature = "assembler")]
        &mc::INSTRUCTIONS,
        #[cfg(feature = "assembler")]
        &mc::ENCODER,
        #[cfg(feature = "assembler")]
        &mc::DECODER,
        #[cfg(feature = "assembler")]
        &mc::PARSER,
    ];
}

pub(crate) fn generate(records: &Records, request: &Request) -> Result<String, Error> {
    let input = Input::read(records, request)?;
    let chosen =
        input.emitters.iter().map(|&emitter| Chosen { emitter, input: &input }).collect_vec();
    let sections = chosen.iter().map(|section| section as &dyn Section).collect_vec();
    write_file(records, &sections, &request.tables)
}

/// An emitter with its input.
struct Chosen<'s, 'a> {
    emitter: &'static Emitter,
    input: &'s Input<'a>,
}

impl<'a> Section<'a> for Chosen<'_, 'a> {
    fn reserved_types(&self) -> &'static [&'static str] {
        self.emitter.reserved_types
    }

    fn reserved_values(&self) -> &'static [&'static str] {
        self.emitter.reserved_values
    }

    fn wanted_types(&self) -> Result<Vec<String>, Error> {
        (self.emitter.wanted_types)(self.input)
    }

    fn declare(&self, type_names: &[String]) -> Result<Vec<Members<'a>>, Error> {
        (self.emitter.declare)(self.input, type_names)
    }

    fn write(&self, names: &Names<'_, 'a>, out: &mut Output) -> Result<(), Error> {
        (self.emitter.write)(&Scope { input: self.input, names }, out)
    }
}
