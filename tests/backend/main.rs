//! The backend, through its library and its command. `tests/reference` hands its output to other tools.

mod assembly;
mod attributes;
mod command;
mod kernels;
mod libdevice;
mod reader;
mod refusals;
mod shaders;
mod tables;

use tdgen_backend::{Compiler, Error, Module, Options};
use tdgen_test_inputs::cases;

fn compile(options: &Options, text: &str) -> Result<String, Error> {
    Compiler::new(options)?.compile(&Module::read("test.ll", text)?)
}

fn for_processor(name: &str) -> Options {
    Options::new(if name.starts_with("sm_") { "nvptx64" } else { "amdgcn" }, name)
}

/// The place and the message of the error that `text` must get.
fn refusal(processor: &str, text: &str) -> String {
    let error = compile(&for_processor(processor), text).expect_err(text);
    let place = error.line_and_column().map(|(line, column)| format!("{line}:{column} "));
    format!("{}{}\n", place.unwrap_or_default(), error.message())
}

#[test]
fn every_case_compiles_to_as_many_functions() {
    for run in cases::runs() {
        let assembly = compile(&run.options(), &run.text).unwrap();
        let returns = assembly.lines().filter(|line| {
            *line == "\tret;" || line.contains("s_setpc_b64") || line.contains("epilog")
        });
        assert_eq!(returns.count(), run.text.matches("\ndefine ").count(), "{}", run.label());
    }
}
