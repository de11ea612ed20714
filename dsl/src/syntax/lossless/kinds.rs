//! The kinds of tokens and of nodes.

/// What a [`Token`](super::Token) is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TokenKind {
    /// A run of spaces, tabs and form feeds. A byte order mark counts as one.
    Whitespace,
    /// `\n`, `\r\n` or `\r`.
    LineEnd,
    /// From `//` up to the line end.
    LineComment,
    /// From `/*` to its `*/`, with any comments nested in it.
    BlockComment,
    /// `#define`, `#ifdef`, `#ifndef`, `#else` or `#endif`.
    Directive,
    /// What follows a directive on its line.
    MacroName,
    /// A reserved word: those of statements, the built-in types, `true` and `false`.
    Keyword,
    /// Any other word.
    Identifier,
    /// An integer in any base, with its sign.
    Number,
    /// A string, with its quotes.
    String,
    /// From `[{` to `}]`.
    Code,
    /// `$name`.
    Label,
    /// `!name`.
    Operator,
    /// A bracket, a separator, `?`, `#` or `...`.
    Punctuation,
    /// Text that is no token, such as a string that does not end.
    Invalid,
}

impl TokenKind {
    /// Whether the grammar passes over it: blanks, comments and directives.
    pub fn is_trivia(self) -> bool {
        use TokenKind::{BlockComment, Directive, LineComment, LineEnd, MacroName, Whitespace};
        matches!(self, Whitespace | LineEnd | LineComment | BlockComment | Directive | MacroName)
    }
}

/// What a [`Node`](super::Node) is. The children that are listed may be missing after an error.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum NodeKind {
    /// The root: statements.
    File,
    /// Tokens that the grammar could not read, and any `Block` or `Body` that follows them.
    Error,

    /// `include "name"`, where a statement, a field or a value could stand.
    Include,
    /// `Identifier`, `Parameters`, `Parents`, `Body`.
    Class,
    /// `Value` for the name, `Parents`, `Body`.
    Def,
    /// `Identifier`, `Parameters`, `Parents`, `Block`.
    Multiclass,
    /// `Value` for the name, `Parents`.
    Defm,
    /// `Identifier`, `Value`.
    Defvar,
    /// `Type`, `Identifier`, `Block`.
    Defset,
    /// `Identifier`, `Type`.
    Deftype,
    /// Each `Binding` and then, outside a `Body`, a `Block` or one statement.
    Let,
    /// `Identifier`, `Ranges` or `Range`, and a `Block` or one statement.
    Foreach,
    /// `Value`, and a `Block` or one statement for each branch.
    If,
    /// A `Value` for the condition, and one for the message.
    Assert,
    /// `Value`.
    Dump,

    /// Statements between braces.
    Block,
    /// A record's `;`, or between braces each `Field`, `Let`, `Defvar`, `Assert` and `Dump`.
    Body,
    /// With its `;`: `Type`, `Identifier`, `Value`.
    Field,
    /// Each `Parameter`, between `<` and `>`.
    Parameters,
    /// `Type`, `Identifier`, `Value`.
    Parameter,
    /// `:` and each `ClassUse`.
    Parents,
    /// A class or a multiclass, as a parent or as a value: `Identifier`, `Arguments`.
    ClassUse,
    /// Each `Value`, between `<` and `>`. An argument's name is a `Value` too, before its `=`.
    Arguments,
    /// `name = value` in a `let`: `Identifier`, `Ranges`, `Value`.
    Binding,
    /// `Identifier`, and the `Literal` width or the element's `Type`.
    Type,

    /// The operands that `#` pastes together, each followed by any `FieldAccess`, `Slice` and `Ranges`.
    Value,
    /// One word.
    Identifier,
    /// A number, one or more strings, code or `?`.
    Literal,
    /// Each `Value` between `[` and `]`, and then any `Type`.
    List,
    /// Each `Value` between `{` and `}`.
    BitList,
    /// Each `Value` and `Label` between `(` and `)`.
    Dag,
    /// `$name`.
    Label,
    /// A bang operator: any `Type`, and each `Value`.
    Operation,
    /// `.name`.
    FieldAccess,
    /// Each `Range` between `[` and `]`.
    Slice,
    /// Each `Range` between `{` and `}`, or `<` and `>`.
    Ranges,
    /// One `Value`, or the two ends of a range.
    Range,
}
