//! The Rust of a description, as the functions of the module `hooks`.

use proc_macro2::TokenStream;
use quote::quote;
use rustc_hash::FxHashMap;
use tdgen_dsl::{Error, Record};

use super::typed::{Types, operand_names};
use crate::isa::Code;
use crate::mc::MachineCode;
use crate::mc::instructions::Instruction;
use crate::rust::bulk::Bulk;
use crate::rust_code::{self, Syntax};

/// The parameters after `features`, and the result.
const DECODER: &str = "field: u64) -> Option<i64>";
const ENCODER: &str = "value: i64) -> Option<u64>";
const PRINTER: &str = "value: i64, out: &mut super::PrintOut<'_>) -> ::core::fmt::Result";
const PARSER: &str = "text: &str) -> Option<(i64, usize)>";
const CHECK: &str = "__instruction: &super::Instruction) -> bool";

#[derive(Clone, PartialEq, Eq, Hash)]
struct Function<'a> {
    signature: &'static str,
    /// Statements that give operands their names.
    prologue: Vec<String>,
    text: &'a str,
}

#[derive(Default)]
pub(super) struct Hooks<'a> {
    /// Equal code is written once.
    functions: crate::interner::Interner<Function<'a>>,
    /// For each function, the first def that has it.
    codes: Vec<Code<'a>>,
    bodies: Vec<Vec<String>>,
    indexes: FxHashMap<(Record<'a>, &'static str), usize>,
}

impl<'a> Hooks<'a> {
    pub fn read(
        code: &MachineCode<'a>,
        types: &Types<'_, 'a>,
        has_parser: bool,
    ) -> Result<Self, Error> {
        let mut hooks = Hooks::default();
        for kind in &code.kinds.all {
            let Some(number) = &kind.number else { continue };
            if has_parser && number.printer.is_some() && number.parser.is_none() {
                let error = kind
                    .def
                    .error(format!("`{}` has `PrintCode`, but no `ParserCode`", kind.def.name()));
                return Err(error.with_help("the parser must be able to read what is printed"));
            }
            hooks.add(number.decoder, DECODER, Vec::new());
            hooks.add(number.encoder, ENCODER, Vec::new());
            hooks.add(number.printer, PRINTER, Vec::new());
            hooks.add(number.parser, PARSER, Vec::new());
        }
        for (_, instruction) in code.instructions() {
            for check in
                [instruction.invalid_when, instruction.unpredictable_when].into_iter().flatten()
            {
                hooks.add(Some(check), CHECK, bind_operands(code, instruction, types));
            }
        }
        hooks.bodies = rust_code::check(&hooks.codes, Syntax::Block)?;
        Ok(hooks)
    }

    fn add(&mut self, code: Option<Code<'a>>, signature: &'static str, prologue: Vec<String>) {
        let Some(code) = code else { return };
        let index = self.functions.add(Function { signature, prologue, text: code.text });
        if index == self.codes.len() {
            self.codes.push(code);
        }
        self.indexes.insert((code.def, code.field), index);
    }

    /// The path of its function, from the module `mc`.
    pub fn path(&self, code: Code<'a>) -> String {
        format!("hooks::__hook_{}", self.indexes[&(code.def, code.field)])
    }

    pub fn module(self, bulk: &mut Bulk) -> TokenStream {
        if self.codes.is_empty() {
            return TokenStream::new();
        }
        let mut lines = Vec::new();
        for (index, (function, body)) in
            self.functions.items.into_iter().zip(self.bodies).enumerate()
        {
            let Code { def, field, .. } = self.codes[index];
            lines.extend([
                String::new(),
                format!("/// The `{field}` of {}.", crate::tables::code_span(def.name())),
                "#[inline]".to_owned(),
                format!(
                    "pub(super) fn __hook_{index}(features: &super::Features, {} {{",
                    function.signature
                ),
            ]);
            lines.extend(
                function.prologue.into_iter().chain(body).map(|line| format!("    {line}")),
            );
            lines.push("}".to_owned());
        }
        let functions = bulk.items(lines);
        quote! {
            /// The Rust of the description. It sees what the including module does.
            mod hooks {
                use ::core::fmt::Write as _;
                use super::super::*;
                #functions
            }
        }
    }
}

/// A label's value is not known when the instruction is encoded, so code cannot depend on it.
fn bind_operands(
    code: &MachineCode<'_>,
    instruction: &Instruction<'_>,
    types: &Types<'_, '_>,
) -> Vec<String> {
    let mut statements = Vec::new();
    for (index, (slot, name)) in
        instruction.slots.iter().zip(operand_names(instruction, &["features"])).enumerate()
    {
        if !code.kinds[slot.kind].takes_label() {
            statements.push(format!(
                "let {name} = {};",
                types.of(slot.kind).read("__instruction", index)
            ));
        }
    }
    statements
}
