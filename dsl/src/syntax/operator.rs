//! The bang operators: how each is spelt and what it is written with.

use std::ops::RangeInclusive;

/// Whether an operator is written with `<type>`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum TypeArgument {
    Never,
    Optional,
    Required,
}

const MANY: usize = usize::MAX;

macro_rules! operators {
    ($($variant:ident $name:literal $operands:expr;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub(crate) enum Operator {
            $($variant,)*
        }

        impl Operator {
            pub(crate) const NAMES: &[&str] = &[$($name,)*];

            pub(crate) fn from_name(name: &str) -> Option<Operator> {
                match name {
                    $($name => Some(Operator::$variant),)*
                    _ => None,
                }
            }

            /// The spelling, without its `!`.
            pub fn name(self) -> &'static str {
                Self::NAMES[self as usize]
            }

            pub(crate) fn operand_count(self) -> RangeInclusive<usize> {
                match self {
                    $(Operator::$variant => $operands,)*
                }
            }
        }
    };
}

operators! {
    Add "add" 2..=MANY;
    And "and" 2..=MANY;
    Cast "cast" 1..=1;
    Con "con" 2..=MANY;
    Cond "cond" 2..=MANY;
    Dag "dag" 3..=3;
    Div "div" 2..=2;
    Empty "empty" 1..=1;
    Eq "eq" 2..=2;
    Exists "exists" 1..=1;
    Filter "filter" 3..=3;
    Find "find" 2..=3;
    Foldl "foldl" 5..=5;
    Foreach "foreach" 3..=3;
    Ge "ge" 2..=2;
    GetDagArg "getdagarg" 2..=2;
    GetDagName "getdagname" 2..=2;
    GetDagOp "getdagop" 1..=1;
    GetDagOpName "getdagopname" 1..=1;
    Gt "gt" 2..=2;
    Head "head" 1..=1;
    If "if" 3..=3;
    Initialized "initialized" 1..=1;
    Instances "instances" 0..=1;
    Interleave "interleave" 2..=2;
    Isa "isa" 1..=1;
    Le "le" 2..=2;
    ListConcat "listconcat" 2..=MANY;
    ListFlatten "listflatten" 1..=1;
    ListRemove "listremove" 2..=2;
    ListSplat "listsplat" 2..=2;
    LogTwo "logtwo" 1..=1;
    Lt "lt" 2..=2;
    Match "match" 2..=2;
    Mul "mul" 2..=MANY;
    Ne "ne" 2..=2;
    Not "not" 1..=1;
    Or "or" 2..=MANY;
    Range "range" 1..=3;
    Repr "repr" 1..=1;
    SetDagArg "setdagarg" 3..=3;
    SetDagName "setdagname" 3..=3;
    SetDagOp "setdagop" 2..=2;
    SetDagOpName "setdagopname" 2..=2;
    Shl "shl" 2..=2;
    Size "size" 1..=1;
    Sort "sort" 3..=3;
    Sra "sra" 2..=2;
    Srl "srl" 2..=2;
    StrConcat "strconcat" 2..=MANY;
    Sub "sub" 2..=2;
    Subst "subst" 3..=3;
    Substr "substr" 2..=3;
    Switch "switch" 2..=MANY;
    Tail "tail" 1..=1;
    ToLower "tolower" 1..=1;
    ToUpper "toupper" 1..=1;
    Xor "xor" 2..=MANY;
}

impl Operator {
    pub(super) fn type_argument(self) -> TypeArgument {
        use Operator::*;
        match self {
            Cast | Exists | GetDagArg | Instances | Isa => TypeArgument::Required,
            GetDagOp => TypeArgument::Optional,
            _ => TypeArgument::Never,
        }
    }

    /// Whether it takes any number of operands that are all alike.
    pub fn is_variadic(self) -> bool {
        self.operand_count() == (2..=MANY) && self != Operator::Cond
    }

    /// Which operands name variables that the last operand may use.
    pub fn bound_variables(self) -> std::ops::Range<usize> {
        match self {
            Operator::Foreach | Operator::Filter | Operator::Sort => 0..1,
            Operator::Foldl => 2..4,
            _ => 0..0,
        }
    }
}
