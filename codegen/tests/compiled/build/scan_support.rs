//! Writes a selector, and beside it what `tests/scan` needs to put it to the test.

use std::fmt::Write;
use std::path::Path;

use tdgen::{Build, Error, Generator};

pub fn generate(
    generator: Generator,
    name: &str,
    input: &Path,
    include_dir: &Path,
    define: &str,
) -> Result<(), Error> {
    let build = Build::new(input).include_dir(include_dir).define(define);
    let generator = generator.dag_isel().asm_writer().intrinsics();
    let code = generator.allow_unwritten_hooks(true).generate(&build.load()?)?;
    let load = format!(
        "fn load() -> tdgen::dsl::Records {{
            tdgen::loader().include_dir({include_dir:?}).define({define:?}).load_file({input:?}).unwrap()
        }}"
    );
    build.write(format!("{name}.scan.rs"), load + &hooks_that_ask_the_graph(&code))?;
    build.write(format!("{name}.rs"), code)
}

/// Replaces every method of the trait `Hooks` in `code`, so that the scan can know what each answers.
fn hooks_that_ask_the_graph(code: &str) -> String {
    let methods = code.split_once("pub trait Hooks").unwrap().1.split_once("\npub fn").unwrap().0;
    let mut out = "#[allow(unused, nonstandard_style)] impl Hooks for View<'_> {".to_owned();
    for method in methods.split("\n    /// The `").skip(1) {
        let def = method.lines().next().unwrap().split('`').nth(2).unwrap_or_default();
        let signature = method.split_once("\n    fn ").unwrap().1.split_once(" {\n").unwrap().0;
        let subject = if signature.contains("imm: i64") { "imm" } else { "node as i64" };
        let accepts = format!("self.0.accepts({def:?}, {subject})");
        let body = match signature.rsplit_once("-> ").unwrap().1 {
            "bool" => accepts,
            "i64" => "tdgen_scan::graph::TRANSFORMED".to_owned(),
            "Option<Operand<Self::Value>>" => {
                "Some(Operand::Imm(tdgen_scan::graph::TRANSFORMED))".to_owned()
            }
            _ => format!(
                "{accepts}.then(|| std::array::from_fn(|_| Operand::Imm(tdgen_scan::graph::made_of(node))))"
            ),
        };
        writeln!(out, "fn {signature} {{ {body} }}").unwrap();
    }
    out + "}"
}
