//! Generates each description twice: as it is, and padded until its tables are packed.

use tdgen::{Build, Error};

fn main() -> Result<(), Error> {
    let build = |name: &str| Build::new(format!("td/{name}.td"));
    let classes = |build, classes: &[&str]| classes.iter().copied().fold(build, Build::records);
    let builds = [
        ("fields", classes(build("fields"), &["Inst", "Reg", "Unused"])),
        ("names", classes(build("names"), &["Option", "Odd", "ODD", "Quote"])),
        ("tables", build("tables").searchable_tables().records("Unit")),
        ("intrinsics", build("intrinsics").intrinsics().searchable_tables()),
    ];
    for (name, build) in builds {
        build.generate(format!("small/{name}.rs"))?;
        build.define("PADDED").generate(format!("packed/{name}.rs"))?;
    }
    Ok(())
}
