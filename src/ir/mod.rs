//! Reads LLVM IR text: functions of one block, on scalars, short vectors and flat structs.
//!
//! What is read has been checked for types, and its structs have been taken apart. Metadata,
//! declarations and attributes that do not change the code are skipped. Anything else that cannot
//! be compiled is an error that names it.

mod constants;
mod cursor;
mod display;
mod functions;
mod instructions;
mod lexer;
mod top_level;

use crate::Error;
use crate::error::{Position, Problem};
use crate::flags::Flags;
use crate::types::Type;

/// The functions of one file of LLVM IR. `Display` lists what was read.
///
/// ```
/// let text = "define half @f(half %x) { %y = fneg half %x  ret half %y }";
/// let module = tdgen_backend::Module::read("f.ll", text)?;
/// assert!(module.function_names().eq(["f"]));
/// # Ok::<(), tdgen_backend::Error>(())
/// ```
#[derive(Debug)]
pub struct Module {
    file: String,
    text: String,
    triple: Option<String>,
    pub(crate) functions: Vec<Function>,
}

impl Module {
    /// Reads `text`. Errors call it `file`.
    pub fn read(file: &str, text: &str) -> Result<Self, Error> {
        let text = text.strip_prefix('\u{feff}').unwrap_or(text);
        let (triple, functions) =
            top_level::read(text).map_err(|problem| problem.locate(file, text))?;
        Ok(Self { file: file.to_owned(), text: text.to_owned(), triple, functions })
    }

    pub(crate) fn locate(&self, problem: Problem) -> Error {
        problem.locate(&self.file, &self.text)
    }

    /// What the file's `target triple` line says.
    pub fn triple(&self) -> Option<&str> {
        self.triple.as_deref()
    }

    /// The names of the functions that the file defines, in its order.
    pub fn function_names(&self) -> impl Iterator<Item = &str> {
        self.functions.iter().map(|function| function.name.as_str())
    }
}

#[derive(Debug)]
pub(crate) struct Function {
    pub name: String,
    pub position: Position,
    pub linkage: Linkage,
    /// The calling convention, unless it is the default one.
    pub convention: Option<String>,
    pub parameters: Vec<Slot>,
    pub result: Slot,
    /// The attributes of the form `"key"="value"`, its own and those of its groups.
    pub attributes: Vec<(String, String)>,
    pub body: Vec<Instruction>,
    /// One operand for each field of the result.
    pub returned: Vec<Operand>,
}

impl Function {
    pub fn attribute(&self, key: &str) -> Option<&str> {
        self.attributes.iter().rfind(|(own, _)| own == key).map(|(_, value)| value.as_str())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Linkage {
    External,
    Weak,
    Internal,
}

/// A parameter or a result, with the attributes that decide how it is passed.
#[derive(Debug)]
pub(crate) struct Slot {
    pub shape: Shape,
    pub position: Position,
    pub in_register: bool,
    pub extension: Option<Extension>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Extension {
    Zero,
    Sign,
}

/// A type of IR. `void` has no fields, and any other type that is not a struct has one.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Shape {
    pub fields: Vec<Type>,
    pub is_struct: bool,
}

impl From<Type> for Shape {
    fn from(ty: Type) -> Self {
        Self { fields: vec![ty], is_struct: false }
    }
}

#[derive(Debug)]
pub(crate) struct Instruction {
    pub operation: Operation,
    pub flags: Flags,
    pub operands: Vec<Operand>,
    pub results: Vec<Type>,
    pub position: Position,
}

#[derive(Debug)]
pub(crate) enum Operation {
    /// An opcode such as `fadd`, with nothing more to it than its operands.
    Plain(&'static str),
    /// `fcmp` or `icmp`, and its predicate.
    Compare(&'static str, &'static str),
    /// The lanes that a `shufflevector` picks.
    Shuffle(Vec<Option<u64>>),
    Call(String),
}

#[derive(Clone, Debug)]
pub(crate) struct Operand {
    pub ty: Type,
    pub source: Source,
}

#[derive(Clone, Debug)]
pub(crate) enum Source {
    Parameter {
        index: usize,
        field: usize,
    },
    Instruction {
        index: usize,
        field: usize,
    },
    /// The bits of each lane, or `None` for `undef` and `poison`.
    Constant(Vec<Option<u64>>),
}
