//! Names that mean something to LLVM's tools, and the weights by which they order patterns. These are
//! the same in every release that is read; [`Schema`](super::Schema) has what differs.

/// The `Namespace` of the instructions that every target has. Their opcodes come first.
pub(crate) const STANDARD_NAMESPACE: &str = "TargetOpcode";
pub(crate) const INSERT_SUBREG: &str = "INSERT_SUBREG";
pub(crate) const REG_SEQUENCE: &str = "REG_SEQUENCE";
pub(crate) const MORE_OPERANDS: &str = "variable_ops";

pub(crate) const POINTER_TYPE: &str = "iPTR";
pub(crate) const ANY_POINTER_TYPES: [&str; 2] = ["iPTRAny", "pAny"];
/// Of blocks, condition codes and other operands that hold no data.
pub(crate) const OTHER_TYPE: &str = "OtherVT";
/// Of a register class or a sub-register index as an operand.
pub(crate) const INDEX_TYPE: &str = "i32";
pub(crate) const NO_TYPE: &str = "untyped";
pub(crate) const VOID_TYPE: &str = "isVoid";

pub(crate) const BITCAST: &str = "bitconvert";
pub(crate) const LOAD: &str = "ld";
pub(crate) const STORE: &str = "st";
/// The nodes whose second operand, if it is a number, is a mask.
pub(crate) const MASKING_NODES: [&str; 2] = ["and", "or"];
pub const CONSTANT: &str = "imm";
pub(crate) const TARGET_CONSTANT: &str = "timm";
pub(crate) const FLOAT_CONSTANT: &str = "fpimm";
/// The nodes that `immAllZerosV` and `immAllOnesV` can be, under any `bitconvert`.
pub(crate) const SPLAT_NODES: [&str; 2] = ["build_vector", "splat_vector"];
/// Nodes that become part of an instruction, and are never put in a register.
pub(crate) const INLINE_NODES: [&str; 9] = [
    "bb",
    "mcsym",
    "tblockaddress",
    "tconstpool",
    "texternalsym",
    "tframeindex",
    "tglobaladdr",
    "tglobaltlsaddr",
    "tjumptable",
];
/// What a call of an intrinsic is printed as: with no result, with a chain, and with neither.
pub(crate) const INTRINSIC_NODES: [&str; 3] =
    ["intrinsic_void", "intrinsic_w_chain", "intrinsic_wo_chain"];

/// Only a chain of an associative operator with this many operands is regrouped.
pub(crate) const REGROUPED_OPERANDS: usize = 3;
/// In instructions.
pub(crate) const CUSTOM_INSERTER_COST: i64 = 10;

/// What each part of a pattern adds to its complexity.
pub mod complexity {
    pub const NODE: i64 = 3;
    pub const NUMBER: i64 = 5;
    pub const SPLAT: i64 = 4;
    /// For any number of them on one node.
    pub const PREDICATES: i64 = 1;
    pub const COMPLEX_OPERAND: i64 = 3;
}

/// The `bit` fields of `Instruction` that become flags.
pub const INSTRUCTION_FLAGS: [&str; 39] = [
    "canFoldAsLoad",
    "hasCtrlDep",
    "hasDelaySlot",
    "hasExtraDefRegAllocReq",
    "hasExtraSrcRegAllocReq",
    "hasPostISelHook",
    "hasSideEffects",
    "isAdd",
    "isAsCheapAsAMove",
    "isAuthenticated",
    "isBarrier",
    "isBitcast",
    "isBranch",
    "isCall",
    "isCodeGenOnly",
    "isCommutable",
    "isCompare",
    "isConvergent",
    "isConvertibleToThreeAddress",
    "isEHScopeReturn",
    "isExtractSubreg",
    "isIndirectBranch",
    "isInsertSubreg",
    "isMeta",
    "isMoveImm",
    "isMoveReg",
    "isNotDuplicable",
    "isPreISelOpcode",
    "isPseudo",
    "isReMaterializable",
    "isRegSequence",
    "isReturn",
    "isSelect",
    "isTerminator",
    "isTrap",
    "mayLoad",
    "mayRaiseFPException",
    "mayStore",
    "usesCustomInserter",
];
