//! Every rule in normal form, with the lists that those refer to.

use tdgen_dsl::Record;

use crate::isa::defs_in_source_order;
use crate::patterns::compiled::Compiled;
use crate::patterns::ids::{
    ComplexId, CondCodeId, FragmentId, HookId, Id, IdSet, IdVec, IntrinsicId, KindId, NodeId,
    OutcomeId, PathId, QueryId,
};
use crate::patterns::normal_form::{NormalForm, Query, Step};
use crate::patterns::tree::Op;
use crate::patterns::vocabulary::Vocabulary;

/// Code that a selector calls.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Hook<'a> {
    /// The code of a fragment.
    Predicate(FragmentId),
    Complex(ComplexId),
    Transform(Record<'a>),
}

pub struct Selection<'a> {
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
    node_kinds: IdVec<NodeId, KindId>,
    intrinsic_kinds: IdVec<IntrinsicId, Option<KindId>>,
    /// For each path, those that go on to its operands.
    longer_paths: Vec<Vec<PathId>>,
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
            node_kinds: Vec::new().into(),
            intrinsic_kinds: vec![None; compiled.vocabulary.intrinsics.len()].into(),
            longer_paths: vec![Vec::new()],
        };
        selection.paths.add(Vec::new());
        selection.add_kinds(compiled);
        for def in defs_in_source_order(compiled.vocabulary.isa.records, "CondCode") {
            selection.cond_codes.add(def);
        }
        selection
    }

    fn add_kinds(&mut self, compiled: &Compiled<'a>) {
        let (mut opcodes, mut node_kinds) = (IdSet::default(), Vec::new());
        for (id, node) in compiled.vocabulary.nodes.with_ids() {
            let kind: KindId = opcodes.add(node.opcode);
            if kind.index() == self.kinds.len() {
                self.kinds.push(Op::Node(id));
            }
            node_kinds.push(kind);
        }
        self.node_kinds = node_kinds.into();
        let mut is_used = IdVec::from(vec![false; self.intrinsic_kinds.len()]);
        for form in &compiled.forms {
            form.source.visit(&mut |node| {
                if let Op::Intrinsic(id) = node.op {
                    is_used[id] = true;
                }
            });
        }
        for id in is_used.ids() {
            if is_used[id] {
                self.intrinsic_kinds[id] = Some(KindId::new(self.kinds.len()));
                self.kinds.push(Op::Intrinsic(id));
            }
        }
    }

    /// The path to an operand of the node at `parent`. Those to its earlier operands must exist.
    pub(super) fn operand_path(&mut self, parent: PathId, operand: usize) -> PathId {
        if let Some(&known) = self.longer_paths[parent.index()].get(operand) {
            return known;
        }
        let path = self.paths.add([&self.paths[parent][..], &[operand]].concat());
        self.longer_paths[parent.index()].push(path);
        self.longer_paths.push(Vec::new());
        path
    }

    /// `None` unless `op` is a node or an intrinsic.
    pub fn kind_of(&self, op: Op) -> Option<KindId> {
        match op {
            Op::Node(id) => Some(self.node_kinds[id]),
            Op::Intrinsic(id) => self.intrinsic_kinds[id],
            _ => None,
        }
    }

    pub fn kind_named(&self, vocabulary: &Vocabulary<'a>, name: &str) -> Option<KindId> {
        self.kind_of(vocabulary.op(vocabulary.isa.records.def(name)?)?)
    }
}
