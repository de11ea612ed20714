//! A whole load, each dump, and the explanation of a record.

#![no_main]

use std::io::{self, ErrorKind};

use tdgen_dsl::Loader;
use tdgen_fuzz::{check, limits};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let loader = Loader::new().limits(limits()).read_with(|_| Err(ErrorKind::NotFound.into()));
    let records = match loader.load_bytes("a.td", bytes) {
        Ok(records) => records,
        Err(error) => return check(error.diagnostics()),
    };
    check(records.diagnostics());
    let dump = records.dump();
    let sink = io::sink;
    for written in [dump.write_text(sink()), dump.write_json(sink()), dump.write_stable(sink())] {
        if let Err(error) = written {
            check(tdgen_dsl::Error::from(error).diagnostics());
        }
    }
    if let Some(field) = records.defs().find_map(|def| def.fields().last()) {
        let subject = format!("{}.{}", field.record().name(), field.name());
        let explained = loader.explain(subject).load_bytes("a.td", bytes).unwrap();
        // A name with a `.` or a broken character in it may not be found again.
        if let Ok(explanation) = explained.explanation() {
            assert!(!explanation.to_string().is_empty());
        }
    }
});
