//! What each def means in a pattern. Classes are looked up once here, and not for each node.

mod fragment_checks;
mod operators;

use std::sync::{Arc, OnceLock};

use tdgen_dsl::collecting::Collect;
use tdgen_dsl::{Error, Record};

use super::ids::{
    AddressSpacesId, ComplexId, DefMap, FragmentId, IdSet, IdVec, IntrinsicId, NodeId, SetId,
};
use super::tree::{Leaf, Op};
use super::types::{TypeRules, TypeSets};
use crate::isa::{
    self, ByMode, Isa, NamedIntrinsic, TypeSet, defs_if_any, defs_in_source_order, release,
};
use fragment_checks::FragmentChecks;
pub(super) use fragment_checks::operand_names;
pub(crate) use operators::Effects;
pub use operators::NodeInfo;
use operators::{ComplexInfo, InstructionInfo, IntrinsicInfo, Properties};

/// A pattern that mentions it is switched off.
pub(super) const NULL_FRAGMENT: &str = "null_frag";

/// The defs that mean something by their names alone.
const KEYWORDS: [(&str, Op); 8] = [
    ("set", Op::Set),
    ("implicit", Op::Implicit),
    ("node", Op::Leaf(Leaf::Argument)),
    ("srcvalue", Op::Leaf(Leaf::Ignored)),
    ("immAllOnesV", Op::Leaf(Leaf::Splat(-1))),
    ("immAllZerosV", Op::Leaf(Leaf::Splat(0))),
    ("zero_reg", Op::Leaf(Leaf::NoRegister)),
    ("undef_tied_input", Op::Leaf(Leaf::Undefined)),
];

pub struct Vocabulary<'a> {
    pub isa: Arc<Isa<'a>>,
    pub types: TypeSets,
    /// The type of an operand that is no value, such as a condition code.
    pub other_set: SetId,
    /// The type of a sub-register index, or of a register class as an operand.
    pub index_set: SetId,
    pub nodes: IdVec<NodeId, NodeInfo<'a>>,
    pub complexes: IdVec<ComplexId, ComplexInfo<'a>>,
    /// By name, which is the order in which they are finished.
    pub fragments: IdVec<FragmentId, FragmentChecks<'a>>,
    /// The distinct `AddressSpaces` of fragments.
    pub address_spaces: IdVec<AddressSpacesId, Vec<u32>>,
    pub intrinsics: IdVec<IntrinsicId, NamedIntrinsic<'a>>,
    /// Whether the def [`NULL_FRAGMENT`] is also a node, a fragment or the like.
    pub gives_meaning_to_null: bool,
    /// Read on first use, since a target uses few of LLVM's.
    intrinsic_infos: IdVec<IntrinsicId, OnceLock<Result<IntrinsicInfo<'a>, Error>>>,
    /// Likewise, by the index of each instruction.
    instruction_infos: Vec<OnceLock<Result<InstructionInfo, Error>>>,
    ops: DefMap<Op>,
    /// The defs of the class `Operand`.
    operands: DefMap<()>,
}

impl<'a> Vocabulary<'a> {
    pub fn read(isa: Arc<Isa<'a>>) -> Result<Self, Error> {
        let (records, schema) = (isa.records, isa.schema);
        let class_types =
            isa.registers.classes.iter().map(|class| isa.types.union(&class.types)).collect_vec();
        let legal = class_types.iter().fold(TypeSet::EMPTY, |all, types| all | types.in_any_mode());
        let mut address_spaces = IdSet::default();
        let fragments = defs_if_any(records, "PatFrags")
            .into_iter()
            .map(|def| FragmentChecks::read(def, &isa, &mut address_spaces))
            .collect::<Result<_, _>>()?;
        let nodes = defs_in_source_order(records, "SDNode").into_iter();
        let nodes = nodes.map(|def| NodeInfo::read(def, schema));
        let complexes = defs_if_any(records, "ComplexPattern").into_iter();
        let complexes = complexes.map(|def| ComplexInfo::read(def, schema));
        let intrinsics = isa::intrinsics_in_order(records)?;
        let mut types =
            TypeSets::new(records, &isa.types, TypeRules::for_patterns(&isa.types, legal));
        let mut vocabulary = Vocabulary {
            other_set: types.add(ByMode::always(TypeSet::of(isa.types.other))),
            index_set: types.add(isa.types.meaning(records.require_def(release::INDEX_TYPE)?)),
            types,
            nodes: nodes.collect::<Result<_, _>>()?,
            complexes: complexes.collect::<Result<_, _>>()?,
            fragments,
            address_spaces: address_spaces.into_list(),
            intrinsic_infos: intrinsics.iter().map(|_| OnceLock::new()).collect(),
            intrinsics: intrinsics.into(),
            gives_meaning_to_null: false,
            instruction_infos: isa.instructions.all.iter().map(|_| OnceLock::new()).collect_vec(),
            ops: DefMap::default(),
            operands: DefMap::default(),
            isa,
        };
        vocabulary.add_values(&class_types)?;
        vocabulary.add_operators();
        vocabulary.gives_meaning_to_null =
            records.def(NULL_FRAGMENT).is_some_and(|def| vocabulary.op(def).is_some());
        Ok(vocabulary)
    }

    /// A def can have several of these classes. The later meaning wins.
    fn add_values(&mut self, class_types: &[ByMode]) -> Result<(), Error> {
        let records = self.isa.records;
        for def in defs_if_any(records, "ValueType") {
            self.ops.insert(def, Op::Leaf(Leaf::ValueType));
        }
        for def in defs_if_any(records, "Operand") {
            self.operands.insert(def, ());
            self.add_leaf(def, Leaf::Operand, self.types.of(def.get("Type")?));
        }
        for def in defs_if_any(records, "PointerLikeRegClass") {
            self.add_leaf(def, Leaf::Operand, Some(self.types.pointer));
        }
        for def in defs_if_any(records, "CondCode") {
            self.add_leaf(def, Leaf::CondCode, Some(self.other_set));
        }
        for (index, def) in self.isa.registers.indexes.clone().into_iter().enumerate() {
            self.add_leaf(def, Leaf::SubRegIndex(index), Some(self.index_set));
        }

        let mut register_types = vec![ByMode::default(); self.isa.registers.all.len()];
        for (index, types) in class_types.iter().enumerate() {
            let class = &self.isa.registers.classes[index];
            for &member in &class.members {
                register_types[member] = register_types[member].union(types);
            }
            let (def, types) = (class.def, self.types.add(types.clone()));
            self.add_leaf(def, Leaf::RegisterClass(index), Some(types));
        }
        for (index, types) in register_types.into_iter().enumerate() {
            let register = &self.isa.registers.all[index];
            if register.is_tuple {
                continue;
            }
            let is_in_a_class = types != ByMode::default();
            let types = if is_in_a_class { Some(self.types.add(types)) } else { None };
            self.add_leaf(register.def, Leaf::Register(index), types);
        }
        for def in defs_if_any(records, "RegClassByHwMode") {
            let mut by_mode = Vec::new();
            for (mode, class) in self.isa.modes.choices(def)? {
                if let Some(set) = self.types.of(class) {
                    by_mode.push((mode, *self.types[set].get(mode)));
                }
            }
            let types = self.types.add(by_mode.into_iter().collect());
            self.add_leaf(def, Leaf::Operand, Some(types));
        }
        for def in defs_if_any(records, "RegisterOperand") {
            let class = def.get("RegClass")?;
            if let Some(Op::Leaf(leaf)) = self.op(class) {
                self.add_leaf(def, leaf, self.types.of(class));
            }
        }
        Ok(())
    }

    fn add_leaf(&mut self, def: Record<'a>, leaf: Leaf, types: Option<SetId>) {
        self.ops.insert(def, Op::Leaf(leaf));
        if let Some(types) = types {
            self.types.assign(def, types);
        }
    }

    /// Here too, the later meaning wins.
    fn add_operators(&mut self) {
        let records = self.isa.records;
        for (name, op) in KEYWORDS {
            if let Some(def) = records.def(name) {
                self.ops.insert(def, op);
            }
        }
        for def in defs_if_any(records, "SDNodeXForm") {
            self.ops.insert(def, Op::Transform);
        }
        for (index, instruction) in self.isa.instructions.all.iter().enumerate() {
            self.ops.insert(instruction.def, Op::Instruction(index));
        }
        for (id, intrinsic) in self.intrinsics.with_ids() {
            self.ops.insert(intrinsic.def, Op::Intrinsic(id));
        }
        for (id, complex) in self.complexes.with_ids() {
            self.ops.insert(complex.def, Op::Leaf(Leaf::Complex(id)));
        }
        for (id, fragment) in self.fragments.with_ids() {
            self.ops.insert(fragment.def, Op::Fragment(id));
        }
        for (id, node) in self.nodes.with_ids() {
            self.ops.insert(node.def, Op::Node(id));
        }
    }

    pub fn op(&self, def: Record<'a>) -> Option<Op> {
        self.ops.get(def)
    }

    /// Whether `def` inherits from `Operand`.
    pub fn is_operand(&self, def: Record<'a>) -> bool {
        self.operands.get(def).is_some()
    }

    pub fn intrinsic(&self, id: IntrinsicId) -> Result<&IntrinsicInfo<'a>, Error> {
        let read = || IntrinsicInfo::read(self.intrinsics[id].def, self.isa.schema);
        self.intrinsic_infos[id].get_or_init(read).as_ref().map_err(Error::clone)
    }

    pub fn properties(&self, op: Op) -> Properties {
        match op {
            Op::Node(node) => self.nodes[node].properties,
            Op::Intrinsic(index) => {
                self.intrinsic(index).map(|it| it.properties).unwrap_or_default()
            }
            Op::ComplexCall(index) | Op::Leaf(Leaf::Complex(index)) => {
                self.complexes[index].properties
            }
            _ => Properties::default(),
        }
    }

    /// Whether `op` is the kind of node that the def called `name` is.
    pub fn is_node(&self, op: Op, name: &str) -> bool {
        match (op, self.isa.records.def(name).and_then(|def| self.op(def))) {
            (Op::Node(ours), Some(Op::Node(named))) => {
                self.nodes[ours].opcode == self.nodes[named].opcode
            }
            _ => false,
        }
    }

    pub fn is_load_or_store(&self, op: Op) -> bool {
        !self.properties(op).effects.is_empty()
            && (self.is_node(op, release::LOAD) || self.is_node(op, release::STORE))
    }

    pub fn instruction(&self, index: usize) -> Result<&InstructionInfo, Error> {
        let read = || InstructionInfo::read(&self.isa, &self.types, index);
        self.instruction_infos[index].get_or_init(read).as_ref().map_err(Error::clone)
    }

    pub fn result_count(&self, op: Op) -> Result<usize, Error> {
        Ok(match op {
            Op::Node(node) => self.nodes[node].profile.result_count,
            Op::Intrinsic(index) => self.intrinsic(index)?.results.len(),
            Op::Instruction(index) => {
                let info = self.instruction(index)?;
                info.output_count + usize::from(info.implicit_result.is_some())
            }
            Op::Set | Op::Implicit => 0,
            _ => 1,
        })
    }
}
