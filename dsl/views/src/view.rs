//! Records as people want to read them: without anonymous numbers or inherited fields.

use std::fmt::{self, Write};
use std::ops::Range;
use std::sync::OnceLock;

use rustc_hash::{FxHashMap, FxHashSet};
use tdgen_dsl::{Bit, Bits, Dag, Field, Record, Records, Stable, Value, ValueKind};

use crate::text::write_shortened;

/// Past this depth, the printer that does not recurse takes over.
const DEEPEST: usize = 32;

/// Spells the values of some [`Records`] briefly, and tells which fields a def sets itself.
///
/// ```
/// let records = tdgen_dsl::Loader::new().load_str(
///     "a.td",
///     "class Align<int bytes> { int Bytes = bytes; bit Strict = 0; }
///      def Load { list<Align> Needs = [Align<8>]; }",
/// )?;
/// let needs = records.require_def("Load")?.require_field("Needs")?.value();
/// assert_eq!(tdgen_views::View::new(&records).text(needs, 80), "[Align{Bytes = 8}]");
/// # Ok::<(), tdgen_dsl::Error>(())
/// ```
///
/// # Panics
///
/// Each method panics if it is given a handle of other records.
pub struct View<'a> {
    records: &'a Records,
    stable: Stable<'a>,
    /// For each class. They are worked out on first use.
    class_fields: FxHashMap<Record<'a>, OnceLock<ClassFields>>,
}

/// The fingerprints of the fields of a class.
struct ClassFields {
    in_order: Vec<u64>,
    all: FxHashSet<u64>,
}

/// A field that is not just as a parent has it.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct OwnField<'a> {
    /// The field.
    pub field: Field<'a>,
    /// As [`Stable::field_fingerprints`] gives it.
    pub fingerprint: u64,
}

impl<'a> View<'a> {
    /// A view of `records`. Making it hashes them all.
    pub fn new(records: &'a Records) -> Self {
        let class_fields = records.classes().map(|class| (class, OnceLock::new())).collect();
        View { records, stable: records.stable(), class_fields }
    }

    /// The records that this shows.
    #[inline]
    pub fn records(&self) -> &'a Records {
        self.records
    }

    /// Their fingerprints.
    #[inline]
    pub fn stable(&self) -> &Stable<'a> {
        &self.stable
    }

    /// As [`Stable::assume_names`].
    pub fn assume_names<'n>(&mut self, names: impl IntoIterator<Item = (Record<'a>, &'n str)>) {
        self.stable.assume_names(names);
        for fields in self.class_fields.values_mut() {
            fields.take();
        }
    }

    /// The fields of `def` that no parent has with the same type and value.
    pub fn own_fields(&self, def: Record<'a>) -> impl Iterator<Item = OwnField<'a>> {
        let fingerprints = self.stable.field_fingerprints(def);
        let parents: Vec<_> = def.parents().map(|parent| self.fields_of_class(parent)).collect();
        let first_parent = parents.first().map_or(&[][..], |&parent| &parent.in_order);
        let mut own = Vec::with_capacity(16);
        for (position, fingerprint) in fingerprints.enumerate() {
            // Most fields are still where, and as, the first parent has them.
            let is_inherited = first_parent.get(position) == Some(&fingerprint)
                || parents.iter().any(|parent| parent.all.contains(&fingerprint));
            if !is_inherited && let Some(field) = def.nth_field(position) {
                own.push(OwnField { field, fingerprint });
            }
        }
        own.into_iter()
    }

    fn fields_of_class(&self, class: Record<'a>) -> &ClassFields {
        self.class_fields[&class].get_or_init(|| {
            let in_order: Vec<_> = self.stable.field_fingerprints(class).collect();
            ClassFields { all: in_order.iter().copied().collect(), in_order }
        })
    }

    /// The def that `value` is, if that is [numbered](Stable::is_numbered).
    pub fn numbered_def(&self, value: Value<'a>) -> Option<Record<'a>> {
        value.to::<Record>().filter(|&def| self.stable.is_numbered(def))
    }

    /// `value` on one line, [shortened](crate::text::shortened) to about `most_bytes`. A numbered def
    /// shows as its class and its own fields.
    pub fn text(&self, value: Value<'a>, most_bytes: usize) -> String {
        write_shortened(most_bytes, |out| self.write(out, value, 0))
    }

    /// Some of `bits`, as `0b0110` or `{ rd{4-0}, 0b1? }`, in about `most_bytes`.
    pub fn bits_text(&self, bits: Bits<'a>, range: Range<usize>, most_bytes: usize) -> String {
        write_shortened(most_bytes, |out| self.write_bits(out, bits, range))
    }

    fn write(&self, out: &mut dyn Write, value: Value<'a>, depth: usize) -> fmt::Result {
        match value.kind() {
            _ if depth >= DEEPEST => write!(out, "{}", self.stable.display(value)),
            ValueKind::Bits(bits) => self.write_bits(out, bits, 0..bits.width()),
            ValueKind::List(list) => {
                out.write_str("[")?;
                for (index, element) in list.iter().enumerate() {
                    out.write_str(comma_before(index))?;
                    self.write(out, element, depth + 1)?;
                }
                out.write_str("]")
            }
            ValueKind::Dag(dag) => self.write_dag(out, dag, depth),
            ValueKind::Def(def) if self.stable.is_numbered(def) => {
                write!(out, "{}{{", main_class(def))?;
                for (index, OwnField { field, .. }) in self.own_fields(def).enumerate() {
                    write!(out, "{}{} = ", comma_before(index), field.name())?;
                    // So a numbered def shows its fields inside one other, but no deeper.
                    self.write(out, field.value(), depth + DEEPEST / 2)?;
                }
                out.write_str("}")
            }
            _ => write!(out, "{}", self.stable.display(value)),
        }
    }

    fn write_dag(&self, out: &mut dyn Write, dag: Dag<'a>, depth: usize) -> fmt::Result {
        let mut write_part = |before: &str, value, name: Option<&str>| {
            out.write_str(before)?;
            self.write(out, value, depth + 1)?;
            match name {
                Some(name) => write!(out, ":${name}"),
                None => Ok(()),
            }
        };
        write_part("(", dag.operator(), dag.name())?;
        for (index, arg) in dag.args().enumerate() {
            write_part(if index == 0 { " " } else { ", " }, arg.value(), arg.name())?;
        }
        out.write_str(")")
    }

    fn write_bits(&self, out: &mut dyn Write, bits: Bits<'a>, range: Range<usize>) -> fmt::Result {
        let bits: Vec<_> = range.rev().filter_map(|index| bits.get(index)).collect();
        if bits.iter().all(|bit| *bit == Bit::Unset) {
            return out.write_str("?");
        }
        let runs: Vec<_> = bits.chunk_by(are_in_one_run).collect();
        let (open, close) = if runs.len() > 1 { ("{ ", " }") } else { ("", "") };
        out.write_str(open)?;
        for (position, run) in runs.iter().enumerate() {
            out.write_str(comma_before(position))?;
            match run[0] {
                Bit::Field { name, index } if run.len() == 1 => write!(out, "{name}{{{index}}}")?,
                Bit::Field { name, index } => {
                    write!(out, "{name}{{{index}-{}}}", index + 1 - run.len())?
                }
                Bit::Unresolved(value) => write!(out, "{}", self.stable.display(value))?,
                _ => write!(out, "0b{}", run.iter().filter_map(digit).collect::<String>())?,
            }
        }
        out.write_str(close)
    }
}

impl fmt::Debug for View<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("View").field(self.records).finish()
    }
}

/// The name of the first parent, which says what a def is. Those after it are mostly mixed in, as
/// `Requires` is. It is empty for a def of no class.
pub fn main_class(def: Record<'_>) -> &str {
    def.parents().next().map_or("", Record::name)
}

fn comma_before(index: usize) -> &'static str {
    if index == 0 { "" } else { ", " }
}

/// Whether two neighbours are both digits, or follow one another in one field.
fn are_in_one_run(high: &Bit, low: &Bit) -> bool {
    match (high, low) {
        (Bit::Field { name, index }, Bit::Field { name: low_name, index: low_index }) => {
            name == low_name && *index == low_index + 1
        }
        _ => digit(high).is_some() && digit(low).is_some(),
    }
}

/// How a bit is spelt after `0b`, if it can stand there.
pub(crate) fn digit(bit: &Bit) -> Option<char> {
    match bit {
        Bit::Zero => Some('0'),
        Bit::One => Some('1'),
        Bit::Unset => Some('?'),
        _ => None,
    }
}
