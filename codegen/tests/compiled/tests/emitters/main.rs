//! What each emitter's code answers. One program holds all these tests, since it is linked only once.

mod calling_conv;
mod conditions;
mod growth;
mod instructions;
mod intrinsics;
mod legalizer;
mod llvm_tuned;
mod mappings;
mod memory;
mod options;
mod records;
mod registers;
mod sched;
mod searchable_tables;
mod selector;
mod why_not;
