//! Builds a copy of each example with Cargo, and edits one as its author would.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

struct Example(PathBuf);

impl Example {
    /// The copy has a fixed place, so that its dependencies stay built between runs.
    fn copy(name: &str, description: &str) -> Example {
        let root = Path::new(env!("CARGO_MANIFEST_DIR"));
        let example = Example(Path::new(env!("CARGO_TARGET_TMPDIR")).join(name));
        fs::create_dir_all(example.0.join("src")).unwrap();
        let codegen = root.join("codegen").to_str().unwrap().replace('\\', "/");
        for file in ["Cargo.toml", "build.rs", description, "src/main.rs"] {
            let text = fs::read_to_string(root.join("examples").join(name).join(file)).unwrap();
            example.write(file, &text.replace("../../codegen", &codegen));
        }
        // The same versions as this workspace, which are downloaded already.
        fs::copy(root.join("Cargo.lock"), example.0.join("Cargo.lock")).unwrap();
        example
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.0.join(name), text).unwrap();
    }

    /// What the program printed, if it was built, and what Cargo did.
    fn run(&self) -> (Option<String>, String) {
        let mut cargo = Command::new(env!("CARGO"));
        cargo.args(["run", "--offline", "--verbose", "--color=never", "--target-dir=../examples"]);
        // A first build is quicker without it.
        cargo.env("CARGO_INCREMENTAL", "0");
        let output = cargo.current_dir(&self.0).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        (output.status.success().then(|| text(output.stdout)), text(output.stderr))
    }
}

#[test]
fn the_example_runs_and_follows_its_description() {
    let example = Example::copy("toy", "toy.td");
    let (printed, log) = example.run();
    let printed = printed.expect(&log);
    expect_test::expect![[r#"
        0001  add  rd, rs1, rs2
        1001  addi rd, rs1, imm
        0010  sub  rd, rs1, rs2
        1010  subi rd, rs1, imm
        0011  xor  rd, rs1, rs2
        1011  xori rd, rs1, imm
        1010 decodes to subi
    "#]]
    .assert_eq(&printed);
    assert!(!log.lines().any(|line| line.starts_with("warning")), "{log}");
    assert!(include_str!("../README.md").contains(&printed), "the README shows another output");

    example.write("notes.txt", "Not an input.");
    let (_, log) = example.run();
    assert!(log.contains("Fresh toy"), "an unrelated file caused a rebuild: {log}");

    example.write(
        "toy.td",
        &format!("{}include \"more.td\"\n", include_str!("../examples/toy/toy.td")),
    );
    example.write("more.td", "defm AND : Alux<4>;\n");
    let (printed, log) = example.run();
    assert_eq!(printed, None);
    for line in ["error: unknown multiclass `Alux`", "--> more.td:1:12", "1 | defm AND : Alux<4>;"]
    {
        assert!(log.lines().any(|logged| logged.trim() == line), "no line {line:?} in: {log}");
    }

    example.write("more.td", "defm AND : Alu<4>;\n");
    assert!(example.run().0.unwrap().contains("1100  andi"));

    example.write("more.td", "defm OR : Alu<4>; class Spare<int unused>;\n");
    let (printed, log) = example.run();
    assert!(printed.unwrap().contains("1100  ori"), "an edit to an included file went unseen");
    assert!(log.contains("unused template argument `unused`"), "{log}");
}

#[test]
fn the_selector_example_is_as_its_guide_shows() {
    let (printed, log) = Example::copy("selector", "isa.td").run();
    let (printed, guide) = (printed.expect(&log), include_str!("../docs/selector-guide.md"));
    assert!(!log.lines().any(|line| line.starts_with("warning")), "{log}");
    assert!(guide.contains(&format!("```text\n{printed}```")), "{printed}");

    let description = include_str!("../examples/selector/isa.td");
    let records = tdgen::loader().load_str("isa.td", description).unwrap();
    let sources = [
        ("tablegen", description.to_owned()),
        (
            "rust,ignore",
            include_str!("../examples/selector/build.rs").to_owned()
                + include_str!("../examples/selector/src/main.rs"),
        ),
        ("patterns", tdgen::Patterns::compile(&records).unwrap().to_string()),
    ];
    for (language, source) in sources {
        let blocks: Vec<_> = guide.split(&format!("```{language}\n")).skip(1).collect();
        assert!(!blocks.is_empty());
        for line in blocks.iter().flat_map(|block| block.split_once("```").unwrap().0.lines()) {
            assert!(source.contains(line.trim()), "the example has no line {line:?}");
        }
    }
}
