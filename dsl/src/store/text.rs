//! What the printer writes, as strings: whole, cut short, or into a formatter.

use std::fmt;
use std::io::{self, Write};

use super::{Printer, RecordId, Spelling, Store, TypeId, ValueId};

/// The printer never ends a block inside a string, so each block can be decoded alone.
struct Formatted<'a, 'b>(&'a mut fmt::Formatter<'b>);

impl Write for Formatted<'_, '_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write_str(&String::from_utf8_lossy(bytes)).map_err(io::Error::other)?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Takes `room` bytes, then fails.
struct Bounded {
    text: Vec<u8>,
    room: usize,
}

impl Write for Bounded {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let taken = bytes.len().min(self.room - self.text.len());
        self.text.extend_from_slice(&bytes[..taken]);
        Ok(taken)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Store {
    /// What `print` writes or, as an error, the first `room` bytes of it. A value that shares its
    /// parts can be far longer as text than in memory.
    pub fn print_up_to(
        &self,
        room: usize,
        print: impl FnOnce(&mut Printer) -> io::Result<()>,
    ) -> Result<Vec<u8>, Vec<u8>> {
        self.print_spelt_up_to(room, None, print)
    }

    pub fn print_spelt_up_to(
        &self,
        room: usize,
        spelling: Option<&dyn Spelling>,
        print: impl FnOnce(&mut Printer) -> io::Result<()>,
    ) -> Result<Vec<u8>, Vec<u8>> {
        let mut sink = Bounded { text: Vec::new(), room };
        let mut printer = Printer::new(self, &mut sink).with_blocks_up_to(room);
        if let Some(spelling) = spelling {
            printer = printer.with_spelling(spelling);
        }
        let fits = print(&mut printer).and_then(|()| printer.flush()).is_ok();
        if fits { Ok(sink.text) } else { Err(sink.text) }
    }

    /// What `print` writes, however long.
    pub fn print_whole(&self, print: impl FnOnce(&mut Printer) -> io::Result<()>) -> Vec<u8> {
        let (Ok(text) | Err(text)) = self.print_up_to(usize::MAX, print);
        text
    }

    /// A value, cut short enough for a message.
    pub fn describe(&self, value: ValueId) -> String {
        match self.print_up_to(120, |printer| printer.value(value)) {
            Ok(text) => String::from_utf8_lossy(&text).into_owned(),
            Err(start) => format!("{}...", String::from_utf8_lossy(&start)),
        }
    }

    /// The name of a record, for a message.
    pub fn describe_name(&self, record: RecordId) -> String {
        let name = self.records[record].name;
        self.values
            .as_bytes(name)
            .map_or_else(|| self.describe(name), |name| String::from_utf8_lossy(name).into_owned())
    }

    pub fn type_name(&self, ty: TypeId) -> String {
        let text = self.print_whole(|printer| {
            printer.ty(ty);
            Ok(())
        });
        String::from_utf8_lossy(&text).into_owned()
    }

    /// Streams what `print` writes, so that a caller can stop it by failing.
    pub fn format(
        &self,
        f: &mut fmt::Formatter<'_>,
        print: impl FnOnce(&mut Printer) -> io::Result<()>,
    ) -> fmt::Result {
        let mut sink = Formatted(f);
        let mut printer = Printer::new(self, &mut sink);
        print(&mut printer).and_then(|()| printer.flush()).map_err(|_| fmt::Error)
    }

    /// Streams `value` in small blocks, since callers often want only its start.
    pub fn format_spelt(
        &self,
        f: &mut fmt::Formatter<'_>,
        spelling: &dyn Spelling,
        value: ValueId,
    ) -> fmt::Result {
        let mut sink = Formatted(f);
        let mut printer =
            Printer::new(self, &mut sink).with_blocks_up_to(256).with_spelling(spelling);
        printer.value(value).and_then(|()| printer.flush()).map_err(|_| fmt::Error)
    }
}
