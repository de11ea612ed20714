//! What each emitter's code answers. One program holds all these tests, since it is linked only once.

mod conditions;
mod growth;
mod instructions;
mod intrinsics;
mod legalizer;
mod memory;
mod records;
mod registers;
mod searchable_tables;
mod selector;
