//! The command line. As with `llvm-tblgen`, each flag takes one dash or two.

use std::ffi::OsString;
use std::num::NonZero;
use std::path::{Path, PathBuf};

use clap::{ArgGroup, Args, CommandFactory, FromArgMatches, Parser};
use clap_complete::Shell;
use tdgen::dsl::{Limits, Loader, parallel};
use tdgen::output_file::Replace;

use crate::checks::{CHOSEN_LINTS_FLAG, Checks};
use crate::diff_flags::DiffFlags;
use crate::emitters::Emitters;
use crate::filter::Filters;
use crate::format::FormatFlags;
use crate::limits;
use crate::messages::ErrorFormat;
use crate::response_files::Arguments;

const EXAMPLES: &str = "\
Examples:
  tdgen toy.td                                        Show every record, expanded
  tdgen -I llvm/include X86.td --dump-json            The same records as JSON
  tdgen toy.td --class Inst --table                   The fields in which they differ
  tdgen toy.td --explain ADD_ri.Opcode                Where a value comes from
  tdgen riscv.td --decode 0x00a50533                  Which instruction some bits are
  tdgen toy.td --uses HasFPU                          The defs that refer to one
  tdgen --diff-git HEAD                               What your edits do to the records
  tdgen toy.td --gen-records --class Inst -o toy.rs   An enum of the defs of Inst
  tdgen --fmt defs                                    Format the files of a folder
  source <(tdgen --completions bash)                  Complete flags in this shell

As with llvm-tblgen, each flag takes one dash or two, and @FILE stands for the arguments in FILE.";

/// Expands TableGen, and generates Rust tables from it
#[derive(Parser)]
#[command(name = "tdgen", version, after_help = EXAMPLES, args_override_self = true)]
#[command(group(ArgGroup::new("dump").conflicts_with("generate")), group(ArgGroup::new("generate").multiple(true)))]
#[command(group(ArgGroup::new("compare").conflicts_with_all(["depfile", "dump"])))]
pub(crate) struct Options {
    /// The .td file, or - for standard input [default: -]
    pub file: Option<PathBuf>,
    /// With --diff, the file to compare FILE with
    pub new_file: Option<PathBuf>,
    #[arg(hide = true)]
    more_files: Vec<PathBuf>,

    /// Look for includes in this folder
    #[arg(short = 'I', value_name = "FOLDER", help_heading = "Input")]
    pub include_dirs: Vec<PathBuf>,
    /// Define a macro for #ifdef
    #[arg(short = 'D', value_name = "MACRO", help_heading = "Input")]
    macros: Vec<String>,
    /// Change a limit on evaluation, such as recursion=50000
    #[arg(long = "limit", value_name = "NAME=NUMBER", help_heading = "Input")]
    #[arg(value_parser = limits::parse, long_help = limits::long_help())]
    limits: Vec<limits::Setting>,

    /// Print all classes and defs (the default)
    #[arg(long, visible_alias = "dump", group = "dump", help_heading = "Inspect records")]
    print_records: bool,
    /// Print all defs as JSON
    #[arg(long, group = "dump", help_heading = "Inspect records")]
    dump_json: bool,
    /// Only check the input
    #[arg(long, group = "dump", help_heading = "Inspect records")]
    null_backend: bool,
    /// With --dump, print defs without anonymous numbers, for a small line diff
    #[arg(long, help_heading = "Inspect records")]
    stable: bool,
    /// Print a row for each def, with the fields in which they differ
    #[arg(long, group = "dump", help_heading = "Inspect records")]
    table: bool,
    /// Show how a record came to be and what set its field, or what a defm or a multiclass makes
    #[arg(long, value_name = "RECORD[.FIELD]", group = "dump", help_heading = "Inspect records")]
    pub explain: Option<String>,
    /// Name the instructions with this encoding, such as 0x00a50533, and show their fields
    #[arg(long, value_name = "WORD", group = "dump", help_heading = "Inspect records")]
    pub decode: Option<String>,
    /// List the C++ hooks that an assembler for one of LLVM's back ends still lacks
    #[arg(long, group = "dump", help_heading = "Inspect records")]
    list_hooks: bool,

    #[command(flatten)]
    pub filters: Filters,
    #[command(flatten)]
    pub diff: DiffFlags,

    #[command(flatten)]
    pub emitters: Emitters,
    #[command(flatten)]
    pub checks: Checks,
    #[command(flatten)]
    pub format: FormatFlags,

    /// Be a language server on standard input and output
    #[arg(long, help_heading = "Edit")]
    #[arg(conflicts_with_all = ["file", "dump", "generate", "compare", "fmt", "output", "depfile"])]
    lsp: bool,
    /// Some clients add this unasked.
    #[arg(long, hide = true, requires = "lsp")]
    stdio: bool,

    /// Write to this file, or - for standard output [default: -]
    #[arg(short = 'o', value_name = "FILE", help_heading = "Output")]
    output: Option<PathBuf>,
    /// Also write a make rule that lists the included files
    #[arg(short = 'd', value_name = "FILE", help_heading = "Output")]
    pub depfile: Option<PathBuf>,
    /// Leave the -o file alone if it would not change
    #[arg(long, help_heading = "Output")]
    write_if_changed: bool,
    /// Show how long each phase took, on standard error
    #[arg(long, help_heading = "Output")]
    pub time_phases: bool,
    /// Use at most this many threads [default: the number of processors]
    #[arg(long, value_name = "COUNT", help_heading = "Output")]
    threads: Option<NonZero<usize>>,

    /// The form of errors and warnings
    #[arg(long, value_name = "FORMAT", default_value = "human", help_heading = "Errors")]
    pub error_format: ErrorFormat,
    /// Treat warnings as errors
    #[arg(long, help_heading = "Errors")]
    pub deny_warnings: bool,
    /// Do not warn of unused template arguments
    #[arg(long, help_heading = "Errors")]
    no_warn_on_unused_template_args: bool,

    /// Print a script that completes these flags in a shell
    #[arg(long, value_name = "SHELL", exclusive = true)]
    pub completions: Option<Shell>,

    #[command(flatten)]
    _for_cpp: FlagsForCpp,
    /// Those that the arguments were read from.
    #[arg(skip)]
    pub response_files: Vec<PathBuf>,
}

// LLVM's CMake passes these. They shape the C++ that `llvm-tblgen` writes, so here they do nothing.
#[derive(Args)]
struct FlagsForCpp {
    #[arg(long, hide = true)]
    long_string_literals: bool,
    #[arg(long, hide = true)]
    omit_comments: bool,
    #[arg(long, hide = true)]
    instrument_coverage: bool,
    #[arg(long, hide = true)]
    instrument_gisel_coverage: bool,
    #[arg(long, hide = true)]
    gisel_coverage_file: Option<OsString>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Action {
    PrintRecords,
    PrintStable,
    DumpJson,
    Table,
    Uses,
    Explain,
    Decode,
    ListHooks,
    Diff,
    Format,
    Serve,
    Nothing,
    Generate,
}

impl Options {
    pub fn from_args(arguments: Arguments) -> Result<Options, clap::Error> {
        let words = with_conventional_dashes(arguments.words.into_iter());
        let matches = Options::command().try_get_matches_from(words)?;
        let mut options = Options::from_arg_matches(&matches)?;
        options.response_files = arguments.files;
        let (action, filters) = (options.action(), &options.filters);
        let takes_filters = match action {
            Action::Explain | Action::Decode | Action::ListHooks | Action::Nothing => false,
            Action::Format | Action::Serve => false,
            Action::Generate => options.checks.print_patterns,
            _ => true,
        };
        let complaint = if options.depfile.is_some() && options.output_file().is_none() {
            "-d needs a file for -o, to name in the rule"
        } else if options.new_file.is_some() && !options.diff.diff && action != Action::Format {
            "only --diff and --fmt take a second file"
        } else if !options.more_files.is_empty() && action != Action::Format {
            "only --fmt takes more than two files"
        } else if options.stable && action != Action::PrintStable {
            "--stable goes only with --dump"
        } else if options.diff.has_settings() && action != Action::Diff {
            "--format, --full, --order, --old-include and --new-include need --diff or --diff-git"
        } else if action == Action::Diff && options.emitters.any_chosen() {
            "a diff generates nothing: of those flags, it takes only --print-patterns and --lint"
        } else if options.checks.print_patterns && filters.has_fields() {
            "--print-patterns shows no fields, so it takes neither --field nor --ignore-field"
        } else if filters.has_more_than_classes() && !takes_filters {
            "filters such as --name go only with a dump, --table, --print-patterns or a diff"
        } else if !filters.is_empty()
            && !takes_filters
            && !matches.get_flag(crate::emitters::RECORDS_FLAG)
        {
            "--class goes only with a dump, --table, --print-patterns, a diff or --gen-records"
        } else {
            return Ok(options);
        };
        Err(Options::command().error(clap::error::ErrorKind::ArgumentConflict, complaint))
    }

    /// `own_include_dirs` are searched before those of `-I`.
    pub fn loader(&self, own_include_dirs: &[PathBuf]) -> Loader {
        let folders = own_include_dirs.iter().chain(&self.include_dirs);
        folders.fold(self.loader_without_folders(), Loader::include_dir)
    }

    pub fn loader_without_folders(&self) -> Loader {
        let mut loader =
            tdgen::loader().warn_on_unused_template_args(!self.no_warn_on_unused_template_args);
        loader = loader.limits(self.limits()).deny_warnings(self.deny_warnings);
        loader = self.macros.iter().fold(loader, Loader::define);
        loader = loader.threads(self.threads());
        self.explain.iter().fold(loader, Loader::explain)
    }

    pub fn limits(&self) -> Limits {
        limits::with(&self.limits)
    }

    pub fn threads(&self) -> NonZero<usize> {
        parallel::thread_count(self.threads)
    }

    pub fn completions_for(shell: Shell) -> Vec<u8> {
        let mut script = Vec::new();
        clap_complete::generate(shell, &mut Options::command(), "tdgen", &mut script);
        script
    }

    pub fn replace(&self) -> Replace {
        if self.write_if_changed { Replace::IfChanged } else { Replace::Always }
    }

    pub fn input_file(&self) -> Option<&Path> {
        self.file.as_deref().and_then(named_file)
    }

    pub fn all_files(&self) -> Vec<&Path> {
        self.file
            .iter()
            .chain(&self.new_file)
            .chain(&self.more_files)
            .map(PathBuf::as_path)
            .collect()
    }

    pub fn output_file(&self) -> Option<&Path> {
        self.output.as_deref().and_then(named_file)
    }

    pub fn action(&self) -> Action {
        if self.lsp {
            Action::Serve
        } else if self.format.fmt {
            Action::Format
        } else if self.diff.any_chosen() {
            Action::Diff
        } else if self.emitters.any_chosen() || self.checks.print_patterns || self.checks.lint {
            Action::Generate
        } else if self.dump_json {
            Action::DumpJson
        } else if self.null_backend {
            Action::Nothing
        } else if self.table {
            Action::Table
        } else if self.explain.is_some() {
            Action::Explain
        } else if self.decode.is_some() {
            Action::Decode
        } else if self.list_hooks {
            Action::ListHooks
        } else if self.stable {
            Action::PrintStable
        } else if !self.filters.uses.is_empty() && !self.print_records {
            Action::Uses
        } else {
            Action::PrintRecords
        }
    }
}

/// Whether the command line, even a wrong one, asks for a diff.
pub(crate) fn asks_for_diff(args: impl Iterator<Item = OsString>) -> bool {
    let is_diff = |arg: &str| matches!(arg.split('=').next(), Some("--diff" | "--diff-git"));
    with_conventional_dashes(args).iter().any(|arg| is_diff(&arg.to_string_lossy()))
}

/// `path`, unless it is the `-` that stands for standard input or output.
pub(crate) fn named_file(path: &Path) -> Option<&Path> {
    (path != Path::new("-")).then_some(path)
}

/// Respells `llvm-tblgen`'s forms of a flag as clap reads them.
fn with_conventional_dashes(mut args: impl Iterator<Item = OsString>) -> Vec<OsString> {
    let command = Options::command();
    let takes_value = |name: &str| {
        let mut flags = command.get_arguments().filter(|flag| flag.get_action().takes_values());
        flags.any(|flag| {
            flag.get_long() == Some(name)
                || flag.get_short().is_some_and(|it| name.chars().eq([it]))
        })
    };
    let is_switch = |name: &str| {
        command.get_arguments().any(|flag| {
            flag.get_long()
                .into_iter()
                .chain(flag.get_all_aliases().unwrap_or_default())
                .any(|it| it == name)
        })
    };
    let mut result: Vec<_> = args.next().into_iter().collect();
    while let Some(arg) = args.next() {
        let flag = arg
            .to_str()
            .and_then(|text| text.strip_prefix("--").or_else(|| text.strip_prefix('-')));
        let Some(flag) = flag.filter(|flag| !flag.is_empty()) else {
            let ends_flags = arg == "--";
            result.push(arg);
            if ends_flags {
                result.extend(&mut args);
            }
            continue;
        };
        let (name, value) =
            flag.split_once('=').map_or((flag, None), |(name, value)| (name, Some(value)));
        // Only a folder or a macro may follow its letter directly.
        let is_short = name.len() == 1 || name.starts_with(['I', 'D']);
        let dashes = if is_short { "-" } else { "--" };
        let mut spelt = OsString::from(format!("{dashes}{flag}"));
        match (name, value) {
            // Joined to its flag, a value may start with a dash.
            (_, None) if takes_value(name) => {
                if let Some(value) = args.next() {
                    spelt.extend([OsString::from("="), value]);
                }
            }
            _ if is_short || takes_value(name) => {}
            (_, Some("true" | "True" | "TRUE" | "1")) => spelt = format!("{dashes}{name}").into(),
            (_, Some("false" | "False" | "FALSE" | "0")) if is_switch(name) => {
                result.retain(|earlier| *earlier != *format!("--{name}"));
                continue;
            }
            ("lint", Some(names)) => {
                result.push("--lint".into());
                spelt = format!("--{CHOSEN_LINTS_FLAG}={names}").into();
            }
            _ => {}
        }
        result.push(spelt);
    }
    result
}
