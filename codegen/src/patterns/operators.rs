//! What the defs of `SDNode`, `Intrinsic` and `ComplexPattern` say of themselves.

use tdgen_dsl::{Error, Record};

use super::relations::{Class, Relation};
use crate::isa::{Schema, names_in, release};

#[derive(Clone, Copy, Default)]
pub(crate) struct Properties {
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
pub(crate) struct Effects {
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

/// One constraint of a type profile. Its numbers count the results and then the operands.
#[derive(Clone, Copy)]
pub(crate) enum Requirement<'a> {
    Is(Record<'a>),
    Pointer,
    Within(Class),
    SameAs(usize),
    Related(Relation, usize),
    HasLanesOf(Record<'a>),
    /// The operand is a type itself, as in `(sext_inreg $a, i8)`.
    NamesSmallerThan(usize),
}

pub(crate) struct ProfileConstraint<'a> {
    pub def: Record<'a>,
    pub subject: usize,
    pub requirement: Requirement<'a>,
}

pub(crate) struct NodeInfo<'a> {
    pub def: Record<'a>,
    /// Several defs may describe one node, with different profiles.
    pub opcode: &'a str,
    pub result_count: usize,
    /// `None` for any number.
    pub operand_count: Option<usize>,
    pub constraints: Vec<ProfileConstraint<'a>>,
    pub properties: Properties,
}

impl<'a> NodeInfo<'a> {
    pub fn read(def: Record<'a>, schema: Schema) -> Result<Self, Error> {
        let profile: Record = def.get("TypeProfile")?;
        let constraints = profile.get::<Vec<Record>>("Constraints")?.into_iter().map(constraint);
        Ok(NodeInfo {
            def,
            opcode: def.get("Opcode")?,
            result_count: profile.get::<u8>("NumResults")?.into(),
            operand_count: usize::try_from(profile.get::<i64>("NumOperands")?).ok(),
            constraints: constraints.collect::<Result<_, _>>()?,
            properties: Properties::read(def, schema)?,
        })
    }
}

fn constraint(def: Record<'_>) -> Result<ProfileConstraint<'_>, Error> {
    let related =
        |relation, field| def.get(field).map(|other| Requirement::Related(relation, other));
    let class =
        def.superclasses().into_iter().map(Record::name).find(|name| name.starts_with("SDTC"));
    let requirement = match class.unwrap_or_default() {
        "SDTCisVT" => Requirement::Is(def.get("VT")?),
        "SDTCisPtrTy" => Requirement::Pointer,
        "SDTCisInt" => Requirement::Within(Class::Integer),
        "SDTCisFP" => Requirement::Within(Class::Float),
        "SDTCisVec" => Requirement::Within(Class::Vector),
        "SDTCisSameAs" => Requirement::SameAs(def.get("OtherOperandNum")?),
        "SDTCisVTSmallerThanOp" => Requirement::NamesSmallerThan(def.get("OtherOperandNum")?),
        "SDTCisOpSmallerThanOp" => related(Relation::Smaller, "BigOperandNum")?,
        "SDTCisEltOfVec" => related(Relation::Lane, "OtherOpNum")?,
        "SDTCisSubVecOfVec" => related(Relation::SubVector, "OtherOpNum")?,
        "SDTCisSameNumEltsAs" => related(Relation::SameLanes, "OtherOperandNum")?,
        "SDTCisSameSizeAs" => related(Relation::SameSize, "OtherOperandNum")?,
        "SDTCVecEltisVT" => Requirement::HasLanesOf(def.get("VT")?),
        _ => return Err(def.error("tdgen does not know this kind of type constraint")),
    };
    Ok(ProfileConstraint { def, subject: def.get("OperandNum")?, requirement })
}

pub(crate) struct IntrinsicInfo<'a> {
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
            overloaded.extend(value_type.get::<bool>("isOverloaded")?.then_some(value_type));
        }
        let value_type = |ty: Record<'a>| match ty.is_subclass_of("LLVMMatchType") {
            true => overloaded.get(ty.get::<usize>("Number")?).copied().ok_or_else(|| {
                def.error(format!("`{}` matches an overloaded type that it lacks", def.name()))
            }),
            false => ty.get("VT"),
        };
        let value_types = |types: Vec<Record<'a>>| {
            let mut types = types.into_iter().map(value_type).collect::<Result<Vec<_>, _>>()?;
            let void = types.pop_if(|last| last.name() == release::VOID_TYPE);
            Ok::<_, Error>((types, void.is_some()))
        };
        let ((results, _), (params, takes_more)) = (value_types(results)?, value_types(params)?);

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

pub(crate) struct ComplexInfo<'a> {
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
