//! The `.td` files that every input of tdgen can include.

macro_rules! files {
    ($($name:literal),* $(,)?) => {
        &[$(($name, include_str!($name))),*]
    };
}

/// The name by which each is included, and its text.
pub const FILES: &[(&str, &str)] = files![
    "llvm/TableGen/SearchableTable.td",
    "tdgen/Assembler.td",
    "tdgen/CallingConv.td",
    "tdgen/InstrMapping.td",
    "tdgen/Intrinsics.td",
    "tdgen/Legalizer.td",
    "tdgen/Meanings.td",
    "tdgen/PatternOperator.td",
    "tdgen/Pseudos.td",
    "tdgen/Schedule.td",
    "tdgen/SearchableTable.td",
    "tdgen/Target.td",
    "tdgen/ValueTypes.td",
    "tdgen/assembler/Aliases.td",
    "tdgen/assembler/Encodings.td",
    "tdgen/assembler/Formats.td",
    "tdgen/assembler/Operands.td",
    "tdgen/target/Instructions.td",
    "tdgen/target/Memory.td",
    "tdgen/target/Nodes.td",
    "tdgen/target/Patterns.td",
    "tdgen/target/Registers.td",
    "tdgen/target/Subtargets.td",
];
