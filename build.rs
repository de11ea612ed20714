//! Turns `defs/` into the tables that drive the backend.

include!("defs/generators.rs");

fn main() -> Result<(), tdgen::Error> {
    for (name, generator) in generators() {
        let build = tdgen::Build::new(format!("defs/{name}/{name}.td"));
        build.write(format!("{name}.rs"), generator.generate(&build.load()?)?)?;
    }
    Ok(())
}
