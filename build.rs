//! Turns `defs/` into the tables that this crate exposes.

fn main() -> Result<(), tdgen::Error> {
    tdgen::Build::new("defs/nvptx/nvptx.td")
        .intrinsics()
        .records("MathOp")
        .searchable_tables()
        .generate("nvptx.rs")
}
