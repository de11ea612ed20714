//! The command and the library. Building them needs `LLVM_TREE`.

mod command;
mod round_trips;
