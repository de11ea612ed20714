/// An argument or a result of a type that the machine has. A larger one is passed as several.
///
/// Write one with attributes as `Argument { is_in_reg: true, ..Argument::new(ty) }`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Argument {
    /// Its type, before the convention changes that.
    pub ty: ValueType,
    /// Whether a promotion extends its sign.
    pub is_sign_extended: bool,
    /// Whether a promotion fills it with zeros.
    pub is_zero_extended: bool,
    /// If it is a pointer, its address space. For `CCIfPtr` and `CCIfPtrAddrSpace`.
    pub address_space: Option<u32>,
    /// If it stands for a copy of memory, that copy's size and alignment in bytes. For `CCIfByVal`
    /// and `CCPassByVal`.
    pub by_val: Option<(usize, usize)>,
    /// Whether it is one of the further arguments of a variadic call. Only hooks look at this.
    pub is_unnamed: bool,
    /// For `CCIfInReg`.
    pub is_in_reg: bool,
    /// Whether it points to where the result goes. For `CCIfSRet`.
    pub is_struct_return: bool,
    /// Whether it is a static chain. For `CCIfNest`.
    pub is_nest: bool,
    /// Whether it is the first part of a larger value. For `CCIfSplit`.
    pub is_split: bool,
    /// Whether it is the last part of one. Only hooks look at this.
    pub is_split_end: bool,
    /// For `CCIfConsecutiveRegs`.
    pub is_in_consecutive_registers: bool,
    /// Whether the function returns it.
    pub is_returned: bool,
    /// For `CCIfPreallocated`. Give its size in `by_val`.
    pub is_preallocated: bool,
    /// For `CCIfSwiftSelf`.
    pub is_swift_self: bool,
    /// For `CCIfSwiftAsync`.
    pub is_swift_async: bool,
    /// For `CCIfSwiftError`.
    pub is_swift_error: bool,
    /// For `CCIfCFGuardTarget`.
    pub is_cf_guard_target: bool,
    /// Keeps the crate that includes this file from naming every field, as `non_exhaustive` cannot.
    #[doc(hidden)]
    pub __future: Option<::core::convert::Infallible>,
}

impl Argument {
    /// One without attributes.
    pub const fn new(ty: ValueType) -> Self {
        Argument {
            ty,
            is_sign_extended: false,
            is_zero_extended: false,
            address_space: None,
            by_val: None,
            is_unnamed: false,
            is_in_reg: false,
            is_struct_return: false,
            is_nest: false,
            is_split: false,
            is_split_end: false,
            is_in_consecutive_registers: false,
            is_returned: false,
            is_preallocated: false,
            is_swift_self: false,
            is_swift_async: false,
            is_swift_error: false,
            is_cf_guard_target: false,
            __future: None,
        }
    }
}

impl From<ValueType> for Argument {
    fn from(ty: ValueType) -> Self {
        Argument::new(ty)
    }
}

/// An argument on its way through a convention, as hooks see it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Value {
    /// As it was given.
    pub argument: Argument,
    /// How many were assigned before it.
    pub position: usize,
    /// The type that it has by now.
    pub ty: ValueType,
    /// The last change of its type.
    pub conversion: Conversion,
    #[doc(hidden)]
    pub __future: Option<::core::convert::Infallible>,
}

/// Where an argument goes, and in what form.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Assignment {
    /// Its register or its slot.
    pub location: Location,
    /// The type that it has there.
    pub ty: ValueType,
    /// The last change of its type.
    pub conversion: Conversion,
    #[doc(hidden)]
    pub __future: Option<::core::convert::Infallible>,
}

/// A place for an argument.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Location {
    /// In this register.
    Register(Register),
    /// Among the arguments on the stack.
    Stack {
        /// In bytes from the first of them.
        offset: usize,
        /// In bytes.
        size: usize,
    },
    /// In two registers. Only a hook gives this.
    Pair(Register, Register),
    /// Wherever a hook means by this number.
    Custom(usize),
    #[doc(hidden)]
    __Future,
}

/// How an argument gets the type of its location.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Conversion {
    /// It has that type.
    Unchanged,
    /// It is widened as an integer.
    Extended(Extension),
    /// It is widened so, and then shifted into the upper bits.
    InUpperBits(Extension),
    /// It is widened as a float.
    FloatExtended,
    /// Its bits are taken as they are.
    Bitcast,
    /// Its upper bits are dropped.
    Truncated,
    /// It is stored in memory, and its address is passed.
    Indirect,
    #[doc(hidden)]
    __Future,
}

/// What the new bits of a widened integer are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Extension {
    /// Copies of its sign.
    Sign,
    /// Zeros.
    Zero,
    /// Anything.
    Any,
}

/// The answer of a `CCCustom`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Placement {
    /// The value goes here.
    At(Location),
    /// The next action is tried, with the value as the hook has left it.
    Next,
}

/// Why an argument has no location.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum AssignError {
    /// No action takes it. For a result, this mostly means that it must be returned in memory.
    NoLocation,
    /// Its location depends on this method of [`Hooks`], which gave no answer.
    Unsupported(&'static str),
    /// The arguments take more bytes than a `usize` counts.
    TooLarge,
    #[doc(hidden)]
    __Future,
}

impl ::core::fmt::Display for AssignError {
    fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
        match self {
            AssignError::Unsupported(hook) => write!(f, "unsupported: `{}` gave no answer", hook),
            AssignError::TooLarge => f.write_str("the arguments are too large"),
            _ => f.write_str("the convention has no location for this value"),
        }
    }
}

impl ::core::error::Error for AssignError {}

impl CalleeSaved {
    /// Whether all of `register` is the same after a call: it is saved or `OtherPreserved`, is a
    /// part of such a register, is made of them, or is constant.
    pub const fn preserves(self, register: Register) -> bool {
        self.__preserved()[register as usize / 64] >> (register as usize % 64) & 1 == 1
    }
}
