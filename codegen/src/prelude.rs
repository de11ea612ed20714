//! The `.td` files that every input can include.

use tdgen_dsl::Loader;

macro_rules! prelude_files {
    ($($name:literal),* $(,)?) => {
        [$(($name, include_str!(concat!("../prelude/", $name)))),*]
    };
}

/// A [`Loader`] that finds the prelude, such as `include "tdgen/Intrinsics.td"`, when no folder has
/// a file of that name.
pub fn loader() -> Loader {
    let files = prelude_files![
        "llvm/TableGen/SearchableTable.td",
        "tdgen/Intrinsics.td",
        "tdgen/Legalizer.td",
        "tdgen/PatternOperator.td",
        "tdgen/Pseudos.td",
        "tdgen/SearchableTable.td",
        "tdgen/Target.td",
        "tdgen/ValueTypes.td",
        "tdgen/target/Instructions.td",
        "tdgen/target/Memory.td",
        "tdgen/target/Nodes.td",
        "tdgen/target/Patterns.td",
        "tdgen/target/Registers.td",
        "tdgen/target/Subtargets.td",
    ];
    files.into_iter().fold(Loader::new(), |loader, (name, text)| loader.embed(name, text))
}
