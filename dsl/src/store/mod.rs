//! The data that evaluation builds, and that [`crate::Records`] then shares read-only.
//!
//! Everything is a small id into a table, and whatever can be shared is stored once: values, types,
//! lists of fields and lists of parents.

mod anonymous_numbers;
mod layouts;
mod occurrences;
mod origins;
mod printer;
mod record;
#[cfg(feature = "session")]
mod rollback;
mod text;
mod types;
mod values;
mod variables;

use crate::sorting::Order;
use rustc_hash::FxHashMap;

pub(crate) use anonymous_numbers::{ANONYMOUS_PREFIXES, AnonymousNumbers};
pub(crate) use layouts::{FieldDecl, LayoutId, Layouts};
pub(crate) use occurrences::{Context, Occurrence};
pub(crate) use origins::{OriginId, Origins, Step, StepId, StepKind};
pub(crate) use printer::{Printer, Spelling, push_number};
pub(crate) use record::{
    Check, ClassInfo, Parameter, ParentArgument, ParentsId, RecordData, RecordId, RecordTable,
    Signature, SignatureId,
};
#[cfg(feature = "session")]
pub(crate) use rollback::Mark;
pub(crate) use types::{TypeData, TypeId, Types};
pub(crate) use values::{
    ANONYMOUS_PREFIX, End, Habit, Kind, LONG_OPERANDS, LONG_TEXT, Memo, Node, Symbol, ValueId,
    Values,
};
pub(crate) use variables::Mask;

#[derive(Default)]
#[cfg_attr(feature = "dependencies", derive(Clone))]
pub(crate) struct Store {
    pub values: Values,
    pub types: Types,
    pub layouts: Layouts,
    pub origins: Origins,
    pub occurrences: Vec<Occurrence>,
    pub records: RecordTable,
    pub numbers: AnonymousNumbers,
    pub signatures: Vec<Signature>,
    pub classes: FxHashMap<Symbol, RecordId>,
    /// In the order in which they became known. [`Values::def_named`] finds one.
    pub defs: Vec<RecordId>,
    /// The top-level `defvar`s and the `defset`s.
    pub globals: FxHashMap<Symbol, ValueId>,
    /// Each class used as a value, in order, with the expression that made it.
    pub instances: Vec<(RecordId, ValueId)>,
}

impl Store {
    /// The name of a class or a finished def.
    pub fn name_of(&self, record: RecordId) -> &[u8] {
        self.values.bytes(self.records[record].name)
    }

    /// Orders names as LLVM's backends see them: by bytes, but digit runs by length and then value.
    pub fn sort_naturally(&self, records: &mut [RecordId]) {
        let (mut keys, mut ranges) = (Vec::new(), Vec::with_capacity(records.len()));
        for &record in &*records {
            let start = keys.len();
            for run in
                self.name_of(record).chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit())
            {
                if run[0].is_ascii_digit() {
                    // Against any other byte, one digit compares as another does.
                    keys.push(b'0');
                    keys.extend((run.len() as u32).to_be_bytes());
                }
                keys.extend_from_slice(run);
            }
            ranges.push((start..keys.len(), record));
        }
        ranges.order_by(|(a, _), (b, _)| keys[a.clone()].cmp(&keys[b.clone()]));
        records.iter_mut().zip(ranges).for_each(|(place, (_, record))| *place = record);
    }
}
