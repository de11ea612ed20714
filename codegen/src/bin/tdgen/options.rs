//! The command line. As with `llvm-tblgen`, each flag takes one dash or two.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use clap::{ArgGroup, CommandFactory, Parser};

use crate::emitters::Emitters;

const EXAMPLES: &str = "\
Examples:
  tdgen toy.td                                        Show every record, expanded
  tdgen -I llvm/include X86.td --dump-json            The same records as JSON
  tdgen toy.td --gen-records --class Inst -o toy.rs   An enum of the defs of Inst

As with llvm-tblgen, each flag takes one dash or two.";

/// Expands TableGen, and generates Rust tables from it
#[derive(Parser)]
#[command(name = "tdgen", version, after_help = EXAMPLES, args_override_self = true)]
#[command(group(ArgGroup::new("dump").conflicts_with("generate")), group(ArgGroup::new("generate").multiple(true)))]
pub(crate) struct Options {
    /// The .td file, or - for standard input [default: -]
    file: Option<PathBuf>,

    /// Look for includes in this folder
    #[arg(short = 'I', value_name = "FOLDER", help_heading = "Input")]
    pub include_dirs: Vec<PathBuf>,
    /// Define a macro for #ifdef
    #[arg(short = 'D', value_name = "MACRO", help_heading = "Input")]
    pub macros: Vec<String>,
    /// Do not warn of unused template arguments
    #[arg(long, help_heading = "Input")]
    pub no_warn_on_unused_template_args: bool,

    /// Print all classes and defs (the default)
    #[arg(long, visible_alias = "dump", group = "dump", help_heading = "Inspect records")]
    print_records: bool,
    /// Print all defs as JSON
    #[arg(long, group = "dump", help_heading = "Inspect records")]
    dump_json: bool,
    /// Only check the input
    #[arg(long, group = "dump", help_heading = "Inspect records")]
    null_backend: bool,

    #[command(flatten)]
    pub emitters: Emitters,
    /// A class for --gen-records; repeat it, or list several with commas
    #[arg(
        long = "class",
        value_name = "CLASS",
        value_delimiter = ',',
        requires = "gen_records",
        help_heading = "Generate Rust"
    )]
    pub classes: Vec<String>,

    /// Write to this file, or - for standard output [default: -]
    #[arg(short = 'o', value_name = "FILE", help_heading = "Output")]
    output: Option<PathBuf>,
    /// Also write a make rule that lists the included files
    #[arg(short = 'd', value_name = "FILE", help_heading = "Output")]
    pub depfile: Option<PathBuf>,
    /// Leave the -o file alone if it would not change
    #[arg(long, help_heading = "Output")]
    pub write_if_changed: bool,
    /// Show how long each phase took, on standard error
    #[arg(long, help_heading = "Output")]
    pub time_phases: bool,
}

pub(crate) enum Action {
    PrintRecords,
    DumpJson,
    Nothing,
    Generate,
}

impl Options {
    pub fn from_args(args: impl Iterator<Item = OsString>) -> Result<Options, clap::Error> {
        let options = Options::try_parse_from(with_conventional_dashes(args))?;
        if options.depfile.is_some() && options.output_file().is_none() {
            return Err(Options::command().error(
                clap::error::ErrorKind::MissingRequiredArgument,
                "-d needs a file for -o, to name in the rule",
            ));
        }
        Ok(options)
    }

    pub fn input_file(&self) -> Option<&Path> {
        self.file.as_deref().and_then(named_file)
    }

    pub fn output_file(&self) -> Option<&Path> {
        self.output.as_deref().and_then(named_file)
    }

    pub fn action(&self) -> Action {
        if self.emitters.any_chosen() {
            Action::Generate
        } else if self.dump_json {
            Action::DumpJson
        } else if self.null_backend {
            Action::Nothing
        } else {
            Action::PrintRecords
        }
    }
}

/// `path`, unless it is the `-` that stands for standard input or output.
pub(crate) fn named_file(path: &Path) -> Option<&Path> {
    (path != Path::new("-")).then_some(path)
}

/// Respells `llvm-tblgen`'s forms of a flag as clap reads them.
fn with_conventional_dashes(mut args: impl Iterator<Item = OsString>) -> Vec<OsString> {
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
            ("I" | "D" | "o" | "d" | "class", None) => {
                if let Some(value) = args.next() {
                    spelt.extend([OsString::from("="), value]);
                }
            }
            _ if is_short || name == "class" => {}
            (_, Some("true" | "1")) => spelt = format!("{dashes}{name}").into(),
            (_, Some("false" | "0")) => continue,
            _ => {}
        }
        result.push(spelt);
    }
    result
}
