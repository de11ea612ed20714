//! What each def means in a pattern. Classes are looked up once here, and not for each node.

use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;
use tdgen_dsl::{Error, Record};

use super::fragment_checks::FragmentChecks;
use super::operators::{ComplexInfo, IntrinsicInfo, NodeInfo, Properties};
use super::relations::{Class, TypeRules};
use super::tree::{Leaf, Op};
use crate::interner::Interner;
use crate::isa::{
    self, ByMode, Isa, NamedIntrinsic, TypeSet, defs_if_any, defs_in_source_order, release,
};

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

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct SetId(usize);

/// Each distinct set of types, once.
#[derive(Default)]
pub(crate) struct Sets(Interner<ByMode>);

impl Sets {
    pub fn add(&mut self, set: ByMode) -> SetId {
        SetId(self.0.add(set))
    }
}

impl std::ops::Index<SetId> for Sets {
    type Output = ByMode;

    fn index(&self, id: SetId) -> &ByMode {
        &self.0.items[id.0]
    }
}

pub(crate) struct Vocabulary<'a> {
    pub isa: Arc<Isa<'a>>,
    pub rules: TypeRules,
    pub sets: Sets,
    pub pointer_set: SetId,
    pub other_set: SetId,
    pub index_set: SetId,
    pub nodes: Vec<NodeInfo<'a>>,
    pub complexes: Vec<ComplexInfo<'a>>,
    /// By name, which is the order in which they are finished.
    pub fragments: Vec<FragmentChecks<'a>>,
    /// The distinct `AddressSpaces` of fragments.
    pub address_spaces: Vec<Vec<u32>>,
    pub intrinsics: Vec<NamedIntrinsic<'a>>,
    /// Read on first use, since a target uses few of LLVM's.
    intrinsic_infos: Vec<OnceLock<Result<IntrinsicInfo<'a>, Error>>>,
    ops: FxHashMap<Record<'a>, Op>,
    /// The types of a value that a def describes.
    types: FxHashMap<Record<'a>, SetId>,
}

impl<'a> Vocabulary<'a> {
    pub fn read(isa: Arc<Isa<'a>>) -> Result<Self, Error> {
        let (records, schema, mut sets) = (isa.records, isa.schema, Sets::default());
        let class_types: Vec<_> =
            isa.registers.classes.iter().map(|class| isa.types.union(&class.types)).collect();
        let legal = class_types.iter().fold(TypeSet::EMPTY, |all, types| all | types.in_any_mode());
        let mut address_spaces = Interner::default();
        let fragments = defs_if_any(records, "PatFrags")
            .into_iter()
            .map(|def| FragmentChecks::read(def, &isa, &mut address_spaces))
            .collect::<Result<_, _>>()?;
        let nodes = defs_in_source_order(records, "SDNode").into_iter();
        let nodes = nodes.map(|def| NodeInfo::read(def, schema));
        let complexes = defs_if_any(records, "ComplexPattern").into_iter();
        let complexes = complexes.map(|def| ComplexInfo::read(def, schema));
        let intrinsics = isa::intrinsics_in_order(records)?;
        let mut vocabulary = Vocabulary {
            rules: TypeRules::new(&isa.types, legal),
            pointer_set: sets.add(ByMode::always(TypeSet::of(isa.types.pointer))),
            other_set: sets.add(ByMode::always(TypeSet::of(isa.types.other))),
            index_set: sets.add(isa.types.meaning(records.require_def(release::INDEX_TYPE)?)),
            sets,
            nodes: nodes.collect::<Result<_, _>>()?,
            complexes: complexes.collect::<Result<_, _>>()?,
            fragments,
            address_spaces: address_spaces.items,
            intrinsic_infos: intrinsics.iter().map(|_| OnceLock::new()).collect(),
            intrinsics,
            ops: FxHashMap::default(),
            types: FxHashMap::default(),
            isa,
        };
        vocabulary.add_values(&class_types)?;
        vocabulary.add_operators()?;
        Ok(vocabulary)
    }

    /// A def can have several of these classes. The later meaning wins.
    fn add_values(&mut self, class_types: &[ByMode]) -> Result<(), Error> {
        let records = self.isa.records;
        for def in defs_if_any(records, "ValueType") {
            let types = self.overloaded(def).unwrap_or_else(|| self.isa.types.meaning(def));
            let types = self.sets.add(types);
            self.add_leaf(def, Leaf::ValueType, Some(types));
        }
        for def in defs_if_any(records, "Operand") {
            self.add_leaf(def, Leaf::Operand, self.types_of(def.get("Type")?));
        }
        for def in defs_if_any(records, "PointerLikeRegClass") {
            self.add_leaf(def, Leaf::Operand, Some(self.pointer_set));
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
            let (def, types) = (class.def, self.sets.add(types.clone()));
            self.add_leaf(def, Leaf::RegisterClass(index), Some(types));
        }
        for (index, types) in register_types.into_iter().enumerate() {
            let register = &self.isa.registers.all[index];
            if !register.is_tuple {
                let types = (types != ByMode::default()).then(|| self.sets.add(types));
                self.add_leaf(register.def, Leaf::Register(index), types);
            }
        }
        for def in defs_if_any(records, "RegClassByHwMode") {
            let mut by_mode = Vec::new();
            for (mode, class) in self.isa.modes.choices(def)? {
                by_mode.extend(self.types_of(class).map(|set| (mode, *self.sets[set].get(mode))));
            }
            let types = self.sets.add(by_mode.into_iter().collect());
            self.add_leaf(def, Leaf::Operand, Some(types));
        }
        for def in defs_if_any(records, "RegisterOperand") {
            let class = def.get("RegClass")?;
            if let Some(Op::Leaf(leaf)) = self.op(class) {
                self.add_leaf(def, leaf, self.types_of(class));
            }
        }
        Ok(())
    }

    fn add_leaf(&mut self, def: Record<'a>, leaf: Leaf, types: Option<SetId>) {
        self.ops.insert(def, Op::Leaf(leaf));
        self.types.extend(types.map(|types| (def, types)));
    }

    /// The types that one such as `iAny` leaves open.
    fn overloaded(&self, def: Record<'a>) -> Option<ByMode> {
        let legal_among = |class| self.rules.legal & self.rules.members(class);
        Some(ByMode::always(match def.name() {
            "Any" => self.rules.legal,
            "iAny" => legal_among(Class::Integer),
            "fAny" => legal_among(Class::Float),
            "vAny" => legal_among(Class::Vector),
            name if release::ANY_POINTER_TYPES.contains(&name) => {
                TypeSet::of(self.isa.types.pointer)
            }
            _ => return None,
        }))
    }

    fn add_operators(&mut self) -> Result<(), Error> {
        let records = self.isa.records;
        let ops = &mut self.ops;
        ops.extend(KEYWORDS.iter().filter_map(|&(name, op)| Some((records.def(name)?, op))));
        ops.extend(defs_if_any(records, "SDNodeXForm").into_iter().map(|def| (def, Op::Transform)));
        let instructions = self.isa.instructions.all.iter().map(|instruction| instruction.def);
        ops.extend(instructions.zip((0..).map(Op::Instruction)));
        ops.extend(self.intrinsics.iter().map(|named| named.def).zip((0..).map(Op::Intrinsic)));
        let complex_leaves = (0..).map(|index| Op::Leaf(Leaf::Complex(index)));
        ops.extend(self.complexes.iter().map(|complex| complex.def).zip(complex_leaves));
        ops.extend(self.fragments.iter().map(|fragment| fragment.def).zip((0..).map(Op::Fragment)));
        ops.extend(self.nodes.iter().map(|node| node.def).zip((0..).map(Op::Node)));
        Ok(())
    }

    pub fn op(&self, def: Record<'a>) -> Option<Op> {
        self.ops.get(&def).copied()
    }

    /// The types that a value type, a register, a class or an operand allows, if it tells.
    pub fn types_of(&self, def: Record<'a>) -> Option<SetId> {
        self.types.get(&def).copied()
    }

    pub fn intrinsic(&self, index: usize) -> Result<&IntrinsicInfo<'a>, Error> {
        let read = || IntrinsicInfo::read(self.intrinsics[index].def, self.isa.schema);
        self.intrinsic_infos[index].get_or_init(read).as_ref().map_err(Error::clone)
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

    /// The first register that an instruction defines is a result too, if it has just one type.
    pub fn implicit_result(&self, instruction: usize) -> Result<Option<SetId>, Error> {
        let defs: tdgen_dsl::List = self.isa.instructions.all[instruction].def.get("Defs")?;
        let types = defs.get(0).and_then(|register| self.types_of(register.to()?));
        Ok(types.filter(|&id| self.sets[id].others.is_empty() && self.sets[id].default.len() == 1))
    }

    pub fn result_count(&self, op: Op) -> Result<usize, Error> {
        Ok(match op {
            Op::Node(node) => self.nodes[node].result_count,
            Op::Intrinsic(index) => self.intrinsic(index)?.results.len(),
            Op::Instruction(index) => {
                let explicit = self.isa.instructions.signature(index).results().count();
                explicit + usize::from(self.implicit_result(index)?.is_some())
            }
            Op::Set | Op::Implicit => 0,
            _ => 1,
        })
    }
}
