//! Goes through the input, and writes a line for each instruction.

use std::fmt::Write as _;
use std::io::{self, Write};

use crate::back_ends::BackEnd;
use crate::hex::{Token, Tokens};

/// Output is written in pieces of about this many bytes.
const PIECE: usize = 1 << 16;

pub struct Listing<'a> {
    back_end: &'a dyn BackEnd,
    name: &'a str,
    shows_encoding: bool,
    out: String,
    messages: String,
    is_sound: bool,
}

/// Turns offsets into lines and columns. They mostly come in order, so it goes on from the last.
struct Places<'t> {
    text: &'t str,
    offset: usize,
    line: usize,
    column: usize,
}

impl Places<'_> {
    fn of(&mut self, offset: usize) -> (usize, usize) {
        for letter in self.text[self.offset..offset].chars() {
            (self.line, self.column) =
                if letter == '\n' { (self.line + 1, 1) } else { (self.line, self.column + 1) };
        }
        self.offset = offset;
        (self.line, self.column)
    }
}

impl<'a> Listing<'a> {
    pub fn new(back_end: &'a dyn BackEnd, name: &'a str, shows_encoding: bool) -> Self {
        Listing {
            back_end,
            name,
            shows_encoding,
            out: String::new(),
            messages: String::new(),
            is_sound: true,
        }
    }

    pub fn assemble(&mut self, text: &str) -> io::Result<()> {
        for (line, number) in text.lines().zip(1..) {
            let start = self.out.len();
            self.out.push('\t');
            match self.back_end.assemble(line, &mut self.out) {
                Ok(bytes) if bytes.is_empty() => self.out.truncate(start),
                Ok(bytes) => self.end_line(&bytes)?,
                Err((column, message)) => {
                    self.out.truncate(start);
                    self.is_sound = false;
                    self.report((number, column), "error", &message);
                }
            }
        }
        Ok(())
    }

    /// Bytes in brackets are decoded by themselves. Others run on from line to line.
    pub fn disassemble(&mut self, text: &str) -> io::Result<()> {
        let mut places = Places { text, offset: 0, line: 1, column: 1 };
        let (mut bytes, mut start) = (Vec::new(), 0);
        let mut tokens = Tokens::of(text);
        loop {
            let (offset, token) = tokens.next().unwrap_or((text.len(), Token::Open));
            if let Token::Byte(byte) = token {
                if bytes.is_empty() {
                    start = offset;
                }
                bytes.push(byte);
                tokens.take_usual_bytes(&mut bytes);
                continue;
            }
            // Few bytes get a message, so their places are found by reading again.
            let mut again = Tokens::of(&text[start..]).enumerate();
            self.decode(&bytes, matches!(token, Token::Close), |at| {
                let found = again.find(|(index, _)| *index == at);
                places.of(found.map_or(offset, |(_, (own, _))| start + own))
            })?;
            bytes.clear();
            if let Token::Wrong = token {
                self.is_sound = false;
                self.report(places.of(offset), "error", "expected a byte, such as 0x13");
            }
            if offset == text.len() {
                return Ok(());
            }
        }
    }

    fn decode(
        &mut self,
        bytes: &[u8],
        stops_at_error: bool,
        mut place_of: impl FnMut(usize) -> (usize, usize),
    ) -> io::Result<()> {
        let mut at = 0;
        while at < bytes.len() {
            self.out.push('\t');
            if let Some(found) = self.back_end.disassemble(&bytes[at..], None, &mut self.out) {
                if found.is_unpredictable {
                    self.report(
                        place_of(at),
                        "warning",
                        "potentially undefined instruction encoding",
                    );
                }
                self.end_line(&bytes[at..at + found.size])?;
                at += found.size;
                continue;
            }
            self.out.pop();
            self.is_sound = false;
            self.report(place_of(at), "warning", "invalid instruction encoding");
            at += if stops_at_error { bytes.len() } else { self.back_end.skipped_size(bytes[at]) };
        }
        Ok(())
    }

    /// Code has data between its instructions, so what is none is listed, and is no error.
    pub fn disassemble_raw(&mut self, code: &[u8], start: u64) -> io::Result<()> {
        let mut at = 0;
        while at < code.len() {
            let address = start.wrapping_add(at as u64);
            let _ = write!(self.out, "{address:8x}:\t");
            let found = self.back_end.disassemble(&code[at..], Some(address), &mut self.out);
            let size =
                found.as_ref().map_or_else(|| self.back_end.skipped_size(code[at]), |it| it.size);
            let bytes = &code[at..code.len().min(at + size)];
            if found.is_none() {
                let _ = write!(self.out, ".byte\t{}", listed(bytes));
            }
            self.end_line(bytes)?;
            at += size;
        }
        Ok(())
    }

    fn end_line(&mut self, bytes: &[u8]) -> io::Result<()> {
        if self.shows_encoding {
            let _ = write!(self.out, "\t{} encoding: [{}]", self.back_end.comment(), listed(bytes));
        }
        self.out.push('\n');
        if self.out.len() + self.messages.len() >= PIECE {
            self.flush()
        } else {
            Ok(())
        }
    }

    fn report(&mut self, (line, column): (usize, usize), severity: &str, message: &str) {
        let _ = writeln!(self.messages, "{}:{line}:{column}: {severity}: {message}", self.name);
    }

    fn flush(&mut self) -> io::Result<()> {
        io::stdout().write_all(self.out.as_bytes())?;
        io::stderr().write_all(self.messages.as_bytes())?;
        self.out.clear();
        self.messages.clear();
        Ok(())
    }

    /// Whether all of the input was taken.
    pub fn finish(mut self) -> io::Result<bool> {
        self.flush().map(|()| self.is_sound)
    }
}

fn listed(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:#04x}")).collect::<Vec<_>>().join(",")
}
