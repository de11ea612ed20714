//! The types of an intrinsic's results and parameters.
//!
//! The prelude keeps each argument of a type class in a field. LLVM, since release 17, keeps some only
//! inside the encoded list `Sig`, and all that is known of that encoding is in this file.

use tdgen_dsl::{Error, Record, Records};

use super::{TYPE, variant};
use crate::model::Cell;
use crate::model::catalog::Members;

pub(super) struct Signature {
    pub results: Vec<Cell>,
    pub params: Vec<Cell>,
    pub is_overloaded: bool,
}

pub(super) struct Signatures<'c, 'a> {
    value_types: &'c Members<'a>,
    all_types: Vec<Record<'a>>,
}

/// The value types that a call chooses among.
const OVERLOADED: [&str; 6] = ["Any", "iAny", "fAny", "vAny", "pAny", "iPTRAny"];
/// As a result it stands for none, and as the last parameter for any number more.
const VOID: &str = "isVoid";
/// Where in `Sig` the second argument of a class that matches another type starts.
const SIG_SECOND_ARGUMENT: usize = 2;

impl<'c, 'a> Signatures<'c, 'a> {
    pub fn new(records: &'a Records, value_types: &'c Members<'a>) -> Self {
        Signatures { value_types, all_types: records.derived_from("LLVMType") }
    }

    pub fn of(&self, intrinsic: Record<'a>) -> Result<Signature, Error> {
        let (mut results, params): (Vec<Record>, Vec<Record>) =
            (intrinsic.get("RetTypes")?, intrinsic.get("ParamTypes")?);
        if let [only] = *results
            && is_void(only)?
        {
            results.clear();
        }
        let types: Vec<_> = results.iter().chain(&params).copied().collect();
        let overloaded =
            types.iter().map(|&ty| is_overloaded(ty)).collect::<Result<Vec<_>, _>>()?;
        let slot_count = overloaded.iter().filter(|&&is_overloaded| is_overloaded).count();

        let (mut cells, mut next_slot) = (Vec::new(), 0);
        for (index, (&ty, is_overloaded)) in types.iter().zip(overloaded).enumerate() {
            cells.push(if is_overloaded {
                next_slot += 1;
                variant(
                    TYPE,
                    "Overloaded",
                    [("slot", number(next_slot - 1)), ("kind", self.value_type(ty)?)],
                )
            } else if ty.is_subclass_of("LLVMMatchType") {
                let slot: i64 = ty.get("Number")?;
                let slot = usize::try_from(slot)
                    .ok()
                    .filter(|&slot| slot < slot_count)
                    .ok_or_else(|| {
                        intrinsic.error(format!(
                            "`{}` has no overloaded type {slot}: it has {slot_count}, counted from 0",
                            intrinsic.name()
                        ))
                    })?;
                self.matching(ty, slot)?
            } else if !is_void(ty)? {
                self.fixed(ty)?
            } else if index + 1 == types.len() && !params.is_empty() {
                variant(TYPE, "VarArgs", [])
            } else {
                return Err(
                    intrinsic.error(format!("`{}` can only be the last parameter", ty.name()))
                );
            });
        }
        let params = cells.split_off(results.len());
        Ok(Signature { results: cells, params, is_overloaded: slot_count > 0 })
    }

    fn value_type(&self, ty: Record<'a>) -> Result<Cell, Error> {
        let field = ty.require_field("VT")?;
        self.value_types.cell(field.get()?).ok_or_else(|| field.error("this must be a `ValueType`"))
    }

    fn fixed(&self, ty: Record<'a>) -> Result<Cell, Error> {
        if ty.is_subclass_of("LLVMQualPointerType") {
            // Address space 0 has a code of its own, with nothing after it.
            let address_space = argument(ty, "AddrSpace", 1)?.unwrap_or(0);
            return Ok(variant(
                TYPE,
                "Pointer",
                [("address_space", Cell::Int(address_space.into()))],
            ));
        }
        Ok(variant(TYPE, "Value", [("", self.value_type(ty)?)]))
    }

    /// A type that follows from the overloaded one in `slot`.
    fn matching(&self, ty: Record<'a>, slot: usize) -> Result<Cell, Error> {
        let slot = || ("slot", number(slot));
        let plain = |name| variant(TYPE, name, [slot()]);
        let counted = |name, field, count: u32| {
            variant(TYPE, name, [slot(), (field, Cell::Int(count.into()))])
        };
        // A description's own subclass adds nothing to LLVM's class.
        let class = ty
            .superclasses()
            .into_iter()
            .map(Record::name)
            .rfind(|name| name.starts_with("LLVM"))
            .unwrap_or_default();
        Ok(match class {
            "LLVMMatchType" => plain("Same"),
            "LLVMExtendedType" => plain("Extended"),
            "LLVMTruncatedType" => plain("Truncated"),
            "LLVMVectorElementType" => plain("Element"),
            "LLVMVectorOfBitcastsToInt" => plain("AsIntegers"),
            "LLVMVectorOfAnyPointersToElt" => plain("Pointers"),
            "LLVMSubdivide2VectorType" => counted("Subdivided", "factor", 2),
            "LLVMSubdivide4VectorType" => counted("Subdivided", "factor", 4),
            "LLVMHalfElementsVectorType" => counted("FewerLanes", "divisor", 2),
            "LLVMOneNthElementsVectorType" => {
                let divisor = argument(ty, "Divisor", SIG_SECOND_ARGUMENT)?;
                counted(
                    "FewerLanes",
                    "divisor",
                    divisor.ok_or_else(|| ty.error("cannot find the divisor of this type"))?,
                )
            }
            "LLVMScalarOrSameVectorWidth" => variant(
                TYPE,
                "SameLanes",
                [slot(), ("element", Cell::Reference(Box::new(self.element_of(ty)?)))],
            ),
            other => variant(TYPE, "Other", [slot(), ("class", Cell::Text(other.to_owned()))]),
        })
    }

    fn element_of(&self, ty: Record<'a>) -> Result<Cell, Error> {
        if let Some(field) = ty.field("ElTy") {
            // Release 16 keeps only the element's value type.
            let element = field.get()?;
            return self.value_types.cell(element).map_or_else(
                || self.fixed(element),
                |value_type| Ok(variant(TYPE, "Value", [("", value_type)])),
            );
        }
        let encoded: Vec<i64> = ty.get("Sig")?;
        let is_element = |other: &&Record| {
            other.get::<Vec<i64>>("Sig").ok().as_deref() == encoded.get(SIG_SECOND_ARGUMENT..)
        };
        self.fixed(
            *self
                .all_types
                .iter()
                .find(is_element)
                .ok_or_else(|| ty.error("cannot find the element of this type"))?,
        )
    }
}

/// A number from the prelude's `field`, or else from `position` in LLVM's `Sig`.
fn argument(ty: Record, field: &str, position: usize) -> Result<Option<u32>, Error> {
    match ty.field(field) {
        Some(field) => field.get(),
        None => Ok(ty.get::<Vec<u32>>("Sig")?.get(position).copied()),
    }
}

fn is_overloaded(ty: Record) -> Result<bool, Error> {
    Ok(OVERLOADED.contains(&ty.get::<Record>("VT")?.name()))
}

fn is_void(ty: Record) -> Result<bool, Error> {
    Ok(ty.get::<Record>("VT")?.name() == VOID)
}

fn number(number: usize) -> Cell {
    Cell::Int(number as i64)
}
