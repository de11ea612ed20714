//! Reads LLVM IR text.
//!
//! What is read has been checked for types, and every name of a value or a block is defined. All
//! attributes are kept, for a target to honour or refuse. Metadata is skipped, but for
//! `!nvvm.annotations`. Anything else that no target could compile is an error that names it.

mod annotations;
mod attributes;
mod body;
mod calls;
mod constants;
mod cursor;
mod display;
mod functions;
mod instructions;
mod lexer;
mod memory;
mod shapes;
mod top_level;
mod types;
mod variables;

use std::collections::HashMap;

pub(crate) use attributes::{Attribute, Attributes};
pub(crate) use shapes::{Field, Shape};

use crate::Error;
use crate::error::{Position, Problem};
use crate::flags::Flags;
use crate::types::{Extension, Layout, Scalar, Type};

/// The functions and variables of one file of LLVM IR. `Display` lists its functions as they were read.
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
    pub(crate) contents: Contents,
}

#[derive(Debug, Default)]
pub(crate) struct Contents {
    pub triple: Option<String>,
    pub data_layout: Option<(String, Position)>,
    /// Those that are only declared too.
    pub functions: Vec<Function>,
    pub variables: Vec<Variable>,
    /// Every `@name` of the file, by its [`GlobalId`].
    pub globals: Vec<Global>,
    pub global_ids: HashMap<String, GlobalId>,
}

impl Module {
    /// Reads `text`. Errors call it `file`.
    pub fn read(file: &str, text: &str) -> Result<Self, Error> {
        let text = text.strip_prefix('\u{feff}').unwrap_or(text);
        let contents = top_level::read(text).map_err(|problem| problem.locate(file, text))?;
        Ok(Self { file: file.to_owned(), text: text.to_owned(), contents })
    }

    pub(crate) fn locate(&self, problem: Problem) -> Error {
        problem.locate(&self.file, &self.text)
    }

    /// What the file's `target triple` line says.
    pub fn triple(&self) -> Option<&str> {
        self.contents.triple.as_deref()
    }

    /// The names of the functions that the file defines, in its order.
    pub fn function_names(&self) -> impl Iterator<Item = &str> {
        let defined = self.contents.functions.iter().filter(|function| !function.blocks.is_empty());
        defined.map(|function| function.header.name.as_str())
    }

    pub(crate) fn global(&self, id: GlobalId) -> &Global {
        &self.contents.globals[id.0]
    }

    /// The function or variable that `id` names. The error is for a use of it at `position`.
    pub(crate) fn entity(&self, id: GlobalId, position: Position) -> Result<Entity<'_>, Problem> {
        let Global { name, definition } = self.global(id);
        match definition {
            Definition::Function(index) => Ok(Entity::Function(&self.contents.functions[*index])),
            Definition::Variable(index) => Ok(Entity::Variable(&self.contents.variables[*index])),
            Definition::Unreadable(problem) => Err(problem.clone()),
            Definition::Missing => Err(position.error(format!("`@{name}` is not declared"))),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct GlobalId(pub usize);

/// A parameter or an instruction's result. The parameters come first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct LocalId(pub usize);

/// An index into [`Function::blocks`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct BlockId(pub usize);

#[derive(Debug)]
pub(crate) struct Global {
    pub name: String,
    pub definition: Definition,
}

#[derive(Debug)]
pub(crate) enum Definition {
    Function(usize),
    Variable(usize),
    /// A declaration with a type that is not supported, which matters only if it is used.
    Unreadable(Problem),
    Missing,
}

#[derive(Clone, Copy)]
pub(crate) enum Entity<'a> {
    Function(&'a Function),
    Variable(&'a Variable),
}

impl<'a> Entity<'a> {
    pub fn header(self) -> &'a Header {
        match self {
            Self::Function(function) => &function.header,
            Self::Variable(variable) => &variable.header,
        }
    }
}

/// What functions and variables both have.
#[derive(Debug)]
pub(crate) struct Header {
    pub id: GlobalId,
    pub name: String,
    pub position: Position,
    pub linkage: Linkage,
    /// With those of its groups, its visibility, its section and so on.
    pub attributes: Attributes,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Linkage {
    External,
    Weak,
    Internal,
    /// Another file defines it: it is only declared, or `available_externally`.
    Elsewhere,
}

#[derive(Debug)]
pub(crate) struct Variable {
    pub header: Header,
    pub space: u32,
    pub layout: Layout,
    pub initializer: Option<Operand>,
}

#[derive(Debug)]
pub(crate) struct Function {
    pub header: Header,
    pub signature: Signature,
    /// The entry is the first. A declaration has none.
    pub blocks: Vec<Block>,
    /// How many operands name each local value.
    pub use_counts: Vec<usize>,
}

/// How a function is called, as it says itself or as a call does.
#[derive(Debug)]
pub(crate) struct Signature {
    /// The calling convention, unless it is the default one.
    pub convention: Option<String>,
    pub parameters: Vec<Slot>,
    pub result: Slot,
}

/// A parameter or a result, with the attributes that decide how it is passed.
#[derive(Debug)]
pub(crate) struct Slot {
    pub shape: Shape,
    pub position: Position,
    pub attributes: Attributes,
}

impl Slot {
    pub fn extension(&self) -> Option<Extension> {
        let named = [("zeroext", Extension::Zero), ("signext", Extension::Sign)];
        named.into_iter().find(|(key, _)| self.attributes.has(key)).map(|(_, extension)| extension)
    }

    /// What the pointer points to, if that is passed in its place.
    pub fn by_value(&self) -> Option<&Shape> {
        self.attributes.get("byval")?.shape.as_ref()
    }
}

/// Its phis come first, and its last instruction leaves it.
#[derive(Debug, Default)]
pub(crate) struct Block {
    pub instructions: Vec<Instruction>,
}

impl Block {
    pub fn successors(&self) -> &[BlockId] {
        match self.instructions.last().map(|last| &last.operation) {
            Some(Operation::Branch(targets) | Operation::Switch(targets)) => targets,
            _ => &[],
        }
    }
}

#[derive(Debug)]
pub(crate) struct Instruction {
    pub opcode: &'static str,
    pub operation: Operation,
    pub flags: Flags,
    pub operands: Vec<Operand>,
    /// That of its result.
    pub shape: Shape,
    pub defines: Option<LocalId>,
    pub position: Position,
}

/// What an instruction has beside its opcode and its operands.
#[derive(Debug)]
pub(crate) enum Operation {
    Plain,
    /// The predicate of `fcmp` or `icmp`.
    Compare(&'static str),
    /// The lanes that a `shufflevector` picks.
    Shuffle(Vec<Option<u64>>),
    /// The first of the fields that `extractvalue` or `insertvalue` is about.
    Member(usize),
    /// `getelementptr`: the first operand, plus `offset`, plus each further one times its stride.
    Address {
        offset: u64,
        strides: Vec<u64>,
    },
    /// `alloca`. An operand is the number of such objects.
    Allocate(Layout),
    /// `load` or `store`. The address is the last operand.
    Access {
        alignment: u64,
        is_volatile: bool,
    },
    Call(Box<Call>),
    /// The block that each operand comes from.
    Phi(Vec<BlockId>),
    /// With a condition, the block for true and the one for false.
    Branch(Vec<BlockId>),
    /// The default, and the block for each operand after the first.
    Switch(Vec<BlockId>),
}

#[derive(Debug)]
pub(crate) struct Call {
    pub callee: Callee,
    pub signature: Signature,
    pub attributes: Attributes,
}

#[derive(Debug)]
pub(crate) enum Callee {
    Named(GlobalId),
    Pointer(Operand),
    Assembly { template: String, constraints: String },
}

#[derive(Debug)]
pub(crate) struct Operand {
    pub shape: Shape,
    pub source: Source,
    pub position: Position,
}

impl Operand {
    /// Its type, where the reader has made sure that it is no aggregate.
    pub fn ty(&self) -> Type {
        self.shape.ty().unwrap_or(Scalar::I1.into())
    }

    /// Its bits, if it is a scalar that is written as a number.
    pub fn number(&self) -> Option<u128> {
        match self.source {
            Source::Bits(bits) => Some(bits),
            Source::Zero => Some(0),
            _ => None,
        }
    }
}

#[derive(Debug)]
pub(crate) enum Source {
    Local(LocalId),
    /// The address of a function or a variable.
    Global(GlobalId),
    /// `undef` and `poison`.
    Undefined,
    Zero,
    Bits(u128),
    /// An array of `i8` that is written as a string.
    Bytes(Vec<u8>),
    /// The lanes of a vector, or the members of an aggregate.
    Elements(Vec<Operand>),
    Splat(Box<Operand>),
    Expression(Box<Instruction>),
}
