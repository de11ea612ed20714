//! Times the generated decoders and printers beside other crates, on the code of Debian's C libraries.
//! They are in the packages `libc6-riscv64-cross` and `libc6-arm64-cross`.
//!
//!     LLVM_TREE=path cargo run --release --manifest-path benches/peers/Cargo.toml --features aarch64

#[cfg(feature = "aarch64")]
mod aarch64;
mod riscv;

use std::error::Error;
use std::time::Instant;

use object::{Object, ObjectSection};

const ROUNDS: usize = 60;

/// Goes through all the code, and tells how many instructions it knew.
type Work<'a> = Box<dyn FnMut(&[u8]) -> usize + 'a>;

fn main() -> Result<(), Box<dyn Error>> {
    println!("| machine | work | by | MB/s | instructions |\n|---|---|---|---|---|");
    time("RISC-V", "/usr/riscv64-linux-gnu/lib/libc.so.6", riscv::contestants()?)?;
    #[cfg(feature = "aarch64")]
    time("AArch64", "/usr/aarch64-linux-gnu/lib/libc.so.6", aarch64::contestants())?;
    Ok(())
}

fn time(
    machine: &str,
    library: &str,
    mut contestants: Vec<(&str, &str, Work)>,
) -> Result<(), Box<dyn Error>> {
    let file = std::fs::read(library).map_err(|error| format!("{library}: {error}"))?;
    let code = object::File::parse(&*file)?.section_by_name(".text").ok_or("no code")?.data()?;
    // They take turns, so that a change in the machine's load falls on all alike.
    let mut results = vec![(f64::INFINITY, 0); contestants.len()];
    for _ in 0..ROUNDS {
        for ((.., work), (best, count)) in contestants.iter_mut().zip(&mut results) {
            let started = Instant::now();
            *count = work(std::hint::black_box(code));
            *best = best.min(started.elapsed().as_secs_f64());
        }
    }
    for ((work, name, _), (seconds, count)) in contestants.iter().zip(results) {
        println!(
            "| {machine} | {work} | {name} | {:.0} | {count} |",
            code.len() as f64 / seconds / 1e6
        );
    }
    Ok(())
}
