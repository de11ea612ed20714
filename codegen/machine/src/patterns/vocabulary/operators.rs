//! What the defs of `SDNode`, `Intrinsic` and `ComplexPattern` say of themselves.

use tdgen_dsl::collecting::Collect;
use tdgen_dsl::{Error, Record};

use crate::isa::{Isa, Schema, names_in, release};
use crate::patterns::ids::SetId;
use crate::patterns::types::{Profile, TypeSets};

#[derive(Clone, Copy, Default)]
pub struct Properties {
    pub is_commutative: bool,
    pub is_associative: bool,
    pub has_chain: bool,
    /// Operands beyond those of the pattern are passed on to the instruction.
    pub is_variadic: bool,
    pub wants_root: bool,
    pub wants_parent: bool,
    pub effects: Effects,
}

#[derive(Clone, Copy, Default)]
pub struct Effects {
    pub may_load: bool,
    pub may_store: bool,
    pub has_side_effects: bool,
}

impl std::ops::BitOrAssign for Effects {
    fn bitor_assign(&mut self, other: Effects) {
        self.may_load |= other.may_load;
        self.may_store |= other.may_store;
        self.has_side_effects |= other.has_side_effects;
    }
}

/// With the prelude, a description may have further properties for its own use.
const LLVM_PROPERTIES: [&str; 13] = [
    "SDNPAssociative",
    "SDNPCommutative",
    "SDNPHasChain",
    "SDNPInGlue",
    "SDNPMayLoad",
    "SDNPMayStore",
    "SDNPMemOperand",
    "SDNPOptInGlue",
    "SDNPOutGlue",
    "SDNPSideEffect",
    "SDNPVariadic",
    "SDNPWantParent",
    "SDNPWantRoot",
];

impl Effects {
    pub fn is_empty(self) -> bool {
        !(self.may_load || self.may_store || self.has_side_effects)
    }
}

impl Properties {
    fn read(def: Record<'_>, schema: Schema) -> Result<Self, Error> {
        let names = names_in(def, "Properties")?;
        if schema.is_llvm()
            && let Some(name) = names.iter().find(|name| !LLVM_PROPERTIES.contains(name))
        {
            return Err(def.error(format!("tdgen does not know the property `{name}`")));
        }
        let has = |name| names.contains(&name);
        Ok(Properties {
            is_commutative: has("SDNPCommutative"),
            is_associative: has("SDNPAssociative"),
            has_chain: has("SDNPHasChain"),
            is_variadic: has("SDNPVariadic"),
            wants_root: has("SDNPWantRoot"),
            wants_parent: has("SDNPWantParent"),
            effects: Effects {
                may_load: has("SDNPMayLoad"),
                may_store: has("SDNPMayStore"),
                has_side_effects: has("SDNPSideEffect"),
            },
        })
    }
}

pub struct NodeInfo<'a> {
    pub def: Record<'a>,
    /// Several defs may describe one node, with different profiles.
    pub opcode: &'a str,
    pub profile: Profile<'a>,
    pub properties: Properties,
}

impl<'a> NodeInfo<'a> {
    pub fn read(def: Record<'a>, schema: Schema) -> Result<Self, Error> {
        Ok(NodeInfo {
            def,
            opcode: def.get("Opcode")?,
            profile: Profile::read(def.get("TypeProfile")?)?,
            properties: Properties::read(def, schema)?,
        })
    }
}

pub struct IntrinsicInfo<'a> {
    /// Defs of `ValueType`. One that follows from an overloaded type is that type's.
    pub results: Vec<Record<'a>>,
    pub params: Vec<Record<'a>>,
    /// Whether any number of operands may follow `params`.
    pub takes_more: bool,
    pub properties: Properties,
}

impl<'a> IntrinsicInfo<'a> {
    pub fn read(def: Record<'a>, schema: Schema) -> Result<Self, Error> {
        let (results, params): (Vec<Record>, Vec<Record>) =
            (def.get("RetTypes")?, def.get("ParamTypes")?);
        let mut overloaded = Vec::new();
        for ty in results.iter().chain(&params) {
            let value_type: Record = ty.get("VT")?;
            if value_type.get("isOverloaded")? {
                overloaded.push(value_type);
            }
        }
        let mut results = value_types(def, &results, &overloaded)?;
        let mut params = value_types(def, &params, &overloaded)?;
        let is_void = |ty: &mut Record| ty.name() == release::VOID_TYPE;
        results.pop_if(is_void);
        let takes_more = params.pop_if(is_void).is_some();

        let names = names_in(def, "IntrProperties")?;
        let has = |name| names.contains(&name);
        let only_reads = has("IntrNoMem") || has("IntrReadMem");
        let only_writes = has("IntrNoMem") || has("IntrWriteMem");
        let is_bounded =
            only_reads || only_writes || names.iter().any(|name| name.ends_with("MemOnly"));
        let mut properties = Properties::read(def, schema)?;
        properties.effects |= Effects {
            may_load: !only_writes,
            may_store: !only_reads,
            has_side_effects: has("IntrHasSideEffects") || !is_bounded,
        };
        properties.is_commutative = has("Commutative");
        properties.is_associative = false;
        properties.has_chain =
            results.is_empty() || !(only_reads && only_writes) || has("IntrHasSideEffects");
        Ok(IntrinsicInfo { results, params, takes_more, properties })
    }
}

/// The `ValueType` of each of `types`, which are in the signature of `intrinsic`.
fn value_types<'a>(
    intrinsic: Record<'a>,
    types: &[Record<'a>],
    overloaded: &[Record<'a>],
) -> Result<Vec<Record<'a>>, Error> {
    let mut value_types = Vec::new();
    for ty in types {
        if !ty.is_subclass_of("LLVMMatchType") {
            value_types.push(ty.get("VT")?);
        } else if let Some(&matched) = overloaded.get(ty.get::<usize>("Number")?) {
            value_types.push(matched);
        } else {
            let name = intrinsic.name();
            return Err(
                intrinsic.error(format!("`{name}` matches an overloaded type that it lacks"))
            );
        }
    }
    Ok(value_types)
}

pub struct ComplexInfo<'a> {
    pub def: Record<'a>,
    pub operand_count: usize,
    pub complexity: i64,
    /// The nodes that it can match as a whole pattern.
    pub roots: Vec<Record<'a>>,
    pub properties: Properties,
}

impl<'a> ComplexInfo<'a> {
    pub fn read(def: Record<'a>, schema: Schema) -> Result<Self, Error> {
        let operand_count: u8 = def.get("NumOperands")?;
        let complexity = match def.get::<i32>("Complexity")? {
            -1 => i64::from(operand_count) * release::complexity::COMPLEX_OPERAND,
            stated => stated.into(),
        };
        let mut properties = Properties::read(def, schema)?;
        if properties.is_commutative || properties.is_associative {
            return Err(def.error("a complex pattern cannot be commutative or associative"));
        }
        if schema >= Schema::Llvm20 {
            properties.wants_root = def.get("WantsRoot")?;
            properties.wants_parent = def.get("WantsParent")?;
        }
        Ok(ComplexInfo {
            def,
            operand_count: operand_count.into(),
            complexity,
            roots: def.get("RootNodes")?,
            properties,
        })
    }
}

/// The results of an instruction.
pub struct InstructionInfo {
    /// How many of its `outs` are results.
    pub output_count: usize,
    /// The registers in its `Defs`.
    pub defined: Vec<usize>,
    /// The first of its `Defs` is a result too, if that has just one type.
    pub implicit_result: Option<SetId>,
}

impl InstructionInfo {
    pub(super) fn read(isa: &Isa<'_>, types: &TypeSets, index: usize) -> Result<Self, Error> {
        let defs: Vec<Record> = isa.instructions.all[index].def.get("Defs")?;
        let is_one_type =
            |&set: &SetId| types[set].others.is_empty() && types[set].default.len() == 1;
        Ok(InstructionInfo {
            output_count: isa.instructions.signature(index).results().count(),
            defined: defs.iter().filter_map(|&def| isa.registers.index_of(def)).collect_vec(),
            implicit_result: defs.first().and_then(|&def| types.of(def)).filter(is_one_type),
        })
    }
}
