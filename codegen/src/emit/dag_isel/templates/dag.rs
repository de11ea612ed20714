/// Your IR, as the selector sees it. Only the first four methods must be written; a pattern that
/// needs one of the others does not match until that is, nor where it answers `None`.
pub trait Dag {
    /// One result of a node. Two are equal if they are the same result of the same node.
    type Value: Copy + PartialEq;

    /// What its node does. `None` for one that only `$name` can match, such as an argument.
    fn kind(&self, value: Self::Value) -> Option<NodeKind>;

    /// An operand of its node, as a pattern writes them: with no chain, and no intrinsic's number.
    fn operand(&self, value: Self::Value, index: usize) -> Option<Self::Value>;

    /// With `result` 0, its own type. Otherwise that of a further result of its node.
    fn value_type(&self, value: Self::Value, result: usize) -> Option<ValueType>;

    /// Its number, sign-extended, if it is an integer constant.
    fn constant(&self, value: Self::Value) -> Option<i64>;

    /// The comparison that it names, as the last operand of `setcc` does.
    fn cond_code(&self, value: Self::Value) -> Option<CondCode> {
        None
    }

    /// The type that it names, as the last operand of `sext_inreg` does.
    fn named_type(&self, value: Self::Value) -> Option<ValueType> {
        None
    }

    /// The number in every lane, sign-extended, if it is such a vector.
    fn splat(&self, value: Self::Value) -> Option<i64> {
        None
    }

    /// Whether `ty` is what `iPTR` stands for.
    fn is_pointer(&self, ty: ValueType) -> bool {
        ty.name() == "iPTR"
    }

    /// How many operands it is. That is asked for `HasOneUse` and `HasNoUse`, and of each node
    /// between the root and a load to be folded.
    fn use_count(&self, value: Self::Value) -> Option<usize> {
        None
    }

    /// Whether a node with a chain, such as a load, may become part of the instruction for `root`.
    /// It must have no other use, and must not pass a store that could change what it reads. This is
    /// also asked of a node with several results on the way to it, whose other results must be unused.
    fn can_fold(&self, value: Self::Value, root: Self::Value) -> bool {
        false
    }

    /// What a load or a store finds in memory or leaves there.
    fn memory_type(&self, value: Self::Value) -> Option<ValueType> {
        None
    }

    /// How a load widens what it finds.
    fn extension(&self, value: Self::Value) -> Option<Extension> {
        None
    }

    /// Whether a store writes only the low part of its value.
    fn is_truncating(&self, value: Self::Value) -> Option<bool> {
        None
    }

    /// Whether a load or a store also changes its address.
    fn is_indexed(&self, value: Self::Value) -> Option<bool> {
        None
    }

    /// How an access to memory is ordered with others. With `None`, it counts as a plain access.
    fn ordering(&self, value: Self::Value) -> Option<AtomicOrdering> {
        None
    }

    /// What the address of an access is known to be a multiple of.
    fn alignment_in_bytes(&self, value: Self::Value) -> Option<usize> {
        None
    }

    /// The address space of an access.
    fn address_space(&self, value: Self::Value) -> Option<u32> {
        None
    }
}

/// How a load widens what it finds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Extension {
    /// It does not.
    None,
    /// With any bits.
    Any,
    /// With copies of the sign.
    Sign,
    /// With zeros.
    Zero,
}

/// The orderings of LLVM IR.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub enum AtomicOrdering {
    NotAtomic,
    Unordered,
    Monotonic,
    Acquire,
    Release,
    AcquireRelease,
    SequentiallyConsistent,
}
