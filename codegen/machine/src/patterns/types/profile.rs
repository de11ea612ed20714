//! Reads an `SDTypeProfile`: how many results and operands a node has, and how their types relate.

use tdgen_dsl::{Error, Record};

use super::relations::{Relation, TypeClass};

pub struct Profile<'a> {
    pub result_count: usize,
    /// `None` for any number.
    pub operand_count: Option<usize>,
    pub constraints: Vec<ProfileConstraint<'a>>,
}

/// One `SDTypeConstraint`. Its numbers count the results and then the operands.
pub struct ProfileConstraint<'a> {
    pub def: Record<'a>,
    pub subject: usize,
    pub requirement: Requirement<'a>,
}

/// What a constraint asks of its subject.
#[derive(Clone, Copy)]
pub enum Requirement<'a> {
    Is(Record<'a>),
    Pointer,
    Within(TypeClass),
    SameAs(usize),
    Related(Relation, usize),
    HasLanesOf(Record<'a>),
    /// The operand is a type itself, as in `(sext_inreg $a, i8)`.
    NamesSmallerThan(usize),
}

impl<'a> Profile<'a> {
    pub fn read(def: Record<'a>) -> Result<Self, Error> {
        let mut profile = Profile {
            result_count: def.get::<u8>("NumResults")?.into(),
            operand_count: usize::try_from(def.get::<i64>("NumOperands")?).ok(),
            constraints: Vec::new(),
        };
        for def in def.get::<Vec<Record>>("Constraints")? {
            let requirement = requirement(def)?;
            let subject = def.get("OperandNum")?;
            profile.constraints.push(ProfileConstraint { def, subject, requirement });
        }
        Ok(profile)
    }
}

fn requirement(def: Record<'_>) -> Result<Requirement<'_>, Error> {
    let related =
        |relation, field| def.get(field).map(|other| Requirement::Related(relation, other));
    let class =
        def.superclasses().into_iter().map(Record::name).find(|name| name.starts_with("SDTC"));
    Ok(match class.unwrap_or_default() {
        "SDTCisVT" => Requirement::Is(def.get("VT")?),
        "SDTCisPtrTy" => Requirement::Pointer,
        "SDTCisInt" => Requirement::Within(TypeClass::Integer),
        "SDTCisFP" => Requirement::Within(TypeClass::Float),
        "SDTCisVec" => Requirement::Within(TypeClass::Vector),
        "SDTCisSameAs" => Requirement::SameAs(def.get("OtherOperandNum")?),
        "SDTCisVTSmallerThanOp" => Requirement::NamesSmallerThan(def.get("OtherOperandNum")?),
        "SDTCisOpSmallerThanOp" => related(Relation::Smaller, "BigOperandNum")?,
        "SDTCisEltOfVec" => related(Relation::Lane, "OtherOpNum")?,
        "SDTCisSubVecOfVec" => related(Relation::SubVector, "OtherOpNum")?,
        "SDTCisSameNumEltsAs" => related(Relation::SameLanes, "OtherOperandNum")?,
        "SDTCisSameSizeAs" => related(Relation::SameSize, "OtherOperandNum")?,
        "SDTCVecEltisVT" => Requirement::HasLanesOf(def.get("VT")?),
        _ => return Err(def.error("tdgen does not know this kind of type constraint")),
    })
}
