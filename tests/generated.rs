//! Keeps `generated/` in step with `defs/`, so that a review shows what a `.td` change does.

use std::path::Path;

const REFRESH: &str = "UPDATE_EXPECT=1 cargo test --test generated";

fn check(name: &str, fresh: &[u8]) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("generated").join(name);
    if std::env::var_os("UPDATE_EXPECT").is_some() {
        std::fs::write(&path, fresh).unwrap();
    }
    let is_fresh = std::fs::read(&path).is_ok_and(|committed| committed == fresh);
    assert!(is_fresh, "generated/{name} is stale. To refresh it, run: {REFRESH}");
}

const DESCRIPTIONS: [&str; 3] = ["amdgpu", "common", "nvptx"];

#[test]
fn the_committed_records_are_fresh() {
    for name in DESCRIPTIONS {
        let input = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("defs/{name}/{name}.td"));
        let mut dump = Vec::new();
        tdgen::loader().load_file(input).unwrap().dump().write_stable(&mut dump).unwrap();
        check(&format!("{name}.records.txt"), &dump);
    }
}

#[test]
fn the_committed_rust_is_fresh() {
    for file in DESCRIPTIONS.map(|name| format!("{name}.rs")) {
        check(&file, &std::fs::read(Path::new(env!("OUT_DIR")).join(&file)).unwrap());
    }
}
