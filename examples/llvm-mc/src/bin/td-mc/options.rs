//! The command line. As with `llvm-mc`, each flag takes one dash or two.

use std::path::PathBuf;

pub const USAGE: &str = "\
Usage: td-mc -triple=TRIPLE [FLAGS] [FILE]

  -triple=TRIPLE     riscv32, riscv64, loongarch32, loongarch64 or aarch64
  -mcpu=NAME         Start from this processor's features
  -mattr=+a,-b       Add and remove features
  --disassemble      Read bytes such as `[0x33 0x05 0xa5 0x00]`, not assembly
  --raw              Disassemble a file of machine code, with addresses
  --address=0x1000   Where that code starts
  --show-encoding    Show each instruction's bytes
  -M no-aliases      Print each instruction as itself
  -M numeric         Print registers by their numbers";

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Action {
    #[default]
    Assemble,
    Disassemble,
    DisassembleRaw,
}

#[derive(Default)]
pub struct Options {
    pub file: Option<PathBuf>,
    /// The first word of the triple.
    pub architecture: String,
    pub processor: Option<String>,
    pub feature_lists: Vec<String>,
    pub action: Action,
    pub address: u64,
    pub shows_encoding: bool,
    pub no_aliases: bool,
    pub numeric: bool,
}

impl Options {
    /// `None` asks for help.
    pub fn read() -> Result<Option<Options>, String> {
        let (mut options, mut arguments) = (Options::default(), std::env::args_os().skip(1));
        while let Some(argument) = arguments.next() {
            let Some(flag) = argument.to_str().and_then(|text| text.strip_prefix('-')) else {
                if options.file.replace(argument.into()).is_some() {
                    return Err("there can be only one file".to_owned());
                }
                continue;
            };
            let mut parts = flag.trim_start_matches('-').splitn(2, '=');
            let name = parts.next().unwrap_or_default();
            let mut value = || {
                let next = || arguments.next()?.into_string().ok();
                parts
                    .next()
                    .map(str::to_owned)
                    .or_else(next)
                    .ok_or(format!("-{name} needs a value"))
            };
            match name {
                "" => options.file = None,
                "h" | "help" => return Ok(None),
                "triple" => options.architecture = value()?.split('-').take(1).collect(),
                "mcpu" => options.processor = Some(value()?),
                "mattr" => options.feature_lists.push(value()?),
                "assemble" => options.action = Action::Assemble,
                "disassemble" if options.action == Action::DisassembleRaw => {}
                "disassemble" => options.action = Action::Disassemble,
                "raw" => options.action = Action::DisassembleRaw,
                "address" => {
                    options.address =
                        crate::hex::number(&value()?).ok_or("--address needs a number")?
                }
                "show-encoding" => options.shows_encoding = true,
                "M" => options.add_printing(&value()?)?,
                _ => return Err(format!("unknown flag `-{flag}`\n\n{USAGE}")),
            }
        }
        Ok(Some(options))
    }

    fn add_printing(&mut self, list: &str) -> Result<(), String> {
        for item in list.split(',') {
            match item {
                "no-aliases" => self.no_aliases = true,
                "numeric" => self.numeric = true,
                _ => return Err(format!("unknown option `-M {item}`")),
            }
        }
        Ok(())
    }
}
