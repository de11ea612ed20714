//! The read API. Every handle is `Copy`, and borrows the [`Records`] that it came from.

mod class_expression;
mod comments;
mod field;
mod from_value;
mod origin;
mod record;
mod sequences;
mod ty;
mod utf8;
mod value;

use std::num::NonZero;
use std::path::{Path, PathBuf};

use std::{fmt, io};

pub use class_expression::ClassExpression;
pub use field::Field;
pub use from_value::FromValue;
pub use origin::{Origin, OriginKind};
pub use record::Record;
pub use sequences::{Bit, Bits, Dag, DagArg, List};
pub use ty::{Type, TypeKind};
pub use value::{Value, ValueKind};

use self::utf8::BrokenStrings;
use crate::collecting::Collect;
use crate::explain::Retraced;
use crate::sorting::Order;
use crate::source::SourceMap;
use crate::store::{RecordId, Store, Symbol, ValueId};
use crate::{Diagnostic, Error, ErrorKind, closest_name};

/// All the classes and defs of one input, fully expanded.
pub struct Records {
    pub(crate) store: Store,
    pub(crate) sources: SourceMap,
    files: Vec<PathBuf>,
    diagnostics: Vec<Diagnostic>,
    broken_strings: BrokenStrings,
    /// The limit that dumps are held to.
    pub(crate) printed_length: usize,
    threads: NonZero<usize>,
    /// What the loader was asked to explain, and the answer if there is such a thing.
    pub(crate) explained: Option<(String, Option<Retraced>)>,
}

impl Records {
    pub(crate) fn new(
        store: Store,
        sources: SourceMap,
        diagnostics: Vec<Diagnostic>,
        has_broken_strings: bool,
        printed_length: usize,
        threads: NonZero<usize>,
    ) -> Self {
        let broken_strings =
            if has_broken_strings { BrokenStrings::find(&store) } else { BrokenStrings::default() };
        Records {
            store,
            files: sources.paths_on_disk(),
            sources,
            diagnostics,
            broken_strings,
            printed_length,
            threads,
            explained: None,
        }
    }

    /// The class called `name`.
    pub fn class(&self, name: &str) -> Option<Record<'_>> {
        self.store.classes.get(&self.symbol(name)?).map(|&id| self.record(id))
    }

    /// The def called `name`.
    pub fn def(&self, name: &str) -> Option<Record<'_>> {
        self.store.values.def_named(self.symbol(name)?).map(|(id, _)| self.record(id))
    }

    /// The class called `name`.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Absent`] if there is none. The error suggests a near name.
    pub fn require_class(&self, name: &str) -> Result<Record<'_>, Error> {
        self.class(name).ok_or_else(|| absent("class", name, self.classes()))
    }

    /// The def called `name`.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Absent`] if there is none. The error suggests a near name.
    pub fn require_def(&self, name: &str) -> Result<Record<'_>, Error> {
        self.def(name).ok_or_else(|| absent("def", name, self.defs()))
    }

    /// Every class, in the byte order of their names.
    pub fn classes(
        &self,
    ) -> impl ExactSizeIterator<Item = Record<'_>> + DoubleEndedIterator + Clone {
        self.sorted(self.store.classes.values())
    }

    /// Every def, in the byte order of their names.
    pub fn defs(&self) -> impl ExactSizeIterator<Item = Record<'_>> + DoubleEndedIterator + Clone {
        self.sorted(self.store.defs.iter())
    }

    /// Like [`defs`](Self::defs), by [`Record::sequence`], and quicker.
    pub fn defs_in_source_order(
        &self,
    ) -> impl ExactSizeIterator<Item = Record<'_>> + DoubleEndedIterator + Clone {
        let mut ids = self.store.defs.clone();
        ids.order();
        ids.into_iter().map(|id| self.record(id))
    }

    /// The defs that inherit from `class`, in the order of [`Record::derived_defs`].
    ///
    /// # Errors
    ///
    /// As for [`require_class`](Self::require_class), so that a misspelt class is not taken for an
    /// empty one, and as for [`Record::check_name`].
    pub fn derived_from(&self, class: &str) -> Result<Vec<Record<'_>>, Error> {
        let defs = self.require_class(class)?.derived_defs();
        for def in &defs {
            def.check_name()?;
        }
        Ok(defs)
    }

    /// Checks that the name of every def is UTF-8.
    ///
    /// # Errors
    ///
    /// As for [`Record::check_name`].
    pub fn check_names(&self) -> Result<(), Error> {
        self.store.defs.iter().try_for_each(|&def| self.record(def).check_name())
    }

    /// The value of a top-level `defvar`, or the list of a `defset`.
    pub fn global(&self, name: &str) -> Option<Value<'_>> {
        self.store.globals.get(&self.symbol(name)?).map(|&id| self.value(id))
    }

    /// The warnings, and the notes that `dump` statements made, in the order they arose.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    /// The file that was loaded, or the name given to text from memory.
    pub fn input_path(&self) -> &Path {
        self.sources.root_path()
    }

    /// Every file that was read, each once, in the order of reading. Text from memory is left out.
    pub fn files(&self) -> &[PathBuf] {
        &self.files
    }

    /// The other paths at which an include was looked for. A new or changed file at one of them
    /// can change the outcome.
    pub fn paths_passed_over(&self) -> &[PathBuf] {
        &self.sources.passed_over
    }

    /// The text that was read from one of the [`files`](Self::files), with `\n` line ends.
    pub fn text_of_file(&self, path: &Path) -> Option<std::borrow::Cow<'_, str>> {
        let text = self.sources.text_of(path)?;
        Some(str::from_utf8(text).map_or_else(|_| String::from_utf8_lossy(text), Into::into))
    }

    /// How many threads a backend should use at most: what [`Loader::threads`](crate::Loader::threads) set.
    pub fn threads(&self) -> NonZero<usize> {
        self.threads
    }

    /// Streams all classes and defs, byte for byte as `llvm-tblgen --print-records` does.
    ///
    /// # Errors
    ///
    /// If `out` fails, or a value is over [`printed_length`](crate::Limits::printed_length).
    pub fn write_text(&self, out: impl io::Write) -> io::Result<()> {
        self.dump().write_text(out)
    }

    /// Streams all defs, byte for byte as `llvm-tblgen --dump-json` does.
    ///
    /// # Errors
    ///
    /// If `out` fails, or a value is over [`printed_length`](crate::Limits::printed_length).
    pub fn write_json(&self, out: impl io::Write) -> io::Result<()> {
        self.dump().write_json(out)
    }

    /// Call after the store or the sources have changed.
    #[cfg(feature = "session")]
    pub(crate) fn refresh(&mut self, has_broken_strings: bool) {
        self.files = self.sources.paths_on_disk();
        self.broken_strings = match has_broken_strings {
            true => BrokenStrings::find(&self.store),
            false => BrokenStrings::default(),
        };
    }

    /// Not cached: any cell in here would make clippy warn whoever keys a map by `Record`.
    fn sorted<'a>(
        &'a self,
        ids: impl Iterator<Item = &'a RecordId>,
    ) -> impl ExactSizeIterator<Item = Record<'a>> + DoubleEndedIterator + Clone {
        let mut keyed = ids.map(|&id| (start_of(self.store.name_of(id)), id)).collect_vec();
        // Families are defined in runs that are nearly in order, which this sort makes use of.
        keyed.order_by(|(a, first), (b, second)| {
            a.cmp(b).then_with(|| self.store.name_of(*first).cmp(self.store.name_of(*second)))
        });
        keyed.into_iter().map(|(_, id)| self.record(id))
    }

    pub(crate) fn symbol(&self, name: &str) -> Option<Symbol> {
        self.store.values.find_symbol(name.as_bytes())
    }

    pub(crate) fn record(&self, id: RecordId) -> Record<'_> {
        Record { records: self, id }
    }

    pub(crate) fn value(&self, id: ValueId) -> Value<'_> {
        Value { records: self, id }
    }

    pub(crate) fn text(&self, string: ValueId) -> &str {
        str::from_utf8(self.store.values.bytes(string))
            .unwrap_or_else(|_| self.broken_strings.with_replacements(string))
    }
}

/// Numbers that compare as the first bytes of `name` do, which settle most comparisons.
fn start_of(name: &[u8]) -> [u64; 3] {
    let mut words = [[0; 8]; 3];
    let bytes = words.as_flattened_mut();
    let length = name.len().min(bytes.len());
    bytes[..length].copy_from_slice(&name[..length]);
    words.map(u64::from_be_bytes)
}

fn absent<'a>(what: &str, name: &str, candidates: impl Iterator<Item = Record<'a>>) -> Error {
    suggesting(
        Error::new(ErrorKind::Absent, format!("there is no {what} `{name}`")),
        name,
        candidates.map(Record::name),
    )
}

fn suggesting<'a>(error: Error, written: &str, candidates: impl Iterator<Item = &'a str>) -> Error {
    match closest_name(written, candidates) {
        Some(name) => error.with_help(format!("did you mean `{name}`?")),
        None => error,
    }
}

impl fmt::Debug for Records {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut summary = f.debug_struct("Records");
        summary
            .field("input", &self.input_path())
            .field("classes", &self.store.classes.len())
            .field("defs", &self.store.defs.len());
        summary.finish_non_exhaustive()
    }
}

/// Equality and hashing for a handle that is `records` and an `id`.
macro_rules! compare_by_id {
    ($handle:ident) => {
        impl PartialEq for $handle<'_> {
            fn eq(&self, other: &Self) -> bool {
                self.id == other.id && std::ptr::eq(self.records, other.records)
            }
        }

        impl Eq for $handle<'_> {}

        impl std::hash::Hash for $handle<'_> {
            fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
                self.id.hash(state);
            }
        }
    };
}
use compare_by_id;

/// `Debug` for a handle, which shows what `Display` does.
macro_rules! debug_as_display {
    ($($handle:ident),*) => {
        $(impl std::fmt::Debug for $handle<'_> {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                std::fmt::Display::fmt(self, f)
            }
        })*
    };
}
use debug_as_display;
