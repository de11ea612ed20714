//! The `td-llc` command: compiles LLVM IR to PTX or to AMDGPU assembly.

use std::error::Error;
use std::ffi::OsString;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::Parser;
use tdgen_backend::{Compiler, Module, Options};

/// Compiles LLVM IR to PTX or to AMDGPU assembly.
///
/// As for llc, a flag may have one dash or two.
#[derive(Parser)]
#[command(name = "td-llc", version)]
struct Arguments {
    /// The IR, or `-` for standard input
    #[arg(value_name = "FILE.ll", default_value = "-")]
    input: PathBuf,
    /// Where to write, or `-` for standard output [default: FILE.s]
    #[arg(short, value_name = "FILE")]
    output: Option<PathBuf>,
    /// nvptx64 or amdgcn [default: the file's `target triple`]
    #[arg(long, value_name = "TRIPLE")]
    mtriple: Option<String>,
    /// The processor, such as sm_80 or gfx1200
    #[arg(long, value_name = "NAME")]
    mcpu: String,
    /// Features to switch on or off, such as +ptx78
    #[arg(long, value_name = "LIST", allow_hyphen_values = true)]
    mattr: Vec<String>,
    /// Turn math operations into calls of NVIDIA's libdevice
    #[arg(long)]
    libdevice: bool,
    /// Show each function after each stage, with the rules that fired, on standard error
    #[arg(long)]
    print_after_all: bool,
    /// Changes nothing, not even how a half is passed
    #[arg(long, value_name = "0|1", value_parser = ["0", "1"], hide_possible_values = true)]
    #[arg(num_args = 0..=1, require_equals = true)]
    global_isel: Option<Option<String>>,
}

fn main() -> ExitCode {
    let arguments = match Arguments::try_parse_from(std::env::args_os().map(with_two_dashes)) {
        Ok(arguments) => arguments,
        // This is also how `--help` ends. Left to itself, clap would fail with 2.
        Err(error) => {
            let _ = error.print();
            return if error.use_stderr() { ExitCode::FAILURE } else { ExitCode::SUCCESS };
        }
    };
    let Err(error) = run(&arguments) else { return ExitCode::SUCCESS };
    // Nothing can be done if this cannot be shown.
    let _ = writeln!(io::stderr(), "{error}");
    ExitCode::FAILURE
}

fn with_two_dashes(argument: OsString) -> OsString {
    let command = <Arguments as clap::CommandFactory>::command();
    let flag = argument.to_str().and_then(|text| text.strip_prefix('-')).unwrap_or_default();
    let name = flag.split('=').next().unwrap_or_default();
    let is_long = ["help", "version"].contains(&name)
        || command.get_arguments().any(|known| known.get_long() == Some(name));
    if is_long { format!("--{flag}").into() } else { argument }
}

fn run(arguments: &Arguments) -> Result<(), Box<dyn Error>> {
    let input = &arguments.input;
    let is_standard = |path: &Path| path == Path::new("-");
    let name = if is_standard(input) { "<stdin>".into() } else { input.to_string_lossy() };
    let mut bytes = Vec::new();
    match is_standard(input) {
        true => io::stdin().read_to_end(&mut bytes),
        false => std::fs::File::open(input).and_then(|mut file| file.read_to_end(&mut bytes)),
    }
    .map_err(|error| format!("error: cannot read {name}: {error}"))?;
    let module = Module::read(&name, &String::from_utf8_lossy(&bytes))?;

    let triple = arguments.mtriple.as_deref().or(module.triple());
    let triple = triple
        .ok_or("error: the file names no target: add `-mtriple=nvptx64` or `-mtriple=amdgcn`")?;
    let options =
        arguments.mattr.iter().fold(Options::new(triple, &arguments.mcpu), Options::features);
    let compiler = Compiler::new(&options.libdevice(arguments.libdevice))?;
    let assembly = match arguments.print_after_all {
        true => compiler.compile_observed(&module, |function, stage, listing| {
            let _ = write!(io::stderr(), "*** {function} after {stage}\n{listing}");
        }),
        false => compiler.compile(&module),
    }?;

    let output = match &arguments.output {
        Some(path) => path.clone(),
        None if is_standard(input) => input.clone(),
        None if input.extension().is_some_and(|end| end == "ll") => input.with_extension("s"),
        None => [input.as_os_str(), ".s".as_ref()].into_iter().collect::<OsString>().into(),
    };
    match is_standard(&output) {
        true => io::stdout().write_all(assembly.as_bytes()),
        false => replace(&output, &assembly),
    }
    .map_err(|error| format!("error: cannot write {}: {error}", output.display()).into())
}

/// Never leaves a file half written. A link or a device is written through, not replaced.
fn replace(path: &Path, text: &str) -> io::Result<()> {
    if path.symlink_metadata().is_ok_and(|found| !found.is_file()) {
        return std::fs::write(path, text);
    }
    let mut temporary = path.as_os_str().to_owned();
    temporary.push(format!(".{}.tmp", std::process::id()));
    let written = std::fs::write(&temporary, text).and_then(|()| std::fs::rename(&temporary, path));
    written.inspect_err(|_| drop(std::fs::remove_file(&temporary)))
}
