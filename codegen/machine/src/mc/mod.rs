//! Machine code as plain data: what the assembler, the disassembler and their printer are made from.
//! Nothing here writes Rust.
//!
//! 1. [`format`] reads what holds for the whole machine, and [`conditions`] the features that things need.
//! 2. [`instructions`] gives each instruction a slot for each operand. [`kinds`] says which values a
//!    slot takes, and [`encodings`] where their bits go.
//! 3. [`tree`] sorts the [`candidates`] by their fixed bits, and [`conflicts`] finds two that it cannot tell apart.
//! 4. [`forms`] lists the ways to write each instruction, with its aliases, and [`ambiguities`] finds
//!    two that read the same. [`compressions`] pairs long instructions with short ones.
//!
//! In LLVM's back ends, C++ says what operands are. [`meanings`] finds what stands in for it, and an
//! instruction that lacks some is kept as unsupported, so that its bytes are not taken for another's.
//!
//! Every value is an `i64`: a number, or the index of a register.

mod ambiguities;
mod bindings;
pub mod candidates;
pub mod compressions;
pub mod conditions;
mod conflicts;
pub mod encodings;
pub mod format;
pub mod forms;
#[cfg(feature = "cli")]
pub mod inspect;
pub mod instructions;
pub mod kinds;
mod lint;
pub mod meanings;
mod mistakes;
mod numbers;
mod read_kind;
mod reader;
pub mod register_names;
mod slots;
mod switches;
pub mod syntax;
pub mod tree;
pub mod unwritten;
mod values;
pub mod words;

use tdgen_dsl::{Error, ErrorKind};

use crate::isa::{Isa, prelude_class};
pub use bindings::Test;
use compressions::Compression;
use conditions::Conditions;
use format::Format;
use forms::Form;
use instructions::Instruction;
use kinds::Kinds;
pub use lint::lint;
pub use reader::Options;
use reader::Reader;
use register_names::RegisterNames;
use tree::Tree;

pub struct MachineCode<'a> {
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
    pub fn read(isa: &Isa<'a>, options: Options) -> Result<Self, Error> {
        let is_llvm = isa.schema.is_llvm();
        if !is_llvm {
            prelude_class(isa.records, format::CLASS, "tdgen/Assembler.td")?;
        }
        let mut reader = Reader::new(isa, options)?;
        let mut instructions = instructions::read_all(&mut reader)?;
        let mut forms = forms::own_forms(&reader, &mut instructions)?;
        if !options.allows_unwritten_hooks {
            unwritten::refuse_any(&mut instructions)?;
        }
        let mut tree =
            Tree::build(candidates::in_order(&instructions, &reader.format, &reader.kinds));
        if is_llvm {
            conflicts::mark_undecided(&mut reader, &instructions, &mut tree)?;
        } else {
            conflicts::check(&reader, &instructions, &tree)?;
        }
        forms::add_aliases(&mut reader, &instructions, &mut forms)?;
        let (compressions, expansions) = compressions::read_all(&mut reader, &instructions)?;
        if !is_llvm {
            ambiguities::check(&reader, &instructions, &forms)?;
        }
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

    /// Those that are supported, each with its opcode.
    pub fn instructions(&self) -> impl Iterator<Item = (usize, &Instruction<'a>)> {
        (0..self.instructions.len()).filter_map(|opcode| Some((opcode, self.supported(opcode)?)))
    }

    /// The most that an instruction has, and at least one.
    pub fn slot_count(&self) -> usize {
        self.instructions().map(|(_, it)| it.slots.len()).max().unwrap_or(0).max(1)
    }

    pub fn supported(&self, opcode: usize) -> Option<&Instruction<'a>> {
        self.instructions[opcode].as_ref().filter(|it| it.is_supported())
    }

    /// Fails if there is nothing to encode.
    pub fn require_encodings(&self) -> Result<(), Error> {
        if self.instructions.iter().flatten().all(|it| it.encodings.is_empty()) {
            let error =
                Error::new(ErrorKind::Invalid, "no instruction has an encoding in a field `Inst`");
            return Err(error.with_help(
                "tdgen cannot read a back end whose encodings follow a scheme of its own",
            ));
        }
        Ok(())
    }
}
