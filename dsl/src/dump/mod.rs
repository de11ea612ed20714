//! The two dumps of `llvm-tblgen`, byte for byte, and the stable dump. None is held whole in memory.
//!
//! The long functions are `inline`, so that only a crate which dumps has to compile them.

mod blocks;
mod json;
mod length;
mod repeats;
mod shared;
mod stable;

use std::fmt;
use std::io::{self, Write};

use rustc_hash::FxHashSet;

use crate::collecting::Collect;
use crate::store::{RecordId, Symbol};
use crate::{Record, Records, parallel};
use repeats::Repeats;

/// Writes records: all of them, or a choice of them and of their fields.
///
/// ```
/// let records = tdgen_dsl::Loader::new().load_str("a.td", "def A { int X = 1; int Y; } def B;")?;
/// let mut text = Vec::new();
/// records.dump().only(records.def("A")).only_fields(["X"]).write_text(&mut text)?;
/// assert!(text.ends_with(b"def A {\n  int X = 1;\n}\n"));
/// # Ok::<(), tdgen_dsl::Error>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct Dump<'a> {
    records: &'a Records,
    chosen: Option<FxHashSet<RecordId>>,
    fields: Option<FxHashSet<Symbol>>,
}

impl Records {
    /// A dump of every record, which can then be narrowed.
    pub fn dump(&self) -> Dump<'_> {
        Dump { records: self, chosen: None, fields: None }
    }
}

impl<'a> Dump<'a> {
    /// Leaves out all classes and defs but these.
    pub fn only(self, records: impl IntoIterator<Item = Record<'a>>) -> Self {
        let own = records.into_iter().filter(|record| std::ptr::eq(record.records(), self.records));
        Dump { chosen: Some(own.map(|record| record.id).collect()), ..self }
    }

    /// Leaves out all fields but those with these names.
    pub fn only_fields(self, names: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        let symbol = |name: &str| self.records.store.values.find_symbol(name.as_bytes());
        let fields = names.into_iter().filter_map(|name| symbol(name.as_ref())).collect();
        Dump { fields: Some(fields), ..self }
    }

    /// Streams classes and defs as `llvm-tblgen --print-records` does.
    ///
    /// # Errors
    ///
    /// If `out` fails, or a value is over [`printed_length`](crate::Limits::printed_length).
    pub fn write_text(&self, mut out: impl Write) -> io::Result<()> {
        self.stream_text(self.checked_defs(true)?, &mut out)
    }

    /// Streams defs as `llvm-tblgen --dump-json` does.
    ///
    /// # Errors
    ///
    /// If `out` fails, or a value is over [`printed_length`](crate::Limits::printed_length).
    pub fn write_json(&self, mut out: impl Write) -> io::Result<()> {
        json::write(self, self.checked_defs(false)?, &mut out)
    }

    /// Streams defs without anonymous numbers, so that a line diff of two such dumps is small.
    ///
    /// The first line gives the version of the format. An anonymous def that a field refers to is
    /// called after its class and content, as in `Align#3fa2c1d09b7e`, and comes with that field.
    ///
    /// # Errors
    ///
    /// If `out` fails, or a value is over [`printed_length`](crate::Limits::printed_length).
    pub fn write_stable(&self, mut out: impl Write) -> io::Result<()> {
        stable::write(self, self.checked_defs(false)?, &mut out)
    }

    /// The chosen defs in the order of their names, unless something is too long to print.
    #[inline]
    fn checked_defs(&self, with_classes: bool) -> io::Result<Vec<RecordId>> {
        let (checked, defs) = parallel::join(
            self.records.threads(),
            || length::check(self, self.chosen_ids(with_classes)),
            || self.among(self.records.defs()),
        );
        checked.map(|()| defs)
    }

    #[inline]
    fn stream_text(&self, defs: Vec<RecordId>, out: &mut dyn Write) -> io::Result<()> {
        let (store, threads) = (&self.records.store, self.records.threads());
        let parts = [
            (
                "------------- Classes -----------------\n",
                "class ",
                self.among(self.records.classes()),
            ),
            ("------------- Defs -----------------\n", "def ", defs),
        ];
        parts.into_iter().try_for_each(|(title, keyword, records)| {
            out.write_all(title.as_bytes())?;
            blocks::write_all(
                store,
                &records,
                threads,
                out,
                |out, repeats: &mut Repeats, &record| {
                    let (data, fields) = (&store.records[record], store.fields_of(record));
                    out.text(keyword);
                    out.heading(record)?;
                    let slots = || self.shown(record, store.slots_as_printed(record));
                    repeats.write_fields(out, data, slots, |out, slot| {
                        out.field(&fields[slot], data.values[slot])
                    })?;
                    out.text("}\n");
                    out.flush_if_full()
                },
            )
        })
    }

    fn shown(&self, record: RecordId, mut slots: Vec<usize>) -> Vec<usize> {
        slots.retain(|&slot| self.shows(self.records.store.fields_of(record)[slot].name));
        slots
    }

    /// In the order of their making.
    fn chosen_ids(&self, with_classes: bool) -> impl Iterator<Item = RecordId> {
        let table = &self.records.store.records;
        let ids = table.ids().filter(move |&id| with_classes || table[id].class.is_none());
        ids.filter(|id| self.chosen.as_ref().is_none_or(|ids| ids.contains(id)))
    }

    fn among(&self, records: impl Iterator<Item = Record<'a>>) -> Vec<RecordId> {
        let is_chosen = |id: &RecordId| self.chosen.as_ref().is_none_or(|ids| ids.contains(id));
        records.map(|record| record.id).filter(is_chosen).collect_vec()
    }

    #[inline]
    fn shows(&self, field: Symbol) -> bool {
        self.fields.as_ref().is_none_or(|fields| fields.contains(&field))
    }
}

impl fmt::Debug for Dump<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Dump").field("records", self.records).finish_non_exhaustive()
    }
}
