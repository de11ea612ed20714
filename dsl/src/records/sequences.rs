//! The values that hold other values: bits, lists and dags.

use std::fmt;

use super::{Value, debug_as_display};
use crate::store::{Kind, ValueId};

/// A `bits<n>` value. Bit 0 is the least significant.
///
/// ```
/// use tdgen_dsl::{Bit, Bits, Loader};
///
/// let records = Loader::new().load_str("a.td", "def Add { bits<2> rd; bits<4> Inst = { rd, 0, 1 }; }")?;
/// let inst: Bits = records.require_def("Add")?.get("Inst")?;
/// assert_eq!(inst.get(0), Some(Bit::One));
/// assert_eq!(inst.get(3), Some(Bit::Field { name: "rd", index: 1 }));
/// assert_eq!(inst.to_u128(), None);
/// # Ok::<(), tdgen_dsl::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Bits<'a>(pub(super) Value<'a>);

/// One of the [`Bits`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Bit<'a> {
    /// `0`.
    Zero,
    /// `1`.
    One,
    /// `?`.
    Unset,
    /// A bit of another field, which is how an encoding refers to an operand.
    Field {
        /// The field's name.
        name: &'a str,
        /// Which of its bits. For a field of type `bit` it is 0.
        index: usize,
    },
    /// Any other expression that is not worked out.
    Unresolved(Value<'a>),
}

impl<'a> Bits<'a> {
    /// The `n` of `bits<n>`.
    pub fn width(self) -> usize {
        self.0.operands().len()
    }

    /// The bit at `index`, if there are that many.
    pub fn get(self, index: usize) -> Option<Bit<'a>> {
        self.0.operands().get(index).map(|&bit| self.read(bit))
    }

    /// The bits, least significant first.
    pub fn iter(self) -> impl ExactSizeIterator<Item = Bit<'a>> + DoubleEndedIterator + Clone {
        self.0.operands().iter().map(move |&bit| self.read(bit))
    }

    /// The unsigned number, if every bit is known and it fits.
    pub fn to_u128(self) -> Option<u128> {
        self.0.operands().iter().rev().try_fold(0_u128, |number, &bit| match bit {
            ValueId::ZERO_BIT | ValueId::ONE_BIT => {
                Some(number.checked_mul(2)? | u128::from(bit == ValueId::ONE_BIT))
            }
            _ => None,
        })
    }

    fn read(self, bit: ValueId) -> Bit<'a> {
        let (records, values) = (self.0.records, &self.0.records.store.values);
        let (whole, index) = match values[bit].kind {
            Kind::Bit(set) => return if set { Bit::One } else { Bit::Zero },
            Kind::Unset => return Bit::Unset,
            Kind::BitOf(index) => (values.operands(bit)[0], index as usize),
            _ => (bit, 0),
        };
        match values[whole].kind {
            Kind::Variable(name) => Bit::Field { name: records.text(name.value()), index },
            _ => Bit::Unresolved(records.value(bit)),
        }
    }
}

/// A list value.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct List<'a>(pub(super) Value<'a>);

impl<'a> List<'a> {
    /// How many elements there are.
    pub fn len(self) -> usize {
        self.0.operands().len()
    }

    /// Whether there are none.
    pub fn is_empty(self) -> bool {
        self.len() == 0
    }

    /// The element at `index`, if there are that many.
    pub fn get(self, index: usize) -> Option<Value<'a>> {
        self.0.operands().get(index).map(|&id| self.0.records.value(id))
    }

    /// The elements.
    pub fn iter(self) -> impl ExactSizeIterator<Item = Value<'a>> + DoubleEndedIterator + Clone {
        self.0.operands().iter().map(move |&id| self.0.records.value(id))
    }
}

/// A dag value, such as `(add GPR:$a, 1)`.
///
/// ```
/// use tdgen_dsl::{Dag, Loader, Record};
///
/// let records = Loader::new().load_str("a.td", "def add; def GPR; def P { dag D = (add GPR:$a, 1); }")?;
/// let dag: Dag = records.require_def("P")?.get("D")?;
/// assert_eq!(dag.operator().to::<Record>(), records.def("add"));
/// assert_eq!(dag.args().map(|arg| arg.name()).collect::<Vec<_>>(), [Some("a"), None]);
/// # Ok::<(), tdgen_dsl::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Dag<'a>(pub(super) Value<'a>);

/// An argument of a [`Dag`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct DagArg<'a> {
    value: Value<'a>,
    name: Option<&'a str>,
}

impl<'a> DagArg<'a> {
    /// The value, which is `?` for an argument written as `$name` alone.
    pub fn value(self) -> Value<'a> {
        self.value
    }

    /// The name, without its `$`.
    pub fn name(self) -> Option<&'a str> {
        self.name
    }
}

impl<'a> Dag<'a> {
    /// The operator, which is nearly always a def.
    pub fn operator(self) -> Value<'a> {
        self.part(self.0.operands()).value
    }

    /// The operator's name, as in `(add:$sum ...)`, without its `$`.
    pub fn name(self) -> Option<&'a str> {
        self.part(self.0.operands()).name
    }

    /// The arguments.
    pub fn args(self) -> impl ExactSizeIterator<Item = DagArg<'a>> + DoubleEndedIterator + Clone {
        self.0.operands()[2..].chunks_exact(2).map(move |part| self.part(part))
    }

    /// The argument at `index`, if there are that many.
    pub fn arg(self, index: usize) -> Option<DagArg<'a>> {
        self.0.operands()[2..].chunks_exact(2).nth(index).map(|part| self.part(part))
    }

    /// The index of the first argument called `name`.
    pub fn position(self, name: &str) -> Option<usize> {
        self.args().position(|arg| arg.name == Some(name))
    }

    fn part(self, part: &[ValueId]) -> DagArg<'a> {
        let records = self.0.records;
        DagArg {
            value: records.value(part[0]),
            name: (part[1] != ValueId::UNSET).then(|| records.text(part[1])),
        }
    }
}

macro_rules! views_of_values {
    ($($view:ident),*) => {
        $(
            impl fmt::Display for $view<'_> {
                fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                    self.0.fmt(f)
                }
            }

            impl<'a> From<$view<'a>> for Value<'a> {
                fn from(view: $view<'a>) -> Value<'a> {
                    view.0
                }
            }
        )*
        debug_as_display!($($view),*);
    };
}

views_of_values!(Bits, List, Dag);
