//! One class or def.

use std::fmt;

use super::field::Place;
use super::{Field, FromValue, Origin, Records, Value, compare_by_id, suggesting, utf8};
use crate::collecting::Collect;
use crate::sorting::Order;
use crate::store::{RecordData, RecordId, StepKind, ValueId};
use crate::{Diagnostic, Error, ErrorKind, Location, Severity};

/// A class or a def. `Display` shows it as a dump does, and `Debug` shows its name.
#[derive(Clone, Copy)]
pub struct Record<'a> {
    pub(super) records: &'a Records,
    pub(crate) id: RecordId,
}

compare_by_id!(Record);

impl<'a> Record<'a> {
    pub(super) fn data(self) -> &'a RecordData {
        &self.records.store.records[self.id]
    }

    /// The name. An anonymous def is called `anonymous_N`.
    pub fn name(self) -> &'a str {
        self.records.text(self.data().name)
    }

    /// Checks that the name is UTF-8. If it is not, [`name`](Self::name) has U+FFFD in it.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Invalid`] if `!substr` has left a piece of a character in the name.
    pub fn check_name(self) -> Result<(), Error> {
        let Some(name) = self.records.broken_strings.within(self.data().name) else {
            return Ok(());
        };
        let name = utf8::spell(self.records.store.values.bytes(name));
        Err(self.error(format!("the name `{name}` is not UTF-8")).with_help(utf8::HELP))
    }

    /// Whether this is a class, not a def.
    pub fn is_class(self) -> bool {
        self.data().class.is_some()
    }

    /// Whether this def was written without a name, or made by using a class as a value.
    pub fn is_anonymous(self) -> bool {
        self.data().is_anonymous
    }

    /// Whether this def was made by using a class as a value, as in `Align<8>`.
    #[inline]
    pub fn is_class_value(self) -> bool {
        self.records.store.is_class_value(self.id)
    }

    /// A number that is smaller for a record that was made earlier. Sort by it for source order.
    pub fn sequence(self) -> usize {
        self.id.index()
    }

    /// The set that this record belongs to.
    pub fn records(self) -> &'a Records {
        self.records
    }

    /// The value that stands for this def in fields. A class has none.
    pub fn as_value(self) -> Option<Value<'a>> {
        Some(self.data().as_value)
            .filter(|&id| id != ValueId::UNSET)
            .map(|id| self.records.value(id))
    }

    /// The classes that this inherits from directly, in the order written.
    pub fn parents(
        self,
    ) -> impl ExactSizeIterator<Item = Record<'a>> + DoubleEndedIterator + Clone {
        self.records.store.records.parents_of(self.id).iter().map(|&id| self.records.record(id))
    }

    /// Every class that this inherits from, each once and after its own superclasses.
    pub fn superclasses(self) -> Vec<Record<'a>> {
        let mut seen = rustc_hash::FxHashSet::default();
        self.records
            .store
            .records
            .superclasses(self.id)
            .filter(|&id| seen.insert(id))
            .map(|id| self.records.record(id))
            .collect_vec()
    }

    /// Whether this inherits, directly or not, from the class called `class`.
    pub fn is_subclass_of(self, class: &str) -> bool {
        self.records.class(class).is_some_and(|class| self.inherits_from(class))
    }

    /// Whether this inherits, directly or not, from `class`.
    pub fn inherits_from(self, class: Record<'_>) -> bool {
        std::ptr::eq(self.records, class.records)
            && self.records.store.records.derives_from(self.id, class.id)
    }

    /// The defs that inherit from this class, in the order that LLVM's backends get them: by name,
    /// with `R2` before `R10`.
    pub fn derived_defs(self) -> Vec<Record<'a>> {
        let mut defs = self.records.store.defs_derived_from(self.id);
        self.records.store.sort_naturally(&mut defs);
        defs.into_iter().map(|id| self.records.record(id)).collect_vec()
    }

    /// Like [`derived_defs`](Self::derived_defs), by [`sequence`](Self::sequence), and quicker.
    pub fn derived_defs_in_source_order(self) -> Vec<Record<'a>> {
        let mut defs = self.records.store.defs_derived_from(self.id);
        defs.order();
        defs.into_iter().map(|id| self.records.record(id)).collect_vec()
    }

    /// The fields, in the order of their first declarations.
    pub fn fields(self) -> impl ExactSizeIterator<Item = Field<'a>> + DoubleEndedIterator + Clone {
        (0..self.data().values.len()).map(move |slot| self.field_at(slot))
    }

    /// The field at `position` among the [`fields`](Self::fields), if there are that many.
    #[inline]
    pub fn nth_field(self, position: usize) -> Option<Field<'a>> {
        (position < self.data().values.len()).then(|| self.field_at(position))
    }

    pub(crate) fn field_at(self, slot: usize) -> Field<'a> {
        Field { record: self, place: Place::Slot(slot) }
    }

    /// The template arguments of a class, with their defaults as values.
    pub fn template_args(
        self,
    ) -> impl ExactSizeIterator<Item = Field<'a>> + DoubleEndedIterator + Clone {
        (0..self.records.store.parameters_of(self.id).len())
            .map(move |index| Field { record: self, place: Place::Parameter(index) })
    }

    /// The field called `name`, or `None` if it is absent. One that is `?` is still there.
    pub fn field(self, name: &str) -> Option<Field<'a>> {
        let slot = self.records.store.slot_of(self.id, self.records.symbol(name)?)?;
        Some(self.field_at(slot))
    }

    /// The field called `name`.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Absent`] if there is none. The error suggests a near name.
    pub fn require_field(self, name: &str) -> Result<Field<'a>, Error> {
        self.field(name).ok_or_else(|| {
            let error = self.error_at(
                ErrorKind::Absent,
                self.location(),
                format!("`{}` has no field `{name}`", self.name()),
            );
            suggesting(error, name, self.fields().map(Field::name))
        })
    }

    /// The value of a field as a `T`. Ask for an `Option<T>` to accept `?`.
    ///
    /// ```
    /// use tdgen_dsl::{ErrorKind, Loader};
    ///
    /// let records = Loader::new().load_str("a.td", "def A { list<int> Sizes = [8]; int Cost; }")?;
    /// let a = records.require_def("A")?;
    /// assert_eq!(a.get::<Vec<u8>>("Sizes")?, [8]);
    /// assert_eq!(a.get::<Option<i64>>("Cost")?, None);
    /// assert_eq!(a.get::<i64>("Cost").unwrap_err().kind(), ErrorKind::Unset);
    /// assert_eq!(a.get::<Option<i64>>("Price").unwrap_err().kind(), ErrorKind::Absent);
    /// # Ok::<(), tdgen_dsl::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Absent`] if there is no such field, and otherwise as for [`Field::get`].
    pub fn get<T: FromValue<'a>>(self, field: &str) -> Result<T, Error> {
        self.require_field(field)?.get()
    }

    /// Where the record's own statement is. For a def from a multiclass, that is inside the multiclass.
    pub fn location(self) -> Location {
        self.records.sources.locate(self.span())
    }

    pub(super) fn span(self) -> crate::source::Span {
        self.records.store.origins.span(self.data().origin)
    }

    /// How the record came to be: its own statement, then each `foreach`, `if` and `defm` outward.
    pub fn origins(self) -> Vec<Origin<'a>> {
        self.records
            .store
            .origins
            .steps(self.data().origin)
            .map(|step| Origin { records: self.records, step })
            .collect_vec()
    }

    /// An error at this record, with notes that show how the record came to be.
    pub fn error(self, message: impl Into<String>) -> Error {
        self.diagnostic(Severity::Error, message).into()
    }

    /// Like [`error`](Self::error), for a message of any severity.
    pub fn diagnostic(self, severity: Severity, message: impl Into<String>) -> Diagnostic {
        self.diagnostic_at(severity, self.location(), message.into())
    }

    pub(super) fn error_at(self, kind: ErrorKind, location: Location, message: String) -> Error {
        Error::from_parts(
            kind,
            vec![self.diagnostic_at(Severity::Error, location, message)],
            Vec::new(),
        )
    }

    pub(super) fn diagnostic_at(
        self,
        severity: Severity,
        location: Location,
        message: String,
    ) -> Diagnostic {
        let notes = self.origins().into_iter().filter(|origin| origin.step.kind != StepKind::If);
        let notes = notes.map(|origin| {
            Diagnostic::new(Severity::Note, origin.to_string()).at(origin.location())
        });
        let notes = notes.filter(|note| note.location() != Some(&location)).collect_vec();
        notes
            .into_iter()
            .fold(Diagnostic::new(severity, message).at(location), Diagnostic::with_note)
    }
}

impl fmt::Display for Record<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if self.is_class() { "class " } else { "def " })?;
        self.records.store.format(f, |printer| printer.record(self.id))
    }
}

impl fmt::Debug for Record<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
