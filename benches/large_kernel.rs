//! Times `td-llc` against `llc-22 -O0` on kernels of 20,000 instructions, and alone on ten times as many.

use std::fmt::Write;
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

const SIZE: usize = 20_000;

/// Each body is repeated, with `#` for its number and `^` for the next. It has so many instructions.
const KERNELS: [(&str, usize, &str); 4] = [
    ("integers", 2, "%x# = mul i32 %i#, %i#  %i^ = xor i32 %x#, %i#"),
    (
        "floats in memory",
        5,
        "%at# = getelementptr float, ptr %p, i32 #  %old# = load float, ptr %at#
        %x# = fmul contract float %old#, %f#  %f^ = fadd contract float %x#, %old#  store float %f^, ptr %at#",
    ),
    (
        "branches",
        8,
        "%at# = getelementptr i32, ptr %p, i32 %i#  %old# = load i32, ptr %at#  %x# = add i32 %old#, #
        %is# = icmp slt i32 %x#, 99  br i1 %is#, label %then#, label %b^
        then#:  store i32 %x#, ptr %at#  br label %b^
        b^:  %i^ = phi i32 [%x#, %then#], [%old#, %b#]",
    ),
    (
        "calls",
        4,
        "%at# = alloca float  %x# = call float @__nv_sinf(float %f#)
        store float %x#, ptr %at#  %f^ = load float, ptr %at#",
    ),
];

fn kernel(body: &str, count: usize) -> String {
    let mut text = "declare float @__nv_sinf(float)
        define ptx_kernel void @k(ptr %p, i32 %i0, float %f0) { b0:\n"
        .to_owned();
    for number in 0..count {
        let next = (number + 1).to_string();
        writeln!(text, "{}", body.replace('#', &number.to_string()).replace('^', &next)).unwrap();
    }
    let last = if body.contains("%i^") { "i32 %i" } else { "float %f" };
    text + &format!("store {last}{count}, ptr %p  ret void }}")
}

/// The best of five runs.
fn time(command: &[&str], file: &Path) -> f64 {
    let once = |_| {
        let mut process = Command::new(command[0]);
        process.args(&command[1..]).args(["-mtriple=nvptx64", "-mcpu=sm_80"]).arg(file);
        let start = Instant::now();
        assert!(process.status().expect(command[0]).success());
        start.elapsed()
    };
    (0..5).map(once).min().as_ref().map_or(0.0, Duration::as_secs_f64)
}

fn main() {
    let folder = tempfile::tempdir().unwrap();
    let (file, ours) = (folder.path().join("kernel.ll"), [env!("CARGO_BIN_EXE_td-llc")]);
    println!("| kernel | td-llc | llc-22 -O0 | td-llc, ten times the size |\n|---|---|---|---|");
    for (name, instructions, body) in KERNELS {
        std::fs::write(&file, kernel(body, SIZE / instructions)).unwrap();
        let (small, theirs) = (time(&ours, &file), time(&["llc-22", "-O0"], &file));
        std::fs::write(&file, kernel(body, 10 * SIZE / instructions)).unwrap();
        let large = time(&ours, &file);
        println!(
            "| {name} | {small:.3} s | {theirs:.3} s | {large:.2} s, {:.1} times |",
            large / small
        );
    }
}
