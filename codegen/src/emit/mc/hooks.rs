//! The Rust of a description, as the functions of the module `hooks`, and the trait `Hooks` for what
//! the user writes in place of LLVM's C++.

use proc_macro2::TokenStream;
use quote::quote;
use rustc_hash::FxHashMap;
use tdgen_dsl::Error;
use tdgen_dsl::collecting::Collect;

use super::items::Items;
use super::typed::{Types, operand_names};
use crate::interner::Interner;
use crate::isa::Code;
use crate::mc::MachineCode;
use crate::mc::instructions::Instruction;
use crate::mc::kinds::Kind;
use crate::mc::meanings::{Hook, HookName};
use crate::naming::{self, Case};
use crate::rust::bulk::Bulk;
use crate::rust_code::{self, Syntax};
use crate::tables::code_span;

/// How a hook is called.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Use {
    Decode,
    Encode,
    Accept,
    Print,
    Parse,
    Check,
    Alias,
    Finish,
}

impl Use {
    /// The parameters after `features`, and the result. `T` is the type of a value.
    fn signature(self) -> (&'static [(&'static str, &'static str)], &'static str) {
        const INSTRUCTION: (&str, &str) = ("instruction", "&super::Instruction");
        const OUT: (&str, &str) = ("out", "&mut super::PrintOut<'_>");
        match self {
            Use::Decode => (&[("field", "u64")], "Option<T>"),
            Use::Encode => (&[("value", "T")], "Option<u64>"),
            Use::Accept => (&[("value", "T")], "bool"),
            Use::Print => {
                (&[("value", "T"), INSTRUCTION, ("index", "usize"), OUT], "::core::fmt::Result")
            }
            Use::Parse => (&[("text", "&str"), INSTRUCTION], "Option<(T, usize)>"),
            Use::Check => (&[INSTRUCTION], "bool"),
            Use::Alias => (&[INSTRUCTION, OUT], "Option<::core::fmt::Result>"),
            Use::Finish => (&[INSTRUCTION, ("word", "u128")], "u128"),
        }
    }

    fn declaration(self, name: &str, value_type: &str) -> String {
        let (parameters, result) = self.signature();
        let typed = |ty: &str| ty.replace('T', value_type);
        let parameters: String =
            parameters.iter().map(|(name, ty)| format!(", {name}: {}", typed(ty))).collect();
        format!("fn {name}(features: &super::Features{parameters}) -> {}", typed(result))
    }

    fn summary(self) -> &'static str {
        match self {
            Use::Decode => "The value that `field` stands for, if any.",
            Use::Encode => "The field for `value`, if it has one.",
            Use::Print => "Writes `value`, which is the operand at `index`.",
            Use::Parse => "The value that `text` starts with, and its length in bytes.",
            Use::Finish => {
                "Completes `word`, which is the bytes of `instruction` as a little-endian number."
            }
            _ => "Whether `instruction`, which has the operands that its fields give, is valid.",
        }
    }
}

#[derive(Clone, PartialEq, Eq, Hash)]
enum Body<'a> {
    Text(&'a str),
    Method(HookName),
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct Function<'a> {
    purpose: Use,
    is_of_register: bool,
    /// Statements that give operands their names.
    prologue: Vec<String>,
    body: Body<'a>,
}

pub(super) struct Hooks<'c, 'a> {
    code: &'c MachineCode<'a>,
    types: &'c Types<'c, 'a>,
    /// Equal code is written once.
    functions: Interner<Function<'a>>,
    /// For each text, the first def that has it.
    codes: FxHashMap<&'a str, Code<'a>>,
}

impl<'c, 'a> Hooks<'c, 'a> {
    pub fn new(code: &'c MachineCode<'a>, types: &'c Types<'c, 'a>) -> Self {
        Hooks { code, types, functions: Interner::default(), codes: FxHashMap::default() }
    }

    /// The path, from the module `mc`, of the function for `hook` of `kind`.
    pub fn of_operand(
        &mut self,
        kind: &Kind<'a>,
        hook: &Option<Hook<'a>>,
        purpose: Use,
    ) -> Option<String> {
        Some(self.add(hook.as_ref()?, purpose, kind.is_register(), Vec::new()))
    }

    /// Likewise. A label's value is not known when the instruction is encoded, so code cannot name it.
    pub fn of_instruction(
        &mut self,
        instruction: &Instruction<'a>,
        hook: &Option<Hook<'a>>,
        purpose: Use,
    ) -> Option<String> {
        let (hook, mut prologue) = (hook.as_ref()?, Vec::new());
        if let Hook::Written(_) = hook {
            // A `let` cannot hide a tuple struct.
            let reserved = ["features", "instruction", "out", "Features", "Predicates", "Pattern"];
            for (index, (slot, name)) in
                instruction.slots.iter().zip(operand_names(instruction, &reserved)).enumerate()
            {
                if !self.code.kinds[slot.kind].takes_label() {
                    prologue.push(format!(
                        "let {name} = {};",
                        self.types.of(slot.kind).read("instruction", index)
                    ));
                }
            }
        }
        Some(self.add(hook, purpose, false, prologue))
    }

    fn add(
        &mut self,
        hook: &Hook<'a>,
        purpose: Use,
        is_of_register: bool,
        prologue: Vec<String>,
    ) -> String {
        let body = match hook {
            Hook::Written(code) => Body::Text(self.codes.entry(code.text).or_insert(*code).text),
            Hook::Method(name) => Body::Method(name.clone()),
        };
        format!(
            "hooks::__hook_{}",
            self.functions.add(Function { purpose, is_of_register, prologue, body })
        )
    }

    /// Adds the trait to `items`, and gives the module.
    pub fn finish(
        self,
        has_line_numbers: bool,
        items: &mut Items,
        bulk: &mut Bulk,
    ) -> Result<TokenStream, Error> {
        if self.functions.items.is_empty() {
            return Ok(TokenStream::new());
        }
        let (mut codes, mut methods) = (Vec::new(), Vec::new());
        for function in &self.functions.items {
            match &function.body {
                Body::Text(text) => codes.push(self.codes[text]),
                Body::Method(hook) => methods.push((function, hook)),
            }
        }
        let names = write_trait(&methods, items);
        let (mut bodies, mut names) =
            (rust_code::check(&codes, Syntax::Block)?.into_iter().zip(codes), names.into_iter());

        let mut lines = Vec::new();
        for (index, function) in self.functions.items.iter().enumerate() {
            lines.push(String::new());
            let body = match &function.body {
                Body::Text(_) => bodies.next().map(|(body, code)| {
                    let Code { def, field, .. } = code;
                    let owner = if def.is_anonymous() {
                        "an anonymous def".to_owned()
                    } else {
                        code_span(def.name())
                    };
                    lines.push(format!("/// The `{field}` of {owner}."));
                    rust_code::with_places(&code, body, has_line_numbers)
                }),
                Body::Method(_) => names.next().map(|name| {
                    let arguments: String = function
                        .purpose
                        .signature()
                        .0
                        .iter()
                        .map(|it| format!(", {}", it.0))
                        .collect();
                    let negation = if function.purpose == Use::Check { "!" } else { "" };
                    vec![format!(
                        "{negation}<super::Machine as super::Hooks>::{name}(features{arguments})"
                    )]
                }),
            };
            write_function(function, index, body.unwrap_or_default(), &mut lines);
        }
        let functions = bulk.items(lines);
        Ok(quote! {
            /// The Rust of the description. It sees what the including module does.
            #[deny(bindings_with_variant_name)]
            mod hooks {
                use ::core::fmt::Write as _;
                use super::super::*;
                #functions
            }
        })
    }
}

fn value_type(function: &Function<'_>) -> &'static str {
    if function.is_of_register { "super::Register" } else { "i64" }
}

/// Returns the name of each method.
fn write_trait(methods: &[(&Function<'_>, &HookName)], items: &mut Items) -> Vec<String> {
    if methods.is_empty() {
        return Vec::new();
    }
    let label = |(function, hook): &(&Function, &HookName)| {
        let prefix = if function.purpose == Use::Parse { "parse_" } else { "" };
        // One hook can serve both numbers and registers.
        let has_twin = function.is_of_register
            && methods.iter().any(|(other, same)| same == hook && !other.is_of_register);
        format!("{prefix}{}{}", hook.name, if has_twin { "_register" } else { "" })
    };
    let names = naming::spell_all(&methods.iter().map(label).collect_vec(), Case::Snake, &[]);
    items.template("/// What LLVM has in C++, and no declaration stands for. Implement it for [`Machine`].\npub trait Hooks {");
    for ((function, hook), name) in methods.iter().zip(&names) {
        items.line(format!(
            "    /// For {}. {}",
            code_span(&hook.name),
            function.purpose.summary()
        ));
        items.add_wrapped(&format!(
            "{};",
            function.purpose.declaration(name, value_type(function)).replace("super::", "")
        ));
    }
    items.line("}".to_owned());
    names
}

/// The tables hold a register as its index, so code about one is wrapped.
fn write_function(
    function: &Function<'_>,
    index: usize,
    body: Vec<String>,
    lines: &mut Vec<String>,
) {
    let Function { purpose, is_of_register, .. } = *function;
    let declared = |name: &str, ty| {
        format!("pub(super) {} {{", purpose.declaration(&format!("{name}_{index}"), ty))
    };
    lines.extend([
        "#[inline]".to_owned(),
        declared(if is_of_register { "__typed" } else { "__hook" }, value_type(function)),
    ]);
    lines.extend(function.prologue.iter().cloned().chain(body).map(|line| format!("    {line}")));
    lines.push("}".to_owned());
    if !is_of_register {
        return;
    }
    let argument = |&(name, ty): &(&str, &str)| match ty {
        "T" => ", super::Register::ALL[value as usize]".to_owned(),
        _ => format!(", {name}"),
    };
    let arguments: String = purpose.signature().0.iter().map(argument).collect();
    let conversion = match purpose {
        Use::Decode => ".map(|register| register as i64)",
        Use::Parse => ".map(|(register, length)| (register as i64, length))",
        _ => "",
    };
    lines.extend([
        declared("__hook", "i64"),
        format!("    __typed_{index}(features{arguments}){conversion}"),
        "}".to_owned(),
    ]);
}
