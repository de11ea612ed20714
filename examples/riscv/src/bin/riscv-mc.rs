//! Assembles and disassembles, with the flags and the output of `llvm-mc`.

use std::io::{self, BufWriter, Read, Write};
use std::process::ExitCode;

use riscv::mc::{Machine, ParseErrorKind, Printer, RegisterNames, MIN_SIZE};
use riscv::{Features, Processor};

const USAGE: &str = "\
Usage: riscv-mc [FLAGS] [FILE]

  -triple=riscv64    The only one
  -mcpu=rv64gc       Start from all extensions, not just Zicsr and Zifencei
  -mattr=+m,-c       Add and remove extensions
  --disassemble      Read bytes such as `[0x33 0x05 0xa5 0x00]`, not assembly
  --show-encoding    Show each instruction's bytes
  -M no-aliases      Print each instruction as itself
  -M numeric         Print x10, not a0";

#[derive(Default)]
struct Options {
    file: Option<String>,
    processor: Option<Processor>,
    feature_lists: Vec<String>,
    disassembles: bool,
    shows_encoding: bool,
    no_aliases: bool,
    numeric: bool,
}

fn main() -> ExitCode {
    match run() {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::FAILURE,
        Err(error) => {
            eprintln!("riscv-mc: error: {error}");
            ExitCode::FAILURE
        }
    }
}

/// Whether every line was taken.
fn run() -> Result<bool, Box<dyn std::error::Error>> {
    let Some(options) = options()? else {
        println!("{USAGE}");
        return Ok(true);
    };
    // These two were part of the base when assemblers settled on their defaults.
    let mut features =
        options.processor.map_or(Features::EMPTY, Features::of).with_flags("+zicsr,+zifencei")?;
    for list in &options.feature_lists {
        features = features.with_flags(list).map_err(|item| format!("unknown feature `{item}`"))?;
    }
    let machine = Machine::new(features);
    let names = if options.numeric { RegisterNames::AsmName } else { RegisterNames::Abi };
    let (name, bytes) = match &options.file {
        Some(path) => (path.as_str(), std::fs::read(path)),
        None => ("<stdin>", io::stdin().lock().bytes().collect()),
    };
    let bytes = bytes.map_err(|error| format!("cannot read {name}: {error}"))?;
    // A comment can be in any encoding, and must not swallow the lines after a lone CR.
    let text = String::from_utf8_lossy(&bytes).replace("\r\n", "\n").replace('\r', "\n");
    let text = text.trim_start_matches('\u{FEFF}');
    let mut listing = Listing {
        machine: &machine,
        printer: machine.printer().aliases(!options.no_aliases).register_names(names),
        shows_encoding: options.shows_encoding,
        name,
        out: BufWriter::new(io::stdout().lock()),
        is_sound: true,
    };
    if options.disassembles {
        listing.disassemble(text)?
    } else {
        listing.assemble(text)?
    }
    listing.out.flush()?;
    Ok(listing.is_sound)
}

/// `None` asks for help.
fn options() -> Result<Option<Options>, String> {
    let mut options = Options::default();
    let mut arguments = std::env::args_os().skip(1).map(|it| it.to_string_lossy().into_owned());
    while let Some(argument) = arguments.next() {
        let flag = argument.trim_start_matches('-');
        let (flag, joined) =
            flag.split_once('=').map_or((flag, None), |(flag, value)| (flag, Some(value)));
        let mut value = || {
            joined
                .map(str::to_owned)
                .or_else(|| arguments.next())
                .ok_or(format!("-{flag} needs a value"))
        };
        match flag {
            _ if argument == "-" => options.file = None,
            _ if !argument.starts_with('-') && options.file.is_none() => {
                options.file = Some(argument.clone())
            }
            "triple" if value()?.split('-').next() == Some("riscv64") => {}
            "triple" => return Err("the only triple is `riscv64`".to_owned()),
            "mcpu" => {
                options.processor =
                    Some(Processor::from_name(&value()?).ok_or("the only processor is `rv64gc`")?)
            }
            "mattr" => options.feature_lists.push(value()?),
            "assemble" => options.disassembles = false,
            "disassemble" => options.disassembles = true,
            "show-encoding" => options.shows_encoding = true,
            "M" => match value()?.as_str() {
                "no-aliases" => options.no_aliases = true,
                "numeric" => options.numeric = true,
                other => return Err(format!("unknown option `-M {other}`")),
            },
            "h" | "help" => return Ok(None),
            _ => return Err(format!("unexpected argument `{argument}`\n\n{USAGE}")),
        }
    }
    Ok(Some(options))
}

/// A line and a column.
type Place = (usize, usize);

struct Listing<'a, W> {
    machine: &'a Machine,
    printer: Printer<'a>,
    shows_encoding: bool,
    name: &'a str,
    out: W,
    is_sound: bool,
}

impl<W: Write> Listing<'_, W> {
    fn assemble(&mut self, text: &str) -> io::Result<()> {
        for (line, number) in text.lines().zip(1..) {
            match self.machine.parse(line).map(|it| (it, self.machine.encode(it))) {
                Ok((instruction, Ok(encoded))) => self.show(instruction, encoded.bytes())?,
                Ok((_, Err(error))) => self.report((number, 1), "error", error),
                Err(error) if error.kind() == ParseErrorKind::Empty => {}
                Err(error) => self.report((number, error.column()), "error", error),
            }
        }
        Ok(())
    }

    /// Bytes in brackets are decoded by themselves. Others run on from line to line.
    fn disassemble(&mut self, text: &str) -> io::Result<()> {
        let (mut bytes, mut places) = (Vec::new(), Vec::new());
        for (line, number) in text.lines().zip(1..) {
            let mut column = 1;
            let line = line.split('#').next().unwrap_or_default();
            let is_separator = |letter: char| letter.is_whitespace() || "[],".contains(letter);
            for piece in line.split_inclusive(is_separator) {
                let word = piece.trim_end_matches(is_separator);
                match word
                    .strip_prefix("0x")
                    .map_or_else(|| word.parse(), |hex| u8::from_str_radix(hex, 16))
                {
                    Ok(byte) => {
                        bytes.push(byte);
                        places.push((number, column));
                    }
                    Err(_) if word.is_empty() => {}
                    Err(_) => {
                        self.report((number, column), "error", "expected a byte, such as 0x13")
                    }
                }
                if piece.ends_with(['[', ']']) {
                    self.decode(&bytes, &places, piece.ends_with(']'))?;
                    bytes.clear();
                    places.clear();
                }
                column += piece.chars().count();
            }
        }
        self.decode(&bytes, &places, false)
    }

    fn decode(&mut self, bytes: &[u8], places: &[Place], stops_at_error: bool) -> io::Result<()> {
        let mut at = 0;
        while at < bytes.len() {
            match self.machine.decode(&bytes[at..]) {
                Ok(decoded) => {
                    self.show(decoded.instruction, &bytes[at..at + decoded.size])?;
                    at += decoded.size;
                }
                Err(_) => {
                    self.report(places[at], "warning", "invalid instruction encoding");
                    if stops_at_error {
                        break;
                    }
                    // The low bits tell the length even of an instruction that is not known.
                    at += if bytes[at] & 0b11 == 0b11 { 4 } else { MIN_SIZE };
                }
            }
        }
        Ok(())
    }

    fn show(&mut self, instruction: riscv::mc::Instruction, bytes: &[u8]) -> io::Result<()> {
        let text = self.printer.display(instruction);
        if !self.shows_encoding {
            return writeln!(self.out, "\t{text}");
        }
        let bytes: Vec<_> = bytes.iter().map(|byte| format!("{byte:#04x}")).collect();
        writeln!(self.out, "\t{text:<28} # encoding: [{}]", bytes.join(","))
    }

    fn report(&mut self, (line, column): Place, severity: &str, message: impl std::fmt::Display) {
        self.is_sound = false;
        eprintln!("{}:{line}:{column}: {severity}: {message}", self.name);
    }
}
