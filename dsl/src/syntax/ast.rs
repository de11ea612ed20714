//! The syntax tree. Nothing in it is evaluated or looked up yet.

use super::Operator;
use super::texts::TextList;
use crate::source::Span;

/// A run of whole top-level statements.
pub(crate) struct Tree {
    pub statements: Vec<Statement>,
    /// The texts that no earlier tree has brought. [`TextId`]s count through those of all trees.
    pub new_texts: TextList,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct TextId(pub u32);

#[derive(Clone, Copy, Debug)]
pub(crate) struct Identifier {
    pub text: TextId,
    pub span: Span,
}

pub(crate) struct Statement {
    pub kind: StatementKind,
    /// The whole statement.
    pub extent: Span,
}

impl Statement {
    pub fn keyword(&self) -> Span {
        Span::token(self.extent.start)
    }
}

pub(crate) enum StatementKind {
    Class {
        name: Identifier,
        parameters: Vec<Declaration>,
        body: RecordBody,
    },
    Def {
        name: Option<Expr>,
        body: RecordBody,
    },
    Multiclass {
        name: Identifier,
        parameters: Vec<Declaration>,
        parents: Vec<ClassUse>,
        body: Vec<Statement>,
    },
    Defm {
        name: Option<Expr>,
        parents: Vec<ClassUse>,
    },
    Defvar(Defvar),
    Defset {
        ty: Type,
        name: Identifier,
        body: Vec<Statement>,
    },
    Deftype {
        name: Identifier,
        ty: Type,
    },
    Let {
        bindings: Vec<Binding>,
        body: Vec<Statement>,
        braced: bool,
    },
    Foreach {
        variable: Identifier,
        domain: Domain,
        body: Vec<Statement>,
    },
    If {
        condition: Expr,
        then: Vec<Statement>,
        otherwise: Option<Vec<Statement>>,
    },
    Check(Check),
}

pub(crate) struct Defvar {
    pub name: Identifier,
    pub value: Expr,
}

/// An `assert`, or with no condition a `dump`.
pub(crate) struct Check {
    pub condition: Option<Expr>,
    pub message: Expr,
}

/// What a `foreach` runs over.
pub(crate) enum Domain {
    /// A list, one number, or `a...b`.
    Bare(Range),
    Braced(Vec<Range>),
}

#[derive(Default)]
pub(crate) struct RecordBody {
    pub parents: Vec<ClassUse>,
    pub items: Vec<BodyItem>,
}

pub(crate) enum BodyItem {
    Field(Declaration),
    Let(Binding),
    Defvar(Defvar),
    Check(Check),
}

/// A field or a template parameter.
pub(crate) struct Declaration {
    /// Whether the `field` keyword precedes it.
    pub may_stay_unresolved: bool,
    pub ty: Type,
    pub name: Identifier,
    pub value: Option<Expr>,
}

/// One `name = value` of a `let`.
pub(crate) struct Binding {
    pub mode: LetMode,
    pub name: Identifier,
    pub bits: Vec<Range>,
    pub value: Expr,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LetMode {
    Replace,
    Append,
    Prepend,
}

/// A class or multiclass with its arguments.
pub(crate) struct ClassUse {
    pub name: Identifier,
    pub arguments: Vec<Argument>,
}

pub(crate) struct Argument {
    pub name: Option<Identifier>,
    pub value: Expr,
}

pub(crate) struct Type {
    pub kind: TypeKind,
    pub span: Span,
}

pub(crate) enum TypeKind {
    Bit,
    Bits(i64),
    Int,
    String,
    Code,
    Dag,
    List(Box<Type>),
    /// A class, or an alias made by `deftype`.
    Named(Identifier),
}

pub(crate) struct Expr {
    pub kind: ExprKind,
    pub span: Span,
}

pub(crate) enum ExprKind {
    Unset,
    Int(i64),
    Binary {
        value: u64,
        width: usize,
    },
    String(TextId),
    Code(TextId),
    Identifier(TextId),
    Instance(Box<ClassUse>),
    BitList(Box<[Expr]>),
    List(Box<[Expr]>, Option<Box<Type>>),
    /// The operator, then the arguments.
    Dag(Box<[DagPart]>),
    Operation(Box<Operation>),
    Suffixed(Box<Expr>, Box<[Suffix]>),
    Paste {
        operands: Box<[Expr]>,
        trailing: bool,
    },
}

pub(crate) struct DagPart {
    pub value: Expr,
    pub label: Option<TextId>,
}

/// A bang operator. The parser has checked that it has the operands and type it needs.
pub(crate) struct Operation {
    pub operator: Operator,
    pub ty: Option<Type>,
    /// The `a : b` clauses of `!cond` and `!switch` count as two each.
    pub operands: Vec<Expr>,
}

pub(crate) enum Suffix {
    Field(Identifier),
    Bits(Vec<Range>, Span),
    Slice { ranges: Vec<Range>, trailing_comma: bool, span: Span },
}

/// One value, or with `last` an inclusive range in either direction.
pub(crate) struct Range {
    pub first: Expr,
    pub last: Option<Expr>,
}

impl Range {
    pub fn span(&self) -> Span {
        self.first.span.to(self.last.as_ref().unwrap_or(&self.first).span)
    }
}
