//! One interface to the generated code of each back end, whose types all differ.

#![cfg_attr(not(all(feature = "aarch64", feature = "riscv")), allow(unused))]

use crate::options::{Action, Options};

pub struct Disassembled {
    pub size: usize,
    pub is_unpredictable: bool,
}

/// A column, and what is wrong there.
pub type Refusal = (usize, String);

pub trait BackEnd {
    /// Appends the text of the instruction that `bytes` start with, if they do.
    fn disassemble(
        &self,
        bytes: &[u8],
        address: Option<u64>,
        text: &mut String,
    ) -> Option<Disassembled>;

    /// Appends the text of the instruction in `line`, and gives its bytes. A blank line has none.
    fn assemble(&self, line: &str, text: &mut String) -> Result<Vec<u8>, Refusal>;

    /// How many bytes an unknown instruction takes, which starts with `first`.
    fn skipped_size(&self, first: u8) -> usize;

    fn comment(&self) -> &'static str;
}

struct Chosen<M> {
    machine: M,
    no_aliases: bool,
    numeric: bool,
    comment: &'static str,
    skipped_size: fn(u8) -> usize,
}

/// A [`BackEnd`] for `module`, which starts from `processor` and the features in `base`.
macro_rules! back_end {
    ($module:ident, $options:ident, $processor:expr, $base:expr, $comment:expr, $skipped_size:expr, $assemble:ident) => {{
        use llvm_mc::$module::{mc, Features, Processor};

        fn printer(chosen: &Chosen<mc::Machine>) -> mc::Printer<'_> {
            let printer = chosen.machine.printer().aliases(!chosen.no_aliases);
            if chosen.numeric {
                printer.register_names(mc::RegisterNames::AsmName)
            } else {
                printer
            }
        }

        struct Own(Chosen<mc::Machine>);

        impl BackEnd for Own {
            fn disassemble(
                &self,
                bytes: &[u8],
                address: Option<u64>,
                text: &mut String,
            ) -> Option<Disassembled> {
                let decoded = self.0.machine.decode(bytes).ok()?;
                let printer = address.into_iter().fold(printer(&self.0), mc::Printer::at);
                printer.write(&decoded.instruction, text).ok()?;
                Some(Disassembled {
                    size: decoded.size,
                    is_unpredictable: decoded.is_unpredictable,
                })
            }

            fn assemble(&self, line: &str, text: &mut String) -> Result<Vec<u8>, Refusal> {
                $assemble!(self.0.machine, printer(&self.0), line, text)
            }

            fn skipped_size(&self, first: u8) -> usize {
                (self.0.skipped_size)(first)
            }

            fn comment(&self) -> &'static str {
                self.0.comment
            }
        }

        let name = $options.processor.as_deref().unwrap_or($processor);
        let processor = Processor::from_name(name).ok_or(format!("unknown processor `{name}`"))?;
        let mut features = Features::of(processor);
        for list in [$base].into_iter().chain($options.feature_lists.iter().map(String::as_str)) {
            features =
                features.with_flags(list).map_err(|item| format!("unknown feature `{item}`"))?;
        }
        let (no_aliases, numeric) = ($options.no_aliases, $options.numeric);
        let machine = mc::Machine::new(features);
        Ok(Box::new(Own(Chosen {
            machine,
            no_aliases,
            numeric,
            comment: $comment,
            skipped_size: $skipped_size,
        })))
    }};
}

macro_rules! parsed {
    ($machine:expr, $printer:expr, $line:expr, $text:expr) => {
        match $machine.parse($line) {
            Ok(instruction) => {
                let encoded =
                    $machine.encode(instruction).map_err(|error| (1, error.to_string()))?;
                $printer.write(&instruction, $text).map_err(|error| (1, error.to_string()))?;
                Ok(encoded.bytes().to_vec())
            }
            Err(error) if error.kind() == mc::ParseErrorKind::Empty => Ok(Vec::new()),
            Err(error) => Err((error.column(), error.to_string())),
        }
    };
}

macro_rules! not_parsed {
    ($machine:expr, $printer:expr, $line:expr, $text:expr) => {{
        let _ = ($line, $text);
        Err((1, NOT_PARSED.to_owned()))
    }};
}

const NOT_PARSED: &str = "the assembly of AArch64 cannot be parsed yet";

pub fn choose(options: &Options) -> Result<Box<dyn BackEnd>, String> {
    let is_wide = options.architecture.ends_with("64");
    match options.architecture.as_str() {
        #[cfg(feature = "riscv")]
        "riscv32" | "riscv64" => {
            let (processor, base) = if is_wide {
                ("generic-rv64", "-32bit,+64bit")
            } else {
                ("generic-rv32", "-64bit,+32bit")
            };
            back_end!(riscv, options, processor, base, "#", riscv_length, parsed)
        }
        #[cfg(feature = "loongarch")]
        "loongarch32" | "loongarch64" => {
            let processor = if is_wide { "generic-la64" } else { "generic-la32" };
            back_end!(loongarch, options, processor, "", "#", |_| 4, parsed)
        }
        #[cfg(feature = "aarch64")]
        "aarch64" | "arm64" if options.action == Action::Assemble => Err(NOT_PARSED.to_owned()),
        #[cfg(feature = "aarch64")]
        "aarch64" | "arm64" => {
            back_end!(aarch64, options, "generic", "+v8a", "//", |_| 4, not_parsed)
        }
        "" => Err("name a machine with -triple".to_owned()),
        other => Err(format!("there is no back end for `{other}`")),
    }
}

/// The ones at the low end tell it.
fn riscv_length(first: u8) -> usize {
    match first.trailing_ones() {
        0 | 1 => 2,
        5 => 6,
        6 => 8,
        _ => 4,
    }
}
