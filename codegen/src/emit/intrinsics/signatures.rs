//! The types of an intrinsic's results and parameters.
//!
//! The prelude keeps each argument of a type class in a field. LLVM, since release 17, keeps some only
//! inside the encoded list `Sig`, and all that is known of that encoding is in this file.

use tdgen_dsl::collecting::Collect;
use tdgen_dsl::{Error, Record, Records};

use super::{TYPE, variant};
use crate::blame::error_in_list;
use crate::isa::{NamedIntrinsic, defs_if_any, is_set};
use crate::tables::Cell;
use crate::tables::catalog::Members;

pub(super) struct Signature {
    pub results: Vec<Cell>,
    pub params: Vec<Cell>,
    pub is_overloaded: bool,
}

pub(super) struct Signatures<'c, 'a> {
    value_types: &'c Members<'a>,
    all_types: Vec<Record<'a>>,
    /// The defs that give the codes in `Sig` their numbers. The prelude has none.
    codes: Vec<Record<'a>>,
}

/// As a result it stands for none, and as the last parameter for any number more.
const VOID: &str = "isVoid";
const SAME_LANES: &str = "LLVMScalarOrSameVectorWidth";
/// Where in `Sig` the second argument of a class that matches another type starts.
const SIG_SECOND_ARGUMENT: usize = 2;
/// The class that each code at the start of a `Sig` stands for.
const CLASSES_BY_CODE: [(&str, &str); 11] = [
    ("IIT_ARG", "LLVMMatchType"),
    ("IIT_EXTEND_ARG", "LLVMExtendedType"),
    ("IIT_TRUNC_ARG", "LLVMTruncatedType"),
    ("IIT_VEC_ELEMENT", "LLVMVectorElementType"),
    ("IIT_VEC_OF_BITCASTS_TO_INT", "LLVMVectorOfBitcastsToInt"),
    ("IIT_VEC_OF_ANYPTRS_TO_ELT", "LLVMVectorOfAnyPointersToElt"),
    ("IIT_SUBDIVIDE2_ARG", "LLVMSubdivide2VectorType"),
    ("IIT_SUBDIVIDE4_ARG", "LLVMSubdivide4VectorType"),
    ("IIT_HALF_VEC_ARG", "LLVMHalfElementsVectorType"),
    ("IIT_ONE_NTH_ELTS_VEC_ARG", "LLVMOneNthElementsVectorType"),
    ("IIT_SAME_VEC_WIDTH_ARG", SAME_LANES),
];

impl<'c, 'a> Signatures<'c, 'a> {
    pub fn new(records: &'a Records, value_types: &'c Members<'a>) -> Result<Self, Error> {
        let all_types = records.derived_from("LLVMType")?;
        Ok(Signatures { value_types, all_types, codes: defs_if_any(records, "IIT_Base") })
    }

    pub fn of(&self, intrinsic: Record<'a>) -> Result<Signature, Error> {
        let (mut results, params): (Vec<Record>, Vec<Record>) =
            (intrinsic.get("RetTypes")?, intrinsic.get("ParamTypes")?);
        if let [only] = *results
            && is_void(only)?
        {
            results.clear();
        }
        let types = results.iter().chain(&params).copied().collect_vec();
        let overloaded =
            types.iter().map(|&ty| NamedIntrinsic::is_overloaded_type(ty)).try_collect_vec()?;
        let slot_count = overloaded.iter().filter(|&&is_overloaded| is_overloaded).count();

        let (mut cells, mut next_slot) = (Vec::new(), 0);
        for (index, (&ty, is_overloaded)) in types.iter().zip(overloaded).enumerate() {
            let field = if index < results.len() { "RetTypes" } else { "ParamTypes" };
            let place = Place { intrinsic, field, ty, slot_count };
            cells.push(if is_overloaded {
                let kind: Record = ty.get("VT")?;
                if !is_set(kind, "isOverloaded")? {
                    let message =
                        format!("`{}` is one type, not a kind such as `iAny`", kind.name());
                    return Err(place.error(message));
                }
                next_slot += 1;
                variant(
                    TYPE,
                    "Overloaded",
                    [("slot", Cell::Int(next_slot - 1)), ("kind", self.value_type(ty)?)],
                )
            } else if !is_void(ty)? {
                self.settled(ty, place)?
            } else if index + 1 == types.len() && !params.is_empty() {
                variant(TYPE, "VarArgs", [])
            } else {
                return Err(place.error(format!("`{}` can only be the last parameter", ty.name())));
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
    fn settled(&self, ty: Record<'a>, place: Place<'a>) -> Result<Cell, Error> {
        if ty.is_subclass_of("LLVMMatchType") {
            return self.matching(ty, place);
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
    fn matching(&self, ty: Record<'a>, place: Place<'a>) -> Result<Cell, Error> {
        let slot = place.check_slot(ty.get("Number")?)?;
        let slot = || ("slot", slot.clone());
        let plain = |name| variant(TYPE, name, [slot()]);
        let counted = |name, field, count: u32| {
            variant(TYPE, name, [slot(), (field, Cell::Int(count.into()))])
        };
        Ok(match self.matching_class(ty)? {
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
                [slot(), ("element", Cell::Reference(Box::new(self.element_of(ty, place)?)))],
            ),
            other => variant(TYPE, "Other", [slot(), ("class", Cell::Text(other.to_owned()))]),
        })
    }

    /// In LLVM's files `Sig` decides, since `LLVMMatchType` takes any code as an argument.
    fn matching_class(&self, ty: Record<'a>) -> Result<&'a str, Error> {
        // A description's own subclass adds nothing to LLVM's class.
        let mut classes = ty.superclasses().into_iter().map(Record::name);
        let class = classes.rfind(|name| name.starts_with("LLVM")).unwrap_or_default();
        let Some(sig) = ty.field("Sig") else { return Ok(class) };
        let number = sig.get::<Vec<i64>>()?.first().copied();
        let has_number = |code: &&Record| code.get("Number").ok() == number;
        let Some(code) = self.codes.iter().find(has_number) else { return Ok(class) };
        Ok(match CLASSES_BY_CODE.iter().find(|(name, _)| *name == code.name()) {
            Some((_, known)) => known,
            None if class == "LLVMMatchType" => code.name(),
            None => class,
        })
    }

    fn element_of(&self, ty: Record<'a>, place: Place<'a>) -> Result<Cell, Error> {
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
        if element.is_subclass_of(SAME_LANES) {
            return Err(ty.error("the element of this type cannot have lanes itself"));
        }
        if NamedIntrinsic::is_overloaded_type(element)? {
            return Err(ty.error("the element of this type cannot be chosen by the call"));
        }
        self.settled(element, place)
    }
}

/// One type in one signature.
#[derive(Clone, Copy)]
struct Place<'a> {
    intrinsic: Record<'a>,
    field: &'static str,
    ty: Record<'a>,
    /// How many overloaded types the signature has.
    slot_count: usize,
}

impl Place<'_> {
    fn check_slot(self, slot: i64) -> Result<Cell, Error> {
        let Place { intrinsic, slot_count, .. } = self;
        if (0..slot_count as i64).contains(&slot) {
            return Ok(Cell::Int(slot));
        }
        Err(self.error(format!(
            "`{}` has no overloaded type {slot}: it has {slot_count}, counted from 0",
            intrinsic.name()
        )))
    }

    fn error(self, message: String) -> Error {
        error_in_list(self.intrinsic, self.field, self.ty, message)
    }
}

/// A number from the prelude's `field`, or else from `position` in LLVM's `Sig`.
fn argument(ty: Record, field: &str, position: usize) -> Result<Option<u32>, Error> {
    match ty.field(field) {
        Some(field) => field.get(),
        None => Ok(ty.get::<Vec<u32>>("Sig")?.get(position).copied()),
    }
}

fn is_void(ty: Record) -> Result<bool, Error> {
    Ok(ty.get::<Record>("VT")?.name() == VOID)
}
