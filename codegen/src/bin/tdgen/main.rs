//! The `tdgen` command.

mod depfile;
mod emitters;
mod options;
#[path = "../../output_file.rs"]
mod output_file;

use std::io::{self, IsTerminal, Read, Write};
use std::path::Path;
use std::process::ExitCode;
use std::time::Instant;

use options::{Action, Options, named_file};
use output_file::Replace;
use tdgen::dsl::{Diagnostic, Error, ErrorKind, Records};

fn main() -> ExitCode {
    let options = match Options::from_args(std::env::args_os()) {
        Ok(options) => options,
        Err(message) => {
            // `--help` and `--version` arrive here too. Nothing can be done if they cannot be shown.
            let _ = message.print();
            return if message.use_stderr() { ExitCode::FAILURE } else { ExitCode::SUCCESS };
        }
    };
    match run(&options) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            show(error.diagnostics());
            ExitCode::FAILURE
        }
    }
}

fn run(options: &Options) -> Result<(), Error> {
    let started = Instant::now();
    let records = load(options)?;
    let loading = started.elapsed();
    show(records.diagnostics());

    let action = options.action();
    let (code, warnings) = match action {
        Action::Generate => options.emitters.run(&options.classes, &records)?,
        _ => Default::default(),
    };
    show(&warnings);
    // The output comes last, so that no other failure can follow its replacement.
    if let (Some(path), Some(output)) = (&options.depfile, options.output_file()) {
        write_to(named_file(path), Replace::Always, |out| depfile::write(out, output, &records))?;
    }
    let replace = if options.write_if_changed { Replace::IfChanged } else { Replace::Always };
    write_to(options.output_file(), replace, |out| match action {
        Action::PrintRecords => records.write_text(out),
        Action::DumpJson => records.write_json(out),
        Action::Nothing | Action::Generate => out.write_all(code.as_bytes()),
    })?;

    if options.time_phases {
        let total = started.elapsed();
        for (phase, time) in
            [("parse and evaluate", loading), ("write output", total - loading), ("total", total)]
        {
            let _ = writeln!(io::stderr(), "{:9.3} s  {phase}", time.as_secs_f64());
        }
    }
    // Freeing the records one by one would only delay the exit.
    std::mem::forget(records);
    Ok(())
}

fn load(options: &Options) -> Result<Records, Error> {
    let mut loader =
        tdgen::loader().warn_on_unused_template_args(!options.no_warn_on_unused_template_args);
    loader = options.include_dirs.iter().fold(loader, |loader, folder| loader.include_dir(folder));
    loader = options.macros.iter().fold(loader, |loader, name| loader.define(name));
    match options.input_file() {
        Some(path) => loader.load_file(path),
        None => {
            let mut bytes = Vec::new();
            let read = io::stdin().read_to_end(&mut bytes);
            read.map_err(|error| {
                Error::new(ErrorKind::Io, format!("cannot read standard input: {error}"))
            })?;
            loader.load_bytes("<stdin>", bytes)
        }
    }
}

/// With no `file`, writes to standard output.
fn write_to(
    file: Option<&Path>,
    replace: Replace,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), Error> {
    if let Some(path) = file {
        return output_file::write(path, replace, fill)
            .map_err(|error| output_file::failure(path, &error));
    }
    let mut out = io::stdout().lock();
    match fill(&mut out).and_then(|()| out.flush()) {
        // A reader such as `head` has seen enough.
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Error::new(ErrorKind::Io, format!("cannot write to standard output: {error}")))
        }
        _ => Ok(()),
    }
}

fn show(diagnostics: &[Diagnostic]) {
    let colored = io::stderr().is_terminal()
        && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
    for diagnostic in diagnostics {
        let text = if colored { diagnostic.to_colored_string() } else { diagnostic.to_string() };
        let _ = io::stderr().write_all(format!("{text}\n\n").as_bytes());
    }
}
