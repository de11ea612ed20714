//! Records by their content: what stays the same when anonymous records get other numbers.

mod digest;
mod fingerprint;
mod shapes;
mod spelling;

use std::borrow::Cow;
use std::fmt;

use fingerprint::Fingerprints;
pub(crate) use spelling::escaped;

use crate::collecting::Collect;
use crate::store::{Kind, RecordId, Spelling, ValueId};
use crate::{Record, Records, Type, Value};

/// A view of [`Records`] in which no anonymous number shows. The [stable dump](crate::Dump::write_stable)
/// is written from it, and the `tdgen-review` crate compares records with it.
///
/// A *fingerprint* is a hash of content that can be compared between two inputs. A def with a name
/// of its own counts as that name, and a [numbered](Self::is_numbered) one as its content. The order
/// of fields and of superclasses does not count. Fingerprints are the same in every release.
///
/// ```
/// let load = |text| tdgen_dsl::Loader::new().load_str("a.td", text);
/// let old = load("class C<int n> { int N = n; } def A { C X = C<1>; }")?;
/// let new = load("class C<int n> { int N = n; } def : C<0>; def A { C X = C<1>; }")?;
/// assert_eq!(
///     old.stable().record_fingerprint(old.require_def("A")?),
///     new.stable().record_fingerprint(new.require_def("A")?),
/// );
/// # Ok::<(), tdgen_dsl::Error>(())
/// ```
///
/// # Panics
///
/// Each method panics if it is given a handle of other records.
pub struct Stable<'a> {
    records: &'a Records,
    fingerprints: Fingerprints<'a>,
}

impl Records {
    /// These records by their content, to compare them with others. Making it hashes them all.
    pub fn stable(&self) -> Stable<'_> {
        Stable { records: self, fingerprints: Fingerprints::new(&self.store) }
    }
}

/// The fingerprints that [`Stable`] gives to numbered defs, for a caller who wants only a few.
#[doc(hidden)]
pub struct NumberedDefs<'a>(Fingerprints<'a>);

impl<'a> NumberedDefs<'a> {
    pub fn new(records: &'a Records) -> Self {
        NumberedDefs(Fingerprints::blank(&records.store))
    }

    /// `None` unless `def` [is numbered](Stable::is_numbered).
    pub fn fingerprint(&mut self, def: Record<'a>) -> Option<u64> {
        self.0.is_numbered(def.id).then(|| self.0.work_out_numbered(def.id))
    }
}

impl<'a> Stable<'a> {
    /// Whether the name of `record` holds an anonymous number: it is anonymous, or a `defm` without
    /// a name made it.
    #[inline]
    pub fn is_numbered(&self, record: Record<'a>) -> bool {
        self.check(record.records());
        self.fingerprints.is_numbered(record.id)
    }

    /// The fingerprint of a value.
    #[inline]
    pub fn value_fingerprint(&self, value: Value<'a>) -> u64 {
        self.check(value.records);
        self.fingerprints.of_value(value.id)
    }

    /// The fingerprint of the superclasses and fields of `record`, without its name.
    pub fn record_fingerprint(&self, record: Record<'a>) -> u64 {
        self.check(record.records());
        self.fingerprints.of_record(record.id)
    }

    /// The fingerprint of the superclasses of `record`.
    pub fn classes_fingerprint(&self, record: Record<'a>) -> u64 {
        self.check(record.records());
        self.fingerprints.shapes.of_superclasses(record.id).finish()
    }

    /// The fingerprint of a type.
    pub fn type_fingerprint(&self, ty: Type<'a>) -> u64 {
        self.check(ty.records);
        self.fingerprints.shapes.of_type(ty.id)
    }

    /// A fingerprint of the name, type and value of each of the [`fields`](Record::fields) of `record`.
    #[inline]
    pub fn field_fingerprints(&self, record: Record<'a>) -> impl ExactSizeIterator<Item = u64> {
        self.check(record.records());
        self.fingerprints.of_fields(record.id)
    }

    /// The [positions](Record::nth_field) of the fields of `record`, in the byte order of their names.
    pub fn positions_by_name(&self, record: Record<'a>) -> &[usize] {
        self.check(record.records());
        self.fingerprints.shapes.slots_by_name(record.id)
    }

    /// From now on, fingerprints count a reference to each of these defs as one to the given name.
    /// Only what leads to them is hashed again.
    pub fn assume_names<'n>(&mut self, names: impl IntoIterator<Item = (Record<'a>, &'n str)>) {
        let names = names.into_iter().collect_vec();
        for (def, _) in &names {
            self.check(def.records());
        }
        self.fingerprints.assume_names(names.iter().map(|&(def, name)| (def.id, name)));
    }

    /// Shows `value` as a [stable dump](crate::Dump::write_stable) does.
    pub fn display(&self, value: Value<'a>) -> impl fmt::Display {
        self.check(value.records);
        Shown { stable: self, value: value.id }
    }

    /// The numbered defs that `values` lead to, directly or through one another.
    pub(crate) fn numbered_defs_behind(
        &self,
        values: impl Iterator<Item = ValueId>,
    ) -> Vec<RecordId> {
        let (fingerprints, values_of) = (&self.fingerprints, &self.records.store.values);
        let mut is_seen = vec![false; values_of.count()];
        let (mut found, mut pending) = (Vec::new(), Vec::new());
        for value in values {
            pending.push(value);
            while let Some(value) = pending.pop() {
                if !std::mem::replace(&mut is_seen[value.index()], true) {
                    pending.extend(fingerprints.parts(value));
                    if let Kind::Def(def) = values_of[value].kind
                        && fingerprints.is_numbered(def)
                    {
                        found.push(def);
                    }
                }
            }
        }
        found
    }

    /// What stands for a numbered def: its first parent, and the start of its fingerprint.
    pub(crate) fn label(&self, def: RecordId) -> String {
        let store = &self.records.store;
        let class = store.records.parents_of(def).first().map(|&class| store.describe_name(class));
        let fingerprint = self.fingerprints.of_value(store.records[def].as_value);
        format!("{}#{:012x}", class.as_deref().unwrap_or("anonymous"), fingerprint >> 16)
    }

    #[inline]
    fn check(&self, records: &Records) {
        assert!(std::ptr::eq(self.records, records), "this handle belongs to other records");
    }
}

impl Spelling for Stable<'_> {
    fn spell(&self, value: ValueId) -> Cow<'_, str> {
        let store = &self.records.store;
        let named = self.fingerprints.numbered_def_named(value);
        match (store.values[value].kind, named) {
            (_, Some(def)) => self.label(def).into(),
            (Kind::Def(def), _) if self.fingerprints.is_numbered(def) => self.label(def).into(),
            (Kind::Def(def), _) => escaped(self.records.text(store.records[def].name), false),
            (Kind::AnonymousName(_), _) => "anonymous".into(),
            (kind, _) => match store.numbers.removed_from(store.values.bytes(value)) {
                Cow::Borrowed(_) => escaped(self.records.text(value), kind == Kind::Code),
                Cow::Owned(text) => {
                    escaped(&String::from_utf8_lossy(&text), kind == Kind::Code).into_owned().into()
                }
            },
        }
    }
}

struct Shown<'s, 'a> {
    stable: &'s Stable<'a>,
    value: ValueId,
}

impl fmt::Display for Shown<'_, '_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.stable.records.store.format_spelt(f, self.stable, self.value)
    }
}

impl fmt::Debug for Stable<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Stable").field(self.records).finish()
    }
}
