//! Machine code as plain data: what the assembler, the disassembler and their printer are made from.
//! Nothing here writes Rust.
//!
//! 1. [`format`] reads what holds for the whole machine, and [`conditions`] the features that things need.
//! 2. [`instructions`] gives each instruction a slot for each operand. [`kinds`] says which values a
//!    slot takes, and [`encodings`] where their bits go.
//! 3. [`tree`] sorts the encodings by their fixed bits, and [`conflicts`] finds two that it cannot tell apart.
//! 4. [`forms`] lists the ways to write each instruction, with its aliases, and [`ambiguities`] finds
//!    two that read the same. [`compressions`] pairs long instructions with short ones.
//!
//! Every value is an `i64`: a number, or the index of a register.

mod ambiguities;
mod bindings;
pub(crate) mod compressions;
pub(crate) mod conditions;
mod conflicts;
pub(crate) mod encodings;
pub(crate) mod format;
pub(crate) mod forms;
#[cfg(feature = "cli")]
pub mod inspect;
pub(crate) mod instructions;
pub(crate) mod kinds;
mod lint;
mod mistakes;
mod numbers;
mod reader;
pub(crate) mod register_names;
pub(crate) mod syntax;
pub(crate) mod tree;

use tdgen_dsl::Error;

use crate::isa::{Isa, prelude_class};
pub(crate) use bindings::Test;
use compressions::Compression;
use conditions::Conditions;
use format::Format;
use forms::Form;
use instructions::Instruction;
use kinds::Kinds;
pub(crate) use lint::lint;
use reader::Reader;
use register_names::RegisterNames;
use tree::Tree;

pub(crate) struct MachineCode<'a> {
    pub format: Format<'a>,
    pub conditions: Conditions<'a>,
    pub kinds: Kinds<'a>,
    pub register_names: RegisterNames<'a>,
    /// By opcode. A pseudo-instruction is left out if an operand of it is no register or number.
    pub instructions: Vec<Option<Instruction<'a>>>,
    pub tree: Tree,
    /// By opcode, and then in the order in which the printer tries them.
    pub forms: Vec<Form<'a>>,
    pub compressions: Vec<Compression>,
    pub expansions: Vec<Compression>,
}

impl<'a> MachineCode<'a> {
    pub fn read(isa: &Isa<'a>) -> Result<Self, Error> {
        prelude_class(isa.records, format::CLASS, "tdgen/Assembler.td")?;
        let mut reader = Reader::new(isa)?;
        let instructions = instructions::read_all(&mut reader)?;
        let tree = Tree::build(&instructions, &reader.format);
        conflicts::check(&reader, &instructions, &tree)?;
        let forms = forms::read_all(&mut reader, &instructions)?;
        let (compressions, expansions) = compressions::read_all(&mut reader, &instructions)?;
        ambiguities::check(&reader, &instructions, &forms)?;
        let Reader { format, conditions, kinds, .. } = reader;
        let register_names = RegisterNames::read(isa, &format, &kinds)?;
        Ok(MachineCode {
            format,
            conditions,
            kinds,
            register_names,
            instructions,
            tree,
            forms,
            compressions,
            expansions,
        })
    }

    /// Each with its opcode.
    pub fn instructions(&self) -> impl Iterator<Item = (usize, &Instruction<'a>)> {
        self.instructions.iter().enumerate().filter_map(|(opcode, it)| Some((opcode, it.as_ref()?)))
    }
}
