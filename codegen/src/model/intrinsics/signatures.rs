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
const SAME_LANES: &str = "LLVMScalarOrSameVectorWidth";
/// Where in `Sig` the second argument of a class that matches another type starts.
const SIG_SECOND_ARGUMENT: usize = 2;

impl<'c, 'a> Signatures<'c, 'a> {
    pub fn new(records: &'a Records, value_types: &'c Members<'a>) -> Result<Self, Error> {
        Ok(Signatures { value_types, all_types: records.derived_from("LLVMType")? })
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
                    [("slot", Cell::Int(next_slot - 1)), ("kind", self.value_type(ty)?)],
                )
            } else if !is_void(ty)? {
                self.settled(ty, Slots { intrinsic, count: slot_count })?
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

    /// A type that the call does not choose.
    fn settled(&self, ty: Record<'a>, slots: Slots<'a>) -> Result<Cell, Error> {
        if ty.is_subclass_of("LLVMMatchType") {
            return self.matching(ty, slots);
        }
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

    /// A type that follows from an overloaded one.
    fn matching(&self, ty: Record<'a>, slots: Slots<'a>) -> Result<Cell, Error> {
        let slot = slots.check(ty.get("Number")?)?;
        let slot = || ("slot", slot.clone());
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
            SAME_LANES => variant(
                TYPE,
                "SameLanes",
                [slot(), ("element", Cell::Reference(Box::new(self.element_of(ty, slots)?)))],
            ),
            other => variant(TYPE, "Other", [slot(), ("class", Cell::Text(other.to_owned()))]),
        })
    }

    fn element_of(&self, ty: Record<'a>, slots: Slots<'a>) -> Result<Cell, Error> {
        let element = match ty.field("ElTy") {
            Some(field) => field.get()?,
            None => {
                let encoded: Vec<i64> = ty.get("Sig")?;
                let is_element = |other: &&Record| {
                    other.get::<Vec<i64>>("Sig").ok().as_deref()
                        == encoded.get(SIG_SECOND_ARGUMENT..)
                };
                *self
                    .all_types
                    .iter()
                    .find(is_element)
                    .ok_or_else(|| ty.error("cannot find the element of this type"))?
            }
        };
        match self.value_types.cell(element) {
            // Release 16 keeps only the element's value type.
            Some(value_type) => Ok(variant(TYPE, "Value", [("", value_type)])),
            None if element.is_subclass_of(SAME_LANES) => {
                Err(ty.error("the element of this type cannot have lanes itself"))
            }
            None => self.settled(element, slots),
        }
    }
}

/// The overloaded types of one signature.
#[derive(Clone, Copy)]
struct Slots<'a> {
    intrinsic: Record<'a>,
    count: usize,
}

impl Slots<'_> {
    fn check(self, slot: i64) -> Result<Cell, Error> {
        let Slots { intrinsic, count } = self;
        if (0..count as i64).contains(&slot) {
            return Ok(Cell::Int(slot));
        }
        Err(intrinsic.error(format!(
            "`{}` has no overloaded type {slot}: it has {count}, counted from 0",
            intrinsic.name()
        )))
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
