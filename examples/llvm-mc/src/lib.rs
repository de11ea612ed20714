//! Disassemblers and assemblers, generated from LLVM's descriptions and the files in `meanings/`.

#![no_std]

#[cfg(feature = "aarch64")]
pub mod aarch64;
#[cfg(feature = "riscv")]
pub mod riscv;

/// LoongArch, with LSX and LASX.
#[cfg(feature = "loongarch")]
pub mod loongarch {
    include!(concat!(env!("OUT_DIR"), "/loongarch.rs"));
}
