//! Tells the crate its own `opt-level`, which decides whether a slow build script gets a hint.

fn main() {
    let level = std::env::var("OPT_LEVEL").unwrap_or_default();
    println!("cargo::rustc-env=TDGEN_OPT_LEVEL={level}");
    println!("cargo::rerun-if-changed=build.rs");
}
