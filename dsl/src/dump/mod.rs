//! The two dumps of `llvm-tblgen`, byte for byte. Neither is ever held whole in memory.

mod json;

use std::io::{self, Write};

pub(crate) use json::write_json;

use crate::Records;
use crate::store::Printer;

pub(crate) fn write_text(records: &Records, out: &mut dyn Write) -> io::Result<()> {
    let mut printer = Printer::new(&records.store, out);
    printer.text("------------- Classes -----------------\n");
    for class in records.classes() {
        printer.text("class ");
        printer.record(class.id)?;
    }
    printer.text("------------- Defs -----------------\n");
    for def in records.defs() {
        printer.text("def ");
        printer.record(def.id)?;
    }
    printer.flush()
}
