//! `--gen-mc-inst`, `--gen-emitter`, `--gen-disassembler` and `--gen-asm-matcher`, which share the
//! module `mc`.
//!
//! The templates are the same for every machine, and read the tables that the writers here add. Only
//! two things are code of their own: taking operands out of a word, for speed, and each instruction's
//! constructor and variant, for their types.

mod decoder;
mod encoder;
mod hooks;
mod items;
mod operands;
mod recipes;
mod shorts;
mod syntax;
mod tree;
mod typed;

use quote::quote;
use tdgen_dsl::Error;

use super::{Emitter, Reads, Scope};
use crate::mc::{MachineCode, Options};
use crate::rust::Output;
use items::Items;

pub(crate) static INSTRUCTIONS: Emitter = Emitter {
    flag: "gen-mc-inst",
    summary: "The module mc: instructions with their operands, and their printer",
    needs: Some(&super::instr_info::EMITTER),
    reads: Reads::Instructions,
    reserved_types: &["mc"],
    write,
    ..Emitter::PLAIN
};

pub(crate) static ENCODER: Emitter = Emitter {
    flag: "gen-emitter",
    summary: "The encoder, from an instruction to bytes",
    needs: Some(&INSTRUCTIONS),
    ..Emitter::PLAIN
};

pub(crate) static DECODER: Emitter = Emitter {
    flag: "gen-disassembler",
    summary: "The decoder, from bytes to an instruction",
    needs: Some(&INSTRUCTIONS),
    ..Emitter::PLAIN
};

pub(crate) static PARSER: Emitter = Emitter {
    flag: "gen-asm-matcher",
    summary: "The parser, from a line of assembly to an instruction",
    needs: Some(&INSTRUCTIONS),
    ..Emitter::PLAIN
};

fn write(scope: &Scope<'_, '_>, out: &mut Output) -> Result<(), Error> {
    let is_chosen = |emitter| scope.input.emitters.contains(&emitter);
    let options = Options {
        allows_unwritten_hooks: scope.allows_unwritten_hooks(),
        has_parser: is_chosen(&PARSER),
    };
    let code = MachineCode::read(scope.isa(), options)?;
    code.require_encodings()?;
    let mut items = Items::default();
    let types = typed::Types::new(scope, &code);
    let mut hooks = hooks::Hooks::new(&code, &types);

    items.template(include_str!("templates/instruction.rs"));
    items.template(include_str!("templates/machine.rs"));
    items.template(include_str!("templates/printer.rs"));
    items.template(include_str!("templates/quick.rs"));
    items.template(include_str!("templates/sinks.rs"));
    types.write(&mut items);
    operands::write(scope, &code, &mut hooks, &mut items)?;
    syntax::write_forms(&code, &mut items);
    if is_chosen(&ENCODER) {
        items.template(include_str!("templates/encoder.rs"));
        encoder::write(&code, &mut items);
    }
    if is_chosen(&DECODER) {
        items.template(include_str!("templates/decoder.rs"));
        decoder::write(&code, &mut items);
    }
    if is_chosen(&PARSER) {
        items.template(include_str!("templates/parser.rs"));
        items.template(include_str!("templates/cursor.rs"));
        items.template(include_str!("templates/parse_error.rs"));
        syntax::write_indexes(&code, &mut items);
    }
    if is_chosen(&super::dag_isel::EMITTER) {
        items.template(include_str!("templates/lowering.rs"));
    }

    let hooks = hooks.finish(scope.has_line_numbers(), &mut items, &mut out.bulk)?;
    let items = items.finish(&mut out.bulk);
    out.add(quote! {
        /// Machine code: instructions with their operands, as bytes and as text. Start at
        /// [`Machine`](mc::Machine).
        pub mod mc {
            use ::core::convert::TryFrom as _;
            use ::core::fmt::{self, Write as _};
            use super::{Feature, Features, Opcode, Register};
            #items
            #hooks
        }
    })
}
