//! Every rule in normal form, with the lists that those refer to.

use rustc_hash::FxHashMap;
use tdgen_dsl::Record;

use crate::interner::Interner;
use crate::isa::defs_in_source_order;
use crate::patterns::compiled::Compiled;
use crate::patterns::ids::{ComplexId, FragmentId};
use crate::patterns::normal_form::{NormalForm, Query, Step};
use crate::patterns::tree::Op;
use crate::patterns::vocabulary::Vocabulary;

/// Code that a selector calls.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Hook<'a> {
    /// The code of a fragment.
    Predicate(FragmentId),
    Complex(ComplexId),
    Transform(Record<'a>),
}

pub(crate) struct Selection<'a> {
    /// In the order of the rules. A complex pattern with several roots has one for each.
    pub forms: Vec<NormalForm>,
    pub paths: Interner<Vec<usize>>,
    pub queries: Interner<Query>,
    pub outcomes: Interner<Vec<Step>>,
    pub hooks: Interner<Hook<'a>>,
    /// The first def of each opcode, and then each intrinsic that a pattern has.
    pub kinds: Vec<Op>,
    pub cond_codes: Interner<Record<'a>>,
    /// The most operands that the actions of one rule make.
    pub most_operands: usize,
    kind_indexes: FxHashMap<Op, usize>,
}

impl<'a> Selection<'a> {
    pub(super) fn without_rules(compiled: &Compiled<'a>) -> Self {
        let mut selection = Selection {
            forms: Vec::new(),
            paths: Interner::default(),
            queries: Interner::default(),
            outcomes: Interner::default(),
            hooks: Interner::default(),
            kinds: Vec::new(),
            cond_codes: Interner::default(),
            most_operands: 0,
            kind_indexes: FxHashMap::default(),
        };
        selection.paths.add(Vec::new());
        selection.add_kinds(compiled);
        for def in defs_in_source_order(compiled.vocabulary.isa.records, "CondCode") {
            selection.cond_codes.add(def);
        }
        selection
    }

    fn add_kinds(&mut self, compiled: &Compiled<'a>) {
        let mut opcodes = Interner::default();
        for (id, node) in compiled.vocabulary.nodes.with_ids() {
            let kind = opcodes.add(node.opcode);
            if kind == self.kinds.len() {
                self.kinds.push(Op::Node(id));
            }
            self.kind_indexes.insert(Op::Node(id), kind);
        }
        let mut intrinsics = std::collections::BTreeSet::new();
        for form in &compiled.forms {
            form.source.visit(&mut |node| {
                if let Op::Intrinsic(id) = node.op {
                    intrinsics.insert(id);
                }
            });
        }
        for op in intrinsics.into_iter().map(Op::Intrinsic) {
            self.kind_indexes.insert(op, self.kinds.len());
            self.kinds.push(op);
        }
    }

    /// `None` unless `op` is a node or an intrinsic.
    pub fn kind_of(&self, op: Op) -> Option<usize> {
        self.kind_indexes.get(&op).copied()
    }

    pub fn kind_named(&self, vocabulary: &Vocabulary<'a>, name: &str) -> Option<usize> {
        self.kind_of(vocabulary.op(vocabulary.isa.records.def(name)?)?)
    }
}
