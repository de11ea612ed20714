/// A pattern in one of its variants and modes. The lower are tried first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Pattern(usize);

impl Pattern {
    /// Its number in the output of `tdgen --print-patterns`.
    pub const fn index(self) -> usize {
        self.0
    }

    /// The `Pattern` or the instruction that it was written in, unless that is anonymous.
    pub const fn name(self) -> Option<&'static str> {
        let name = self.__name();
        if name.is_empty() {
            None
        } else {
            Some(name)
        }
    }

    /// Every pattern, in order.
    pub fn all() -> impl ExactSizeIterator<Item = Pattern> {
        (0..Self::LEN).map(Pattern)
    }
}

impl ::core::fmt::Debug for Pattern {
    fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
        let name = self.name().unwrap_or("Pat");
        match self.line() {
            0 => f.write_fmt(::core::format_args!("{} in {}", name, self.file())),
            line => f.write_fmt(::core::format_args!("{} at {}:{}", name, self.file(), line)),
        }
    }
}

/// What [`select`] found: a pattern, and what it makes of the DAG.
#[derive(Clone)]
pub struct Match<V> {
    pattern: Pattern,
    steps: __SelectorSteps,
    operands: [Operand<V>; __SELECTOR_OPERANDS],
}

/// The result of a pattern, or an operand within it.
#[derive(Clone, Debug)]
pub enum Output<'m, V: Copy> {
    /// An instruction. As an operand, it gives its first result.
    Instruction(MachineNode<'m, V>),
    /// Anything else.
    Operand(Operand<V>),
}

/// An instruction to emit.
#[derive(Clone)]
pub struct MachineNode<'m, V> {
    opcode: Opcode,
    steps: __SelectorSteps,
    operands: &'m [Operand<V>],
}

/// A machine operand that is not the result of a new instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Operand<V> {
    /// A value of the DAG, which still has to be selected into a register.
    Value(V),
    /// A number.
    Imm(i64),
    /// A node that becomes part of the instruction: a float constant, a block, a symbol.
    Inline(V),
    /// This very register.
    Register(Register),
    /// A class, as `COPY_TO_REGCLASS` takes one.
    RegisterClass(RegisterClass),
    /// An index, as `EXTRACT_SUBREG` takes one.
    SubRegIndex(SubRegIndex),
    /// `zero_reg`.
    NoRegister,
    /// `undef_tied_input`.
    Undefined,
    /// Never made. `non_exhaustive` does not bind the crate that includes this file, and this does.
    #[doc(hidden)]
    __Future,
}

/// What takes the place of one result of the matched node.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Replacement {
    /// The result with this position among the instruction's `outs`.
    Output(usize),
    /// A register that the instruction writes without naming it.
    Register(Register),
    /// Never made. `non_exhaustive` does not bind the crate that includes this file, and this does.
    #[doc(hidden)]
    __Future,
}

/// A result's tree in prefix order, and then what else a match tells. Numbers are captured operands.
#[derive(Clone, Copy)]
enum __SelectorStep {
    Instruction(Opcode),
    Type(ValueType),
    End,
    Captured(usize),
    Fixed(Operand<::core::convert::Infallible>),
    Replacement(Replacement),
    CopyTo(Register),
    Copied(usize),
    Folded(usize),
    VariadicFrom(usize),
}

impl<V: Copy> Match<V> {
    /// The pattern that matched.
    pub fn pattern(&self) -> Pattern {
        self.pattern
    }

    /// What to put in the place of the root.
    pub fn result(&self) -> Output<'_, V> {
        let first = Output::__read(&mut self.steps.clone(), &self.operands);
        first.unwrap_or(Output::Operand(Operand::Undefined))
    }

    /// For each result of the root, what takes its place.
    pub fn replacements(&self) -> impl Iterator<Item = Replacement> {
        self.steps.clone().filter_map(|step| match step {
            __SelectorStep::Replacement(replacement) => Some(replacement),
            _ => None,
        })
    }

    /// Values that must be in these registers before the result runs.
    pub fn copies(&self) -> impl Iterator<Item = (Register, V)> + '_ {
        let pairs = self.steps.clone().zip(self.steps.clone().skip(1));
        pairs.filter_map(move |pair| match pair {
            (__SelectorStep::CopyTo(to), __SelectorStep::Copied(at)) => {
                Some((to, self.__value(at)?))
            }
            _ => None,
        })
    }

    /// The nodes with chains, other than the root, whose work the result now does.
    pub fn folded(&self) -> impl Iterator<Item = V> + '_ {
        self.steps.clone().filter_map(move |step| match step {
            __SelectorStep::Folded(at) => self.__value(at),
            _ => None,
        })
    }

    /// If the root is variadic, the first of its operands that are passed on to the instruction.
    pub fn variadic_from(&self) -> Option<usize> {
        self.steps.clone().find_map(|step| match step {
            __SelectorStep::VariadicFrom(first) => Some(first),
            _ => None,
        })
    }

    fn __value(&self, at: usize) -> Option<V> {
        match self.operands[at] {
            Operand::Value(value) => Some(value),
            _ => None,
        }
    }
}

impl<V: Copy + ::core::fmt::Debug> ::core::fmt::Debug for Match<V> {
    fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
        f.debug_tuple("Match").field(&self.pattern).field(&self.result()).finish()
    }
}

impl<'m, V: Copy> Output<'m, V> {
    /// Takes one whole tree from `steps`. `None` at the end of an instruction.
    fn __read(steps: &mut __SelectorSteps, operands: &'m [Operand<V>]) -> Option<Self> {
        Some(Output::Operand(
            match steps.find(|step| !::core::matches!(step, __SelectorStep::Type(_)))? {
                __SelectorStep::Instruction(opcode) => {
                    let node = MachineNode { opcode, steps: steps.clone(), operands };
                    while Self::__read(steps, operands).is_some() {}
                    return Some(Output::Instruction(node));
                }
                __SelectorStep::Captured(at) => operands[at],
                __SelectorStep::Fixed(Operand::Imm(number)) => Operand::Imm(number),
                __SelectorStep::Fixed(Operand::Register(register)) => Operand::Register(register),
                __SelectorStep::Fixed(Operand::RegisterClass(class)) => {
                    Operand::RegisterClass(class)
                }
                __SelectorStep::Fixed(Operand::SubRegIndex(index)) => Operand::SubRegIndex(index),
                __SelectorStep::Fixed(Operand::NoRegister) => Operand::NoRegister,
                __SelectorStep::Fixed(_) => Operand::Undefined,
                _ => return None,
            },
        ))
    }
}

impl<'m, V: Copy> MachineNode<'m, V> {
    /// Which instruction it is.
    pub fn opcode(&self) -> Opcode {
        self.opcode
    }

    /// The types of its results.
    pub fn types(&self) -> impl Iterator<Item = ValueType> {
        self.steps.clone().map_while(|step| match step {
            __SelectorStep::Type(ty) => Some(ty),
            _ => None,
        })
    }

    /// Its machine operands after the results, with any defaults filled in.
    pub fn operands(&self) -> impl Iterator<Item = Output<'m, V>> {
        let (mut steps, operands) = (self.steps.clone(), self.operands);
        ::core::iter::from_fn(move || Output::__read(&mut steps, operands)).fuse()
    }
}

impl<V: Copy + ::core::fmt::Debug> ::core::fmt::Debug for MachineNode<'_, V> {
    fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
        let mut tuple = f.debug_tuple(self.opcode.name());
        for operand in self.operands() {
            match operand {
                Output::Instruction(node) => tuple.field(&node),
                Output::Operand(operand) => tuple.field(&operand),
            };
        }
        tuple.finish()
    }
}
