//! Assembles and disassembles, with the flags and the output of `llvm-mc`.

mod back_ends;
mod hex;
mod listing;
mod options;

use std::borrow::Cow;
use std::error::Error;
use std::io::{self, Read};
use std::process::ExitCode;

use listing::Listing;
use options::{Action, Options, USAGE};

fn main() -> ExitCode {
    match run() {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::FAILURE,
        Err(error) => {
            eprintln!("td-mc: error: {error}");
            ExitCode::FAILURE
        }
    }
}

/// Whether all of the input was taken.
fn run() -> Result<bool, Box<dyn Error>> {
    let Some(options) = Options::read()? else {
        println!("{USAGE}");
        return Ok(true);
    };
    let back_end = back_ends::choose(&options)?;
    let mut input = Vec::new();
    let (name, read) = match &options.file {
        Some(path) => (
            path.display().to_string(),
            std::fs::File::open(path).and_then(|mut file| file.read_to_end(&mut input)),
        ),
        None => ("<stdin>".to_owned(), io::stdin().read_to_end(&mut input)),
    };
    read.map_err(|error| format!("cannot read {name}: {error}"))?;

    let mut listing = Listing::new(&*back_end, &name, options.shows_encoding);
    match options.action {
        Action::Assemble => listing.assemble(&text_of(&input, &name)?)?,
        Action::Disassemble => listing.disassemble(&text_of(&input, &name)?)?,
        Action::DisassembleRaw => listing.disassemble_raw(&input, options.address)?,
    }
    Ok(listing.finish()?)
}

/// With LF at the end of each line, so that a comment does not swallow those after a lone CR.
fn text_of<'i>(input: &'i [u8], name: &str) -> Result<Cow<'i, str>, String> {
    let text = std::str::from_utf8(input)
        .map_err(|_| format!("{name} is not UTF-8; for machine code, use --raw"))?;
    let text = text.trim_start_matches('\u{FEFF}');
    if text.contains('\r') {
        return Ok(text.replace("\r\n", "\n").replace('\r', "\n").into());
    }
    Ok(text.into())
}
