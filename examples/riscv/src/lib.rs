//! An assembler and a disassembler for RV64GC, all generated from `isa/`.

#![no_std]

include!(concat!(env!("OUT_DIR"), "/riscv.rs"));
