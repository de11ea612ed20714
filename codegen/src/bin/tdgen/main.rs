//! The `tdgen` command.

mod checks;
mod depfile;
mod diff;
mod diff_flags;
mod emitters;
mod filter;
mod format;
mod git;
mod limits;
mod lsp;
mod messages;
mod options;
mod output;
mod response_files;
mod roots;

use std::io;
use std::path::Path;
use std::process::ExitCode;
use std::time::Instant;

use options::{Action, Options, named_file};
use output::write_to;
use tdgen::Patterns;
use tdgen::dsl::{Diagnostic, Error, ErrorKind, OriginKind, Record, Records};
use tdgen::output_file::Replace;
use tdgen_views::{Selection, explain_expansions, write_table, write_uses};

fn main() -> ExitCode {
    let arguments = response_files::expand(std::env::args_os());
    // As for diff(1), where 1 means that the sides differ.
    let is_diff = match &arguments {
        Ok(arguments) => options::asks_for_diff(arguments.words.iter().cloned()),
        Err(_) => options::asks_for_diff(std::env::args_os()),
    };
    let trouble = ExitCode::from(if is_diff { 2 } else { 1 });
    let options = match arguments.and_then(Options::from_args) {
        Ok(options) => options,
        Err(message) => {
            // `--help` and `--version` arrive here too. Nothing can be done if they cannot be shown.
            let _ = message.print();
            return if message.use_stderr() { trouble } else { ExitCode::SUCCESS };
        }
    };
    let status = match options.action() {
        Action::Diff => diff::run(&options).map(|differs| ExitCode::from(u8::from(differs))),
        Action::Format => format::run(&options).map(|differs| ExitCode::from(u8::from(differs))),
        Action::Serve => lsp::run(&options).map(|is_orderly| ExitCode::from(u8::from(!is_orderly))),
        _ => run(&options).map(|()| ExitCode::SUCCESS),
    };
    status.unwrap_or_else(|error| {
        options.error_format.show(error.diagnostics());
        trouble
    })
}

fn run(options: &Options) -> Result<(), Error> {
    if let Some(script) = options.completions.map(Options::completions_for) {
        return write_to(None, Replace::Always, |out| out.write_all(&script));
    }
    let started = Instant::now();
    let records = load(options)?;
    let loading = started.elapsed();
    options.error_format.show(records.diagnostics());
    output::check_destinations(options, records.files().to_vec())?;

    let (action, filters) = (options.action(), &options.filters);
    let (text, warnings) = match action {
        Action::Generate => generate(options, &records)?,
        Action::Explain => (explain(options, &records)?, Vec::new()),
        Action::ListHooks => (tdgen::list_hooks(&records)?, Vec::new()),
        Action::Decode => {
            (tdgen::decode(&records, options.decode.as_deref().unwrap_or_default())?, Vec::new())
        }
        _ => Default::default(),
    };
    if options.deny_warnings {
        Error::deny(&warnings)?;
    }
    options.error_format.show(&warnings);
    let selection = match action {
        Action::Generate => Selection::default(),
        Action::PrintRecords => filters.to_filter().select_with_classes(&[&records])?,
        _ => filters.to_filter().select(&[&records])?,
    };
    // The output comes last, so that no other failure can follow its replacement.
    if let (Some(path), Some(output)) = (&options.depfile, options.output_file()) {
        write_to(named_file(path), Replace::Always, |out| depfile::write(out, output, &records))?;
    }
    write_to(options.output_file(), options.replace(), |out| match action {
        Action::PrintRecords => selection.dump(&records).write_text(out),
        Action::PrintStable => selection.dump(&records).write_stable(out),
        Action::DumpJson => selection.dump(&records).write_json(out),
        Action::Table => write_table(out, &records, &selection),
        Action::Uses => write_uses(out, &records, &selection),
        _ => out.write_all(text.as_bytes()),
    })?;

    if options.time_phases {
        messages::show_times(started, "parse and evaluate", loading, "write output");
    }
    // Freeing the records one by one would only delay the exit.
    std::mem::forget(records);
    Ok(())
}

/// The output, and any warnings.
fn generate(options: &Options, records: &Records) -> Result<(String, Vec<Diagnostic>), Error> {
    let (checks, filters) = (&options.checks, &options.filters);
    if checks.print_patterns {
        let (patterns, selection) =
            (Patterns::compile(records)?, filters.to_filter().select(&[records])?);
        let warnings = checks.warnings(records, Some(&patterns), Path::new(""))?;
        return Ok((checks.listing(&patterns, &selection)?, warnings));
    }
    let warnings = checks.warnings(records, None, Path::new(""))?;
    Ok((options.emitters.run(&filters.classes, records)?, warnings))
}

/// An instruction also gets a picture of its bits, unless another field is asked about. A name can be
/// that of a record, a `defm` and a multiclass at once.
fn explain(options: &Options, records: &Records) -> Result<String, Error> {
    let asked = options.explain.as_deref().unwrap_or_default();
    let def = records.def(asked).or_else(|| records.def(asked.strip_suffix(".Inst")?));
    let picture =
        def.and_then(tdgen::draw_encoding).map(|picture| format!("\nencoding\n{picture}"));
    let of_record = records.explanation().map(|it| it.to_string() + &picture.unwrap_or_default());
    // Looking for expansions is slow, and a `defm` is named like a def only if it has made that def.
    let is_by_defm =
        |def: Record| def.origins().iter().any(|it| matches!(it.kind(), OriginKind::Defm { .. }));
    if of_record.is_ok()
        && records.class(asked).is_none()
        && !records.def(asked).is_some_and(is_by_defm)
    {
        return of_record;
    }
    match (of_record, explain_expansions(records, asked)) {
        (Ok(of_record), Some(of_expansions)) => Ok(format!("{of_record}\n{of_expansions}")),
        (Err(_), Some(of_expansions)) => Ok(of_expansions),
        (of_record, None) => of_record,
    }
}

fn load(options: &Options) -> Result<Records, Error> {
    let loader = options.loader(&[]);
    match options.input_file() {
        Some(path) => loader.load_file(path).map_err(|error| roots::with_root_to_use(error, path)),
        None => {
            let bytes = options.limits().read_source(io::stdin(), 0).map_err(|error| {
                Error::new(ErrorKind::Io, format!("cannot read standard input: {error}"))
            })?;
            loader.load_bytes("<stdin>", bytes)
        }
    }
}
