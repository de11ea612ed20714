//! Every rule in normal form, with the lists that those refer to.

use rustc_hash::FxHashMap;
use tdgen_dsl::Record;

use crate::isa::defs_in_source_order;
use crate::patterns::compiled::Compiled;
use crate::patterns::ids::{
    ComplexId, CondCodeId, FragmentId, HookId, Id, IdSet, KindId, OutcomeId, PathId, QueryId,
};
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
    pub paths: IdSet<PathId, Vec<usize>>,
    pub queries: IdSet<QueryId, Query>,
    pub outcomes: IdSet<OutcomeId, Vec<Step>>,
    pub hooks: IdSet<HookId, Hook<'a>>,
    /// The first def of each opcode, and then each intrinsic that a pattern has.
    pub kinds: Vec<Op>,
    pub cond_codes: IdSet<CondCodeId, Record<'a>>,
    /// The most operands that the actions of one rule make.
    pub most_operands: usize,
    kind_ids: FxHashMap<Op, KindId>,
}

impl<'a> Selection<'a> {
    pub(super) fn without_rules(compiled: &Compiled<'a>) -> Self {
        let mut selection = Selection {
            forms: Vec::new(),
            paths: IdSet::default(),
            queries: IdSet::default(),
            outcomes: IdSet::default(),
            hooks: IdSet::default(),
            kinds: Vec::new(),
            cond_codes: IdSet::default(),
            most_operands: 0,
            kind_ids: FxHashMap::default(),
        };
        selection.paths.add(Vec::new());
        selection.add_kinds(compiled);
        for def in defs_in_source_order(compiled.vocabulary.isa.records, "CondCode") {
            selection.cond_codes.add(def);
        }
        selection
    }

    fn add_kinds(&mut self, compiled: &Compiled<'a>) {
        let mut opcodes = IdSet::default();
        for (id, node) in compiled.vocabulary.nodes.with_ids() {
            let kind: KindId = opcodes.add(node.opcode);
            if kind.index() == self.kinds.len() {
                self.kinds.push(Op::Node(id));
            }
            self.kind_ids.insert(Op::Node(id), kind);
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
            self.kind_ids.insert(op, KindId::new(self.kinds.len()));
            self.kinds.push(op);
        }
    }

    /// `None` unless `op` is a node or an intrinsic.
    pub fn kind_of(&self, op: Op) -> Option<KindId> {
        self.kind_ids.get(&op).copied()
    }

    pub fn kind_named(&self, vocabulary: &Vocabulary<'a>, name: &str) -> Option<KindId> {
        self.kind_of(vocabulary.op(vocabulary.isa.records.def(name)?)?)
    }
}
