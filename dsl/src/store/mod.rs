//! The data that evaluation builds, and that [`crate::Records`] then shares read-only.
//!
//! Everything is a small id into a table, and whatever can be shared is stored once: values, types,
//! lists of fields and lists of parents.

mod hash_index;
mod layouts;
mod origins;
mod printer;
mod record;
mod text;
mod types;
mod values;
mod variables;

use rustc_hash::FxHashMap;

pub(crate) use layouts::{FieldDecl, LayoutId, Layouts};
pub(crate) use origins::{OriginId, Origins, Step, StepId, StepKind};
pub(crate) use printer::{Printer, Spelling};
pub(crate) use record::{
    Check, ClassInfo, Parameter, ParentsId, RecordData, RecordId, RecordTable, Signature,
    SignatureId,
};
pub(crate) use types::{TypeData, TypeId, Types};
pub(crate) use values::{Kind, Memo, Node, Symbol, ValueId, Values};
pub(crate) use variables::Mask;

#[derive(Default)]
pub(crate) struct Store {
    pub values: Values,
    pub types: Types,
    pub layouts: Layouts,
    pub origins: Origins,
    pub records: RecordTable,
    pub numbers: crate::stable::Numbers,
    pub signatures: Vec<Signature>,
    pub classes: FxHashMap<Symbol, RecordId>,
    pub defs: FxHashMap<Symbol, RecordId>,
    /// The top-level `defvar`s and the `defset`s.
    pub globals: FxHashMap<Symbol, ValueId>,
}

impl Store {
    /// The name of a class or a finished def.
    pub fn name_of(&self, record: RecordId) -> &[u8] {
        self.values.bytes(self.records[record].name)
    }

    /// Orders names as LLVM's backends see them: by bytes, but digit runs by length and then value.
    pub fn natural_order(&self, a: RecordId, b: RecordId) -> std::cmp::Ordering {
        let (mut a, mut b) = (self.name_of(a), self.name_of(b));
        let digits = |name: &[u8]| name.iter().take_while(|byte| byte.is_ascii_digit()).count();
        while !a.is_empty() && !b.is_empty() {
            let (in_a, in_b) = match (digits(a), digits(b)) {
                (0, _) | (_, 0) => (1, 1),
                runs => runs,
            };
            let order = in_a.cmp(&in_b).then_with(|| a[..in_a].cmp(&b[..in_b]));
            if order.is_ne() {
                return order;
            }
            (a, b) = (&a[in_a..], &b[in_b..]);
        }
        a.len().cmp(&b.len())
    }
}
